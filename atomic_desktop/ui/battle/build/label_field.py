"""Types a label or a note right where it goes on the map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QToolTip

from atomic_desktop.board.editing.objects import swapped
from atomic_desktop.board.model.board import Label
from atomic_desktop.core.model import LONGEST_TEXT
from atomic_desktop.ui.battle.build.tool import Edit
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import tip, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, TextLine, too_long


class LabelField(TextLine, HoldsText):
    """A label's editor. Enter or a click elsewhere saves, Esc cancels, and empty text deletes."""

    def __init__(self, context: BattleContext, label: Label) -> None:
        canvas = context.canvas
        super().__init__(label.text, canvas)
        self._context, self._label, self._open = context, label, True
        self._noun = "note" if label.note else "label"
        self.setPlaceholderText("A note for you alone" if label.note else "A name for this place")
        self.resize(min(360 if label.note else 220, canvas.width()), self.sizeHint().height())
        at = canvas.to_screen(label.at).toPoint() - self.rect().center()
        self.move(
            min(max(at.x(), 0), canvas.width() - self.width()),
            min(max(at.y(), 0), canvas.height() - self.height()),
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
        old, text = self._label, self.text().strip()
        if fault := too_long(text, LONGEST_TEXT):
            with_role(self, "bad").setToolTip(tip(fault))
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)
            return f"The {self._noun} on the map: {fault}."
        self._close()
        if text != old.text:
            new = [old.but(text=text)] if text else []
            edit = Edit(f"Write {self._noun}", lambda board: swapped(board, [old], new))
            self._context.session.perform(edit)
        return None

    def _close(self) -> None:
        self._open = False
        if self.hasFocus():
            self._context.canvas.setFocus()
        self.hide()
        self.deleteLater()
