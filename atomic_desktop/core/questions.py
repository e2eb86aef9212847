"""What a command may need from the table before it can finish."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from atomic_desktop.core.dice import Dice

A = TypeVar("A")


@dataclass(frozen=True)
class Question(Generic[A]):
    key: str
    """An id that is the same each time the command runs, so that an answer finds its question."""
    prompt: str
    so_far: Any = field(default=None, kw_only=True, compare=False, repr=False)
    """The state that a command of several steps has reached, to show while the question is open."""

    def fault(self, answer: A) -> str | None:
        """The reason why `answer` is not valid, or None."""
        raise NotImplementedError

    def buttons(self) -> Mapping[str, A]:
        """Answers to offer by name, for a question that is otherwise answered on the map."""
        return {}

    def forced(self) -> A | None:
        """The answer, if just one is possible without an override."""
        return None

    def default(self) -> A | None:
        """The answer for a script that gives none, if there is one that can do no harm."""
        return None


@dataclass(frozen=True)
class Roll(Question[int]):
    """A request for a roll. The answer is the sum of the faces, before the bonus."""

    dice: Dice
    bonus: int = 0
    """The sheet's bonus, which a player adds before calling out a total."""
    typed: bool = False
    """Whether real dice are rolled and the GM types the result."""
    note: str = ""
    """What the app adds beyond the bonus."""
    chance: float | None = None
    """The chance of success, for a check against a number."""
    ahead: "Callable[[], DamageAhead] | None" = field(default=None, compare=False, repr=False)
    """For an attack: what follows it, so that one typed line can answer both."""

    def fault(self, answer: int) -> str | None:
        low, high = self.dice.lowest, self.dice.highest
        if isinstance(answer, int) and low <= answer <= high:
            return None
        return f"{self.dice} gives {low} to {high}, not {answer}"


@dataclass(frozen=True)
class DamageAhead:
    """The damage rolls that a hit will ask for, and the faces of the d20 that need none."""

    rolls: tuple[Roll, ...]
    misses: frozenset[int]
    criticals: frozenset[int]


@dataclass(frozen=True)
class Choice(Question[int]):
    """A choice of options, answered with an index. The first option is the default."""

    options: tuple[str, ...]
    keys: str = field(default="", kw_only=True)
    """A letter for each option, if the keyboard should answer at one press."""

    def fault(self, answer: int) -> str | None:
        return None if answer in range(len(self.options)) else "That is not one of the choices"


@dataclass(frozen=True)
class Offer(Question[Dice]):
    """Dice that the GM may accept or change."""

    dice: Dice
    drops_at: int | None = None
    """The damage that would take down the target of these dice, if the target is standing."""

    def fault(self, answer: Dice) -> str | None:
        return None if isinstance(answer, Dice) else "Answer with dice, such as 2d6"
