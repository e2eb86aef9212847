"""Powers, items and Specialties, as a sheet gives them."""

from typing import Annotated, Literal

from pydantic import Field

from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import Count, Frozen, Name, Number, Text

TraitName = Literal["body", "mind", "spirit"]
ModifierType = Literal["power", "active", "combat", "environmental", "gm", "stance"]
Maneuver = Literal[
    "knock_around", "exploit_weakness", "head_games", "reckless_offense", "careful_defense",
    "parley",
]  # fmt: skip
EffectKind = Literal[
    "damage", "healing", "attack", "defenses", "speed", "damage_bonus", "resistance", "bonus_hp",
    "move_enemy", "move_ally", "teleport_ally", "raise_dead", "note", "no_actions", "no_move",
]  # fmt: skip
Trigger = Literal["enter", "start", "both"]
"""What sets off an area: entering it, starting a turn in it, or either."""
Reach = Annotated[int, Field(ge=0, le=500)]
MODIFIERS = frozenset({"attack", "defenses", "speed", "damage_bonus", "resistance", "bonus_hp"})
"""The kinds whose amount is a bonus or a penalty."""
ALLY_MOVES = frozenset({"move_ally", "teleport_ally"})


def is_harmful(kind: EffectKind, amount: int) -> bool:
    if kind in MODIFIERS:
        return amount < 0
    return kind in ("damage", "move_enemy", "no_actions", "no_move")


class Targets(Frozen):
    kind: Literal["self", "creatures", "area", "spaces", "aura"] = "creatures"
    count: Annotated[int, Field(ge=1, le=100)] = 1
    """How many creatures or Spaces, the side of an area, or the reach of an aura."""
    range: Reach = 1
    who: Literal["all", "allies", "enemies"] = "all"
    """Whom an area, an aura or chosen Spaces catch."""

    @property
    def on_the_ground(self) -> bool:
        return self.kind in ("area", "spaces")


class Effect(Frozen):
    kind: EffectKind = "damage"
    targets: Targets = Field(default_factory=Targets)
    dice: Dice = Dice()
    """For damage and healing."""
    amount: Number = 0
    """A bonus, a penalty when below 0, or the Spaces moved."""
    rounds: Count = 0
    """The duration, where 0 is instant."""
    type: ModifierType = "power"
    text: Text = ""
    only_on_hit: bool = False
    """For an effect on the user or an ally: whether it needs the Power to hit an enemy."""

    @property
    def harmful(self) -> bool:
        return is_harmful(self.kind, self.amount)


class Specialty(Frozen):
    """What is added to a Maneuver's base."""

    name: Name = ""
    maneuver: Maneuver = "knock_around"
    creatures: Annotated[int, Field(ge=0, le=20)] = 0
    range: Annotated[int, Field(ge=0, le=100)] = 0
    amount: Annotated[int, Field(ge=0, le=100)] = 0
    """More Spaces moved, or a larger bonus or penalty."""


class LastingArea(Frozen):
    """How a Power's square areas and chosen Spaces stay on the map after it is used."""

    rounds: Annotated[int, Field(ge=1, le=1_000_000)] = 2
    trigger: Trigger = "both"


class Power(Frozen):
    name: Name
    trait: TraitName = "body"
    at_will: bool = True
    effects: Annotated[tuple[Effect, ...], Field(max_length=20)] = ()
    critical: Annotated[int, Field(ge=2, le=20)] = 20
    """The lowest Critical face. The sheet's own counts if that is lower."""
    enhances: Specialty | None = None
    leaves: LastingArea | None = None
    icon: Name = ""


class Item(Frozen):
    power: Power
    kind: Literal["disposable", "magic"] = "disposable"
    charges: Count | None = 1
    """The charges left, or None for an item that never runs out."""
