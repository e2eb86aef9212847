"""The reverse of each effect. Later rolls that built on one stand, and the GM is told which."""

from collections.abc import Callable

from atomic_desktop.atlanta.model.combat import Step
from atomic_desktop.atlanta.model.ledger import all_rolls, done_by, negations, standing
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.model.terms import PURPOSES, Part
from atomic_desktop.atlanta.rules.costs import drop_step, refund_all
from atomic_desktop.atlanta.rules.draft import Draft
from atomic_desktop.atlanta.rules.effects import add_successes, shift_stat
from atomic_desktop.atlanta.rules.trigger_queue import withdraw


def take_back_part(draft: Draft, roll: FateRoll, part: Part) -> None:
    for step in draft.steps(lambda each: (each.cause, each.part) == (roll.id, part)):
        drop_step(draft, step)
    if part == "face" and (defend := settled_defend(draft, roll)):
        _undo_defend(draft, *defend)
    for at, entry in reversed(done_by(draft.state, roll.id, part).items()):
        take_back(draft, at, entry)


def settled_defend(draft: Draft, roll: FateRoll) -> tuple[int, FateRoll] | None:
    """The finished Defend that this roll's own result called for, and its place in the log."""
    for at, entry in standing(draft.state, roll.id).items():
        found = entry.roll
        if entry.kind == "settled" and entry.what == "face" and found and found.cause == roll.id:
            return at, all_rolls(draft.state, roll.id)[found.id]
    return None


def _undo_defend(draft: Draft, at: int, roll: FateRoll) -> None:
    """Undoes and refunds a finished Defend that a correction shows was never owed."""
    for step in choices_of(draft, roll):
        drop_step(draft, step)
    for waiting in draft.state.queue:
        if waiting.cause == roll.id and waiting.trigger.kind == "approach":
            withdraw(draft, waiting)
    for place, entry in negations(draft.state, roll.id).items():
        take_back(draft, place, entry)
    for part in ("harm", "raised", "gifts", "successes"):
        take_back_part(draft, roll, part)
    refund_all(draft, roll)
    draft.record(draft.state.log[at].but(roll=roll, undoes=at))


def take_back(draft: Draft, at: int, entry: Entry) -> None:
    draft.record(entry.but(undoes=at))
    match entry.kind:
        case "successes":
            add_successes(draft, entry.opponent, -entry.amount)
        case "negated":
            add_successes(draft, entry.opponent, entry.amount)
        case "aspect" if entry.aspect:
            draft.drop_aspect(entry.key)
            warn_of_invokes(draft, at, entry)
        case "threat" if entry.aspect and entry.key is not None:
            draft.put(entry.key, entry.aspect)
        case "stat" if entry.stat:
            shift_stat(draft, entry.opponent, entry.stat, -entry.amount)
            _warn(
                draft,
                at,
                lambda roll: (roll.opponent, roll.stat) == (entry.opponent, entry.stat),
                f"was rolled against the changed {entry.stat.title()}",
            )
        case "setback" | "absorbed" | "taken_out" if entry.character is not None:
            _restore_character(draft, at, entry, entry.character)


def _restore_character(draft: Draft, at: int, entry: Entry, key: int) -> None:
    character = draft.character(key)
    if entry.kind == "taken_out":
        character = character.but(taken_out=False)
    elif entry.kind == "setback":
        later = all_rolls(draft.state, at).values()
        acts = (r for r in later if r.id > at and r.character == key and r.stat != "danger")
        paid = next((each for each in acts if each.purpose != "resist"), None)
        if paid is None:
            character = character.but(setback=max(character.setback - entry.amount, 0))
        elif opened := draft.steps(lambda step: step.kind == "action" and step.roll is paid):
            lowered = paid.but(raised=max(paid.raised - entry.amount, 0))
            draft.swap_step(opened[0], opened[0].but(roll=lowered))
        else:
            _warn(draft, at, lambda roll: roll.id == paid.id, "was rolled against the +2")
    else:
        character = character.but(stress=max(character.stress - entry.amount, 0))
        for name in entry.conditions:
            for place, condition in enumerate(character.conditions):
                if condition.name == name and condition.marked:
                    character = character.with_item("conditions", place, marked=False)
                    break
        if character.taken_out:
            what = f"{character.name} was taken out by a later hit, which might now be absorbed"
            draft.log("stands", what=what)
    draft.put(key, character)


def warn_of_invokes(draft: Draft, at: int, entry: Entry) -> None:
    name = entry.aspect.name if entry.aspect else ""
    _warn(draft, at, lambda r: any(e.aspect == entry.key for e in r.invokes), f"invoked {name}")


def _warn(draft: Draft, at: int, built: Callable[[FateRoll], bool], how: str) -> None:
    for roll in all_rolls(draft.state, at).values():
        if roll.id > at and built(roll):
            what = f"{roll.who}’s later {PURPOSES[roll.purpose]} against {roll.whom} {how}"
            draft.log("stands", what=what)


def steps_of(draft: Draft, roll: FateRoll, kind: str) -> list[Step]:
    return draft.steps(lambda each: each.cause == roll.id and each.kind == kind)


def choices_of(draft: Draft, roll: FateRoll) -> list[Step]:
    return draft.steps(lambda each: each.kind == "choice" and each.roll and each.roll.id == roll.id)
