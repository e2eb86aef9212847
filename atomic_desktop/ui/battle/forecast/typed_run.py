"""A run of suggested turns with real dice. Each is a step, told and kept as soon as it is over."""

from PySide6.QtCore import QObject, QTimer

from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.forecast.playing import PlaySuggested, run_goes_on
from atomic_desktop.ui.session import Session


class TypedRun(QObject):
    def __init__(self, session: Session[Encounter], parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._side, self._had = "", set[int]()
        self._from: Encounter | None = None
        """Where the turn that waits for its dice began."""
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._play)
        session.committed.connect(self._follow)

    def start(self) -> None:
        acting = self._session.state.acting
        self._side, self._had = acting.side if acting else "", set()
        self._play()

    def stop(self) -> None:
        self._from = None

    def _play(self) -> None:
        state = self._session.state
        if state.acting:
            self._had.add(state.acting.id)
            self._session.perform(PlaySuggested())
            if self._session.state is not state:
                self._go_on()
            elif self._session.question:
                self._from = state

    def _follow(self) -> None:
        began, self._from, last = self._from, None, self._session.history.last
        self._next.stop()
        if last and last[0] is began and isinstance(last[1], PlaySuggested):
            self._go_on()

    def _go_on(self) -> None:
        if run_goes_on(self._session.state, self._side, self._had):
            self._next.start()
