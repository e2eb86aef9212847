"""Log entries in words."""

from collections.abc import Iterable

from atomic_desktop.atomic.model.log_entry import Check, Entry, Part
from atomic_desktop.atomic.text.descriptions import effect_text
from atomic_desktop.core.log_line import Line, Tone, plain_text
from atomic_desktop.core.text import counted, signed


def check_text(check: Check) -> str:
    bonus = check.total - check.natural
    roll = f"d20 {check.natural} {'−' if bonus < 0 else '+'} {abs(bonus)} = {check.total}"
    return f"{roll} against {check.number}" if check.against else roll


def _working(entry: Entry) -> str:
    check = entry.check
    if check is None:
        return _sum(entry.parts)
    against = f"\nagainst {_sum(check.against)}" if check.against else ""
    return _sum((("d20", check.natural), *check.parts)) + against


def _sum(parts: Iterable[Part]) -> str:
    return ", ".join(f"{name} {signed(n) if i else n}" for i, (name, n) in enumerate(parts))


def log_text(entries: Iterable[Entry]) -> str:
    return plain_text(map(_line, entries))


def line_of(entry: Entry) -> Line:
    return _line(entry)._replace(working=_working(entry))


def _line(entry: Entry) -> Line:
    actor = entry.actor.name if entry.actor else entry.what
    target = entry.target.name if entry.target else ""
    what, amount, check = entry.what, entry.amount, entry.check
    roll = check_text(check) if check else ""
    success = bool(check and check.success)
    if check and check.outcome == "fumble":
        roll = f"Fumble · {roll}"
    effect = f"{entry.effect.name}: {effect_text(entry.effect)}" if entry.effect else ""
    spaces = counted(amount, "Space")
    follows: Tone = "gm" if what == "the GM" else "action" if entry.alone else "result"
    ending: Tone = "aside" if follows == "action" else follows
    match entry.kind:
        case "battle":
            return Line("Battle Time", f"Ambush by {what}" if what else "", "heading")
        case "reaction":
            who = f"{what} ×{amount}" if amount > 1 else what
            return Line(f"{who}: Reaction {check.total if check else ''}", "", "result")
        case "round":
            return Line(f"Round {amount}", "", "heading")
        case "time":
            return Line("A round passes", "", "heading")
        case "delay":
            return Line(f"{actor} delays")
        case "step_in":
            return Line(f"{actor} steps in")
        case "turn_lost":
            return Line(f"{actor} loses the delayed turn")
        case "reorder":
            return Line(f"GM moves {actor} in the order", "", "gm")
        case "victory":
            return Line(f"Last side standing: {what}", "", "heading")
        case "battle_end":
            return Line(f"The battle ends in round {amount}", "", "heading")
        case "move":
            return Line(f"{actor} moves {spaces}")
        case "placed":
            return Line(f"GM places {target}", "", "gm")
        case "altitude":
            return Line(f"{actor} flies at altitude {amount}" if amount else f"{actor} lands")
        case "door":
            door = "A door" if what == "plain" else f"A {what} door"
            return Line(f"{door} {'opens' if amount else 'shuts'}")
        case "use":
            on = f" on {target}" if entry.target and entry.target != entry.actor else ""
            text = f"{actor} uses {what}{on}" if entry.actor else f"{what}{on}"
            return Line(text, "" if amount else "It reaches nobody")
        case "attack":
            verb = "hits" if success else "misses"
            critical = ": Critical!" if check and check.outcome == "critical" else ""
            using = f"{what} · " if entry.actor else ""
            return Line(f"{actor} {verb} {target}{critical}", using + roll)
        case "damage":
            return Line(f"{target} takes {amount} damage from {what}", "", follows)
        case "healing":
            return Line(f"{target} regains {amount} HP from {what}", "", follows)
        case "effect":
            rounds = counted(entry.effect.left if entry.effect else 0, "round")
            return Line(f"{target} gets {effect}, {rounds}", "", follows)
        case "keeps_bonus_hp":
            return Line(
                f"{target} keeps {amount} bonus HP, and gains none from {what}", "", "result"
            )
        case "effect_end" if entry.effect and entry.effect.type == "stance":
            return Line(f"{target}’s {entry.effect.name} ends", "", ending)
        case "effect_end":
            return Line(f"{effect} ends on {target}", "", ending)
        case "pushed":
            return Line(
                f"{target} is pushed {spaces}" if amount else f"{target} stays put", "", "result"
            )
        case "moved":
            return Line(f"{target} goes {spaces}", "", "result")
        case "ledge":
            text = "stops at the ledge" if success else "goes over the ledge"
            why = f"Reaction · {roll}" if check else "No Reaction check could stop it"
            return Line(f"{target} {text}", why)
        case "fall":
            return Line(f"{target} falls {spaces}", "", "result")
        case "chasm":
            return Line(f"{target} falls into the chasm")
        case "down":
            return Line(f"{target} is {'Dying' if what == 'dying' else what}")
        case "revive":
            change = (
                f"loses {-entry.hp} HP" if entry.hp < 0 else "wakes" if entry.hp else "holds on"
            )
            return Line(f"{target} {change}", f"Revive Check · d20 {amount}")
        case "wakes":
            return Line(f"{target} is up with {amount} HP")
        case "skill":
            return Line(f"{actor} {'succeeds' if success else 'fails'} at {what}", roll)
        case "aid":
            return Line(
                f"{actor} gives {target} {signed(amount)} to {what}", f"Aid Another · {roll}"
            )
        case "hides":
            if check is None:
                return Line(f"GM hides {actor}", "", "gm")
            return Line(
                f"{actor} {'hides' if success else 'fails to hide'}", f"Subterfuge · {roll}"
            )
        case "search":
            return Line(f"{actor} searches", f"Perception · {roll}")
        case "revealed":
            return Line(f"{actor} notices {target}" if entry.actor else f"{target} is revealed")
        case "drop":
            return Line(f"{actor} drops {what}")
        case "pick_up":
            return Line(f"{actor} picks up {what}")
        case "speech":
            return Line(f"{actor} says", f"“{what}”")
        case "plea":
            verb = "wins over" if success else "fails to win over"
            return Line(f"{actor} {verb} {target}", f"Parley · {roll}")
        case "parley_judging" | "parley_failed":
            verdict = "has a chance" if entry.kind == "parley_judging" else "fails"
            needed = sum(number for _, number in entry.parts)
            return Line(f"The Parley by {what} {verdict}", f"{amount} succeeded, {needed} needed")
        case "parley_agreed":
            return Line("The Parley holds: Turn Time", "", "heading")
        case "parley_refused":
            return Line("The Parley is over: the battle goes on", "", "heading")
        case "parley_broken":
            return Line(f"{actor} breaks the Parley", "", "heading")
        case "status":
            states = {"fighting": "is in the fight", "bystander": "is a bystander"}
            return Line(f"{target} {states.get(what, f'has {what}')}", "", "gm")
        case "side":
            return Line(f"{target} joins {what}", "", "gm")
        case "renamed":
            return Line(f"{what} is now called {target}", "", "aside")
        case "removed":
            return Line(f"GM removes {target}", "", "gm")
        case "edited":
            return Line(f"GM changes {target}", effect or what, "gm")
        case "override":
            return Line("GM overrides", what, "gm")
        case "arrives":
            return Line(f"{target} arrives from {what}", f"{amount} HP")
        case "marker":
            return Line(f"GM marks {what}", counted(amount, "round") if amount else "", "gm")
        case "marker_end":
            return Line(f"{what} is gone", "", "result")
        case "reversed":
            change = f"{signed(entry.hp)} HP" if entry.hp else ""
            return Line(f"GM reverses {what} on {target}", effect or change, "gm")
        case "rest":
            return Line(f"{target} rests", "", "result")
