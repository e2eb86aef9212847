"""Which of a map's things some cells show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from atomic_desktop.board.model.board import Door, Label, Prop
from atomic_desktop.board.model.cells import FINE, Cells
from atomic_desktop.board.model.grid_crossings import Floats, Ints, Mask
from atomic_desktop.board.model.layer import Extent
from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.board.model.walls import Wall

Thing = Wall | Door | Prop | Label
_STRETCH = 0.25
_BESIDE = 0.1
"""More than half a cell's diagonal, so the cell there has its centre on that side."""


class Stretches(NamedTuple):
    """Segments cut into short equal lengths. One is seen when the floor beside it is."""

    owner: Ints
    first: Ints
    """For each segment, its first stretch; and last the number of all stretches."""
    sides: Floats
    """[stretch, side, axis]"""


def stretches(segments: Floats) -> Stretches:
    a, b = np.ascontiguousarray(segments, float).view(complex).T
    lengths = abs(b - a)
    counts = np.ceil(lengths / _STRETCH - 1e-6).clip(0, 4000).astype(np.intp)
    first = np.concatenate([[0], counts.cumsum()])
    owner = np.arange(len(counts)).repeat(counts)
    share = (np.arange(len(owner)) - first[owner] + 0.5) / counts[owner]
    along = (b - a)[owner]
    middles, across = a[owner] + share * along, 1j * _BESIDE * along / lengths[owner]
    sides = np.column_stack([middles + across, middles - across])
    return Stretches(owner, first, sides.view(float).reshape(-1, 2, 2))


class Probes:
    """Pairs of points close together, sorted so that those in a box are quick to try."""

    def __init__(self, pairs: Floats) -> None:
        x, y = np.floor(pairs.clip(-1, MOST_SPACES) * FINE).astype(np.intp).T
        self._numbers = y[0].argsort()
        x, y = x.take(self._numbers, axis=1), y.take(self._numbers, axis=1)
        self._columns, self._rows = x // FINE, y // FINE
        self._bits = np.uint64(1) << (y % FINE * FINE + x % FINE).astype(np.uint64)

    def within(self, cells: Cells, box: Extent) -> tuple[Ints, Mask]:
        """The pairs in or beside the box, and whether the cells hold a point of each."""
        left, top, right, bottom = box[0] - 2, box[1] - 2, box[2] + 2, box[3] + 2
        start, end = self._rows[0].searchsorted((top + 1, bottom - 1)).tolist()
        columns = self._columns[0, start:end]
        near = ((columns > left) & (columns < right - 1)).nonzero()[0] + start
        columns, rows, bits = (it.take(near, 1) for it in (self._columns, self._rows, self._bits))
        spaces = cells.under((left, top, right, bottom))
        first, second = spaces.take((rows - top) * (right - left) + columns - left) & bits
        return self._numbers.take(near), (first | second) != 0


class SamplePoints:
    """Sample points on walls, doors, props and labels, to test which of them some cells show."""

    def __init__(self, things: Sequence[Thing]) -> None:
        self._count = len(things)
        lines = [(n, *it.a, *it.b) for n, it in enumerate(things) if isinstance(it, Wall | Door)]
        rows = np.array(lines, float).reshape(-1, 5)
        cut = stretches(rows[:, 1:])
        points, owners = [cut.sides.reshape(-1, 2)], [rows[cut.owner, 0].repeat(2)]
        for number, thing in enumerate(things):
            if isinstance(thing, Prop | Label):
                points.append(_within(thing))
                owners.append(np.full(len(points[-1]), number))
        self._points, self._owners = np.concatenate(points), np.concatenate(owners).astype(np.intp)

    def in_(self, cells: Cells) -> Mask:
        found = np.zeros(self._count, bool)
        found[self._owners[cells.holds(self._points)]] = True
        return found


def _within(thing: Prop | Label) -> Floats:
    """Sample points inside a thing. A prop's outline could be seen from beyond a wall."""
    if isinstance(thing, Label):
        return np.array([thing.at], float)
    outline = np.array(thing.outline, float)
    middle = outline.mean(axis=0)
    return np.vstack([middle, middle + 0.7 * (outline - middle)])
