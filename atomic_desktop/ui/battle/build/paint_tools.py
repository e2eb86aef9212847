"""Floors, water, heights and chasms: by brush, rectangle and fill."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QPainter

from atomic_desktop.board.editing.painting import (
    LayerName,
    SpaceRegion,
    brushed,
    covered,
    fill,
    paint,
)
from atomic_desktop.board.editing.shapes import rectangle
from atomic_desktop.board.model.board import CHASM, Board, Ground, Material
from atomic_desktop.core.text import signed
from atomic_desktop.render.paint.colours import GOLD, RED
from atomic_desktop.render.paint.screen_marks import fill_spaces
from atomic_desktop.ui.battle.build import drawing
from atomic_desktop.ui.battle.build.options import (
    ChoiceEntry,
    ChoiceOption,
    NumberOption,
    ToolOption,
    materials,
)
from atomic_desktop.ui.battle.build.tool import BuildTool
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext

_WAYS = [
    ChoiceEntry("brush", "Brush"),
    ChoiceEntry("box", "Rectangle"),
    ChoiceEntry("fill", "Fill"),
]


class PaintTool(BuildTool):
    """A tool that paints one layer. With Ctrl it erases, by painting 0."""

    layer: LayerName
    usual = "brush"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.way = ChoiceOption("Paint with", _WAYS, self.usual)
        self.size = NumberOption("Brush size", 1, 1, 9)
        self._stroke: tuple[Board, Board, Pointer] | None = None
        """The map before the stroke, the map so far, and how far the brush has come."""

    def value(self) -> int:
        raise NotImplementedError

    def options(self) -> Sequence[ToolOption[Any]]:
        return self.way, self.size

    def what(self, end: Pointer) -> str:
        return f"{'Erase' if end.control else 'Paint'} {self.name.lower()}"

    def press(self, pointer: Pointer) -> None:
        self._stroke = None
        super().press(pointer)

    def aim(self, start: Pointer, end: Pointer) -> object:
        if self.way.value == "box":
            return self.box(start, end), end.control
        return end if self.way.value == "brush" else None

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        value = 0 if start.control or end.control else self.value()
        if self.way.value == "fill":
            return fill(board, self.layer, end.space, value)
        if self.way.value == "box":
            return paint(board, self.layer, covered(board, rectangle(self.box(start, end))), value)
        going_on = self._stroke and self._stroke[0] is board
        _, painted, last = self._stroke if self._stroke and going_on else (board, board, start)
        painted = paint(painted, self.layer, self._brushed(last, end), value)
        self._stroke = board, painted, end
        return painted

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        colour = RED if end.control else GOLD
        if self.way.value == "brush":
            fill_spaces(painter, self._brushed(end, end).spaces, colour)
        elif start and self.way.value == "box":
            drawing.outline(painter, rectangle(self.box(start, end)), colour, tint=0)
            drawing.size_tag(painter, self.box(start, end))
        else:
            drawing.box(painter, self.box(end, end), colour)

    def _brushed(self, start: Pointer, end: Pointer) -> SpaceRegion:
        return brushed(self.board, start.at, end.at, self.size.value)


class FloorTool(PaintTool):
    id, name, icon, shortcut = "tool.floor", "Floor", "texture-box", "T"
    hint = "Paint a material over the floor. Fill stops at walls. Ctrl rubs it out."
    layer = "materials"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.material = materials(Material.PLANKS)

    def options(self) -> Sequence[ToolOption[Any]]:
        return self.material, *super().options()

    def value(self) -> int:
        return self.material.value


class GroundTool(PaintTool):
    id, name, icon, shortcut = "tool.ground", "Ground", "waves", "G"
    hint = "Paint water or difficult ground, where a step costs 2. Ctrl rubs it out."
    layer = "ground"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        kinds = [ChoiceEntry(Ground.WATER, "Water"), ChoiceEntry(Ground.DIFFICULT, "Difficult")]
        self.kind = ChoiceOption("Kind", [*kinds, ChoiceEntry(Ground.PLAIN, "Clear")], Ground.WATER)

    def options(self) -> Sequence[ToolOption[Any]]:
        return self.kind, *super().options()

    def value(self) -> int:
        return self.kind.value


class HeightTool(PaintTool):
    id, name, icon, shortcut = "tool.height", "Height", "stairs-up", "H"
    hint = "A difference of 1 is a step; 2 or more is a ledge. Ctrl levels the floor to 0."
    layer, usual = "heights", "box"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.height = NumberOption("Height in Spaces", 2, -99, 99)

    def options(self) -> Sequence[ToolOption[Any]]:
        return self.height, *super().options()

    def value(self) -> int:
        return self.height.value

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        super().mark(painter, start, end)
        if start is None:
            drawing.tag_above(painter, end.at, "0" if end.control else signed(self.value()))


class ChasmTool(PaintTool):
    id, name, icon, shortcut = "tool.chasm", "Chasm", "image-broken-variant", "X"
    hint = "Paint Spaces with no floor. Ctrl puts the floor back, for a bridge."
    layer, usual = "heights", "box"

    def value(self) -> int:
        return CHASM
