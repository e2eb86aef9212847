"""Reading from the log what each roll did, and what of that still stands."""

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.model.opponent import Consequence
from atomic_desktop.atlanta.model.roll import FateRoll


def standing(combat: Combat, start: int) -> dict[int, Entry]:
    """The entries from `start` on that no correction has taken back, by log index."""
    found: dict[int, Entry] = {}
    for at, entry in combat.log.since(start):
        if entry.undoes is None:
            found[at] = entry
        else:
            found.pop(entry.undoes, None)
    return found


def done_by(combat: Combat, roll: int, *parts: str) -> dict[int, Entry]:
    entries = standing(combat, roll).items()
    return {at: each for at, each in entries if each.cause == roll and each.part in parts}


def settled_rolls(combat: Combat, start: int | None = None) -> dict[int, FateRoll]:
    """This combat's finished rolls as last corrected, by id."""
    found: dict[int, FateRoll] = {}
    for entry in standing(combat, combat.began if start is None else start).values():
        if entry.roll and (
            entry.kind == "settled" or (entry.kind == "corrected" and entry.roll.id in found)
        ):
            found[entry.roll.id] = entry.roll
    return found


def all_rolls(combat: Combat, start: int | None = None) -> dict[int, FateRoll]:
    """This combat's finished and open rolls by id, the earliest first."""
    rolls = settled_rolls(combat, start) | {s.roll.id: s.roll for s in combat.steps if s.roll}
    return dict(sorted(rolls.items()))


def negations(combat: Combat, roll: int) -> dict[int, Entry]:
    entries = standing(combat, roll).items()
    return {at: each for at, each in entries if each.kind == "negated" and each.key == roll}


def excesses(combat: Combat, roll: int, opponent: int | None) -> dict[int, Entry]:
    """The successes lost, since this roll, to a Toughness that then rose."""
    entries = standing(combat, roll).items()
    return {at: e for at, e in entries if e.kind == "excess" and e.opponent == opponent}


def consequence_met(combat: Combat, roll: int) -> Consequence | None:
    """What this roll's own result made the player face."""
    for entry in done_by(combat, roll, "face").values():
        if entry.kind == "must_defend":
            return Consequence()
        if entry.kind == "stat" and entry.stat:
            return Consequence(kind="raise", stat=entry.stat, amount=entry.amount)
        if entry.kind == "aspect" and entry.aspect:
            return Consequence(kind="aspect", aspect=entry.aspect.name)
    return None


def successes_kept(combat: Combat, roll: int | None) -> int:
    if roll is None:
        return 0
    won = sum(each.amount for each in done_by(combat, roll, "successes").values())
    return won - sum(each.amount for each in negations(combat, roll).values())


def at_stake(combat: Combat, roll: int | None, most: int) -> int:
    """How many of this roll's successes a negation of `most` would take."""
    return most and min(most, successes_kept(combat, roll))
