"""The menu bar: the window's own File and Help, round the menus of the workspace."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from atomic_desktop.files.encounter.examples import examples
from atomic_desktop.ui.help.about import About
from atomic_desktop.ui.help.menu import help_actions, theme_action
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets.actions import new_action
from atomic_desktop.ui.widgets.text import caption, tip
from atomic_desktop.ui.workspace import Workspace

_PLACES = {"edit": -1, "view": 1}


class FileCommands(Protocol):
    """What the File menu's entries call."""

    def new_map(self) -> None: ...
    def new_combat(self) -> None: ...
    def choose_file(self) -> None: ...
    def open_file(self, path: Path) -> None: ...
    def open_example(self, path: Path) -> None: ...
    def paste(self) -> None: ...
    def save(self) -> None: ...
    def save_as(self) -> None: ...
    def browse_copies(self) -> None: ...
    def close_encounter(self) -> None: ...


class Menus(QObject):
    def __init__(self, window: QMainWindow, commands: FileCommands) -> None:
        super().__init__(window)
        self._window, self._commands = window, commands
        self._file = QMenu("&File", window, toolTipsVisible=True)
        self._help = QMenu("&Help", window, toolTipsVisible=True)
        self._recent = self._lazy_menu("Open recent", self._list_recent)
        self._examples = self._lazy_menu("Open an example", self._list_examples)
        action = self._action
        new = action(
            "new_map", "New map", commands.new_map, "Ctrl+N", "grid", "Draw rooms on a blank grid"
        )
        combat = action(
            "new_combat", "New Atlanta Files combat", commands.new_combat, "Ctrl+Shift+N",
            "forum-outline", "A Fate fight without a grid, played by forum post",
        )  # fmt: skip
        opening = action(
            "open", "Open…", commands.choose_file, "Ctrl+O", "folder-open-outline",
            "An encounter, a Universal VTT map or a picture. Or drop it here",
        )  # fmt: skip
        paste = action(
            "paste_picture", "Paste a picture as a map", commands.paste, "Ctrl+Shift+V",
            "content-paste", "Copy a battle map in any program, and the app finds its grid",
        )  # fmt: skip
        self.starts = [new, combat, opening, paste]
        """The actions that the welcome page shows as cards."""
        self._paste = paste
        self._needing_document = [
            action("save", "Save", commands.save, "Ctrl+S", "content-save-outline"),
            action("save_as", "Save As…", commands.save_as, "Ctrl+Shift+S"),
            action(
                "close_encounter",
                "Close encounter",
                commands.close_encounter,
                "Ctrl+W",
                help="Back to the welcome page",
            ),
        ]
        save, save_as, close = self._needing_document
        copies = action(
            "earlier_copies", "Earlier copies…", commands.browse_copies, "", "history",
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

    def show_for(self, workspace: Workspace | None) -> None:
        """Fills the menu bar, for a workspace or for the welcome page."""
        theirs = workspace.menus if workspace else {}
        files, helps = theirs.pop("file", None), theirs.pop("help", None)
        _fill(self._file, *self._above, files.actions() if files else [], self._below)
        theirs.setdefault("view", self._view).addAction(self._theme)
        _fill(self._help, self._guides, helps.actions() if helps else [], self._about)
        between = [theirs[id] for id in sorted(theirs, key=lambda it: _PLACES.get(it, 0))]
        bar = self._window.menuBar()
        bar.clear()
        for menu in (self._file, *between, self._help):
            bar.addMenu(menu)
        for action in self._needing_document:
            action.setEnabled(workspace is not None)
        # In a workspace, the plain key pastes the workspace's own things first.
        keys = ["Ctrl+Shift+V"] if workspace else ["Ctrl+V", "Ctrl+Shift+V"]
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

    def _lazy_menu(self, title: str, fill: Callable[[], None]) -> QMenu:
        menu = QMenu(title, self._window, toolTipsVisible=True)
        menu.aboutToShow.connect(fill)
        return menu

    def _list_recent(self) -> None:
        files = recent.recent_files()
        _list_files(self._recent, files, self._commands.open_file)
        self._recent.addSeparator()
        self._recent.addAction("Clear this list", recent.forget_all).setEnabled(bool(files))

    def _list_examples(self) -> None:
        _list_files(self._examples, examples(), self._commands.open_example)

    def _show_about(self) -> None:
        About(self._window).open()


def _list_files(menu: QMenu, paths: Iterable[Path], run: Callable[[Path], object]) -> None:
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
