"""A roll from start to finish: the dice, invokes, the result, and the harm."""

from dataclasses import dataclass
from fractions import Fraction

from atomic_desktop.atlanta.commands.base import AtlantaCommand, name_in
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.model.fate_dice import throw
from atomic_desktop.atlanta.model.outcomes import chances
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import (
    PURPOSES,
    TARGET_OF,
    Footing,
    Outcome,
    Purpose,
    footing_of,
)
from atomic_desktop.atlanta.rules import effects
from atomic_desktop.atlanta.rules.costs import Payment, drop_step, pay, spend_approach, spend_stunts
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.rules.reapply import reapply
from atomic_desktop.atlanta.rules.trigger_queue import fire_approach_triggers
from atomic_desktop.atlanta.text.descriptions import step_words
from atomic_desktop.core.text import counted


def spends_approach(combat: Combat, purpose: Purpose) -> bool:
    return combat.settings.defend_spends if purpose == "defend" else purpose != "resist"


def odds_of(roll: FateRoll) -> dict[Outcome, Fraction]:
    return chances(roll.target - roll.bonus)


def with_approach(
    roll: FateRoll, character: Character, slot: int | None, stunts: tuple[int, ...]
) -> FateRoll:
    approach = None if slot is None else character.approaches[slot]
    return roll.but(
        slot=slot,
        approach=approach.name if approach else "no approach",
        rating=approach.rating if approach else 0,
        stunts=tuple((character.stunts[at].name, character.stunts[at].bonus) for at in stunts),
    )


def check_picks(draft: Draft, who: Character, slot: int | None, stunts: tuple[int, ...]) -> None:
    if slot is not None and slot not in range(len(who.approaches)):
        draft.referee.reject(f"{who.name} has no such approach")
    if len(set(stunts) & set(range(len(who.stunts)))) < len(stunts):
        draft.referee.reject(f"Each stunt must be one of {who.name}’s, and counts once")


@dataclass(frozen=True)
class Act(AtlantaCommand):
    """Roll an action, or the Defend or Resist that is owed. The roll stays open for invokes."""

    character: int
    opponent: int
    purpose: Purpose
    approach: int | None
    dice: str | None = None
    """The dice as typed from the forum. With None, the app rolls."""
    stunts: tuple[int, ...] = ()
    footing: Footing | None = None
    extra: int = 0

    def label(self, state: Combat) -> str:
        return f"{name_in(state, self.character)} rolls {PURPOSES[self.purpose]}"

    def planned(self, combat: Combat) -> FateRoll:
        """The roll without its dice, from which the odds are worked out."""
        character, opponent = combat.characters[self.character], combat.opponents[self.opponent]
        step = self._owed(combat)
        stat = step.stat if step else TARGET_OF.get(self.purpose, "power")
        raised = step.amount if step else character.setback
        roll = FateRoll(
            id=len(combat.log),
            character=self.character,
            who=character.name,
            opponent=self.opponent,
            whom=opponent.name,
            purpose=self.purpose,
            footing=self.footing or footing_of(character.scale, opponent.scale),
            slot=None,
            spends=spends_approach(combat, self.purpose),
            extra=self.extra,
            stat=stat,
            base=opponent.stat(stat),
            raised=0 if self.purpose == "resist" else raised,
            stake=raised if self.purpose == "resist" else 0,
            cause=step.cause if step else None,
        )
        return with_approach(roll, character, self.approach, self.stunts)

    def run(self, draft: Draft) -> None:
        character, opponent = draft.character(self.character), draft.opponent(self.opponent)
        name, step = character.name, self._owed(draft.state)
        check_picks(draft, character, self.approach, self.stunts)
        if character.taken_out:
            draft.referee.reject(f"{name} is taken out")
        if not step:
            if first := draft.state.step_of(self.character):
                draft.referee.reject(f"{name} must first {step_words(draft.state, first)}")
            if self.purpose in ("defend", "resist"):
                draft.referee.reject(f"{name} owes no {PURPOSES[self.purpose]} roll")
            draft.require(not draft.state.ending, "over", "The combat is over")
            draft.require(opponent.fighting, "out", f"{opponent.name} is out of the fight")
        roll = self.planned(draft.state)
        bare = self.purpose == "defend" and roll.spends and not character.approaches_left
        if self.approach is None and not bare:
            draft.referee.reject(f"Choose an approach for {name}")
        spend_approach(draft, roll)
        spend_stunts(draft, roll, self.stunts)
        # An approach that was spent before this roll is not this roll's to give back.
        spends = roll.spends and self.approach in character.approaches_left
        roll = roll.but(dice=throw(draft.referee, self.dice), spends=spends)
        if step:
            draft.swap_step(step, step.but(roll=roll))
        else:
            draft.put(self.character, draft.character(self.character).but(setback=0))
            draft.owe("action", Origin(self.character, self.opponent), roll=roll)
        draft.log("rolled", Origin.of(roll), roll=roll)

    def _owed(self, combat: Combat) -> Step | None:
        step = combat.step_of(self.character)
        if step and not step.roll and (step.kind, step.opponent) == (self.purpose, self.opponent):
            return step
        return None


def _open_roll(draft: Draft, character: int) -> tuple[Step, FateRoll]:
    name, step = draft.character(character).name, draft.state.step_of(character)
    if not step or not step.roll:
        draft.referee.reject(f"{name} has no roll waiting")
    return step, step.roll


@dataclass(frozen=True)
class Invoke(AtlantaCommand):
    character: int
    payment: Payment
    reroll: bool = False
    dice: str | None = None

    def label(self, state: Combat) -> str:
        return f"Invoke on {name_in(state, self.character)}’s roll"

    def run(self, draft: Draft) -> None:
        step, roll = _open_roll(draft, self.character)
        roll = pay(draft, roll, self.payment, self.reroll)
        if self.reroll:
            roll = roll.but(dice=throw(draft.referee, self.dice))
        draft.swap_step(step, step.but(roll=roll))
        draft.log("invoked", Origin.of(roll), roll=roll, what=roll.invokes[-1].name)


@dataclass(frozen=True)
class Prepare(AtlantaCommand):
    """Keep what has been named or decided about an open roll, until its result is taken."""

    character: int
    picks: Picks

    def label(self, state: Combat) -> str:
        return f"Describe {name_in(state, self.character)}’s result"

    def run(self, draft: Draft) -> None:
        step, _ = _open_roll(draft, self.character)
        if self.picks != step.picks:
            draft.swap_step(step, step.but(picks=self.picks))


@dataclass(frozen=True)
class Accept(AtlantaCommand):
    """Take the result of the open roll."""

    character: int
    picks: Picks | None = None
    """Replaces the picks that `Prepare` stored."""

    def label(self, state: Combat) -> str:
        return f"{name_in(state, self.character)} takes the result"

    def run(self, draft: Draft) -> None:
        step, roll = _open_roll(draft, self.character)
        picks = self.picks or step.picks
        old, roll = roll, effects.with_choice(draft, roll, picks.choice)
        if step.kind == "choice":
            reapply(draft, old, roll, picks.but(choice=roll.choice), "choice")
            return
        draft.swap_step(step, None)
        draft.log("settled", Origin.of(roll), roll=roll, what=step.part or "")
        effects.remove_threat(draft, roll, picks)
        effects.give_successes(draft, roll)
        for gift in effects.aspects_won(roll, picks):
            effects.give_aspect(draft, Origin.of(roll, "gifts"), gift)
        if roll.result.face:
            raised = effects.defend_raise(draft, roll)
            effects.face_consequences(draft, Origin.of(roll, "face"), picks.consequence, raised)
        effects.raise_target(draft, roll)
        with effects.recounting(draft, roll.staked, roll.opponent):
            effects.apply_harm(draft, roll)
        fire_approach_triggers(draft, roll)


def cheapest_absorption(character: Character, shifts: int) -> tuple[int, tuple[int, ...]]:
    """Stress and conditions for a hit: stress first, then the mildest condition that will do."""
    spare = {at: each.absorbs for at, each in enumerate(character.conditions) if not each.marked}
    taken = []
    while spare and (short := shifts - character.stress_left) > 0:
        enough = [at for at in spare if spare[at] >= short]
        at = min(enough, key=spare.__getitem__) if enough else max(spare, key=spare.__getitem__)
        shifts -= spare.pop(at)
        taken.append(at)
    return max(min(shifts, character.stress_left), 0), tuple(sorted(taken))


@dataclass(frozen=True)
class Absorb(AtlantaCommand):
    character: int
    stress: int = 0
    conditions: tuple[int, ...] = ()
    taken_out: bool = False
    """The player would rather be taken out."""

    def label(self, state: Combat) -> str:
        does = "is taken out" if self.taken_out else "absorbs the harm"
        return f"{name_in(state, self.character)} {does}"

    def run(self, draft: Draft) -> None:
        character, step = draft.character(self.character), draft.state.step_of(self.character)
        reject, name = draft.referee.reject, character.name
        if not step or step.kind != "absorb":
            draft.referee.reject(f"{name} has no harm to absorb")
        origin = Origin(step.character, step.opponent, step.cause, step.part)
        draft.swap_step(step, None)
        if self.taken_out:
            draft.put(self.character, character.but(taken_out=True))
            draft.log("taken_out", origin)
            return
        if not 0 <= self.stress <= character.stress_left:
            reject(f"{name} has {character.stress_left} stress left, not {self.stress}")
        marked = []
        for at in self.conditions:
            if at not in range(len(character.conditions)):
                reject(f"{name} has no such condition")
            marked.append(condition := character.conditions[at])
            if condition.marked:
                reject(f"{name} has already marked {condition.name}")
            character = character.with_item("conditions", at, marked=True)
        needed = max(step.amount - sum(each.absorbs for each in marked), 0)
        if self.stress > needed:
            reject(f"That is more stress than the hit needs: {needed} will do")
        reason = f"That leaves {counted(needed - self.stress, 'shift')} of the hit unabsorbed"
        draft.require(self.stress == needed, "unabsorbed", reason)
        draft.put(self.character, character.but(stress=character.stress + self.stress))
        names = tuple(each.name for each in marked)
        draft.log("absorbed", origin, amount=self.stress, conditions=names)


@dataclass(frozen=True)
class LetOff(AtlantaCommand):
    """The GM drops the step that a player owes. An open roll gives back what it cost."""

    character: int

    def label(self, state: Combat) -> str:
        return f"Drop {name_in(state, self.character)}’s step"

    def run(self, draft: Draft) -> None:
        name, step = draft.character(self.character).name, draft.state.step_of(self.character)
        if not step:
            draft.referee.reject(f"{name} owes nothing")
        if step.kind == "choice":
            draft.referee.reject(f"{name}’s roll is finished. Choose, or correct it again")
        drop_step(draft, step)
        what = PURPOSES[step.roll.purpose] if step.roll else step.kind.title()
        action = step.roll.id if step.roll and step.kind == "action" else None
        origin = Origin(step.character, step.opponent)
        draft.log("let_off", origin, what="harm" if step.kind == "absorb" else what, key=action)
