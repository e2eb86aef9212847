"""What a command may need from the table before it can finish."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from atomic_desktop.core.dice import Dice

A = TypeVar("A")


@dataclass(frozen=True)
class Question(Generic[A]):
    key: str
    """The same each time that the command runs, so that an answer finds its question."""
    prompt: str
    so_far: Any = field(default=None, kw_only=True, compare=False, repr=False)
    """The state that a command of several steps has reached, to be shown while it waits."""

    def fault(self, answer: A) -> str | None:
        """Why this cannot be the answer, if it cannot."""
        raise NotImplementedError

    def buttons(self) -> Mapping[str, A]:
        """Answers to offer by name, for a question that is otherwise answered on the map."""
        return {}

    def forced(self) -> A | None:
        """The only answer that needs no override, if there is no other."""
        return None


@dataclass(frozen=True)
class Roll(Question[int]):
    """Answered with the sum of the faces, before the bonus."""

    dice: Dice
    bonus: int = 0
    """From the sheet: what a player adds before calling out a total."""
    typed: bool = False
    """The table rolls this one and the GM types it."""
    note: str = ""
    """What the app adds beyond the bonus."""
    chance: float | None = None
    """That it succeeds, if it is a check against a number."""

    def fault(self, answer: int) -> str | None:
        low, high = self.dice.lowest, self.dice.highest
        if isinstance(answer, int) and low <= answer <= high:
            return None
        return f"{self.dice} gives {low} to {high}, not {answer}"


@dataclass(frozen=True)
class Choice(Question[int]):
    """Answered with the index of an option. The first is the usual one."""

    options: tuple[str, ...]

    def fault(self, answer: int) -> str | None:
        return None if answer in range(len(self.options)) else "That is not one of the choices"


@dataclass(frozen=True)
class Offer(Question[Dice]):
    """Dice that the GM may accept or change."""

    dice: Dice
    drops_at: int | None = None
    """The damage that takes down whoever suffers them, if they are standing."""

    def fault(self, answer: Dice) -> str | None:
        return None if isinstance(answer, Dice) else "Answer with dice, such as 2d6"
