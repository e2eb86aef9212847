"""The ways to drag what is selected: by a corner, along a wall, or as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from atomic_desktop.board.editing.objects import Thing, became, mapped, points_of
from atomic_desktop.board.editing.openings import slide
from atomic_desktop.board.editing.props import footprint, stretched
from atomic_desktop.board.editing.reshaping import move_points, straight_run
from atomic_desktop.board.editing.segments import Segment, ending_at, ends, segment_at
from atomic_desktop.board.editing.selection import Edited, replaced
from atomic_desktop.board.editing.snapping import dragged_box, snap
from atomic_desktop.board.model.board import Board, Door, Prop, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Wall

_MOST_HANDLES = 300


def handles(things: Sequence[Thing]) -> list[Point]:
    """The points that reshape the things when dragged."""
    match things:
        case [Prop() as prop]:
            left, top, right, bottom = footprint(prop)
            return [(left, top), (right, top), (right, bottom), (left, bottom)]
        case [Room() as room]:
            return list(points_of(room))[:_MOST_HANDLES]
    segments = [each for each in things if isinstance(each, Wall | Door)]
    return ends(segments) if len(things) == len(segments) <= _MOST_HANDLES else []


@dataclass(frozen=True)
class Corner:
    things: Sequence[Thing]
    point: Point
    what = "Reshape"

    def aim(self, board: Board, at: Point, reach: float, free: bool) -> Point:
        return snap(board, at, reach, free=free, ignore=self.point)

    def change(self, board: Board, to: Point, free: bool) -> Edited:
        if isinstance(prop := self.things[0], Prop):
            corners = handles(self.things)
            opposite = corners[corners.index(self.point) - 2]
            left, top, right, bottom = box = dragged_box(board, opposite, to, free=free)
            new = stretched(prop, box) if min(right - left, bottom - top) >= 0.25 else prop
            return replaced(board, self.things, {prop: new})
        board = move_points(board, {self.point: to})
        things = [mapped(each, lambda p: to if p == self.point else p) for each in self.things]
        return board, became(board, things)


@dataclass(frozen=True)
class Slide:
    """A drag of a door or a window from one place in a wall to another."""

    opening: Segment
    what = "Move"

    def aim(self, board: Board, at: Point, reach: float, free: bool) -> Point:
        return at if free else (round(at[0] * 8) / 8, round(at[1] * 8) / 8)

    def change(self, board: Board, to: Point, free: bool) -> Edited:
        board, at = slide(board, self.opening, to, free=free)
        return board, list(filter(None, [segment_at(board, at, 0.3)]))


def slide_of(board: Board, things: Sequence[Thing]) -> Slide | None:
    match things:
        case [Wall() | Door() as one] if one.kind not in ("wall", "low") and all(
            len(ending_at(board, end)) > 1 for end in (one.a, one.b)
        ):
            return Slide(one)
    return None


def carried(board: Board, things: Sequence[Thing]) -> Sequence[Thing]:
    """The things that a drag moves. A lone wall takes its whole side, which stays straight."""
    match things:
        case [Wall() | Door() as one]:
            return straight_run(board, one)
    return things
