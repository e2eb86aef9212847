"""Shows lines of bits. Each bit is a real button, kept from one state to the next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QMenu, QScrollArea, QToolTip, QWidget

from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.ui.atlanta.widgets.bits import Bit, Typing, height_of, picture_of, width_of
from atomic_desktop.ui.widgets.text import tip, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, TextLine, too_long

Item = Bit | QWidget
STRETCH = Bit(grow=True)
_SECOND_CLICK_MS = 1000


class BitRow(NamedTuple):
    """With something that grows it is one line. Otherwise it wraps."""

    items: Sequence[Item]
    above: int = 0
    gap: int = 4


def line(*items: Item | None, above: int = 0, gap: int = 4) -> BitRow:
    return BitRow([each for each in items if each is not None], above, gap)


def words(text: str, look: str = "muted", *, above: int = 0, **more: object) -> BitRow:
    """A paragraph."""
    return BitRow([Bit(text, look, grow=True, **more)], above)  # type: ignore[arg-type]


def text_line(parent: QWidget, name: str, hint: str = "") -> QLineEdit:
    """It shows while a row holds it."""
    field = TextLine(parent=parent, hint=hint)
    field.setAccessibleName(name)
    field.hide()
    return field


def popup(parent: QWidget, fill: Callable[[QMenu], object], at: QPoint) -> None:
    menu = QMenu(parent, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # The menu takes the pointer, so the button that opened it would never hear it leave.
    parent.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    parent.update()
    fill(menu)
    menu.popup(at)


class BitEditor(TextLine, HoldsText):
    """Enter or a click elsewhere takes the text, Tab goes on to a number, and Esc leaves it.

    Text that is refused stays, marked.
    """

    def __init__(self, over: "BitButton", panel: QWidget, typing: Typing) -> None:
        super().__init__(typing.text, panel, typing.what)
        self.setAccessibleName(typing.what)
        self._typing: Typing | None = typing
        self._over = over
        short = typing.numeric
        box = QRect(0, 0, min(max(over.width(), 56 if short else 220), panel.width() - 8), 28)
        box.moveCenter(over.geometry().center())
        box.moveLeft(max(min(over.x(), panel.width() - box.width() - 4), 0))
        box.moveTop(max(min(box.y(), panel.height() - box.height()), 0))
        self.setGeometry(box)
        self.show()
        self.setFocus()
        self.selectAll()
        self.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self.findChild(QMenu):
            self.keep_text()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.keep_text()
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self.keep_text()
            if self.isHidden():
                self._over.type_next(
                    back=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
                )
        else:
            return False
        return True

    def keep_text(self) -> str | None:
        typing, self._typing = self._typing, None
        fault = typing and too_long(self.text(), LONGEST_NAME)
        try:
            if typing and not fault and self.text() != typing.text:
                typing.take(self.text())
        except ValueError as error:
            fault = str(error)
        # An emptied field holds nothing to lose, so a click elsewhere just closes it.
        if not fault or not (self.text().strip() or self.hasFocus()):
            self._close()
            return None
        self._typing, reason = typing, f"{self.accessibleName()}: {fault}"
        self.setToolTip(tip(reason))
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip())
        with_role(self, "bad").selectAll()
        return reason

    def _close(self) -> None:
        self._typing = None
        if self.hasFocus() and (panel := self.parentWidget()):
            panel.setFocus()
        self.hide()
        self.deleteLater()


class BitButton(QAbstractButton):
    def __init__(self, panel: "BitPanel") -> None:
        super().__init__(panel)
        self.panel, self.bit = panel, Bit()
        self._live: bool | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._box, self._pressed_at = (0, 0, 0, 0), QPoint()
        self.clicked.connect(self._run)

    def show_bit(self, bit: Bit, box: tuple[int, int, int, int]) -> None:
        if box != self._box:
            self._box = box
            self.setGeometry(*box)
        old, self.bit = self.bit, bit
        if (live := bool(bit.press or bit.typing or bit.menu)) != self._live:
            self._live = live
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if live else Qt.FocusPolicy.NoFocus)
        if bit != old:
            self.setAccessibleName(bit.name or bit.text)
            self.update()

    def type_next(self, *, back: bool) -> None:
        """Edit the next number, going round the panels of this column."""
        column = self.panel.parentWidget() or self.panel
        panels = sorted(column.findChildren(BitPanel), key=QWidget.y)
        order = [each for panel in panels for each in panel.findChildren(BitButton)]
        order = order[:: -1 if back else 1]
        at = order.index(self)
        for each in (*order[at + 1 :], *order[:at]):
            if each.isVisible() and (typing := each.bit.typing) and typing.numeric:
                field = BitEditor(each, each.panel, typing)
                for area in self.window().findChildren(QScrollArea):
                    area.ensureWidgetVisible(field)  # Those that do not hold it do nothing.
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        # A button that was moved or hidden under the pointer never heard it leave.
        lit = self.underMouse() and self.hitButton(self.mapFromGlobal(QCursor.pos()))
        picture = picture_of(self.bit, self._box[2:], self.devicePixelRatio(), lit, self.hasFocus())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)

    def hitButton(self, pos: QPoint) -> bool:
        """Where there is nothing to press, the card behind gets the click or the drag."""
        return self.bit.clickable and self.rect().contains(pos)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self.mapToParent(event.position().toPoint())
        if not self._slid_under(event):
            super().mousePressEvent(event)

    def _slid_under(self, event: QMouseEvent) -> bool:
        """Whether this is a second click, meant for the button that the first one took away."""
        name, at, time = self.panel.last_click
        self.panel.last_click = self.accessibleName(), self._pressed_at, event.timestamp()
        again = (at - self._pressed_at).manhattanLength() < 4
        soon = 0 <= event.timestamp() - time < _SECOND_CLICK_MS
        return again and soon and name != self.accessibleName() and self.bit.look != "icon"

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.mapToParent(event.position().toPoint())
        held = event.buttons() & Qt.MouseButton.LeftButton
        if held and self.bit.clickable and self.panel.drag(self._pressed_at, at):
            if self.isDown() and self.bit.look == "tile":
                self._run()
            self.setDown(False)
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.panel.drop(self.mapToParent(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.bit.typing and event.button() == Qt.MouseButton.LeftButton:
            BitEditor(self, self.panel, self.bit.typing)
        elif self.bit.look in ("icon", "box"):
            self.mousePressEvent(event)
        # Elsewhere the first click has put another button under the second.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2 and self.bit.typing:
            BitEditor(self, self.panel, self.bit.typing)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.bit.menu:
            popup(self, self.bit.menu, event.globalPos())
        else:
            event.ignore()

    def _run(self) -> None:
        bit = self.bit
        if bit.press:
            bit.press()
        elif bit.typing:
            BitEditor(self, self.panel, bit.typing)
        elif bit.menu:
            popup(self, bit.menu, self.mapToGlobal(self.rect().bottomLeft()))


class BitPanel(QWidget):
    """As tall as its rows need at the width that it is given."""

    def __init__(self, margin: int = 0, spacing: int = 4) -> None:
        super().__init__()
        self._margin, self._spacing = margin, spacing
        self._rows: Sequence[BitRow] = ()
        self._buttons: list[BitButton] = []
        self._guests: set[QWidget] = set()
        self._showing = self._laid_out_for = 0
        self.last_click = "", QPoint(-9, -9), 0

    def show_rows(self, rows: Sequence[BitRow | None]) -> None:
        self._rows = [each for each in rows if each and each.items]
        self._lay_out()

    def drag(self, start: QPoint, at: QPoint) -> bool:
        """Whether the pointer, held since `start`, is now dragging the whole panel."""
        return False

    def drop(self, at: QPoint) -> None:
        pass

    def type_in(self, name: str) -> None:
        """Start the edit in place of the bit with this name."""
        for each in self._buttons[: self._showing]:
            if each.accessibleName() == name and each.bit.typing:
                BitEditor(each, self, each.bit.typing)
                return

    def event(self, event: QEvent) -> bool:
        """A tooltip is made when it is asked for, and not at every roll."""
        if isinstance(event, QHelpEvent):
            under = self.childAt(event.pos())
            text = under.bit.help if isinstance(under, BitButton) else ""
            QToolTip.showText(event.globalPos(), tip(text), under)
            return True
        return super().event(event)

    def resizeEvent(self, event: object) -> None:
        if self.width() != self._laid_out_for:
            self._lay_out()

    def _lay_out(self) -> None:
        self._laid_out_for = self.width()
        margin, used, guests = self._margin, 0, set()
        width, top = max(self.width() - 2 * margin, 80), margin - self._spacing
        for row in self._rows:
            top += row.above
            for run in _lines(row, width):
                left, top = margin, top + self._spacing
                heights = [
                    height_of(item, wide, len(row.items) == 1)
                    if isinstance(item, Bit)
                    else item.sizeHint().height()
                    for item, wide in run
                ]
                tallest = max(heights)
                for (item, wide), high in zip(run, heights, strict=True):
                    box = left, top + (tallest - high) // 2, wide, high
                    left += wide + row.gap
                    if isinstance(item, QWidget):
                        guests.add(item)
                        item.setGeometry(*box)
                        item.show()
                    elif item is not STRETCH:
                        if used == len(self._buttons):
                            self._buttons.append(BitButton(self))
                        self._buttons[used].show_bit(item, box)
                        if used >= self._showing:
                            self._buttons[used].show()
                        used += 1
                top += tallest
        for unused in (*self._buttons[used : self._showing], *self._guests - guests):
            if unused.hasFocus():
                self.setFocus()
            unused.hide()
        self._showing, self._guests = used, guests
        self.fit(max(top + margin, 0))

    def fit(self, height: int) -> None:
        self.setFixedHeight(height)


def _lines(row: BitRow, width: int) -> list[list[tuple[Item, int]]]:
    """Each line's items, with their widths."""
    sizes = [min(width_of(each), width) if isinstance(each, Bit) else 60 for each in row.items]
    grows = [not isinstance(each, Bit) or each.grow for each in row.items]
    if any(grows):
        spare = width - sum(sizes) - row.gap * (len(sizes) - 1)
        growing = sum(size for size, grow in zip(sizes, grows, strict=True) if grow)
        for at, grow in enumerate(grows):
            if grow:
                more = spare // sum(grows) if spare > 0 else spare * sizes[at] // growing
                sizes[at] = max(sizes[at] + more, 0)
        return [list(zip(row.items, sizes, strict=True))]
    lines: list[list[tuple[Item, int]]] = [[]]
    left = 0
    for item, size in zip(row.items, sizes, strict=True):
        if left and left + size > width:
            lines.append([])
            left = 0
        lines[-1].append((item, size))
        left += size + row.gap
    return lines
