"""Public events in words, for the players' log and for call-outs."""

from collections.abc import Iterable
from typing import assert_never

from atomic_desktop.atomic.model.events import actions, combat, gm, movement, party
from atomic_desktop.atomic.model.events.base import SUCCESSES, Known, Told
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.powers import MODIFIERS, Effect, EffectKind
from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.atomic.text.descriptions import EFFECTS, effect_text
from atomic_desktop.atomic.text.log import (
    attack_text,
    check_text,
    line_of,
    roll_text,
    use_text,
    walk_text,
)
from atomic_desktop.atomic.text.party import group_check_text
from atomic_desktop.atomic.views.public_event_types import (
    PlainEvent,
    PublicAttack,
    PublicCheck,
    PublicEffect,
    PublicEvent,
    PublicGroupCheck,
    PublicHpChange,
    PublicJourney,
    PublicRoll,
    PublicUse,
    PublicWalk,
)
from atomic_desktop.atomic.views.public_events import public_events
from atomic_desktop.atomic.views.public_types import PublicLine

_ATTACK_SHOUTS = {"fumble": "Fumble!", "miss": "Miss", "hit": "Hit", "critical": "Critical!"}


def public_lines(entries: Iterable[Entry]) -> list[PublicLine]:
    return [line for event in public_events(entries) if (line := _line(event))]


def lines_in_full(entries: Iterable[Entry]) -> list[PublicLine]:
    """The lines for the GM's own call-outs: as if everyone were in the party and in sight."""

    def known(who: Who | None) -> Known | None:
        return Known(who.name, in_party=True, masked=False) if who else None

    return public_lines(
        entry.but(told=Told(actor=known(entry.actor), target=known(entry.target)))
        for entry in entries
        if entry.kind != "move"
    )


def public_effect(effect: Effect | Ongoing, *, numbers: bool) -> str | None:
    """An effect in words. None for a note without `numbers`, which is the GM's own."""
    if numbers:
        repeats = effect.kind in ("damage", "healing")
        return f"{effect_text(effect)} a round" if repeats else effect_text(effect)
    return None if effect.kind == "note" else _without_numbers(effect.kind, effect.harmful)


def effect_words(event: PublicEffect) -> str:
    if event.numbers:
        return public_effect(event.numbers, numbers=True) or ""
    return _without_numbers(event.effect_kind, event.harmful)


def attack_detail(attack: PublicAttack, *, number: bool = True) -> str:
    """The Power and the roll. Without `number`, the targets of one roll read the same."""
    parts = attack.power if attack.actor else "", _roll(attack.roll, number=number)
    return " · ".join(filter(None, parts))


def _without_numbers(kind: EffectKind, harmful: bool) -> str:
    name = EFFECTS[kind][0]
    if kind in ("damage", "healing"):
        return f"ongoing {kind}"
    if kind in MODIFIERS and (harmful or kind not in ("resistance", "bonus_hp")):
        return f"{name} {'penalty' if harmful else 'bonus'}"
    return name


def _roll(roll: PublicRoll, *, number: bool = True) -> str:
    if roll.natural is None or roll.total is None:
        return ""
    return roll_text(roll.natural, roll.total, roll.number if number else None)


def _line(event: PublicEvent) -> PublicLine | None:
    """An event's line, or None for an event that the players only watch, such as a foe's walk."""
    match event:
        case PublicWalk(actor=actor, cost=cost):
            return None if cost is None else PublicLine(event, actor, walk_text(actor, cost))
        case PublicUse(actor=actor, target=target, power=power):
            text = use_text(actor, "a Power" if power is None else power, target)
            return PublicLine(event, target or actor, text, shout=power or "")
        case PublicAttack(target=target, roll=PublicRoll(outcome=outcome)):
            text = attack_text(event.actor, event.power, target, outcome)
            shout, detail = _ATTACK_SHOUTS[outcome], attack_detail(event)
            return PublicLine(event, target, text, detail, shout=shout, outcome=outcome)
        case PublicCheck():
            return _check_line(event)
        case PublicGroupCheck():
            return PublicLine(event, None, group_check_text(event.skill))
        case PublicJourney():
            return PublicLine(event, None, f"The party goes to {event.place}")
        case PublicHpChange():
            return _hp_line(event)
        case PublicEffect():
            return _effect_line(event)
        case movement.DoorSwung():
            return None
        case _ if isinstance(event, PlainEvent):
            text, detail, tone, _ = line_of(event)
            tone = "result" if isinstance(event, gm.StatusChanged) else tone
            return PublicLine(event, event.target or event.actor, text, detail, tone, _shout(event))
        case _:
            assert_never(event)


def _shout(event: PlainEvent) -> str:
    match event:
        case actions.Spoke():
            return event.words
        case combat.WentDown():
            return event.state.title()
        case movement.FellIntoChasm():
            return "Fallen"
        case actions.TrapMet():
            return "Found!" if event.kind == "trap_found" else "Trap!"
        case party.Levelled():
            return f"Level {event.level}"
        case combat.Woke():
            return "Up"
        case combat.ReviveChecked():
            return "Sinks" if event.hp < 0 else "Wakes" if event.hp else "Holds on"
    return ""


def _check_line(event: PublicCheck) -> PublicLine:
    roller, roll, outcome = event.roller, _roll(event.roll), event.roll.outcome
    if event.kind == "reaction":
        return PublicLine(event, roller, f"{roller.name}: Reaction", roll, "result")
    success = outcome in SUCCESSES
    text = check_text(event.kind, roller, success, event.other, event.skill, event.bonus)
    if event.kind == "search":
        # Whether there was anything to find is the secret.
        return PublicLine(event, roller, text, roll, shout=str(event.roll.total))
    shout = "Success" if success else "Failure"
    if event.kind == "ledge":
        shout = "Holds on" if success else "Falls!"
    return PublicLine(event, event.other or roller, text, roll, shout=shout, outcome=outcome)


def _hp_line(event: PublicHpChange) -> PublicLine:
    amount, damage = event.amount, event.kind == "damage"
    if amount is None:
        change, shout = ("takes damage", "Hurt") if damage else ("is healed", "Healed")
    elif damage:
        change, shout = f"takes {amount} damage", f"−{amount}"
    else:
        change, shout = f"regains {amount} HP", f"+{amount}"
    return PublicLine(event, event.target, f"{event.target.name} {change}", "", "result", shout)


def _effect_line(event: PublicEffect) -> PublicLine | None:
    name, words = event.target.name, effect_words(event)
    if not words:
        return None
    ends = f"{name}’s {'Stance' if event.stance else words} ends"
    text = f"{name} gets {words}" if event.kind == "effect" else ends
    return PublicLine(event, event.target, text, "", "result")
