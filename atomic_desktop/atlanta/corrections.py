"""Correcting a past roll. Only the parts of its result that change are undone and done again."""

from dataclasses import dataclass, field

from atomic_desktop.atlanta import costs, effects
from atomic_desktop.atlanta.combat import Combat
from atomic_desktop.atlanta.command import AtlantaCommand, restore_stress
from atomic_desktop.atlanta.costs import Payment
from atomic_desktop.atlanta.draft import Draft, Why
from atomic_desktop.atlanta.effects import Picks
from atomic_desktop.atlanta.fate_dice import throw
from atomic_desktop.atlanta.firing import answer_approach, withdraw
from atomic_desktop.atlanta.ledger import all_rolls, done_by, negations, successes_kept
from atomic_desktop.atlanta.roll import FateRoll
from atomic_desktop.atlanta.rolling import check_picks, drop_step, equipped
from atomic_desktop.atlanta.taking_back import (
    settled_defend,
    steps_of,
    take_back,
    take_back_part,
    warn_of_invokes,
)
from atomic_desktop.atlanta.terms import MOST, TARGET_OF, Action, Footing
from atomic_desktop.core.commands import Command, Done, Referee, Refusal, resolve

UNCHANGED = "Nothing about the roll is changed"


@dataclass(frozen=True)
class Correct(AtlantaCommand):
    """What is left as None stays as it was. To preview it, resolve it and read the new entries."""

    roll: int
    dice: str | None = None
    action: Action | None = None
    approach: int | None = None
    stunts: tuple[int, ...] | None = None
    footing: Footing | None = None
    extra: int | None = None
    base: int | None = None
    """The opponent's stat, as it should have been."""
    raised: int | None = None
    dropped: tuple[int, ...] = ()
    """Which of its invokes are given back."""
    added: tuple[Payment, ...] = ()
    picks: Picks = field(default_factory=Picks)

    def label(self, state: Combat) -> str:
        return "Correct a roll"

    def run(self, draft: Draft) -> None:
        old = all_rolls(draft.now).get(self.roll)
        if not old:
            draft.referee.reject("There is no such roll in this combat")
        restore_stress(draft)
        new = self.amended(draft, old)
        if opened := draft.steps(lambda step: step.roll is old):
            draft.swap_step(opened[0], opened[0].but(roll=new))
        else:
            choice = self.picks.choice
            if choice is None and new.options == old.options:
                choice = old.choice
            new = effects.chosen(draft, new, choice)
        if new == old:
            draft.referee.reject(UNCHANGED)
        draft.note("corrected", Why.of(new), roll=new, before=old)
        if not opened:
            _apply_difference(draft, old, new, self.picks)

    def preview(self, combat: Combat) -> FateRoll | None:
        """The roll as it would be, whatever rule stands in the way. None if it makes no sense."""
        outcome = resolve(combat, _Amending(self))
        while isinstance(outcome, Refusal) and outcome.rule:
            self = self.waiving(outcome.rule)
            outcome = resolve(combat, _Amending(self, waived=self.waived))
        return outcome.state.log[-1].roll if isinstance(outcome, Done) else None

    def amended(self, draft: Draft, old: FateRoll) -> FateRoll:
        """The roll as it should have been, with the difference in its costs settled."""
        character, opponent = draft.character(old.character), draft.opponent(old.opponent)
        check_picks(draft, character, self.approach, self.stunts or ())
        new = old
        if self.action not in (None, old.purpose):
            if self.action == "defend" or old.purpose in ("defend", "resist"):
                draft.referee.reject("Only an action can be changed into another action")
            stat = TARGET_OF[self.action or old.purpose]
            base = old.base if stat == old.stat else opponent.stat(stat)
            new = new.but(purpose=self.action, stat=stat, base=base)
        if self.approach not in (None, old.slot):
            costs.return_approach(draft, old)
            spends = old.spends or old.purpose not in ("defend", "resist")
            new = equipped(new, character, self.approach, ()).but(stunts=old.stunts, spends=spends)
            fresh = self.approach in draft.character(old.character).approaches_left
            costs.spend_approach(draft, new)
            new = new.but(spends=spends and fresh)
        stunts = self.stunts
        if stunts is None and (new.purpose, new.slot) != (old.purpose, old.slot):
            ticked = dict(old.stunts)
            stunts = tuple(
                at
                for at, each in enumerate(character.stunts)
                if each.name in ticked and each.fits(new.purpose, new.slot)
            )
        if stunts is not None:
            costs.return_stunts(draft, old)
            new = new.but(stunts=equipped(new, character, new.slot, stunts).stunts)
            costs.spend_stunts(draft, new, stunts)
        for at, invoked in enumerate(old.invokes):
            if at in self.dropped:
                costs.refund(draft, old, invoked)
        new = new.but(
            invokes=tuple(e for at, e in enumerate(old.invokes) if at not in self.dropped)
        )
        for payment in self.added:
            new = costs.pay(draft, new, payment)
        if self.dice is not None:
            new = new.but(dice=throw(draft.referee, self.dice))
        given = {name: getattr(self, name) for name in ("footing", "extra", "base", "raised")}
        return new.edited(**{name: value for name, value in given.items() if value is not None})


@dataclass(frozen=True)
class _Amending(Command[Combat]):
    correction: Correct

    def apply(self, state: Combat, referee: Referee) -> Combat:
        draft = Draft(state, referee)
        roll = self.correction.amended(draft, all_rolls(state)[self.correction.roll])
        draft.note("rolled", roll=roll)
        return draft.now


def _apply_difference(draft: Draft, old: FateRoll, new: FateRoll, picks: Picks) -> None:
    was, now = old.result, new.result
    if was.threat != now.threat:
        take_back_part(draft, old, "threat")
        effects.remove_threat(draft, new, picks)
    if was.successes != now.successes:
        _redo_successes(draft, old, new)
    if (was.aspects, was.boost) != (now.aspects, now.boost):
        _redo_gifts(draft, new, picks)
    raised = effects.defend_raise(draft, new)
    if was.face != now.face:
        take_back_part(draft, old, "face")
        if now.face:
            effects.face(draft, Why.of(new, "face"), picks.consequence, raised)
    elif was.raised != now.raised:
        _retarget_defend(draft, new, raised)
    if (was.raised, was.setback) != (now.raised, now.setback):
        take_back_part(draft, old, "raised")
        effects.raise_target(draft, new)
    if (old.harm, was.stress, was.negated) != (new.harm, now.stress, now.negated):
        take_back_part(draft, old, "harm")
        effects.hurt(draft, new)
    _redo_triggers(draft, old, new)


def _redo_successes(draft: Draft, old: FateRoll, new: FateRoll) -> None:
    """A trigger that negated the old successes takes its share of the new ones."""
    negated = negations(draft.now, old.id)
    for at, entry in negated.items():
        take_back(draft, at, entry)
    take_back_part(draft, old, "successes")
    effects.give_successes(draft, new)
    for entry in negated.values():
        why = Why(entry.character, entry.opponent, entry.cause, entry.part)
        effects.negate(draft, why, old.id, entry.stake)
    if not successes_kept(draft.now, old.id):
        for step in steps_of(draft, old, "resist"):
            drop_step(draft, step)


def _redo_gifts(draft: Draft, new: FateRoll, picks: Picks) -> None:
    """An aspect that is still earned stays, so that the uses already spent stay spent."""
    why, entries = Why.of(new, "gifts"), done_by(draft.now, new.id, "gifts")
    had = {at: each for at, each in entries.items() if each.kind == "aspect"}
    for gift in effects.gifts_of(new, new.result, picks.names):
        at = next((at for at, e in had.items() if e.aspect and e.aspect.kind == gift.kind), None)
        if at is None:
            effects.give_aspect(draft, why, gift)
            continue
        entry = had.pop(at)
        assert entry.aspect
        since = sum(e.amount for e in entries.values() if e.kind == "uses" and e.key == entry.key)
        more = gift.free_uses - entry.aspect.free_uses - since
        if more and entry.key is not None and (aspect := draft.now.aspects.get(entry.key)):
            uses = min(max(aspect.free_uses + more, 0), MOST)
            draft.put(entry.key, aspect.but(free_uses=uses))
            if uses != aspect.free_uses:
                draft.note(
                    "uses", why, aspect=aspect, key=entry.key, amount=uses - aspect.free_uses
                )
            if aspect.free_uses + more < 0:
                warn_of_invokes(draft, at, entry)
    for at, entry in had.items():
        take_back(draft, at, entry)


def _retarget_defend(draft: Draft, roll: FateRoll, raised: int) -> None:
    """The Defend is still owed, but against another number. Its dice stand."""
    for step in steps_of(draft, roll, "defend"):
        if step.part == "face":
            opened = step.roll and step.roll.but(raised=raised)
            draft.swap_step(step, step.but(amount=raised, roll=opened))
    if (found := settled_defend(draft, roll)) and found[1].raised != raised:
        old, new = found[1], found[1].but(raised=raised)
        new = effects.chosen(
            draft, new, old.choice if new.options == old.options else None, "defend"
        )
        draft.note("corrected", Why.of(new), roll=new, before=old)
        _apply_difference(draft, old, new, Picks())


def _redo_triggers(draft: Draft, old: FateRoll, new: FateRoll) -> None:
    for waiting in draft.now.queue:
        trigger = waiting.trigger
        fitted = waiting.cause == old.id and trigger.answers(old.purpose, old.approach)
        if fitted and not trigger.answers(new.purpose, new.approach):
            withdraw(draft, waiting)
    answer_approach(draft, new, before=old)
    if (old.purpose, old.slot, old.result) != (new.purpose, new.slot, new.result):
        for entry in done_by(draft.now, old.id, "trigger").values():
            if entry.kind == "sprung":
                draft.note("stands", what=f"The trigger {entry.what} was already applied")
