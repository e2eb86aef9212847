"""The dock with the library of characters, and when it shows."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QWidget

from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import subjects
from atomic_desktop.ui.widgets.text import column

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.library.panel import LibraryPanel


class _LibraryFrame(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(290, 400)


class LibraryDock:
    """The library's dock: above the inspector in Build, and in its place on request in Play."""

    def __init__(self, context: BattleContext) -> None:
        self._context, workspace = context, context.workspace
        self._panel: LibraryPanel | None = None
        self._frame = _LibraryFrame()
        self._shared = False
        self.dock = workspace.dock(
            "library", "Characters", self._frame, Qt.DockWidgetArea.RightDockWidgetArea
        )
        self.dock.hide()
        self._toggle = workspace.action(
            "token",
            "character_library",
            "Character library",
            self._switch,
            "Ctrl+L",
            icon="account-multiple-plus",
            help="Find a character and drag it onto the map.",
            checkable=True,
        )
        workspace.toolbar.addAction(self._toggle)
        workspace.action(
            "token",
            "quick_npc",
            "Quick NPC…",
            lambda: self.panel.library_actions.quick_npc(),
            "Ctrl+K",
            icon="account-plus",
            help="A whole sheet from a level, three Traits and one bonus.",
        )
        for id, text, run, help in (
            (
                "new_character",
                "New character…",
                lambda: self.panel.library_actions.new(),
                "An empty sheet for the library.",
            ),
            (
                "import_characters",
                "Import characters…",
                lambda: self.panel.library_actions.import_file(),
                "From an exported file.",
            ),
            (
                "export_characters",
                "Export all characters…",
                lambda: self.panel.library_actions.export(),
                "To one file.",
            ),
        ):
            workspace.action("token.library", id, text, run, help=help)
        self._update = workspace.action(
            "token.library",
            "update_library",
            "Update the library from this token",
            lambda: self.panel.library_actions.update_from(subjects(context)[0].sheet),
            icon="account-sync",
            help="Keep its sheet as it is now. The older one can be restored.",
        )
        workspace.menu("token").addSeparator()
        context.library_wanted.connect(self._find)
        self.dock.toggleViewAction().triggered.connect(self._open)
        self.dock.visibilityChanged.connect(self._toggle.setChecked)
        for signal in (context.mode_changed, context.session.switched):
            signal.connect(lambda: self._open(context.mode == "build"))
        for signal in (context.changed, context.selected):
            signal.connect(self._enable)
        self._enable()

    @property
    def panel(self) -> "LibraryPanel":
        if not self._panel:
            from atomic_desktop.ui.battle.library.panel import LibraryPanel

            self._panel = LibraryPanel(self._context)
            self._panel.library_actions.told.connect(lambda: self._open(True))
            self._panel.dismissed.connect(self._dismiss)
            self._panel.library_actions.wanted.connect(self._dismiss)
            self._frame.setLayout(column(self._panel))
            self._context.workspace.docks["inspector"].visibilityChanged.connect(self._make_way)
        return self._panel

    def _enable(self) -> None:
        self._update.setEnabled(len(subjects(self._context)) == 1)

    def _switch(self) -> None:
        """Toggles the dock.

        In Build the key only focuses the search, or typing would pick tools.
        """
        by_key = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        search = bool(by_key) and self._context.mode == "build"
        self._open(self.dock.isHidden() or search, focus=True)

    def _open(self, shown: bool, *, focus: bool = False) -> None:
        if shown:
            self.panel.show()
        elif (held := self._frame.window().focusWidget()) and self._frame.isAncestorOf(held):
            self._context.canvas.setFocus()
        self._toggle.setChecked(shown)
        self.dock.setVisible(shown)
        workspace, building = self._context.workspace, self._context.mode == "build"
        inspector = workspace.docks["inspector"]
        inspector.setVisible(not shown or building)
        if shown and building and not self._shared:
            self._shared = True
            workspace.resizeDocks([self.dock, inspector], [400, 290], Qt.Orientation.Vertical)
        if shown and focus:
            self.panel.search.setFocus()
            self.panel.search.selectAll()

    def _find(self, name: str) -> None:
        self.panel.search.setText(name)
        self._open(True, focus=True)

    def _dismiss(self) -> None:
        self._context.canvas.setFocus()
        self._make_way(True)

    def _make_way(self, wanted: bool) -> None:
        if wanted and self._context.mode == "play" and not self.dock.isHidden():
            self._open(False)
