"""Where segments meet the rows, columns and diagonals that join the centres of Spaces.

Steps run along these lines, and corners slide along the diagonals, so the crossings answer both,
at a cost that grows with the length of the walls and not with the size of the map.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.model.walls import Bounds

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

AXES: tuple[Space, ...] = ((1, 0), (0, 1), (1, 1), (1, -1))
INSET = 1 / 1024
CORNER = 0.5 - INSET
"""From a centre to each of its corners, in x and in y."""
TOUCH = 1e-9
"""Nearer than this is touching, so that rounding never opens a gap."""
_BATCH = 4096


class Box(NamedTuple):
    """A rectangle of Spaces."""

    x: int
    y: int
    width: int
    height: int

    @property
    def surroundings(self) -> Bounds:
        return self.x - 1, self.y - 1, self.x + self.width + 1, self.y + self.height + 1


class Cuts(NamedTuple):
    """The centres of Spaces, and the steps between them, that segments cut. Indexed [y, x]."""

    centres: Mask
    """The centre lies on or in a barrier."""
    links: Mask
    """For each of `AXES`: a barrier crosses the line from this centre to the next."""


def cuts(segments: Floats, box: Box) -> Cuts:
    centres = np.zeros((box.height, box.width), bool)
    links = np.zeros((len(AXES), *centres.shape), bool)
    for link, (dx, dy) in zip(links, AXES, strict=True):
        for x, y, offset in _crossings(segments, box, (dx, dy)):
            behind = offset < 0
            link[_within(box, x - dx * behind, y - dy * behind)[1:]] = True
            on = abs(offset) <= TOUCH
            centres[_within(box, x[on], y[on])[1:]] = True
    return Cuts(centres, links)


def corners(segments: Floats, box: Box) -> Floats:
    """How far each corner lies from its centre once it has slid: [y, x, is low, is right]."""
    lengths = np.full((box.height, box.width, 2, 2), CORNER)
    for axis in AXES[2:]:
        for x, y, offset in _crossings(segments, box, axis):
            near = abs(offset) <= CORNER + TOUCH
            inside, rows, columns = _within(box, x[near], y[near])
            offset = offset[near][inside]
            low, right = (offset * axis[1] > 0).astype(int), (offset > 0).astype(int)
            np.minimum.at(lengths, (rows, columns, low, right), np.maximum(abs(offset) - INSET, 0))
    return lengths


def whole_numbers(low: Floats, high: Floats) -> tuple[Ints, Floats]:
    """Each whole number from low[i] to high[i], and its i."""
    first = np.ceil(low - TOUCH)
    counts = np.maximum(np.floor(high + TOUCH) - first + 1, 0).astype(np.intp)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, (first - (counts.cumsum() - counts))[owners] + np.arange(len(owners))


def _within(box: Box, x: Ints, y: Ints) -> tuple[Mask, Ints, Ints]:
    x, y = x - box.x, y - box.y
    inside = (x >= 0) & (x < box.width) & (y >= 0) & (y < box.height)
    return inside, y[inside], x[inside]


def _crossings(segments: Floats, box: Box, axis: Space) -> Iterator[tuple[Ints, Ints, Floats]]:
    """For each crossing: the nearest centre on that line, and how far past it along the axis."""
    dx, dy = axis
    left, top, right, bottom = box.surroundings
    lines = [y - dy * x if dx else x for x in (left, right) for y in (top, bottom)]
    for first in range(0, len(segments), _BATCH):
        ends = segments[first : first + _BATCH] - 0.5
        xs, ys = ends[:, 0::2], ends[:, 1::2]
        across, along = (ys - dy * xs, xs) if dx else (xs, ys)
        # A segment that lies on a line counts there at both its ends.
        flat = abs(across[:, 1] - across[:, 0]) <= TOUCH
        (u1, u2), (v1, v2) = (np.concatenate([a, a[flat, ::-1]]).T for a in (across, along))
        at, line = whole_numbers(
            np.maximum(np.minimum(u1, u2), min(lines)), np.minimum(np.maximum(u1, u2), max(lines))
        )
        span = np.where(abs(u2 - u1) <= TOUCH, np.inf, u2 - u1)
        place = v1[at] + np.clip((line - u1[at]) / span[at], 0, 1) * (v2 - v1)[at]
        centre, row = np.rint(place).astype(np.intp), line.astype(np.intp)
        yield (centre, row + dy * centre, place - centre) if dx else (row, centre, place - centre)
