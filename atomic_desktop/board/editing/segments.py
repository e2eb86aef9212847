"""Walls and doors as line segments: finding them, and cutting them where they meet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray

from atomic_desktop.board.model import Board, Door, DoorKind
from atomic_desktop.board.spaces import Point
from atomic_desktop.board.walls import Bounds, Wall, WallKind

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
    if kind == "wall" or kind == "window" or kind == "low":
        return Wall(*min(a, b), *max(a, b), kind)
    return Door(a=min(a, b), b=max(a, b), kind=kind)


def along(points: Iterable[Point], kind: SegmentKind = "wall") -> list[Segment]:
    return [segment(a, b, kind) for a, b in pairwise(points) if a != b]


def with_ends(old: Segment, a: Point, b: Point) -> Segment:
    """The same kind of thing elsewhere. What is cut too narrow for a door becomes wall."""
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
    """What ends at each point."""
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
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def lines(segments: Sequence[Segment]) -> NDArray[np.object_]:
    pairs = np.array([(each.a, each.b) for each in segments], float).reshape(-1, 2, 2)
    return np.asarray(shapely.linestrings(pairs))


def dots(points: Sequence[Point]) -> NDArray[np.object_]:
    return np.asarray(shapely.points(np.array(points, float).reshape(-1, 2)))


def segments_in(board: Board, bounds: Bounds) -> list[Segment]:
    """The walls and doors whose own bounds touch these."""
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


def touching(board: Board, segments: Sequence[Segment]) -> list[Segment]:
    if not segments:
        return []
    near = segments_in(board, bounds_of(ends(segments), NEAR))
    found, _ = shapely.STRtree(lines(segments)).query(lines(near), "dwithin", NEAR)
    return [near[index] for index in dict.fromkeys(found.tolist())]


def stops(
    segments: Sequence[Segment], points: Sequence[Point], reach: float = NEAR
) -> list[list[Point]]:
    """For each segment, its ends, and between them those of the points that lie on it."""
    on = defaultdict(list)
    pairs = shapely.STRtree(dots(points)).query(lines(segments), "dwithin", reach)
    for index, point in pairs.T.tolist():
        on[index].append(points[point])
    paths = []
    for index, each in enumerate(segments):
        inner = sorted((dist(each.a, point), point) for point in set(on[index]) - {each.a, each.b})
        paths.append([each.a, *(point for _, point in inner), each.b])
    return paths


def split(segments: Sequence[Segment], points: Sequence[Point]) -> list[Segment]:
    return [
        with_ends(each, a, b)
        for each, path in zip(segments, stops(segments, points), strict=True)
        for a, b in pairwise(path)
    ]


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
