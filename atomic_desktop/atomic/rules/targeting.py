"""Whom an aim reaches. The highlight on the map and the list of targets both come from here."""

from dataclasses import dataclass, field
from typing import NamedTuple

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Ability, Aim
from atomic_desktop.atomic.rules.cover_flanking import are_adjacent
from atomic_desktop.atomic.rules.perception import perception_refusal
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.sight.distance import distance
from atomic_desktop.board.sight.line_of_effect import (
    LineOfEffect,
    Verdict,
    line_of_effect,
    verdicts,
)
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.text import counted

_SMALL_AREA = 64


@dataclass(frozen=True)
class Picked:
    """The GM's choice for one aim. An area is given by its top left Space."""

    tokens: tuple[int, ...] = ()
    spaces: tuple[Space, ...] = ()


class Caught(NamedTuple):
    token: Token
    origin: Body | None = None
    """Where Cover is measured from, or None if Cover cannot apply."""
    sight: LineOfEffect | None = None


@dataclass
class Reached:
    caught: list[Caught] = field(default_factory=list)
    spaces: list[Space] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    origin: Space | None = None
    """Where an area or an aura spreads from."""

    def refuse(self, rule: str | None, reason: str) -> None:
        self.refusals.append(Refusal(rule, reason))


def sight_between(encounter: Encounter, a: Body, b: Body, reach: int | None = None) -> LineOfEffect:
    openings = encounter.settings.openings_give_cover
    return line_of_effect(encounter.board, a, b, reach=reach, openings=openings)


def verdicts_around(encounter: Encounter, body: Body, reach: int) -> dict[Space, Verdict]:
    """Clear, Cover or blocked, for each Space in range."""
    board = encounter.board
    spaces = [
        space
        for space in _square(encounter, body.x - reach, body.y - reach, body.size + 2 * reach)
        if not (board.heights.tiles or body.altitude)
        or distance(board, body, Body(*space)) <= reach
    ]
    return dict(zip(spaces, _verdicts(encounter, body, spaces, reach), strict=True))


def _verdicts(
    encounter: Encounter, body: Body, spaces: list[Space], reach: int | None = None
) -> list[Verdict]:
    """The verdict for each Space, cached if the area is small: a preview and its roll both ask."""
    board, openings = encounter.board, encounter.settings.openings_give_cover
    if len(spaces) > _SMALL_AREA:
        return verdicts(board, body, spaces, reach=reach, openings=openings)
    known, key = index_of(board).verdicts, (body, tuple(spaces), reach, openings)
    return known.get(key) or known.keep(
        key, verdicts(board, body, spaces, reach=reach, openings=openings)
    )


def reached_by(
    encounter: Encounter, user: Token | None, ability: Ability, aim: Aim, picked: Picked
) -> Reached:
    """The tokens and Spaces that an aim reaches. With no user, range and walls do not matter."""
    reached = Reached()
    name, count = ability.power.name, aim.targets.count
    if aim.kind in ("self", "aura"):
        if user is None:
            reached.refuse(None, f"{name} needs someone to use it")
        elif aim.kind == "self":
            reached.caught.append(Caught(user))
        else:
            _aura(encounter, user, count, reached)
        return reached
    chosen = picked.tokens if aim.kind == "creatures" else picked.spaces
    noun = "target" if aim.kind == "creatures" else "Space"
    if not chosen:
        reached.refuse(None, f"{name} needs a {noun}")
    elif aim.kind == "area":
        _area(encounter, user, ability, aim, picked.spaces[0], reached)
    else:
        if len(set(chosen)) > count:
            reached.refuse("count", f"{name} takes {counted(count, noun)}")
        if aim.kind == "spaces":
            _spaces(encounter, user, ability, aim, picked.spaces, reached)
        else:
            for target in dict.fromkeys(picked.tokens):
                _creature(encounter, user, ability, aim, encounter.tokens.get(target), reached)
    return reached


def _creature(
    encounter: Encounter,
    user: Token | None,
    ability: Ability,
    aim: Aim,
    target: Token | None,
    reached: Reached,
) -> None:
    if target is None or not target.on_map:
        reached.refuse(None, f"{target.name if target else 'That target'} is not on the map")
        return
    reached.refusals += pick_refusals(encounter, user, aim, target)
    if user is None or user.id == target.id:
        reached.caught.append(Caught(target))
        return
    sight = _aim_at(encounter, user, ability, aim, target.body, target.name, reached)
    reached.caught.append(Caught(target, user.body, sight))


def pick_refusals(
    encounter: Encounter, user: Token | None, aim: Aim, target: Token
) -> list[Refusal]:
    """Why a creature cannot be chosen, apart from range and line of effect."""
    name, refusals = target.name, []
    if aim.helpful and target.dead and not aim.raises:
        refusals.append(Refusal("dead", f"{name} is beyond help, short of Raise the Dead"))
    if aim.raises and len(aim.effects) == 1 and target.hp > 0:
        refusals.append(Refusal("dead", f"{name} is not dead"))
    if user is None:
        return refusals
    if user.id == target.id:
        if aim.harmful:
            refusals.append(Refusal("ally", f"{name} is the one who attacks"))
        return refusals
    if aim.harmful and user.is_ally(target):
        refusals.append(Refusal("ally", f"{name} is {user.name}’s ally"))
    elif aim.helpful and user.is_enemy(target):
        refusals.append(Refusal("ally", f"{name} is {user.name}’s enemy"))
    if refusal := perception_refusal(encounter, user, target):
        refusals.append(refusal)
    return refusals


def _aim_at(
    encounter: Encounter,
    user: Token,
    ability: Ability,
    aim: Aim,
    body: Body,
    name: str,
    reached: Reached,
) -> LineOfEffect:
    reach, own = aim.targets.range, user.body
    away = distance(encounter.board, own, body)
    sight = sight_between(encounter, own, body, reach)
    if away > reach:
        power = ability.power.name
        reached.refuse("range", f"{name} is {counted(away, 'Space')} away; {power} reaches {reach}")
    if sight.verdict == "blocked" and sight.centres_see:
        reason = (
            f"Both lines to {name} are impeded, so there is no attack. "
            "There is a gap between them: allow it at Superior Cover?"
        )
        reached.refuse("slit", reason)
    elif sight.verdict == "blocked":
        reached.refuse("line_of_effect", f"Both lines to {name} are impeded")
    elif ability.needs_adjacent and away == 1 and not are_adjacent(encounter, own, body):
        reached.refuse("adjacent", f"{name} is not adjacent: a barrier is between them")
    return sight


def _spaces(
    encounter: Encounter,
    user: Token | None,
    ability: Ability,
    aim: Aim,
    spaces: tuple[Space, ...],
    reached: Reached,
) -> None:
    for space in dict.fromkeys(spaces):
        if not _square(encounter, *space, 1):
            reached.refuse(None, "That is off the map")
            return
        if user:
            _aim_at(encounter, user, ability, aim, Body(*space), "That Space", reached)
        reached.spaces.append(space)
    _catch(encounter, user.body if user else None, aim.targets.range if user else None, reached)


def _area(
    encounter: Encounter,
    user: Token | None,
    ability: Ability,
    aim: Aim,
    at: Space,
    reached: Reached,
) -> None:
    side, reach, board = aim.targets.count, aim.targets.range, encounter.board
    middle_x, middle_y = at[0] + (side - 1) / 2, at[1] + (side - 1) / 2
    spaces = _square(encounter, *at, side)
    if not spaces:
        reached.refuse(None, "That is off the map")
        return
    spaces.sort(key=lambda space: (space[0] - middle_x) ** 2 + (space[1] - middle_y) ** 2)
    origin = Body(*spaces[0])
    if user:
        own = user.body
        near = [body for space in spaces if distance(board, own, body := Body(*space)) <= reach]
        seen = (b for b in near if sight_between(encounter, own, b, reach).verdict != "blocked")
        if found := next(seen, None):
            origin = found
        elif near:
            reached.refuse("line_of_effect", f"{user.name} has no line of effect to that area")
        else:
            reached.refuse(
                "range", f"That area is out of range; {ability.power.name} reaches {reach}"
            )
    reached.origin = origin.space
    found_verdicts = _verdicts(encounter, origin, spaces)
    reached.spaces = [s for s, v in zip(spaces, found_verdicts, strict=True) if v != "blocked"]
    _catch(encounter, origin, side, reached)


def _aura(encounter: Encounter, user: Token, reach: int, reached: Reached) -> None:
    own, reached.origin = user.body, user.space
    around = verdicts_around(encounter, own, reach)
    reached.spaces = [s for s, v in around.items() if v != "blocked" and not own.overlaps(Body(*s))]
    for token in encounter.tokens.values():
        if (
            token.on_map
            and token.id != user.id
            and distance(encounter.board, own, token.body) <= reach
        ):
            sight = sight_between(encounter, own, token.body, reach)
            if sight.verdict != "blocked":
                reached.caught.append(Caught(token, own, sight))


def _catch(encounter: Encounter, origin: Body | None, reach: int | None, reached: Reached) -> None:
    """Adds each creature in the reached Spaces, once, unless it flies above `reach`."""
    spaces = set(reached.spaces)
    for token in encounter.tokens.values():
        inside = [space for space in token.body.spaces if space in spaces]
        if not inside or not token.on_map:
            continue
        if origin is None or origin.overlaps(token.body):
            if not (origin and reach and token.altitude - origin.altitude > reach):
                reached.caught.append(Caught(token))
        elif not (
            token.altitude and reach and distance(encounter.board, origin, token.body) > reach
        ):
            sights = [sight_between(encounter, origin, Body(*s, 1, token.altitude)) for s in inside]
            best = min(sights, key=lambda sight: ("clear", "cover", "blocked").index(sight.verdict))
            reached.caught.append(Caught(token, origin, best))


def _square(encounter: Encounter, x: int, y: int, side: int) -> list[Space]:
    board = encounter.board
    columns = range(max(x, 0), min(x + side, board.width))
    return [(cx, cy) for cy in range(max(y, 0), min(y + side, board.height)) for cx in columns]
