"""The Journal tab: the list of pages, or one page."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget, QWidget

from atomic_desktop.atomic.commands.adventure.journal import AddPage, RemovePages, UnpinPage
from atomic_desktop.atomic.model.journal import PICTURE, Page
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.atomic.text.pages import page_title
from atomic_desktop.atomic.views.pin_places import pages_here
from atomic_desktop.files.markdown.page_files import Writing, read_writing, write_pages
from atomic_desktop.files.markdown.reading import read_blocks
from atomic_desktop.ui.battle.adventure.journal.page_list import PageList
from atomic_desktop.ui.battle.adventure.journal.page_pane import PagePane, menu_button
from atomic_desktop.ui.battle.adventure.journal.pasting import paste_from
from atomic_desktop.ui.battle.adventure.journal.search import PageIndex
from atomic_desktop.ui.battle.adventure.journal.split_dialog import SplitDialog, ways_to_split
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.messages import waiting
from atomic_desktop.ui.widgets.text import button, column, label, named, row
from atomic_desktop.ui.widgets.typed_text import TextLine, after_keeping_text

_EDITING_WIDTH = 560
_EMPTY = (
    "No pages yet. Write one, paste an adventure from a PDF or a word processor, "
    "or import Markdown. A long text is split into a page for each room."
)


class JournalPanel(QStackedWidget):
    def __init__(self, context: BattleContext, reveal: Callable[[], object]) -> None:
        """`reveal` shows this tab."""
        super().__init__()
        self._context, self._reveal = context, reveal
        self._reading_width = 0
        self.search = named(TextLine(hint="Search the journal"), "Search the journal")
        self.search.setClearButtonEnabled(True)
        self.list = PageList(context, PageIndex())
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.notice = label("", "muted", wrap=True)
        more, page_menu = QMenu(self), QMenu(self)
        more.addAction("Import Markdown…", self.import_file)
        self._export_all = more.addAction("Export all as Markdown…", self.export_all)
        self.pane = PagePane(context, page_menu)
        page_menu.aboutToShow.connect(lambda: self._fill_menu(page_menu, self.pane.page))
        new = button("New page", self.new_page, icon="plus")
        paste = button("Paste", self.paste, icon="content-paste", help="Make pages of copied text.")
        self._contents = QWidget()
        top = row(new, paste, None, menu_button(more), spacing=4)
        self._contents.setLayout(column(top, self.search, self.notice, self.list, margin=8))
        self.addWidget(self._contents)
        self.addWidget(self.pane)
        self.search.textChanged.connect(self.list.narrow_to)
        self.search.textChanged.connect(lambda: self._show_notice())
        self.search.returnPressed.connect(self.list.choose_current)
        self.list.chosen.connect(self.open_page)
        self.list.customContextMenuRequested.connect(self._list_menu)
        self.pane.back_wanted.connect(lambda: after_keeping_text(self, self._show_list))
        self.pane.editing_changed.connect(self._make_room)
        context.changed.connect(self._follow)
        context.session.closing.connect(self._show_list)
        context.session.closing.connect(self.search.clear)
        self._show_notice()

    def open_page(self, id: int) -> None:
        def show() -> None:
            self.pane.show_page(None)
            if page := self._context.encounter.page(id):
                self.pane.show_page(page)
                self.setCurrentWidget(self.pane)
                self._context.canvas.setFocus()

        self._reveal()
        if not (self.pane.page and self.pane.page.id == id):
            after_keeping_text(self, show)

    def open_here(self) -> None:
        """Opens the page for the room that the party is in. Again, and the next one there."""
        pages = pages_here(at_the_party(self._context.encounter), self._context.selection)
        ids, shown = [page.id for page in pages], self.pane.page if self.isVisible() else None
        if not ids:
            self._reveal()
            after_keeping_text(self, self._show_list)
            self._show_notice("No page is pinned in the room that the party is in.")
            return
        at = (ids.index(shown.id) + 1) % len(ids) if shown and shown.id in ids else 0
        self.open_page(ids[at])
        if len(ids) > 1:
            self.pane.say(f"{at + 1} of {len(ids)} here. F3 turns to the next.", "muted")

    def new_page(self) -> None:
        def add() -> None:
            if self._context.session.perform(AddPage()):
                self.open_page(self._context.encounter.pages[-1].id)
                self.pane.set_editing(True)

        after_keeping_text(self, add)

    def paste(self) -> None:
        with waiting():
            paste_from(QApplication.clipboard().mimeData(), self, self._offer_pages)

    def _offer_pages(self, writing: Writing) -> None:
        if writing.blocks:
            SplitDialog(self._context, writing, "Pasted text").open()
        else:
            self._show_notice("Copy some text first.")

    def import_file(self) -> None:
        def read(path: Path) -> None:
            with waiting():
                writing = read_writing(path)
            self._reveal()
            after_keeping_text(self, self._show_list)
            SplitDialog(self._context, writing, path.stem).open()

        kinds = "Markdown or text (*.md *.markdown *.txt)"
        choose_file(self._context.workspace, "Import Markdown", kinds, read)

    def export_all(self) -> None:
        self._export(self._context.encounter.title or "Journal", None)

    def _export(self, title: str, ids: Sequence[int] | None) -> None:
        def write(path: Path) -> None:
            pages = self._context.encounter.pages
            write_pages([page for page in pages if ids is None or page.id in ids], path)

        name = re.sub(r"[^\w -]", "", title)[:80].strip() or "Page"
        window = self._context.workspace
        choose_file(window, "Export as Markdown", "Markdown (*.md)", write, save_as=f"{name}.md")

    def _split(self, page: Page) -> None:
        held = {PICTURE + blob.name: blob for blob in page.pictures}
        writing = Writing(read_blocks(page.text), held)
        if ways_to_split(writing.blocks):
            SplitDialog(self._context, writing, page_title(page), page).open()
        else:
            self.open_page(page.id)
            self.pane.say("It has no headings or room numbers to split at.")

    def _edit(self, page: Page) -> None:
        self.open_page(page.id)
        self.pane.set_editing(True)

    def _pin(self, page: Page) -> None:
        self.open_page(page.id)
        self.pane.pin()

    def _fill_menu(self, menu: QMenu, page: Page | None) -> None:
        menu.clear()
        self.pane.keep_text()
        encounter, perform = self._context.encounter, self._context.session.perform
        if page is None or (now := encounter.page(page.id)) is None:
            return
        menu.addAction("Edit", lambda: self._edit(now))
        menu.addAction("Pin to the map", lambda: self._pin(now))
        if now.member is not None or any(pin.page == now.id for pin in encounter.pins):
            menu.addAction("Unpin it", lambda: perform(UnpinPage(now.id)))
        menu.addAction("Split into pages…", lambda: self._split(now))
        menu.addAction("Export as Markdown…", lambda: self._export(page_title(now), [now.id]))
        menu.addSeparator()
        menu.addAction("Delete", lambda: perform(RemovePages((now.id,))))

    def _list_menu(self, at: QPoint) -> None:
        if page := self.list.page_at(self.list.indexAt(at).row()):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._fill_menu(menu, page)
            menu.popup(self.list.mapToGlobal(at))

    def _show_list(self) -> None:
        self.pane.show_page(None)
        self.setCurrentWidget(self._contents)
        self._show_notice()

    def _show_notice(self, text: str = "") -> None:
        pages = self._context.encounter.pages
        if not text and self.search.text() and not self.list.count():
            text = "No page has those words."
        self.notice.setText(text or ("" if pages else _EMPTY))
        self.notice.setVisible(bool(self.notice.text()))
        self.search.setVisible(bool(pages))
        self._export_all.setEnabled(bool(pages))

    def _follow(self) -> None:
        if self.pane.page is None:
            self._show_notice()
        elif page := self._context.encounter.page(self.pane.page.id):
            self.pane.follow(page)
        else:
            self._show_list()

    def _make_room(self, editing: bool) -> None:
        """Widens the dock for as long as a page is edited."""
        workspace = self._context.workspace
        dock = workspace.docks["adventure"]
        if editing:
            self._reading_width = dock.width()
        wide = max(min(_EDITING_WIDTH, workspace.width() // 2), dock.width())
        width = wide if editing else self._reading_width
        workspace.resizeDocks([dock], [width], Qt.Orientation.Horizontal)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.pane.set_editing(False)
