"""The search for fliers and climbers on uneven floor, where rising costs."""

from collections.abc import Iterable, Iterator

from atomic_desktop.board.geometry.cubes import Clashes, height_after
from atomic_desktop.board.model.grid_crossings import Box
from atomic_desktop.board.model.spaces import DIRECTIONS, Space
from atomic_desktop.board.movement.dijkstra import UNREACHED, PathSearch
from atomic_desktop.board.movement.walkability import Walkability


class HeightSearch(PathSearch):
    """A path search with height. A state is a node, plus the node count per Space risen.

    A dearer way to a Space is followed too if it ends higher, and that height came cheaply.
    """

    def __init__(
        self,
        box: Box,
        walkability: Walkability,
        start: Space,
        barred: Iterable[Space],
        alternate: bool,
        odd: bool,
        *,
        height: int,
        flies: bool,
        aloft: bool,
        enemies: Clashes,
    ) -> None:
        super().__init__(box, walkability, start, barred, alternate, odd)
        self.first_height, self.flies, self.aloft = height, flies, aloft
        self.levels = walkability.levels.ravel().data
        self.enemies = {node: taken for at, taken in enemies.items() for node in self.nodes(at)}
        self.heights = [height] * len(self.costs)
        """At the end of the cheapest way to each node."""
        self.totals = {self.start: 0}
        """The cost of each state."""
        self.settled: dict[int, list[tuple[int, int]]] = {}
        """The heights and costs from which the search went on, at each node."""

    def height_at(self, space: Space) -> int:
        return self.heights[min(self.nodes(space), key=self.costs.__getitem__)]

    def way_to(self, goal: int) -> list[Space]:
        return super().way_to(self._state(goal, self.heights[goal]))

    def _state(self, node: int, height: int) -> int:
        return node + (height - self.first_height) * len(self.costs)

    def _cost(self, node: int) -> int:
        return self.totals[node]

    def _ways_into(self, node: int) -> Iterator[tuple[int, bool]]:
        size, levels, total = self.size, self.levels, self.totals[node]
        risen, node = divmod(node, len(self.costs))
        there, toll = levels[node % size], self.tolls[node % size]
        for layer in self.layers:
            for bit, (offset, price) in enumerate(self.moves[bool(layer)][255]):
                before = node - offset
                if layer <= before < layer + size and self.steps[before - layer] >> bit & 1:
                    here = levels[before - layer]
                    for height, cost in self.settled.get(before, ()):
                        after, rise = height_after(height, here, there, self.flies, self.aloft)
                        if (after - self.first_height, cost + price + toll + rise) == (
                            risen,
                            total,
                        ):
                            yield self._state(before, height), all(DIRECTIONS[bit])

    def _spread(self) -> None:
        costs, waves, steps, tolls, size = self.costs, self.waves, self.steps, self.tolls, self.size
        levels, heights, totals, enemies = self.levels, self.heights, self.totals, self.enemies
        flies, aloft, first, span = self.flies, self.aloft, self.first_height, len(costs)
        even, odd = self.moves
        cost = self.known
        for state in waves[cost]:
            risen, node = divmod(state, span)
            height, settled = first + risen, self.settled.setdefault(node, [])
            if totals[state] != cost or (
                settled and cost - height >= settled[-1][1] - settled[-1][0]
            ):
                continue
            settled.append((height, cost))
            here = levels[node % size]
            for offset, price in even[steps[node]] if node < size else odd[steps[node - size]]:
                there = node + offset
                best = costs[there]
                # No step gains more than one Space of height for nothing.
                if best < 0 or (best <= cost and best - heights[there] <= cost - height):
                    continue
                level, after, total = levels[there % size], height, cost + price
                if level != height:
                    after, rise = height_after(height, here, level, flies, aloft)
                    total += rise
                total += tolls[there % size]
                if total >= best and total - after >= best - heights[there]:
                    continue
                if there in enemies and any(after in taken for taken in enemies[there]):
                    continue
                if total <= best:
                    costs[there], heights[there] = total, after
                reached = there + (after - first) * span
                if total < totals.get(reached, UNREACHED):
                    totals[reached] = total
                    while total >= len(waves):
                        waves.append([])
                    waves[total].append(reached)
        waves.append([])
        self.known += 1
