"""One roll with all its working, and the aspects that can be invoked on it."""

from typing import Annotated, Literal

from pydantic import Field

from atomic_desktop.atlanta.model.fate_dice import Throw
from atomic_desktop.atlanta.model.opponent import Consequence
from atomic_desktop.atlanta.model.outcomes import RAISE, Result, options, outcome_of
from atomic_desktop.atlanta.model.terms import (
    Few,
    Footing,
    Outcome,
    Purpose,
    Rating,
    Slot,
    Stat,
    Target,
)
from atomic_desktop.core.model import Count, Frozen, Name, Number


class Aspect(Frozen):
    name: Name
    kind: Literal["aspect", "boost", "bad"] = "aspect"
    free_uses: Few = 0
    """Free invokes. They are the GM's on a bad aspect, and the players' on any other."""
    holder: Count | None = None
    """The id of the character who has it. None is the scene."""
    unnamed: bool = False
    """A boost that nobody has named, which a post calls just "a boost"."""


def new_boost(holder: int, name: str = "") -> Aspect:
    return Aspect(name=name or "Boost", kind="boost", free_uses=1, holder=holder, unnamed=not name)


class Invoked(Frozen):
    name: Name
    paid: Literal["free", "fate", "gm"]
    """The GM's free use raises the target."""
    reroll: bool = False
    aspect: Count | None = None
    boost: Aspect | None = None
    """The boost that vanished, in case it has to come back."""


class Picks(Frozen):
    """What the player and the GM decide about a result."""

    choice: int | None = None
    names: tuple[Name, ...] = ()
    """The names of the new aspects."""
    boost: Name = ""
    threat: Name = ""
    ends: Count | None = None
    """The id of the bad aspect that is removed as the threat."""
    lowers: Stat | None = None
    consequence: Consequence | None = None
    """Replaces the opponent's own consequence for this roll."""


class FateRoll(Frozen):
    id: Count = 0
    """The log index of the roll's first entry."""
    character: Count
    who: Name
    opponent: Count
    whom: Name
    purpose: Purpose
    footing: Footing
    slot: Slot | None
    """None for a Defend with no approach left."""
    approach: Name = ""
    rating: Rating = 0
    spends: bool = False
    stunts: tuple[tuple[Name, Rating], ...] = ()
    invokes: tuple[Invoked, ...] = ()
    extra: Rating = 0
    dice: Throw = Field(default_factory=lambda: Throw(sum=0))
    stat: Target
    base: Number
    raised: Count = 0
    """Added to the target by a setback, or by the failure that caused this Defend."""
    choice: Annotated[int, Field(ge=0, le=1)] = 0
    cause: Count | None = None
    """The roll whose consequences this Defend meets, or whose successes this roll would keep."""
    stake: Few = 0
    """The most successes lost by failing to resist."""
    meanwhile: Result | None = None
    """While a correction leaves the player a choice: what stands of the earlier result."""

    @property
    def staked(self) -> int:
        """The roll whose successes this one decides."""
        return self.cause if self.purpose == "resist" and self.cause is not None else self.id

    @property
    def bonus(self) -> int:
        invoked = sum(2 for each in self.invokes if each.paid != "gm" and not each.reroll)
        return self.rating + sum(bonus for _, bonus in self.stunts) + invoked + self.extra

    @property
    def total(self) -> int:
        return self.dice.sum + self.bonus

    @property
    def target(self) -> int:
        return self.base + self.raised + sum(RAISE for each in self.invokes if each.paid == "gm")

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.total, self.target)

    @property
    def options(self) -> tuple[Result, ...]:
        return options(self.footing, self.purpose, self.outcome)

    @property
    def result(self) -> Result:
        return self.meanwhile or self.options[min(self.choice, len(self.options) - 1)]

    @property
    def harm(self) -> int:
        return self.result.harm * (self.target - self.total)
