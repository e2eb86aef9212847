"""The height of the floor: under a character, and in the way of a line."""

import numpy as np

from atomic_desktop.board.geometry.index import IndexedArea, index_of
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.grid_crossings import TOUCH, Floats, Ints, Mask, whole_numbers
from atomic_desktop.board.model.spaces import Body

LEDGE = 2
"""A smaller difference in height is a step."""
_BATCH = 256
"""The crossings of so many lines stay in the processor's cache."""


def floor_level(board: Board, body: Body) -> int:
    """The highest floor under the body, or 0 over a chasm."""
    highest = highest_floor(board, body)
    return 0 if highest == CHASM else highest


def over_chasm(board: Board, body: Body) -> bool:
    """Whether none of the body's Spaces has a floor."""
    return highest_floor(board, body) == CHASM


def highest_floor(board: Board, body: Body) -> int:
    """The highest floor under the body, or `CHASM`."""
    if not board.heights.tiles:
        return 0
    floors = index_of(board).floors
    if (known := floors.get(body)) is not None:
        return known
    return floors.keep(body, max(board.heights[space] for space in body.spaces))


def floor_impedes(area: IndexedArea, lines: Floats, tops: Ints, spaces: Ints) -> Mask:
    """Which lines pass under the floor. Each has a row of two `tops` and two `spaces`.

    The two Spaces themselves never count, so that one can shoot down from the edge of a cliff.
    """
    impeded = np.zeros(len(lines), bool)
    for first in range(0, len(lines), _BATCH):
        batch = slice(first, first + _BATCH)
        impeded[first + _under_the_floor(area, lines[batch], tops[batch], spaces[batch])] = True
    return impeded


def _under_the_floor(area: IndexedArea, lines: Floats, tops: Ints, spaces: Ints) -> Ints:
    """The lines that dip under the floor, tested where each enters or leaves a Space."""
    starts, ends = lines[:, 0], lines[:, 1]
    first, last = starts.ravel(), ends.ravel()
    crossing, line = whole_numbers(np.minimum(first, last), np.maximum(first, last))
    at = crossing // 2
    part = (line - first[crossing]) / np.where(first == last, 1, last - first)[crossing]
    level = tops[at, 0] + part * (tops[:, 1] - tops[:, 0])[at] + TOUCH

    left, top, width, height = area.box
    x, y = (starts[:, axis][at] + part * (ends - starts)[:, axis][at] for axis in (0, 1))
    # Most crossings have no high floor anywhere near.
    around = (y - top).astype(np.intp) * width + (x - left).astype(np.intp)
    near = np.flatnonzero(area.highest_around.take(around, mode="clip") > level)
    x, y, at, level = x[near], y[near], at[near], level[near]
    x, y = (np.floor(place + side).astype(np.intp) for place, side in ((x, _LEFT), (y, _ABOVE)))
    floors = area.heights[np.minimum(y - top, height - 1), np.minimum(x - left, width - 1)]
    side, crossing = np.nonzero(floors > level)
    at = at[crossing]
    own = (x[side, crossing, None] == spaces[at, :, 0]) & (
        y[side, crossing, None] == spaces[at, :, 1]
    )
    found: Ints = at[~own.any(axis=1)]
    return found


# The four Spaces that a point on the grid may touch.
_LEFT, _ABOVE = np.array([[-1, -1, 1, 1], [-1, 1, -1, 1]])[..., None] * TOUCH
