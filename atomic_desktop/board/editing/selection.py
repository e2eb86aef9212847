"""Edits to several things at once. A copy of them is a Board that holds nothing else."""

from collections.abc import Collection, Sequence
from math import ceil, floor
from typing import get_args

import shapely

from atomic_desktop.board.editing import EditError
from atomic_desktop.board.editing.objects import (
    Loose,
    Thing,
    became,
    everything,
    extent,
    shifted,
    still_there,
    swapped,
    with_contents,
)
from atomic_desktop.board.editing.openings import SMOOTH
from atomic_desktop.board.editing.painting import LAYERS, SpaceRegion, covered, paint
from atomic_desktop.board.editing.props import footprint, prop_in
from atomic_desktop.board.editing.reshaping import move_points
from atomic_desktop.board.editing.rooms import borders, cut_room, floors_near, lay_rooms, walls_in
from atomic_desktop.board.editing.segments import (
    HAIR,
    Segment,
    SegmentKind,
    ending_at,
    ends,
    far_end,
    middle,
    rounded,
    segment,
    straightness,
    touching,
)
from atomic_desktop.board.editing.shapes import floor_of
from atomic_desktop.board.editing.walls import exchanged, rewall
from atomic_desktop.board.model.board import Board, Door, Material, Prop, PropKind, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Wall

Edited = tuple[Board, list[Thing]]
"""The map, and the things as they now are on it."""


def deleted(board: Board, things: Collection[Thing]) -> Board:
    """Deletes things. A room takes its contents but no neighbour's wall. A door becomes wall."""
    rooms = _rooms(things)
    board = swapped(board, _loose(with_contents(board, things)))
    if not rooms:
        return _healed(board, _segments(things))
    floors = shapely.union_all([floor_of(room) for room in rooms])
    own = set(with_contents(board, rooms))
    board = cut_room(board, floors)
    return _healed(board, _segments(still_there(board, [t for t in things if t not in own])))


def _healed(board: Board, segments: Sequence[Segment]) -> Board:
    gone = set(segments)
    walls = any(each.kind == "wall" for each in segments)

    def in_a_wall(opening: Segment) -> bool:
        beside = [
            (each, straightness(far_end(opening, end), end, far_end(each, end)) > SMOOTH)
            for end in (opening.a, opening.b)
            for each in ending_at(board, end)
            if each != opening
        ]
        if walls and any(each in gone and each.kind == "wall" for each, _ in beside):
            return False
        spot = shapely.Point(middle(opening))
        return any(onward and each.kind == "wall" for each, onward in beside) or any(
            it.boundary.distance(spot) < HAIR for it in floors_near(board, spot).values()
        )

    patches = [segment(it.a, it.b) for it in segments if it.kind != "wall" and in_a_wall(it)]
    return rewall(board, patches, segments)


def copied(board: Board, things: Collection[Thing]) -> Board:
    """A board of just these things. Rooms bring contents and paint, and are walled all round."""
    clip = swapped(Board(width=board.width, height=board.height), add=with_contents(board, things))
    if clip.rooms:
        floors = shapely.union_all([floor_of(room) for room in clip.rooms])
        others = [it for room, it in floors_near(board, floors).items() if room not in clip.rooms]
        walls = [*walls_in(board, floors), *borders(floors, shapely.union_all(others))]
        clip = rewall(clip, walls)
        area = covered(board, floors)
        for name in LAYERS:
            clip = paint(clip, name, area, area.read(getattr(board, name)))
    return clip


def pasted(board: Board, clip: Board, by: Point) -> Edited:
    """Adds a copy, shifted `by` from where it was taken, but no further than the map's edges."""
    things = everything(clip)
    if not things:
        return board, []
    left, top, right, bottom = extent(things)
    if right - left > board.width or bottom - top > board.height:
        raise EditError(
            f"That is {ceil(right - left)} × {ceil(bottom - top)} Spaces, and the map is only "
            f"{board.width} × {board.height}. Resize the map first"
        )
    by = kept_on_map(board, things, by)
    things = shifted(things, by)
    board = swapped(lay_rooms(board, _rooms(things), _segments(things)), add=_loose(things))
    if clip.rooms:
        area = covered(board, shapely.union_all([floor_of(room) for room in _rooms(things)]))
        source = SpaceRegion(area.x - round(by[0]), area.y - round(by[1]), area.mask)
        for name in LAYERS:
            values = source.read(getattr(clip, name))
            board = paint(board, name, area._replace(mask=area.mask & (values != 0)), values)
    own = set(with_contents(board, _rooms(things)))
    return board, became(board, [it for it in things if isinstance(it, Room) or it not in own])


def moved(board: Board, things: Collection[Thing], by: Point) -> Edited:
    """Shifts things. Rooms are cut out and laid again. Lone walls pull the joined walls along."""
    by = kept_on_map(board, things, by)
    if by == (0, 0):
        return board, list(things)
    if _rooms(things):
        return pasted(deleted(board, things), copied(board, things), by)
    after = shifted(things, by)
    old, new = _segments(things), _segments(after)
    board = swapped(board, _loose(things), _loose(after))
    if not board.rooms and not touching(board, [*old, *new], set(old)):
        return exchanged(board, new, set(old)), after
    board = move_points(board, {(x, y): (x + by[0], y + by[1]) for x, y in ends(old)})
    return board, became(board, after)


def kept_on_map(board: Board, things: Collection[Thing], by: Point) -> Point:
    """As much of this shift as leaves the things on the map. Whole Spaces stay whole."""
    if not things:
        return by
    left, top, right, bottom = extent(things)

    def within(shift: float, low: float, high: float) -> float:
        if low > high:
            return shift
        if shift == round(shift) and ceil(low) <= floor(high):
            low, high = ceil(low), floor(high)
        return min(max(shift, low), high)

    return rounded(
        (within(by[0], -left, board.width - right), within(by[1], -top, board.height - bottom))
    )


def with_kind(
    board: Board, things: Collection[Thing], kind: SegmentKind | PropKind | Material
) -> Edited:
    """Changes those of the things that can be of this kind: a door to a window, say."""
    new: dict[Thing, Thing] = {}
    for each in things:
        if isinstance(kind, Material):
            if isinstance(each, Room):
                new[each] = each.but(material=kind)
        elif kind in get_args(PropKind):
            if isinstance(each, Prop) and each.kind != kind:
                new[each] = prop_in(footprint(each), kind)  # type: ignore[arg-type]
        elif isinstance(each, Wall | Door) and each.kind != kind:
            new[each] = segment(each.a, each.b, kind)  # type: ignore[arg-type]
    return replaced(board, things, new)


def replaced(board: Board, things: Collection[Thing], new: dict[Thing, Thing]) -> Edited:
    """Swaps the things that are keys of `new` for its values, which stand in the same places."""
    new = {old: it for old, it in new.items() if it != old}
    return swapped(board, new.keys(), new.values()), [new.get(each, each) for each in things]


def _rooms(things: Collection[Thing]) -> list[Room]:
    return [each for each in things if isinstance(each, Room)]


def _segments(things: Collection[Thing]) -> list[Segment]:
    return [each for each in things if isinstance(each, Wall | Door)]


def _loose(things: Collection[Thing]) -> list[Thing]:
    return [each for each in things if isinstance(each, Loose)]
