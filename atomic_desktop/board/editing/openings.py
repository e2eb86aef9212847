"""Doors, windows and low walls, set into a wall that is already there."""

from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple

from shapely import LineString
from shapely import Point as Dot
from shapely.ops import substring

from atomic_desktop.board.editing.reshaping import bend_floors
from atomic_desktop.board.editing.segments import (
    HAIR,
    NEAR,
    Segment,
    SegmentKind,
    along,
    ending_at,
    far_end,
    gap,
    middle,
    nearest_on,
    rounded,
    segment,
    segment_at,
    straightness,
)
from atomic_desktop.board.editing.walls import rewall
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Wall

SMOOTH = 0.55
"""A wall goes on round a bend that is straighter than this. A sharper one is a corner."""


class Stretch(NamedTuple):
    """Part of a run of walls."""

    path: list[Point]
    replaces: list[Segment]
    leaves: list[Segment]
    """What is left of those on either side."""


def stretch_at(
    board: Board,
    start: Point,
    end: Point | None = None,
    *,
    reach: float = 0.4,
    width: float = 1,
    free: bool = False,
) -> Stretch | None:
    """The run of wall from `start` to `end`. On the grid it is whole Spaces, unless `free`."""
    end = end or start
    # At a corner, the wall meant is the one that the drag runs along.
    part = min(0.4 / (dist(start, end) or 1), 1)
    ahead = start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
    wall = segment_at(board, ahead, reach) or segment_at(board, start, reach)
    if wall is None:
        return None
    if isinstance(wall, Door):
        return Stretch([wall.a, wall.b], [wall], [])
    square = (wall.x1 == wall.x2 or wall.y1 == wall.y2) and dist(wall.a, wall.b) >= 1
    points, run = [wall.a, wall.b], [wall]
    if not square:
        for _ in range(2):
            _extend(board, points, run, dist(start, end) * 2 + width)
            points.reverse()
            run.reverse()
    line = LineString(points)
    low, high = sorted(line.project(Dot(point)) for point in (start, end))
    if square and not free:
        axis = int(wall.x1 == wall.x2)
        zero = wall.a[axis] if wall.a < wall.b else -wall.a[axis]
        low, high = _whole_spaces(zero + low, zero + high, width, zero, zero + line.length)
        low, high = low - zero, high - zero
    elif high - low < width:
        low = max(min((low + high - width) / 2, line.length - width), 0)
        high = min(low + width, line.length)
    return _carved(points, run, low, high)


def is_doorway(board: Board, edge: tuple[Point, Point], at: Point) -> bool:
    """Whether the edge spans a gap between walls, and the point is nearer to it than to them."""
    span = segment(*edge)
    return (
        all(segment_at(board, end, HAIR) for end in edge)
        and not segment_at(board, middle(span), 0.25)
        and not segment_at(board, at, gap(span, at) + 0.1)
    )


def set_into(board: Board, stretch: Stretch, kind: SegmentKind | None) -> Board:
    """Replaces the stretch with `kind`, or with a gap. A curved floor is trimmed to a door."""
    first, *between, last = stretch.path
    new = along(stretch.path, kind) if kind else []
    if kind and new and isinstance(new[0], Door):
        new = along([first, last], kind)
        if between:
            flat = {point: rounded(nearest_on(first, last, point)) for point in between}
            board = bend_floors(board, [first, last], flat)
    return rewall(board, [*new, *stretch.leaves], stretch.replaces, over=True)


def add_opening(
    board: Board, at: Point, kind: SegmentKind | None, to: Point | None = None
) -> Board:
    stretch = stretch_at(board, at, to)
    return set_into(board, stretch, kind) if stretch else board


def slide(board: Board, opening: Segment, to: Point, *, free: bool = False) -> tuple[Board, Point]:
    """Moves a door or window to the wall nearest `to`. Returns the board and its new middle."""
    healed = rewall(board, [segment(opening.a, opening.b)], [opening])
    stretch = stretch_at(healed, to, reach=1.5, width=dist(opening.a, opening.b), free=free)
    if stretch is None or isinstance(stretch.replaces[0], Door):
        return board, middle(opening)
    ends = stretch.path[0], stretch.path[-1]
    result = set_into(healed, stretch, opening.kind)
    if isinstance(opening, Door) and opening.open:
        doors = (d.but(open=True) if {d.a, d.b} == set(ends) else d for d in result.doors)
        result = result.but(doors=tuple(doors))
    return result, middle(segment(*ends))


def _whole_spaces(
    low: float, high: float, width: float, start: float, end: float
) -> tuple[float, float]:
    count = max(round(width), 1)
    if high - low < 0.6:
        first = floor((low + high - count) / 2 + 0.5)
        first = max(min(first, ceil(end) - count), floor(start))
        return max(first, start), min(first + count, end)
    first = floor(low + 0.3)
    return max(first, start), min(max(ceil(high - 0.3), first + 1), end)


def _extend(board: Board, points: list[Point], run: list[Wall], length: float) -> None:
    """Extends the run from its last point, as far as a corner, a junction or a door."""
    while length > 0:
        end = points[-1]
        match [each for each in ending_at(board, end) if each != run[-1]]:
            case [Wall() as wall] if (far := far_end(wall, end)) not in points and (
                straightness(points[-2], end, far) > SMOOTH
            ):
                run.append(wall)
                points.append(far)
                length -= dist(end, far)
            case _:
                return


def _carved(points: list[Point], run: list[Wall], low: float, high: float) -> Stretch | None:
    path: list[Point] = []
    replaces: list[Segment] = []
    leaves: list[Segment] = []
    gone = 0.0
    for wall, (a, b) in zip(run, pairwise(points), strict=True):
        length = dist(a, b)
        start, end = max(low - gone, 0), min(high - gone, length)
        gone += length
        if end - start > 2 * NEAR or (start == 0 and end == length):
            near, far = substring(LineString([a, b]), start, end).coords
            first = a if start < 2 * NEAR else rounded(near)
            last = b if length - end < 2 * NEAR else rounded(far)
            path += [last] if path else [first, last]
            replaces.append(wall)
            leaves += [*along([a, first], wall.kind), *along([last, b], wall.kind)]
    return Stretch(path, replaces, leaves) if path else None
