"""Types a label or a note right where it goes on the map."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QToolTip

from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.model import LONGEST_TEXT
from atomic_desktop.ui.battle.canvas.canvas import Canvas
from atomic_desktop.ui.widgets.text import tip, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, TextLine, too_long


class MapField(TextLine, HoldsText):
    """Enter or a click elsewhere gives changed text to `keep`, and Esc cancels."""

    def __init__(
        self,
        canvas: Canvas,
        at: Point,
        text: str,
        keep: Callable[[str], object],
        *,
        noun: str,
        hint: str,
        width: int,
    ) -> None:
        super().__init__(text, canvas, hint)
        self._canvas, self._old, self._keep, self._noun, self._open = canvas, text, keep, noun, True
        self.resize(min(width, canvas.width()), self.sizeHint().height())
        corner = canvas.to_screen(at).toPoint() - self.rect().center()
        self.move(
            min(max(corner.x(), 0), canvas.width() - self.width()),
            min(max(corner.y(), 0), canvas.height() - self.height()),
        )
        self.show()
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.keep_text()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.keep_text()

    def keep_text(self) -> str | None:
        if not self._open:
            return None
        text = self.text().strip()
        if fault := too_long(text, LONGEST_TEXT):
            with_role(self, "bad").setToolTip(tip(fault))
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)
            return f"The {self._noun} on the map: {fault}."
        self._close()
        if text != self._old:
            self._keep(text)
        return None

    def _close(self) -> None:
        self._open = False
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()
        self.deleteLater()
