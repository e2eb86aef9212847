"""Rooms that merge and cut. A Room is only a floor: these edits make and remove its walls."""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress

import shapely
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.painting import cleared, covered, paint
from atomic_desktop.board.editing.segments import (
    HAIR,
    Segment,
    bounds_of,
    cut,
    dots,
    ending_at,
    meeting,
    middle,
    segments_in,
    touching,
)
from atomic_desktop.board.editing.shapes import edges, floor_of, polygons, rooms_of, whole_map
from atomic_desktop.board.editing.walls import exchanged, rewall
from atomic_desktop.board.model.board import Board, Door, Material, Room

Floors = dict[Room, BaseGeometry]
_MOUTH = 2.9
"""Wider than a corridor of two Spaces, at any slant."""


def add_room(board: Board, shape: BaseGeometry, material: Material = Material.FLAGSTONE) -> Board:
    """Adds a floor with walls round it. It opens into the rooms that it overlaps.

    A room that it only touches keeps the wall between. So does a room that it lies wholly in.
    """
    shape = shape & whole_map(board)
    return lay_rooms(board, rooms_of(shape, material), edges(shape))


def lay_rooms(board: Board, rooms: Sequence[Room], walls: Sequence[Segment]) -> Board:
    """As `add_room`, for rooms that come with their own walls and doors."""
    if not rooms:
        met = dict.fromkeys(meeting(walls, touching(board, walls)))
        board = exchanged(board, [each for each in walls if each not in met])
        return rewall(board, list(met), over=True)
    new = {room: floor_of(room) for room in rooms}
    shape = _union(new.values())
    near = floors_near(board, shape)
    under = _overlapped(near, shape)
    old = _union(under.values())
    board = paint(board, "materials", covered(board, shape - old), Material.NONE)
    if any(not polygons(shape - floor) for floor in under.values()):
        return rewall(_refloored(board, under, [*_without(under, shape), *rooms]), walls)

    merged = dict(under)
    for room, floor in new.items():
        for piece in polygons(floor - old):
            alike = [
                other
                for other, its in merged.items()
                if other.material == room.material and _one_room(piece, its)
            ]
            whole = _union([piece, *(merged.pop(other) for other in alike)])
            merged |= {part: floor_of(part) for part in rooms_of(whole, room.material)}

    opened = shape.buffer(-HAIR, join_style="mitre") & _grown(old)
    indoors = _union(map(_grown, near.values())).buffer(-2 * HAIR, join_style="mitre")
    swallowed = (indoors & _grown(old)) - shape.buffer(-HAIR, join_style="mitre")
    standing = _segments_by(board, shape) if under else []
    remove, stubs = _trimmed(standing, edges(shape), opened)
    _, kept = _trimmed(walls, [*edges(old), *standing], swallowed, untouched=True)
    result = rewall(_refloored(board, under, merged), [*stubs, *kept], remove)
    return _rehung(result, [each for each in remove if isinstance(each, Door)], opened)


def cut_room(board: Board, shape: BaseGeometry) -> Board:
    """Takes the shape out of the floors, with its walls and paint, and walls off what is left."""
    near = floors_near(board, shape)
    under = _overlapped(near, shape)
    if not under:
        return board
    taken = shape & _union(under.values())
    left = _union(part for floor in near.values() for part in polygons(floor - shape))
    emptied = _grown(taken) - _grown(left)
    remove, stubs = _trimmed(_segments_by(board, taken), [*edges(taken), *edges(left)], emptied)
    board = cleared(_refloored(board, under, _without(under, shape)), taken)
    return rewall(board, [*stubs, *borders(taken, left)], remove)


def borders(shape: BaseGeometry, floor: BaseGeometry) -> list[Segment]:
    """Walls for the stretches of the shape's outline that have this floor beside them."""
    return parts_in(floor, edges(shape))


def walls_in(board: Board, shape: BaseGeometry) -> list[Segment]:
    """The walls and doors in the shape or on its edge. Those that run on are cut off there."""
    return parts_in(shape, _segments_by(board, shape))


def parts_in(shape: BaseGeometry, segments: Sequence[Segment]) -> list[Segment]:
    parts = [part for parts in cut(segments, edges(shape)) for part in parts]
    return list(compress(parts, lying_in(_grown(shape), parts)))


def floors_near(board: Board, shape: BaseGeometry) -> Floors:
    left, top, right, bottom = shape.bounds
    floors = {}
    for room in board.rooms:
        box = bounds_of(room.outline, HAIR)
        if box[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top:
            floors[room] = floor_of(room)
    return floors


def lying_in(area: BaseGeometry, segments: Sequence[Segment]) -> list[bool]:
    """For each segment, whether its middle is in the area."""
    shapely.prepare(area)
    found: list[bool] = shapely.intersects(area, dots([*map(middle, segments)])).tolist()
    return found


def _one_room(piece: BaseGeometry, floor: BaseGeometry) -> bool:
    """Whether two floors merge. At a narrow opening they stay apart, to be selected singly."""
    opening = (piece.boundary & _grown(floor)).length
    return bool(opening >= _MOUTH or (opening and piece.area < 1))


def _trimmed(
    segments: Sequence[Segment],
    knives: Sequence[Segment],
    area: BaseGeometry,
    *,
    untouched: bool = False,
) -> tuple[list[Segment], list[Segment]]:
    """The segments that run into the area, and their parts outside it."""
    divided = cut(segments, knives)
    inside = iter(lying_in(area, [part for parts in divided for part in parts]))
    hit, outside = [], []
    for each, parts in zip(segments, divided, strict=True):
        kept = [part for part in parts if not next(inside)]
        if len(kept) < len(parts):
            hit.append(each)
            outside += kept
        elif untouched:
            outside.append(each)
    return hit, outside


def _rehung(board: Board, doors: Sequence[Door], opened: BaseGeometry) -> Board:
    """Puts back each door that still has a wall at both ends, as when a corridor reaches it."""
    hung = [
        door
        for door, lost in zip(doors, lying_in(opened, doors), strict=True)
        if lost and ending_at(board, door.a) and ending_at(board, door.b)
    ]
    return rewall(board, hung) if hung else board


def _segments_by(board: Board, shape: BaseGeometry) -> list[Segment]:
    left, top, right, bottom = shape.bounds
    return segments_in(board, bounds_of([(left, top), (right, bottom)], HAIR))


def _overlapped(floors: Floors, shape: BaseGeometry) -> Floors:
    return {room: floor for room, floor in floors.items() if polygons(floor & shape)}


def _without(floors: Floors, shape: BaseGeometry) -> list[Room]:
    return [part for room, it in floors.items() for part in rooms_of(it - shape, room.material)]


def _refloored(board: Board, old: Collection[Room], new: Iterable[Room]) -> Board:
    """Replaces floors. A reshaped one keeps its place, since a new order repaints them all."""
    left, rooms = list(new), []
    for room in board.rooms:
        if not old or room not in old:
            rooms.append(room)
        elif alike := [each for each in left if each.material == room.material]:
            rooms.append(left.pop(left.index(room if room in alike else alike[0])))
    return board.but(rooms=(*rooms, *left))


def _union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(shapes))


def _grown(shape: BaseGeometry) -> BaseGeometry:
    return shape.buffer(HAIR, quad_segs=1)
