"""Doing the last action again, differently, with the same dice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from atomic_desktop.core.commands import (
    IN_PLAY,
    Command,
    CommandContext,
    Done,
    Referee,
    Refusal,
    S,
    resolve,
)
from atomic_desktop.core.questions import Question, Roll

_LATER = "later:"


@dataclass(frozen=True)
class LaterStep(Generic[S]):
    """A step that came after the action, such as the end of the turn."""

    command: Command[S]
    label: str
    objection: Callable[[S], str | None]
    """Returns the reason why this step would mean something else in a state, or None."""
    context: CommandContext


@dataclass(frozen=True)
class Amend(Command[S]):
    """The command that replaces the last action, then replays the steps that followed it.

    It is a new step of the history, so Undo brings back the original action.
    """

    before: S
    command: Command[S]
    later: tuple[LaterStep[S], ...] = ()
    context: CommandContext = IN_PLAY
    """That of the original action, since the amended one also starts from `before`."""

    def label(self, state: S) -> str:
        return f"Amend {self.command.label(self.before)}"

    def apply(self, state: S, referee: Referee) -> S:
        referee.context = self.context
        state = self.command.apply(self.before, referee)
        for number, step in enumerate(self.later):
            objection = step.objection(state)
            outcome = (
                Refusal(None, objection) if objection else _replay(state, step, number, referee.ask)
            )
            if isinstance(outcome, Refusal):
                reason = outcome.reason.rstrip(".")
                referee.reject(f"“{step.label}” could not follow that: {reason}. Undo it first")
            state = outcome.state
        return state


@dataclass(frozen=True)
class LastAction(Generic[S]):
    before: S
    command: Command[S]
    answers: Mapping[str, Any]
    context: CommandContext
    later: tuple[LaterStep[S], ...] = ()

    @classmethod
    def of(
        cls, before: S, command: Command[S], answers: Mapping[str, Any], context: CommandContext
    ) -> "LastAction[S]":
        if isinstance(command, Amend):
            amended = command.command.waiving(*command.waived)
            return cls(command.before, amended, answers, command.context, command.later)
        return cls(before, command, answers, context)

    def followed_by(
        self, step: LaterStep[S], before: S, answers: Mapping[str, Any]
    ) -> "LastAction[S]":
        """This action with one more later step, which ran on `before` with `answers`."""
        asked = _questions(before, step.command, answers)
        keys = [_later_key(len(self.later), asked[: at + 1]) for at in range(len(asked))]
        kept = {key: answers[each.key] for key, each in zip(keys, asked, strict=True)}
        return replace(self, answers={**self.answers, **kept}, later=(*self.later, step))

    @property
    def later_answers(self) -> dict[str, Any]:
        return {key: each for key, each in self.answers.items() if key.startswith(_LATER)}

    def rolls(self) -> list[tuple[Roll, int]]:
        asked = _questions(self.before, self.amended(self.command), self.answers)
        return [(each, self.answers[each.key]) for each in asked if isinstance(each, Roll)]

    def amended(self, command: Command[S]) -> Amend[S]:
        return Amend(self.before, command, self.later, self.context, waived=command.waived)


def _questions(state: S, command: Command[S], answers: Mapping[str, Any]) -> list[Question[Any]]:
    """The questions that `answers` were given to, in the order asked."""
    asked: list[Question[Any]] = []

    def recall(question: Question[Any]) -> Any:
        asked.append(question)
        return answers.get(question.key)

    resolve(state, command, oracle=recall)
    return [each for each in asked if each.key in answers]


def _replay(
    state: S, step: LaterStep[S], number: int, ask: Callable[[Question[Any]], Any]
) -> Done[S] | Refusal:
    """Runs a later step again, with its own waivers and with question keys of its own."""
    asked: list[Question[Any]] = []
    answers: dict[str, Any] = {}
    while isinstance(
        outcome := resolve(state, step.command, answers, context=step.context), Question
    ):
        asked.append(outcome)
        answers[outcome.key] = ask(replace(outcome, key=_later_key(number, asked)))
    return outcome


def _later_key(number: int, asked: list[Question[Any]]) -> str:
    """A stable key for the last question of `asked`.

    The question's own key may hold an effect's id, which amending can change.
    """
    names = [f"{it.prompt}:{it.dice}" if isinstance(it, Roll) else it.prompt for it in asked]
    return f"{_LATER}{number}:{names[-1]}:{names.count(names[-1])}"
