"""A good turn for whoever is acting, as the commands that a GM would give."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import product

import numpy as np

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.movement import (
    Move,
    SetAltitude,
    ToggleDoor,
    plan_move,
    reachable,
)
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
from atomic_desktop.atomic.visibility.party_sight import without_audience
from atomic_desktop.board.geometry.cubes import at_height
from atomic_desktop.board.geometry.index import terrain_of
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.movement.dijkstra import UNREACHED
from atomic_desktop.board.movement.paths import reach
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.forecast.policy.answers import answering
from atomic_desktop.forecast.policy.approach import Approach, doors_at_hand, way_to_foes
from atomic_desktop.forecast.policy.flying import altitudes_to_try, arrival_at, level_with
from atomic_desktop.forecast.policy.knowledge import unknown_to, without
from atomic_desktop.forecast.policy.options import ActionOption, best_option
from atomic_desktop.forecast.policy.positions import Positions
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.valuation import POINT, Valuation

Turn = tuple[AtomicCommand, ...]
_WORTH_AN_ITEM = 0.1
"""Of its user's own worth."""
_WORTH_A_SPACE = 0.04
"""Of the way to the foe, likewise."""
_SAFER = 0.7
"""It draws back after attacking only if that leaves at most this much of the danger."""

_SWOOPS = 3
"""A flier tries the heights of so many of the nearest foes."""
_MOST_LANDINGS = 1000


def suggest(encounter: Encounter, searches: Searches | None = None) -> Turn:
    """What is left of the running turn, to its end. The same encounter gives the same turn."""
    me = encounter.acting
    if me is None or not me.standing:
        wakes = me and not me.dying and may_revive(encounter)
        return (ReviveCheck(), EndTurn()) if wakes else (EndTurn(),)
    hidden, searches = unknown_to(encounter, me), searches or Searches()
    encounter = without_audience(encounter)
    turn = _Planner(without(encounter, hidden), me.id, hidden, searches).turn()
    if hidden and _runs_into_someone(encounter, turn):
        # As at the table: the way turns out to be barred, and it takes another.
        turn = _Planner(encounter, me.id, hidden, searches).turn()
    return turn


def _runs_into_someone(encounter: Encounter, turn: Turn) -> bool:
    for command in turn[:-1]:
        if isinstance(command, Move) and encounter.acting:
            plan = plan_move(encounter, encounter.acting, command.to)
            if plan.jump:
                return True
        outcome = resolve(encounter, command, oracle=answering(encounter, lambda dice: dice.lowest))
        if not isinstance(outcome, Done):
            return True
        encounter = outcome.state
    return False


class _Planner:
    """It carries out the steps that need no dice, and plans on from where they leave it."""

    def __init__(
        self, encounter: Encounter, actor: int, hidden: frozenset[int], searches: Searches
    ) -> None:
        self.now, self.actor, self.searches = encounter, actor, searches
        self.valuation = Valuation(encounter, self.me, hidden)
        self.profile = self.valuation.profiles[actor]
        self.steps: list[AtomicCommand] = []

    @property
    def me(self) -> Token:
        return self.now.tokens[self.actor]

    @property
    def left(self) -> int:
        return move_left(self.now, self.me) or 0

    @cached_property
    def spots(self) -> Positions:
        return self._spots(reachable(self.now, self.me) | {self.me.space: 0})

    def _spots(self, costs: Mapping[Space, int]) -> Positions:
        now, me = self.now, self.me
        return Positions(
            now, me, self.valuation, costs, lambda space: arrival_at(now, me, space)[0]
        )

    def turn(self) -> Turn:
        if not self._rescue():
            self._use_item()
            if not self._act():
                self._close_in()
        return (*self.steps, EndTurn())

    def _try(self, command: AtomicCommand) -> bool:
        outcome = resolve(self.now, command)
        if isinstance(outcome, Done):
            self.now = outcome.state
            self.steps.append(command)
            self.__dict__.pop("spots", None)
        return isinstance(outcome, Done)

    def _go(self, space: Space) -> bool:
        return space == self.me.space or self._try(Move(self.actor, space))

    def _moves_to(self, space: Space) -> list[AtomicCommand]:
        """To a spot that it acts from."""
        if space == self.me.space:
            return []
        move, down = Move(self.actor, space), arrival_at(self.now, self.me, space)[1]
        return [move, down] if down else [move]

    def _last_move(self, space: Space | None) -> None:
        if space and space != self.me.space:
            self.steps.append(Move(self.actor, space))

    def _ready(self, cost: str) -> list[Ability]:
        now, me = self.now, self.me
        return [
            a for a in self.profile.abilities if a.cost == cost and not ability_refusals(now, me, a)
        ]

    def _free_items(self) -> list[Ability]:
        return [a for a in self._ready("free_action") if all(map(_harmless, a.power.effects))]

    def _use_item(self) -> None:
        items, least = self._free_items(), _WORTH_AN_ITEM * self.profile.best_damage
        option = best_option(self._spots({self.me.space: 0}), items, least) if items else None
        if option is None or option.value < least:
            return
        # Whoever wakes takes up room, which the rest of the turn was not planned for.
        if all(strike.target.hp > 0 for strike in option.plan.strikes):
            self.steps.append(option.use)

    def _rescue(self) -> bool:
        """Takes a potion to someone who is down, and acts from there."""
        if not any(t.hp <= 0 and not t.dead for t in self.valuation.friends):
            return False
        option = best_option(self.spots, self._free_items())
        if not option or all(strike.target.hp > 0 for strike in option.plan.strikes):
            return False
        if not all(map(self._try, self._moves_to(self.spots.spaces[option.spot]))):
            return False
        self.steps.append(option.use)
        attacks = [a for a in self._ready("action") if all(map(_aimed_at_foes, a.aims))]
        if attack := best_option(self._spots({self.me.space: 0}), attacks):
            self.steps.append(attack.use)
        return True

    def _act(self) -> bool:
        spots, ready = self.spots, self._ready("action")
        if len(self.valuation.standing) == 1:
            # With no friend to make use of them, At-Will penalties would only put off the end.
            ready = [ability for ability in ready if _presses(ability) or not ability.at_will]
        option = best_option(spots, ready)
        if option and not _presses(option.plan.ability) and not self._could_press(ready):
            # Bonuses and penalties alone would never end a battle.
            option = best_option(spots, filter(_presses, ready))
        if option is None:
            return False
        if self._pays_to_be_reckless(option):
            self.steps.append(TakeStance(self.actor, "reckless_offense"))
        refuge = self._refuge(spots, option)
        self.steps += self._moves_to(spots.spaces[option.spot])
        self.steps.append(option.use)
        if refuge:
            self.steps.append(Move(self.actor, refuge))
        return True

    def _could_press(self, ready: list[Ability]) -> bool:
        return (
            best_option(self.spots, (a for a in ready if a.offensive and _presses(a))) is not None
        )

    def _may_take_stance(self) -> bool:
        return not cost_refusals(self.now, self.me, "action")

    def _pays_to_be_reckless(self, option: ActionOption) -> bool:
        ability = option.plan.ability
        if not (ability.at_will and ability.offensive and self._may_take_stance()):
            return False
        attack, _, defenses = stance_effects(self.me, "reckless_offense")
        gain = option.value * min(0.05 * attack.amount, 0.95 - option.hit) / option.hit
        risk = -defenses.amount * POINT * self.spots.danger[option.spot]
        # Alone it draws every attack. Among friends it draws fewer.
        return bool(gain > 1e-9 and gain > risk * (0.6 + 0.5 / len(self.valuation.standing)))

    def _refuge(self, spots: Positions, option: ActionOption) -> Space | None:
        """Somewhere safer for the rest of the Move, if no die could bar the way there."""
        there = spots.spaces[option.spot]
        left = self.left - spots.costs[there]
        effects = option.plan.ability.power.effects
        if left < 1 or not all(e.kind in _LEAVE_THE_WAY_OPEN for e in effects):
            return None
        if any(strike.target.hp <= 0 or not strike.hostile for strike in option.plan.strikes):
            return None
        steps = np.maximum(abs(spots.xs - there[0]), abs(spots.ys - there[1]))
        safer = (steps <= left) & (spots.danger < _SAFER * spots.danger[option.spot])
        if not safer.any():
            return None
        encounter, me = spots.standing_at(option.spot)
        # With 1, 2, 1, 2 diagonals, the way there may have left the dear one to come.
        stops = reach(
            encounter.board, mover_of(encounter, me), left - encounter.settings.alternate_diagonals
        )
        choices = [spot for spot in np.flatnonzero(safer).tolist() if spots.spaces[spot] in stops]
        best = min(choices, key=lambda spot: spots.drawback[spot], default=None)
        return None if best is None else spots.spaces[best]

    def _close_in(self) -> None:
        """Nobody is in reach yet."""
        if not self.valuation.foes:
            if self.valuation.unnoticed and self._may_take_stance():
                self.steps.append(Search(self.actor))
            return
        way = self._approach()
        if flies(self.me) and self._swoops(way):
            return
        while self._opens_a_door(way):
            if self._act():
                return
        if self._leaps(way) or self._charges(way):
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
        way = way_to_foes(self.now, me, self.valuation, self.profile.reach, self.searches)
        if way.length == 0 and self.profile.reach > 1:
            return way_to_foes(self.now, me, self.valuation, 1, self.searches)
        return way

    def _farthest(self, way: Approach) -> tuple[Space, int]:
        """The stop that gets it nearest, and of those the safest. Then what is left of the way."""
        spots = self.spots
        left = np.array(way.left_from(spots.spaces))
        spot = int(np.where(left == left.min(), spots.drawback, np.inf).argmin())
        return spots.spaces[spot], int(left[spot])

    def _next_stop(self, way: Approach) -> Space:
        """It gives up a few Spaces to keep clear of danger, but gains ground whenever it can."""
        spots = self.spots
        left = np.array(way.left_from(spots.spaces))
        gains = left <= max(left.min(), way.length - 1 - self.left // 3)
        costs = (left - left.min()) * _WORTH_A_SPACE * self.profile.best_damage + spots.drawback
        return spots.spaces[int(np.where(gains, costs, np.inf).argmin())]

    def _swoops(self, way: Approach) -> bool:
        """Flies to a foe's height and attacks, from here or from the end of its Move."""

        def attack_from(altitude: int) -> bool:
            return self._try(SetAltitude(self.actor, altitude)) and self._act()

        def attack() -> bool:
            foes = self.valuation.foes[:_SWOOPS]
            altitudes = altitudes_to_try(self.now.board, self.me, foes, self.left)
            return any(self._all_or_nothing(partial(attack_from, each)) for each in altitudes)

        if way.length > self.left and way.length != UNREACHED:
            return False
        return attack() or self._all_or_nothing(
            lambda: self._go(self._farthest(way)[0]) and (self._act() or attack())
        )

    def _rise(self, way: Approach) -> None:
        """To a foe overhead or up a cliff, either of which may take several turns."""
        board, me = self.now.board, self.me
        if way.length == 0:
            wanted = max(level_with(board, me, foe) for foe in self.valuation.foes[:_SWOOPS])
        elif self._farthest(way)[1] >= way.length:
            highest = terrain_of(board).around(me.body, self.left + 1).highest
            wanted = at_height(board, me.body, highest).altitude
        else:
            return
        if (goal := min(wanted, me.altitude + self.left)) > me.altitude:
            self._try(SetAltitude(self.actor, goal))

    def _opens_a_door(self, way: Approach) -> bool:
        if way.length == UNREACHED or not doors_at_hand(self.now.board, self.me.body, self.left):
            return False
        stop, left = self._farthest(way)
        board, there = self.now.board, self.me.but(space=stop)
        doors = doors_at_hand(board, there.body)
        if not doors or cost_refusals(self.now, self.me, "move"):
            return False
        mover = mover_of(self.now, there)
        mover = replace(mover, occupied=frozenset(), occupying=frozenset())
        if min(way.left_from(list(reach(board, mover, 3)))) < left - 1:
            return False
        # A large creature may need both leaves of a double door.
        for tried in (*([door] for door in doors), doors):
            opened = board.but(doors=tuple(door for door in board.doors if door not in tried))
            if min(way.left_from(list(reach(opened, mover, 3)))) < left:
                return self._go(stop) and all(self._try(ToggleDoor(door)) for door in tried)
        return False

    def _leaps(self, way: Approach) -> bool:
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
        now, me, effect = self.now, self.me, ability.aims[0].effects[0]
        ends: Collection[Space] = destinations(now, me, effect)
        if len(ends) > _MOST_LANDINGS:
            near = (
                space for foe in self.valuation.foes for space in _around(foe, me.sheet.size + 2)
            )
            ends = [me.space, *(space for space in near if space in ends)]
        arrive = partial(arrived, now, me, effect)
        return Positions(now, me, self.valuation, dict.fromkeys(ends, 0), arrive)

    def _charges(self, way: Approach) -> bool:
        """Reckless Offense, when its Speed brings a foe in reach."""
        more = stance_effects(self.me, "reckless_offense")[1].amount
        if not self._may_take_stance() or not 0 < way.length - self.left <= more:
            return False
        stance = TakeStance(self.actor, "reckless_offense")
        return self._all_or_nothing(lambda: self._try(stance) and self._act())

    def _all_or_nothing(self, attempt: Callable[[], bool]) -> bool:
        before = self.now, list(self.steps), self.spots
        if attempt():
            return True
        self.now, self.steps, self.spots = before
        return False


_LEAVE_THE_WAY_OPEN = frozenset({"damage", "attack", "defenses", "speed", "no_actions", "no_move"})


def _around(token: Token, radius: int) -> Iterator[Space]:
    xs, ys = (range(at - radius, at + token.sheet.size + radius) for at in token.space)
    return product(xs, ys)


def _presses(ability: Ability) -> bool:
    kinds = ("damage", "move_enemy", "healing", "raise_dead")
    return any(effect.kind in kinds for effect in ability.power.effects)


def _harmless(effect: Effect) -> bool:
    return not effect.harmful and effect.kind not in ("move_ally", "teleport_ally")


def _aimed_at_foes(aim: Aim) -> bool:
    return aim.kind == "creatures" and aim.harmful
