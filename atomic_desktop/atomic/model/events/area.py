"""A set of Spaces stored as rectangles, so that a large area takes little room in the log."""

from collections.abc import Iterable, Iterator
from itertools import product

from atomic_desktop.board.model.spaces import Space

Area = tuple[tuple[int, int, int, int], ...]
"""Rectangles that do not overlap: the x and y of the top left Space, the width and the height."""


def area_of(spaces: Iterable[Space]) -> Area:
    runs: list[list[int]] = []
    for y, x in sorted({(y, x) for x, y in spaces}):
        if runs and runs[-1][1] == y and runs[-1][0] + runs[-1][2] == x:
            runs[-1][2] += 1
        else:
            runs.append([x, y, 1])
    # Keyed by the run that would make the rectangle one row taller.
    heights: dict[tuple[int, int, int], int] = {}
    for x, y, width in runs:
        heights[x, y + 1, width] = heights.pop((x, y, width), 0) + 1
    return tuple((x, end - height, width, height) for (x, end, width), height in heights.items())


def spaces_in(area: Area) -> Iterator[Space]:
    for x, y, width, height in area:
        yield from product(range(x, x + width), range(y, y + height))


def covers(area: Area, space: Space) -> bool:
    return any(0 <= space[0] - x < wide and 0 <= space[1] - y < high for x, y, wide, high in area)
