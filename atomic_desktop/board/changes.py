"""Where an edit can have changed what stops movement."""

from atomic_desktop.board.layer import TILE
from atomic_desktop.board.model import Board
from atomic_desktop.board.spaces import Point
from atomic_desktop.board.walls import Bounds


def changed_bounds(old: Board, new: Board) -> Bounds | None:
    """Round the barriers that are new and the floor whose height changed."""
    points: list[Point] = []
    if new.walls is not old.walls:
        for region, piece in new.walls.pieces.items():
            before = old.walls.pieces.get(region)
            if piece is not before:
                for wall in set(piece.walls).difference(before.walls if before else ()):
                    points += wall.a, wall.b
    if new.doors is not old.doors:
        known = set(map(id, old.doors))
        points += [end for door in new.doors if id(door) not in known for end in (door.a, door.b)]
    if new.props is not old.props:
        known = set(map(id, old.props))
        points += [point for prop in new.props if id(prop) not in known for point in prop.outline]
    if new.heights is not old.heights:
        for (x, y), tile in new.heights.tiles.items():
            if tile is not old.heights.tiles.get((x, y)):
                points += (x * TILE, y * TILE), ((x + 1) * TILE, (y + 1) * TILE)
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
