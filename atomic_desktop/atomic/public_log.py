"""Log entries as the players are told them. A kind that is not named here is never told."""

from collections.abc import Iterable
from dataclasses import replace

from atomic_desktop.atomic.entries import Check, Entry, Known, Told
from atomic_desktop.atomic.log_words import check_text, line_of
from atomic_desktop.atomic.powers import Effect
from atomic_desktop.atomic.public import PublicLine
from atomic_desktop.atomic.token import Ongoing, Who
from atomic_desktop.atomic.wording import EFFECTS, effect_text

_HEADINGS = ("battle", "round", "time", "battle_end", "parley_agreed", "parley_refused")
_AS_THEY_ARE = (
    "delay", "step_in", "turn_lost", "altitude", "drop", "pick_up", "speech", "parley_broken",
    "pushed", "moved", "fall", "chasm", "down",
)  # fmt: skip
_CHECKS = ("attack", "skill", "aid", "plea", "hides", "search", "ledge", "reaction")
_PARTY_ONLY = ("move", "revive", "wakes", "rest", "reaction", "aid", "hides", "search")


def public_lines(entries: Iterable[Entry]) -> list[PublicLine]:
    return [line for entry in entries if entry.told and (line := _line(entry, entry.told))]


def public_effect(effect: Effect | Ongoing, *, numbers: bool) -> str | None:
    """Without `numbers`, a note is the GM's own."""
    if numbers:
        return effect_text(effect)
    return None if effect.kind == "note" else EFFECTS[effect.kind][0]


def _ours(known: Known | None) -> bool:
    return bool(known and known.in_party)


def _line(entry: Entry, told: Told) -> PublicLine | None:
    kind, actor, target = entry.kind, told.actor, told.target
    who = entry.target or entry.actor
    if kind in _PARTY_ONLY and not _ours(actor if entry.actor else target):
        return None
    # The name of a Power would give away who is behind a mask, or in the dark.
    nameless = bool(entry.actor and (actor is None or actor.masked))
    public = Entry(
        kind=kind,
        actor=Who(id=0, name=actor.name) if actor else None,
        target=Who(id=int(entry.target != entry.actor), name=target.name) if target else None,
    )

    def worded(**allowed: object) -> PublicLine:
        line = line_of(public.but(**allowed))
        return PublicLine(kind, line.text, line.detail, line.tone, who.id if who else None)

    def said(text: str, shout: str = "") -> PublicLine:
        return PublicLine(kind, text, "", "result", who.id if who else None, shout)

    name = target.name if target else ""
    if kind in _HEADINGS:
        return worded(amount=entry.amount)
    if kind in _CHECKS:
        if entry.check is None or (entry.actor and not actor):
            return None
        outcome = Check(natural=0, outcome=entry.check.outcome)
        what = actor.name if actor and kind == "reaction" else "" if nameless else entry.what
        return _rolled(entry, told, worded(what=what, amount=entry.amount, check=outcome), what)
    if kind in _AS_THEY_ARE or kind in _PARTY_ONLY:
        line = worded(what=entry.what, amount=entry.amount, hp=entry.hp)
        return replace(line, shout=entry.what) if kind == "speech" else line
    match kind:
        case "use" if actor:
            line = worded(what="a Power" if nameless else entry.what, amount=1)
            return line if nameless else replace(line, shout=entry.what)
        case "damage" if _ours(target) or _ours(actor):
            return said(f"{name} takes {entry.amount} damage", f"−{entry.amount}")
        case "damage":
            return said(f"{name} takes damage", "Hurt")
        case "healing" if _ours(target):
            return said(f"{name} regains {entry.amount} HP", f"+{entry.amount}")
        case "healing":
            return said(f"{name} is healed", "Healed")
        case "effect" | "effect_end" if entry.effect:
            text = public_effect(entry.effect, numbers=_ours(target) or _ours(actor))
            if text:
                return said(f"{name} gets {text}" if kind == "effect" else f"{text} ends on {name}")
        case "revealed" if actor:
            return worded()
        case "status" if entry.what in ("surrendered", "fled"):
            return said(f"{name} has {entry.what}")
    return None


def _rolled(entry: Entry, told: Told, line: PublicLine, what: str) -> PublicLine:
    """The die for the party's rolls, and the number to meet only when that is the party's."""
    check, kind = entry.check, entry.kind
    assert check
    roll = ""
    if told.enemy_rolls or _ours(told.actor if entry.actor or kind != "ledge" else told.target):
        against = check.against if kind == "attack" and _ours(told.target) else ()
        roll = check_text(check.but(against=against))
    if kind == "reaction":
        return replace(line, text=f"{what}: Reaction", detail=roll)
    if kind == "search":
        # Whether there was anything to find is the secret.
        return replace(line, detail=roll, shout=str(check.total))
    if kind == "attack":
        shout = check.outcome.title() + "!" * (check.outcome in ("critical", "fumble"))
        roll = " · ".join(filter(None, (what if entry.actor else "", roll)))
    else:
        shout = "Success" if check.success else "Failure"
    return replace(line, detail=roll, shout=shout, outcome=check.outcome)
