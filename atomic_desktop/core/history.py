"""Undo and redo, as a list of snapshots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from atomic_desktop.core.commands import IN_PLAY, Command, CommandContext, S


@dataclass(frozen=True, slots=True)
class HistoryStep(Generic[S]):
    state: S
    label: str
    command: Command[S] | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    context: CommandContext = IN_PLAY
    before: S | None = None
    """The state that the step was made on. None for the state that the history starts with."""
    revision: object = field(default_factory=object)
    """Shared by neighbouring steps that hold the same content."""


class History(Generic[S]):
    def __init__(self, state: S) -> None:
        self._steps = [HistoryStep(state, "")]
        self._at = 0
        self.state = state

    def look_at(self, state: S) -> None:
        """Swaps in the same content held in another way, such as with another scene open.

        That is no step. Undo and Redo give the state as their step had it.
        """
        self.state = state

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._at].label if self._at else None

    @property
    def redo_label(self) -> str | None:
        return self.next_step.label if self.next_step else None

    @property
    def last(self) -> tuple[S, Command[S], Mapping[str, Any]] | None:
        """The previous state, with the command and the answers that led from there to this one."""
        step = self.step
        if step.command is None or step.before is None:
            return None
        return step.before, step.command, step.answers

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
            step = self._steps[at]
            assert step.before is not None
            yield step.before, step

    def push(
        self,
        state: S,
        label: str,
        command: Command[S] | None = None,
        answers: Mapping[str, Any] | None = None,
        context: CommandContext = IN_PLAY,
    ) -> None:
        revision = self.step.revision if state is self.state else object()
        step = HistoryStep(state, label, command, answers or {}, context, self.state, revision)
        self._at += 1
        self._steps[self._at :], self.state = [step], state

    def join_last_two(self) -> None:
        """Makes one step of the last two, as for text that is kept while it is being typed."""
        earlier, later = self._steps[self._at - 1 :]
        self._at -= 1
        self._steps[self._at :] = [replace(later, before=earlier.before, command=None)]

    def undo(self) -> None:
        if (before := self.step.before) is not None:
            self._at, self.state = self._at - 1, before

    def redo(self) -> None:
        if step := self.next_step:
            self._at, self.state = self._at + 1, step.state
