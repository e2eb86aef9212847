"""What a use of a Power would be, before any die: the preview and the result both read this."""

from dataclasses import dataclass, replace
from typing import Literal

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import (
    NO_TICKS,
    Modifier,
    On,
    Ticks,
    from_effects,
    stacked,
)
from atomic_desktop.atomic.model.powers import ALLY_MOVES, Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Ability, Aim, ability_refusals
from atomic_desktop.atomic.rules.cover_flanking import flanking_ally
from atomic_desktop.atomic.rules.effects import is_from
from atomic_desktop.atomic.rules.forced_movement import arrived, destinations
from atomic_desktop.atomic.rules.strike import Strike, situation
from atomic_desktop.atomic.rules.targeting import Caught, Picked, reached_by
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import Refusal

_OWN_NUMBERS: tuple[On, ...] = ("attack", "damage_bonus")
_Role = Literal["attack", "benefit", "own"]
"""What a strike is. "own" is what the user does to itself with no roll, such as a price in HP."""


@dataclass(frozen=True)
class UsePlan:
    ability: Ability
    user: Token
    """The user after the Power's own movement. For a trap, a stand-in with id 0."""
    strikes: tuple[Strike, ...]
    spaces: tuple[Space, ...]
    refusals: tuple[Refusal, ...]
    origins: tuple[Space, ...] = ()
    """Where each area or aura spreads from."""
    areas: tuple[tuple[Aim, tuple[Space, ...]], ...] = ()
    """Each square area or choice of Spaces, with the Spaces that it reaches."""

    @property
    def teleports(self) -> bool:
        """Whether the Power's own movement is a teleport."""
        moves = (aim.effects[0] for aim in self.ability.aims if aim.kind == "destination")
        return any(effect.kind != "move_ally" for effect in moves)


def plan_of(
    encounter: Encounter,
    user: Token | None,
    ability: Ability,
    picks: tuple[Picked, ...],
    ticks: Ticks = NO_TICKS,
    *,
    roll_benefits: bool = False,
    bonus: int | None = None,
    stand_in: Token | None = None,
) -> UsePlan:
    """Plans a use.

    `picks` has a choice for each aim that needs one; `bonus` replaces the Attack. With no user,
    `stand_in` gives the numbers.
    """
    refusals: list[Refusal] = []
    power, choices = ability.power, iter(picks)
    actor = user or stand_in
    actor = actor or Token(id=0, sheet=Character(name=power.name), space=(0, 0), hp=1, side="")
    spaces: list[Space] = []
    origins: list[Space] = []
    areas: list[tuple[Aim, tuple[Space, ...]]] = []
    hits: dict[tuple[int, _Role], tuple[Caught, list[Effect]]] = {}
    for aim in ability.aims:
        picked = next(choices, Picked()) if aim.picked else Picked()
        if aim.kind == "destination":
            goal = picked.spaces[0] if picked.spaces else actor.space
            if user and (
                goal == user.space or goal in destinations(encounter, user, aim.effects[0])
            ):
                user = actor = arrived(encounter, user, aim.effects[0], goal)
                encounter = encounter.but(tokens=encounter.tokens | {user.id: user})
            else:
                refusals.append(Refusal(None, f"{power.name} cannot take {actor.name} there"))
            continue
        reached = reached_by(encounter, user, ability, aim, picked)
        refusals += reached.refusals
        spaces += reached.spaces
        if reached.spaces and aim.targets.on_the_ground:
            areas.append((aim, tuple(reached.spaces)))
        if reached.origin:
            origins.append(reached.origin)
        for caught in reached.caught:
            target = caught.token
            for effect in aim.effects:
                if aim.kind in ("self", "creatures") or _catches(effect, aim, actor, target):
                    key = target.id, _role(effect, aim, actor, target)
                    hits.setdefault(key, (caught, []))[1].append(effect)

    attacked = [caught.token for (_, role), (caught, _) in hits.items() if role == "attack"]
    if attacked and ability.cost == "free_action":
        # An item with only a note is offensive or not by whom it reaches.
        ability = replace(ability, cost="action")
    if user:
        refusals = ability_refusals(encounter, user, ability) + refusals
    flankers = (flanking_ally(encounter, actor, target) for target in attacked if user)
    flanker = next(filter(None, flankers), None)
    aimed_at = {target.id for target in attacked}
    own = [m for on in _OWN_NUMBERS for m in _own_modifiers(actor, ability, on, aimed_at)]
    trait = actor.sheet.trait(power.trait)
    from_sheet = ability.source != "other"
    strikes = []
    for (_, role), (caught, effects) in hits.items():
        target, hostile = caught.token, role == "attack"
        modifiers = situation(encounter, actor, ability, caught, flanker) if hostile else []
        modifiers += own if role != "own" else []
        modifiers += from_effects(target, "defenses") + from_effects(target, "resistance")
        modifiers += ticks.gm_modifiers(actor, target)
        strikes.append(
            Strike(
                target,
                power.trait,
                trait.attack if bonus is None else bonus,
                stacked(modifiers, ticks),
                tuple(effects),
                damage=trait.damage if from_sheet and hostile else 0,
                healing=trait.healing if from_sheet else 0,
                hostile=hostile,
                rolled=hostile or (roll_benefits and role == "benefit"),
                critical=min(power.critical, actor.sheet.critical),
                sight=caught.sight,
            )
        )
    tied = _tied_to_the_roll(strikes, attacks=ability.offensive or bool(attacked))
    return UsePlan(
        ability, actor, tied, tuple(spaces), tuple(refusals), tuple(origins), tuple(areas)
    )


def _tied_to_the_roll(strikes: list[Strike], *, attacks: bool) -> tuple[Strike, ...]:
    """The strikes, with any on the user or allies made to depend on the Power's one roll."""
    rolled = [strike for strike in strikes if strike.rolled]
    if not (rolled or attacks):
        return tuple(strikes)
    deciding = [strike for strike in rolled if strike.hostile or not attacks]

    def tied(strike: Strike) -> Strike:
        needs_hit = any(effect.only_on_hit for effect in strike.effects)
        faces = (
            frozenset(face for each in deciding for face in each.successes()) if needs_hit else None
        )
        return replace(strike, follows_roll=bool(rolled) and not strike.rolled, hit_faces=faces)

    return tuple(strike if strike.hostile else tied(strike) for strike in strikes)


def for_this_power_alone(effect: Effect) -> bool:
    return effect.targets.kind == "self" and effect.kind in _OWN_NUMBERS and not effect.rounds


def _role(effect: Effect, aim: Aim, user: Token, target: Token) -> _Role:
    if aim.kind == "self":
        return "own" if effect.harmful or for_this_power_alone(effect) else "benefit"
    hinders = effect.kind == "note" and (aim.harmful or user.is_enemy(target))
    return "attack" if effect.harmful or hinders else "benefit"


def _own_modifiers(user: Token, ability: Ability, on: On, aimed_at: set[int]) -> list[Modifier]:
    """The user's modifiers, with any that the Power itself gives, since those apply at once."""
    name = ability.power.name
    given = [
        Modifier("own", name, effect.amount, effect.type, on, effect=index)
        for index, effect in enumerate(ability.power.effects)
        if effect.kind == on
        and effect.targets.kind == "self"
        # A lasting bonus that a hit earns cannot help to make that hit.
        and not (on == "attack" and effect.only_on_hit and effect.rounds)
    ]
    if given:
        # The new bonus replaces what the last use gave, even where its type would add up.
        user = user.but(effects=tuple(e for e in user.effects if not is_from(e, name, user)))
    return from_effects(user, on, aimed_at) + given


def _catches(effect: Effect, aim: Aim, user: Token, target: Token) -> bool:
    if target.dead and (effect.harmful or not aim.raises):
        return False
    if effect.kind in ALLY_MOVES and user.is_enemy(target):
        return False
    who = effect.targets.who
    return who == "all" or (user.is_ally(target) if who == "allies" else user.is_enemy(target))
