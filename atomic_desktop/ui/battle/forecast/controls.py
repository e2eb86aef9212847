"""The forecast's actions and button. The code behind them is imported on first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QToolButton, QWidget

from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import by_tab, with_role

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.forecast.panel import ForecastPanel
    from atomic_desktop.ui.battle.forecast.suggestion import Suggestion


class ForecastControls(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, workspace = context, context.workspace
        self.panel: ForecastPanel | None = None
        self.suggestion: Suggestion | None = None
        workspace.menu("battle").addSeparator()
        self._one = workspace.action(
            "battle",
            "suggest_turn",
            "Suggest a turn",
            lambda: self._suggest(whole_run=False),
            "Space",
            icon="lightbulb-on-outline",
            help="Shows a good turn for whoever is acting. Space again plays it.",
        )
        self._run = workspace.action(
            "battle",
            "suggest_npc_turns",
            "Suggest turns for these NPCs",
            lambda: self._suggest(whole_run=True),
            "Shift+Space",
            help="For this NPC, and those of its side whose turns come straight after.",
        )
        for action in self._one, self._run:
            action.setAutoRepeat(False)
        forecast = workspace.action(
            "battle",
            "forecast",
            "Forecast…",
            self._open,
            "Ctrl+Shift+F",
            icon="chart-bell-curve",
            help="Plays this battle hundreds of times, to see who wins and at what cost.",
        )
        forecast.setIconText("Forecast")
        self.button = by_tab(with_role(QToolButton(), "card"))
        self.button.setDefaultAction(forecast)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for signal in context.session.prompted, context.mode_changed, context.canvas.tools.changed:
            signal.connect(self._refresh)
        context.session.leaving.connect(self._on_leaving)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus_changed)
        self._refresh()

    def _refresh(self) -> None:
        context, acting = self._context, self._context.encounter.acting
        free = context.canvas.tool is context.canvas.tools.usual and not context.session.question
        self._one.setEnabled(context.mode == "play" and free and acting is not None)
        self._run.setEnabled(self._one.isEnabled() and not (acting and acting.sheet.is_pc))

    def _on_leaving(self) -> None:
        panel, self.panel = self.panel, None
        if panel:
            panel.hide()
            panel.deleteLater()

    def _on_focus_changed(self, _: QWidget | None, focus: QWidget | None) -> None:
        """Gives up the Space key while a button has the focus, so that Space presses the button."""
        self._one.setShortcut(QKeySequence("" if isinstance(focus, QAbstractButton) else "Space"))

    def _suggest(self, *, whole_run: bool) -> None:
        if self.suggestion is None:
            from atomic_desktop.ui.battle.forecast.suggestion import Suggestion

            self.suggestion = Suggestion(self._context)
        if self.suggestion.busy:
            return
        if self.suggestion.turns and (self.suggestion.whole_run or not whole_run):
            self.suggestion.accept()
        else:
            self.suggestion.offer(whole_run)

    def _open(self) -> None:
        if self.panel is None:
            from atomic_desktop.ui.battle.forecast.panel import ForecastPanel

            self.panel = ForecastPanel(self._context)
        self.panel.bring_up()
