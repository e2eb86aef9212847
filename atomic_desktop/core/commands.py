"""The one way that state changes: a command ends in a new state, a question or a refusal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import Any, Generic, NoReturn, Self, TypeVar

from atomic_desktop.core.questions import A, Question, Roll

S = TypeVar("S")
Oracle = Callable[[Question[Any]], Any]
"""Answers a question on the spot, or returns None to leave it to the caller."""


@dataclass(frozen=True)
class Refusal:
    rule: str | None
    """The rule to waive to override the refusal. None if the command makes no sense at all."""
    reason: str


@dataclass(frozen=True)
class Done(Generic[S]):
    state: S
    answers: Mapping[str, Any]


@dataclass(frozen=True)
class CommandContext:
    """What is going on at the table, outside the state, while a command is resolved."""

    building: bool = False
    """The GM is preparing the map, so what the party could see after the step is not explored."""
    shown_to_players: bool = True
    """The players have seen the state before the step, so they remember what it showed."""
    now: datetime | None = None
    """The local time, with its zone. A script has none, so that it can be repeated."""


IN_PLAY = CommandContext()


class _Stop(Exception):
    def __init__(self, outcome: Question[Any] | Refusal) -> None:
        self.outcome = outcome


class Referee:
    """What a running command uses to ask questions and to enforce rules."""

    def __init__(
        self,
        waived: frozenset[str],
        answers: Mapping[str, Any],
        oracle: Oracle | None,
        context: CommandContext,
    ) -> None:
        self._waived, self._oracle = waived, oracle
        self.context = context
        self.answers = dict(answers)
        self.overridden: list[Refusal] = []

    def ask(self, question: Question[A]) -> A:
        answer: A | None = self.answers.get(question.key)
        if answer is None and self._oracle:
            answer = self._oracle(question)
        if answer is None:
            raise _Stop(question)
        if fault := question.fault(answer):
            self.reject(fault)
        self.answers[question.key] = answer
        return answer

    def enforce(self, *refusals: Refusal | None) -> None:
        """Stop at the first refusal that the GM has not waived."""
        for refusal in filter(None, refusals):
            if refusal.rule not in self._waived:
                raise _Stop(refusal)
            if refusal not in self.overridden:
                self.overridden.append(refusal)

    def reject(self, reason: str) -> NoReturn:
        raise _Stop(Refusal(None, reason))


@dataclass(frozen=True, kw_only=True)
class Command(Generic[S]):
    waived: frozenset[str] = frozenset()

    def label(self, state: S) -> str:
        """What Undo calls this step."""
        raise NotImplementedError

    def apply(self, state: S, referee: Referee) -> S:
        raise NotImplementedError

    def own_choice(self, before: S, after: S) -> "OwnChoice[S] | None":
        """What the command chose without asking, if Undo is to take that back by itself first."""
        return None

    def waiving(self, *rules: str) -> Self:
        return replace(self, waived=self.waived.union(rules))


@dataclass(frozen=True)
class OwnChoice(Generic[S]):
    label: str
    otherwise: Command[S]
    """Turns the command's result into what the other choice gives."""


def resolve(
    state: S,
    command: Command[S],
    answers: Mapping[str, Any] | None = None,
    oracle: Oracle | None = None,
    context: CommandContext = IN_PLAY,
) -> Done[S] | Question[Any] | Refusal:
    """Run a command. After a question, run it again on the same state with one more answer."""
    referee = Referee(command.waived, answers or {}, oracle, context)
    try:
        return Done(command.apply(state, referee), referee.answers)
    except _Stop as stop:
        return stop.outcome


def app_dice(random: Random) -> Oracle:
    """An oracle that makes every roll and leaves the other questions."""
    return lambda question: question.dice.roll(random) if isinstance(question, Roll) else None
