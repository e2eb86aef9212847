"""What the canvas tells a tool, and asks of it."""

from dataclasses import dataclass
from math import floor

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.model.spaces import Point, Space


@dataclass(frozen=True)
class Pointer:
    at: Point
    """The position on the map, in Spaces."""
    screen: QPointF
    """The position in the canvas widget, in pixels."""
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
    """A handler of the left button. It calls `canvas.update()` when what it paints changes."""

    hint = ""
    cursor = Qt.CursorShape.ArrowCursor
    suspends = False
    """The tool that this one interrupts waits, and is current again when this is put away."""
    part_of_action = False
    """The tool is a step of a character's action, so Play decides what Esc does to it."""
    leaves_pins = True
    """While this is the usual tool, a press on a pin of the journal is the pin's."""
    on_pictures = False
    """The tool also works in a scene that is only a picture."""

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

    def hover_token(self, token: Token) -> None:
        """The pointer is over the token's row in a list."""

    def click_token(self, token: Token) -> bool:
        """A click on the token's row in a list. Whether the tool used it."""
        return False

    def key(self, event: QKeyEvent) -> bool:
        return False

    def cancel(self) -> bool:
        """Aborts the gesture, on Esc or a change of tool. Returns whether there was one."""
        return False

    def paint_under(self, painter: QPainter) -> None:
        """Paints between the map and the tokens. The painter's unit is one Space."""

    def paint(self, painter: QPainter) -> None:
        """Paints over the tokens. The painter's unit is one Space."""
