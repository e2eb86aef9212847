"""Shows the pages that a long text would become, and makes them in one step."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
)

from atomic_desktop.atomic.commands.adventure.journal import AddPage, AddPages, EditPage
from atomic_desktop.atomic.model.journal import Link, Page
from atomic_desktop.atomic.views.pin_places import beside_label
from atomic_desktop.core.model import LONGEST_NAME, one_line
from atomic_desktop.core.text import counted
from atomic_desktop.files.markdown.blocks import Block, Run, runs_in, with_runs
from atomic_desktop.files.markdown.page_files import Writing, anchors
from atomic_desktop.files.markdown.splitting import (
    Cut,
    at_headings,
    at_rooms,
    heading_levels,
    room_number,
    sections,
)
from atomic_desktop.files.markdown.writing import write_blocks
from atomic_desktop.ui.battle.adventure.journal.page_view import PageView
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import column, label, named, row

_TICKED = Qt.CheckState.Checked


def ways_to_split(blocks: list[Block]) -> dict[str, dict[int, Cut]]:
    """By their names, the likeliest first. Empty if the text has nothing to split at."""
    levels, rooms, ways = heading_levels(blocks), at_rooms(blocks), {}
    for count, level in enumerate(levels, 1):
        name = "At main headings" if count == 1 else f"At headings, {count} levels deep"
        ways[name] = at_headings(blocks, level)
    ways = dict(sorted(ways.items(), key=lambda way: len(way[1]) < 2))
    if not rooms or any(rooms.keys() == cuts.keys() for cuts in ways.values()):
        return {name: cuts for name, cuts in ways.items() if cuts}
    # A chapter's heading is no part of the room before it.
    inside = {getattr(blocks[at], "heading", 0) or 2 for at in rooms}
    by_room = {"At room numbers": at_headings(blocks, min(inside) - 1) | rooms}
    whole = [cuts for cuts in ways.values() if rooms.keys() <= cuts.keys()]
    first = next(iter(ways.values()), {})
    return ways | by_room if len(rooms) < 2 or first in whole else by_room | ways


class SplitDialog(QDialog):
    """With `page`, it splits that page. Otherwise the text is new, and `title` names its start."""

    def __init__(
        self, context: BattleContext, writing: Writing, title: str, page: Page | None = None
    ) -> None:
        super().__init__(context.workspace)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Split into pages")
        self.resize(820, 520)
        self._context, self._writing, self._page = context, writing, page
        self._title = one_line(title)[:LONGEST_NAME]
        self._ways = ways_to_split(writing.blocks)
        if page is None:
            self._ways["Keep it as one page"] = {}
        self._labels = {room_number(it.text): it for it in context.encounter.board.labels}
        self._labels.pop(None, None)
        self.way = named(QComboBox(), "Where to split")
        self.way.addItems(list(self._ways))
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Page", "Pinned to the label"])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.preview = PageView(str, None)
        self.fault = label("", "bad", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.make = buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        self.make.setDefault(True)
        hint = "Untick a page to leave its text in the one before."
        if writing.missing:
            hint += f" Left out: {counted(writing.missing, 'picture')} not found beside the text."
        left = column(self.way, self.list, label(hint, "muted", wrap=True))
        self.setLayout(column(row(left, self.preview), self.fault, buttons, margin=12))
        self.fault.hide()
        buttons.accepted.connect(self._make_pages)
        buttons.rejected.connect(self.reject)
        self.way.currentIndexChanged.connect(self._list_pages)
        self.list.itemChanged.connect(self._show_choice)
        self.list.currentItemChanged.connect(self._show_choice)
        self._list_pages()

    def _items(self) -> list[QTreeWidgetItem]:
        return self.list.findItems("", Qt.MatchFlag.MatchContains)

    def _cuts(self) -> dict[int, Cut]:
        cuts = self._ways[self.way.currentText()]
        ticked = (item for item in self._items() if item.checkState(0) == _TICKED)
        return {(at := item.data(0, Qt.ItemDataRole.UserRole)): cuts[at] for item in ticked}

    def _list_pages(self) -> None:
        cuts, items, taken = self._ways[self.way.currentText()], [], set()
        for at in sorted({0, *cuts}):
            number = room_number(cuts[at].title) if at in cuts else None
            found = None if number in taken else self._labels.get(number)
            taken.add(number)
            title = cuts[at].title if at in cuts else self._title
            items.append(QTreeWidgetItem([title, one_line(found.text) if found else ""]))
            items[-1].setData(0, Qt.ItemDataRole.UserRole, at)
            if at in cuts:
                items[-1].setCheckState(0, _TICKED)
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addTopLevelItems(items)
        self.list.blockSignals(False)
        self.list.setCurrentItem(items[0])

    def _show_choice(self) -> None:
        cuts = self._cuts()
        start, pages = sections(self._writing.blocks, cuts)
        item = self.list.currentItem()
        chosen = item.data(0, Qt.ItemDataRole.UserRole) if item else 0
        before = sum(at <= chosen for at in cuts)
        text = write_blocks(pages[before - 1][1] if before else start)
        held = tuple(self._writing.pictures.values())
        self.preview.show_page(Page.model_construct(text=text, pictures=held))
        self.make.setText(f"Make {counted(len(pages) + bool(start), 'page')}")

    def _make_pages(self) -> None:
        session, page = self._context.session, self._page
        start, parts = sections(self._writing.blocks, self._cuts())
        if start and not page:
            parts.insert(0, (self._title, start))
        # With nothing before the first cut, the page that is split becomes the first part.
        kept = parts.pop(0) if page and not start and parts else (None, start)
        first, held = session.state.serial + 1, tuple(self._writing.pictures.values())
        ids = {to: first + at for at, to in enumerate(anchors(title for title, _ in parts))}

        def text_of(blocks: list[Block]) -> str:
            def linked(run: Run) -> Run:
                link = str(Link("page", ids[run.link])) if run.link in ids else run.link
                return replace(run, link=link)

            inner = any(run.link in ids for run in runs_in(blocks))
            return write_blocks(with_runs(blocks, linked) if inner else blocks)

        board, labels = session.state.board, dict(self._labels)

        def place_of(title: str | None) -> tuple[float, float] | None:
            found = labels.pop(room_number(title or ""), None)
            return beside_label(board, found) if found else None

        rest_at = place_of(kept[0])
        new = tuple(
            AddPage(title, text_of(blocks), held, place_of(title), room=True)
            for title, blocks in parts
        )
        rest = EditPage(page.id, kept[0], text_of(kept[1])) if page else None
        if session.perform(AddPages(new, rest, rest_at)):
            self.accept()
        elif session.refusal:
            self.fault.setText(session.refusal.reason)
            self.fault.show()
            session.cancel()
