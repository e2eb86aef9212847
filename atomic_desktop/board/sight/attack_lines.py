"""The steps of line of effect, for many pairs of Spaces at once."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from atomic_desktop.board.geometry.barriers import lines_between, touch
from atomic_desktop.board.geometry.elevation import floor_impedes
from atomic_desktop.board.geometry.index import IndexedArea
from atomic_desktop.board.model.grid_crossings import TOUCH, Floats, Ints, Mask
from atomic_desktop.board.sight.culling import in_shadow

OPENING = 1 / 8
"""How far the line between the centres must keep from barriers to count as an opening."""
_MANY = 300
"""With more pairs than this, some work beforehand pays for itself."""


class LineResult(IntEnum):
    """The outcome for one pair of Spaces, ordered from the attacker's best to worst."""

    CLEAR = 0
    LOW_BARRIER = 1
    CENTRE_LINE = 2
    ONE_LINE = 3
    OPENING = 4
    SLIT = 5
    """Both lines are impeded, but the centres see each other."""
    BOTH_LINES = 6
    INSIDE_BARRIER = 7


class Traced(NamedTuple):
    outcomes: Ints
    points: Floats
    """[line, pair, end, axis]: the two attack lines, then the line between the centres."""
    impeded: Mask
    """[line, pair]"""


def _hull_corners(dx: int, dy: int) -> list[list[tuple[int, int]]]:
    """[line, end]: the corners that the hull's two long edges join, as directions from centres."""
    if dx and dy:
        return [[(side * dx, -side * dy)] * 2 for side in (1, -1)]
    return [[(end * dx or side, end * dy or side) for end in (1, -1)] for side in (1, -1)]


_CORNERS = np.array([_hull_corners(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)])
_CORNERS = np.ascontiguousarray(_CORNERS.swapaxes(0, 1))
_CORNER_NUMBERS = 2 * (_CORNERS[..., 1] > 0) + (_CORNERS[..., 0] > 0)
_BY_LINES = np.array(
    [
        [LineResult.CLEAR, LineResult.CENTRE_LINE],
        [LineResult.ONE_LINE, LineResult.ONE_LINE],
        [LineResult.SLIT, LineResult.BOTH_LINES],
    ]
)
"""[attack lines impeded, centre line impeded]"""


def trace(area: IndexedArea, spaces: Ints, tops: Ints, openings: bool) -> Traced:
    """Traces attack lines. `spaces` is [pair, end, axis], `tops` [pair, end]: attacker first."""
    left, top, width, height = area.box
    x, y = spaces[..., 0] - left, spaces[..., 1] - top
    on_map = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    index = (y * width + x) * on_map
    heading = np.sign(x[:, 1] - x[:, 0]) + 3 * np.sign(y[:, 1] - y[:, 0]) + 4

    points = np.empty((3, *spaces.shape))
    points[2] = spaces + 0.5
    lengths = area.corners.take(4 * index + _CORNER_NUMBERS.take(heading, axis=1))
    points[:2] = points[2] + _CORNERS.take(heading, axis=1) * lengths[..., None]

    walled_in = area.walled_in.take(index) | ~on_map
    inside, apart = walled_in[:, 0] | walled_in[:, 1], heading != 4
    impeded = np.array([inside] * 3)
    opaque = area.all_opaque if len(spaces) > _MANY else area.barriers.opaque
    if opaque and len(spaces) > _MANY and (spaces[:, 0] == spaces[0, 0]).all():
        impeded[2] |= in_shadow(opaque[0].segments, points[2, 0, 0], points[2, :, 1])
    if opaque:
        doubtful = np.flatnonzero(~impeded & apart)
        lines = lines_between(points.reshape(-1, 2, 2).take(doubtful, axis=0))
        impeded.put(doubtful, touch(opaque, lines))
    lowest = tops.min()
    hilly = area.highest > lowest and bool(
        (area.heights[max(y.min(), 0) : y.max() + 1, max(x.min(), 0) : x.max() + 1] > lowest).any()
    )
    if hilly:
        line, pair = np.nonzero(~impeded & apart)
        impeded[line, pair] = floor_impedes(area, points[line, pair], tops[pair], spaces[pair])

    counts = impeded.view(np.uint8)
    outcomes = _BY_LINES[counts[0] + counts[1], counts[2]]
    outcomes[inside] = LineResult.INSIDE_BARRIER

    if openings and len(slits := np.flatnonzero(outcomes == LineResult.SLIT)):
        wide = ~touch(opaque, lines_between(points[2, slits]), OPENING)
        if hilly:
            for beside in _beside(points[2, slits]):
                wide &= ~floor_impedes(area, beside, tops[slits], spaces[slits])
        outcomes[slits[wide]] = LineResult.OPENING

    low = area.barriers.windows + area.barriers.low
    if low and len(clear := np.flatnonzero((outcomes == LineResult.CLEAR) & apart)):
        near = lines_between(_near_defender(points[:2, clear], points[2, clear, 1]))
        outcomes[clear[touch(low, near).reshape(2, -1).any(axis=0)]] = LineResult.LOW_BARRIER
    return Traced(outcomes, points, impeded)


def _beside(lines: Floats) -> list[Floats]:
    """The two edges of the band that an opening needs."""
    along = lines[:, 1] - lines[:, 0]
    across = along[:, ::-1] * (1, -1) * OPENING / np.hypot(*along.T)[:, None]
    return [lines + side * across[:, None] for side in (1, -1)]


def _near_defender(lines: Floats, centres: Floats) -> Floats:
    """The part of each line that lies within one Space of the defender's Space."""
    ends = lines[:, :, 1]
    back = lines[:, :, 0] - ends
    room = 1.5 + TOUCH - np.sign(back) * (ends - centres)
    part = (room / np.maximum(abs(back), TOUCH)).min(axis=2, initial=1, keepdims=True)
    return np.stack([ends + part * back, ends], axis=2).reshape(-1, 2, 2)
