"""Text that is typed but not yet in the encounter: it is kept whole, or the GM is asked."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from atomic_desktop.ui.widgets.messages import ask

UNDO_KEYS = ("Ctrl+Z",)
REDO_KEYS = ("Ctrl+Shift+Z", "Ctrl+Y")
_ANY_LENGTH = 2**31 - 1


def too_long(text: str, most: int) -> str | None:
    return f"Use {most:,} letters or fewer, not {len(text):,}" if len(text) > most else None


def is_key(event: QEvent, keys: tuple[str, ...]) -> bool:
    return isinstance(event, QKeyEvent) and QKeySequence(event.keyCombination()).toString() in keys


class TextLine(QLineEdit):
    """A line edit that never truncates a paste, as Qt's does. The caller checks the length."""

    def __init__(self, text: str = "", parent: QWidget | None = None, hint: str = "") -> None:
        super().__init__(parent, maxLength=_ANY_LENGTH, placeholderText=hint)
        self.setText(text)

    def event(self, event: QEvent) -> bool:
        """With no typing to take back or do again, Undo and Redo belong to the window."""
        if event.type() == QEvent.Type.ShortcutOverride and (
            (is_key(event, UNDO_KEYS) and not self.isUndoAvailable())
            or (is_key(event, REDO_KEYS) and not self.isRedoAvailable())
        ):
            return False
        return super().event(event)


class HoldsText:
    """A mixin for a widget whose text reaches the encounter some time after it is typed."""

    def keep_text(self) -> str | None:
        """Commits the pending text. On failure, leaves it in the field and returns the reason."""
        raise NotImplementedError

    def show_text(self) -> None:
        """Takes the GM back to text that could not be kept."""
        assert isinstance(self, QWidget)
        self.activateWindow()
        self.setFocus()


def keep_typed_text(within: QWidget) -> list[tuple[HoldsText, str]]:
    """Commits all pending text. Returns the fields that could not be kept, with the reasons."""
    holders = [each for each in within.findChildren(QWidget) if isinstance(each, HoldsText)]
    refused = [(each, reason) for each in holders if (reason := each.keep_text())]
    field = QApplication.focusWidget()
    if not refused and isinstance(field, QLineEdit | QAbstractSpinBox | QPlainTextEdit):
        # A field with nothing to refuse gives up its text when it loses the focus.
        field.clearFocus()
        field.setFocus()
    return list(refused)


def after_keeping_text(within: QWidget, then: Callable[[], object]) -> None:
    """Runs `then` once all that is typed is kept, or the GM has chosen to go on without it."""
    if refused := keep_typed_text(within):
        reasons = "\n".join(reason for _, reason in refused)
        choices = {"Go back to it": refused[0][0].show_text, "Go on without it": then}
        ask(within.window(), "What you typed has not been kept", reasons, choices)
    else:
        then()
