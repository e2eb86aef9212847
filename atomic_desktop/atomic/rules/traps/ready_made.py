"""Ready traps, scaled to the party."""

from typing import Literal

from atomic_desktop.atomic.model.character import tier_of
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.marker import Trap
from atomic_desktop.atomic.model.powers import Effect, Power
from atomic_desktop.core.dice import Dice

TrapKind = Literal["darts", "pit", "fire", "gas", "snare"]


def party_tier(encounter: Encounter) -> int:
    """The Tier of the PCs' average level."""
    levels = [token.sheet.level for token in encounter.party if token.sheet.is_pc]
    return tier_of(round(sum(levels) / len(levels))) if levels else 1


def ready_trap(kind: TrapKind, tier: int = 1) -> Trap:
    """A trap that hits about half the time, and that only a keen eye notices passively."""

    def damage(count: int, sides: int, rounds: int = 0) -> Effect:
        return Effect(dice=Dice(((count * tier, sides),)), rounds=rounds)

    held = Effect(kind="no_move", rounds=1)
    trap = Trap(power=Power(name=""), attack=1 + 4 * tier, tier=tier, notice=10 + 5 * tier)
    match kind:
        case "darts":
            return trap.but(power=Power(name="Dart trap", effects=(damage(3, 4),)), once=True)
        case "pit":
            return trap.but(power=Power(name="Pit", effects=(damage(2, 6), held)))
        case "fire":
            return trap.but(power=Power(name="Fire", effects=(damage(2, 6),)), trigger="both")
        case "gas":
            effects = damage(1, 6, rounds=2), Effect(kind="attack", amount=-tier, rounds=1)
            return trap.but(
                power=Power(name="Gas", trait="spirit", effects=effects), trigger="both"
            )
        case "snare":
            return trap.but(power=Power(name="Snare", trait="mind", effects=(held,)), once=True)
