"""For one aim of a Power: whom to pick, and roughly what that is worth from each spot."""

from dataclasses import replace
from itertools import product

import numpy as np

from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Ability, Aim
from atomic_desktop.atomic.rules.occupancy import flies
from atomic_desktop.atomic.rules.targeting import Picked, pick_refusals
from atomic_desktop.atomic.rules.use_plan import for_this_power_alone
from atomic_desktop.board.model.grid_crossings import Floats
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.forecast.policy.positions import Positions
from atomic_desktop.forecast.policy.threat_maps import fall_from
from atomic_desktop.forecast.policy.valuation import SURE

_TRIFLE = 1e-6
"""Whoever can be picked is worth this, since a Power needs a pick for each of its aims."""
_MISSES_THE_LEDGE = 0.65


class TargetScorer:
    """An aim at the user itself, which needs no pick and works from anywhere."""

    def __init__(self, spots: Positions, ability: Ability, aim: Aim) -> None:
        self.spots, self.ability, self.aim = spots, ability, aim
        self.bound = self._survey()
        """About the most that it can be worth. Below 0 when there is nobody to pick."""

    def _survey(self) -> float:
        me, aim = self.spots.me, self.aim
        effects = [e for e in aim.effects if not e.harmful and not for_this_power_alone(e)]
        return self.spots.valuation.of(effects, me, SURE, self._healing) if effects else 0

    @property
    def _healing(self) -> int:
        return self.spots.me.sheet.trait(self.ability.power.trait).healing

    def scores(self) -> Floats | float | None:
        """None when no spot will do."""
        return self.bound

    def pick(self, spot: int) -> Picked:
        return Picked(spaces=(self.spots.spaces[spot],))


class TokenScorer(TargetScorer):
    """Creatures, chosen Spaces or an aura."""

    def _survey(self) -> float:
        spots, aim, valuation = self.spots, self.aim, self.spots.valuation
        self.hostile = not aim.helpful and aim.targets.who != "allies"
        self.most = aim.targets.count if aim.kind in ("creatures", "spaces") else 100
        self.values = [
            (token, max(self._value(token), 0) + _TRIFLE)
            for token in (valuation.foes if self.hostile else valuation.friends)
            if spots.may_reach(token, aim.reach) and self._may_pick(token)
        ]
        if not self.values:
            return -1 if aim.picked else 0
        return sum(sorted(value for _, value in self.values)[-self.most :])

    def _may_pick(self, token: Token) -> bool:
        spots, aim = self.spots, self.aim
        if aim.kind != "creatures":
            return not (aim.kind == "aura" and token.id == spots.me.id)
        # Darkness depends on the spot.
        refusals = pick_refusals(spots.encounter, spots.me, aim, token)
        return all(refusal.rule == "dark" for refusal in refusals)

    def _value(self, token: Token) -> float:
        spots, aim, valuation = self.spots, self.aim, self.spots.valuation
        if not self.hostile:
            return valuation.of(aim.effects, token, SURE, self._healing)
        odds = valuation.profiles[spots.me.id].plain_odds(spots.encounter, self.ability, aim, token)
        fall = 0
        for effect in aim.effects:
            if effect.kind == "move_enemy" and effect.amount > 0 and not flies(token):
                fall = fall_from(spots.encounter.board, token.body, effect.amount)
        if fall:
            odds = replace(odds, over=odds.hit * _MISSES_THE_LEDGE)
        return valuation.of(aim.effects, token, odds, 0, fall)

    def scores(self) -> Floats | float | None:
        found = ((token, value, self._quality(token)) for token, value in self.values)
        self.rows = [(token, value * row) for token, value, row in found if row is not None]
        if not self.rows:
            return None if self.aim.picked else 0
        return self._combined(np.array([row for _, row in self.rows]))

    def _quality(self, token: Token) -> Floats | None:
        row = self.spots.quality(token, self.aim.reach)
        if row is not None and self.hostile and self.aim.kind == "creatures":
            return row * self.spots.seeing(token)
        return row

    def _combined(self, table: Floats) -> Floats:
        if self.most == 1:
            total = table.max(axis=0)
        else:
            total = np.sort(table, axis=0)[-self.most :].sum(axis=0)
        if self.hostile and self.aim.kind == "aura" and self.aim.targets.who == "all":
            for friend in self.spots.valuation.friends:
                if friend.id != self.spots.me.id and not friend.dead:
                    caught = self.spots.quality(friend, self.aim.reach)
                    total = total if caught is None else total * (1 - caught)
        return np.where(total > 0, total, -np.inf if self.aim.picked else 0)

    def pick(self, spot: int) -> Picked:
        ranked = sorted(self.rows, key=lambda each: -each[1][spot])[: self.most]
        chosen = [t for i, (t, row) in enumerate(ranked) if row[spot] > (2 * _TRIFLE if i else 0)]
        if self.aim.kind == "creatures":
            return Picked(tuple(token.id for token in chosen))
        here = self.spots.spaces[spot]
        return Picked(spaces=tuple(self._space_of(token, here) for token in chosen))

    def _space_of(self, token: Token, here: Space) -> Space:
        """The nearest of its Spaces."""
        if token.id == self.spots.me.id:
            return here
        (x, y), far = token.space, token.sheet.size - 1
        return min(max(here[0], x), x + far), min(max(here[1], y), y + far)


class AreaScorer(TokenScorer):
    def _combined(self, table: Floats) -> Floats:
        spots, side = self.spots, self.aim.targets.count
        place = self._best_place()
        if place is None:
            return np.full(len(spots.spaces), -np.inf)
        self.place, value, caught = place
        usable = table[caught].max(axis=0) > 0
        if self.hostile and self.aim.targets.who == "all":
            dx, dy, size = spots.xs - self.place[0], spots.ys - self.place[1], spots.body.size
            usable &= (dx <= -size) | (dx >= side) | (dy <= -size) | (dy >= side)
        return np.where(usable, value, -np.inf)

    def _best_place(self) -> tuple[Space, float, list[int]] | None:
        """The square that catches the most and no friend, with its worth and its rows."""
        side, me = self.aim.targets.count, self.spots.me
        values = {token.id: value for token, value in self.values}
        wanted = [(token.body, values[token.id]) for token, _ in self.rows]
        spared: list[Body] = []
        if self.hostile and self.aim.targets.who == "all":
            spared = [t.body for t in self.spots.valuation.friends if t.id != me.id and not t.dead]

        def edges(axis: int) -> dict[int, tuple[int, float]]:
            """For each edge worth a try: whom it spans, as bits, and how far off centre it is."""
            bodies = [body for body, _ in wanted]
            starts = {
                b[axis] + d for b in bodies for d in (b.size - 1, 1 - side, (b.size - side) // 2)
            }
            found = {}
            for start in sorted(starts):
                inside = [-b.size < b[axis] - start < side for b in bodies + spared]
                middle = start + side / 2
                off = (
                    abs(b.centre[axis] - middle) for b, i in zip(bodies, inside, strict=False) if i
                )
                found[start] = sum(i << n for n, i in enumerate(inside)), sum(off)
            return found

        squares: dict[int, tuple[float, Space]] = {}
        for (x, (across, dx)), (y, (down, dy)) in product(edges(0).items(), edges(1).items()):
            bits = across & down
            if 0 < bits < 1 << len(wanted) and dx + dy < squares.get(bits, (np.inf,))[0]:
                squares[bits] = dx + dy, (x, y)
        best = None
        for bits, (_, space) in squares.items():
            rows = [row for row in range(len(wanted)) if bits >> row & 1]
            value = sum(wanted[row][1] for row in rows)
            if best is None or value > best[1]:
                best = space, value, rows
        return best

    def pick(self, spot: int) -> Picked:
        return Picked(spaces=(self.place,))


def aiming(spots: Positions, ability: Ability, aim: Aim) -> TargetScorer:
    if aim.kind in ("self", "destination"):
        return TargetScorer(spots, ability, aim)
    return (AreaScorer if aim.kind == "area" else TokenScorer)(spots, ability, aim)
