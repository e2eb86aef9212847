"""Walls and doors as line segments: finding them, and cutting them where they meet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import chain, pairwise
from math import dist
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray

from atomic_desktop.board.model.board import Board, Door, DoorKind
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds, Wall, WallKind

Segment = Wall | Door
SegmentKind = Literal[WallKind, DoorKind]

NEAR = 1 / 2048
"""Points closer than this are the same point."""
HAIR = 8 * NEAR
"""How far a floor's outline and its walls may drift apart."""
GRAIN = 1 / 65536
"""New points are multiples of this, so that moving them by whole Spaces is exact."""
_NARROWEST_DOOR = 0.45


def rounded(point: Sequence[float]) -> Point:
    return round(point[0] / GRAIN) * GRAIN, round(point[1] / GRAIN) * GRAIN


def segment(a: Point, b: Point, kind: SegmentKind = "wall") -> Segment:
    if b < a:
        a, b = b, a
    if kind == "wall" or kind == "window" or kind == "low":
        return Wall(*a, *b, kind)
    return Door(a=a, b=b, kind=kind)


def along(points: Iterable[Point], kind: SegmentKind = "wall") -> list[Segment]:
    return [segment(a, b, kind) for a, b in pairwise(points) if a != b]


def with_ends(old: Segment, a: Point, b: Point) -> Segment:
    """A copy of the segment with other ends. A door that is cut too narrow becomes wall."""
    if (a, b) == (old.a, old.b):
        return old
    if isinstance(old, Wall):
        return segment(a, b, old.kind)
    if dist(a, b) < min(_NARROWEST_DOOR, dist(old.a, old.b) - NEAR):
        return segment(a, b)
    return old.but(a=a, b=b)


def middle(each: Segment) -> Point:
    return (each.a[0] + each.b[0]) / 2, (each.a[1] + each.b[1]) / 2


def far_end(each: Segment, end: Point) -> Point:
    return each.b if end == each.a else each.a


def ends(segments: Iterable[Segment]) -> list[Point]:
    return list(dict.fromkeys(end for each in segments for end in (each.a, each.b)))


def joints(segments: Iterable[Segment]) -> defaultdict[Point, list[Segment]]:
    """The segments that end at each point."""
    found = defaultdict(list)
    for each in segments:
        found[each.a].append(each)
        found[each.b].append(each)
    return found


def straightness(a: Point, joint: Point, b: Point) -> float:
    """The cosine of the turn at the joint: 1 goes straight on, and 0 is a square corner."""
    dot = (joint[0] - a[0]) * (b[0] - joint[0]) + (joint[1] - a[1]) * (b[1] - joint[1])
    return dot / (dist(a, joint) * dist(joint, b) or 1)


def nearest_on(a: Point, b: Point, point: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    part = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return a if part <= 0 else b if part >= 1 else (a[0] + dx * part, a[1] + dy * part)


def gap(each: Segment, point: Point) -> float:
    return dist(point, nearest_on(each.a, each.b, point))


def bounds_of(points: Iterable[Point], margin: float = 0) -> Bounds:
    flat = list(chain.from_iterable(points))
    xs, ys = flat[::2], flat[1::2]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def coordinates(segments: Sequence[Segment]) -> NDArray[np.float64]:
    """The segments' ends as an array, indexed [segment, end, axis]."""
    fours = (each[:4] if isinstance(each, Wall) else each.a + each.b for each in segments)
    return np.fromiter(chain.from_iterable(fours), float).reshape(-1, 2, 2)


def corners_round(segments: Sequence[Segment]) -> list[Point]:
    """The top left and bottom right of the segments' bounding box. Empty for no segments."""
    points = coordinates(segments).reshape(-1, 2)
    return [tuple(end(points, axis=0).tolist()) for end in (np.min, np.max) if segments]


def lines(segments: Sequence[Segment]) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(coordinates(segments)))


def dots(points: Sequence[Point]) -> NDArray[np.object_]:
    return np.asarray(shapely.points(_array(points)))


def _array(points: Sequence[Point]) -> NDArray[np.float64]:
    return np.fromiter(chain.from_iterable(points), float).reshape(-1, 2)


def segments_in(board: Board, bounds: Bounds) -> list[Segment]:
    """The walls and doors whose bounding boxes touch the bounds."""
    left, top, right, bottom = bounds
    doors = [
        door
        for door in board.doors
        if ((a := door.a)[0] <= right or door.b[0] <= right)
        and (a[0] >= left or door.b[0] >= left)
        and (a[1] <= bottom or door.b[1] <= bottom)
        and (a[1] >= top or door.b[1] >= top)
    ]
    return [*board.walls.near(bounds), *doors]


def segment_at(board: Board, point: Point, reach: float) -> Segment | None:
    near = segments_in(board, bounds_of([point], reach))
    found = min(near, key=lambda each: gap(each, point), default=None)
    return found if found and gap(found, point) <= reach else None


def ending_at(board: Board, point: Point) -> list[Segment]:
    return joints(segments_in(board, bounds_of([point])))[point]


def touching(
    board: Board, segments: Sequence[Segment], known: Set[Segment] = frozenset()
) -> list[Segment]:
    """The walls and doors that touch any of the segments, but for those already `known`."""
    if not segments:
        return []
    box = bounds_of(corners_round(segments), NEAR)
    return meeting([each for each in segments_in(board, box) if each not in known], segments)


def meeting(near: Sequence[Segment], segments: Sequence[Segment]) -> list[Segment]:
    """The segments of `near` that touch any of `segments`."""
    if not (near and segments):
        return []
    found, _ = shapely.STRtree(lines(segments)).query(lines(near), "dwithin", NEAR)
    return [near[index] for index in dict.fromkeys(found.tolist())]


def stops(
    segments: Sequence[Segment], points: Sequence[Point], reach: float = NEAR
) -> list[list[Point]]:
    """For each segment, a path: its ends, and between them the given points that lie on it."""
    inner = _between(segments, points, reach)
    return [[each.a, *inner.get(index, ()), each.b] for index, each in enumerate(segments)]


def split(segments: Sequence[Segment], points: Sequence[Point]) -> list[Segment]:
    inner, parts = _between(segments, points, NEAR), []
    for index, each in enumerate(segments):
        if index in inner:
            parts += [with_ends(each, a, b) for a, b in pairwise([each.a, *inner[index], each.b])]
        else:
            parts.append(each)
    return parts


def _between(
    segments: Sequence[Segment], points: Sequence[Point], reach: float
) -> dict[int, list[Point]]:
    """The points that lie between the ends of each segment, in order, by the segment's index."""
    if not segments:
        return {}
    pairs, places = coordinates(segments), _array(points)
    spots = dots(points)
    boxes = shapely.box(*(pairs.min(axis=1) - reach).T, *(pairs.max(axis=1) + reach).T)
    found = shapely.STRtree(spots).query(boxes)
    # Nearly all are the segment's own ends, and measuring is what takes the time.
    found = found[:, (pairs[found[0]] != places[found[1], None]).any(axis=2).all(axis=1)]
    near = shapely.dwithin(shapely.linestrings(pairs[found[0]]), spots[found[1]], reach)
    found = found.compress(np.asarray(near), axis=1)
    on = defaultdict(set)
    for index, point in found.T.tolist():
        on[index].add((dist(segments[index].a, points[point]), points[point]))
    return {index: [point for _, point in sorted(its)] for index, its in on.items()}


def cut(segments: Sequence[Segment], knives: Sequence[Segment]) -> list[list[Segment]]:
    """The parts of each segment, between the places where the knives cross it or end on it."""
    ours, theirs = lines(segments), lines(knives)
    first, second = shapely.STRtree(theirs).query(ours, "intersects")
    crossings = shapely.get_coordinates(shapely.intersection(ours[first], theirs[second]))
    points = [*ends(knives), *map(rounded, crossings.tolist())]
    parts = []
    for each, path in zip(segments, stops(segments, points), strict=True):
        kept = [each.a]
        for point in path[1:-1]:
            if min(dist(point, kept[-1]), dist(point, each.b)) > NEAR / 4:
                kept.append(point)
        parts.append([with_ends(each, a, b) for a, b in pairwise([*kept, each.b])])
    return parts
