"""Dice as people write them: `2d6+3`, `d20`, `1d8 + 2d4 - 1` or a plain number."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Self

from pydantic_core import core_schema

from atomic_desktop.core.numbers import Term, terms, total
from atomic_desktop.core.pydantic_adapter import stored_as

MOST_DICE = 1000
MOST_FACES = 1000
_MOST_GROUPS = 20


@dataclass(frozen=True, slots=True)
class Dice:
    groups: tuple[tuple[int, int], ...] = ()
    """Pairs of (count, faces)."""
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError` with a reason fit to show."""
        return cls.of(terms(text))

    @classmethod
    def of(cls, parts: list[Term]) -> Self:
        added = total(parts)
        groups, plus = added.dice, int(added.number)
        if len(groups) > _MOST_GROUPS:
            raise ValueError(f"At most {_MOST_GROUPS} sets of dice can be added up")
        if any(count < 1 or not 2 <= faces <= MOST_FACES for count, faces in groups):
            raise ValueError(f"Roll at least one die, with 2 to {MOST_FACES} faces")
        if sum(count for count, _ in groups) > MOST_DICE or abs(plus) > 999_999:
            raise ValueError(f"At most {MOST_DICE} dice and 999999 can be added up")
        return cls(groups, plus)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{faces}" for count, faces in self.groups)
        if not dice:
            return str(self.plus)
        return f"{dice}{self.plus:+}" if self.plus else dice

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.groups + other.groups, self.plus + other.plus)

    def times(self, number: int) -> "Dice":
        return Dice(tuple((n * number, faces) for n, faces in self.groups), self.plus * number)

    @property
    def bare(self) -> "Dice":
        """The dice without the number that is added to them."""
        return Dice(self.groups)

    @property
    def lowest(self) -> int:
        return sum(count for count, _ in self.groups) + self.plus

    @property
    def highest(self) -> int:
        return sum(count * faces for count, faces in self.groups) + self.plus

    @property
    def average(self) -> float:
        return (self.lowest + self.highest) / 2

    def roll(self, random: Random) -> int:
        return self.plus + sum(
            random.randint(1, faces) for count, faces in self.groups for _ in range(count)
        )

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return stored_as(cls, core_schema.str_schema(max_length=400), _parsed, str)


_parsed = lru_cache(maxsize=256)(Dice.parse)
"""Cached, because a file holds the same few dice many times."""
D20 = Dice(((1, 20),))
