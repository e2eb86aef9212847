"""A quick way to set aside the lines that plainly pass through a barrier."""

import numpy as np

from atomic_desktop.board.model.grid_crossings import TOUCH, Floats, Mask, whole_numbers

_TRIES = 6
"""How many segments an average line is tried against. The nearest go first."""


def in_shadow(segments: Floats, origin: Floats, ends: Floats) -> Mask:
    """Lines from `origin` that surely cross a segment. Those left out may cross one too."""
    x, y = (ends - origin).T
    bearings = np.arctan2(y, x)
    order = bearings.argsort()
    twice_round = np.concatenate([bearings[order], bearings[order] + 2 * np.pi])

    x1, y1, x2, y2 = (segments - np.tile(origin, 2)).T
    depths = np.maximum(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2)
    a, b = np.arctan2(y1, x1), np.arctan2(y2, x2)
    low, high = np.minimum(a, b), np.maximum(a, b)
    wraps = high - low > np.pi
    first = twice_round.searchsorted(np.where(wraps, high, low) + TOUCH)
    last = twice_round.searchsorted(np.where(wraps, low + 2 * np.pi, high) - TOUCH) - 1

    near = np.flatnonzero(last >= first)
    near = near[depths[near].argsort()]
    near = near[(last - first + 1)[near].cumsum() <= _TRIES * len(ends)]
    segment, place = whole_numbers(first[near].astype(float), last[near].astype(float))
    line = order.take(place.astype(np.intp), mode="wrap")
    shadowed = np.zeros(len(ends), bool)
    shadowed[line[(x * x + y * y)[line] > depths[near][segment] + TOUCH]] = True
    return shadowed
