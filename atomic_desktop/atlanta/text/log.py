"""The log in words: all of it for the GM, and for a post only what the players may know."""

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.model.outcomes import Result
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.model.terms import OUTCOMES, PURPOSES
from atomic_desktop.atlanta.text.descriptions import (
    ENDINGS,
    FREE,
    attempt_words,
    bonus_parts,
    stake_words,
    successes,
    working,
)
from atomic_desktop.core.text import counted, listed

PUBLIC = frozenset(
    {
        *("settled", "corrected", "successes", "negated", "aspect", "uses", "threat", "stat"),
        *("setback", "must_defend", "must_resist", "harm", "absorbed", "taken_out", "let_off"),
        *("status", "narration", "result", "new_combat"),
    }
)
"""The kinds of entry that a post may tell. No other kind ever reaches one."""
_STATUS = {
    "fighting": "is back in the fight",
    "eliminated": "is eliminated",
    "fled": "flees",
    "surrendered": "surrenders",
}


def roll_words(roll: FateRoll, audience: Combat | None = None) -> str:
    """A roll's working. Against a hidden target it omits the dice and total, which reveal it."""
    if audience is None or audience.shows(roll.opponent, roll.stat):
        return working(roll)
    return f"{', '.join(bonus_parts(roll))} against a hidden {roll.stat.title()}"


def outcome_words(roll: FateRoll, audience: Combat | None = None) -> str:
    """A roll's outcome. A tie reveals a hidden target, so it is named only where it matters."""
    hidden = audience is not None and not audience.shows(roll.opponent, roll.stat)
    if hidden and roll.purpose in ("defend", "resist") and roll.options == (Result(),):
        return "unharmed" if roll.purpose == "defend" else "pass"
    return OUTCOMES[roll.outcome].lower()


def is_secret_hit(entry: Entry, audience: Combat | None) -> bool:
    """Whether a hit's size must be hidden, since size plus total gives a hidden Danger."""
    sized = entry.kind == "harm" or (entry.kind == "absorbed" and entry.what != "tie")
    return sized and audience is not None and not audience.shows_hit(entry.opponent, entry.cause)


def worded(entry: Entry, audience: Combat | None = None) -> tuple[str, str]:
    """What happened, and its detail. With `audience`, without what that combat hides."""
    text, detail = _words(entry, audience)
    return (text, detail) if entry.undoes is None else (f"Taken back: {text}", "")


def _words(entry: Entry, audience: Combat | None) -> tuple[str, str]:
    roll, who = entry.roll, entry.who
    if roll is None:
        return _plain(entry, audience), _DETAILS.get(entry.kind, "")
    outcome, detail = outcome_words(roll, audience), roll_words(roll, audience)
    if entry.kind == "rolled":
        return f"{who} rolls {PURPOSES[roll.purpose]}: {roll.dice}", ""
    if entry.kind == "invoked":
        return f"{entry.what} is invoked on {who}’s roll", ""
    if entry.before and entry.what == "choice":
        return f"{who}’s {attempt_words(roll)}, as corrected: {outcome}", detail
    if entry.before:
        was = outcome_words(entry.before, audience)
        change = f"still {outcome}" if was == outcome else f"{outcome}, not {was}"
        return f"Correction to {who}’s {attempt_words(roll)}: {change}", detail
    return f"{who}’s {attempt_words(roll)}: {outcome}", detail


_DETAILS = {"stands": "It stands, unless you change it too", "override": "Allowed by the GM"}


def _plain(entry: Entry, audience: Combat | None) -> str:
    who, whom, what, amount, aspect = entry.who, entry.whom, entry.what, entry.amount, entry.aspect
    match entry.kind:
        case "successes":
            return f"{who} wins {successes(amount)} against {whom}"
        case "negated":
            return f"{whom} shrugs off {successes(amount)}"
        case "excess":
            lost = successes(amount) if amount > 0 else "Nothing"
            return f"{lost} lost beyond {whom}’s Toughness"
        case "aspect" if aspect and aspect.kind == "boost":
            return f"{who} gains a boost" + ("" if aspect.unnamed else f": {aspect.name}")
        case "aspect" if aspect and aspect.kind == "bad":
            on = "" if aspect.holder is None else f" on {who}"
            return f"Bad aspect{on}: {aspect.name}"
        case "aspect" if aspect:
            return f"New aspect: {aspect.name}, with {counted(aspect.free_uses, FREE)}"
        case "uses" if aspect:
            return (
                f"{aspect.name} {'gains' if amount > 0 else 'loses'} {counted(abs(amount), FREE)}"
            )
        case "threat":
            return f"{who} removes a threat" + (f": {what}" if what else "")
        case "stat" if entry.stat:
            shown = audience is None or audience.shows(entry.opponent, entry.stat)
            by = f" by {abs(amount)}" if shown else ""
            return f"{whom}’s {entry.stat.title()} {'rises' if amount > 0 else 'falls'}{by}"
        case "setback":
            return f"{who}’s next action has +{amount} to its target"
        case "must_defend":
            return f"{who} must Defend" + (f", with +{amount} to the target" if amount else "")
        case "must_resist":
            return f"{who} must roll to keep {stake_words(amount)} against {whom}"
        case "harm" if is_secret_hit(entry, audience):
            return f"{who} is hit"
        case "absorbed" if is_secret_hit(entry, audience):
            marking = f", marking {listed(entry.conditions)}" if entry.conditions else ""
            return f"{who} absorbs the hit{marking}"
        case "harm":
            return f"{who} takes {counted(amount, 'shift')} of harm"
        case "absorbed":
            marks = [*([f"{amount} stress"] if amount else []), *entry.conditions]
            return f"{who} marks {listed(marks) or 'nothing'}"
        case "taken_out":
            return f"{who} is taken out"
        case "let_off":
            return f"{who}’s {what} is dropped"
        case "status":
            return f"{whom} {_STATUS.get(what, what)}"
        case "fired":
            return f"{whom}’s trigger fires: {what}"
        case "sprung" | "dismissed":
            return f"{what} is {'applied' if entry.kind == 'sprung' else 'dismissed'}"
        case "result":
            return ENDINGS.get(what, "The combat goes on")
        case "new_combat":
            return "A new combat begins"
        case "posted":
            return f"Post {amount}"
    return what
