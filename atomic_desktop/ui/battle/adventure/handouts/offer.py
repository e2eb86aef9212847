"""The line over the map that offers a recap when an adventure opens."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFrame

from atomic_desktop.atomic.rules.evenings import evenings_of, last_played_evening
from atomic_desktop.atomic.views.log_sections import evening_title, is_one_fight
from atomic_desktop.ui.battle.adventure.strip import add_strip
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import Elided, button


class RecapOffer(QObject):
    """It goes away by itself once play goes on."""

    def __init__(self, context: BattleContext, open_recap: Callable[[], None]) -> None:
        super().__init__(context)
        self._context, self._open_recap = context, open_recap
        self.strip: QFrame | None = None
        self._log_length = 0
        # By then the next file is the session's.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._offer)
        context.session.closing.connect(self._on_closing)
        context.session.committed.connect(self._on_committed)

    def accept(self) -> None:
        self.remove()
        self._open_recap()

    def remove(self) -> None:
        self._soon.stop()
        if strip := self.strip:
            self.strip = None
            strip.hide()
            strip.deleteLater()

    def _on_closing(self) -> None:
        self.remove()
        self._soon.start()

    def _on_committed(self) -> None:
        if len(self._context.session.state.log) != self._log_length:
            self.remove()

    def _offer(self) -> None:
        state = self._context.session.state
        last = last_played_evening(state)
        battles = (entry for entry in state.log if entry.kind == "battle")
        if last is None or is_one_fight(state, len(list(islice(battles, 2)))):
            return
        self._log_length = len(state.log)
        self.strip = add_strip(
            self._context,
            "history",
            Elided(f"Last played: {evening_title(last + 1, evenings_of(state)[last])}"),
            button("Read the recap", self.accept, "primary"),
            button("Not now", self.remove),
        )
        self.strip.show()
