"""Where a character can stand, walk and be pushed."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from atomic_desktop.board.floors import LEDGE, floor_level, over_chasm
from atomic_desktop.board.footing import Gait, footing_of
from atomic_desktop.board.model import Board
from atomic_desktop.board.search import UNREACHED, Search
from atomic_desktop.board.spaces import DIRECTIONS, MOST_SPACES, Body, Space
from atomic_desktop.board.terrain import Area, terrain_of

_NEARBY = 24
"""A route that costs more than this is looked for on the whole map."""
_OWN_SIDE = 12
"""How far to walk for a free Space before looking beyond the walls."""


@dataclass(frozen=True)
class Mover:
    body: Body
    """Where it starts. It flies when its altitude is above 0."""
    climbs: bool = False
    """Up and down ledges, but never into a chasm."""
    swims: bool = False
    jumps: bool = False
    """Down ledges, or into a chasm as its last step."""
    blocked: frozenset[Space] = frozenset()
    """Never entered."""
    occupied: frozenset[Space] = frozenset()
    """Passed through, but never stopped on."""
    alternate_diagonals: bool = False
    odd_diagonal: bool = False
    """With alternate diagonals, the next one costs 2."""

    @property
    def gait(self) -> Gait:
        return Gait(self.body.size, self.body.altitude > 0, self.climbs, self.swims, self.jumps)


@dataclass(frozen=True)
class Route:
    spaces: tuple[Space, ...]
    """Top left Spaces, without the start."""
    cost: int
    odd_diagonal: bool
    drops: tuple[int, ...]
    """The Spaces fallen at each jump. A chasm has no depth, and is not among them."""


@dataclass(frozen=True)
class Push:
    spaces: tuple[Space, ...]
    """The safe steps."""
    over: Space | None
    """The next step, if it goes over a ledge."""
    drop: int | None
    """The Spaces fallen there, or None into a chasm."""


def can_stand(board: Board, body: Body) -> bool:
    """On the map, with no barrier on or between its centres, and with a floor unless it flies."""
    if not _on_map(board, body):
        return False
    area = terrain_of(board).around(body, 0)
    stands = footing_of(area, Gait(body.size, body.altitude > 0)).stands
    return bool(stands[body.y - area.box.y, body.x - area.box.x])


def reach(board: Board, mover: Mover, budget: int) -> dict[Space, int]:
    """Where it may stop, with the cost. The start is always there."""
    body = mover.body
    if budget <= 0 or not _on_map(board, body):
        return {body.space: 0}
    found = _search(terrain_of(board).around(body, max(budget, _NEARBY)), mover).within(budget)
    for space in overlapping(body, mover.occupied):
        found.pop(space, None)
    found[body.space] = 0
    return found


def route(board: Board, mover: Mover, goal: Space) -> Route | None:
    """The cheapest way, whatever it costs. None if there is none, or it may not stop there."""
    body = mover.body
    if goal == body.space:
        return Route((), 0, mover.odd_diagonal, ())
    there = body.at(goal)
    if not _on_map(board, body) or not _on_map(board, there):
        return None
    if not mover.occupied.isdisjoint(there.spaces):
        return None
    terrain = terrain_of(board)
    search = _search(terrain.around(body, _NEARBY), mover)
    node = search.find(goal, _NEARBY)
    if node is None and not search.exhausted_within(_NEARBY):
        search = _search(terrain.around(body, MOST_SPACES), mover)
        if search.connected[search.nodes(goal)[0]]:
            node = search.find(goal, UNREACHED - 1)
    return None if node is None else _route(board, mover, search.way_to(node), search.costs[node])


def step(board: Board, mover: Mover, direction: Space) -> Route | None:
    """Exactly one step, which may end on an occupied Space."""
    body = mover.body
    toll = _toll(board, body, mover.gait, direction, mover.blocked)
    if toll is None:
        return None
    dear = all(direction) and mover.alternate_diagonals and mover.odd_diagonal
    return _route(board, mover, [_beside(body, direction).space], 1 + dear + toll)


def push(
    board: Board, body: Body, direction: Space, distance: int, blocked: frozenset[Space]
) -> Push:
    """A straight line of legal steps, until something is in the way or the floor drops."""
    gait = Gait(body.size, body.altitude > 0, jumps=True)
    spaces: list[Space] = []
    while len(spaces) < distance and _toll(board, body, gait, direction, blocked) is not None:
        there = _beside(body, direction)
        drop = floor_level(board, body) - floor_level(board, there)
        if gait.flies:
            if -drop >= max(LEDGE, body.altitude + 1) and not over_chasm(board, there):
                break
        elif over_chasm(board, there):
            return Push(tuple(spaces), there.space, None)
        elif drop >= LEDGE:
            return Push(tuple(spaces), there.space, drop)
        spaces.append(there.space)
        body = there
    return Push(tuple(spaces), None, None)


def nearest_free(board: Board, body: Body, taken: frozenset[Space]) -> Space | None:
    """Its own Space if it can stand there, or else the nearest, on its side of the walls first."""
    if can_stand(board, body) and taken.isdisjoint(body.spaces):
        return body.space
    half = (body.size - 1) // 2
    middle = Body(body.x + half, body.y + half)
    # On foot if it can, and else as if it flew: out of a chasm, say.
    for scout in middle, middle._replace(altitude=1):
        walk = reach(board, Mover(scout, swims=True), _OWN_SIDE + body.size)
        for x, y in sorted(walk, key=lambda s: (walk[s], _apart(s, middle.space), s)):
            there = body.at((x - half, y - half))
            if taken.isdisjoint(there.spaces) and can_stand(board, there):
                return there.space
    crowded = overlapping(body, taken)
    for radius in _NEARBY, MOST_SPACES + abs(body.x) + abs(body.y):
        area = terrain_of(board).around(body, radius)
        stands = footing_of(area, Gait(body.size, body.altitude > 0)).stands
        places = np.argwhere(stands)[:, ::-1] + area.box[:2]
        for index in ((places - body.space) ** 2).sum(axis=1).argsort(kind="stable"):
            x, y = places[index].tolist()
            if (x, y) not in crowded:
                return x, y
    return None


def _apart(a: Space, b: Space) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def _on_map(board: Board, body: Body) -> bool:
    return 0 <= body.x <= board.width - body.size and 0 <= body.y <= board.height - body.size


def _beside(body: Body, direction: Space) -> Body:
    return body.at((body.x + direction[0], body.y + direction[1]))


def overlapping(body: Body, spaces: frozenset[Space]) -> frozenset[Space]:
    """The top left Spaces from which it would cover one of these."""
    if body.size == 1:
        return spaces
    sides = range(body.size)
    return frozenset((x - dx, y - dy) for x, y in spaces for dx in sides for dy in sides)


def _search(area: Area, mover: Mover) -> Search:
    known: Search | None = area.searches.get(mover)
    if known is None:
        body = mover.body
        known = Search(
            area.box,
            footing_of(area, mover.gait),
            body.space,
            # Whoever was put on top of an enemy can still walk off it.
            overlapping(body, mover.blocked.difference(body.spaces)),
            mover.alternate_diagonals,
            mover.odd_diagonal,
        )
        area.searches.keep(mover, known)
    return known


def _toll(
    board: Board, body: Body, gait: Gait, direction: Space, blocked: frozenset[Space]
) -> int | None:
    """What the ground adds to the cost of this step, or None if the step is not legal."""
    there = _beside(body, direction)
    if not _on_map(board, body) or not blocked.intersection(there.spaces).issubset(body.spaces):
        return None
    area = terrain_of(board).around(body, 1)
    footing = footing_of(area, gait)
    left, top, width, _ = area.box
    if footing.steps[(body.y - top) * width + body.x - left] >> DIRECTIONS.index(direction) & 1:
        return footing.tolls[(there.y - top) * width + there.x - left]
    return None


def _route(board: Board, mover: Mover, spaces: list[Space], cost: int) -> Route:
    body = mover.body
    way = [body.space, *spaces]
    odd = mover.odd_diagonal
    if mover.alternate_diagonals:
        odd ^= sum(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(way)) % 2 == 1
    drops: tuple[int, ...] = ()
    if mover.jumps and not mover.climbs and not body.altitude:
        floored = (there for there in map(body.at, way) if not over_chasm(board, there))
        levels = (floor_level(board, there) for there in floored)
        drops = tuple(high - low for high, low in pairwise(levels) if high - low >= LEDGE)
    return Route(tuple(spaces), cost, odd, drops)
