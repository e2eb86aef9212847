"""The Parley Maneuver, and the GM's yes or no."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.commands.stances import battle_maneuver_refusals
from atomic_desktop.atomic.model.battle import Parley, Plea
from atomic_desktop.atomic.model.character import TRAITS
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.battle import ParleyJudged, Pleaded
from atomic_desktop.atomic.model.modifiers import NO_TICKS, Modifier, Ticks, from_effects, stacked
from atomic_desktop.atomic.model.powers import TraitName
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import enhancement
from atomic_desktop.atomic.rules.action_costs import pay
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.perception import perception_refusal
from atomic_desktop.atomic.rules.strike import Strike, modifier_note
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.dice import D20
from atomic_desktop.core.text import counted


def best_trait(token: Token) -> TraitName:
    return max(TRAITS, key=lambda trait: token.sheet.trait(trait).attack)


def parley_refusals(encounter: Encounter, speaker: Token) -> list[Refusal]:
    refusals = battle_maneuver_refusals(encounter, speaker)
    parley = encounter.battle and encounter.battle.parley
    if parley and parley.side != speaker.side:
        refusals.append(Refusal("parley", f"A Parley by {parley.side} is under way"))
    elif parley and any(plea.speaker == speaker.id for plea in parley.pleas):
        refusals.append(Refusal("parley", f"{speaker.name} has already tried in this Parley"))
    return refusals


@dataclass(frozen=True)
class Plead(AtomicCommand):
    """One member's roll in a Parley. The first roll opens the Parley."""

    actor: int
    listener: int
    trait: TraitName | None = None
    """By default, the speaker's best."""
    ticks: Ticks = NO_TICKS

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)}’s Parley"

    def refusals(self, state: Encounter) -> list[Refusal]:
        speaker, listener = state.tokens[self.actor], state.tokens[self.listener]
        refusals = parley_refusals(state, speaker)
        if not (speaker.is_enemy(listener) and listener.standing):
            refusals.append(Refusal("ally", f"{listener.name} is not a standing enemy"))
        if refusal := perception_refusal(state, listener, speaker):
            refusals.append(refusal)
        return refusals

    def strike(self, state: Encounter) -> Strike:
        speaker, listener = state.tokens[self.actor], state.tokens[self.listener]
        trait = self.trait or best_trait(speaker)
        modifiers = [
            *from_effects(speaker, "attack", aimed_at=None),
            *from_effects(listener, "defenses"),
            *_offered(state, speaker, listener),
            *self.ticks.gm_modifiers(speaker, listener),
        ]
        attack = speaker.sheet.trait(trait).attack
        return Strike(listener, trait, attack, stacked(modifiers, self.ticks), critical=None)

    def run(self, draft: Draft) -> None:
        speaker, listener = draft.token(self.actor), draft.token(self.listener)
        draft.referee.enforce(*self.refusals(draft.state))
        strike = self.strike(draft.state)
        pay(draft, speaker, "action")
        note = modifier_note(strike.attack_total - strike.attack)
        prompt = f"{speaker.name}: Parley roll"
        check = strike.check(draft.roll("attack", prompt, D20, speaker.side, strike.attack, note))
        parley = draft.battle.parley
        if not parley or parley.side != speaker.side:
            parley = Parley(side=speaker.side)
        plea = Plea(speaker=speaker.id, listener=listener.id, success=check.success)
        others = (each for each in parley.pleas if each.speaker != speaker.id)
        draft.set_battle(parley=parley.but(pleas=(*others, plea)))
        draft.log(Pleaded(actor=speaker.who, target=listener.who, check=check))


def _offered(state: Encounter, speaker: Token, listener: Token) -> list[Modifier]:
    battle, tier, guard = state.battle, speaker.sheet.tier, listener.sheet.tier
    parley = battle and battle.parley
    pleas = parley.pleas if parley and parley.side == speaker.side else ()
    others = sum(plea.speaker != speaker.id for plea in pleas)
    betrayed = bool(battle and listener.side in battle.betrayed)
    offered = [
        Modifier("betrayed", "Attacked after a Parley", guard, "gm", "defenses", betrayed),
        Modifier("desperate", "They are desperate", 2 * guard, "gm", "defenses", False),
        Modifier("friends", "Friends, fighting by mistake", 2 * tier, "gm", "attack", False),
    ]
    if battle and others:
        label = f"Good faith: {counted(others, 'other')} Parleyed"
        kept_word = speaker.side not in battle.broke_parley
        offered.append(Modifier("good_faith", label, others * tier, "gm", "attack", kept_word))
    if skill := enhancement(speaker.sheet, "parley").amount:
        offered.append(Modifier("specialty", "Specialty", skill, "gm", "attack"))
    return offered


@dataclass(frozen=True)
class JudgeParley(AtomicCommand):
    """The GM's verdict. A yes pauses the battle, and a no ends the attempt or the pause."""

    yes: bool

    def label(self, state: Encounter) -> str:
        return "Agree to the Parley" if self.yes else "End the Parley"

    def run(self, draft: Draft) -> None:
        parley = draft.battle.parley
        if parley is None or (self.yes and parley.stage == "agreed"):
            draft.referee.reject("No Parley is waiting to be judged")
        if self.yes and parley.stage == "open":
            draft.referee.enforce(Refusal("parley", "Not every member has had a turn to Parley"))
        draft.set_battle(parley=parley.but(stage="agreed") if self.yes else None)
        draft.log(
            ParleyJudged(kind="parley_agreed" if self.yes else "parley_refused", side=parley.side)
        )
