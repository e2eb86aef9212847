"""Scoring the targets of one aim of a Power, roughly, from each candidate position."""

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

_LEAST_VALUE = 1e-6
"""The least value of a valid target, since a Power needs a pick for each of its aims."""
_MISSES_THE_LEDGE = 0.65


class TargetScorer:
    """The base scorer, for an aim at the user: no pick is needed, and any position will do."""

    def __init__(self, positions: Positions, ability: Ability, aim: Aim) -> None:
        self.positions, self.ability, self.aim = positions, ability, aim
        self.bound = self._upper_bound()
        """An estimate of the aim's highest value. Negative when there is nobody to pick."""

    def _upper_bound(self) -> float:
        me, aim = self.positions.me, self.aim
        effects = [e for e in aim.effects if not e.harmful and not for_this_power_alone(e)]
        return self.positions.valuation.of(effects, me, SURE, self._healing) if effects else 0

    @property
    def _healing(self) -> int:
        return self.positions.me.sheet.trait(self.ability.power.trait).healing

    def scores(self) -> Floats | float | None:
        """The aim's value from each position, or None when no position will do."""
        return self.bound

    def pick(self, position: int) -> Picked:
        return Picked(spaces=(self.positions.spaces[position],))


class TokenScorer(TargetScorer):
    """The scorer for an aim at creatures, at chosen Spaces, or in an aura."""

    def _upper_bound(self) -> float:
        positions, aim, valuation = self.positions, self.aim, self.positions.valuation
        self.hostile = not aim.helpful and aim.targets.who != "allies"
        self.most = aim.targets.count if aim.kind in ("creatures", "spaces") else 100
        self.values = [
            (token, max(self._value(token), 0) + _LEAST_VALUE)
            for token in (valuation.foes if self.hostile else valuation.friends)
            if positions.may_reach(token, aim.reach) and self._may_pick(token)
        ]
        if not self.values:
            return -1 if aim.picked else 0
        return sum(sorted(value for _, value in self.values)[-self.most :])

    def _may_pick(self, token: Token) -> bool:
        positions, aim = self.positions, self.aim
        if aim.kind != "creatures":
            return not (aim.kind == "aura" and token.id == positions.me.id)
        # Darkness depends on the position, so `_quality` checks it.
        refusals = pick_refusals(positions.encounter, positions.me, aim, token)
        return all(refusal.rule == "dark" for refusal in refusals)

    def _value(self, token: Token) -> float:
        positions, aim, valuation = self.positions, self.aim, self.positions.valuation
        if not self.hostile:
            return valuation.of(aim.effects, token, SURE, self._healing)
        odds = valuation.profiles[positions.me.id].plain_odds(
            positions.encounter, self.ability, aim, token
        )
        fall, trapped = 0, 0.0
        for effect in aim.effects:
            if effect.kind == "move_enemy" and effect.amount > 0 and not flies(token):
                fall = fall_from(positions.encounter.board, token.body, effect.amount)
            if effect.kind == "move_enemy":
                trapped = odds.hit * valuation.push_into_trap(token, effect.amount)
        if fall:
            odds = replace(odds, over=odds.hit * _MISSES_THE_LEDGE)
        return valuation.of(aim.effects, token, odds, 0, fall) + (0 if fall else trapped)

    def scores(self) -> Floats | float | None:
        found = ((token, value, self._quality(token)) for token, value in self.values)
        self.rows = [(token, value * row) for token, value, row in found if row is not None]
        if not self.rows:
            return None if self.aim.picked else 0
        return self._combined(np.array([row for _, row in self.rows]))

    def _quality(self, token: Token) -> Floats | None:
        row = self.positions.quality(token, self.aim.reach)
        if row is not None and self.hostile and self.aim.kind == "creatures":
            return row * self.positions.seeing(token)
        return row

    def _combined(self, table: Floats) -> Floats:
        if self.most == 1:
            total = table.max(axis=0)
        else:
            total = np.sort(table, axis=0)[-self.most :].sum(axis=0)
        if self.hostile and self.aim.kind == "aura" and self.aim.targets.who == "all":
            for friend in self.positions.valuation.friends:
                if friend.id != self.positions.me.id and not friend.dead:
                    caught = self.positions.quality(friend, self.aim.reach)
                    total = total if caught is None else total * (1 - caught)
        return np.where(total > 0, total, -np.inf if self.aim.picked else 0)

    def pick(self, position: int) -> Picked:
        ranked = sorted(self.rows, key=lambda each: -each[1][position])[: self.most]
        chosen = [
            t for i, (t, row) in enumerate(ranked) if row[position] > (2 * _LEAST_VALUE if i else 0)
        ]
        if self.aim.kind == "creatures":
            return Picked(tuple(token.id for token in chosen))
        here = self.positions.spaces[position]
        return Picked(spaces=tuple(self._space_of(token, here) for token in chosen))

    def _space_of(self, token: Token, here: Space) -> Space:
        """The token's Space that is nearest to `here`."""
        if token.id == self.positions.me.id:
            return here
        (x, y), far = token.space, token.sheet.size - 1
        return min(max(here[0], x), x + far), min(max(here[1], y), y + far)


class AreaScorer(TokenScorer):
    def _combined(self, table: Floats) -> Floats:
        positions, side = self.positions, self.aim.targets.count
        place = self._best_place()
        if place is None:
            return np.full(len(positions.spaces), -np.inf)
        self.place, value, caught = place
        usable = table[caught].max(axis=0) > 0
        if self.hostile and self.aim.targets.who == "all":
            dx, dy, size = (
                positions.xs - self.place[0],
                positions.ys - self.place[1],
                positions.body.size,
            )
            usable &= (dx <= -size) | (dx >= side) | (dy <= -size) | (dy >= side)
        return np.where(usable, value, -np.inf)

    def _best_place(self) -> tuple[Space, float, list[int]] | None:
        """The square that catches the most foes and no friend, its value, and the foes' `rows`."""
        side, me = self.aim.targets.count, self.positions.me
        values = {token.id: value for token, value in self.values}
        wanted = [(token.body, values[token.id]) for token, _ in self.rows]
        spared: list[Body] = []
        if self.hostile and self.aim.targets.who == "all":
            spared = [
                t.body for t in self.positions.valuation.friends if t.id != me.id and not t.dead
            ]

        def edges(axis: int) -> dict[int, tuple[int, float]]:
            """For each candidate edge: a bit mask of the bodies spanned, and their offset."""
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

    def pick(self, position: int) -> Picked:
        return Picked(spaces=(self.place,))


def scorer_for(positions: Positions, ability: Ability, aim: Aim) -> TargetScorer:
    if aim.kind in ("self", "destination"):
        return TargetScorer(positions, ability, aim)
    return (AreaScorer if aim.kind == "area" else TokenScorer)(positions, ability, aim)
