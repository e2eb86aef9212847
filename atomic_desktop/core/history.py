"""Undo and redo, as a list of snapshots."""

from dataclasses import dataclass
from typing import Generic, TypeVar

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    state: S
    label: str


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

    def push(self, state: S, label: str) -> None:
        self._at += 1
        self._steps[self._at :] = [Step(state, label)]

    def undo(self) -> None:
        self._at = max(self._at - 1, 0)

    def redo(self) -> None:
        self._at = min(self._at + 1, len(self._steps) - 1)
