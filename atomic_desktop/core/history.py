"""Undo and redo, as a list of snapshots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from atomic_desktop.core.commands import Command, S


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    state: S
    label: str
    command: Command[S] | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)


class History(Generic[S]):
    def __init__(self, state: S) -> None:
        self._steps = [Step(state, "")]
        self._at = 0

    @property
    def state(self) -> S:
        return self._steps[self._at].state

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._at].label if self._at else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._at + 1].label if self._at + 1 < len(self._steps) else None

    @property
    def last(self) -> tuple[S, Command[S], Mapping[str, Any]] | None:
        """The state before this one, with the command and the answers that led from it."""
        step = self._steps[self._at]
        return (
            (self._steps[self._at - 1].state, step.command, step.answers) if step.command else None
        )

    def push(
        self,
        state: S,
        label: str,
        command: Command[S] | None = None,
        answers: Mapping[str, Any] | None = None,
    ) -> None:
        self._at += 1
        self._steps[self._at :] = [Step(state, label, command, answers or {})]

    def undo(self) -> None:
        self._at = max(self._at - 1, 0)

    def redo(self) -> None:
        self._at = min(self._at + 1, len(self._steps) - 1)
