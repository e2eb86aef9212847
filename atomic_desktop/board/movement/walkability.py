"""Where one kind of mover can stand in an area, and which steps it can take from each Space."""

from functools import reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.geometry.elevation import LEDGE
from atomic_desktop.board.geometry.index import IndexedArea
from atomic_desktop.board.model.board import CHASM, Ground
from atomic_desktop.board.model.grid_crossings import AXES, Mask
from atomic_desktop.board.model.spaces import DIRECTIONS

T = TypeVar("T", bound=np.generic)


class Gait(NamedTuple):
    size: int
    flies: bool
    climbs: bool = False
    swims: bool = False
    jumps: bool = False


class Walkability(NamedTuple):
    """Where a gait can stand and step, by the top left Space. The bytes run row by row."""

    stands: Mask
    steps: bytes
    """Bit n is set when a step in DIRECTIONS[n] is legal."""
    tolls: bytes
    """What stepping here costs, beyond the step itself and any rise."""
    levels: NDArray[np.int16]
    """The highest floor under it, or `CHASM`."""


def walkability_of(area: IndexedArea, gait: Gait) -> Walkability:
    walkability: Walkability = area.walkability.get(gait) or area.walkability.keep(
        gait, _survey(area, gait)
    )
    return walkability


def shifted(values: NDArray[T], dx: int, dy: int, fill: Any) -> NDArray[T]:
    """At each Space, the value from (dx, dy) further on."""
    height, width = values.shape
    result = np.full_like(values, fill)
    if abs(dx) < width and abs(dy) < height:
        result[max(-dy, 0) : height - max(dy, 0), max(-dx, 0) : width - max(dx, 0)] = values[
            max(dy, 0) : height - max(-dy, 0), max(dx, 0) : width - max(-dx, 0)
        ]
    return result


def most_under(values: NDArray[T], width: int, height: int, fill: Any) -> NDArray[T]:
    """The largest value in the rectangle from each Space. Of a mask: whether there is any."""
    rows = reduce(np.maximum, (shifted(values, dx, 0, fill) for dx in range(1, width)), values)
    return reduce(np.maximum, (shifted(rows, 0, dy, fill) for dy in range(1, height)), rows)


def _survey(area: IndexedArea, gait: Gait) -> Walkability:
    size = gait.size
    centres, links = area.cuts(gait.flies)
    fits = ~most_under(centres, size, size, True)
    cut: dict[tuple[int, int], Mask] = {}
    for link, (dx, dy) in zip(links, AXES, strict=True):
        if size > 1:
            between = shifted(link, 0, 1, True) if dy < 0 else link
            fits &= ~most_under(between, size - dx, size - abs(dy), True)
        cut[dx, dy] = most_under(link | centres | shifted(centres, dx, dy, True), size, size, True)
        cut[-dx, -dy] = shifted(cut[dx, dy], -dx, -dy, True)

    levels = most_under(area.heights, size, size, CHASM).astype(np.int16)
    floored = levels != CHASM
    steps = np.zeros(centres.shape, np.uint8)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        legal = ~cut[dx, dy] & shifted(fits, dx, dy, False)
        if not gait.flies:
            legal &= floored & _walkable(levels, dx, dy, gait)
        steps |= legal.view(np.uint8) << bit

    if gait.flies:
        return Walkability(fits, steps.tobytes(), bytes(steps.size), levels)
    slow = (area.ground == Ground.DIFFICULT) | (area.ground == Ground.WATER) & (not gait.swims)
    tolls = most_under(slow & (area.heights != CHASM), size, size, False)
    return Walkability(fits & floored, steps.tobytes(), tolls.tobytes(), levels)


def _walkable(levels: NDArray[np.int16], dx: int, dy: int, gait: Gait) -> Mask:
    there = shifted(levels, dx, dy, CHASM)
    chasm = there == CHASM
    if gait.climbs:
        return np.asarray(~chasm | gait.jumps)
    legal: Mask = (there - levels < LEDGE) & (~chasm & (levels - there < LEDGE) | gait.jumps)
    if dx and dy:
        # Nobody slips between two cliffs that meet at a corner.
        sides = np.minimum(shifted(levels, dx, 0, CHASM), shifted(levels, 0, dy, CHASM))
        legal &= sides - np.maximum(levels, there) < LEDGE
    return legal
