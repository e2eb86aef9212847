"""The library's search, list and menu."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.core.text import counted
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.library.actions import LibraryActions
from atomic_desktop.ui.battle.library.list_view import LibraryList, summary
from atomic_desktop.ui.battle.library.place_tool import PlaceTool
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import icon_button
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.text import Elided, button, caption, column, label, row, tip
from atomic_desktop.ui.widgets.typed_text import REDO_KEYS, UNDO_KEYS, is_key

_HINT = "Drag onto the map, or double-click."
_MOST_TO_RESTORE = 25
_LIST_KEYS = (
    Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape,
)  # fmt: skip


def matches(sheet: Character, search: str) -> bool:
    """Whether each search word is in the name, or begins a word of the level, rank or notes."""
    name = sheet.name.casefold()
    words = f"{summary(sheet)} {'' if sheet.is_pc else 'npc'} {sheet.notes}".casefold().split()
    return all(
        part in name
        or any(word == part if part.isdigit() else word.startswith(part) for word in words)
        for part in search.casefold().split()
    )


class LibraryPanel(QWidget):
    dismissed = Signal()

    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        self.library_actions = library_actions = LibraryActions(context.workspace, context.session)
        self.placer = PlaceTool(context)
        self.list_view = list_view = LibraryList(self.placer)
        list_view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        list_view.customContextMenuRequested.connect(
            lambda at: self._menu(list_view.mapToGlobal(at))
        )
        list_view.deleted.connect(self._delete)
        list_view.dismissed.connect(self.dismissed)
        library_actions.told.connect(self._report)
        library_actions.wanted.connect(self.placer.add)
        self.search = QLineEdit(placeholderText="Search: wolf, undead, level 6…")
        self.search.setAccessibleName("Search")
        self.search.setClearButtonEnabled(True)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._on_search_changed)
        self.notice = Elided(_HINT, "muted")
        self._undo = button("Undo", lambda: library_actions.undo and library_actions.undo())
        self._undo.setAccessibleName("Undo in the library")
        self._undo.setStyleSheet("padding: 2px 8px")
        self._undo.hide()
        self._damaged = button("", self._explain_damage, icon="alert")
        self._damaged.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        more = icon_button("dots-horizontal", "More")
        more.clicked.connect(lambda: self._menu(more.mapToGlobal(more.rect().bottomLeft())))
        quick = button(
            "Quick NPC", library_actions.quick_npc, help="From a level, Traits and a bonus."
        )
        new = icon_button("plus", "New character", library_actions.new)
        head = row(label("Characters", "title"), None, quick, new, more, spacing=2)
        foot = row(self.notice, self._undo)
        box = column(head, self.search, self._damaged, list_view, foot, spacing=6)
        box.setContentsMargins(12, 8, 10, 6)
        self.setLayout(box)
        self._list([])

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate) and self.isVisible():
            self.library_actions.library.refresh()
            self._list(self.list_view.chosen)
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Passes the arrows and Enter from the search field to the list."""
        if event.type() == QEvent.Type.ShortcutOverride and is_key(event, UNDO_KEYS + REDO_KEYS):
            # Undo goes to the window, so that it reaches a deletion and not the search text.
            return True
        if not isinstance(event, QKeyEvent) or event.key() not in _LIST_KEYS:
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.list_view.keyPressEvent(event)
        event.accept()
        return True

    def _list(self, chosen: list[str], *, or_first: bool = False) -> None:
        library, search = self.library_actions.library, self.search.text()
        found = [entry for entry in library.entries.items() if matches(entry[1], search)]
        found.sort(
            key=lambda entry: (
                search.casefold().strip() not in entry[1].name.casefold(),
                not entry[1].is_pc,
                entry[1].name.casefold(),
            )
        )
        self.list_view.show_entries(found, [key for key, _ in found[:1]] if or_first else chosen)
        self._damaged.setText(f"{counted(len(library.damaged), 'file')} could not be read")
        self._damaged.setVisible(bool(library.damaged))

    def _on_search_changed(self) -> None:
        self._list([], or_first=True)
        self._say(_HINT if self.list_view.shown else "Nobody matches that.")

    def _say(self, text: str) -> None:
        self.notice.setText(text)
        self.notice.setToolTip(tip(text))
        self._undo.hide()

    def _report(self, text: str, keys: list[str]) -> None:
        entries = self.library_actions.library.entries
        if not all(matches(entries[key], self.search.text()) for key in keys if key in entries):
            self.search.clear()
        self._list(keys)
        self._say(text or _HINT)
        self._undo.setVisible(self.library_actions.undo is not None)

    def _delete(self) -> None:
        if keys := self.list_view.chosen:
            self.library_actions.delete(keys)

    def _explain_damage(self) -> None:
        library = self.library_actions.library
        lines = [f"{path.name}: {cause}" for path, cause in library.damaged.items()]
        text = "\n".join([*lines[:10], f"\nThey are untouched, in {library.folder}"])
        show_error(self, "Some files in the library could not be read", text)

    def _menu(self, at: QPoint) -> None:
        library_actions, keys = self.library_actions, self.list_view.chosen
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for icon, text, run, enabled in (
            ("map-marker-plus", "Add to the map", self.list_view.add_chosen, bool(keys)),
            ("pencil", "Edit…", lambda: library_actions.edit(keys[0]), len(keys) == 1),
            (
                "content-copy",
                "Duplicate…",
                lambda: library_actions.duplicate(keys[0]),
                len(keys) == 1,
            ),
            ("export", "Export…", lambda: library_actions.export(keys), bool(keys)),
            ("delete", "Delete", self._delete, bool(keys)),
        ):
            menu.addAction(theme.icon(icon), text, run).setEnabled(enabled)
        menu.addSeparator()
        menu.addAction("Import…", library_actions.import_file)
        menu.addAction("Export all…", lambda: library_actions.export())
        restore = menu.addMenu("Restore")
        for key, sheet in library_actions.library.removed(_MOST_TO_RESTORE).items():
            text = caption(f"{sheet.name[:40]} · {summary(sheet)}")
            restore.addAction(text, partial(library_actions.restore, [key]))
        restore.setEnabled(not restore.isEmpty())
        menu.popup(at)
