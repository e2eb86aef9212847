"""The way to a Space from which some foe can be attacked, round walls and through doors."""

from dataclasses import replace
from math import dist, sqrt

import numpy as np

from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.occupancy import flies, mover_of, taken_spaces
from atomic_desktop.atomic.rules.traps.hazards import spaces_to_avoid
from atomic_desktop.board.geometry.cubes import feet
from atomic_desktop.board.geometry.elevation import floor_level, over_chasm
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import MOST_SPACES, Body, Space
from atomic_desktop.board.movement.dijkstra import UNREACHED, PathSearch
from atomic_desktop.board.movement.paths import (
    Route,
    barred,
    overlapping,
    passed_through,
    reach,
    route,
)
from atomic_desktop.board.movement.walkability import walkability_of
from atomic_desktop.forecast.policy.knowledge import in_the_dark
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.threat_maps import shots, within
from atomic_desktop.forecast.policy.valuation import Valuation

_NEARBY = 32
_JUMP_WITHIN = 60
_LEVEL = Layer()


class Approach:
    def __init__(
        self,
        encounter: Encounter,
        me: Token,
        foes: list[Token],
        reach: int,
        searches: Searches,
        avoided: frozenset[Space],
    ) -> None:
        self._encounter, self._me = encounter, me
        mover = mover_of(encounter, me)
        self._mover = mover = replace(mover, blocked=mover.blocked | avoided) if avoided else mover
        self.crosses_hazard = False
        """Whether the only way to a foe is through a known hazard."""
        board, enemies = encounter.board, barred(encounter.board, mover)
        if mover.flies:
            crowded = overlapping(mover.body, taken_spaces(encounter, (me.id,)))
        else:
            crowded = passed_through(board, mover)
        goals = (space for foe in foes for space in _in_range(encounter, me, foe, reach))
        self._goals = dict.fromkeys(s for s in goals if s not in enemies and s not in crowded)
        # A Stance adds its Tier to the Move, and the step itself takes 1.
        climb = max(me.sheet.speed + me.sheet.tier - 1, 1)
        self._search: PathSearch | None = None
        self.length = UNREACHED
        """The cost of the path, taking plain doors as open and ignoring any climb in altitude."""
        board_index, areas = index_of(_opened(board)), []
        for radius in _NEARBY, MOST_SPACES:
            if (area := board_index.around(mover.body, radius)) in areas:
                break
            areas.append(area)
            walkability, (left, top, width, height) = walkability_of(area, mover.gait), area.box
            stands = walkability.stands.tobytes()
            standing = [
                (x, y)
                for x, y in self._goals
                if 0 <= x - left < width
                and 0 <= y - top < height
                and stands[(y - top) * width + x - left]
            ]
            if not standing:
                continue
            search = searches.towards(standing, area, mover.gait, enemies, climb)
            if (cost := searches.cost(search, me.space)) is not None:
                self._search, self.length = search, cost
                break

    def left_from(self, spaces: list[Space]) -> list[int]:
        """The path's remaining cost from each Space.

        Any farther than the start gets `length + 1`.
        """
        search, lost = self._search, self.length + 1
        if search is None:
            return [lost] * len(spaces)
        left, top, width, height = search.box
        costs = search.costs
        return [
            min(cost, lost)
            if 0 <= x - left < width
            and 0 <= y - top < height
            and (cost := costs[(y - top) * width + x - left]) >= 0
            else lost
            for x, y in spaces
        ]

    def jump_route(self) -> Route | None:
        """A route to a goal that jumps down a ledge, if there is one."""
        encounter, me = self._encounter, self._me
        if self._mover.flies or not encounter.board.heights.tiles:
            return None
        board, jumper = _opened(encounter.board), replace(self._mover, jumps=True)
        costs = reach(board, jumper, _JUMP_WITHIN)
        floored = (s for s in self._goals if s in costs and not over_chasm(board, me.body.at(s)))
        goal = min(floored, key=costs.__getitem__, default=None)
        return goal and route(board, jumper, goal)

    def by_jumping(self) -> Space | None:
        """The farthest Space of `jump_route` that this Move reaches."""
        encounter, me, way = self._encounter, self._me, self.jump_route()
        for space in reversed(way.spaces[: me.sheet.speed + me.sheet.tier] if way else ()):
            plan = plan_move(encounter, me, space)
            if not plan.refusals and not plan.into_chasm:
                return space
        return None


def _in_range(encounter: Encounter, me: Token, foe: Token, reach: int) -> list[Space]:
    """The Spaces from which `me` could attack the foe: for a flier, once at the foe's height."""
    if in_the_dark(encounter, me, foe):
        # A light is round, and ranges are square.
        reach = min(reach, max(1, me.sheet.dark_sight, int(me.light / sqrt(2))))
    board, own, target = encounter.board, me.body, foe.body
    if flies(me):
        own, target = own._replace(altitude=0), target._replace(altitude=0)
        if board.heights.tiles:
            encounter = encounter.but(board=board.but(heights=_LEVEL))
    left, top, codes = shots(encounter, target, own, reach)
    ys, xs = np.nonzero(codes <= within(reach))
    spaces = list(zip((xs + left).tolist(), (ys + top).tolist(), strict=True))
    if flies(me) and board.heights.tiles:
        highest = feet(board, foe.body) + target.size - 1 + reach
        return [space for space in spaces if floor_level(board, own.at(space)) <= highest]
    return spaces


def way_to_foes(
    encounter: Encounter, me: Token, valuation: Valuation, reach: int, searches: Searches
) -> Approach:
    """The approach to the nearest foes, or to any foe if the nearest cannot be reached."""

    def approach(avoided: frozenset[Space]) -> Approach:
        way = Approach(encounter, me, valuation.foes, reach, searches, avoided)
        if way.length == UNREACHED and len(valuation.all_foes) > len(valuation.foes):
            return Approach(encounter, me, valuation.all_foes, reach, searches, avoided)
        return way

    avoided = spaces_to_avoid(encounter, me)
    way = approach(avoided)
    if avoided and way.length == UNREACHED:
        way = approach(frozenset())
        way.crosses_hazard = way.length != UNREACHED
    return way


def doors_in_reach(board: Board, body: Body, walk: int = 0) -> list[Door]:
    """The closed doors that a body could open from where it is, or after walking `walk` Spaces."""
    return [door for door in board.doors if _opens(door) and _away(body, door) <= 1 + walk]


def _away(body: Body, door: Door) -> float:
    (ax, ay), (bx, by), (x, y) = door.a, door.b, body.centre
    along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / (dist(door.a, door.b) ** 2 or 1)
    along = min(max(along, 0), 1)
    return max(abs(ax + along * (bx - ax) - x), abs(ay + along * (by - ay) - y)) - body.size / 2


def _opens(door: Door) -> bool:
    """Whether the policy may open this door. Locked and secret doors are left to the GM."""
    return door.kind == "plain" and not door.open


def _opened(board: Board) -> Board:
    if not any(map(_opens, board.doors)):
        return board
    return board.but(doors=tuple(door for door in board.doors if not _opens(door)))
