"""Where a teleport can end, for all Spaces at once."""

from collections.abc import Iterable

import numpy as np

from atomic_desktop.board.geometry.cubes import at_height, clashes, feet
from atomic_desktop.board.geometry.elevation import over_chasm
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.movement.walkability import Gait, walkability_of


def teleported(board: Board, body: Body, space: Space) -> Body:
    """A flier after a teleport. It keeps its height if in the air, or arriving over a chasm."""
    there = body.at(space)
    if body.altitude or over_chasm(board, there):
        return at_height(board, there, feet(board, body))
    return there


def teleport_spaces(
    board: Board, body: Body, limit: int, others: Iterable[Body], flies: bool
) -> SpaceMask:
    """The free top left Spaces within the limit, whatever lies between, and the start."""
    area = index_of(board).around(body, limit)
    walkability, box = walkability_of(area, Gait(body.size, flies)), area.box
    left, top = max(body.x - limit, 0), max(body.y - limit, 0)
    part = np.s_[
        top - box.y : body.y + limit + 1 - box.y, left - box.x : body.x + limit + 1 - box.x
    ]
    levels, start = walkability.levels[part], feet(board, body)
    chasm = levels == CHASM
    heights = np.where(chasm, 0, levels)
    heights = np.where(chasm | (body.altitude > 0), np.maximum(heights, start), heights)
    free = SpaceMask(
        left, top, walkability.stands[part] & (abs(heights - start) < limit + body.size)
    )
    for (x, y), taken in clashes(board, body.size, others).items():
        if (x, y) in free and any(int(heights[y - top, x - left]) in each for each in taken):
            free.mask[y - top, x - left] = False
    free.mask[body.y - top, body.x - left] = True
    return free
