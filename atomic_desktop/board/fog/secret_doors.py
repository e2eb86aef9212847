"""Secret doors as plain wall."""

from collections import defaultdict
from math import atan2, pi, remainder

from atomic_desktop.board.geometry.cache import ByIdentity, owned_cache
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Wall, Walls

_STRAIGHT = 0.004
"""Radians. A door's ends are rounded, so it never lies quite in line with a slanted wall."""


def disguised_walls(board: Board) -> Walls:
    """The walls and shut secret doors, joined where in line, so no joint tells of a door."""
    secret = tuple((d.a, d.b) for d in board.doors if d.kind == "secret" and not d.open)
    return _joined(board.walls, secret)


def plain_doors(board: Board) -> tuple[Door, ...]:
    """The doors as players see them: no lock shows, and a secret door only while it is open."""
    return _plain(board, ByIdentity(board.doors))


@owned_cache(4, shared=True)
def _plain(owner: Board, doors: ByIdentity[tuple[Door, ...]]) -> tuple[Door, ...]:
    shown = [door for door in doors.value if door.open or door.kind != "secret"]
    shown.sort(key=lambda door: (door.a, door.b))
    return tuple(door if door.kind == "plain" else door.but(kind="plain") for door in shown)


@owned_cache(3)
def _joined(walls: Walls, doors: tuple[tuple[Point, Point], ...]) -> Walls:
    solid = [(wall.a, wall.b) for wall in walls if wall.kind == "wall"]
    leaving: defaultdict[Point, set[Point]] = defaultdict(set)
    for (x1, y1), (x2, y2) in (*solid, *doors):
        a, b = (round(x1, 4), round(y1, 4)), (round(x2, 4), round(y2, 4))
        if a != b:
            leaving[a].add(b)
            leaving[b].add(a)

    def run_on(start: Point, end: Point) -> Point:
        heading = _heading(start, end)
        while True:
            for ahead in sorted(leaving[end]):
                if abs(remainder(_heading(end, ahead) - heading, 2 * pi)) < _STRAIGHT:
                    leaving[end].remove(ahead)
                    leaving[ahead].remove(end)
                    end = ahead
                    break
            else:
                return end

    joined = [wall for wall in walls if wall.kind != "wall"]
    for a in sorted(leaving):
        while leaving[a]:
            leaving[a].remove(b := min(leaving[a]))
            leaving[b].remove(a)
            start, end = sorted((run_on(b, a), run_on(a, b)))
            joined.append(Wall(*start, *end))
    return Walls(joined)


def _heading(a: Point, b: Point) -> float:
    return atan2(b[1] - a[1], b[0] - a[0])
