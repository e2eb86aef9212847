"""Paths from outlines, and from masks of Spaces."""

from collections.abc import Iterable, Sequence
from math import cos, sin, tau
from random import Random

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from atomic_desktop.board.model.spaces import Point, Space

Mask = NDArray[np.bool_]
"""Indexed [y, x]."""


def polygons(rings: Iterable[Iterable[Point]]) -> QPainterPath:
    path = QPainterPath()
    for ring in rings:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in ring]))
        path.closeSubpath()
    return path


def segments(lines: Iterable[Sequence[float]]) -> QPainterPath:
    """One path from rows of x1, y1, x2, y2, so that strokes do not darken where they meet."""
    path = QPainterPath()
    for x1, y1, x2, y2 in lines:
        path.moveTo(x1, y1)
        path.lineTo(x2, y2)
    return path


def lump(dice: Random, at: Point, radius: float, corners: int = 6) -> list[Point]:
    """The outline of a stone."""
    start = dice.random()
    turns = [((n + start) * tau / corners, radius * dice.uniform(0.7, 1)) for n in range(corners)]
    return [(at[0] + far * cos(turn), at[1] + far * sin(turn)) for turn, far in turns]


def runs(mask: Mask, corner: Space) -> list[QRectF]:
    """The mask as strips along its rows."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    rows, ends = np.nonzero(padded[:, 1:] != padded[:, :-1])
    xs, ys = (ends + corner[0]).tolist(), (rows[::2] + corner[1]).tolist()
    return [QRectF(x, y, end - x, 1) for x, end, y in zip(xs[::2], xs[1::2], ys, strict=True)]


def spaces_in(mask: Mask, corner: Space) -> list[Space]:
    return [(x + corner[0], y + corner[1]) for y, x in np.argwhere(mask).tolist()]


def wobble(x: float, y: float) -> float:
    """Noise from -1 to 1, always the same for a place."""
    return (sin(x * 127.1 + y * 311.7) * 43758.5453) % 1 * 2 - 1


def natural(mask: Mask, corner: Space) -> QPainterPath:
    """The mask with a rounded, wandering edge. Each part depends only on the Spaces beside it."""
    padded, edges = np.pad(mask, 1), set()
    for (dx, dy), (ox, oy), outside in (
        ((1, 0), (0, 0), padded[:-2, 1:-1]),
        ((0, 1), (1, 0), padded[1:-1, 2:]),
        ((-1, 0), (1, 1), padded[2:, 1:-1]),
        ((0, -1), (0, 1), padded[1:-1, :-2]),
    ):
        edges |= {(x + ox, y + oy, dx, dy) for x, y in spaces_in(mask & ~outside, corner)}
    path, left = QPainterPath(), set(edges)
    while left:
        edge, ring = next(iter(left)), []
        while edge in left:
            left.remove(edge)
            x, y, dx, dy = edge
            ring.append(QPointF(x + 0.11 * wobble(x, y), y + 0.11 * wobble(y, x + 0.5)))
            # Turning outwards first joins Spaces that touch at a corner.
            turns = ((x + dx, y + dy, *to) for to in ((dy, -dx), (dx, dy), (-dy, dx)))
            edge = next(each for each in turns if each in edges)
        path.moveTo((ring[-1] + ring[0]) / 2)
        for here, after in zip(ring, ring[1:] + ring[:1], strict=True):
            path.quadTo(here, (here + after) / 2)
        path.closeSubpath()
    return path
