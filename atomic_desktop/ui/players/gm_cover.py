"""The privacy cover, which hides the main window while the players might be seeing it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import IconLabel, button, column, label, row

UNCOVER_KEY = QKeySequence("Ctrl+Shift+O")
DISPLAYS_CHANGED = (
    "A display was unplugged or mirrored, so the players may be looking at this window."
)
ON_THEIR_DISPLAY = (
    "One of your windows was on the players’ display. If this one still is, move it to yours."
)
_ARMED_AFTER = 1000
"""Milliseconds before the button works. An earlier click was meant for what is underneath."""


class PrivacyCover(QWidget):
    dismissed = Signal()

    def __init__(self, main: QWidget) -> None:
        super().__init__(main)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.reason = label()
        keys = UNCOVER_KEY.toString(QKeySequence.SequenceFormat.NativeText)
        self.button = button(f"Show my view ({keys})", self.dismissed.emit, "primary")
        self._arming = QTimer(self, singleShot=True, interval=_ARMED_AFTER)
        self._arming.timeout.connect(lambda: self.button.setEnabled(True))
        parts = (
            IconLabel(theme.icon("eye-off"), 56),
            label("The GM’s view is covered", "title"),
            self.reason,
            label("Check what the projector shows before you go on."),
            self.button,
        )
        self.setLayout(column(None, *(row(None, part, None) for part in parts), None, spacing=14))

    def showEvent(self, event: QShowEvent) -> None:
        self.button.setEnabled(False)
        self._arming.start()
