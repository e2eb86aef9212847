"""Plays the suggested turns that the GM accepted, without freezing the window."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.commands import Command, Done, resolve
from atomic_desktop.core.questions import Question, Roll
from atomic_desktop.forecast.policy.turn import suggest
from atomic_desktop.forecast.suggested_turn import KeepTurns, PlayTurn, TurnRun
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.forecast.job import Progress, SlicedJob


class RunPlayer(QObject):
    """Plays a run. Turns that ask the GM nothing make one step; any other is a step of its own."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._session, self.job = context.session, SlicedJob(context)
        self._run: TurnRun | None = None
        self._other_dice = False
        self._asking: Command[Encounter] | None = None
        """The turn that waits for the GM's answers."""
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._play)
        context.session.committed.connect(self._on_committed)
        context.session.leaving.connect(self._on_leaving)

    def start(self, whole_run: bool) -> None:
        self._run = TurnRun(self._session.state, whole_run)
        self._other_dice = self._session.other_dice
        self._play()

    def _play(self) -> None:
        assert self._run
        self.job.start("Playing", self._steps(self._run))

    def _on_leaving(self) -> None:
        self._next.stop()
        self.job.stop()
        self._run = self._asking = None

    def _on_committed(self) -> None:
        asking, self._asking, last = self._asking, None, self._session.history.last
        self._next.stop()
        if last and last[1] is asking:
            self._next.start()

    def _steps(self, run: TurnRun) -> Iterator[Progress]:
        session = self._session
        kept = now = session.state
        typed = (run.side in now.settings.typed_sides) != self._other_dice
        while run.takes(now):
            work, progress = partial(suggest, now, run.searches), (len(run.had) - 1, run.length)
            commands = yield from run.searches.in_slices(work, progress)
            turn = PlayTurn(commands)
            rolled: dict[str, Any] = {}
            together = run.whole and not typed
            roll, context = partial(self._roll, rolled), session.command_context
            outcome = resolve(now, turn, oracle=roll, context=context) if together else None
            if isinstance(outcome, Done):
                now = outcome.state
            elif self._keep(kept, now) and self._perform(turn, rolled):
                kept = now = session.state
            else:
                return
            if len(run.had) < run.length:
                yield len(run.had), run.length
        self._keep(kept, now)

    def _roll(self, rolled: dict[str, Any], question: Question[Any]) -> int | None:
        if not isinstance(question, Roll) or question.typed != self._other_dice:
            return None
        rolled[question.key] = total = question.dice.roll(self._session.random)
        return total

    def _keep(self, before: Encounter, after: Encounter) -> bool:
        if after is before:
            return True
        self._session.use_other_dice(False)
        return self._session.perform(KeepTurns(before, after))

    def _perform(self, turn: PlayTurn, rolled: dict[str, Any]) -> bool:
        """Performs a turn, and returns whether it finished. If it asks, the run resumes later."""
        session = self._session
        if session.other_dice != self._other_dice:
            session.use_other_dice(self._other_dice)
        done = session.perform(turn, rolled)
        self._asking = session.pending.command if session.pending and session.question else None
        return done
