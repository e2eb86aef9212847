"""How far a push goes, and what ends it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from atomic_desktop.board.geometry.cubes import at_height, feet, height_after, meet
from atomic_desktop.board.geometry.elevation import LEDGE, floor_level, highest_floor, over_chasm
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.spaces import HIGHEST_ALTITUDE, Body, Space
from atomic_desktop.board.movement.paths import beside, can_stand, on_map, step_toll
from atomic_desktop.board.movement.walkability import Gait

Obstacle = Literal["edge", "barrier", "low_wall", "ledge"] | Body


class Fall(NamedTuple):
    body: Body
    """Where it comes down."""
    drop: int | None
    """The Spaces fallen, or None into a chasm."""
    railing: bool = False


@dataclass(frozen=True)
class Push:
    stops: tuple[Body, ...]
    """The safe steps."""
    end: Fall | Obstacle | None
    """What comes after them, if the push is not spent."""


def push(
    board: Board,
    body: Body,
    direction: Space,
    distance: int,
    others: Sequence[Body] = (),
    flies: bool = False,
) -> Push:
    """A straight line of legal steps, until something is in the way or the floor drops."""
    gait = Gait(body.size, flies, jumps=not flies)
    height, aloft = feet(board, body), body.altitude > 0
    stops: list[Body] = []
    while len(stops) < distance:
        there = beside(body, direction)
        if step_toll(board, body, gait, direction) is None:
            left = distance - len(stops)
            return Push(tuple(stops), _stopped(board, body, direction, left, others))
        if flies:
            here, floor = highest_floor(board, body), highest_floor(board, there)
            if floor > height and floor - (height if here == CHASM else here) >= LEDGE:
                return Push(tuple(stops), "ledge")
            height, _ = height_after(height, here, floor, flies, aloft)
            there = at_height(board, there, height)
        if end := _in_the_way(board, body, there, others) or (
            None if flies else fall_between(board, body, there)
        ):
            return Push(tuple(stops), end)
        stops.append(body := there)
    return Push(tuple(stops), None)


def altitudes(board: Board, body: Body, distance: int, others: Sequence[Body]) -> list[int]:
    """The altitudes to which a flier can be pushed, straight up or down."""
    found = []
    for way in 1, -1:
        for steps in range(1, distance + 1):
            there = body._replace(altitude=body.altitude + way * steps)
            if not 0 <= there.altitude <= HIGHEST_ALTITUDE or any(
                meet(board, there, other) for other in others
            ):
                break
            found.append(there.altitude)
    return found


def fall_between(board: Board, body: Body, there: Body) -> Fall | None:
    """The fall, if any, of a character who cannot fly and is moved from `body` to `there`."""
    if over_chasm(board, there):
        return Fall(there, None)
    drop = floor_level(board, body) - floor_level(board, there)
    return Fall(there, drop) if drop >= LEDGE else None


def _in_the_way(board: Board, body: Body, there: Body, others: Sequence[Body]) -> Body | None:
    """The body that a pushed one would run into or land on. One that it overlaps is ignored."""
    for other in others:
        if there.overlaps(other) and not meet(board, body, other):
            level = at_height(board, there, feet(board, body))
            if meet(board, there, other) or meet(board, level, other):
                return other
    return None


def _stopped(
    board: Board, body: Body, direction: Space, distance: int, others: Sequence[Body]
) -> Fall | Obstacle:
    """Why the next step is not legal, unless that is only a railing at a ledge."""
    if not on_map(board, beside(body, direction)):
        return "edge"
    over_low_walls = Gait(body.size, True)
    if step_toll(board, body, over_low_walls, direction) is None:
        return "barrier"
    if (
        step_toll(board, body, Gait(body.size, False, climbs=True, jumps=True), direction)
        is not None
    ):
        return "ledge"
    # A large character is astride the railing for some steps before it falls.
    for _ in range(min(distance, body.size + 1)):
        there = beside(body, direction)
        if step_toll(board, body, over_low_walls, direction) is None:
            break
        if other := _in_the_way(board, body, there, others):
            return other
        if fall := fall_between(board, body, there):
            return fall._replace(railing=True)
        if can_stand(board, there) or feet(board, there) - feet(board, body) >= LEDGE:
            break
        body = there
    return "low_wall"
