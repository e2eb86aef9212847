"""Where a point that the GM aims at should land."""

from math import ceil, dist, floor

from atomic_desktop.board.editing.segments import (
    bounds_of,
    ends,
    gap,
    nearest_on,
    rounded,
    segments_in,
)
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds


def on_map(board: Board, point: Point) -> Point:
    return rounded((min(max(point[0], 0), board.width), min(max(point[1], 0), board.height)))


def snap(
    board: Board, point: Point, reach: float, *, free: bool = False, ignore: Point | None = None
) -> Point:
    """The point, moved to a near wall end, grid corner or wall, in that order, or to the grid.

    A free point snaps only to an end that it is all but on, so that a traced room still closes.
    """
    point = on_map(board, point)
    reach = reach / 2 if free else reach
    near = segments_in(board, bounds_of([point], reach))
    end = min((p for p in ends(near) if p != ignore), key=lambda p: dist(p, point), default=None)
    if end and dist(end, point) <= reach:
        return end
    if free:
        return point
    corner = float(round(point[0])), float(round(point[1]))
    others = [each for each in near if ignore not in (each.a, each.b)]
    wall = min(others, key=lambda each: gap(each, point), default=None)
    if wall and gap(wall, point) <= reach < dist(corner, point) and gap(wall, corner) > 0:
        return rounded(nearest_on(wall.a, wall.b, point))
    return corner


def dragged_box(board: Board, start: Point, end: Point, *, free: bool = False) -> Bounds:
    """The box of whole Spaces, at least one, that a drag between corners or centres covers."""
    left, top, right, bottom = bounds_of([on_map(board, start), on_map(board, end)])
    if free:
        return left, top, right, bottom
    (left, right), (top, bottom) = _span(left, right, board.width), _span(top, bottom, board.height)
    return left, top, right, bottom


def _span(low: float, high: float, most: int) -> tuple[int, int]:
    first, last = floor(low + 0.3), ceil(high - 0.3)
    if last > first:
        return first, last
    first = min(floor((low + high) / 2), most - 1)
    return first, first + 1


def grid_edge(board: Board, point: Point) -> tuple[Point, Point]:
    """The nearest side of a Space."""
    x, y = on_map(board, point)
    left, top = min(floor(x), board.width - 1), min(floor(y), board.height - 1)
    if abs(x - round(x)) < abs(y - round(y)):
        return (round(x), top), (round(x), top + 1)
    return (left, round(y)), (left + 1, round(y))
