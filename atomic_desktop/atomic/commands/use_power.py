"""Using a Basic Attack, a Trait Maneuver, a Power, an item, or something made up on the spot."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import NO_TICKS, Ticks
from atomic_desktop.atomic.model.powers import Power
from atomic_desktop.atomic.rules.abilities import Ability, ability_of
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.parley import after_hostile_act
from atomic_desktop.atomic.rules.perception import expose
from atomic_desktop.atomic.rules.resolution import Resolution
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.rules.traps.lasting_areas import leave_areas
from atomic_desktop.atomic.rules.traps.springing import cross
from atomic_desktop.atomic.rules.use_plan import UsePlan, plan_of


@dataclass(frozen=True)
class Use(AtomicCommand):
    actor: int | None
    """The user's id, or None for nobody, as for a trap."""
    ability: str | Power
    """The key of one of the actor's abilities, or a Power that is on no sheet."""
    picks: tuple[Picked, ...] = ()
    ticks: Ticks = NO_TICKS
    roll_benefits: bool = False
    """Roll for healing and benefits, hoping for a Critical."""
    bonus: int | None = None
    """An Attack bonus to use in place of the sheet's."""

    def plan(self, state: Encounter) -> UsePlan | None:
        """The plan for this use, or None if there is no such actor or ability."""
        user = None if self.actor is None else state.tokens.get(self.actor)
        ability = self._ability(state)
        if ability is None or (user is None) != (self.actor is None):
            return None
        return plan_of(
            state,
            user,
            ability,
            self.picks,
            self.ticks,
            roll_benefits=self.roll_benefits,
            bonus=self.bonus,
        )

    def _ability(self, state: Encounter) -> Ability | None:
        if isinstance(self.ability, Power):
            return Ability("other", self.ability, "other")
        if self.actor not in state.tokens:
            return None
        return ability_of(state.tokens[self.actor], state.settings, self.ability)

    def label(self, state: Encounter) -> str:
        ability = self._ability(state)
        name = ability.power.name if ability else "action"
        return name if self.actor is None else f"{name_in(state, self.actor)}’s {name}"

    def run(self, draft: Draft) -> None:
        plan = self.plan(draft.state)
        if plan is None:
            draft.referee.reject("That character has no such Power")
        draft.referee.enforce(*plan.refusals)
        if not Resolution(draft, plan, cross).carry_out():
            return
        leave_areas(draft, plan)
        victims = [strike.target for strike in plan.strikes if strike.hostile]
        if self.actor is not None and (victims or plan.ability.offensive):
            expose(draft, self.actor, victims)
            after_hostile_act(draft, plan.user, victims)


def attack(actor: int, *targets: int, using: str = "basic", ticks: Ticks = NO_TICKS) -> Use:
    """The usual case of `Use`: one list of creatures."""
    return Use(actor, using, (Picked(targets),), ticks)
