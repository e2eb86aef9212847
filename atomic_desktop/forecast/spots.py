"""The Spaces that a character could act from, and how good each one is."""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import chain

import numpy as np

from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.tactics import flanking_ally
from atomic_desktop.atomic.token import Token
from atomic_desktop.board.lattice import Floats
from atomic_desktop.board.spaces import Space
from atomic_desktop.forecast.ground import (
    BLOCKED,
    BOTTOMLESS,
    ITS_COVER,
    MY_COVER,
    Bytes,
    brinks,
    shots,
    within,
)
from atomic_desktop.forecast.knowledge import gap
from atomic_desktop.forecast.worth import POINT, USUAL_HIT, Scales

_CAUTION = 0.3
"""An attack that one character avoids mostly falls on a friend, so little of it is saved."""
_AFTER_A_MOVE, _ROUND_A_CORNER, _IN_COVER = 0.9, 0.55, 0.85
_PUSHED_OVER = 0.3


class Spots:
    """Each array has a number for each Space, in the order of `spaces`."""

    def __init__(
        self, encounter: Encounter, me: Token, scales: Scales, costs: Mapping[Space, int]
    ) -> None:
        self.encounter, self.me, self.scales, self.costs = encounter, me, scales, costs
        self.body = me.body
        self.spaces = list(costs)
        flat = np.fromiter(chain.from_iterable(costs), np.intp, 2 * len(costs))
        self.xs, self.ys = flat[0::2], flat[1::2]
        x, y = scales.me.space
        self.radius = int(np.maximum(abs(self.xs - x), abs(self.ys - y)).max())
        self._shots: dict[tuple[int, int], Bytes] = {}
        self._qualities: dict[tuple[int, int], Floats | None] = {}
        self._flanks: dict[int, list[int]] = {}

    def standing_at(self, spot: int) -> tuple[Encounter, Token]:
        if self.spaces[spot] == self.me.space:
            return self.encounter, self.me
        me = self.me.but(space=self.spaces[spot])
        return self.encounter.but(tokens=self.encounter.tokens | {me.id: me}), me

    def may_reach(self, token: Token, reach: int) -> bool:
        return self.scales.gaps[token.id] <= self.radius + reach

    def shots_at(self, token: Token, reach: int) -> Bytes:
        chart = shots(self.encounter, token.body, self.body, reach)
        key = token.id, chart.values.size
        if key not in self._shots:
            self._shots[key] = chart.at(self.xs, self.ys)
        return self._shots[key]

    def quality(self, token: Token, reach: int) -> Floats | None:
        """How well the token can be aimed at: 0 for not at all, and 1 for plainly."""
        key = token.id, reach
        if key not in self._qualities:
            self._qualities[key] = self._quality(token, reach)
        return self._qualities[key]

    def _quality(self, token: Token, reach: int) -> Floats | None:
        if token.id == self.me.id:
            return np.ones(len(self.spaces))
        codes = self.shots_at(token, reach)
        in_range = codes <= within(reach)
        if not in_range.any():
            return None
        if token.side == self.me.side:
            return in_range.astype(float)
        covered = codes & ITS_COVER > 0
        found: Floats = in_range * (1 - min(POINT * token.sheet.tier, 0.5) * covered)
        if flanks := self._flanking(token, codes):
            found[flanks] *= 1 + POINT * self.me.sheet.tier
        return found

    def _flanking(self, foe: Token, codes: Bytes) -> list[int]:
        if foe.id not in self._flanks:
            me, friends = self.me, self.scales.friends
            helpers = {t.id: t for t in friends if t.id != me.id and t.hp > 0 and gap(t, foe) <= 1}
            pair = self.encounter.but(tokens=helpers)
            beside = np.flatnonzero(codes <= within(1)).tolist() if helpers else []
            self._flanks[foe.id] = [
                spot for spot in beside if flanking_ally(pair, me.but(space=self.spaces[spot]), foe)
            ]
        return self._flanks[foe.id]

    @cached_property
    def danger(self) -> Floats:
        """What it stands to lose there, if every foe who can attack it does."""
        me, scales = self.me, self.scales
        total, reached = np.zeros(len(self.spaces)), np.zeros(len(self.spaces), bool)
        push = 0
        for foe in scales.foes:
            kit, speed = scales.kits[foe.id], foe.sheet.speed
            if not self.may_reach(foe, speed + kit.reach):
                continue
            risk = _risks(within(kit.reach))
            half = (foe.sheet.size - me.sheet.size) / 2
            away = np.maximum(
                abs(self.xs - (foe.space[0] + half)), abs(self.ys - (foe.space[1] + half))
            )
            touching = (foe.sheet.size + me.sheet.size) / 2 - 1
            lost = USUAL_HIT * scales.share(kit.blow, me)
            near = away <= touching + speed + kit.reach
            total += lost * near * risk.take(self.shots_at(foe, kit.reach))
            if foe.sheet.size >= me.sheet.size:
                reached |= away <= touching + speed + 1
                push = max(push, foe.sheet.tier)
        if push and (
            chart := brinks(self.encounter.board, self.body.at(scales.me.space), self.radius, push)
        ):
            falls = chart.at(self.xs, self.ys)
            loss = np.where(falls == BOTTOMLESS, scales.fall(me, BOTTOMLESS), scales.fall(me, 2))
            total += _PUSHED_OVER / _CAUTION * reached * (falls > 0) * loss
        return total

    @cached_property
    def drawback(self) -> Floats:
        """Ties go to the shortest move, and then to the nearest foe: never to a compass point."""
        (x, y), worth = self.me.space, self.scales.kits[self.me.id].blow
        far = np.fromiter(self.costs.values(), float) + 0.1 * np.hypot(self.xs - x, self.ys - y)
        for foe in self.scales.foes[:1]:
            far += 0.001 * np.hypot(self.xs - foe.space[0], self.ys - foe.space[1])
        found: Floats = _CAUTION * self.danger + 1e-5 * worth * far
        return found


@cache
def _risks(in_range: int) -> Floats:
    """For each number of `shots`: how likely a foe is to attack a spot that has it."""
    codes = np.arange(BLOCKED + 1)
    risks = np.where(codes <= in_range, 1, _AFTER_A_MOVE) * np.where(codes & MY_COVER, _IN_COVER, 1)
    risks[BLOCKED] = _ROUND_A_CORNER
    return risks
