"""Tokens, effects and Powers in words."""

from atomic_desktop.atomic.model.events.combat import DownState
from atomic_desktop.atomic.model.marker import Trap
from atomic_desktop.atomic.model.powers import Effect, EffectKind, Power, Targets, Trigger
from atomic_desktop.atomic.model.token import Ongoing, Token
from atomic_desktop.core.text import counted, signed

EFFECTS: dict[EffectKind, tuple[str, str]] = {
    "damage": ("Damage", "water"),
    "healing": ("Healing", "heart-plus"),
    "attack": ("Attack", "sword"),
    "defenses": ("Defenses", "shield-half-full"),
    "speed": ("Speed", "run-fast"),
    "damage_bonus": ("Damage dealt", "flash"),
    "resistance": ("Resistance", "shield-star"),
    "bonus_hp": ("Bonus HP", "heart-circle"),
    "move_enemy": ("Move Enemy", "arrow-expand-right"),
    "move_ally": ("Move Ally", "account-arrow-right"),
    "teleport_ally": ("Teleport Ally", "creation"),
    "raise_dead": ("Raise the Dead", "weather-sunset-up"),
    "note": ("Note", "note-text"),
    "no_actions": ("No Actions", "cancel"),
    "no_move": ("Cannot Move", "anchor"),
}
"""The name and the icon of each kind."""
TRIGGERS: dict[Trigger, str] = {
    "enter": "on entering",
    "start": "on starting a turn there",
    "both": "on entering or starting a turn there",
}


def hp_text(hp: int, full: int) -> str:
    return f"{hp} / {full}".replace("-", "−")


def state_of(token: Token) -> str:
    if token.status == "fallen" or token.hp > 0:
        return "" if token.status == "fighting" else token.status
    return down_state(token)


def down_state(token: Token) -> DownState:
    if token.dead:
        return "dead" if token.sheet.is_pc else "out"
    return "dying" if token.dying else "unconscious"


def effect_icon(effect: Effect | Ongoing) -> str:
    return EFFECTS[effect.kind][1]


def effect_text(effect: Effect | Ongoing) -> str:
    name = EFFECTS[effect.kind][0]
    match effect.kind:
        case "damage" | "healing":
            return f"{effect.dice} {name.lower()}"
        case "attack" | "defenses" | "speed" | "damage_bonus":
            return f"{name} {signed(effect.amount)}"
        case "note":
            return effect.text or name
        case "raise_dead" | "no_actions" | "no_move":
            return name
        case _:
            return f"{name} {effect.amount}"


def condition_text(effect: Effect) -> str:
    return " only on a hit" if effect.only_on_hit else ""


def time_left(effect: Ongoing, bearer: Token) -> str:
    rounds = f"{counted(effect.left, 'round')} left"
    if effect.kind in ("damage", "healing"):
        return f"{rounds}, at the {'start' if effect.harmful else 'end'} of {bearer.name}’s turn"
    if effect.left == 1 and effect.clock == "source_start" and effect.given_in is None:
        if effect.source:
            return f"Until {effect.source.name}’s next turn"
        return f"Until {bearer.name} has had a turn"
    return rounds


def targets_text(targets: Targets) -> str:
    count, who = targets.count, "" if targets.who == "all" else f" ({targets.who})"
    match targets.kind:
        case "self":
            return "self"
        case "aura":
            return f"aura {count}{who}"
        case "area":
            return f"{count}×{count} area{who}, range {targets.range}"
        case "spaces":
            return f"{counted(count, 'Space')}{who}, range {targets.range}"
        case "creatures":
            return f"{f'{count} creatures, ' if count > 1 else ''}range {targets.range}"


def power_text(power: Power) -> str:
    """A Power in one line, such as "2d6 damage for 3 rounds · range 1"."""
    by_targets: dict[Targets, list[str]] = {}
    for effect in power.effects:
        by_targets.setdefault(effect.targets, []).append(_effect_in_full(effect))
    parts = [f"{', '.join(does)} · {targets_text(at)}" for at, does in by_targets.items()]
    if (area := power.leaves) and any(at.on_the_ground for at in by_targets):
        rounds = counted(area.rounds, "round")
        parts.append(f"the area stays {rounds}, and acts again {TRIGGERS[area.trigger]}")
    return "; ".join(parts)


def trap_text(trap: Trap) -> str:
    """What a trap does, such as "+5 against Body: 2d6 damage"."""
    bonus = f" (damage {signed(trap.damage)})" if trap.damage else ""
    does = ", ".join(map(_effect_in_full, trap.power.effects))
    return f"{signed(trap.attack)} against {trap.power.trait.title()}: {does}{bonus}"


def _effect_in_full(effect: Effect) -> str:
    lasts = f" for {counted(effect.rounds, 'round')}" if effect.rounds else ""
    return effect_text(effect) + lasts + condition_text(effect)
