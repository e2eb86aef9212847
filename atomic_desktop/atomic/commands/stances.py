"""Reckless Offense and Careful Defense."""

from dataclasses import dataclass
from typing import Literal

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.combat import PowerUsed
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import MANEUVER_NAMES, enhancement
from atomic_desktop.atomic.rules.action_costs import cost_refusals, pay
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.effects import start_effect
from atomic_desktop.core.commands import Refusal

Stance = Literal["reckless_offense", "careful_defense"]


def stance_effects(token: Token, stance: Stance) -> tuple[Effect, ...]:
    tier = token.sheet.tier
    speed = Effect(
        kind="speed", type="stance", amount=tier + enhancement(token.sheet, stance).amount
    )
    if stance == "careful_defense":
        return speed.but(kind="defenses"), speed
    return speed.but(kind="attack"), speed, speed.but(kind="defenses", amount=-tier)


def battle_maneuver_refusals(encounter: Encounter, token: Token) -> list[Refusal]:
    """The refusals for a Maneuver that means nothing outside Battle Time."""
    if not encounter.in_battle_time:
        return [Refusal(None, "This Maneuver belongs to Battle Time. Roll Reaction first")]
    return cost_refusals(encounter, token, "action")


@dataclass(frozen=True)
class TakeStance(AtomicCommand):
    actor: int
    stance: Stance

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)}’s {MANEUVER_NAMES[self.stance]}"

    def run(self, draft: Draft) -> None:
        token, name = draft.token(self.actor), MANEUVER_NAMES[self.stance]
        draft.referee.enforce(*battle_maneuver_refusals(draft.state, token))
        pay(draft, token, "action")
        draft.spend(token.id, reckless=self.stance == "reckless_offense")
        draft.log(PowerUsed(actor=token.who, power=name, reached=1))
        for effect in stance_effects(token, self.stance):
            start_effect(draft, token.id, effect, 1, name, token)
