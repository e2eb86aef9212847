"""Props, lights, labels and notes, and the eraser."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.commands.adventure.chests import RemoveChest
from atomic_desktop.atomic.commands.adventure.journal import RemovePages, UnpinPage
from atomic_desktop.atomic.rules.loot import chest_at
from atomic_desktop.board.editing.objects import (
    Thing,
    shape_of,
    swapped,
    things_in,
)
from atomic_desktop.board.editing.props import prop_in
from atomic_desktop.board.editing.selection import deleted
from atomic_desktop.board.editing.shapes import rectangle
from atomic_desktop.board.editing.snapping import on_map
from atomic_desktop.board.model.board import Board, Label, Light, Prop, PropKind, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.paint.colours import RED
from atomic_desktop.render.paint.screen_marks import pen
from atomic_desktop.ui.battle.build import drawing
from atomic_desktop.ui.battle.build.kinds import LIGHTS, NAMES, PROPS
from atomic_desktop.ui.battle.build.label_field import LabelField
from atomic_desktop.ui.battle.build.options import ChoiceOption, NumberOption, ToolOption
from atomic_desktop.ui.battle.build.tool import BuildTool, is_free
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.markers.pins import write_note


class PropTool(BuildTool):
    id, name, icon, shortcut = "tool.prop", "Prop", "pillar", "P"
    hint = "Click for a pillar, a tree or furniture. Drag for a big one. Shift ignores the grid."

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.kind: ChoiceOption[PropKind] = ChoiceOption(
            "Prop", PROPS, "pillar", columns=6, compact=True
        )

    def options(self) -> Sequence[ToolOption[Any]]:
        return [self.kind]

    def what(self, end: Pointer) -> str:
        return f"Add {NAMES[self.kind.value]}"

    def aim(self, start: Pointer, end: Pointer) -> object:
        return self._prop(start, end)

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        prop = self._prop(start, end)
        return board if prop in board.props else swapped(board, add=[prop])

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        drawing.outline(painter, shape_of(self._prop(start or end, end)))
        if start and self.dragged:
            drawing.size_tag(painter, self.box(start, end))

    def _prop(self, start: Pointer, end: Pointer) -> Prop:
        left, top, right, bottom = box = self.box(start, end)
        if min(right - left, bottom - top) < 0.25:
            x, y = on_map(self.board, end.at)
            box = x - 0.5, y - 0.5, x + 0.5, y + 0.5
        return prop_in(box, self.kind.value)


def _snap_point(board: Board, pointer: Pointer) -> Point:
    """The nearest centre, corner or side of a Space."""
    x, y = on_map(board, pointer.at)
    return (x, y) if is_free(pointer) else (round(x * 2) / 2, round(y * 2) / 2)


class LightTool(BuildTool):
    id, name, icon, shortcut = "tool.light", "Light", "lightbulb-on-outline", "I"
    hint = "Click to place a light. Shift ignores the grid."

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.colour = ChoiceOption("Colour", LIGHTS, LIGHTS[0].value, columns=6, compact=True)
        self.range = NumberOption("Range in Spaces", 6, 1, 1000)

    def options(self) -> Sequence[ToolOption[Any]]:
        return self.colour, self.range

    def what(self, end: Pointer) -> str:
        return "Add light"

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        light = Light(at=_snap_point(board, end), range=self.range.value, colour=self.colour.value)
        return swapped(board, [old for old in board.lights if old.at == light.at], [light])

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        at = _snap_point(self.board, end)
        drawing.handles(painter, [at], self.colour.value)
        painter.setPen(pen(self.colour.value, 1, dashed=True))
        painter.drawEllipse(QPointF(*at), self.range.value, self.range.value)


class LabelTool(BuildTool):
    id, name, icon, shortcut = "tool.label", "Label", "format-text", "L"
    hint = "Click, type and press Enter. Click a label to change it. Players see labels."
    cursor = Qt.CursorShape.IBeamCursor

    def finish(self, start: Pointer, end: Pointer) -> None:
        label = self.thing_under(end)
        if not isinstance(label, Label):
            label = Label(at=_snap_point(self.board, end), text="")
        LabelField(self.context, label)


class NoteTool(LabelTool):
    id, name, icon, shortcut = "tool.note", "Note", "note-text-outline", "N"
    hint = "Click, type and press Enter. Only you see notes, which are pages of the journal."
    on_pictures = True

    def finish(self, start: Pointer, end: Pointer) -> None:
        pin = self.canvas.pin_at(end.at)
        page = self.context.encounter.page(pin.page) if pin else None
        write_note(self.context, pin.at if pin else _snap_point(self.board, end), page)


class EraseTool(BuildTool):
    id, name, icon, shortcut = "tool.erase", "Erase", "eraser", "E"
    hint = "Click a wall, door or prop, or drag a box round many. A door leaves its wall whole."

    def what(self, end: Pointer) -> str:
        return "Erase"

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        return deleted(board, self._to_erase(start, end))

    def finish(self, start: Pointer, end: Pointer) -> None:
        chest = chest_at(self.context.encounter, end.space)
        if not self.dragged and (pin := self.canvas.pin_at(end.at)):
            # A note goes with its pin. A page with a title stays in the journal.
            self.context.session.perform(
                RemovePages((pin.page,)) if pin.note else UnpinPage(pin.page)
            )
        elif chest and not self.dragged and not self._to_erase(start, end):
            self.context.session.perform(RemoveChest(chest.id))
        else:
            super().finish(start, end)

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        if start and self.dragged:
            drawing.box(painter, self.box(start, end), RED)
        drawing.things(painter, self._to_erase(start or end, end), RED)

    def _to_erase(self, start: Pointer, end: Pointer) -> list[Thing]:
        if self.start and self.dragged:
            return things_in(self.board, rectangle(self.box(start, end)))
        # A click that misses a wall must not take the whole room.
        thing = self.thing_under(end)
        return [] if thing is None or isinstance(thing, Room) else [thing]
