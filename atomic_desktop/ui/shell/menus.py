"""The menu bar: the window's own File and Help, round the menus of the workspace."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu

from atomic_desktop.files.encounter.examples import examples
from atomic_desktop.ui.help.menu import help_actions, theme_action
from atomic_desktop.ui.shell import saving
from atomic_desktop.ui.shell.document import Opened
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets.actions import new_action
from atomic_desktop.ui.widgets.text import caption, tip

if TYPE_CHECKING:
    from atomic_desktop.ui.shell.window import Window

_PLACES = {"edit": -1, "view": 1}


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._file = QMenu("&File", window, toolTipsVisible=True)
        self._help = QMenu("&Help", window, toolTipsVisible=True)
        self._recent = self._listing("Open recent", self._list_recent)
        self._examples = self._listing("Open an example", self._list_examples)
        action = self._action
        new = action(
            "new_map", "New map", window.new_map, "Ctrl+N", "grid", "Draw rooms on a blank grid"
        )
        combat = action(
            "new_combat", "New Atlanta Files combat", window.new_combat, "Ctrl+Shift+N",
            "forum-outline", "A Fate fight without a grid, played by forum post",
        )  # fmt: skip
        opening = action(
            "open", "Open…", window.choose_file, "Ctrl+O", "folder-open-outline",
            "An encounter, a Universal VTT map or a picture. Or drop it here",
        )  # fmt: skip
        paste = action(
            "paste_picture", "Paste a picture as a map", window.paste, "Ctrl+Shift+V",
            "content-paste", "Copy a battle map in any program, and the app finds its grid",
        )  # fmt: skip
        self.starts = [new, combat, opening, paste]
        self._paste = paste
        self._needing_one = [
            action("save", "Save", self._on_opened(saving.save), "Ctrl+S", "content-save-outline"),
            action("save_as", "Save As…", self._on_opened(saving.save_as), "Ctrl+Shift+S"),
            action(
                "close_encounter",
                "Close encounter",
                lambda: window.confirm_discard(window.show_welcome),
                "Ctrl+W",
                help="Back to the welcome page",
            ),
        ]
        save, save_as, close = self._needing_one
        copies = action(
            "earlier_copies", "Earlier copies…", window.browse_copies, "", "history",
            "Look through the copies that the app keeps by itself, and open one",
        )  # fmt: skip
        quitting = action("quit", "Quit", window.close, "Ctrl+Q")
        quitting.setMenuRole(QAction.MenuRole.QuitRole)
        self._above = [
            [new, combat],
            [opening, self._recent.menuAction(), self._examples.menuAction(), paste],
            [save, save_as, copies],
        ]
        self._below = [close, quitting]
        self._view, self._theme = QMenu("View", window, toolTipsVisible=True), theme_action(window)
        self._guides = help_actions(window)
        self._about = [
            action(
                "show_app_folder",
                "Show the app’s folder",
                lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(data_folder())),
                help="It holds the recovery copies and errors.log",
            ),
            action("about", "About Atomic Desktop", self._show_about),
        ]

    def show_for(self, opened: Opened | None) -> None:
        theirs = opened.workspace.menus if opened else {}
        files, helps = theirs.pop("file", None), theirs.pop("help", None)
        _fill(self._file, *self._above, files.actions() if files else [], self._below)
        theirs.setdefault("view", self._view).addAction(self._theme)
        _fill(self._help, self._guides, helps.actions() if helps else [], self._about)
        between = [theirs[id] for id in sorted(theirs, key=lambda it: _PLACES.get(it, 0))]
        bar = self._window.menuBar()
        bar.clear()
        for menu in (self._file, *between, self._help):
            bar.addMenu(menu)
        for action in self._needing_one:
            action.setEnabled(opened is not None)
        # In a workspace, the plain key pastes the workspace's own things first.
        keys = ["Ctrl+Shift+V"] if opened else ["Ctrl+V", "Ctrl+Shift+V"]
        self._paste.setShortcuts([QKeySequence(key) for key in keys])

    def _action(
        self,
        id: str,
        text: str,
        run: Callable[[], object],
        key: str = "",
        icon: str = "",
        help: str = "",
    ) -> QAction:
        action = new_action(self._window, id, text, run, *filter(None, [key]), icon=icon, help=help)
        action.setStatusTip(help)
        return action

    def _on_opened(self, run: Callable[[Opened], object]) -> Callable[[], object]:
        return lambda: self._window.opened and run(self._window.opened)

    def _listing(self, title: str, fill: Callable[[], None]) -> QMenu:
        menu = QMenu(title, self._window, toolTipsVisible=True)
        menu.aboutToShow.connect(fill)
        return menu

    def _list_recent(self) -> None:
        files = recent.recent_files()
        _list(self._recent, files, self._window.open_file)
        self._recent.addSeparator()
        self._recent.addAction("Clear this list", recent.forget_all).setEnabled(bool(files))

    def _list_examples(self) -> None:
        _list(self._examples, examples(), self._window.open_example)

    def _show_about(self) -> None:
        from atomic_desktop.ui.help.about import About

        About(self._window).open()


def _list(menu: QMenu, paths: Iterable[Path], run: Callable[[Path], object]) -> None:
    menu.clear()
    for path in paths:
        entry = menu.addAction(caption(path.stem))
        entry.setToolTip(tip(str(path)))
        entry.triggered.connect(lambda _=False, path=path: run(path))


def _fill(menu: QMenu, *groups: list[QAction]) -> None:
    menu.clear()
    for group in groups:
        menu.addActions(group)
        menu.addSeparator()
