"""Searches for the way to the foe. A run of NPCs shares them, and a long one can be paused."""

from collections.abc import Callable, Generator
from math import inf
from typing import TypeVar

import numpy as np

from atomic_desktop.board.geometry.index import IndexedArea
from atomic_desktop.board.model.spaces import DIRECTIONS, Space
from atomic_desktop.board.movement.dijkstra import PathSearch
from atomic_desktop.board.movement.walkability import Gait, Walkability, shifted, walkability_of

T = TypeVar("T")
P = TypeVar("P")
_SPACES_IN_A_SLICE = 20_000
_STRIDE = 4
"""How much farther a search goes between two counts of its work."""
_KEPT = 6
"""The searches kept between turns. One of the largest map takes about 10 MB."""


class _Paused(Exception):
    pass


class Searches:
    def __init__(self) -> None:
        self._known: dict[object, PathSearch] = {}
        self._allowance = inf

    def towards(
        self,
        goals: list[Space],
        area: IndexedArea,
        gait: Gait,
        barred: frozenset[Space],
        climb: int,
    ) -> PathSearch:
        """A search outwards from the goals, which everyone heading for them can share.

        `climb` is the highest ledge that a climber gets up in one turn.
        """
        key = frozenset(goals), area, gait, barred, climb if gait.climbs else 0
        search = self._known.pop(key, None)
        if search is None:
            walkability = walkability_of(area, gait)
            if gait.climbs:
                walkability = _without_drops_over(walkability, climb)
            search = PathSearch(area.box, walkability, goals[0], barred, False, False)
            search.also_from(goals)
        self._known[key] = search
        return search

    def cost(self, search: PathSearch, space: Space) -> int | None:
        """The cost of the path from this Space to a goal, or None if there is no path."""
        while (node := search.find(space, search.known)) is None and not search.exhausted:
            if self._allowance <= 0:
                raise _Paused
            known = search.known
            search.find(space, known + _STRIDE)
            self._allowance -= sum(map(len, search.waves[known : search.known]))
        return None if node is None else search.costs[node]

    def trim(self) -> None:
        """Forgets old searches.

        Call this only between turns: a paused turn needs all of its own.
        """
        self._known = dict(list(self._known.items())[-_KEPT:])

    def in_slices(self, work: Callable[[], T], pause: P) -> Generator[P, None, T]:
        """Yields `pause` whenever a search has run long, and then calls `work` afresh."""
        self.trim()
        while True:
            self._allowance = _SPACES_IN_A_SLICE
            try:
                return work()
            except _Paused:
                yield pause


def _without_drops_over(walkability: Walkability, most: int) -> Walkability:
    """Walkability without drops over `most`. The search runs backwards, so a drop is a climb."""
    levels = walkability.levels
    steps = np.frombuffer(walkability.steps, np.uint8).reshape(levels.shape).copy()
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        steps[levels - shifted(levels, dx, dy, 0) > most] &= 255 ^ 1 << bit
    return walkability._replace(steps=steps.tobytes())
