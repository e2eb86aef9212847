"""The Spaces that a character could act from, and how good each one is."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property
from itertools import chain

import numpy as np

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.cover_flanking import flanking_ally
from atomic_desktop.atomic.rules.occupancy import flies
from atomic_desktop.atomic.rules.targeting import sight_between
from atomic_desktop.atomic.rules.traps.hazards import hazards, on_starting
from atomic_desktop.board.model.grid_crossings import Floats, Mask
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.sight.distance import distance
from atomic_desktop.forecast.policy.knowledge import gap, in_the_dark, placed
from atomic_desktop.forecast.policy.threat_maps import (
    BLOCKED,
    BOTTOMLESS,
    FARTHEST,
    ITS_COVER,
    MY_COVER,
    Bytes,
    ledge_risk,
    shots,
    within,
)
from atomic_desktop.forecast.policy.traps import harm_of
from atomic_desktop.forecast.policy.valuation import POINT, USUAL_HIT, Valuation

_CAUTION = 0.3
"""The weight of danger. It is low: an attack that is avoided mostly falls on a friend."""
_AFTER_A_MOVE, _ROUND_A_CORNER, _IN_COVER = 0.9, 0.55, 0.85
_PUSHED_OVER = 0.35


class Positions:
    """The candidate Spaces for a turn, with arrays of scores in the order of `spaces`."""

    def __init__(
        self,
        encounter: Encounter,
        me: Token,
        valuation: Valuation,
        costs: Mapping[Space, int],
        arrive: Callable[[Space], Token],
    ) -> None:
        self._arrive = arrive
        self.encounter, self.me, self.valuation, self.costs = encounter, me, valuation, costs
        self.body = me.body
        self.spaces = list(costs)
        flat = np.fromiter(chain.from_iterable(costs), np.intp, 2 * len(costs))
        self.xs, self.ys = flat[0::2], flat[1::2]
        x, y = valuation.me.space
        self.radius = int(np.maximum(abs(self.xs - x), abs(self.ys - y)).max())
        self.past_a_hazard: Collection[Space] = ()
        """The positions that can only be reached through a known hazard."""
        self._shots: dict[tuple[int, int], Bytes] = {}
        self._qualities: dict[tuple[int, int], Floats | None] = {}
        self._seeing: dict[int, Mask | bool] = {}
        self._distances: dict[int, Floats] = {}
        self._flanks: dict[int, list[int]] = {}

    def standing_at(self, position: int) -> tuple[Encounter, Token]:
        if self.spaces[position] == self.me.space:
            return self.encounter, self.me
        me = self._arrive(self.spaces[position])
        return placed(self.encounter, me), me

    def may_reach(self, token: Token, reach: int) -> bool:
        return self.valuation.gaps[token.id] <= self.radius + reach

    def shots_at(self, token: Token, reach: int) -> Bytes:
        space_map = shots(self.encounter, token.body, self.body, reach)
        key = token.id, space_map.values.size
        if key not in self._shots:
            self._shots[key] = space_map.at(self.xs, self.ys)
        return self._shots[key]

    def quality(self, token: Token, reach: int) -> Floats | None:
        """The quality of a shot at the token from each position: 0 for none, 1 for clear."""
        key = token.id, reach
        if key not in self._qualities:
            self._qualities[key] = self._quality(token, reach)
        return self._qualities[key]

    def _quality(self, token: Token, reach: int) -> Floats | None:
        if token.id == self.me.id:
            return np.ones(len(self.spaces))
        codes = self.shots_at(token, reach)
        in_range = codes <= within(reach)
        if reach > FARTHEST and self.me.space in self.costs:
            # Beyond the range of `shots`, only the present position is checked.
            sight = sight_between(self.encounter, self.body, token.body, reach)
            near = distance(self.encounter.board, self.body, token.body) <= reach
            in_range[self.spaces.index(self.me.space)] = near and sight.verdict != "blocked"
        if not in_range.any():
            return None
        if token.side == self.me.side:
            return in_range.astype(float)
        covered = codes & ITS_COVER > 0
        found: Floats = np.where(covered, max(1 - POINT * token.sheet.tier, 0.5), 1.0)
        found[~in_range] = 0
        if flanks := self._flanking(token, codes):
            found[flanks] *= 1 + POINT * self.me.sheet.tier
        return found

    def seeing(self, foe: Token) -> Mask | bool:
        """A mask of the positions from which darkness does not hide the foe."""
        if foe.id not in self._seeing:
            self._seeing[foe.id] = True
            if in_the_dark(self.encounter, self.me, foe):
                sight, half = (
                    max(self.me.sheet.dark_sight, 1),
                    (foe.sheet.size - self.body.size) / 2,
                )
                away = np.hypot(self.xs - foe.space[0] - half, self.ys - foe.space[1] - half)
                near = self.shots_at(foe, sight) <= within(sight)
                self._seeing[foe.id] = near | (away <= self.me.light)
        return self._seeing[foe.id]

    def _flanking(self, foe: Token, codes: Bytes) -> list[int]:
        if foe.id not in self._flanks:
            me, friends = self.me, self.valuation.friends
            helpers = {t.id: t for t in friends if t.id != me.id and t.hp > 0 and gap(t, foe) <= 1}
            pair = self.encounter.but(tokens=helpers)
            beside = np.flatnonzero(codes <= within(1)).tolist() if helpers else []
            self._flanks[foe.id] = [
                position
                for position in beside
                if flanking_ally(pair, me.but(space=self.spaces[position]), foe)
            ]
        return self._flanks[foe.id]

    def _distance_to(self, foe: Token) -> Floats:
        """The distance from each position to the foe, ignoring walls."""
        if foe.id not in self._distances:
            half = (foe.sheet.size - self.body.size) / 2
            dx, dy = self.xs - (foe.space[0] + half), self.ys - (foe.space[1] + half)
            self._distances[foe.id] = np.maximum(abs(dx), abs(dy)) - (half + self.body.size - 1)
        return self._distances[foe.id]

    @cached_property
    def danger(self) -> Floats:
        """The expected loss at each position, if every foe who can attack there does."""
        total = np.zeros(len(self.spaces))
        for foe in self.valuation.foes:
            profile, speed = self.valuation.profiles[foe.id], foe.sheet.speed
            if self.may_reach(foe, speed + profile.reach):
                risk = _risks(within(profile.reach)).take(self.shots_at(foe, profile.reach))
                lost = USUAL_HIT * self.valuation.share(profile.best_damage, self.me)
                total += lost * risk * (self._distance_to(foe) <= speed + profile.reach)
        return total + self._danger_of_falling() / _CAUTION

    def _danger_of_falling(self) -> Floats | float:
        me, valuation, board = self.me, self.valuation, self.encounter.board
        if flies(me):
            return 0
        centre = self.body.at(valuation.me.space)

        def falls(push: int) -> Bytes | None:
            space_map = ledge_risk(board, centre, self.radius, push)
            found = space_map and space_map.at(self.xs, self.ys)
            return found if found is not None and found.any() else None

        shoves = [
            (foe, shove)
            for foe in valuation.foes
            for shove in valuation.profiles[foe.id].shoves
            if self.may_reach(foe, foe.sheet.speed + shove.reach)
            and not (shove.ability.source == "power" and shove.ability.index in foe.spent)
        ]
        drops = {push: falls(push) for push in sorted({shove.spaces for _, shove in shoves})}
        pushers: dict[int, Floats] = {}
        for foe, (ability, push, reach) in shoves:
            if (drop := drops[push]) is not None:
                near = (drop > 0) & (self._distance_to(foe) <= foe.sheet.speed + reach)
                larger = me.sheet.size - foe.sheet.size if ability.key == "knock_around" else 0
                able = near / (1 + max(larger, 0))
                pushers[foe.id] = np.maximum(able, pushers.get(foe.id, 0))
        if not pushers:
            return 0
        chasm = drops[max(drops)] == BOTTOMLESS
        loss = np.where(chasm, valuation.fall(me, BOTTOMLESS), valuation.fall(me, 2))
        found: Floats = loss * (1 - (1 - _PUSHED_OVER) ** sum(pushers.values()))
        return found

    @cached_property
    def drawback(self) -> Floats:
        """The cost of each position: danger, then the length of the move, then distance to a foe.

        The last two break ties, so that no compass direction is favoured.
        """
        (x, y), damage = self.me.space, self.valuation.profiles[self.me.id].best_damage
        far = np.fromiter(self.costs.values(), float) + 0.1 * np.hypot(self.xs - x, self.ys - y)
        for foe in self.valuation.foes[:1]:
            far += 0.001 * np.hypot(self.xs - foe.space[0], self.ys - foe.space[1])
        found: Floats = _CAUTION * self.danger + 1e-5 * damage * far
        return found + self._loss_to_traps() if self.encounter.markers else found

    def _loss_to_traps(self) -> Floats:
        """The expected loss from crossing a hazard, and from starting the next turn in one."""
        me, known, size = self.me, hazards(self.encounter, self.me), self.body.size
        total = np.zeros(len(self.spaces))
        losses = [USUAL_HIT * self.valuation.share(harm_of([it], me), me) for it in known]
        for marker, loss in zip(known, losses, strict=True):
            if on_starting(marker) and not me.altitude:
                inside = np.zeros(len(self.spaces), bool)
                for x, y, wide, high in marker.area:
                    across = (x - size < self.xs) & (self.xs < x + wide)
                    inside |= across & (y - size < self.ys) & (self.ys < y + high)
                total[inside] += loss
        if self.past_a_hazard:
            total[[space in self.past_a_hazard for space in self.spaces]] += max(losses)
        return total


@cache
def _risks(in_range: int) -> Floats:
    """A table, by code from `shots`, of how likely a foe is to attack a position."""
    codes = np.arange(BLOCKED + 1)
    risks = np.where(codes <= in_range, 1, _AFTER_A_MOVE) * np.where(codes & MY_COVER, _IN_COVER, 1)
    risks[BLOCKED] = _ROUND_A_CORNER
    return risks
