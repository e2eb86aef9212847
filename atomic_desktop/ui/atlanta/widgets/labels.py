"""Wrapping labels and named text fields for the Atlanta table."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import IconLabel, named, row, with_role, wrappable
from atomic_desktop.ui.widgets.typed_text import TextLine

Tone = Literal["", "muted", "accent", "good", "bad", "info", "spent"]
"""A colour of the theme. "spent" is faint and struck out."""


def set_tone(widget: QWidget, tone: Tone) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def tone_colour(tone: Tone) -> str:
    colour: str = getattr(theme.current(), {"": "text", "spent": "faint"}.get(tone, tone))
    return colour


def text_line(name: str, hint: str = "") -> TextLine:
    return named(TextLine(hint=hint), name)


class Paragraph(QLabel):
    """Plain text that wraps, even inside a long word, and never widens its column."""

    def __init__(self, text: str = "", role: str = "", tone: Tone = "", above: int = 0) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setIndent(0)
        self.setContentsMargins(0, above, 0, 0)
        self.setText(text)
        set_tone(with_role(self, role), tone)

    def setText(self, text: str) -> None:
        super().setText(wrappable(text, 20, 1500, 8))

    def display(self, text: str | None, tone: Tone | None = None) -> None:
        """Without text, the label is hidden."""
        self.setText(text or "")
        self.setVisible(bool(text))
        if tone is not None:
            set_tone(self, tone)


class Notice(QWidget):
    """A paragraph with an icon before it."""

    def __init__(self, icon: str, tone: Tone, text: str = "", role: str = "") -> None:
        super().__init__()
        self.label = Paragraph(text, role, tone)
        self.setLayout(
            row(IconLabel(theme.icon(icon, tone_colour(tone)), 14), self.label, spacing=4)
        )
