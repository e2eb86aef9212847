"""The best thing to use, on whom, and from where."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.abilities import Ability
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.rules.use_plan import UsePlan, for_this_power_alone, plan_of
from atomic_desktop.forecast.policy.answers import drop_to, ledge_for
from atomic_desktop.forecast.policy.positions import Positions
from atomic_desktop.forecast.policy.target_scoring import TargetScorer, scorer_for
from atomic_desktop.forecast.policy.valuation import Valuation

_TRIES = 4
"""The most positions for one Power that get a full plan from the engine."""
_ENOUGH = 0.95
"""A plan worth this share of the estimate ends the search for a better position."""
_BEST_CASE = 1.2
"""Flanking and running effects can make a plan this much better than its estimate."""
_NOTHING = 1e-4
_LEFT_BEHIND = {"enter": 1.15, "start": 1.7, "both": 1.8}
"""What a lasting area multiplies a Power's value by: whoever is caught starts a turn in it."""


class ActionOption(NamedTuple):
    use: Use
    plan: UsePlan
    position: int
    value: float
    score: float
    """The value, less the drawback of the position."""
    hit: float


def best_option(
    positions: Positions, abilities: Iterable[Ability], least: float = _NOTHING
) -> ActionOption | None:
    """The best use of any of the abilities.

    All are estimated, and the engine plans only the ones that could be the best.
    """
    candidates = []
    for ability in abilities:
        aims = [scorer_for(positions, ability, aim) for aim in ability.aims]
        bounds = [each.bound for each in aims]
        if min(bounds) >= 0 and (bound := sum(bounds) * _factor(ability)) > least:
            candidates.append((bound, ability, aims))
    candidates.sort(key=lambda candidate: -candidate[0])
    best: ActionOption | None = None
    for bound, ability, aims in candidates:
        if best and bound * _BEST_CASE - positions.drawback.min() <= best.score:
            break
        for option in _options(positions, ability, aims, best):
            if best is None or option.score > best.score:
                best = option
    return best


def _factor(ability: Ability) -> float:
    area = ability.power.leaves
    return _scarcity_factor(ability) * (_LEFT_BEHIND[area.trigger] if area else 1)


def _scarcity_factor(ability: Ability) -> float:
    """A factor on the value of an ability that gets used up, so that it must be clearly better."""
    return 1 if ability.at_will else 0.75 if ability.source == "item" else 0.87


def _options(
    positions: Positions, ability: Ability, aims: list[TargetScorer], rival: ActionOption | None
) -> Iterator[ActionOption]:
    values, factor = np.zeros(len(positions.spaces)), _factor(ability)
    for each in aims:
        if (scores := each.scores()) is None:
            return
        values += scores
    values *= factor
    ranks = np.where(values > _NOTHING, values - positions.drawback, -np.inf)
    for _ in range(_TRIES):
        position = int(ranks.argmax())
        if ranks[position] == -np.inf or (rival and ranks[position] <= rival.score):
            return
        ranks[position] = -np.inf
        encounter, me = positions.standing_at(position)
        picks = tuple(each.pick(position) for each in aims if each.aim.picked)
        plan = plan_of(encounter, me, ability, picks)
        if plan.ability.cost != ability.cost:
            # The Power reaches an enemy from there, and so would take the Action.
            continue
        value, hit = _evaluate(encounter, positions.valuation, plan)
        if (value := value * factor) > _NOTHING:
            score = value - positions.drawback[position]
            option = ActionOption(Use(me.id, ability.key, picks), plan, position, value, score, hit)
            yield option
            if value >= _ENOUGH * values[position] or not _position_may_matter(plan):
                return
            rival = rival if rival and rival.score >= score else option


def _position_may_matter(plan: UsePlan) -> bool:
    """Whether another position may do better: the estimate misses some Cover and blocked areas."""
    covered = (m.counts and m.kind == "cover" for s in plan.strikes for m in s.modifiers)
    return bool(plan.spaces) or any(covered)


def _evaluate(encounter: Encounter, valuation: Valuation, plan: UsePlan) -> tuple[float, float]:
    """A plan's value, and its lowest chance to hit. A plan that hits a friend is worth 0."""
    value, hit, me = 0.0, 1.0, plan.user
    if plan.refusals:
        return 0, 0
    for strike in chain.from_iterable(map(_by_chance, plan.strikes)):
        target = strike.target
        if target.id in valuation.unnoticed:
            continue
        if strike.hostile and not me.is_enemy(target) and not target.dead:
            return 0, 0
        odds = odds_of(encounter, strike)
        if target.id == me.id and (odds.drop or odds.damage >= me.hp):
            return 0, 0
        ledge = ledge_for(encounter, strike) if odds.over else None
        fall = drop_to(encounter, target, ledge) if ledge else 0
        effects = [effect for effect in strike.effects if not for_this_power_alone(effect)]
        value += valuation.of(effects, target, odds, strike.healing, fall)
        if strike.hostile and not fall and encounter.markers:
            value += odds.hit * valuation.push_into_trap(target, strike.push_limit)
        hit = min(hit, odds.hit) if strike.hostile else hit
    return value, hit


def _by_chance(strike: Strike) -> list[Strike]:
    """The strike split into the effects that need the Power to hit and the effects that do not."""
    if strike.hit_faces is None:
        return [strike]
    parts = (tuple(e for e in strike.effects if e.only_on_hit is needs) for needs in (False, True))
    return [replace(strike, effects=effects) for effects in parts if effects]
