"""Doing the last action again, differently, with the same dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from atomic_desktop.core.commands import Command, Referee, S, resolve
from atomic_desktop.core.history import History
from atomic_desktop.core.questions import Question, Roll


@dataclass(frozen=True)
class Amend(Command[S]):
    """A step of its own, so Undo brings back the action as it first was."""

    before: S
    command: Command[S]

    def label(self, state: S) -> str:
        return f"Amend {self.command.label(self.before)}"

    def apply(self, state: S, referee: Referee) -> S:
        return self.command.apply(self.before, referee)


@dataclass(frozen=True)
class LastAction(Generic[S]):
    before: S
    command: Command[S]
    answers: Mapping[str, Any]

    def rolls(self) -> list[tuple[Roll, int]]:
        asked: list[Roll] = []

        def recall(question: Question[Any]) -> Any:
            if isinstance(question, Roll):
                asked.append(question)
            return self.answers.get(question.key)

        resolve(self.before, self.command, oracle=recall)
        return [(roll, self.answers[roll.key]) for roll in asked if roll.key in self.answers]

    def amended(self, command: Command[S]) -> Amend[S]:
        return Amend(self.before, command, waived=command.waived)


def last_action(history: History[S]) -> LastAction[S] | None:
    if (last := history.last) is None:
        return None
    before, command, answers = last
    if isinstance(command, Amend):
        before, command = command.before, command.command.waiving(*command.waived)
    return LastAction(before, command, answers)
