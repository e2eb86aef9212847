"""The list in the order dock. Only the rows in sight are drawn, and only when they change."""

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from atomic_desktop.atomic.commands.initiative import Reorder
from atomic_desktop.atomic.model.token import base_name
from atomic_desktop.atomic.text.descriptions import (
    effect_icon,
    effect_text,
    hp_text,
    state_of,
    time_left,
)
from atomic_desktop.atomic.views.gm import token_view
from atomic_desktop.render.paint.colours import side_colour
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.token_menu import token_menu
from atomic_desktop.ui.battle.play.order.order_rows import CHIP_TEXTS, Fold, OrderRow, order_rows
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import tip

_HEIGHT = 54


class OrderList(QAbstractScrollArea):
    chip_pressed = Signal(object)

    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        self.setAccessibleName("Order")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().setSingleStep(_HEIGHT // 3)
        self._context = context
        self._unfolded: set[Fold] = set()
        context.session.leaving.connect(self._unfolded.clear)
        self.rows: list[OrderRow] = []
        self._acting: int | None = None
        self._pressed: tuple[OrderRow, QPoint] | None = None
        self._gap: int | None = None
        """While a row is dragged: the index that it would take."""
        context.selected.connect(self.viewport().update)

    def refresh(self) -> None:
        old, self.rows = self.rows, order_rows(self._context.encounter, self._unfolded)
        if len(old) != len(self.rows):
            self._fit()
            self.viewport().update()
        else:
            for index in self._in_sight():
                if not _same(old[index], self.rows[index]):
                    self.viewport().update(self.box(index))
        turn = self._context.encounter.turn
        if (began := turn.began if turn else None) != self._acting:
            self._acting = began
            self._show_acting()

    def box(self, index: int) -> QRect:
        top = index * _HEIGHT - self.verticalScrollBar().value()
        return QRect(0, top, self.viewport().width(), _HEIGHT - 4)

    def chip_box(self, index: int) -> QRect:
        box = self.box(index)
        return QRect(box.right() - 64, box.top() + 22, 58, 17)

    def _in_sight(self) -> range:
        top = self.verticalScrollBar().value()
        last = (top + self.viewport().height()) // _HEIGHT
        return range(top // _HEIGHT, min(last + 1, len(self.rows)))

    def _index_at(self, point: QPoint) -> int | None:
        index = (point.y() + self.verticalScrollBar().value()) // _HEIGHT
        return index if 0 <= index < len(self.rows) else None

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(len(self.rows) * _HEIGHT - height, 0))
        bar.setPageStep(height)

    def _show_acting(self) -> None:
        """Scrolls to the acting token's row and the next, since that is who to warn."""
        bar = self.verticalScrollBar()
        if (index := next((i for i, row in enumerate(self.rows) if row.acting), None)) is not None:
            lowest = (index + 2) * _HEIGHT - self.viewport().height()
            bar.setValue(min(max(bar.value(), lowest), index * _HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._show_acting()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in self._in_sight():
                if event.region().intersects(self.box(index)):
                    self._paint_row(painter, index)
            if self._gap is not None:
                line = QRect(0, max(self.box(self._gap).top() - 3, 0), self.width(), 3)
                painter.fillRect(line, QColor(theme.current().accent))

    def _paint_row(self, painter: QPainter, index: int) -> None:
        row, colours = self.rows[index], theme.current()
        box, token = self.box(index).adjusted(12 * row.inner, 0, 0, 0), row.tokens[0]
        selected = set(row.ids) <= set(self._context.selection)
        painter.setOpacity(1)
        painter.setPen(
            QColor(colours.accent if row.acting else colours.muted if selected else colours.card)
        )
        painter.setBrush(QColor(colours.hover if selected else colours.card))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        painter.setOpacity(
            1 if any(each.takes_turns for each in row.tokens) or row.acting else 0.55
        )
        draw_token(painter, token_view(token), QRectF(box.left() + 6, box.top() + 6, 38, 38))
        left, right = box.left() + 51, box.right() - 8
        font = QFont(self.font())
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        first = QRect(left, box.top() + 5, right - left, 18)
        if row.chip:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent))
            painter.drawRoundedRect(self.chip_box(index), 6, 6)
        total = f" {row.place.total}" if row.place else ""
        _write(painter, first, total.strip(), colours.muted, Qt.AlignmentFlag.AlignRight)
        name = f"{row.title} ×{len(row.tokens)}" if row.fold else token.name
        taken = painter.fontMetrics().horizontalAdvance(total)
        _write(painter, first.adjusted(0, 0, -taken, 0), name, colours.text)
        font.setPixelSize(11)
        painter.setFont(font)
        if row.chip:
            chip = self.chip_box(index)
            _write(
                painter, chip, CHIP_TEXTS[row.chip], colours.on_accent, Qt.AlignmentFlag.AlignCenter
            )
        font.setWeight(QFont.Weight.Normal)
        painter.setFont(font)
        _write_facts(painter, first.adjusted(0, 18, -60 if row.chip else 0, 18), row)
        if row.fold and not row.chip:
            arrow = "chevron-up" if row.fold in self._unfolded else "chevron-down"
            draw_icon(painter, arrow, QRectF(right - 14, box.top() + 25, 16, 16), colours.muted)
        health = sum(max(t.hp, 0) for t in row.tokens) / sum(t.sheet.full_hp for t in row.tokens)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in ((colours.deep, 1), (side_colour(token.side), min(health, 1))):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(left, box.top() + 41, (right - left) * share, 4), 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (index := self._index_at(point)) is not None
        ):
            if self.rows[index].chip and self.chip_box(index).contains(point):
                self.chip_pressed.emit(self.rows[index])
            else:
                self._pressed = self.rows[index], point

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Not a second press: the first may have moved another row under the pointer."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, bar = event.position().toPoint(), self.verticalScrollBar()
        if not self._pressed and (index := self._index_at(point)) is not None:
            row = self.rows[index]
            if not row.fold:
                self._context.canvas.tool.hover_token(row.tokens[0])
        if not self._pressed or not self._pressed[0].place:
            return
        if (point - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
            bar.setValue(bar.value() + min(point.y(), 0) + max(point.y() - self.height(), 0))
            placed = sum(row.place is not None for row in self.rows)
            self._gap = max(min(round((point.y() + bar.value()) / _HEIGHT), placed), 0)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, gap, context = self._pressed, self._gap, self._context
        self._pressed = self._gap = None
        self.viewport().update()
        if pressed is None:
            return
        row = pressed[0]
        if gap is not None:
            below = self.rows[gap].place if gap < len(self.rows) else None
            context.session.perform(Reorder(row.ids, below.token if below else None))
            return
        if not row.fold and context.canvas.tool.click_token(row.tokens[0]):
            return
        adds = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        context.select((*context.selection, *row.ids) if adds else row.ids)
        context.canvas.ensure_visible(row.tokens[0].body)
        context.canvas.setFocus()
        if row.fold:
            self._unfolded ^= {row.fold}
            self.refresh()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self._index_at(event.pos())) is not None:
            if not set(self.rows[index].ids) <= set(self._context.selection):
                self._context.select(self.rows[index].ids)
            token_menu(self._context).popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos())) is not None:
            row = self.rows[index]
            token = row.tokens[0]
            effects = [f"{e.name}: {effect_text(e)}. {time_left(e, token)}" for e in token.effects]
            lines = [row.title] if row.fold else [token.name, *effects]
            QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
            return True
        return super().viewportEvent(event)


def _same(a: OrderRow, b: OrderRow) -> bool:
    """Whether two rows look alike. Tokens are compared by identity, since sheets are slow."""
    totals = [row.place.total if row.place else None for row in (a, b)]
    return (a.kind, a.title, *a[4:], totals[0]) == (b.kind, b.title, *b[4:], totals[1]) and list(
        map(id, a.tokens)
    ) == list(map(id, b.tokens))


def _write(
    painter: QPainter,
    box: QRect,
    text: str,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    painter.setPen(QColor(colour))
    # Copies differ only in their number, so that is kept.
    words = base_name(text)
    number = text[len(words) :]
    metrics = painter.fontMetrics()
    room = box.width() - metrics.horizontalAdvance(number)
    text = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room) + number
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)


def _write_facts(painter: QPainter, box: QRect, row: OrderRow) -> None:
    """Effects in words if they fit, and otherwise as the badges that the token wears."""
    colours, width_of = theme.current(), painter.fontMetrics().horizontalAdvance
    facts, effects = " · ".join(_facts(row)), () if row.fold else row.tokens[0].effects
    text = " · ".join([facts, *(f"{effect_text(it)} ({it.left})" for it in effects)])
    if not effects or width_of(text) <= box.width():
        _write(painter, box, text, colours.muted)
        return
    _write(painter, box, facts, colours.muted)
    box = box.adjusted(width_of(facts) + 6, 0, 0, 0)
    for at, effect in enumerate(effects):
        wide, more = 19 + width_of(str(effect.left)), len(effects) - at
        if wide + (width_of(f"+{more}") if more > 1 else 0) > box.width():
            _write(painter, box, f"+{more}", colours.muted)
            return
        colour = colours.bad if effect.harmful else colours.good
        draw_icon(painter, effect_icon(effect), QRectF(box.left(), box.top() + 2, 14, 14), colour)
        _write(painter, box.adjusted(14, 0, 0, 0), str(effect.left), colour)
        box = box.adjusted(wide, 0, 0, 0)


def _facts(row: OrderRow) -> list[str]:
    if row.fold:
        standing = sum(token.standing for token in row.tokens)
        return [f"{standing} {'standing' if row.place else 'waiting'}" if standing else "beaten"]
    token = row.tokens[0]
    facts = [hp_text(token.hp, token.sheet.full_hp), state_of(token)]
    if token.hiding:
        facts.append("hidden")
    if row.chip == "step_in":
        facts.append("delaying")
    if row.acting and not token.effects:
        facts.append("acting")
    return list(filter(None, facts))
