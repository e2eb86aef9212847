"""Runs commands on an encounter's history, and holds the one that is waiting for an answer."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from atomic_desktop.core.commands import IN_PLAY, Command, CommandContext, Done, Refusal, resolve
from atomic_desktop.core.history import History
from atomic_desktop.core.questions import Question, Roll
from atomic_desktop.files.encounter.size_limits import Headroom
from atomic_desktop.files.encounter.step_limits import past_a_limit

S = TypeVar("S")


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


@dataclass
class Pending(Generic[S]):
    """A command that has stopped at a question or a refusal."""

    command: Command[S]
    context: CommandContext
    answers: dict[str, Any] = field(default_factory=dict)
    outcome: Question[Any] | Refusal | None = None
    given: list[str] = field(default_factory=list)
    """The keys of the answers that the GM gave, in order."""


def _steps(pending: Pending[S], before: S, after: S, label: str) -> list[tuple[S, str]]:
    """The states and labels for the history. Of two, the first shows only after an Undo."""
    if choice := pending.command.own_choice(before, after):
        other = resolve(after, choice.otherwise, context=pending.context)
        if isinstance(other, Done) and not past_a_limit(after, other.state):
            return [(other.state, label), (after, choice.label)]
    return [(after, label)]


class Session(QObject, Generic[S]):
    """A workspace keeps one for its whole life, and `switch_to` gives it another encounter."""

    leaving = Signal()
    """Before another scene or another file shows. Drop all that belongs to `state`'s scene."""
    closing = Signal()
    """After `leaving`, if the whole file is left. Drop what belongs to the adventure."""
    switched = Signal()
    """`state` is of another scene or another file. `changed` follows."""
    changed = Signal()
    """`state` is another one: after a command, an undo, a redo or `switch_to`."""
    committed = Signal(str)
    """A step was made, undone or redone, and every slot of `changed` has run. Has its label."""
    prompted = Signal()
    """`question`, `refusal` or `other_dice` changed."""

    def __init__(self, state: S, random: Random | None = None) -> None:
        super().__init__()
        self.history = History(state)
        self._headroom = Headroom(state)
        self.random = random or Random()
        self.pending: Pending[S] | None = None
        self.other_dice = False
        """For the next command that rolls, swaps who rolls: the app, or the GM with real dice."""
        self.scene_of: Callable[[S], object] = lambda _: None
        """Which scene a state has open, in a game that has scenes."""
        self.command_context = IN_PLAY
        """What the next command is resolved in. The workspace keeps it up to date."""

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

    def switch_to(self, history: History[S]) -> None:
        self.cancel()
        self.leaving.emit()
        self.closing.emit()
        self.history, self._headroom, self.other_dice = history, Headroom(history.state), False
        self.switched.emit()
        self._notify()

    def look_at(self, state: S) -> None:
        """Shows the same content with another scene open. That is no step."""
        self.cancel()
        self._move_to(state, lambda: self.history.look_at(state))
        self._notify()

    def perform(self, command: Command[S], answers: dict[str, Any] | None = None) -> bool:
        """Returns whether the command is done. If not, it waits at `question` or `refusal`."""
        context = replace(self.command_context, now=local_time())
        return self._run(Pending(command, context, dict(answers or {})))

    def answer(self, value: Any, later: Mapping[str, Any] | None = None) -> str | None:
        """Answer the open question, and any `later` ones by key.

        Returns the reason if `value` cannot be its answer.
        """
        question = self.question
        assert self.pending and question
        if fault := question.fault(value):
            return fault
        given = {question.key: value, **(later or {})}
        self.pending.answers.update(given)
        self.pending.given += given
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
            self._step_back()
            self._commit(f"Undo: {label}", self._step_on)

    def redo(self) -> None:
        if (label := self.history.redo_label) is not None:
            self._step_on()
            self._commit(label, self._step_back)

    def _step_back(self) -> None:
        if (before := self.history.step.before) is not None:
            self._move_to(before, self.history.undo)

    def _step_on(self) -> None:
        if step := self.history.next_step:
            self._move_to(step.state, self.history.redo)

    def _move_to(self, state: S, move: Callable[[], None]) -> None:
        """Runs `move`, which takes the history to `state`, and signals a change of scene."""
        other_scene = self.scene_of(state) != self.scene_of(self.state)
        if other_scene:
            self.leaving.emit()
        move()
        if other_scene:
            self.switched.emit()

    def _run(self, pending: Pending[S]) -> bool:
        def roll(question: Question[Any]) -> int | None:
            if isinstance(question, Roll) and question.typed == self.other_dice:
                pending.answers[question.key] = rolled = question.dice.roll(self.random)
                return rolled
            return None

        before = self.state
        try:
            outcome = resolve(before, pending.command, pending.answers, roll, pending.context)
        except Exception:
            self.cancel()
            raise
        if isinstance(outcome, Done) and outcome.state is not before:
            outcome = (
                past_a_limit(before, outcome.state)
                or self._headroom.refusal(before, outcome.state)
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
        steps, answers = _steps(pending, before, outcome.state, label), outcome.answers

        def push() -> None:
            for state, name in steps:
                self.history.push(state, name, pending.command, answers, pending.context)

        def take_back() -> None:
            for _ in steps:
                self._step_back()

        self._move_to(outcome.state, push)
        return self._commit(label, take_back)

    def _commit(self, label: str, take_back: Callable[[], None]) -> bool:
        """Shows the state that the history moved to, or goes back if showing it fails."""
        state, report, failed = self.state, sys.excepthook, False

        def excepthook(*fault: Any) -> None:
            nonlocal failed
            failed = True
            report(*fault)

        # An exception in a slot does not come out of `emit`. It goes to this hook.
        sys.excepthook = excepthook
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
