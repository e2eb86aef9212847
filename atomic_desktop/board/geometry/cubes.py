"""Characters as cubes: how high they are, how a step changes that, and when two of them meet."""

from collections.abc import Iterable
from itertools import product

from atomic_desktop.board.geometry.elevation import LEDGE, floor_level, highest_floor
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import HIGHEST_ALTITUDE, Body, Space

Clashes = dict[Space, list[range]]
"""For each top left Space, the heights at which a character's feet cannot be."""


def feet(board: Board, body: Body) -> int:
    return floor_level(board, body) + body.altitude


def at_height(board: Board, body: Body, height: int) -> Body:
    """The body with its feet at this height, or as near as the floor allows."""
    altitude = min(max(height - floor_level(board, body), 0), HIGHEST_ALTITUDE)
    return Body(body.x, body.y, body.size, altitude)


def height_after(height: int, here: int, there: int, flies: bool, aloft: bool) -> tuple[int, int]:
    """The height of a body's feet after a step between two floors, and the rise's cost.

    `aloft` is for a flier that set out in the air: it never follows the floor.
    """
    if not aloft and height == here and abs(there - here) < LEDGE:
        return there, 0
    if there > height:
        return there, there - height
    return height if flies else there, 0


def arrival(board: Board, body: Body, space: Space, flies: bool) -> Body:
    """The body as it would be after one step to this Space."""
    there = body.at(space)
    if not flies or not board.heights.tiles:
        return there
    floors = highest_floor(board, body), highest_floor(board, there)
    height, _ = height_after(feet(board, body), *floors, flies, body.altitude > 0)
    return at_height(board, there, height)


def meet(board: Board, a: Body, b: Body) -> bool:
    """Whether two bodies overlap in all three dimensions."""
    return a.overlaps(b) and -b.size < feet(board, b) - feet(board, a) < a.size


def clashes(board: Board, size: int, others: Iterable[Body]) -> Clashes:
    """Where a character of this size would meet one of the others."""
    found: Clashes = {}
    for other in others:
        x, y, low = other.x, other.y, feet(board, other)
        xs, ys, heights = (range(at - size + 1, at + other.size) for at in (x, y, low))
        for space in product(xs, ys):
            found.setdefault(space, []).append(heights)
    return found


def crowded(board: Board, body: Body, others: Iterable[Body], flies: bool = False) -> set[Space]:
    """The top left Spaces at which the body's `arrival` would meet one of the others."""
    found = set()
    for space, taken in clashes(board, body.size, others).items():
        height = feet(board, arrival(board, body, space, flies))
        if any(height in heights for heights in taken):
            found.add(space)
    return found
