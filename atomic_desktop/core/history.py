"""Undo and redo, as a list of snapshots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from atomic_desktop.core.commands import IN_PLAY, Command, CommandContext, S


@dataclass(frozen=True, slots=True)
class HistoryStep(Generic[S]):
    state: S
    label: str
    command: Command[S] | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    context: CommandContext = IN_PLAY


class History(Generic[S]):
    def __init__(self, state: S) -> None:
        self._steps = [HistoryStep(state, "")]
        self._at = 0

    @property
    def state(self) -> S:
        return self._steps[self._at].state

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._at].label if self._at else None

    @property
    def redo_label(self) -> str | None:
        return self.next_step.label if self.next_step else None

    @property
    def last(self) -> tuple[S, Command[S], Mapping[str, Any]] | None:
        """The previous state, with the command and the answers that led from there to this one."""
        step = self._steps[self._at]
        return (
            (self._steps[self._at - 1].state, step.command, step.answers) if step.command else None
        )

    @property
    def step(self) -> HistoryStep[S]:
        """The step that Undo would take back."""
        return self._steps[self._at]

    @property
    def next_step(self) -> HistoryStep[S] | None:
        """The step that Redo would take."""
        return self._steps[self._at + 1] if self._at + 1 < len(self._steps) else None

    def backwards(self) -> Iterator[tuple[S, HistoryStep[S]]]:
        """Each step that is not undone, with the state before it. The latest comes first."""
        for at in range(self._at, 0, -1):
            yield self._steps[at - 1].state, self._steps[at]

    def push(
        self,
        state: S,
        label: str,
        command: Command[S] | None = None,
        answers: Mapping[str, Any] | None = None,
        context: CommandContext = IN_PLAY,
    ) -> None:
        self._at += 1
        self._steps[self._at :] = [HistoryStep(state, label, command, answers or {}, context)]

    def undo(self) -> None:
        self._at = max(self._at - 1, 0)

    def redo(self) -> None:
        self._at = min(self._at + 1, len(self._steps) - 1)
