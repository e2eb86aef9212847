"""Rooms, round rooms, corridors and caves."""

from collections.abc import Sequence
from math import dist, floor
from typing import Any

from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.rooms import add_room, cut_room
from atomic_desktop.board.editing.shapes import cave, corridor, oval, rectangle
from atomic_desktop.board.model.board import Board, Material
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.paint.colours import GOLD, RED
from atomic_desktop.ui.battle.build import drawing
from atomic_desktop.ui.battle.build.options import (
    ChoiceEntry,
    ChoiceOption,
    NumberOption,
    ToolOption,
    materials,
)
from atomic_desktop.ui.battle.build.tool import BuildTool, is_free
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext


class RoomTool(BuildTool):
    id, name, icon, shortcut = "tool.room", "Room", "square-outline", "R"
    hint = "Drag a room. Overlap another to join them. Ctrl cuts; Shift ignores the grid."

    def __init__(self, context: BattleContext, floor: ChoiceOption[Material] | None = None) -> None:
        super().__init__(context)
        self.floor = floor or materials(Material.FLAGSTONE)
        self.cutting = ChoiceOption(
            "Mode", [ChoiceEntry(False, "Add"), ChoiceEntry(True, "Cut")], False, columns=2
        )

    def options(self) -> Sequence[ToolOption[Any]]:
        return self.floor, self.cutting

    def shape(self, start: Pointer, end: Pointer) -> BaseGeometry:
        return rectangle(self.box(start, end))

    def cuts(self, end: Pointer) -> bool:
        return self.cutting.value != end.control

    def what(self, end: Pointer) -> str:
        return "Cut room" if self.cuts(end) else super().what(end)

    def aim(self, start: Pointer, end: Pointer) -> object:
        return (self.shape(start, end), self.cuts(end)) if self.dragged else None

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        shape = self.shape(start, end)
        if not self.dragged or shape.area < 0.1:
            return board
        if self.cuts(end):
            return cut_room(board, shape)
        return add_room(board, shape, self.floor.value)

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        colour = RED if self.cuts(end) else GOLD
        if start is None or not self.dragged:
            drawing.box(painter, self.box(end, end), colour)
        elif not (shape := self.shape(start, end)).is_empty:
            drawing.outline(painter, shape, colour, tint=16)
            drawing.size_tag(painter, shape.bounds)


class RoundTool(RoomTool):
    id, name, icon, shortcut = "tool.round", "Round", "circle-outline", "U"
    hint = "Drag the box that a round room fills. Ctrl cuts; Shift ignores the grid."

    def shape(self, start: Pointer, end: Pointer) -> BaseGeometry:
        return oval(self.box(start, end))

    def what(self, end: Pointer) -> str:
        return "Cut room" if self.cuts(end) else "Draw round room"


class CorridorTool(RoomTool):
    id, name, icon, shortcut = "tool.corridor", "Corridor", "vector-polyline", "C"
    hint = "Drag from inside one room to inside another. It turns one corner; Shift goes straight."

    def __init__(self, context: BattleContext, floor: ChoiceOption[Material]) -> None:
        super().__init__(context, floor)
        self.width = NumberOption("Width", 1, 1, 6)
        self._across = True

    def options(self) -> Sequence[ToolOption[Any]]:
        return *super().options(), self.width

    def shape(self, start: Pointer, end: Pointer) -> BaseGeometry:
        a, b = self._centre(start), self._centre(end)
        if is_free(end):
            return corridor([a, b], self.width.value)
        # It sets out the way that the drag last ran straight from its start.
        if (a[0] == b[0]) != (a[1] == b[1]):
            self._across = a[1] == b[1]
        return corridor([a, (b[0], a[1]) if self._across else (a[0], b[1]), b], self.width.value)

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        if start and self.dragged:
            super().mark(painter, start, end)
        else:
            drawing.outline(painter, self.shape(end, end), RED if self.cuts(end) else GOLD)

    def _centre(self, pointer: Pointer) -> Point:
        half = self.width.value / 2
        x, y = (floor(value - half + 0.5) + half for value in pointer.at)
        return x, y


class CaveTool(RoomTool):
    id, name, icon, shortcut = "tool.cave", "Cave", "lasso", "A"
    hint = "Draw round a cavern, or draw a line to dig a tunnel. Ctrl cuts."

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context, materials(Material.CAVE))
        self.width = NumberOption("Tunnel width", 2, 1, 6)
        self._stroke: list[Point] = []

    def options(self) -> Sequence[ToolOption[Any]]:
        return *super().options(), self.width

    def press(self, pointer: Pointer) -> None:
        self._stroke = [pointer.at]
        super().press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self.start and dist(self._stroke[-1], pointer.at) > 0.3:
            self._stroke.append(pointer.at)
        super().drag(pointer)

    def shape(self, start: Pointer, end: Pointer) -> BaseGeometry:
        # A little over, so that the rough sides leave its width to walk in.
        return cave(self._stroke, self.width.value + 0.4)

    def aim(self, start: Pointer, end: Pointer) -> object:
        """No preview: an unfinished stroke may yet be a cavern or a tunnel."""
        return None

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        if start:
            super().mark(painter, start, end)
            drawing.line(painter, self._stroke, pixels=1)
