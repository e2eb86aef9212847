"""A good turn for whoever is acting, as the commands that a GM would give."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import product

import numpy as np

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.move_plan import plan_move, reachable
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, ToggleDoor
from atomic_desktop.atomic.commands.skills import Search
from atomic_desktop.atomic.commands.stances import TakeStance, stance_effects
from atomic_desktop.atomic.commands.turns import EndTurn, ReviveCheck, may_revive
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Ability, Aim, ability_refusals
from atomic_desktop.atomic.rules.action_costs import cost_refusals, move_left
from atomic_desktop.atomic.rules.forced_movement import arrived, destinations
from atomic_desktop.atomic.rules.occupancy import flies, mover_of
from atomic_desktop.atomic.rules.traps.hazards import hazards
from atomic_desktop.atomic.visibility.party_sight import without_audience
from atomic_desktop.board.geometry.cubes import at_height
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.movement.dijkstra import UNREACHED
from atomic_desktop.board.movement.paths import reach
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.forecast.policy.answers import answering, unharmed
from atomic_desktop.forecast.policy.approach import Approach, doors_in_reach, way_to_foes
from atomic_desktop.forecast.policy.flying import altitudes_to_try, arrival_at, level_with
from atomic_desktop.forecast.policy.knowledge import unknown_to, without
from atomic_desktop.forecast.policy.options import ActionOption, best_option
from atomic_desktop.forecast.policy.positions import Positions
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.traps import safe_stops, with_known_traps
from atomic_desktop.forecast.policy.valuation import POINT, Valuation

Turn = tuple[AtomicCommand, ...]
_WORTH_AN_ITEM = 0.1
"""The least value for which an item is used, as a share of the user's `best_damage`."""
_WORTH_A_SPACE = 0.04
"""The value of one Space of progress towards a foe, as a share of `best_damage`."""
_SAFER = 0.7
"""A character draws back after attacking only if at most this share of the danger remains."""

_FOES_TO_FLY_AT = 3
"""The number of nearest foes whose heights a flier tries."""
_MOST_LANDINGS = 1000


def suggest(encounter: Encounter, searches: Searches | None = None) -> Turn:
    """The commands for the rest of the running turn. The same encounter gives the same turn."""
    me = encounter.acting
    if me is None or not me.standing:
        wakes = me and not me.dying and may_revive(encounter)
        return (ReviveCheck(), EndTurn()) if wakes else (EndTurn(),)
    hidden, searches = unknown_to(encounter, me), searches or Searches()
    encounter = with_known_traps(without_audience(encounter), me)
    turn = _Planner(without(encounter, hidden), me.id, hidden, searches).turn()
    if hidden and _runs_into_someone(encounter, turn):
        # As at the table: a hidden token turns out to block the way, so plan again.
        turn = _Planner(encounter, me.id, hidden, searches).turn()
    return turn


def _runs_into_someone(encounter: Encounter, turn: Turn) -> bool:
    for command in turn[:-1]:
        if isinstance(command, Move) and encounter.acting:
            plan = plan_move(encounter, encounter.acting, command.to, careful=command.careful)
            if plan.jump:
                return True
        outcome = resolve(encounter, command, oracle=answering(encounter, lambda dice: dice.lowest))
        if not isinstance(outcome, Done):
            return True
        encounter = outcome.state
    return False


class _Planner:
    """Builds a turn by applying the steps that need no dice, and planning on from the result."""

    def __init__(
        self, encounter: Encounter, actor: int, hidden: frozenset[int], searches: Searches
    ) -> None:
        self.state, self.actor, self.searches = encounter, actor, searches
        self.valuation = Valuation(encounter, self.me, hidden)
        self.profile = self.valuation.profiles[actor]
        self.steps: list[AtomicCommand] = []

    @property
    def me(self) -> Token:
        return self.state.tokens[self.actor]

    @property
    def left(self) -> int:
        return move_left(self.state, self.me) or 0

    @cached_property
    def positions(self) -> Positions:
        stops = reachable(self.state, self.me) | {self.me.space: 0}
        safe = safe_stops(self.state, self.me, self.left)
        if safe is None:
            return self._positions(stops)
        safe = {space: cost for space, cost in safe.items() if space in stops}
        if len(safe) == len(stops) or not (self.valuation.foes and self._approach().crosses_hazard):
            return self._positions(safe)
        positions = self._positions(stops | safe)
        positions.past_a_hazard = stops.keys() - safe.keys()
        return positions

    def _move(self, space: Space) -> Move:
        return Move(self.actor, space, careful=bool(self.state.markers))

    def _positions(self, costs: Mapping[Space, int]) -> Positions:
        state, me = self.state, self.me
        return Positions(
            state, me, self.valuation, costs, lambda space: arrival_at(state, me, space)[0]
        )

    def turn(self) -> Turn:
        if not self._rescue():
            self._use_item()
            if not self._act():
                self._close_in()
        return (*self.steps, EndTurn())

    def _try(self, command: AtomicCommand) -> bool:
        outcome = resolve(self.state, command, oracle=unharmed)
        if isinstance(outcome, Done):
            self.state = outcome.state
            self.steps.append(command)
            self.__dict__.pop("positions", None)
        return isinstance(outcome, Done)

    def _go(self, space: Space) -> bool:
        return space == self.me.space or self._try(self._move(space))

    def _moves_to(self, space: Space) -> list[AtomicCommand]:
        """The commands that reach a Space to act from."""
        if space == self.me.space:
            return []
        move, down = self._move(space), arrival_at(self.state, self.me, space)[1]
        return [move, down] if down else [move]

    def _last_move(self, space: Space | None) -> None:
        if space and space != self.me.space:
            self.steps.append(self._move(space))

    def _ready(self, cost: str) -> list[Ability]:
        state, me = self.state, self.me
        return [
            a
            for a in self.profile.abilities
            if a.cost == cost and not ability_refusals(state, me, a)
        ]

    def _free_items(self) -> list[Ability]:
        return [a for a in self._ready("free_action") if all(map(_harmless, a.power.effects))]

    def _use_item(self) -> None:
        items, least = self._free_items(), _WORTH_AN_ITEM * self.profile.best_damage
        option = best_option(self._positions({self.me.space: 0}), items, least) if items else None
        if option is None or option.value < least:
            return
        # A friend who wakes takes up room, which the rest of the turn was not planned for.
        if all(strike.target.hp > 0 for strike in option.plan.strikes):
            self.steps.append(option.use)

    def _rescue(self) -> bool:
        """Takes a potion to someone who is down, and acts from there."""
        if not any(t.hp <= 0 and not t.dead for t in self.valuation.friends):
            return False
        option = best_option(self.positions, self._free_items())
        if not option or all(strike.target.hp > 0 for strike in option.plan.strikes):
            return False
        if not all(map(self._try, self._moves_to(self.positions.spaces[option.position]))):
            return False
        self.steps.append(option.use)
        attacks = [a for a in self._ready("action") if all(map(_aimed_at_foes, a.aims))]
        if attack := best_option(self._positions({self.me.space: 0}), attacks):
            self.steps.append(attack.use)
        return True

    def _act(self) -> bool:
        positions, ready = self.positions, self._ready("action")
        if len(self.valuation.standing) == 1:
            # With no friend to make use of them, At-Will penalties would only put off the end.
            ready = [ability for ability in ready if _is_decisive(ability) or not ability.at_will]
        option = best_option(positions, ready)
        if (
            option
            and not _is_decisive(option.plan.ability)
            and not self._has_decisive_attack(ready)
        ):
            # Bonuses and penalties alone would never end a battle.
            option = best_option(positions, filter(_is_decisive, ready))
        if option is None:
            return False
        if self._pays_to_be_reckless(option):
            self.steps.append(TakeStance(self.actor, "reckless_offense"))
        retreat = self._retreat(positions, option)
        self.steps += self._moves_to(positions.spaces[option.position])
        self.steps.append(option.use)
        if retreat:
            self.steps.append(self._move(retreat))
        return True

    def _has_decisive_attack(self, ready: list[Ability]) -> bool:
        return (
            best_option(self.positions, (a for a in ready if a.offensive and _is_decisive(a)))
            is not None
        )

    def _may_take_stance(self) -> bool:
        return not cost_refusals(self.state, self.me, "action")

    def _pays_to_be_reckless(self, option: ActionOption) -> bool:
        ability = option.plan.ability
        if not (ability.at_will and ability.offensive and self._may_take_stance()):
            return False
        attack, _, defenses = stance_effects(self.me, "reckless_offense")
        gain = option.value * min(0.05 * attack.amount, 0.95 - option.hit) / option.hit
        risk = -defenses.amount * POINT * self.positions.danger[option.position]
        # A lone character draws every attack, and one among friends draws fewer.
        return bool(gain > 1e-9 and gain > risk * (0.6 + 0.5 / len(self.valuation.standing)))

    def _retreat(self, positions: Positions, option: ActionOption) -> Space | None:
        """A safer Space for the rest of the Move, if no roll could block the way there."""
        there = positions.spaces[option.position]
        left = self.left - positions.costs[there]
        effects = option.plan.ability.power.effects
        if left < 1 or not all(e.kind in _LEAVE_THE_WAY_OPEN for e in effects):
            return None
        if any(strike.target.hp <= 0 or not strike.hostile for strike in option.plan.strikes):
            return None
        steps = np.maximum(abs(positions.xs - there[0]), abs(positions.ys - there[1]))
        safer = (steps <= left) & (positions.danger < _SAFER * positions.danger[option.position])
        if not safer.any():
            return None
        encounter, me = positions.standing_at(option.position)
        # With 1, 2, 1, 2 diagonals, the next diagonal may be the one that costs 2.
        left -= encounter.settings.alternate_diagonals
        stops = safe_stops(encounter, me, left) or reach(
            encounter.board, mover_of(encounter, me), left
        )
        choices = [
            position
            for position in np.flatnonzero(safer).tolist()
            if positions.spaces[position] in stops
        ]
        best = min(choices, key=lambda position: positions.drawback[position], default=None)
        return None if best is None else positions.spaces[best]

    def _close_in(self) -> None:
        """Plans a turn in which no foe is in reach yet."""
        if not self.valuation.foes:
            if self.valuation.unnoticed and self._may_take_stance():
                self.steps.append(Search(self.actor))
            return
        way = self._approach()
        if flies(self.me) and self._attack_by_flying(way):
            return
        while self._open_door(way):
            if self._act():
                return
        if self._attack_by_leaping(way) or self._attack_by_charging(way):
            return
        if self._may_take_stance():
            self._try(TakeStance(self.actor, "careful_defense"))
        if flies(self.me) and way.length != UNREACHED:
            self._go(self._next_stop(way))
            self._rise(self._approach())
            return
        # With no way at all, the next stop is simply the safest.
        self._last_move((way.length == UNREACHED and way.by_jumping()) or self._next_stop(way))

    def _approach(self) -> Approach:
        me = self.me
        way = way_to_foes(self.state, me, self.valuation, self.profile.reach, self.searches)
        if way.length == 0 and self.profile.reach > 1:
            return way_to_foes(self.state, me, self.valuation, 1, self.searches)
        return way

    def _farthest(self, way: Approach) -> tuple[Space, int]:
        """The safest of the stops nearest to the goal, and the path's remaining cost from there."""
        positions = self.positions
        left = np.array(way.left_from(positions.spaces))
        position = int(np.where(left == left.min(), positions.drawback, np.inf).argmin())
        return positions.spaces[position], int(left[position])

    def _next_stop(self, way: Approach) -> Space:
        """The end of this Move: short of danger if need be, but gaining ground if possible."""
        positions = self.positions
        left = np.array(way.left_from(positions.spaces))
        gains = left <= max(left.min(), way.length - 1 - self.left // 3)
        costs = (left - left.min()) * _WORTH_A_SPACE * self.profile.best_damage + positions.drawback
        return positions.spaces[int(np.where(gains, costs, np.inf).argmin())]

    def _attack_by_flying(self, way: Approach) -> bool:
        """Flies to a foe's height and attacks, from here or from the end of its Move."""

        def attack_from(altitude: int) -> bool:
            return self._try(SetAltitude(self.actor, altitude)) and self._act()

        def attack() -> bool:
            foes = self.valuation.foes[:_FOES_TO_FLY_AT]
            altitudes = altitudes_to_try(self.state.board, self.me, foes, self.left)
            return any(self._all_or_nothing(partial(attack_from, each)) for each in altitudes)

        if way.length > self.left and way.length != UNREACHED:
            return False
        return attack() or self._all_or_nothing(
            lambda: self._go(self._farthest(way)[0]) and (self._act() or attack())
        )

    def _rise(self, way: Approach) -> None:
        """Flies up towards a foe overhead or on a cliff, which may take several turns."""
        board, me = self.state.board, self.me
        if way.length == 0:
            wanted = max(
                level_with(board, me, foe) for foe in self.valuation.foes[:_FOES_TO_FLY_AT]
            )
        elif self._farthest(way)[1] >= way.length:
            highest = index_of(board).around(me.body, self.left + 1).highest
            wanted = at_height(board, me.body, highest).altitude
        else:
            return
        if (goal := min(wanted, me.altitude + self.left)) > me.altitude:
            self._try(SetAltitude(self.actor, goal))

    def _open_door(self, way: Approach) -> bool:
        if way.length == UNREACHED or not doors_in_reach(self.state.board, self.me.body, self.left):
            return False
        stop, left = self._farthest(way)
        board, there = self.state.board, self.me.but(space=stop)
        doors = doors_in_reach(board, there.body)
        if not doors or cost_refusals(self.state, self.me, "move"):
            return False
        mover = mover_of(self.state, there)
        mover = replace(mover, occupied=frozenset(), occupying=frozenset())
        if min(way.left_from(list(reach(board, mover, 3)))) < left - 1:
            return False
        # A large creature may need both leaves of a double door.
        for tried in (*([door] for door in doors), doors):
            opened = board.but(doors=tuple(door for door in board.doors if door not in tried))
            if min(way.left_from(list(reach(opened, mover, 3)))) < left:
                return self._go(stop) and all(self._try(ToggleDoor(door)) for door in tried)
        return False

    def _attack_by_leaping(self, way: Approach) -> bool:
        """Walks up, and attacks with a Power whose own movement covers the rest."""
        leaps = [
            a for a in self._ready("action") if a.aims[0].kind == "destination" and a.offensive
        ]
        if not leaps:
            return False

        def attack() -> bool:
            for ability in leaps:
                if option := best_option(self._landings(ability), [ability]):
                    self.steps.append(option.use)
                    return True
            return False

        return self._all_or_nothing(lambda: self._go(self._farthest(way)[0]) and attack())

    def _landings(self, ability: Ability) -> Positions:
        """Where the Power's own movement could end. Of a long teleport, only near the foes."""
        state, me, effect = self.state, self.me, ability.aims[0].effects[0]
        ends: Collection[Space] = destinations(state, me, effect)
        if len(ends) > _MOST_LANDINGS:
            near = (
                space for foe in self.valuation.foes for space in _around(foe, me.sheet.size + 2)
            )
            ends = [me.space, *(space for space in near if space in ends)]
        if harmful := hazards(state, me):
            ends = [
                me.space,
                *(s for s in ends if not any(it.holds(me.body.at(s)) for it in harmful)),
            ]
        arrive = partial(arrived, state, me, effect)
        return Positions(state, me, self.valuation, dict.fromkeys(ends, 0), arrive)

    def _attack_by_charging(self, way: Approach) -> bool:
        """Takes Reckless Offense and attacks, if the extra Speed brings a foe in reach."""
        more = stance_effects(self.me, "reckless_offense")[1].amount
        if not self._may_take_stance() or not 0 < way.length - self.left <= more:
            return False
        stance = TakeStance(self.actor, "reckless_offense")
        return self._all_or_nothing(lambda: self._try(stance) and self._act())

    def _all_or_nothing(self, attempt: Callable[[], bool]) -> bool:
        before = self.state, list(self.steps), self.positions
        if attempt():
            return True
        self.state, self.steps, self.positions = before
        return False


_LEAVE_THE_WAY_OPEN = frozenset({"damage", "attack", "defenses", "speed", "no_actions", "no_move"})


def _around(token: Token, radius: int) -> Iterator[Space]:
    xs, ys = (range(at - radius, at + token.sheet.size + radius) for at in token.space)
    return product(xs, ys)


def _is_decisive(ability: Ability) -> bool:
    kinds = ("damage", "move_enemy", "healing", "raise_dead")
    return any(effect.kind in kinds for effect in ability.power.effects)


def _harmless(effect: Effect) -> bool:
    return not effect.harmful and effect.kind not in ("move_ally", "teleport_ally")


def _aimed_at_foes(aim: Aim) -> bool:
    return aim.kind == "creatures" and aim.harmful
