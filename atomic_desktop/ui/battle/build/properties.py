"""What the palette offers for the things that are selected."""

from collections.abc import Iterable
from typing import Any, TypeVar

from atomic_desktop.board.model.board import TALL_PROPS, Door, Light, Material, Prop, Room
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.ui.battle.build.kinds import DOORS, LIGHTS, PROPS, WALLS
from atomic_desktop.ui.battle.build.options import (
    ChoiceOption,
    FlagOption,
    NumberOption,
    ToolOption,
    materials,
)
from atomic_desktop.ui.battle.build.selection import Selection

V = TypeVar("V")


def properties(selection: Selection) -> list[ToolOption[Any]]:
    things, change, change_kind = selection.things, selection.change, selection.change_kind
    options: list[ToolOption[Any]] = []

    def swatches(title: str, entries: Any, values: Iterable[Any], changed: Any) -> None:
        options.append(
            ChoiceOption(title, entries, _shared(values), changed, columns=6, compact=True)
        )

    def flag(title: str, kind: type[Any], field: str) -> None:
        if found := [getattr(each, field) for each in things if isinstance(each, kind)]:
            options.append(FlagOption(title, all(found), lambda on: change(kind, **{field: on})))

    if floors := [each.material for each in things if isinstance(each, Room)]:
        options.append(materials(_shared(floors) or Material.NONE, change_kind))
    if segments := [each.kind for each in things if isinstance(each, Wall | Door)]:
        swatches("Kind", [*WALLS, *DOORS], segments, change_kind)
    flag("Open", Door, "open")
    if props := [each.kind for each in things if isinstance(each, Prop)]:
        swatches("Prop", PROPS, props, change_kind)
    flag("Stops movement", Prop, "solid")
    if props and not any(kind in TALL_PROPS for kind in props):
        flag("Tall: stops sight too", Prop, "tall")
    if lights := [each for each in things if isinstance(each, Light)]:
        colours = [light.colour for light in lights]
        swatches("Colour", LIGHTS, colours, lambda colour: change(Light, colour=colour))
        reach = round(lights[0].range)
        options.append(
            NumberOption("Range in Spaces", reach, 0, 1000, lambda v: change(Light, range=v))
        )
    return options


def _shared(values: Iterable[V]) -> V | None:
    first, *others = set(values)
    return None if others else first
