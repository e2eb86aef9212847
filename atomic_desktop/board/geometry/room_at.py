"""The room that a point is in, going by walls, windows and doors, open or shut."""

import numpy as np
import shapely

from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.grid_crossings import Floats
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Walls


def enclosure(board: Board, point: Point) -> list[Floats]:
    """The outline and holes of the room round a point, as rows of x, y. Empty off the map."""
    doors = tuple((door.a, door.b) for door in board.doors)
    faces = _faces(board.walls, doors, board.width, board.height)
    found = faces.query(shapely.Point(point), "intersects")
    if not len(found):
        return []
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(faces.geometries[found[0]])]


@owned_cache(2)
def _faces(
    walls: Walls, doors: tuple[tuple[Point, Point], ...], width: int, height: int
) -> shapely.STRtree:
    ends = [(wall.a, wall.b) for wall in walls if wall.kind != "low"]
    points = np.array([*ends, *doors], float).reshape(-1, 2, 2)
    along = points[:, 1] - points[:, 0]
    # A little longer, so that a wall that all but touches another still closes the room.
    more = 0.03 * along / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    lines = shapely.linestrings(points + np.stack([-more, more], axis=1))
    whole = shapely.box(0, 0, width, height)
    noded = shapely.union_all([*np.atleast_1d(lines), whole.exterior], grid_size=0.002)
    return shapely.STRtree(shapely.get_parts(shapely.polygonize([noded])))
