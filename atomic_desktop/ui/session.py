"""One open encounter: its history, and the command that is waiting for an answer."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from atomic_desktop.core.commands import Command, Done, Refusal, resolve
from atomic_desktop.core.history import History
from atomic_desktop.core.questions import Question, Roll
from atomic_desktop.files.encounter.size_limits import Headroom
from atomic_desktop.files.encounter.step_limits import past_a_limit

S = TypeVar("S")


@dataclass
class Pending(Generic[S]):
    command: Command[S]
    answers: dict[str, Any] = field(default_factory=dict)
    outcome: Question[Any] | Refusal | None = None
    given: list[str] = field(default_factory=list)
    """The keys of the answers that the GM gave, in order."""


class Session(QObject, Generic[S]):
    changed = Signal()
    """The state is another one: after a command, an undo or a redo."""
    committed = Signal(str)
    """After `changed`, once all that listen to it have taken the new state. Names the step."""
    prompted = Signal()
    """`question`, `refusal` or `other_dice` changed."""

    def __init__(self, state: S, random: Random | None = None) -> None:
        super().__init__()
        self.history = History(state)
        self._headroom = Headroom(state)
        self.random = random or Random()
        self.pending: Pending[S] | None = None
        self.other_dice = False
        """For the next command that rolls: type what the app would roll, and the reverse."""
        self.waived: tuple[str, ...] = ()
        """For every command."""

    @property
    def state(self) -> S:
        return self.history.state

    @property
    def question(self) -> Question[Any] | None:
        outcome = self.pending and self.pending.outcome
        return outcome if isinstance(outcome, Question) else None

    @property
    def refusal(self) -> Refusal | None:
        outcome = self.pending and self.pending.outcome
        return outcome if isinstance(outcome, Refusal) else None

    def perform(self, command: Command[S], answers: dict[str, Any] | None = None) -> bool:
        """Whether it is done. If not, a question or a refusal is showing."""
        command = command.waiving(*self.waived) if self.waived else command
        return self._run(Pending(command, dict(answers or {})))

    def answer(self, value: Any) -> str | None:
        """Answer the open question. Returns the reason if that cannot be its answer."""
        question = self.question
        assert self.pending and question
        if fault := question.fault(value):
            return fault
        self.pending.answers[question.key] = value
        self.pending.given.append(question.key)
        self._run(self.pending)
        return None

    def override(self) -> None:
        refusal = self.refusal
        if self.pending and refusal and refusal.rule:
            self.pending.command = self.pending.command.waiving(refusal.rule)
            self._run(self.pending)

    def cancel(self) -> None:
        if self.pending:
            self.pending = None
            self.prompted.emit()

    def use_other_dice(self, other: bool) -> None:
        self.other_dice = other
        self.prompted.emit()

    def undo(self) -> None:
        # With a question open, it takes back the last answer, and then the half-made step.
        label, pending = self.history.undo_label, self.pending
        if self.question and pending and pending.given:
            del pending.answers[pending.given.pop()]
            self._run(pending)
        elif self.question or label is None:
            self._notify()
        else:
            self.history.undo()
            self._commit(f"Undo: {label}", self.history.redo)

    def redo(self) -> None:
        if (label := self.history.redo_label) is not None:
            self.history.redo()
            self._commit(label, self.history.undo)

    def _run(self, pending: Pending[S]) -> bool:
        def roll(question: Question[Any]) -> int | None:
            if isinstance(question, Roll) and question.typed == self.other_dice:
                pending.answers[question.key] = rolled = question.dice.roll(self.random)
                return rolled
            return None

        before = self.state
        try:
            outcome = resolve(before, pending.command, pending.answers, roll)
        except Exception:
            self.cancel()
            raise
        if isinstance(outcome, Done) and outcome.state is not before:
            outcome = (
                past_a_limit(before, outcome.state)
                or self._headroom.refusal(outcome.state)
                or outcome
            )
        if not isinstance(outcome, Done):
            pending.outcome = outcome
            self.pending = pending
            self.prompted.emit()
            return False
        if outcome.answers:
            self.other_dice = False
        if outcome.state is before:
            self._notify()
            return True
        label = pending.command.label(before)
        self.history.push(outcome.state, label, pending.command, outcome.answers)
        return self._commit(label, self.history.undo)

    def _commit(self, label: str, take_back: Callable[[], None]) -> bool:
        """Shows the state that the history moved to, or goes back if showing it fails."""
        state, report, failed = self.state, sys.excepthook, False

        def notice(*fault: Any) -> None:
            nonlocal failed
            failed = True
            report(*fault)

        # An exception in a slot does not come out of `emit`. It goes to this hook.
        sys.excepthook = notice
        try:
            self._notify()
        finally:
            sys.excepthook = report
        if failed and self.state is state:
            take_back()
            self._notify()
            return False
        self.committed.emit(label)
        return True

    def _notify(self) -> None:
        self.pending = None
        self.changed.emit()
        self.prompted.emit()
