"""Correcting a past roll: its dice, what was added to them, and what that cost."""

from dataclasses import dataclass, field

from atomic_desktop.atlanta.commands.base import AtlantaCommand, restore_stress
from atomic_desktop.atlanta.commands.rolling import check_picks, with_approach
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.fate_dice import throw
from atomic_desktop.atlanta.model.ledger import all_rolls
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import TARGET_OF, Action, Footing
from atomic_desktop.atlanta.rules import costs
from atomic_desktop.atlanta.rules.costs import Payment
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.rules.reapply import reapply
from atomic_desktop.core.commands import Command, Done, Referee, Refusal, resolve


def is_open(combat: Combat, roll: FateRoll) -> bool:
    """Whether the roll's result has yet to be taken."""
    return any(step.roll is roll and step.kind != "choice" for step in combat.steps)


@dataclass(frozen=True)
class Correct(AtlantaCommand):
    """Change a past roll, and redo what followed from it. A field left as None stays as it was."""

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
        old = all_rolls(draft.state).get(self.roll)
        if not old:
            draft.referee.reject("There is no such roll in this combat")
        restore_stress(draft)
        new = self.amended(draft, old)
        opened = draft.steps(lambda step: step.roll is old and step.kind != "choice")
        if self.changes_nothing(draft.state, old, new):
            draft.referee.reject("Nothing about the roll is changed")
        if opened:
            draft.swap_step(opened[0], opened[0].but(roll=new))
            draft.log("corrected", Origin.of(new), roll=new, before=old)
        else:
            reapply(draft, old, new, self.picks)

    def changes_nothing(self, combat: Combat, old: FateRoll, new: FateRoll | None) -> bool:
        """Whether the amended roll, `new`, equals `old`, and no other result is chosen."""
        choice = self.picks.choice
        chooses = choice is not None and (old.meanwhile or choice != old.choice)
        return new == old and (is_open(combat, old) or not chooses)

    def preview(self, combat: Combat) -> FateRoll | None:
        """The corrected roll with every rule waived, or None if the correction is invalid."""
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
            new = with_approach(new, character, self.approach, ()).but(
                stunts=old.stunts, spends=spends
            )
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
            new = new.but(stunts=with_approach(new, character, new.slot, stunts).stunts)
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
        draft.log("rolled", roll=roll)
        return draft.state
