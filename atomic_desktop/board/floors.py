"""The height of the floor: under a character, and in the way of a line."""

import numpy as np

from atomic_desktop.board.lattice import TOUCH, Floats, Ints, Mask, whole_numbers
from atomic_desktop.board.model import CHASM, Board
from atomic_desktop.board.spaces import Body
from atomic_desktop.board.terrain import Area, terrain_of

LEDGE = 2
"""A smaller difference in height is a step."""


def floor_level(board: Board, body: Body) -> int:
    """The highest floor under it, or 0 over a chasm."""
    highest = _highest(board, body)
    return 0 if highest == CHASM else highest


def over_chasm(board: Board, body: Body) -> bool:
    """There is no floor under any of its Spaces."""
    return _highest(board, body) == CHASM


def _highest(board: Board, body: Body) -> int:
    if not board.heights.tiles:
        return 0
    floors = terrain_of(board).floors
    if (known := floors.get(body)) is not None:
        return known
    return floors.keep(body, max(board.heights[space] for space in body.spaces))


def floor_impedes(area: Area, lines: Floats, tops: Ints, spaces: Ints) -> Mask:
    """Which lines pass under the floor. Each has a row of two `tops` and two `spaces`.

    The two Spaces themselves never count, so that one can shoot down from the edge of a cliff.
    A straight line is lowest in a Space where it enters or leaves, so only grid lines are tested.
    """
    starts, ends = lines[:, 0], lines[:, 1]
    impeded = np.zeros(len(starts), bool)
    x, y, width, height = area.box
    for axis in (0, 1):
        first, last = starts[:, axis], ends[:, axis]
        at, line = whole_numbers(np.minimum(first, last), np.maximum(first, last))
        part = (line - first[at]) / np.where(first == last, 1, last - first)[at]
        level = tops[at, 0] + part * (tops[:, 1] - tops[:, 0])[at]
        low = level < area.highest
        if not low.any():
            continue
        at, part, level = at[low], part[low], level[low]
        point = starts[at] + part[:, None] * (ends - starts)[at]
        touched = np.floor(point[:, None] + _AROUND).astype(np.intp)
        floors = area.heights[
            (touched[..., 1] - y).clip(0, height - 1), (touched[..., 0] - x).clip(0, width - 1)
        ]
        own = (touched[:, :, None] == spaces[at, None]).all(axis=3).any(axis=2)
        impeded[at[((floors > level[:, None] + TOUCH) & ~own).any(axis=1)]] = True
    return impeded


_AROUND = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) * TOUCH
