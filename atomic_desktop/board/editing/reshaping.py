"""Moves the points where walls meet. The joined walls follow, and so do the floors."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from shapely import Polygon

from atomic_desktop.board.editing.rooms import floors_near
from atomic_desktop.board.editing.segments import (
    HAIR,
    NEAR,
    Segment,
    bounds_of,
    ending_at,
    ends,
    far_end,
    segments_in,
    stops,
    straightness,
    with_ends,
)
from atomic_desktop.board.editing.shapes import rectangle, rooms_of, valid
from atomic_desktop.board.editing.walls import rewall
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Wall


def move_points(board: Board, moves: Mapping[Point, Point]) -> Board:
    moves = {old: new for old, new in moves.items() if old != new}
    if not moves:
        return board
    near = segments_in(board, bounds_of(moves, NEAR))
    old, new = [], []
    for each, path in zip(near, stops(near, list(moves)), strict=True):
        if not moves.keys().isdisjoint(path):
            old.append(each)
            new += [with_ends(each, moves.get(a, a), moves.get(b, b)) for a, b in pairwise(path)]
    return rewall(bend_floors(board, ends(old), moves), new, old)


def bend_floors(board: Board, pins: Sequence[Point], moves: Mapping[Point, Point]) -> Board:
    """Moves the corners of floors with the moved points. Outlines stay put at the pins."""
    points = list(dict.fromkeys([*moves, *pins]))
    bent = {}
    for room in floors_near(board, rectangle(bounds_of(moves, HAIR))):
        rings = [_through(ring, points) for ring in (room.outline, *room.holes)]
        if any(point in moves for ring in rings for point in ring):
            outline, *holes = ([moves.get(point, point) for point in ring] for ring in rings)
            bent[room] = rooms_of(valid(Polygon(outline, holes)), room.material)
    if not bent:
        return board
    return board.but(rooms=tuple(new for room in board.rooms for new in bent.get(room, [room])))


def _through(ring: Sequence[Point], points: Sequence[Point]) -> list[Point]:
    """The ring with a corner at each given point on it, in place of any corner very near."""

    def same(corner: Point) -> Point:
        x, y = corner
        return next((p for p in points if abs(p[0] - x) + abs(p[1] - y) <= HAIR), corner)

    corners = [same(corner) for corner in ring]
    sides = [Wall(*a, *b) for a, b in pairwise([*corners, corners[0]])]
    return [point for path in stops(sides, points, HAIR) for point in path[:-1]]


def straight_run(board: Board, start: Segment) -> list[Segment]:
    """The whole straight side that a segment is part of, with its doors and windows."""
    run = [start]
    for end in (start.a, start.b):
        behind = far_end(start, end)
        while onward := [
            each
            for each in ending_at(board, end)
            if each not in run and straightness(behind, end, far_end(each, end)) > 0.9999
        ]:
            run.append(onward[0])
            end = far_end(onward[0], end)
    return run
