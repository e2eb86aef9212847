"""The events that the players may know. `public_events` makes them."""

from dataclasses import dataclass
from typing import Literal

from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.events import (
    actions,
    battle,
    combat,
    gm,
    handouts,
    loot,
    movement,
    party,
)
from atomic_desktop.atomic.model.events.area import Area
from atomic_desktop.atomic.model.events.base import Outcome
from atomic_desktop.atomic.model.powers import EffectKind
from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.atomic.text.log import CheckKind
from atomic_desktop.board.model.spaces import Space


@dataclass(frozen=True, slots=True)
class PublicRoll:
    """A d20 roll. Each number is None if it is a secret."""

    outcome: Outcome
    natural: int | None = None
    total: int | None = None
    number: int | None = None
    """What the total had to meet."""


@dataclass(frozen=True, slots=True)
class PublicWalk:
    actor: Who
    stretches: tuple[tuple[Space, ...], ...]
    """Each unbroken part of the path that was in sight."""
    cost: int | None
    """Told only for the party."""
    kind: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class PublicUse:
    actor: Who
    target: Who | None
    power: str | None
    """None for a masked actor, whom the name would give away."""
    area: Area
    origins: tuple[Space, ...]
    kind: Literal["use"] = "use"


@dataclass(frozen=True, slots=True)
class PublicAttack:
    actor: Who | None
    """None for a trap."""
    target: Who
    power: str
    """Empty for a masked actor, whom the name would give away."""
    roll: PublicRoll
    start: Space | None
    end: Space | None
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class PublicCheck:
    """A d20 roll that is not an attack."""

    kind: CheckKind | Literal["reaction"]
    roller: Who
    roll: PublicRoll
    other: Who | None = None
    """The ally who is aided, or the listener to a plea."""
    skill: Skill | None = None
    bonus: int = 0
    """What Aid Another gives."""


@dataclass(frozen=True, slots=True)
class PublicGroupCheck:
    """It has no counts, since those would include a roller whom the players cannot see."""

    skill: Skill
    kind: Literal["group_check"] = "group_check"


@dataclass(frozen=True, slots=True)
class PublicJourney:
    place: str
    """The scene's public title."""
    kind: Literal["travels"] = "travels"


@dataclass(frozen=True, slots=True)
class PublicHpChange:
    kind: Literal["damage", "healing"]
    target: Who
    amount: int | None
    """None if it is a secret."""
    ongoing: bool = False
    """The damage came from an effect that lasts."""


@dataclass(frozen=True, slots=True)
class PublicEffect:
    """An effect starts or ends."""

    kind: Literal["effect", "effect_end"]
    target: Who
    effect_kind: EffectKind
    harmful: bool
    stance: bool
    numbers: Ongoing | None
    """The effect's amount, dice and text, without its name or source. None if they are secret."""


PlainEvent = (
    battle.BattleStarted
    | battle.RoundStarted
    | battle.TimePassed
    | battle.OrderChanged
    | battle.BattleEnded
    | battle.ParleyJudged
    | battle.ParleyBroken
    | movement.AltitudeChanged
    | movement.Pushed
    | movement.Carried
    | movement.Fell
    | movement.FellIntoChasm
    | movement.DoorSwung
    | combat.WentDown
    | combat.ReviveChecked
    | combat.Woke
    | combat.Rested
    | actions.Revealed
    | actions.TrapMet
    | actions.ItemHandled
    | actions.Spoke
    | loot.Handed
    | handouts.HandoutShown
    | party.Levelled
    | gm.StatusChanged
)
"""The public events that have the class of the GM's event."""
PublicEvent = (
    PublicWalk
    | PublicUse
    | PublicAttack
    | PublicCheck
    | PublicGroupCheck
    | PublicJourney
    | PublicHpChange
    | PublicEffect
    | PlainEvent
)
