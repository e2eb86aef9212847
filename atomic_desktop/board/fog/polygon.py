"""The vision polygon: all that can be seen from one point. Points here are complex numbers.

The ends of the walls cut the turn into wedges. Within a wedge, a wall's *nearness* (one over its
distance along a ray) is linear in the ray, so a wall that is nearest on both sides is nearest
throughout. Walls may cross, overlap or have no length.
"""

from math import hypot, inf, pi, tau

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.model.grid_crossings import Floats, Ints
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds

Points = NDArray[np.complex128]

_SAME_ANGLE = 1e-11
_EDGE_ON = 1e-7
_TIE = 1 - 1e-9
_NEAREST = 200
"""How many walls are first asked what they hide."""
_SECTORS = 128
_SECTOR_EDGES = np.linspace(-pi, pi, _SECTORS + 1)
_WORTH_CULLING = 3
_FRAME = np.array([(0, 1, 2, 1), (2, 1, 2, 3), (2, 3, 0, 3), (0, 3, 0, 1)])
"""The four sides, as places in left, top, right, bottom."""


class Occluders:
    """Segments, as rows of x1, y1, x2, y2, made ready for many polygons.

    `prop_sides` have the inside on the left when y points up. They stop sight only on its way
    out, so that a pillar hides what is behind it but not itself.
    """

    def __init__(self, segments: Floats, prop_sides: Floats | None = None) -> None:
        rows = segments if prop_sides is None else np.concatenate([segments, prop_sides])
        self.ends: Points = np.ascontiguousarray(rows, float).view(complex)
        self.two_sided = len(segments)
        middles = self.ends.mean(axis=1)
        self.x, self.y = middles.real.copy(), middles.imag.copy()
        self.half = abs(self.ends[:, 1] - self.ends[:, 0]) / 2


def vision_polygon(
    occluders: Occluders, origin: Point, bounds: Bounds, reach: float = inf
) -> Floats:
    """The outline of what `origin` sees, as rows of x, y. It must lie inside `bounds`.

    Its parts that lie beyond `reach` are of no use.
    """
    eye, (left, top, right, bottom) = complex(*origin), bounds
    frame = np.array(bounds, float).take(_FRAME).view(complex)
    x, y = origin
    corner = hypot(max(x - left, right - x), max(y - top, bottom - y))
    kept = _unhidden(occluders, eye, min(corner, reach))
    ends = np.concatenate([frame, _facing(occluders, kept, eye)]) - eye
    if not ends.all():
        # A wall that ends at the eye is seen edge on, and that end has no direction to cast in.
        ends = ends[ends.all(axis=1)]
    return (_outline(ends) + eye).view(float).reshape(-1, 2)


def _facing(occluders: Occluders, walls: Ints, eye: complex) -> Points:
    ends: Points = occluders.ends.take(walls, axis=0)
    if occluders.two_sided < len(occluders.ends):
        ends = ends[(walls < occluders.two_sided) | (_cross(ends - eye) > 0)]
    return ends


def _cross(ends: Points) -> Floats:
    return (ends[:, 0].conj() * ends[:, 1]).imag


def _unhidden(occluders: Occluders, eye: complex, farthest: float) -> Ints:
    """The indexes of the walls that may show. Most of those behind nearer walls are culled."""
    x, y, half = occluders.x - eye.real, occluders.y - eye.imag, occluders.half
    near = np.sqrt(x * x + y * y) - half
    walls: Ints = (near < farthest).nonzero()[0]
    asked = _NEAREST
    while len(walls) > _WORTH_CULLING * asked:
        part = slice(None) if len(walls) == len(near) else walls
        gaps = near[part]
        screen = walls.take(gaps.argpartition(asked)[:asked])
        depths = _depths(_facing(occluders, screen, eye) - eye)
        bearings = np.arctan2(y[part], x[part])
        sector = ((bearings + pi) * (_SECTORS / tau)).astype(np.intp)
        wide = half[part] * (_SECTORS / tau) > gaps
        walls = walls[wide | (gaps <= depths.take(sector, mode="clip"))]
        asked *= 2
    return walls


def _depths(ends: Points) -> Floats:
    """For each sector, a distance beyond which nothing shows in it or in its two neighbours."""
    bearings, wall, wedge, _ = _wedges(ends, _cross(ends), _SECTOR_EDGES)
    far = abs(ends)
    depth = np.full(2 * len(bearings), np.inf)
    np.minimum.at(depth, wedge, np.maximum(far[:, 0], far[:, 1]).take(wall))
    depth = np.minimum(depth[: len(bearings)], depth[len(bearings) :])
    most = np.maximum.reduceat(depth[:-1], bearings.searchsorted(_SECTOR_EDGES[:-1] - 1e-9))
    ring = np.concatenate([most[-1:], most, most[:1]])
    result: Floats = np.maximum(np.maximum(ring[:-2], ring[2:]), most)
    return result


def _wedges(
    ends: Points, cross: Floats, more: Floats | None = None
) -> tuple[Floats, Ints, Ints, Ints]:
    """The bearings at which wedges begin, and each pair of a wall and a wedge that it spans.

    A wall that passes the last wedge counts on into a second turn. Last comes an end, as an index
    into all ends, that lies on each bearing.
    """
    flat = ends.ravel()
    angles = np.arctan2(flat.imag, flat.real)
    if more is not None:
        angles = np.concatenate([angles, more])
    order = angles.argsort()
    angles = angles.take(order)
    fresh = np.empty(len(angles), bool)
    fresh[0] = True
    np.greater(angles[1:] - angles[:-1], _SAME_ANGLE, out=fresh[1:])
    starts = fresh.nonzero()[0]
    fresh[0] = False
    rank = np.empty(len(angles), np.intp)
    rank[order] = np.add.accumulate(fresh.astype(np.intp))
    a, b = rank[0 : len(flat) : 2], rank[1 : len(flat) : 2]
    first = np.where(cross > 0, a, b)
    counts = a + b - first - first
    counts %= len(starts)
    counts[abs(cross) <= _EDGE_ON] = 0
    wall = np.arange(len(ends)).repeat(counts)
    wedge = np.arange(len(wall)) + (first + counts - np.add.accumulate(counts)).take(wall)
    return angles.take(starts), wall, wedge, order.take(starts)


def _outline(ends: Points) -> Points:
    cross = _cross(ends)
    bearings, wall, wedge, marks = _wedges(ends, cross)
    count = len(bearings)
    wedge[wedge >= count] -= count
    rays = ends.ravel().take(np.concatenate([marks, marks[:1]]))
    # The nearness of a wall along a ray is the real part of their product.
    slopes = (ends[:, 1] - ends[:, 0]).conj() * (1j / np.where(cross, cross, 1))
    slope = slopes.take(wall)
    opening, closing = (slope * rays.take(wedge)).real, (slope * rays[1:].take(wedge)).real
    best = np.zeros((2, count))
    np.maximum.at(best[0], wedge, opening)
    np.maximum.at(best[1], wedge, closing)
    tied = best * _TIE
    wins = ((opening >= tied[0].take(wedge)) & (closing >= tied[1].take(wedge))).nonzero()[0]
    winner = np.full(count + 2, -1)
    winner[1:][wedge.take(wins)] = wall.take(wins)

    points = np.empty((count, 2), complex)
    points[:, 0], points[:, 1] = rays[:-1] / best[0], rays[1:] / best[1]
    crossed = winner[1:-1] < 0
    turns = winner[1:] != winner[:-1]
    corner = np.empty((count, 2), bool)
    corner[:, 0], corner[:, 1] = turns[:-1] | crossed, turns[1:] | crossed
    if not crossed.any():
        return points[corner]
    places, extra = [], []
    before = corner.ravel().cumsum()
    for at in crossed.nonzero()[0].tolist():
        found = _crossings(slope[wedge == at].tolist(), complex(rays[at]), complex(rays[at + 1]))
        places += [before[2 * at]] * len(found)
        extra += found
    return np.insert(points[corner], places, extra) if extra else points[corner]


def _crossings(slopes: list[complex], start: complex, end: complex) -> list[complex]:
    """The corners within one wedge, where its walls pass through each other."""
    lines = [((slope * start).real, (slope * (end - start)).real) for slope in slopes]
    nearness, rise = max(lines)
    corners = []
    while ahead := [((nearness - n) / (r - rise), -r, n) for n, r in lines if r > rise]:
        share, fall, nearness = min(ahead)
        rise = -fall
        if share >= 1:
            break
        corners.append((start + share * (end - start)) / (nearness + share * rise))
    return corners
