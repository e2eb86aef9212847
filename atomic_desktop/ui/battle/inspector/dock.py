"""The dock that shows the selected tokens, or else whoever is acting."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.commands.setup import EditSettings
from atomic_desktop.ui.battle.context import Table
from atomic_desktop.ui.battle.inspector.header import HP_HELP
from atomic_desktop.ui.battle.inspector.panel import Panel
from atomic_desktop.ui.battle.inspector.target import attempt, subjects
from atomic_desktop.ui.battle.inspector.token_menu import TokenCommands
from atomic_desktop.ui.widgets.text import column, label


class _Frame(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(290, 430)

    def minimumSizeHint(self) -> QSize:
        return QSize(290, 170)


class Inspector:
    def __init__(self, table: Table) -> None:
        self._table, workspace = table, table.workspace
        self._harm = workspace.action(
            "Token", "Harm or heal", self.focus_hp, "H", icon="heart-pulse", help=HP_HELP
        )
        self.commands = TokenCommands(table, self._harm)
        self.edit_sheet = self.commands.edit_sheet
        workspace.action(
            "Battle",
            "Settings…",
            self._edit_settings,
            icon="cog",
            help="The encounter’s title, and the rules that your table plays by.",
        )
        self.panel: Panel | None = None
        """Made when there first is someone to show."""
        self._nobody = label("Select a token to see its sheet.", "muted", wrap=True)
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._box = column(self._nobody)
        frame = _Frame()
        frame.setLayout(self._box)
        self.dock = workspace.dock("Inspector", frame, Qt.DockWidgetArea.RightDockWidgetArea)
        for signal in (table.changed, table.selected):
            signal.connect(self._refresh)
        table.mode_changed.connect(self._give_key)
        self._refresh()

    def focus_hp(self) -> None:
        if self.panel and subjects(self._table):
            self.dock.show()
            self.panel.head.field.setFocus()
            self.panel.head.field.selectAll()

    def _give_key(self) -> None:
        """In Build the letters belong to the drawing tools."""
        self._harm.setShortcut("H" if self._table.mode == "play" else "")

    def _refresh(self) -> None:
        someone = bool(subjects(self._table))
        if someone and not self.panel:
            self.panel = Panel(self._table, self.commands)
            self._box.addWidget(self.panel)
        if self.panel:
            self.panel.refresh()
            self.panel.setVisible(someone)
        self._nobody.setVisible(not someone)

    def _edit_settings(self) -> None:
        from atomic_desktop.ui.battle.sheets.settings import Chosen, SettingsDialog

        table = self._table
        old = table.encounter

        def done(new: Chosen) -> str | None:
            if (new.title, new.settings) == (old.title, old.settings):
                return None
            return attempt(table, EditSettings(new.settings, new.title))

        SettingsDialog(table.workspace, old, done)
