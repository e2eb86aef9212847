"""What follows from a corrected roll. Only the parts that change are undone and done again."""

from atomic_desktop.atlanta.model.ledger import consequence_met, done_by, negations, successes_kept
from atomic_desktop.atlanta.model.opponent import Consequence
from atomic_desktop.atlanta.model.outcomes import Result
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import MOST
from atomic_desktop.atlanta.rules import effects
from atomic_desktop.atlanta.rules.costs import drop_step
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.rules.revert import (
    choices_of,
    settled_defend,
    steps_of,
    take_back,
    take_back_part,
    warn_of_invokes,
)
from atomic_desktop.atlanta.rules.trigger_queue import fire_approach_triggers, withdraw


def reapply(draft: Draft, old: FateRoll, new: FateRoll, picks: Picks, what: str = "") -> None:
    """Put `new` in the place of a finished roll. A choice that nobody has made becomes owed."""
    choice = standing_choice(old, new) if picks.choice is None else picks.choice
    if choice is None:
        new = new.but(choice=0, meanwhile=_still_possible(old.result, new.options))
    else:
        new = effects.with_choice(draft, new.but(meanwhile=None), choice)
    prepared = Picks()
    for step in choices_of(draft, old):
        prepared = step.picks
        drop_step(draft, step)
    draft.log("corrected", Origin.of(new), roll=new, before=old, what=what)
    _apply_difference(draft, old, new, picks)
    if new.meanwhile:
        draft.owe("choice", Origin(new.character, new.opponent), roll=new, picks=prepared)


def standing_choice(old: FateRoll, new: FateRoll) -> int | None:
    """The option that still holds after a correction, or None if the player must choose again."""
    if new.options == old.options and not old.meanwhile:
        return old.choice
    return None if len(new.options) > 1 else 0


def _still_possible(was: Result, options: tuple[Result, ...]) -> Result:
    """The parts of the old result that some option keeps. They stay until the player chooses."""
    most = {part: max(getattr(each, part) for each in options) for part in vars(was)}
    return Result(**{part: min(had, most[part]) for part, had in vars(was).items()})


def _apply_difference(draft: Draft, old: FateRoll, new: FateRoll, picks: Picks) -> None:
    was, now = old.result, new.result
    if was.threat != now.threat:
        take_back_part(draft, old, "threat")
        effects.remove_threat(draft, new, picks)
    if was.successes != now.successes:
        with effects.recounting(draft, old.id, old.opponent):
            _redo_successes(draft, old, new)
    if (was.aspects, was.boost) != (now.aspects, now.boost):
        _redo_aspects(draft, new, picks)
    raised = effects.defend_raise(draft, new)
    met = consequence_met(draft.state, old.id)
    afresh = was.face != now.face or (now.face and _faces_another(met, picks, was, now))
    if afresh:
        take_back_part(draft, old, "face")
        if now.face:
            effects.face_consequences(
                draft, Origin.of(new, "face"), picks.consequence or met, raised
            )
    elif was.raised != now.raised:
        _retarget_defend(draft, new, raised)
    if (was.raised, was.setback) != (now.raised, now.setback) or (afresh and now.raised):
        take_back_part(draft, old, "raised")
        effects.raise_target(draft, new)
    if (old.harm, was.stress, was.negated) != (new.harm, now.stress, now.negated):
        with effects.recounting(draft, new.staked, new.opponent):
            take_back_part(draft, old, "harm")
            effects.apply_harm(draft, new)
    _redo_triggers(draft, old, new)


def _faces_another(met: Consequence | None, picks: Picks, was: Result, now: Result) -> bool:
    """Whether the consequences must be redone: others were picked, or Toughness may differ."""
    if picks.consequence and not (met and met.same_as(picks.consequence)):
        return True
    toughens = met is None or (met.kind, met.stat) == ("raise", "toughness")
    return toughens and was.successes != now.successes


def _redo_successes(draft: Draft, old: FateRoll, new: FateRoll) -> None:
    """A trigger that negated the old successes takes its share of the new ones."""
    negated = negations(draft.state, old.id)
    for at, entry in negated.items():
        take_back(draft, at, entry)
    take_back_part(draft, old, "successes")
    effects.give_successes(draft, new)
    for entry in negated.values():
        origin = Origin(entry.character, entry.opponent, entry.cause, entry.part)
        effects.negate(draft, origin, old.id, entry.stake)
    if not successes_kept(draft.state, old.id):
        for step in steps_of(draft, old, "resist"):
            drop_step(draft, step)


def _redo_aspects(draft: Draft, new: FateRoll, picks: Picks) -> None:
    """An aspect that is still earned stays, so that the uses already spent stay spent."""
    origin, entries = Origin.of(new, "gifts"), done_by(draft.state, new.id, "gifts")
    had = {at: each for at, each in entries.items() if each.kind == "aspect"}
    for gift in effects.aspects_won(new, picks):
        at = next((at for at, e in had.items() if e.aspect and e.aspect.kind == gift.kind), None)
        if at is None:
            effects.give_aspect(draft, origin, gift)
            continue
        entry = had.pop(at)
        assert entry.aspect
        since = sum(e.amount for e in entries.values() if e.kind == "uses" and e.key == entry.key)
        more = gift.free_uses - entry.aspect.free_uses - since
        if more and entry.key is not None and (aspect := draft.state.aspects.get(entry.key)):
            uses = min(max(aspect.free_uses + more, 0), MOST)
            draft.put(entry.key, aspect.but(free_uses=uses))
            if uses != aspect.free_uses:
                draft.log(
                    "uses", origin, aspect=aspect, key=entry.key, amount=uses - aspect.free_uses
                )
            if aspect.free_uses + more < 0:
                warn_of_invokes(draft, at, entry)
    for at, entry in had.items():
        take_back(draft, at, entry)


def _retarget_defend(draft: Draft, roll: FateRoll, raised: int) -> None:
    """Changes the target of the Defend that this roll caused, and keeps that Defend's dice."""
    for step in steps_of(draft, roll, "defend"):
        if step.part == "face":
            opened = step.roll and step.roll.but(raised=raised)
            draft.swap_step(step, step.but(amount=raised, roll=opened))
    if (found := settled_defend(draft, roll)) and found[1].raised != raised:
        reapply(draft, found[1], found[1].but(raised=raised), Picks())


def _redo_triggers(draft: Draft, old: FateRoll, new: FateRoll) -> None:
    for waiting in draft.state.queue:
        trigger = waiting.trigger
        fitted = waiting.cause == old.id and trigger.answers(old.purpose, old.approach)
        if fitted and not trigger.answers(new.purpose, new.approach):
            withdraw(draft, waiting)
    fire_approach_triggers(draft, new, before=old)
    if (old.purpose, old.slot, old.result) != (new.purpose, new.slot, new.result):
        for entry in done_by(draft.state, old.id, "trigger").values():
            if entry.kind == "sprung":
                draft.log("stands", what=f"The trigger {entry.what} was already applied")
