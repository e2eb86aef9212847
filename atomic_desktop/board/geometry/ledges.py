"""Ledges and steps, found from the shapes of the floor. The GM never draws them."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate

from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.grid_crossings import Mask
from atomic_desktop.board.model.layer import TILE, Layer, Region
from atomic_desktop.board.model.spaces import DIRECTIONS, Point, Space

_SIDES = DIRECTIONS[:4]


class Ledge(NamedTuple):
    a: Point
    b: Point
    down: Space
    """The unit direction to the low side."""
    drop: int | None
    """1 is a step, and None is a chasm."""


def ledges(board: Board, region: Region, owner: object = None) -> tuple[Ledge, ...]:
    """The straight runs of edge whose high side lies in this region.

    They stay cached while `owner` lives, which by default is the board.
    """
    column, row = region
    around = [region, *((column + dx, row + dy) for dx, dy in _SIDES)]
    tiles = tuple((near, tile) for near in around if (tile := board.heights.tiles.get(near)))
    return _ledges(owner or board, region, tiles, board.width, board.height) if tiles else ()


@owned_cache(2048, shared=True)
def _ledges(
    owner: object, region: Region, tiles: tuple[tuple[Region, bytes], ...], width: int, height: int
) -> tuple[Ledge, ...]:
    x, y = region[0] * TILE, region[1] * TILE
    left, top = max(x - 1, 0), max(y - 1, 0)
    right, bottom = min(x + TILE + 1, width), min(y + TILE + 1, height)
    if left >= right or top >= bottom:
        return ()
    heights = Layer(dict(tiles)).window(left, top, right - left, bottom - top)
    levels = sorted(set(heights.ravel().tolist()))
    floors = np.array([_shape(heights == level, left, top) for level in levels])
    own = shapely.intersection(floors, shapely.box(x, y, x + TILE, y + TILE))
    found = []
    for dx, dy in _SIDES:
        # A lower floor, moved a Space this way, covers the edge of the floors beside it.
        moved = np.array([translate(floor, -dx, -dy) for floor in floors[:-1]], object)
        for high, low in shapely.STRtree(moved).query(own, "intersects").T.tolist():
            if low >= high:
                continue
            drop = None if levels[low] == CHASM else levels[high] - levels[low]
            for edge in shapely.get_parts(shapely.intersection(own[high], moved[low])):
                if edge.area:
                    x1, y1, x2, y2 = edge.bounds
                    a = x2 if dx > 0 else x1, y2 if dy > 0 else y1
                    b = x1 if dx < 0 else x2, y1 if dy < 0 else y2
                    found.append(Ledge(a, b, (dx, dy), drop))
    return tuple(found)


def _shape(spaces: Mask, left: int, top: int) -> shapely.Geometry:
    """The union of these Spaces, made from their runs along each row."""
    rows, ends = np.nonzero(np.diff(spaces, axis=1, prepend=False, append=False))
    y, x = rows[::2] + top, ends + left
    return shapely.union_all(shapely.box(x[::2], y, x[1::2], y + 1))
