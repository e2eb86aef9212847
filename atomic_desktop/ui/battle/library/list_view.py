"""The rows of the library. A drag out of them is followed with plain mouse events."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from atomic_desktop.atomic.model.character import RANK_NAMES, Character
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.battle.library.place_tool import PlaceTool
from atomic_desktop.ui.battle.sheets.rows import sheet_view
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import Index, draw_line, fill_card, sized
from atomic_desktop.ui.widgets.text import with_role


def summary(sheet: Character) -> str:
    parts = [f"Level {sheet.level} {RANK_NAMES[sheet.rank]}", f"{sheet.full_hp} HP"]
    if sheet.size > 1:
        parts.append(f"{sheet.size}×{sheet.size}")
    if "fly" in sheet.move_types:
        parts.append("flies")
    return " · ".join(parts)


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: "LibraryList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 46)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet, colours = self._view.sheet_at(index), theme.current()
        box, state = option.rect.adjusted(0, 0, -2, -4), QStyle.StateFlag
        chosen, lit = option.state & state.State_Selected, option.state & state.State_MouseOver
        painter.save()
        fill_card(painter, QRectF(box), outlined=bool(chosen), lit=bool(lit))
        draw_token(painter, sheet_view(sheet), QRectF(box.x() + 6, box.y() + 4, 34, 34))
        name, detail = box.adjusted(48, 3, -6, -19), box.adjusted(48, 21, -6, -3)
        draw_line(painter, name, sheet.name, sized(option.font, 13, bold=True), colours.text)
        draw_line(painter, detail, summary(sheet), sized(option.font, 11), colours.muted)
        painter.restore()


class LibraryList(QListView):
    deleted = Signal()
    dismissed = Signal()

    def __init__(self, placer: PlaceTool) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Characters")
        with_role(self, "plain")
        self._placer = placer
        self._names = QStringListModel(self)
        self.shown: list[tuple[str, Character]] = []
        self._held: tuple[list[Character], QPointF] | None = None
        self._dragging = False
        self.setModel(self._names)
        self.setItemDelegate(_RowDelegate(self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.doubleClicked.connect(lambda index: placer.add(self.sheet_at(index)))

    def show_entries(self, entries: list[tuple[str, Character]], chosen: list[str]) -> None:
        if entries != self.shown:
            self.shown = entries
            self._names.setStringList([sheet.name for _, sheet in entries])
        rows = [at for at, (key, _) in enumerate(entries) if key in chosen]
        if rows and set(chosen) != set(self.chosen):
            self.setCurrentIndex(self._names.index(rows[0]))
            selection = self.selectionModel()
            for at in rows:
                selection.select(self._names.index(at), selection.SelectionFlag.Select)

    def sheet_at(self, index: Index) -> Character:
        return self.shown[index.row()][1]

    @property
    def chosen(self) -> list[str]:
        return [self.shown[index.row()][0] for index in self.selectedIndexes()]

    def add_chosen(self) -> None:
        self._placer.add(*map(self.sheet_at, self.selectedIndexes()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_drag()
        before = self.selectedIndexes()
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.isValid():
            # With Ctrl still down, a press on a selected row has just unselected that row.
            chosen = before if index in before else self.selectedIndexes()
            rows = [index, *(each for each in chosen if each != index)]
            self._held = [self.sheet_at(each) for each in rows], event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            (sheet, *others), start = self._held
            far = (event.position() - start).manhattanLength() >= QApplication.startDragDistance()
            if far or self._dragging:
                self._dragging = True
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self._placer.hover(sheet, event.globalPosition(), *others)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held = self._held if self._dragging else None
        self._end_drag()
        if not held:
            super().mouseReleaseEvent(event)
        else:
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            sheet, *others = held[0]
            self._placer.drop(sheet, event.globalPosition(), *others, hidden=shift)

    def event(self, event: QEvent) -> bool:
        # The list keeps plain keys: Del must not remove a token, nor a letter start an action.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Escape if self._held:
                self._end_drag()
            case Qt.Key.Key_Escape:
                self.dismissed.emit()
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.add_chosen()
            case Qt.Key.Key_Delete:
                self.deleted.emit()
            case _:
                super().keyPressEvent(event)

    def _end_drag(self) -> None:
        if self._dragging:
            self._placer.cancel()
            self.viewport().unsetCursor()
        self._held, self._dragging = None, False
