"""Log entries as the players are told them. A kind that is not named here is never told."""

from collections.abc import Iterable
from dataclasses import replace

from atomic_desktop.atomic.model.log_entry import Check, Entry, Known, Told
from atomic_desktop.atomic.model.powers import MODIFIERS, Effect
from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.atomic.text.descriptions import EFFECTS, effect_text
from atomic_desktop.atomic.text.log import check_text, line_of
from atomic_desktop.atomic.views.public_types import PublicLine

_HEADINGS = ("battle", "round", "time", "battle_end", "parley_agreed", "parley_refused")
_AS_THEY_ARE = (
    "delay", "step_in", "turn_lost", "altitude", "drop", "pick_up", "speech", "parley_broken",
    "pushed", "moved", "fall", "chasm", "down",
)  # fmt: skip
_CHECKS = ("attack", "skill", "aid", "plea", "hides", "search", "ledge", "reaction")
_PARTY_ONLY = ("move", "revive", "wakes", "rest", "reaction", "aid", "hides", "search")


def public_lines(entries: Iterable[Entry]) -> list[PublicLine]:
    return [line for entry in entries if entry.told and (line := _line(entry, entry.told))]


def lines_in_full(entries: Iterable[Entry]) -> list[PublicLine]:
    """For the GM's own call-outs: as if everyone were in the party and in sight."""

    def known(who: Who | None) -> Known | None:
        return Known(who.name, in_party=True, masked=False) if who else None

    return public_lines(
        entry.but(told=Told(actor=known(entry.actor), target=known(entry.target)))
        for entry in entries
        if entry.kind != "move"
    )


def public_effect(effect: Effect | Ongoing, *, numbers: bool) -> str | None:
    """Without `numbers`, a note is the GM's own."""
    kind, name = effect.kind, EFFECTS[effect.kind][0]
    if kind in ("damage", "healing"):
        return f"{effect_text(effect)} a round" if numbers else f"ongoing {kind}"
    if numbers:
        return effect_text(effect)
    if kind in MODIFIERS and (effect.harmful or kind not in ("resistance", "bonus_hp")):
        return f"{name} {'penalty' if effect.harmful else 'bonus'}"
    return None if kind == "note" else name


def _ours(known: Known | None) -> bool:
    return bool(known and known.in_party)


def _line(entry: Entry, told: Told) -> PublicLine | None:
    kind, actor, target = entry.kind, told.actor, told.target
    token = who.id if (who := entry.target or entry.actor) else None
    if kind in _PARTY_ONLY and not _ours(actor if entry.actor else target):
        return None
    # The name of a Power would give away who is behind a mask, or in the dark.
    nameless = bool(entry.actor and (actor is None or actor.masked))
    public = Entry(
        kind=kind,
        actor=Who(id=0, name=actor.name) if actor else None,
        target=Who(id=int(entry.target != entry.actor), name=target.name) if target else None,
    )

    name = known.name if (known := target or actor) else ""

    def worded(**allowed: object) -> PublicLine:
        line = line_of(public.but(**allowed))
        return PublicLine(kind, line.text, line.detail, line.tone, token, name=name)

    def said(text: str, shout: str = "", amount: int | None = None) -> PublicLine:
        return PublicLine(kind, text, "", "result", token, shout, name=name, amount=amount)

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
        shouts = {
            "speech": entry.what,
            "down": entry.what.title(),
            "chasm": "Fallen",
            "wakes": "Up",
            "revive": "Sinks" if entry.hp < 0 else "Wakes" if entry.hp else "Holds on",
        }
        return replace(line, shout=shouts[kind]) if kind in shouts else line
    match kind:
        case "use" if actor:
            line = worded(what="a Power" if nameless else entry.what, amount=1)
            return line if nameless else replace(line, shout=entry.what)
        case "damage" if _ours(target) or _ours(actor):
            line = said(f"{name} takes {entry.amount} damage", f"−{entry.amount}", entry.amount)
            return replace(line, ongoing=entry.alone and entry.what != "the GM")
        case "damage":
            return said(f"{name} takes damage", "Hurt")
        case "healing" if _ours(target):
            return said(f"{name} regains {entry.amount} HP", f"+{entry.amount}", entry.amount)
        case "healing":
            return said(f"{name} is healed", "Healed")
        case "effect" | "effect_end" if entry.effect:
            # Dice in an ending would read as one more hit.
            plain = kind == "effect_end" and entry.effect.kind in ("damage", "healing")
            text = public_effect(
                entry.effect, numbers=(_ours(target) or _ours(actor)) and not plain
            )
            if text and kind == "effect":
                return replace(said(f"{name} gets {text}"), effect=text)
            if text and entry.effect.type == "stance":
                return said(f"{name}’s Stance ends")
            if text:
                return said(f"{name}’s {text} ends")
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
        line = replace(line, by=told.actor.name if told.actor else what)
    elif kind == "ledge":
        shout = "Holds on" if check.success else "Falls!"
    else:
        shout = "Success" if check.success else "Failure"
    return replace(line, detail=roll, shout=shout, outcome=check.outcome)
