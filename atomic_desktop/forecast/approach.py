"""The way to a Space from which some foe can be attacked, round walls and through doors."""

from dataclasses import replace
from math import dist, sqrt

import numpy as np

from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.footing import mover_of
from atomic_desktop.atomic.movement import plan_move
from atomic_desktop.atomic.token import Token
from atomic_desktop.board.floors import over_chasm
from atomic_desktop.board.footing import footing_of
from atomic_desktop.board.model import Board, Door
from atomic_desktop.board.paths import Route, overlapping, reach, route
from atomic_desktop.board.search import UNREACHED, Search
from atomic_desktop.board.spaces import MOST_SPACES, Body, Space
from atomic_desktop.board.terrain import terrain_of
from atomic_desktop.forecast.ground import shots, within
from atomic_desktop.forecast.knowledge import in_the_dark
from atomic_desktop.forecast.searches import Searches
from atomic_desktop.forecast.worth import Scales

_NEARBY = 32
_JUMP_WITHIN = 60


class Approach:
    def __init__(
        self, encounter: Encounter, me: Token, foes: list[Token], reach: int, searches: Searches
    ) -> None:
        self._encounter, self._me = encounter, me
        self._mover = mover = mover_of(encounter, me)
        self._goals: dict[Space, None] = {}
        # A light is round, and ranges are square.
        sight = max(1, me.sheet.dark_sight, int(me.light / sqrt(2)))
        for foe in foes:
            near = min(reach, sight) if in_the_dark(encounter, me, foe) else reach
            left, top, codes = shots(encounter, foe.body, mover.body, near)
            ys, xs = np.nonzero(codes <= within(near))
            self._goals |= dict.fromkeys(
                zip((xs + left).tolist(), (ys + top).tolist(), strict=True)
            )
        for space in overlapping(mover.body, mover.blocked | mover.occupied):
            self._goals.pop(space, None)
        self._search: Search | None = None
        self.length = UNREACHED
        """What the way costs, with the plain doors open."""
        terrain, areas = terrain_of(_opened(encounter.board)), []
        for radius in _NEARBY, MOST_SPACES:
            if (area := terrain.around(mover.body, radius)) in areas:
                break
            areas.append(area)
            footing, (left, top, width, height) = footing_of(area, mover.gait), area.box
            stands = footing.stands.tobytes()
            goals = [
                (x, y)
                for x, y in self._goals
                if 0 <= x - left < width
                and 0 <= y - top < height
                and stands[(y - top) * width + x - left]
            ]
            if not goals:
                continue
            barred = overlapping(mover.body, mover.blocked.difference(mover.body.spaces))
            search = searches.towards(goals, area, mover.gait, barred)
            if (cost := searches.cost(search, me.space)) is not None:
                self._search, self.length = search, cost
                break

    def left_from(self, spaces: list[Space]) -> list[int]:
        """What is left of the way from each. Those that lose ground all get the same."""
        search, lost = self._search, self.length + 1
        if search is None:
            return [lost] * len(spaces)
        left, top, width, height = search.box
        costs = search.costs
        return [
            min(costs[(y - top) * width + x - left], lost)
            if 0 <= x - left < width and 0 <= y - top < height
            else lost
            for x, y in spaces
        ]

    def jump_route(self) -> Route | None:
        """A way that goes down a ledge."""
        encounter, me = self._encounter, self._me
        if not encounter.board.heights.tiles:
            return None
        board, jumper = _opened(encounter.board), replace(self._mover, jumps=True)
        costs = reach(board, jumper, _JUMP_WITHIN)
        floored = (s for s in self._goals if s in costs and not over_chasm(board, me.body.at(s)))
        goal = min(floored, key=costs.__getitem__, default=None)
        return goal and route(board, jumper, goal)

    def by_jumping(self) -> Space | None:
        """How far this Move gets on that way."""
        encounter, me, way = self._encounter, self._me, self.jump_route()
        for space in reversed(way.spaces[: me.sheet.speed + me.sheet.tier] if way else ()):
            plan = plan_move(encounter, me, space)
            if not plan.refusals and not plan.into_chasm:
                return space
        return None


def way_to_foes(
    encounter: Encounter, me: Token, scales: Scales, reach: int, searches: Searches
) -> Approach:
    """To the nearest, or to any other if there is no way to those."""
    way = Approach(encounter, me, scales.foes, reach, searches)
    if way.length == UNREACHED and len(scales.all_foes) > len(scales.foes):
        return Approach(encounter, me, scales.all_foes, reach, searches)
    return way


def doors_at_hand(board: Board, body: Body, walk: int = 0) -> list[Door]:
    """The shut ones that it could open from here, or after so long a walk."""
    return [door for door in board.doors if _opens(door) and _away(body, door) <= 1 + walk]


def _away(body: Body, door: Door) -> float:
    (ax, ay), (bx, by), (x, y) = door.a, door.b, body.centre
    along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / (dist(door.a, door.b) ** 2 or 1)
    along = min(max(along, 0), 1)
    return max(abs(ax + along * (bx - ax) - x), abs(ay + along * (by - ay) - y)) - body.size / 2


def _opens(door: Door) -> bool:
    """Locked and secret doors are the GM's."""
    return door.kind == "plain" and not door.open


def _opened(board: Board) -> Board:
    if not any(map(_opens, board.doors)):
        return board
    return board.but(doors=tuple(door for door in board.doors if not _opens(door)))
