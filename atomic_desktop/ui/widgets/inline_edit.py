"""Line edits for changing a value where it is shown. Enter applies the text, and Esc drops it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolTip, QWidget

from atomic_desktop.ui.widgets.text import tip, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, TextLine

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class InlineField(TextLine, HoldsText):
    """`take` raises `ValueError` to refuse the text, and the field then keeps the focus."""

    left = Signal()
    """Enter or Esc was pressed, so the focus can go back to where it came from."""
    refused = Signal(str)
    """The reason why the text was refused, or "" once the GM changes it."""

    def __init__(self, name: str, take: Callable[[str], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._take = take
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(lambda: self.mark(""))

    def mark(self, fault: str) -> None:
        with_role(self, "bad" if fault else "")
        self.refused.emit(fault)

    def rest(self) -> None:
        self.clear()

    def submit(self, text: str) -> str | None:
        """Text that is refused goes back in the field, and the reason is returned."""
        try:
            self._take(text)
        except ValueError as error:
            self.setText(text)
            self.setModified(True)
            self.mark(str(error))
            return str(error)
        return None

    def keep_text(self) -> str | None:
        unused = self.isVisible() and self.text().strip()
        return f"{self.accessibleName()}: “{unused:.40}” has not been applied" if unused else None

    def event(self, event: QEvent) -> bool:
        # Enter may be a shortcut of the window, and must not end a turn from here.
        is_offer = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_offer and event.key() in (*_ENTER, Qt.Key.Key_Escape):  # type: ignore[attr-defined]
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*_ENTER, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
            return
        text, wanted = self.text(), event.key() in _ENTER and self.isModified()
        self.mark("")
        self.rest()
        # The keys go first, so that a question which the command asks can take them.
        self.left.emit()
        if wanted and self.submit(text):
            self.setFocus()
            self.selectAll()


class InlineEditor(InlineField):
    """A field that holds a value, and also applies its text when it loses the focus."""

    def __init__(self, name: str, take: Callable[[str], None]) -> None:
        super().__init__(name, take)
        self._shown = self._own = ""

    def show_value(self, own: object, shown: str | None = None) -> None:
        self._own, self._shown = str(own), shown or str(own)
        if not self.hasFocus() and not self.isModified():
            self.rest()

    def rest(self) -> None:
        if self.text() != self._shown:
            self.setText(self._shown)
            self.setCursorPosition(0)
        self.setModified(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.isModified():
            self.setText(self._own)
            # After the click that brought the focus, which would place the cursor.
            QTimer.singleShot(0, self, self._select)

    def _select(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            return
        self.keep_text()
        if not self.isModified():
            self.rest()

    def keep_text(self) -> str | None:
        if not self.isModified():
            return None
        text = self.text()
        self.rest()
        return self.submit(text) if text.strip() else None


class LabelEditor(InlineEditor):
    """An editor that is always there, and looks like a label until it has the focus."""

    def __init__(
        self, name: str, take: Callable[[str], None], pixels: int = 13, *, accent: bool = False
    ) -> None:
        super().__init__(name, take)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedHeight(pixels + 9)
        self.setProperty("label", "accent" if accent else "plain")
        self.setStyleSheet(f"QLineEdit {{ font-size: {pixels}px; }}")


class OverlayEditor(InlineEditor):
    """An editor that opens over a button, and closes unless its text is refused."""

    tabbed = Signal(bool)
    """Tab closed the editor. True with Shift."""

    def __init__(
        self, over: QWidget, name: str, text: str, take: Callable[[str], None], width: int
    ) -> None:
        super().__init__(name, take)
        frame = over
        while not isinstance(frame, QFrame) and (parent := frame.parentWidget()):
            frame = parent
        self._focus_after = over if over.hasFocus() else frame
        self.setParent(frame)
        self.show_value(text)
        place = QRect(over.mapTo(frame, QPoint()), over.size())
        box = QRect(0, 0, min(max(place.width(), width), frame.width() - 8), 28)
        box.moveLeft(max(min(place.x(), frame.width() - box.width() - 4), 0))
        box.moveTop(max(min(place.center().y() - 13, frame.height() - box.height()), 0))
        self.setGeometry(box)
        self.refused.connect(self._on_refused)
        self.show()
        self.setFocus()
        self.selectAll()

    def keep_text(self) -> str | None:
        if not (reason := super().keep_text()):
            self._close()
        return reason

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (*_ENTER, Qt.Key.Key_Escape) and not self.isModified():
            self._close()

    def cancel(self) -> None:
        self.rest()
        self._close()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self.isVisible() and not self.keep_text():
            self.tabbed.emit(not forward)
        return True

    def _on_refused(self, reason: str) -> None:
        if reason:
            self.setToolTip(tip(reason))
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip())
            self.selectAll()

    def _close(self) -> None:
        if self.hasFocus():
            self._focus_after.setFocus()
        self.hide()
        self.deleteLater()
