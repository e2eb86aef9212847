"""Names the door or window that stops a move, since on a picture it can look like a way through."""

import numpy as np
import shapely

from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point

_BESIDE = 0.49


def opening_between(board: Board, start: Point, end: Point) -> str:
    """Words for the window or shut door first in the way, or "". Secret doors are wall."""
    way, here = shapely.LineString([start, end]), shapely.Point(start)
    left, top, right, bottom = way.bounds
    near = board.walls.near((left - 1, top - 1, right + 1, bottom + 1))
    found = [("a window" if wall.kind == "window" else "", wall.a, wall.b) for wall in near]
    found += [
        ("" if d.kind == "secret" else "a shut door", d.a, d.b) for d in board.doors if not d.open
    ]
    if not any(name for name, *_ in found):
        return ""
    lines = np.asarray(shapely.linestrings([ends for _, *ends in found]))
    # An opening counts before the wall that it stands in.
    return min(
        (
            (here.distance(lines[at]) - bool(found[at][0]), found[at][0])
            for at in shapely.dwithin(way, lines, _BESIDE).nonzero()[0]
        ),
        default=(0, ""),
    )[1]
