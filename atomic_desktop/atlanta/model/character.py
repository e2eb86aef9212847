"""A player's character, with what this combat has cost so far."""

from typing import Annotated, Self

from pydantic import Field

from atomic_desktop.atlanta.model.terms import APPROACHES, Action, Few, Purpose, Rating, Scale, Slot
from atomic_desktop.core.model import Count, Frozen, Name, Text


class Approach(Frozen):
    name: Name
    rating: Rating = 0
    spent: bool = False


class Condition(Frozen):
    name: Name
    absorbs: Few
    marked: bool = False


class Stunt(Frozen):
    name: Name
    text: Text = ""
    bonus: Rating = 0
    actions: tuple[Action, ...] = ()
    """The actions that the stunt fits. Empty means all, here and in `approaches`."""
    approaches: tuple[Slot, ...] = ()
    uses: Few | None = None
    used: Count = 0

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)

    def fits(self, purpose: Purpose, approach: int | None) -> bool:
        return (not self.actions or purpose in self.actions) and (
            not self.approaches or approach in self.approaches
        )


def rated(*ratings: int) -> tuple[Approach, ...]:
    return tuple(Approach(name=n, rating=r) for n, r in zip(APPROACHES, ratings, strict=True))


class Character(Frozen):
    name: Name
    icon: Name = "account"
    scale: Scale = "Mundane"
    approaches: Annotated[tuple[Approach, ...], Field(min_length=6, max_length=6)] = Field(
        default_factory=lambda: rated(3, 2, 2, 1, 1, 0)
    )
    aspects: tuple[Name, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    fate_points: Few = 3
    stress_boxes: Annotated[int, Field(ge=0, le=30)] = 6
    stress: Few = 0
    conditions: tuple[Condition, ...] = Field(
        default_factory=lambda: (
            Condition(name="In Peril", absorbs=4),
            Condition(name="Doomed", absorbs=6),
        )
    )
    setback: Count = 0
    """Added to the target of the next action."""
    taken_out: bool = False

    @property
    def approaches_left(self) -> tuple[int, ...]:
        return tuple(at for at, each in enumerate(self.approaches) if not each.spent)

    @property
    def stress_left(self) -> int:
        return max(self.stress_boxes - self.stress, 0)

    @property
    def capacity(self) -> int:
        """The most shifts that can still be absorbed."""
        return self.stress_left + sum(each.absorbs for each in self.conditions if not each.marked)

    def rested(self) -> Self:
        """The character ready for the next combat. Conditions and fate points stay as they are."""
        return self.but(
            approaches=tuple(each.but(spent=False) for each in self.approaches),
            stunts=tuple(each.but(used=0) for each in self.stunts),
            stress=0,
            setback=0,
            taken_out=False,
        )

    def with_item(self, field: str, at: int, **changes: object) -> Self:
        """A copy with one approach, stunt or condition changed. Raises `ValidationError`."""
        items = getattr(self, field)
        return self.but(**{field: (*items[:at], items[at].edited(**changes), *items[at + 1 :])})
