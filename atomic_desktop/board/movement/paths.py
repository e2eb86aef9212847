"""Where a character can stand, walk and fly."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from atomic_desktop.board.geometry.cubes import (
    at_height,
    clashes,
    crowded,
    feet,
    height_after,
    meet,
)
from atomic_desktop.board.geometry.elevation import LEDGE, floor_level, highest_floor, over_chasm
from atomic_desktop.board.geometry.index import IndexedArea, index_of
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.spaces import DIRECTIONS, HIGHEST_ALTITUDE, MOST_SPACES, Body, Space
from atomic_desktop.board.movement.dijkstra import UNREACHED, PathSearch
from atomic_desktop.board.movement.flight import HeightSearch
from atomic_desktop.board.movement.walkability import Gait, walkability_of

_NEARBY = 24
"""A route that costs more than this is looked for on the whole map."""
_OWN_SIDE = 12
"""How far to walk for a free Space before looking beyond the walls."""


@dataclass(frozen=True)
class Mover:
    body: Body
    """Where it starts."""
    climbs: bool = False
    """Up and down ledges, but never into a chasm."""
    swims: bool = False
    jumps: bool = False
    """Down ledges, or into a chasm as its last step."""
    blocked: frozenset[Space] = frozenset()
    """Never entered, at any height."""
    occupied: frozenset[Space] = frozenset()
    """Passed through, but never stopped on."""
    alternate_diagonals: bool = False
    odd_diagonal: bool = False
    """With alternate diagonals, the next one costs 2."""
    flies: bool = False
    """In the air it keeps its height, and it rises only where the floor makes it."""
    blocking: frozenset[Body] = frozenset()
    """As `blocked`, but only where the two cubes would meet."""
    occupying: frozenset[Body] = frozenset()
    """As `occupied`, but only where the two cubes would meet."""

    @property
    def no_stops(self) -> tuple[frozenset[Space], list[Body]]:
        """The Spaces and bodies that the mover may pass but not stop on."""
        inside = self.blocked.intersection(self.body.spaces)
        cubes = [*self.occupying, *filter(self.body.overlaps, self.blocking)]
        return self.occupied | inside if inside else self.occupied, cubes

    @property
    def gait(self) -> Gait:
        if self.flies:
            return Gait(self.body.size, True)
        return Gait(self.body.size, False, self.climbs, self.swims, self.jumps)


@dataclass(frozen=True)
class Route:
    spaces: tuple[Space, ...]
    """Top left Spaces, without the start."""
    cost: int
    odd_diagonal: bool
    drops: tuple[int, ...]
    """The Spaces fallen at each jump. A chasm has no depth, and is not among them."""
    altitude: int = 0
    """At its end."""


def can_stand(board: Board, body: Body, flies: bool = False) -> bool:
    """Whether the body is on the map, clear of barriers, and on a floor unless it flies."""
    if not on_map(board, body):
        return False
    area = index_of(board).around(body, 0)
    stands = walkability_of(area, Gait(body.size, flies or body.altitude > 0)).stands
    return bool(stands[body.y - area.box.y, body.x - area.box.x])


def reach(board: Board, mover: Mover, budget: int) -> dict[Space, int]:
    """The Spaces where the mover may stop, with their costs. The start is always among them."""
    body = mover.body
    if budget <= 0 or not on_map(board, body):
        return {body.space: 0}
    area = index_of(board).around(body, max(budget, _NEARBY))
    search = _search(board, area, mover)
    found = search.within(budget)
    spaces, cubes = mover.no_stops
    doubtful = set(clashes(board, body.size, cubes))
    if mover.flies and area.lowest < 0:
        # Over a chasm, it must come up to height 0 before it stops.
        chasm = (
            np.argwhere(walkability_of(area, mover.gait).levels == CHASM)[:, ::-1] + area.box[:2]
        )
        doubtful.update(map(tuple, chasm.tolist()))
    for space in doubtful & found.keys():
        there, rise = _stop(board, mover, search, space)
        found[space] += rise
        if found[space] > budget or any(meet(board, there, other) for other in cubes):
            del found[space]
    for space in overlapping(body, spaces):
        found.pop(space, None)
    found[body.space] = 0
    return found


def route(board: Board, mover: Mover, goal: Space) -> Route | None:
    """The cheapest route at any cost. None if there is none, or the mover may not stop there."""
    body = mover.body
    if goal == body.space:
        return Route((), 0, mover.odd_diagonal, (), body.altitude)
    there = body.at(goal)
    if not on_map(board, body) or not on_map(board, there):
        return None
    spaces, cubes = mover.no_stops
    if not spaces.isdisjoint(there.spaces):
        return None
    board_index = index_of(board)
    search = _search(board, board_index.around(body, _NEARBY), mover)
    node = search.find(goal, _NEARBY)
    if node is None and not search.exhausted_within(_NEARBY):
        search = _search(board, board_index.around(body, MOST_SPACES), mover)
        if search.connected[search.nodes(goal)[0]]:
            node = search.find(goal, UNREACHED - 1)
    if node is None:
        return None
    there, rise = _stop(board, mover, search, goal)
    if any(meet(board, there, other) for other in cubes):
        return None
    return _route(board, mover, search.way_to(node), search.costs[node] + rise, there.altitude)


def step(board: Board, mover: Mover, direction: Space) -> Route | None:
    """The route of exactly one step, which may end on an occupied Space."""
    body = mover.body
    toll = step_toll(board, body, mover.gait, direction)
    there = beside(body, direction)
    if toll is None or not mover.blocked.intersection(there.spaces).issubset(body.spaces):
        return None
    floors = highest_floor(board, body), highest_floor(board, there)
    height, rise = height_after(feet(board, body), *floors, mover.flies, body.altitude > 0)
    if mover.flies:
        there = at_height(board, there, height)
        rise += max(feet(board, there) - height, 0)
    if any(meet(board, there, other) for other in enemies_of(board, mover)):
        return None
    dear = all(direction) and mover.alternate_diagonals and mover.odd_diagonal
    return _route(board, mover, [there.space], 1 + dear + toll + rise, there.altitude)


def barred(board: Board, mover: Mover) -> frozenset[Space]:
    """The top left Spaces that the mover cannot enter, at the height of a direct arrival."""
    enemies = crowded(board, mover.body, enemies_of(board, mover), mover.flies)
    return barred_at_any_height(mover) | enemies if enemies else barred_at_any_height(mover)


def passed_through(board: Board, mover: Mover) -> frozenset[Space]:
    """The top left Spaces that the mover could pass but not stop on, arriving directly."""
    friends = crowded(board, mover.body, mover.occupying, mover.flies)
    return overlapping(mover.body, mover.occupied) | friends


def nearest_free(
    board: Board, body: Body, taken: Collection[Space], flies: bool = False
) -> Space | None:
    """The nearest Space where the body can stand, on its own side of the walls if possible.

    `taken` holds the top left Spaces at which it would meet someone.
    """
    if can_stand(board, body, flies) and body.space not in taken:
        return body.space
    half = (body.size - 1) // 2
    middle = Body(body.x + half, body.y + half)
    # On foot if it can, and else as if it flew: out of a chasm, say.
    above_all = middle._replace(altitude=HIGHEST_ALTITUDE)
    for scout in Mover(middle, swims=True), Mover(above_all, flies=True):
        walk = reach(board, scout, _OWN_SIDE + body.size)
        for x, y in sorted(walk, key=lambda s: (walk[s], _apart(s, middle.space), s)):
            there = body.at((x - half, y - half))
            if there.space not in taken and can_stand(board, there, flies):
                return there.space
    for radius in _NEARBY, MOST_SPACES + abs(body.x) + abs(body.y):
        area = index_of(board).around(body, radius)
        stands = walkability_of(area, Gait(body.size, flies or body.altitude > 0)).stands
        places = np.argwhere(stands)[:, ::-1] + area.box[:2]
        for index in ((places - body.space) ** 2).sum(axis=1).argsort(kind="stable"):
            x, y = places[index].tolist()
            if (x, y) not in taken:
                return x, y
    return None


def _apart(a: Space, b: Space) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def on_map(board: Board, body: Body) -> bool:
    return 0 <= body.x <= board.width - body.size and 0 <= body.y <= board.height - body.size


def beside(body: Body, direction: Space) -> Body:
    return body.at((body.x + direction[0], body.y + direction[1]))


def overlapping(body: Body, spaces: frozenset[Space]) -> frozenset[Space]:
    """The top left Spaces from which the body would cover one of these Spaces."""
    if body.size == 1:
        return spaces
    sides = range(body.size)
    return frozenset((x - dx, y - dy) for x, y in spaces for dx in sides for dy in sides)


def barred_at_any_height(mover: Mover) -> frozenset[Space]:
    """The blocked top left Spaces. A mover put on top of an enemy can walk off it."""
    return overlapping(mover.body, mover.blocked.difference(mover.body.spaces))


def enemies_of(board: Board, mover: Mover) -> list[Body]:
    """The bodies that block the mover, but for those that it already overlaps."""
    return [other for other in mover.blocking if not meet(board, mover.body, other)]


def _search(board: Board, area: IndexedArea, mover: Mover) -> PathSearch:
    known: PathSearch | None = area.searches.get(mover)
    if known is not None:
        return known
    body = mover.body
    start = area.box, walkability_of(area, mover.gait), body.space
    diagonals = mover.alternate_diagonals, mover.odd_diagonal
    if _height_matters(board, area, mover):
        known = HeightSearch(
            *start,
            barred_at_any_height(mover),
            *diagonals,
            height=feet(board, body),
            flies=mover.flies,
            aloft=body.altitude > 0,
            enemies=clashes(board, body.size, enemies_of(board, mover)),
        )
    else:
        known = PathSearch(*start, barred(board, mover), *diagonals)
    area.searches.keep(mover, known)
    return known


def _height_matters(board: Board, area: IndexedArea, mover: Mover) -> bool:
    """Whether a climber could meet a ledge here, or a flier could change its height."""
    if not mover.flies:
        return mover.climbs and area.highest - area.lowest >= LEDGE
    height = feet(board, mover.body)
    return height < max(area.highest, 0) or (not mover.body.altitude and area.lowest < height)


def _stop(board: Board, mover: Mover, search: PathSearch, space: Space) -> tuple[Body, int]:
    """The body at the end of the cheapest way there, and how far it must still rise to stop."""
    there = mover.body.at(space)
    if not mover.flies:
        return there, 0
    height = feet(board, mover.body)
    if isinstance(search, HeightSearch):
        height = search.height_at(space)
    there = at_height(board, there, height)
    return there, max(feet(board, there) - height, 0)


def step_toll(board: Board, body: Body, gait: Gait, direction: Space) -> int | None:
    """What the ground adds to the cost of this step, or None if the map does not allow it."""
    there = beside(body, direction)
    if not on_map(board, body):
        return None
    area = index_of(board).around(body, 1)
    walkability = walkability_of(area, gait)
    left, top, width, _ = area.box
    if walkability.steps[(body.y - top) * width + body.x - left] >> DIRECTIONS.index(direction) & 1:
        return walkability.tolls[(there.y - top) * width + there.x - left]
    return None


def _route(board: Board, mover: Mover, spaces: list[Space], cost: int, altitude: int) -> Route:
    body = mover.body
    way = [body.space, *spaces]
    odd = mover.odd_diagonal
    if mover.alternate_diagonals:
        odd ^= sum(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(way)) % 2 == 1
    drops: tuple[int, ...] = ()
    if mover.jumps and not mover.climbs and not mover.flies:
        floored = (there for there in map(body.at, way) if not over_chasm(board, there))
        levels = (floor_level(board, there) for there in floored)
        drops = tuple(high - low for high, low in pairwise(levels) if high - low >= LEDGE)
    return Route(tuple(spaces), cost, odd, drops, altitude)
