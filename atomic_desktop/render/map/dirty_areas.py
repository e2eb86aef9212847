"""Where two boards look different."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from atomic_desktop.board.model.board import Board, Material, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds, Wall, Walls
from atomic_desktop.render.map.extents import SPILL, Thing, extent_of, grown
from atomic_desktop.render.map.walls import is_steel

_MOST_AREAS = 24
_MOST_STEPS = 150
"""Exploring changes many small areas, far apart."""
_BESIDE = 1.3


class Changes(NamedTuple):
    ground: list[Bounds]
    standing: list[Bounds]
    """Walls, doors, lights and labels."""


def changed_areas(old: Board, new: Board, gm: bool = True) -> Changes | None:
    """The areas that look different on the new board. None if all of it does."""
    if old is new:
        return Changes([], [])
    if _whole(old) != _whole(new):
        return None
    walls = list(_walls(old.walls, new.walls))
    standing = [grown(area, SPILL) for area in walls]
    # A wall hides the ledge that it stands on.
    ground = [grown(area, _BESIDE) for area in walls if new.heights.tiles]
    for name in ("materials", "ground", "heights"):
        # A Space's edge, its steps and its height mark all depend on its neighbours.
        ground += [
            grown(area, _BESIDE) for area in getattr(old, name).differences(getattr(new, name))
        ]
    ground += _floors(old.rooms, new.rooms, gm)
    ground += map(extent_of, _things(old.props, new.props))
    for name in ("doors", "labels", "lights"):
        standing += map(extent_of, _things(getattr(old, name), getattr(new, name)))
    return Changes(
        *(merged(it) if gm or len(it) > _MOST_STEPS else it for it in (ground, standing))
    )


def merged(areas: list[Bounds]) -> list[Bounds]:
    """The areas, or one round them all if there are so many that it is cheaper."""
    if len(areas) > _MOST_AREAS:
        left, top, right, bottom = zip(*areas, strict=True)
        return [(min(left), min(top), max(right), max(bottom))]
    return areas


def _whole(board: Board) -> object:
    return board.width, board.height, board.backdrop, board.picture, is_steel(board)


def _walls(old: Walls, new: Walls) -> Iterator[Bounds]:
    if old is not new:
        pieces = set(old.pieces.values()), set(new.pieces.values())
        before, after = (
            {wall for piece in own - other for wall in piece.walls}
            for own, other in (pieces, pieces[::-1])
        )
        gone, added = before - after, after - before
        by_end = {(end, _axis(wall)): wall for wall in gone for end in (wall.a, wall.b)}
        for wall in added:
            a, b, axis = wall.a, wall.b, _axis(wall)
            # A wall that only grew or shrank along the grid differs only at that end.
            was = axis and (by_end.get((a, axis)) or by_end.get((b, axis)))
            if was and was in gone and (was.a == a or was.b == b):
                gone.remove(was)
                a, b = (was.b, b) if was.a == a else (was.a, a)
            yield _between(a, b)
        yield from (_between(wall.a, wall.b) for wall in gone)


def _axis(wall: Wall) -> str:
    solid = wall.kind == "wall"
    return "y" if solid and wall.x1 == wall.x2 else "x" if solid and wall.y1 == wall.y2 else ""


def _between(a: Point, b: Point) -> Bounds:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])


def _floors(old: tuple[Room, ...], new: tuple[Room, ...], gm: bool) -> Iterator[Bounds]:
    """The areas round the sides of floors that differ, since a floor changes a little at a time."""
    if old is not new:
        these, those = _depths(old, gm), _depths(new, gm)
        before, after = (
            Counter(
                (key[1:], *side)
                for key, room in own.items()
                if key not in other
                for ring in (room.outline, *room.holes)
                for side in pairwise((*ring, ring[0]))
            )
            for own, other in ((these, those), (those, these))
        )
        if ends := [end for side in (before - after) + (after - before) for end in side[1:]]:
            xs, ys = zip(*ends, strict=True)
            yield grown((min(xs), min(ys), max(xs), max(ys)), _BESIDE)


def _depths(rooms: tuple[Room, ...], gm: bool) -> dict[tuple[int, int, Material], Room]:
    """By identity, depth and material. Only the GM can put one floor over another."""
    runs = enumerate(groupby(rooms, lambda room: room.material))
    return {(id(it), depth * gm, material): it for depth, (material, run) in runs for it in run}


def _things(old: tuple[Thing, ...], new: tuple[Thing, ...]) -> list[Thing]:
    if old is new:
        return []
    before, after = {id(each): each for each in old}, {id(each): each for each in new}
    both = before | after
    changed = [both[key] for key in before.keys() ^ after.keys()]
    # Those that changed places lie over each other differently.
    kept = [key for key in before if key in after], [key for key in after if key in before]
    return changed + [both[a] for a, b in zip(*kept, strict=True) if a != b]
