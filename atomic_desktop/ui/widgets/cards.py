"""Rows with an icon, a title and a line of detail. A list of them reuses its widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import column, label, row, tip

Index = QModelIndex | QPersistentModelIndex
_LEFT, _TOOL = 38, 26


class CardRow(NamedTuple):
    icon: str
    title: str
    detail: str
    colour: str = ""
    faded: bool = False
    tools: tuple[tuple[str, str], ...] = ()
    """The icon and the name of each small button."""


def sized(font: QFont, pixels: int, *, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPixelSize(pixels)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def fill_card(painter: QPainter, box: QRectF, *, outlined: bool, lit: bool = False) -> None:
    colours = theme.current()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours.accent), 1) if outlined else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(colours.hover if lit else colours.card))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def draw_line(painter: QPainter, box: QRect, text: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    short = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, short)


def scrolling(layout: QLayout) -> QScrollArea:
    area, inner = QScrollArea(widgetResizable=True), QWidget()
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    inner.setLayout(layout)
    area.setWidget(inner)
    return area


def icon_button(icon: str, name: str, pressed: Callable[[], object] | None = None) -> QToolButton:
    result = QToolButton()
    result.setFixedSize(_TOOL, _TOOL)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    _set_icon_and_name(result, icon, name)
    if pressed:
        result.clicked.connect(lambda: pressed())
    return result


def _set_icon_and_name(button: QToolButton, icon: str, name: str) -> None:
    button.setIcon(theme.icon(icon, theme.current().muted))
    button.setAccessibleName(name)
    button.setToolTip(tip(name))


class Card(QAbstractButton):
    tool_pressed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.row = CardRow("", "", "")
        self._tools: list[QToolButton] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_row(self, new: CardRow) -> None:
        if new == self.row:
            return
        self.row = new
        self.setAccessibleName(new.title)
        self.setToolTip(tip(f"{new.title}\n{new.detail}\nClick to edit"))
        for at in range(len(self._tools), len(new.tools)):
            self._tools.append(
                tool := icon_button("close", "", partial(self.tool_pressed.emit, at))
            )
            tool.setParent(self)
        for at, tool in enumerate(self._tools):
            tool.setVisible(at < len(new.tools))
            if at < len(new.tools):
                _set_icon_and_name(tool, *new.tools[at])
        self.resizeEvent(None)
        self.updateGeometry()
        self.update()

    def resizeEvent(self, event: object) -> None:
        for at, tool in enumerate(self._tools):
            tool.move(self.width() - 3 - _TOOL * (len(self.row.tools) - at), 2)

    def sizeHint(self) -> QSize:
        return QSize(240, self.heightForWidth(240))

    def heightForWidth(self, width: int) -> int:
        return 31 + self._detail_box(width).height()

    def _detail_box(self, width: int) -> QRect:
        metrics = QFontMetrics(sized(self.font(), 12))
        box = QRect(_LEFT, 25, width - _LEFT - 8, 4 * metrics.lineSpacing())
        needed = metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, self.row.detail[:400])
        box.setHeight(min(box.height(), needed.height()))
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, shown, marked = theme.current(), self.row, self.hasFocus() or self.isChecked()
        with QPainter(self) as painter:
            fill_card(painter, QRectF(self.rect()), outlined=marked, lit=self.underMouse())
            tint = colours.faint if shown.faded else shown.colour or colours.muted
            draw_icon(painter, shown.icon, QRectF(9, 13, 20, 20), tint)
            box = QRect(_LEFT, 5, self.width() - _LEFT - 6 - _TOOL * len(shown.tools), 20)
            ink = colours.muted if shown.faded else colours.text
            draw_line(painter, box, shown.title, sized(self.font(), 13, bold=True), ink)
            painter.setFont(sized(self.font(), 12))
            painter.setPen(QColor(colours.muted))
            box = self._detail_box(self.width())
            painter.drawText(box, Qt.TextFlag.TextWordWrap, shown.detail[:400])


class Cards(QWidget):
    """A list of cards, under a heading with an Add button."""

    added = Signal()
    opened = Signal(int)
    tool_pressed = Signal(int, int)
    """Emitted with the index of the row and the index of its button."""

    def __init__(self, heading: str, add: str) -> None:
        super().__init__()
        self._cards: list[Card] = []
        self.rows: Sequence[CardRow] = ()
        self._add = icon_button("plus", add, self.added.emit)
        self._box = column(row(label(heading, "heading"), None, self._add), spacing=4)
        self.setLayout(self._box)

    def show_rows(self, rows: Sequence[CardRow]) -> None:
        self.rows = rows
        self._box.setEnabled(False)  # Otherwise, showing each card lays out all the others again.
        for at in range(len(self._cards), len(rows)):
            card = Card()
            card.clicked.connect(lambda _=False, at=at: self.opened.emit(at))
            card.tool_pressed.connect(partial(self.tool_pressed.emit, at))
            self._box.addWidget(card)
            self._cards.append(card)
        for at, card in enumerate(self._cards):
            if at < len(rows):
                card.show_row(rows[at])
            card.setVisible(at < len(rows))
        self._box.setEnabled(True)
        self._box.invalidate()
