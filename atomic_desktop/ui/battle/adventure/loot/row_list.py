"""One list of the loot view: how its rows look, and what is dragged out of it."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.battle.adventure.loot.rows import LootRow
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import Index, draw_line, fill_card, sized
from atomic_desktop.ui.widgets.text import named, tip, with_role

_EDGE = 12


class _LootDelegate(QStyledItemDelegate):
    def __init__(self, owner: "LootList") -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 33 if self._list.rows[index.row()].part == "all" else 23)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        owner, colours = self._list, theme.current()
        row = owner.rows[index.row()]
        heading, box = row.part == "all", owner.visualRect(index)
        box.adjust(0 if heading else 14, 3 if heading else 1, -2, 0)
        chosen = index.row() == owner.currentRow()
        receives = heading and owner.receiver is not None and owner.receiver.holder == row.holder
        painter.save()
        if heading or chosen:
            lit = chosen or receives
            fill_card(painter, QRectF(box), outlined=lit, lit=lit)
        side = 22 if heading else 16
        picture = QRectF(box.x() + 6, box.y() + (box.height() - side) / 2, side, side)
        gold = not row.faded and (heading or row.part == "coins")
        if row.face:
            draw_token(painter, row.face, picture)
        else:
            draw_icon(painter, row.icon, picture, colours.accent if gold else colours.muted)
        text = box.adjusted(side + 13, 0, -6, 0)
        if row.key:
            cap = QRect(text.right() - 19, box.center().y() - 9, 20, 20)
            painter.setPen(QColor(colours.faint))
            painter.setBrush(QColor(colours.deep))
            painter.drawRoundedRect(cap, 5, 5)
            painter.setPen(QColor(colours.text))
            painter.setFont(sized(owner.font(), 12, bold=True))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, row.key)
            text.setRight(cap.left() - 8)
        if row.note:
            painter.setFont(sized(owner.font(), 12))
            painter.setPen(QColor(colours.muted))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(text, right, row.note)
            text.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(row.note) - 8, 0)
        ink = colours.muted if row.faded else colours.text
        draw_line(painter, text, row.text, sized(owner.font(), 13, bold=heading), ink)
        painter.restore()


class LootList(QListWidget):
    dragged = Signal(QPoint)
    """The current row is held at this point of the screen."""
    dropped = Signal(QPoint)

    def __init__(self, name: str, when_empty: str = "") -> None:
        super().__init__()
        with_role(named(self, name), "plain")
        self.rows: Sequence[LootRow] = ()
        self.receiver: LootRow | None = None
        """The row that something is held over."""
        self._when_empty = when_empty
        self._pressed: QPoint | None = None
        self._dragging = False
        self.setItemDelegate(_LootDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def current(self) -> LootRow | None:
        return self.rows[self.currentRow()] if self.currentRow() >= 0 else None

    def show_rows(self, rows: Sequence[LootRow]) -> None:
        if rows == self.rows:
            return
        scrolled, self._pressed = self.verticalScrollBar().value(), None
        self.clear()
        self.rows = rows
        for row in rows:
            item = QListWidgetItem(row.text, self)
            item.setToolTip(tip(f"{row.text}\n{row.help}".strip()))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def row_under(self, on_screen: QPoint) -> LootRow | None:
        at = self.viewport().mapFromGlobal(on_screen)
        index = self.indexAt(at).row() if self.viewport().rect().contains(at) else -1
        return self.rows[index] if index >= 0 else None

    def scroll_towards(self, on_screen: QPoint) -> None:
        """Scrolls a little if something is held at the top or the bottom edge."""
        at, bar = self.viewport().mapFromGlobal(on_screen), self.verticalScrollBar()
        if 0 <= at.x() < self.width():
            way = (at.y() > self.viewport().height() - _EDGE) - (at.y() < _EDGE)
            bar.setValue(bar.value() + way * _EDGE)

    def show_receiver(self, row: LootRow | None) -> None:
        self.receiver = row
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at = event.globalPosition().toPoint()
        held = event.button() == Qt.MouseButton.LeftButton and self.row_under(at)
        self._pressed = at if held else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.globalPosition().toPoint()
        if self._pressed is not None:
            far = (at - self._pressed).manhattanLength() >= QApplication.startDragDistance()
            self._dragging |= far
        if self._dragging:
            self.dragged.emit(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        dragging, self._dragging, self._pressed = self._dragging, False, None
        if dragging:
            self.dropped.emit(event.globalPosition().toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.current().muted))
                box = self.viewport().rect().adjusted(0, 6, -8, 0)
                painter.drawText(box, Qt.TextFlag.TextWordWrap, self._when_empty)
