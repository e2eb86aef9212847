"""Small widgets that keep users' text as text. Qt would read a name like `<b>` as markup."""

import re
from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from atomic_desktop.core.model import one_line
from atomic_desktop.ui.widgets import theme

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", QHBoxLayout, QVBoxLayout)
Part = QWidget | QHBoxLayout | QVBoxLayout | None
"""An item for `row` or `column`. None is a stretch."""


def with_role(widget: W, role: str) -> W:
    """Sets the widget's role, which the style sheet in `theme` selects on."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def named(widget: W, name: str) -> W:
    """Sets the name for screen readers, on a widget that has no text to read."""
    widget.setAccessibleName(name)
    return widget


def by_tab(widget: W) -> W:
    """Lets the widget take the focus by Tab only, so that a click leaves the keys with the map."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def wrappable(text: str, lines: int, letters: int, run: int = 24) -> str:
    """The text cut short, with break points in any word long enough to widen its widget."""
    kept = "\n".join(text[:letters].split("\n")[:lines])
    broken = re.sub(rf"[^\s/]{{{run}}}(?=[^\s/]{{12}})", "\\g<0>\u200b", kept)
    return broken if kept == text else f"{broken}…"


class _Wrapped(QLabel):
    def setText(self, text: str) -> None:
        super().setText(wrappable(text, 40, 2500))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    result = _Wrapped() if wrap else QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    return with_role(result, role)


class Elided(QLabel):
    """A label of one line that is elided to fit, where a `QLabel` would widen its dock."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        with_role(self, role)

    def setText(self, text: str) -> None:
        super().setText(one_line(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            painter.drawText(box, self.alignment(), text)


class IconLabel(QWidget):
    """An icon that follows the theme and the display's scale, unlike a label's pixmap."""

    def __init__(self, icon: QIcon, size: int) -> None:
        super().__init__()
        self._icon = icon
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


def tip(text: str) -> str:
    """Plain text, escaped for `setToolTip`."""
    return f"<qt>{escape(wrappable(text, 30, 1500))}</qt>".replace("\n", "<br>") if text else ""


def shortened(text: str, width: int) -> str:
    """The text elided to one line of at most `width` pixels."""
    text = one_line(text)
    if len(text) * 16 < width:
        return text
    return QFontMetrics(QFont()).elidedText(text, Qt.TextElideMode.ElideMiddle, width)


def caption(text: str) -> str:
    """Text for a button, menu or tab: one short line, with & escaped so that it is no shortcut."""
    return shortened(text, 520).replace("&", "&&")


def button(
    text: str, pressed: Callable[[], object], role: str = "", *, icon: str = "", help: str = ""
) -> QPushButton:
    result = by_tab(QPushButton(caption(text)))
    result.setAutoDefault(False)
    result.setToolTip(tip(help))
    if icon:
        result.setIcon(theme.icon(icon, theme.current().on_accent if role == "primary" else None))
    result.clicked.connect(lambda: pressed())
    return with_role(result, role)


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def _filled(box: B, parts: tuple[Part, ...], spacing: int, margin: int) -> B:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box
