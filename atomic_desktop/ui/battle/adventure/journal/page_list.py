"""The list of pages, and finding words in them."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from atomic_desktop.atomic.commands.adventure.journal import MovePage, RemovePages
from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.atomic.text.pages import page_title
from atomic_desktop.ui.battle.adventure.journal.search import PageIndex
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import named, with_role

_ID = Qt.ItemDataRole.UserRole


class PageList(QListWidget):
    chosen = Signal(int)

    def __init__(self, context: BattleContext, index: PageIndex) -> None:
        super().__init__()
        self._context, self._index = context, index
        self._words: list[str] = []
        self._listed: tuple[object, object] = None, None
        named(with_role(self, "plain"), "Pages")
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.itemClicked.connect(self._choose)
        context.changed.connect(self._catch_up)

    def page_at(self, row: int) -> Page | None:
        item = self.item(row)
        return self._context.encounter.page(item.data(_ID)) if item else None

    def narrow_to(self, text: str) -> None:
        self._words = text.casefold().split()
        self.setDragEnabled(not self._words)
        self._fill()

    def choose_current(self) -> None:
        if item := self.currentItem() or self.item(0):
            self._choose(item)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(item.data(_ID))

    def _catch_up(self) -> None:
        encounter, (pages, pins) = self._context.encounter, self._listed
        if self.isVisible() and (encounter.pages is not pages or encounter.pins is not pins):
            self._fill()

    def _fill(self) -> None:
        encounter, scroll = self._context.encounter, self.verticalScrollBar().value()
        self._listed = encounter.pages, encounter.pins
        pinned, colours = {pin.page for pin in encounter.pins}, theme.current()
        self.clear()
        for page, _ in self._index.find(encounter.pages, self._words):
            name = "book-open-variant" if page.title else "note-text"
            has_pin = page.id in pinned or page.member is not None
            icon = theme.icon(name, colours.accent if has_pin else colours.faint)
            item = QListWidgetItem(icon, page_title(page), self)
            item.setData(_ID, page.id)
            item.setSizeHint(QSize(0, 30))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll)

    def dropEvent(self, event: QDropEvent) -> None:
        moved = self.currentItem()
        super().dropEvent(event)
        # Qt is still at work on the rows until this returns.
        command = MovePage(moved.data(_ID), self.row(moved))
        QTimer.singleShot(0, self, lambda: self._context.session.perform(command))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.choose_current()
        elif event.key() == Qt.Key.Key_Delete and (page := self.page_at(self.currentRow())):
            self._context.session.perform(RemovePages((page.id,)))
        else:
            super().keyPressEvent(event)
