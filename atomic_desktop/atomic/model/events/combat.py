"""Events of Powers and attacks, and of the damage, healing and effects that follow."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from atomic_desktop.atomic.model.events.area import Area, spaces_in
from atomic_desktop.atomic.model.events.base import Check, Event, FromTo, Interaction, TargetEvent
from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import Count, Text

CauseKind = Literal["power", "effect", "fall", "gm"]
DownState = Literal["dying", "unconscious", "dead", "out"]


class HpPart(NamedTuple):
    """One named part of a sum of damage or healing."""

    label: Text
    amount: int
    is_dice: bool = False


def dice_part(dice: Dice, rolled: int) -> HpPart:
    return HpPart(str(dice), rolled, bool(dice.groups))


class PowerUsed(Event):
    """Any use but a single rolled attack, which has only its `Attacked`."""

    kind: Literal["use"] = "use"
    actor: Who | None = None
    target: Who | None = None
    """Only for a Power with one target and no area."""
    power: Text
    reached: int
    """How many characters the Power reached."""
    area: Area = ()
    origins: tuple[Space, ...] = ()
    """Where each area or aura spreads from."""
    results: Count = 0
    """How many of the next entries came of this one."""

    @property
    def spaces(self) -> Iterable[Space]:
        return spaces_in(self.area)


class Attacked(Interaction, FromTo):
    """From the attacker's Space to the target's."""

    kind: Literal["attack"] = "attack"
    power: Text
    check: Check
    results: Count = 0
    """How many of the next entries came of this one."""


class HpChanged(Interaction):
    kind: Literal["damage", "healing"]
    cause: CauseKind
    power: Text = ""
    """The name of the Power or effect that is the cause."""
    effect_id: int | None = None
    """The running effect that is the cause."""
    amount: int
    hp: int = 0
    """By how much the target's Hit Points really changed."""
    parts: tuple[HpPart, ...] = ()
    alone: bool = False
    """No action led to this, as with bleeding."""


class EffectGained(Interaction):
    kind: Literal["effect"] = "effect"
    effect: Ongoing
    alone: bool = False
    """No action led to this."""


class EffectEnded(TargetEvent):
    kind: Literal["effect_end"] = "effect_end"
    effect: Ongoing
    alone: bool = False
    """No action led to this."""


class BonusHpKept(Interaction):
    """A Power gives no bonus HP, because the target holds more."""

    kind: Literal["keeps_bonus_hp"] = "keeps_bonus_hp"
    power: Text
    held: int


class WentDown(TargetEvent):
    kind: Literal["down"] = "down"
    state: DownState


class ReviveChecked(TargetEvent):
    kind: Literal["revive"] = "revive"
    natural: int
    hp: int = 0
    """By how much the target's Hit Points changed."""


class Woke(TargetEvent):
    kind: Literal["wakes"] = "wakes"
    new_hp: int


class Rested(TargetEvent):
    kind: Literal["rest"] = "rest"
    hp: int = 0
    """By how much the target's Hit Points changed."""
