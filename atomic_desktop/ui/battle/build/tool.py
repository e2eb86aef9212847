"""What the Build tools share: a gesture that shows its result, and ends as one undo step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.editing import EditError
from atomic_desktop.board.editing.objects import Thing, thing_at
from atomic_desktop.board.editing.snapping import dragged_box, snap
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.core.commands import Command, Referee
from atomic_desktop.render.map.labels import label_box
from atomic_desktop.ui.battle.build.options import ToolOption
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext

_REACH_PIXELS = 9
_DRAG_PIXELS = 5


@dataclass(frozen=True)
class Edit(Command[Encounter]):
    """An edit to the map, and what goes with it. One that is past a limit is refused."""

    what: str
    change: Callable[[Board], Board]
    then: Command[Encounter] | None = None
    shift: Space = (0, 0)

    def label(self, state: Encounter) -> str:
        return self.what

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        try:
            board = self.change(state.board)
        except EditError as error:
            referee.reject(str(error))
        if board is not state.board:
            state = EditBoard(board, self.what, self.shift).apply(state, referee)
        return self.then.apply(state, referee) if self.then else state


def is_free(pointer: Pointer) -> bool:
    """Whether snapping is off: with Shift, or with Alt where the desktop leaves that free."""
    return pointer.shift or pointer.alt


class BuildTool(Tool):
    """A tool that edits the map. A subclass says in `change` what a drag does."""

    id = ""
    """The id of the action that chooses the tool."""
    name = ""
    icon = ""
    shortcut = ""
    cursor = Qt.CursorShape.CrossCursor
    leaves_pins = False

    def __init__(self, context: BattleContext) -> None:
        self.context, self.canvas = context, context.canvas
        self.start: Pointer | None = None
        self.pointer: Pointer | None = None
        self.dragged = False
        self._shown: object = None

    @property
    def board(self) -> Board:
        return self.context.encounter.board

    @property
    def reach(self) -> float:
        """How near, in Spaces, the pointer must be to catch something."""
        return min(_REACH_PIXELS / self.canvas.scale, 0.45)

    def options(self) -> Sequence[ToolOption[Any]]:
        return ()

    def what(self, end: Pointer) -> str:
        """The name of the gesture's undo step."""
        return f"Draw {self.name.lower()}"

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        raise NotImplementedError

    def aim(self, start: Pointer, end: Pointer) -> object:
        """The values that the preview depends on, or None for no preview."""
        return None

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        """Paints the gesture, or with no `start`, where one would begin."""

    def thing_under(self, pointer: Pointer) -> Thing | None:
        at = QPointF(*pointer.at)
        labels = (label for label in reversed(self.board.labels) if label_box(label).contains(at))
        return next(labels, None) or thing_at(self.board, pointer.at, self.reach)

    def snapped(self, pointer: Pointer) -> Point:
        return snap(self.board, pointer.at, self.reach, free=is_free(pointer))

    def box(self, start: Pointer, end: Pointer) -> Bounds:
        return dragged_box(self.board, start.at, end.at, free=is_free(end))

    def press(self, pointer: Pointer) -> None:
        self.start, self.dragged = pointer, False
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self.start is None:
            return
        self.dragged |= (pointer.screen - self.start.screen).manhattanLength() > _DRAG_PIXELS
        aim = self.aim(self.start, pointer)
        if aim != self._shown:
            self._shown, board = aim, None
            if aim is not None:
                # Letting go says which limit it is past.
                with suppress(EditError):
                    board = self.change(self.board, self.start, pointer)
            self.canvas.preview_board(board)

    def release(self, pointer: Pointer) -> None:
        if start := self.start:
            self.drag(pointer)
            self.finish(start, pointer)
            self._end()

    def finish(self, start: Pointer, end: Pointer) -> None:
        self.perform(self.what(end), lambda board: self.change(board, start, end))

    def perform(self, what: str, change: Callable[[Board], Board]) -> bool:
        return self.context.session.perform(Edit(what, change))

    def hover(self, pointer: Pointer) -> None:
        self.pointer = pointer
        self.canvas.update()

    def leave(self) -> None:
        if self.start is None:
            self.pointer = None
            self.canvas.update()

    def cancel(self) -> bool:
        busy = self.start is not None
        self._end()
        return busy

    def paint(self, painter: QPainter) -> None:
        if self.pointer:
            self.mark(painter, self.start, self.pointer)

    def _end(self) -> None:
        if self._shown is not None:
            self.canvas.preview_board(None)
        self.start = self._shown = None
        self.canvas.update()
