"""The forecast's window. It is not modal: the battle can go on beside it."""

from math import ceil
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QDialog, QMenu, QTabWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.text import counted, listed
from atomic_desktop.forecast import USUAL_FIGHTS
from atomic_desktop.forecast.pool import ForecastRun
from atomic_desktop.forecast.simulation import (
    ForecastError,
    groups_to_fight,
    optional_groups,
    set_up,
)
from atomic_desktop.forecast.statistics import CAVEAT
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.forecast.battle_log import BattleLogView
from atomic_desktop.ui.battle.forecast.job import progress_bar
from atomic_desktop.ui.battle.forecast.sheet import ForecastSheet
from atomic_desktop.ui.widgets.number_box import NumberBox, all_read
from atomic_desktop.ui.widgets.text import (
    Elided,
    button,
    caption,
    column,
    label,
    named,
    row,
    tip,
    with_role,
)

_FIGHTS = (100, USUAL_FIGHTS, 2000, 10_000)


class ForecastPanel(QDialog):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context.workspace)
        self.setWindowTitle("Forecast")
        self._context = context
        self.run: ForecastRun | None = None
        self._from: Encounter | None = None
        self._chosen: set[str] = set()
        self._began = 0.0
        self._timer = QTimer(self, interval=120)
        self._timer.timeout.connect(self._collect)

        self.groups = button("", lambda: None, icon="account-group", help="The groups that fight.")
        self._menu = QMenu(self.groups)
        self.groups.setMenu(self._menu)
        self.fights = named(QComboBox(), "Battles")
        for count in _FIGHTS:
            self.fights.addItem(f"{count:,} battles", count)
        self.fights.setCurrentIndex(_FIGHTS.index(USUAL_FIGHTS))
        self.fights.activated.connect(self.start)
        self.seed = named(NumberBox(prefix="Seed ", minimum=0, maximum=999_999, value=1), "Seed")
        self.seed.setToolTip(tip("The same seed gives the same forecast, on any number of cores."))
        self.go = button("", self._start_or_stop, "primary")
        self.go.setMinimumWidth(104)
        self.status, self.fault = Elided("", "muted"), label("", "bad", wrap=True)
        self.progress = progress_bar()

        self.sheet, self.tabs = ForecastSheet(), QTabWidget()
        self.typical, self.worst = (
            BattleLogView("A typical battle"),
            BattleLogView("The worst battle"),
        )
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.sheet, "Chances")
        for log_view in self.typical, self.worst:
            self.tabs.addTab(log_view, log_view.accessibleName())
        self.tabs.currentChanged.connect(self._show_log)
        title = column(label("Forecast", "title"), self.status, spacing=1)
        head = row(title, self.groups, self.fights, self.seed, self.go)
        head.setStretch(0, 1)
        caveat = label(CAVEAT, "muted", wrap=True)
        body = column(head, self.progress, self.fault, self.tabs, caveat, margin=14)
        body.setStretchFactor(self.tabs, 1)
        self.setLayout(body)
        self.resize(860, 624)
        context.changed.connect(self._show_status)
        context.workspace.installEventFilter(self)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.go.setFocus()
        if self._from is not self._context.encounter or not (
            self.running or (self.run and self.run.finished)
        ):
            self._choose_groups()
            self.start()

    def _choose_groups(self) -> None:
        """Chooses the selected tokens' groups or, with nobody else to fight, the nearest group."""
        encounter = self._context.encounter
        selected = {t.group for t in self._context.selected_tokens} & {*optional_groups(encounter)}
        self._chosen = groups_to_fight(encounter, selected or self._chosen)

    def _list_groups(self) -> list[str]:
        """Fills the menu of groups, and returns the chosen ones."""
        groups = optional_groups(self._context.encounter)
        for old in self._menu.actions():
            self._menu.removeAction(old)
            old.deleteLater()
        for group in groups:
            action = self._menu.addAction(caption(group))
            action.setCheckable(True)
            action.setChecked(group in self._chosen)
            action.triggered.connect(lambda _, group=group: self._toggle_group(group))
        chosen = [group for group in groups if group in self._chosen]
        names = listed(chosen) or "Add a group"
        names = names if len(names) <= 18 else counted(len(chosen), "group")
        self.groups.setText(caption(f" {names} ▾"))
        self.groups.setVisible(bool(groups))
        return chosen

    def _toggle_group(self, group: str) -> None:
        self._chosen ^= {group}
        self.start()

    def _start_or_stop(self) -> None:
        if self.running:
            self.stop()
        else:
            self.start()

    def start(self) -> None:
        if not all_read(self):
            return
        self.stop()
        self.run, self._from = None, self._context.encounter
        self.fault.clear()
        for log_view in self.typical, self.worst:
            log_view.forget()
        self.tabs.setCurrentIndex(0)
        try:
            setup = set_up(self._from, self._list_groups())
            self.run = ForecastRun(setup, self.fights.currentData(), self.seed.value())
            self._began = monotonic()
            self._timer.start()
        except ForecastError as error:
            self.fault.setText(f"{error}.")
        self._show()

    def stop(self) -> None:
        if self.run and self.running:
            self._timer.stop()
            self.run.close()
            self._show()

    def _collect(self) -> None:
        assert self.run
        try:
            self.run.collect()
        except ForecastError as error:
            self.fault.setText(f"{error}.")
        if self.run.finished or self.fault.text():
            self.stop()
        else:
            self._show()

    def _show(self) -> None:
        run = self.run
        self.go.setText("Cancel" if self.running else "Run again" if run else "Run")
        with_role(self.go, "" if self.running else "primary")
        self.fault.setVisible(bool(self.fault.text()))
        self.progress.setRange(0, run.fights if run else 1)
        self.progress.setValue(run.forecast.fights if run else 0)
        for tab in 1, 2:
            self.tabs.setTabEnabled(tab, bool(run and run.forecast.fights))
        self.sheet.show_forecast(run.forecast if run else None)
        if not self.running:
            self._show_log()
        self._show_status()

    def _show_status(self) -> None:
        run, stale = self.run, self._from is not self._context.encounter
        if stale or run is None:
            with_role(self.status, "accent").setText(
                "The encounter has changed since." if stale else ""
            )
            return
        battle, played = run.setup.encounter.battle, run.forecast.fights
        count = f"{played:,}" if run.finished else f"{played:,} of {run.fights:,}"
        start = f"from round {battle.round}" if battle else "from the start"
        if not (self.running or run.finished):
            start = "stopped"
        elif self.running and played >= 20:
            left = (monotonic() - self._began) * (run.fights - played) / played
            start += (
                f" · {left / 60:.0f} min left" if left > 90 else f" · {ceil(left / 5) * 5} s left"
            )
        with_role(self.status, "muted").setText(f"{count} battles, {start}")

    def _show_log(self) -> None:
        log_view, run = self.tabs.currentWidget(), self.run
        if run and isinstance(log_view, BattleLogView) and self.isVisible():
            number = run.forecast.typical if log_view is self.typical else run.forecast.worst
            if number is not None:
                log_view.replay(run.setup, run.forecast.seed, number)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Closes the panel when its workspace is closed or hidden."""
        if event.type() in (QEvent.Type.Close, QEvent.Type.Hide) and not event.spontaneous():
            self.close()
        return False
