"""Where a mover can stop, a wave of Spaces at a time. It finds no ways, and suits huge budgets."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from atomic_desktop.board.geometry.cubes import Clashes, clashes, feet
from atomic_desktop.board.geometry.elevation import LEDGE
from atomic_desktop.board.geometry.index import IndexedArea, index_of
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.grid_crossings import Box, Ints, Mask
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import DIRECTIONS, Space
from atomic_desktop.board.movement.dijkstra import UNREACHED
from atomic_desktop.board.movement.paths import Mover, barred_at_any_height, enemies_of, overlapping
from atomic_desktop.board.movement.walkability import walkability_of

_BITS = (1 << np.arange(len(DIRECTIONS))).astype(np.uint8)
_DIAGONAL = np.array([all(direction) for direction in DIRECTIONS])
_ANY_HEIGHT = [range(-UNREACHED, UNREACHED)]


class Stops(NamedTuple):
    spaces: SpaceMask
    """The same as those of `paths.reach`."""
    heights: Ints
    """Of its feet at each, indexed as the mask is."""

    def height_at(self, space: Space) -> int:
        return int(self.heights[space[1] - self.spaces.top, space[0] - self.spaces.left])


def flood(board: Board, mover: Mover, budget: int) -> Stops:
    area, key = index_of(board).around(mover.body, budget), (mover, budget)
    stops: Stops = area.searches.get(key) or area.searches.keep(key, _flood(board, area, *key))
    return stops


class _Others:
    """Where the mover would meet someone, by the numbers of the Spaces in a box."""

    def __init__(self, box: Box, spaces: frozenset[Space], cubes: Clashes) -> None:
        self._taken = {
            (y - box.y) * box.width + x - box.x: taken
            for (x, y), taken in (cubes | dict.fromkeys(spaces, _ANY_HEIGHT)).items()
            if 0 <= x - box.x < box.width and 0 <= y - box.y < box.height
        }
        self._near = np.zeros(box.width * box.height, bool)
        self._near[list(self._taken)] = True

    def met(self, places: Ints, heights: Ints) -> Mask:
        met: Mask = self._near[places]
        for at in np.flatnonzero(met):
            met[at] = any(int(heights[at]) in taken for taken in self._taken[int(places[at])])
        return met


def _flood(board: Board, area: IndexedArea, mover: Mover, budget: int) -> Stops:
    body, box, walkability = mover.body, area.box, walkability_of(area, mover.gait)
    size, levels = box.width * box.height, walkability.levels.ravel().astype(np.intp)
    steps, tolls = (
        np.frombuffer(each, np.uint8) for each in (walkability.steps, walkability.tolls)
    )
    offsets = np.array(DIRECTIONS) @ (1, box.width)
    cubes = clashes(board, body.size, enemies_of(board, mover))
    enemies = _Others(box, barred_at_any_height(mover), cubes)
    costs, arrivals = np.full(size, UNREACHED), np.zeros(size, np.intp)
    # As in `HeightSearch`, a dearer way counts only if its cost less its height is lower.
    lowest = np.full(2 * size, UNREACHED)
    start = (body.y - box.y) * box.width + body.x - box.x
    first = start + size * (mover.alternate_diagonals and mover.odd_diagonal)
    waves = defaultdict(list, {0: [np.array([[first], [feet(board, body)]])]})
    while waves and (cost := min(waves)) <= budget:
        nodes, heights = np.concatenate(waves.pop(cost), axis=1)
        before = lowest[nodes]
        np.minimum.at(lowest, nodes, cost - heights)
        nodes = np.sort(nodes[lowest[nodes] < before])
        nodes = nodes[np.diff(nodes, prepend=-1) > 0]
        (odd, places), heights = np.divmod(nodes, size), cost - lowest[nodes]
        new = costs[places] == UNREACHED
        costs[places[new]], arrivals[places[new]] = cost, heights[new]

        at, way = np.nonzero(steps[places, None] & _BITS)
        there, diagonal = places[at] + offsets[way], _DIAGONAL[way] & mover.alternate_diagonals
        height, level = heights[at], levels[there]
        walks = (height == levels[places[at]]) & (abs(level - height) < LEDGE) & (not body.altitude)
        after = np.where(walks | (not mover.flies), level, np.maximum(level, height))
        totals = np.maximum(level - height, 0) * ~walks + tolls[there] + (diagonal & odd[at])
        totals += cost + 1
        reached = np.stack([there + size * (odd[at] ^ diagonal), after])
        gains = (totals - after < lowest[reached[0]]) & ~enemies.met(there, after)
        reached, totals = reached[:, gains], totals[gains]
        for total in np.flatnonzero(np.bincount(totals - cost)) + cost:
            waves[int(total)].append(reached[:, totals == total])

    # Over a chasm, a flier must come up to height 0 before it stops.
    rises = np.maximum(-arrivals, 0) * ((levels == CHASM) & mover.flies)
    arrivals += rises
    spaces, bodies = mover.no_stops
    friends = _Others(box, overlapping(body, spaces), clashes(board, body.size, bodies))
    free = (costs + rises <= budget) & ~friends.met(np.arange(size), arrivals)
    free[start] = True
    shape = box.height, box.width
    return Stops(SpaceMask(box.x, box.y, free.reshape(shape)), arrivals.reshape(shape))
