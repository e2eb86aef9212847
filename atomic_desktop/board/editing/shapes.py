"""The outlines that a GM drags out, as shapely shapes."""

from collections.abc import Sequence
from math import cos, dist, pi, sin

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.segments import GRAIN, NEAR, Segment, along, rounded
from atomic_desktop.board.model.board import Board, Material, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds

_SLIVER = 0.001


def rectangle(bounds: Bounds) -> Polygon:
    return shapely.box(*bounds)


def whole_map(board: Board) -> Polygon:
    return rectangle((0, 0, board.width, board.height))


def oval(bounds: Bounds) -> Polygon:
    left, top, right, bottom = bounds
    across, down = (right - left) / 2, (bottom - top) / 2
    sides = 4 * min(max(round((across + down) * 1.25), 4), 48)
    turns = (2 * pi * step / sides for step in range(sides))
    return Polygon(
        [rounded((left + across * (1 + cos(t)), top + down * (1 + sin(t)))) for t in turns]
    )


def corridor(path: Sequence[Point], width: float) -> BaseGeometry:
    """A strip centred on the path, with square ends and corners."""
    return LineString([path[0], *path]).buffer(width / 2, cap_style="square", join_style="mitre")


def cave(stroke: Sequence[Point], width: float = 2) -> BaseGeometry:
    """A stroke that comes back round outlines a cavern. Any other digs a tunnel this wide."""
    line = LineString([stroke[0], *stroke])
    shape: BaseGeometry = line.buffer(width / 2)
    if len(stroke) > 2 and dist(stroke[0], stroke[-1]) < line.length / 3:
        inside = valid(Polygon(stroke)).buffer(-0.4).buffer(0.8).buffer(-0.4)
        if inside.area > line.length / 4:
            shape = inside
    rough = shapely.transform(shape.simplify(0.05).segmentize(0.6), _weathered)
    return valid(rough).simplify(0.02)


def _weathered(points: np.ndarray) -> np.ndarray:
    """The points, roughened by their position alone, so that one stroke always digs one cave."""
    x, y = points.T
    dx = np.sin(y * 2.3 + x * 0.7) + 0.6 * np.sin(y * 5.1 - x * 3.3)
    dy = np.sin(x * 2.1 - y * 0.9) + 0.6 * np.sin(x * 4.7 + y * 3.7)
    return np.asarray(points + 0.09 * np.column_stack([dx, dy]))


def valid(shape: BaseGeometry) -> BaseGeometry:
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The shape's polygons, without slivers or tiny holes."""
    return [
        Polygon(part.exterior, [hole for hole in part.interiors if _roomy(Polygon(hole))])
        for part in shapely.get_parts(shapely.get_parts(shape))
        if isinstance(part, Polygon) and _roomy(part)
    ]


def _roomy(part: Polygon) -> bool:
    return part.area > max(_SLIVER * _SLIVER, part.length * NEAR / 4)


def rings(shape: BaseGeometry) -> list[list[Point]]:
    """The shape's outlines and holes. Each repeats its first point at the end."""
    return [
        [rounded(point) for point in ring.coords]
        for part in polygons(shape)
        for ring in (part.exterior, *part.interiors)
    ]


def edges(shape: BaseGeometry) -> list[Segment]:
    return [edge for ring in rings(shape) for edge in along(ring)]


def floor_of(room: Room) -> BaseGeometry:
    return valid(Polygon(room.outline, room.holes))


def rooms_of(shape: BaseGeometry, material: Material) -> list[Room]:
    rooms = []
    for part in polygons(shape.simplify(2 * GRAIN)):
        outline, *holes = (tuple(ring[:-1]) for ring in rings(part))
        rooms.append(Room(outline=outline, holes=tuple(holes), material=material))
    return rooms
