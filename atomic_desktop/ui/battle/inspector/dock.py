"""The dock that shows the selected tokens, or else whoever is acting."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.commands.setup import EditSettings
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.header import HP_HELP
from atomic_desktop.ui.battle.inspector.panel import InspectorPanel
from atomic_desktop.ui.battle.inspector.target import attempt, subjects
from atomic_desktop.ui.battle.inspector.token_menu import TokenCommands
from atomic_desktop.ui.battle.sheets.settings import Chosen, SettingsDialog
from atomic_desktop.ui.widgets.text import column, label


class _InspectorFrame(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(290, 430)

    def minimumSizeHint(self) -> QSize:
        return QSize(290, 170)


class Inspector:
    def __init__(self, context: BattleContext) -> None:
        self._context, workspace = context, context.workspace
        self._harm = workspace.action(
            "token",
            "harm_or_heal",
            "Harm or heal",
            self.focus_hp,
            "H",
            icon="heart-pulse",
            help=HP_HELP,
        )
        self.commands = TokenCommands(context, self._harm)
        self.edit_sheet = self.commands.edit_sheet
        workspace.action(
            "battle",
            "settings",
            "Settings…",
            self._edit_settings,
            icon="cog",
            help="The encounter’s title, and the rules that your table plays by.",
        )
        self.panel: InspectorPanel | None = None
        """Created when there is first a token to show."""
        self._nobody = label("Select a token to see its sheet.", "muted", wrap=True)
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._box = column(self._nobody)
        frame = _InspectorFrame()
        frame.setLayout(self._box)
        self.dock = workspace.dock(
            "inspector", "Inspector", frame, Qt.DockWidgetArea.RightDockWidgetArea
        )
        for signal in (context.changed, context.selected):
            signal.connect(self._refresh)
        context.mode_changed.connect(self._on_mode_changed)
        context.session.leaving.connect(self._on_leaving)
        self._refresh()

    def focus_hp(self) -> None:
        if self.panel and subjects(self._context):
            self.dock.show()
            self.panel.head.field.setFocus()
            self.panel.head.field.selectAll()

    def _on_leaving(self) -> None:
        """A half-typed number must not reach the token that has the same id in another map."""
        panel, self.panel = self.panel, None
        if panel:
            panel.hide()
            panel.deleteLater()

    def _on_mode_changed(self) -> None:
        """Binds H in Play only, since in Build the letters belong to the drawing tools."""
        self._harm.setShortcut("H" if self._context.mode == "play" else "")

    def _refresh(self) -> None:
        someone = bool(subjects(self._context))
        if someone and not self.panel:
            self.panel = InspectorPanel(self._context, self.commands)
            self._box.addWidget(self.panel)
        if self.panel:
            self.panel.refresh()
            self.panel.setVisible(someone)
        self._nobody.setVisible(not someone)

    def _edit_settings(self) -> None:
        context = self._context
        old = context.encounter

        def done(new: Chosen) -> str | None:
            if (new.title, new.settings) == (old.title, old.settings):
                return None
            return attempt(context, EditSettings(new.settings, new.title))

        SettingsDialog(context.workspace, old, done)
