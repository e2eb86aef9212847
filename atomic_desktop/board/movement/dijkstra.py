"""The cheapest ways from one Space, found only as far as they are asked for."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush

import numpy as np

from atomic_desktop.board.model.grid_crossings import Box, Mask
from atomic_desktop.board.model.spaces import DIRECTIONS, Space
from atomic_desktop.board.movement.connectivity import connected
from atomic_desktop.board.movement.walkability import Walkability

UNREACHED = 1 << 29
_STRAIGHTEST_UP_TO = 60
"""For a dearer route, nearly the straightest will do."""


class PathSearch:
    """A lazy Dijkstra search. A node is a Space's number, plus `size` after an odd diagonal."""

    def __init__(
        self,
        box: Box,
        walkability: Walkability,
        start: Space,
        barred: Iterable[Space],
        alternate: bool,
        odd: bool,
    ) -> None:
        self.box = box
        self.size = box.width * box.height
        self.layers = (0, self.size) if alternate else (0,)
        self.steps, self.tolls = walkability.steps, walkability.tolls
        self.moves = _moves(box.width, self.size if alternate else 0)
        self.costs = [UNREACHED] * (self.size * len(self.layers))
        xs, ys = range(box.x, box.x + box.width), range(box.y, box.y + box.height)
        inside = [space for space in barred if space[0] in xs and space[1] in ys]
        self.barred = [node for space in inside for node in self.nodes(space)]
        for node in self.barred:
            self.costs[node] = -1
        self.start = self.nodes(start)[alternate and odd]
        self.costs[self.start] = 0
        self.waves: list[list[int]] = [[self.start], [], [], []]
        """The nodes that were reached at each cost. Some were later reached for less."""
        self.known = 0
        """Costs up to this one are final."""

    def also_from(self, spaces: Iterable[Space]) -> None:
        """Adds more starting Spaces. Call it before anything is asked."""
        for space in spaces:
            node = self.nodes(space)[0]
            if self.costs[node] == UNREACHED:
                self.costs[node] = 0
                self.waves[0].append(node)

    def nodes(self, space: Space) -> list[int]:
        x, y = space[0] - self.box.x, space[1] - self.box.y
        if 0 <= x < self.box.width and 0 <= y < self.box.height:
            return [y * self.box.width + x + layer for layer in self.layers]
        return []

    def space(self, node: int) -> Space:
        y, x = divmod(node % self.size, self.box.width)
        return x + self.box.x, y + self.box.y

    @property
    def exhausted(self) -> bool:
        return not any(self.waves[self.known :])

    def exhausted_within(self, budget: int) -> bool:
        """Whether the search is over, and all that it reached costs less than the budget."""
        return self.exhausted and not any(self.waves[budget:])

    def within(self, budget: int) -> dict[Space, int]:
        while self.known < budget and not self.exhausted:
            self._spread()
        left, top, width, _ = self.box
        size = self.size
        # The dearest first, so that a Space ends up with its lowest cost.
        return {
            (node % width + left, node % size // width + top): cost
            for cost in range(min(budget, self.known), -1, -1)
            for node in self.waves[cost]
        }

    def find(self, goal: Space, budget: int) -> int | None:
        """The goal's cheapest node, if that is within the budget."""
        nodes = self.nodes(goal)
        while True:
            if nodes:
                node = min(nodes, key=self.costs.__getitem__)
                if 0 <= self.costs[node] <= min(self.known, budget):
                    return node
            if self.known >= budget or self.exhausted:
                return None
            self._spread()

    @cached_property
    def connected(self) -> Mask:
        """The Spaces that can be reached at any cost, without searching them one by one."""
        barred = [node for node in self.barred if node < self.size]
        steps = np.frombuffer(self.steps, np.uint8)
        return connected(steps, self.box.width, self.start % self.size, barred)

    def way_to(self, goal: int) -> list[Space]:
        """The straightest-looking of the cheapest paths. It is traced back from the goal."""
        (sx, sy), (gx, gy) = self.space(self.start), self.space(goal)
        haste = 1 if self._cost(goal) <= _STRAIGHTEST_UP_TO else 2
        onward: dict[int, int] = {}
        queue = [(0, 0, 0, 0, goal, goal)]
        while self.start not in onward:
            *_, length, node, after = heappop(queue)
            if node in onward:
                continue
            onward[node] = after
            for before, diagonal in self._ways_into(node):
                x, y = self.space(before)
                dx, dy = x - sx, y - sy
                so_far = length + 5 + 2 * diagonal
                to_go = 3 * max(abs(dx), abs(dy)) + 2 * (abs(dx) + abs(dy))
                aside = abs(dx * (gy - sy) - dy * (gx - sx))
                heappush(
                    queue, (so_far + haste * to_go, self._cost(before), aside, so_far, before, node)
                )
        way, node = [], self.start
        while node != goal:
            node = onward[node]
            way.append(self.space(node))
        return way

    def _cost(self, node: int) -> int:
        return self.costs[node]

    def _ways_into(self, node: int) -> Iterator[tuple[int, bool]]:
        size, costs = self.size, self.costs
        cost = costs[node] - self.tolls[node % size]
        for layer in self.layers:
            for bit, (offset, price) in enumerate(self.moves[bool(layer)][255]):
                before = node - offset
                if (
                    layer <= before < layer + size
                    and costs[before] == cost - price >= 0
                    and self.steps[before - layer] >> bit & 1
                ):
                    yield before, all(DIRECTIONS[bit])

    def _spread(self) -> None:
        costs, waves, steps, tolls, size = self.costs, self.waves, self.steps, self.tolls, self.size
        even, odd = self.moves
        cost = self.known
        for node in waves[cost]:
            if costs[node] != cost:
                continue
            for offset, price in even[steps[node]] if node < size else odd[steps[node - size]]:
                there = node + offset
                if costs[there] > cost + 1:
                    total = cost + price + tolls[there % size]
                    if total < costs[there]:
                        costs[there] = total
                        waves[total].append(there)
        waves.append([])
        self.known += 1


@lru_cache(16)
def _moves(width: int, layer: int) -> list[list[list[tuple[int, int]]]]:
    """[after an odd diagonal, legal steps]: each step's change of node, and its price."""
    tables = []
    for change, price in (layer, 1), (-layer, 2):
        moves = [
            (dy * width + dx + change, price) if dx and dy else (dy * width + dx, 1)
            for dx, dy in DIRECTIONS
        ]
        tables.append([[m for bit, m in enumerate(moves) if n >> bit & 1] for n in range(256)])
    return tables
