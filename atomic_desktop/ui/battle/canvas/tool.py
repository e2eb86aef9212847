"""What the canvas tells a tool, and asks of it."""

from dataclasses import dataclass
from math import floor

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from atomic_desktop.board.model.spaces import Point, Space


@dataclass(frozen=True)
class Pointer:
    at: Point
    """On the map, in Spaces."""
    screen: QPointF
    """In the canvas widget."""
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier

    @property
    def space(self) -> Space:
        return floor(self.at[0]), floor(self.at[1])

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def control(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)

    @property
    def alt(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.AltModifier)


class Tool:
    """It gets the left button. It calls `canvas.update()` when what it paints has changed."""

    hint = ""
    cursor = Qt.CursorShape.ArrowCursor

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def hover(self, pointer: Pointer) -> None: ...

    def leave(self) -> None:
        """The pointer left the canvas."""

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def context_menu(self, pointer: Pointer) -> None:
        """A right click that did not become a pan."""

    def key(self, event: QKeyEvent) -> bool:
        return False

    def cancel(self) -> bool:
        """Esc, or a change of tool. Whether there was anything to abort."""
        return False

    def paint_under(self, painter: QPainter) -> None:
        """Between the map and the tokens. The painter's unit is one Space."""

    def paint(self, painter: QPainter) -> None:
        """Over the tokens. The painter's unit is one Space."""
