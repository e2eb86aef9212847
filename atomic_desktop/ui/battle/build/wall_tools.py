"""Walls, and the doors, windows and low walls that go into them."""

from collections.abc import Sequence
from math import dist
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from atomic_desktop.board.editing.openings import Stretch, is_doorway, set_into, stretch_at
from atomic_desktop.board.editing.segments import SegmentKind, segment_at
from atomic_desktop.board.editing.snapping import grid_edge
from atomic_desktop.board.editing.walls import draw_walls
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.ui.battle.build import drawing
from atomic_desktop.ui.battle.build.kinds import NAMES, WALLS
from atomic_desktop.ui.battle.build.options import ChoiceEntry, ChoiceOption, ToolOption
from atomic_desktop.ui.battle.build.tool import BuildTool, is_free
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext


class WallTool(BuildTool):
    id, name, icon, shortcut = "tool.wall", "Wall", "wall", "W"
    hint = "Drag a wall, or click from corner to corner and end with Esc. Shift ignores the grid."

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.kind: ChoiceOption[SegmentKind] = ChoiceOption("Kind", WALLS, "wall")
        self._corners: list[Point] = []
        """The corners clicked so far."""

    def options(self) -> Sequence[ToolOption[Any]]:
        return [self.kind]

    def finish(self, start: Pointer, end: Pointer) -> None:
        a, b = self._from(start), self.snapped(end)
        if self._corners or not self.dragged:
            closed = b in self._corners
            self._corners = [] if closed else [*self._corners, b]
        kind = self.kind.value
        if a != b:
            self.perform(f"Draw {NAMES[kind]}", lambda board: draw_walls(board, [a, b], kind))

    def double_click(self, pointer: Pointer) -> None:
        self.cancel()

    def context_menu(self, pointer: Pointer) -> None:
        self.cancel()

    def key(self, event: QKeyEvent) -> bool:
        return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.cancel()

    def cancel(self) -> bool:
        corners, self._corners = self._corners, []
        return super().cancel() or bool(corners)

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        b = self.snapped(end)
        a = self._from(start or end)
        if a != b:
            drawing.line(painter, [a, b], pixels=4)
            drawing.tag_above(painter, b, drawing.number(dist(a, b)))
        drawing.handles(painter, [a, b])

    def _from(self, start: Pointer) -> Point:
        return self._corners[-1] if self._corners else self.snapped(start)


class DoorTool(BuildTool):
    id, name, icon, shortcut = "tool.door", "Door", "door", "D"
    hint = "Click a wall. Drag along it for a wider door, or across a gap. Shift ignores the grid."
    kinds: Sequence[ChoiceEntry[SegmentKind | None]] = (
        ChoiceEntry("plain", "Plain"),
        ChoiceEntry("locked", "Locked"),
        ChoiceEntry("secret", "Secret"),
    )

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.kind = ChoiceOption("Kind", self.kinds, self.kinds[0].value)

    def options(self) -> Sequence[ToolOption[Any]]:
        return [self.kind]

    def what(self, end: Pointer) -> str:
        return f"Add {NAMES[self.kind.value] if self.kind.value else 'gap'}"

    def aim(self, start: Pointer, end: Pointer) -> object:
        return self._stretch(start, end)

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        return set_into(board, self._stretch(start, end), self.kind.value)

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        path = self._stretch(start or end, end).path
        if start is None:
            drawing.line(painter, path, pixels=6)
        elif self.dragged:
            drawing.tag_above(painter, end.at, drawing.number(dist(path[0], path[-1])))
        drawing.handles(painter, [path[0], path[-1]])

    def _stretch(self, start: Pointer, end: Pointer) -> Stretch:
        """The piece of wall that the gesture covers, or a free-standing piece if there is none."""
        board, dragged = self.board, self.start is not None and self.dragged
        to = end.at if dragged else start.at
        if dragged:
            a, b = self.snapped(start), self.snapped(end)
            halfway = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            if a != b and not segment_at(board, halfway, 0.45):
                return Stretch([a, b], [], [])
        found = stretch_at(board, start.at, to, reach=0.51, free=is_free(end))
        edge = grid_edge(board, start.at)
        if found and (dragged or not is_doorway(board, edge, start.at)):
            return found
        return Stretch(list(edge), [], [])


class WindowTool(DoorTool):
    id, name, icon, shortcut = "tool.window", "Window", "window-closed-variant", "B"
    hint = "Click a wall, or drag along it. Windows and low walls stop movement but not sight."
    kinds = (
        ChoiceEntry("window", "Window"),
        ChoiceEntry("low", "Low wall"),
        ChoiceEntry(None, "Gap"),
    )
