"""The odds and effects of a roll, in the few words that fit the card."""

from atomic_desktop.atomic.model.modifiers import Modifier
from atomic_desktop.atomic.rules.odds import Odds
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.text.descriptions import condition_text, effect_text
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.text import counted, percent, signed

_ON = {
    "attack": "Att",
    "defenses": "Def",
    "damage_bonus": "damage",
    "resistance": "resisted",
}


def needs_of(strike: Strike, odds: Odds) -> str:
    if not strike.rolled:
        if strike.hit_faces is not None and all(each.only_on_hit for each in strike.effects):
            return "Only on a hit"
        return "Unless the roll is a Fumble" if strike.follows_roll else "No roll needed"
    verb = "to succeed" if strike.critical is None else "to hit"
    if odds.needs is None:
        return "No face succeeds"
    return f"{verb}, on a 20" if odds.needs == 20 else f"{verb}, on {odds.needs} or more"


def effects_of(strike: Strike) -> list[str]:
    added = {"damage": sum(n for _, n in strike.damage_parts()), "healing": strike.healing}
    rolled = [
        f"{strike.dice(kind) + Dice(plus=n)} {kind}"
        + _lasts(max(effect.rounds for effect in strike.effects if effect.kind == kind))
        for kind, n in added.items()
        if strike.has(kind)
    ]
    others = (effect for effect in strike.effects if effect.kind not in added)
    return rolled + [effect_text(it) + _lasts(it.rounds) + condition_text(it) for it in others]


def _lasts(rounds: int) -> str:
    return f" for {counted(rounds, 'round')}" if rounds else ""


def outlook_of(strike: Strike, odds: Odds) -> list[str]:
    parts = [f"{odds.damage:.1f} damage on average"] if strike.has("damage") else []
    if odds.drop is not None:
        parts.append(f"{percent(odds.drop)} to drop")
    if odds.over is not None:
        parts.append(f"{percent(odds.over)} to send it over the ledge")
    if strike.rolled and odds.critical > 0.051:
        parts.append(f"{percent(odds.critical)} Critical")
    return parts


def amount_of(modifier: Modifier) -> tuple[str, str]:
    if modifier.ticked and not modifier.counts:
        return "does not stack", "muted"
    helps = (modifier.amount > 0) == (modifier.on in ("attack", "damage_bonus"))
    role = ("good" if helps else "accent") if modifier.ticked else "muted"
    return f"{signed(modifier.amount)} {_ON[modifier.on]}", role
