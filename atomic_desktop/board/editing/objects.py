"""The things on a map that can be picked up: finding, adding and shifting them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress
from math import dist

import shapely
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.segments import (
    HAIR,
    bounds_of,
    corners_round,
    lines,
    middle,
    segment,
    segment_at,
    segments_in,
    with_ends,
)
from atomic_desktop.board.editing.shapes import floor_of, valid
from atomic_desktop.board.model.board import Board, Door, Label, Light, Prop, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds, Wall

Loose = Prop | Label | Light
"""What stands on the map without being joined to anything."""
Thing = Room | Wall | Door | Loose
_FIELDS = {Room: "rooms", Door: "doors", Prop: "props", Label: "labels", Light: "lights"}


def everything(board: Board) -> list[Thing]:
    return [*board.rooms, *board.walls, *board.doors, *board.props, *board.labels, *board.lights]


def swapped(board: Board, remove: Collection[Thing] = (), add: Collection[Thing] = ()) -> Board:
    """The board with things removed and added as they are: nothing is merged, cut or healed."""
    changes: dict[str, object] = {}
    for kind, field in _FIELDS.items():
        gone = {each for each in remove if isinstance(each, kind)}
        new = [each for each in add if isinstance(each, kind)]
        if gone or new:
            kept = [each for each in getattr(board, field) if each not in gone]
            changes[field] = tuple(dict.fromkeys([*kept, *new]))
    walls = [[each for each in side if isinstance(each, Wall)] for side in (add, remove)]
    if any(walls):
        changes["walls"] = board.walls.changed(*walls)
    return board.but(**changes) if changes else board


def points_of(thing: Thing) -> Sequence[Point]:
    match thing:
        case Wall() | Door():
            return thing.a, thing.b
        case Room():
            return [*thing.outline, *(point for hole in thing.holes for point in hole)]
        case Prop():
            return thing.outline
        case _:
            return [thing.at]


def extent(things: Collection[Thing]) -> Bounds:
    points = [point for it in things if not isinstance(it, Wall) for point in points_of(it)]
    points += corners_round([it for it in things if isinstance(it, Wall)])
    return bounds_of(points or [(0, 0)])


def shape_of(thing: Thing) -> BaseGeometry:
    match thing:
        case Room():
            return floor_of(thing)
        case Prop():
            return valid(shapely.Polygon(thing.outline))
        case Wall() | Door():
            return shapely.LineString([thing.a, thing.b])
        case _:
            return shapely.Point(thing.at)


def mapped(thing: Thing, to: Callable[[Point], Point]) -> Thing:
    match thing:
        case Wall():
            return segment(to(thing.a), to(thing.b), thing.kind)
        case Room():
            holes = tuple(tuple(map(to, hole)) for hole in thing.holes)
            return thing.but(outline=tuple(map(to, thing.outline)), holes=holes)
        case Prop():
            return thing.but(outline=tuple(map(to, thing.outline)))
        case Door():
            return with_ends(thing, to(thing.a), to(thing.b))
        case _:
            return thing.but(at=to(thing.at))


def shifted(things: Iterable[Thing], by: Point) -> list[Thing]:
    dx, dy = by
    return [mapped(each, lambda point: (point[0] + dx, point[1] + dy)) for each in things]


def thing_at(board: Board, point: Point, reach: float) -> Thing | None:
    """The topmost thing at a point, small before large. Never a label: its size is the font's."""
    lights = (light for light in board.lights if dist(light.at, point) <= max(reach, 0.28))
    small = next(lights, None) or segment_at(board, point, reach)
    return small or _under(board.props, point) or _under(board.rooms, point)


def _under(things: Sequence[Room | Prop], point: Point) -> Room | Prop | None:
    for each in reversed(things):
        left, top, right, bottom = bounds_of(each.outline)
        close = left <= point[0] <= right and top <= point[1] <= bottom
        if close and shapely.intersects_xy(shape_of(each), *point):
            return each
    return None


def things_in(board: Board, shape: BaseGeometry, *, rooms: bool = True) -> list[Thing]:
    """The things that lie wholly in the shape or on its edge."""
    area = shape.buffer(HAIR, quad_segs=1)
    if area.is_empty:
        return []
    shapely.prepare(area)
    segments = segments_in(board, area.bounds)
    left, top, right, bottom = area.bounds
    others: list[Thing] = [*(board.rooms if rooms else ()), *board.props]
    others += [*board.labels, *board.lights]
    return [
        *compress(segments, shapely.covers(area, lines(segments))),
        *(
            each
            for each in others
            if left <= (first := points_of(each)[0])[0] <= right
            and top <= first[1] <= bottom
            and area.covers(shape_of(each))
        ),
    ]


def with_contents(board: Board, things: Collection[Thing]) -> list[Thing]:
    """The things, plus the walls, doors and contents of each room among them."""
    floors = shapely.union_all([floor_of(each) for each in things if isinstance(each, Room)])
    return list(dict.fromkeys([*things, *things_in(board, floors, rooms=False)]))


def still_there(board: Board, things: Collection[Thing]) -> list[Thing]:
    """The given things that are on this board."""
    if not things:
        return []
    box = extent(things)
    present = {*board.rooms, *segments_in(board, box), *board.props, *board.labels, *board.lights}
    return [each for each in things if each in present]


def became(board: Board, things: Collection[Thing]) -> list[Thing]:
    """The things that now stand where these were put, after merging and cutting."""
    same = set(still_there(board, things))
    found: list[Thing | None] = []
    for each in things:
        if each in same:
            found.append(each)
        elif isinstance(each, Room):
            inside = floor_of(each).representative_point()
            found.append(_under(board.rooms, (inside.x, inside.y)))
        elif isinstance(each, Wall | Door):
            found.append(segment_at(board, middle(each), HAIR))
    return list(dict.fromkeys(each for each in found if each))
