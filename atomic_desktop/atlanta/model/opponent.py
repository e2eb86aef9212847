"""An opponent: four numbers, a consequence and its triggers. It never rolls."""

from typing import Annotated, Literal, Self

from pydantic import Field

from atomic_desktop.atlanta.model.terms import (
    MOST,
    Action,
    Few,
    Purpose,
    Rating,
    Scale,
    Stat,
    Target,
    same_name,
)
from atomic_desktop.core.model import Count, Frozen, Name, Text

Status = Literal["fighting", "eliminated", "fled", "surrendered"]
Positive = Annotated[int, Field(ge=1, le=MOST)]
ALL = MOST
"""The value of `Reaction.negate` that negates every success."""


class Consequence(Frozen):
    kind: Literal["defend", "raise", "aspect"] = "defend"
    stat: Stat = "danger"
    amount: Positive = 1
    aspect: Name = "Off Balance"

    def same_as(self, other: Self) -> bool:
        """Whether the two are equal, ignoring the fields that their kind does not use."""
        used = {"defend": (), "raise": ("stat", "amount"), "aspect": ("aspect",)}[self.kind]
        return all(getattr(self, name) == getattr(other, name) for name in ("kind", *used))


class Reaction(Frozen):
    """What a trigger does. Its fields can be combined."""

    narration: Text = ""
    """The only words of a trigger that a post ever holds."""
    negate: Few = 0
    unless: Target | None = None
    """The player keeps the successes by reaching this stat with a roll."""
    face: bool = False
    stat: Stat | None = None
    amount: Rating = 1
    aspect: Name = ""
    leaves: Literal["fled", "surrendered"] | None = None


class Trigger(Frozen):
    name: Name
    kind: Literal["success", "approach", "fiction"] = "success"
    successes: Positive = 2
    approach: Name = "Force"
    action: Action | None = None
    """None is any action that the player chooses to take, so not Defend."""
    cue: Text = ""
    """For a fiction trigger: what the GM is watching for."""
    reaction: Reaction = Field(default_factory=Reaction)
    fired: bool = False
    """A success trigger fires once."""

    def answers(self, purpose: Purpose, approach: str) -> bool:
        fits = purpose == self.action if self.action else purpose not in ("defend", "resist")
        return self.kind == "approach" and fits and same_name(approach, self.approach)


class Opponent(Frozen):
    name: Name
    icon: Name = "skull"
    scale: Scale = "Mundane"
    toughness: Positive = 3
    power: Rating = 2
    tactics: Rating = 2
    danger: Rating = 2
    hidden: tuple[Stat, ...] = ()
    consequence: Consequence = Field(default_factory=Consequence)
    triggers: tuple[Trigger, ...] = ()
    successes: Count = 0
    """Successes won against it, even beyond its Toughness: a negation may take some back."""
    shifted: dict[Stat, Annotated[int, Field(ge=-2 * MOST, le=2 * MOST)]] = {}  # noqa: RUF012
    """How far the combat has moved each stat, so that the library keeps the first numbers."""
    status: Status = "fighting"

    @property
    def fighting(self) -> bool:
        return self.status == "fighting"

    @property
    def beaten(self) -> bool:
        return self.successes >= self.toughness

    def stat(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value

    def rested(self) -> Self:
        return self.but(
            **{stat: bounded(stat, self.stat(stat) - by) for stat, by in self.shifted.items()},
            triggers=tuple(each.but(fired=False) for each in self.triggers),
            successes=0,
            shifted={},
            status="fighting",
        )


def bounded(stat: Stat, value: int) -> int:
    return max(1 if stat == "toughness" else -MOST, min(value, MOST))
