"""Putting groups and loot on a map."""

from examples import Sketch, after

from atomic_desktop import api
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.files.library.starter import starter_characters

CANDLE, GRAVE_LIGHT = "#ffd9a0", "#8fffc7"
Cast = dict[str, list[tuple[str, Space]]]
"""Library characters and their Spaces, by group."""


def peopled(sketch: Sketch, title: str, cast: Cast) -> api.Encounter:
    made = sketch.encounter(title, [each for group in cast.values() for each in group])
    at = {token.space: token.id for token in made.tokens.values()}
    for group, members in cast.items():
        made = after(made, api.SetGroup(tuple(at[space] for _, space in members), group))
    return made


def _give(made: api.Encounter, holder: int, loot: str) -> api.Encounter:
    known = tuple(item for sheet in starter_characters() for item in sheet.items)
    return after(made, api.AddLoot(holder, loot, known))


def with_loot(made: api.Encounter, loot: dict[str, str]) -> api.Encounter:
    for name, line in loot.items():
        made = _give(made, made.named(name).id, line)
    return made


def with_chest(
    made: api.Encounter, name: str, space: Space, loot: str, *, hidden: bool = False
) -> api.Encounter:
    made = after(made, api.PlaceChest(space, name, hidden))
    return _give(made, made.chests[-1].id, loot)
