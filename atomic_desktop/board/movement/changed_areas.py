"""Where an edit can have changed what stops movement."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from atomic_desktop.board.editing.segments import bounds_of
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.layer import TILE
from atomic_desktop.board.model.spaces import Body, Point


def disturbed(old: Board, new: Board, bodies: Sequence[Body]) -> list[int]:
    """The indexes of the bodies beside a new barrier, or on floor whose height changed."""
    areas = [bounds_of(points) for points in _changes(old, new)]
    if not (areas and bodies):
        return []
    x, y, size = np.array([body[:3] for body in bodies]).T
    near = shapely.STRtree(shapely.box(*np.array(areas).T))
    return sorted(set(near.query(shapely.box(x, y, x + size, y + size))[0].tolist()))


def _changes(old: Board, new: Board) -> Iterator[Sequence[Point]]:
    if new.walls is not old.walls:
        for region, piece in new.walls.pieces.items():
            before = old.walls.pieces.get(region)
            if piece is not before:
                for wall in set(piece.walls).difference(before.walls if before else ()):
                    yield wall.a, wall.b
    if new.doors is not old.doors:
        known = set(map(id, old.doors))
        yield from ((door.a, door.b) for door in new.doors if id(door) not in known)
    if new.props is not old.props:
        known = set(map(id, old.props))
        yield from (prop.outline for prop in new.props if id(prop) not in known)
    if new.heights is not old.heights:
        for (x, y), tile in new.heights.tiles.items():
            if tile is not old.heights.tiles.get((x, y)):
                yield (x * TILE, y * TILE), ((x + 1) * TILE, (y + 1) * TILE)
