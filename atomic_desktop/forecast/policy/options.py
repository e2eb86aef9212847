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
from atomic_desktop.forecast.policy.target_scoring import TargetScorer, aiming
from atomic_desktop.forecast.policy.valuation import Valuation

_TRIES = 4
"""Spots for one Power that get a full plan, at the most."""
_ENOUGH = 0.95
"""A plan that is worth this much of the estimate ends the search for a better spot."""
_HOPE = 1.2
"""Flanking and running effects can make a plan this much better than its estimate."""
_NOTHING = 1e-4


class ActionOption(NamedTuple):
    use: Use
    plan: UsePlan
    spot: int
    value: float
    score: float
    """The value, less the drawbacks of the spot."""
    hit: float


def best_option(
    spots: Positions, abilities: Iterable[Ability], least: float = _NOTHING
) -> ActionOption | None:
    """Estimates all of them, and asks the engine about those that could be the best."""
    hopes = []
    for ability in abilities:
        aims = [aiming(spots, ability, aim) for aim in ability.aims]
        bounds = [each.bound for each in aims]
        if min(bounds) >= 0 and (bound := sum(bounds) * _thrift(ability)) > least:
            hopes.append((bound, ability, aims))
    hopes.sort(key=lambda hope: -hope[0])
    best: ActionOption | None = None
    for bound, ability, aims in hopes:
        if best and bound * _HOPE - spots.drawback.min() <= best.score:
            break
        for option in _options(spots, ability, aims, best):
            if best is None or option.score > best.score:
                best = option
    return best


def _thrift(ability: Ability) -> float:
    """What gets used up must be clearly better than what does not."""
    return 1 if ability.at_will else 0.75 if ability.source == "item" else 0.87


def _options(
    spots: Positions, ability: Ability, aims: list[TargetScorer], rival: ActionOption | None
) -> Iterator[ActionOption]:
    values, thrift = np.zeros(len(spots.spaces)), _thrift(ability)
    for each in aims:
        if (scores := each.scores()) is None:
            return
        values += scores
    values *= thrift
    ranks = np.where(values > _NOTHING, values - spots.drawback, -np.inf)
    for _ in range(_TRIES):
        spot = int(ranks.argmax())
        if ranks[spot] == -np.inf or (rival and ranks[spot] <= rival.score):
            return
        ranks[spot] = -np.inf
        encounter, me = spots.standing_at(spot)
        picks = tuple(each.pick(spot) for each in aims if each.aim.picked)
        plan = plan_of(encounter, me, ability, picks)
        if plan.ability.cost != ability.cost:
            # It reaches an enemy from there, and so would take the Action.
            continue
        value, hit = _judged(encounter, spots.valuation, plan)
        if (value := value * thrift) > _NOTHING:
            score = value - spots.drawback[spot]
            option = ActionOption(Use(me.id, ability.key, picks), plan, spot, value, score, hit)
            yield option
            if value >= _ENOUGH * values[spot] or not _spot_may_be_why(plan):
                return
            rival = rival if rival and rival.score >= score else option


def _spot_may_be_why(plan: UsePlan) -> bool:
    """The estimate misses some kinds of Cover, and what blocks an area."""
    covered = (m.counts and m.key.startswith("cover") for s in plan.strikes for m in s.modifiers)
    return bool(plan.spaces) or any(covered)


def _judged(encounter: Encounter, valuation: Valuation, plan: UsePlan) -> tuple[float, float]:
    """What a plan is worth, and its lowest chance to hit. One that hits a friend is worth 0."""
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
        hit = min(hit, odds.hit) if strike.hostile else hit
    return value, hit


def _by_chance(strike: Strike) -> list[Strike]:
    """In two, if only some of its effects need the Power to hit."""
    if strike.hit_faces is None:
        return [strike]
    parts = (tuple(e for e in strike.effects if e.only_on_hit is needs) for needs in (False, True))
    return [replace(strike, effects=effects) for effects in parts if effects]
