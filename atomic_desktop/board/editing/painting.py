"""Materials, ground and heights, painted Space by Space: by brush, rectangle and fill."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.segments import segments_in
from atomic_desktop.board.editing.shapes import floor_of
from atomic_desktop.board.layer import TILE, Layer
from atomic_desktop.board.model import Board, Material
from atomic_desktop.board.spaces import Point, Space

LayerName = Literal["materials", "ground", "heights"]
LAYERS: tuple[LayerName, ...] = ("materials", "ground", "heights")
# A hair off the true centre, so that a wall drawn through centres has each Space on one side.
_CENTRE = 0.500_113, 0.500_171


class Area(NamedTuple):
    """Some of the Spaces in a box on the map."""

    x: int
    y: int
    mask: NDArray[np.bool_]
    """Indexed [y, x]."""

    @property
    def spaces(self) -> list[Space]:
        return [(self.x + x, self.y + y) for y, x in np.argwhere(self.mask).tolist()]

    def read(self, layer: Layer) -> NDArray[np.int8]:
        return layer.window(self.x, self.y, self.mask.shape[1], self.mask.shape[0])


def paint(board: Board, name: LayerName, area: Area, value: int | NDArray[np.int8]) -> Board:
    layer: Layer = getattr(board, name)
    old = area.read(layer)
    new = np.where(area.mask, value, old).astype(np.int8)
    if np.array_equal(old, new):
        return board
    return board.but(**{name: layer.pasted(area.x, area.y, new)})


def cleared(board: Board, shape: BaseGeometry) -> Board:
    area = covered(board, shape)
    for name in LAYERS:
        board = paint(board, name, area, 0)
    return board


def covered(board: Board, shape: BaseGeometry) -> Area:
    """The Spaces of the map whose centres are in the shape."""
    if shape.is_empty:
        return Area(0, 0, np.zeros((0, 0), bool))
    left, top, right, bottom = shape.bounds
    x, y = max(floor(left), 0), max(floor(top), 0)
    xs = np.arange(x, min(ceil(right), board.width)) + _CENTRE[0]
    ys = np.arange(y, min(ceil(bottom), board.height)) + _CENTRE[1]
    return Area(x, y, np.asarray(shapely.contains_xy(shape, xs[None, :], ys[:, None])))


def brushed(board: Board, start: Point, end: Point, size: int = 1) -> Area:
    """What a round brush, this many Spaces wide, sweeps on its way."""
    path = [tuple(floor(v - size / 2 + 0.5) + size / 2 for v in point) for point in (start, end)]
    return covered(board, shapely.LineString(path).buffer(size / 2 + 0.01, quad_segs=4))


def fill(board: Board, name: LayerName, start: Space, value: int) -> Board:
    """A room that is filled with a material takes it as its own, right up to curved walls."""
    area = flooded(board, name, start)
    if name == "materials" and value and area.mask.any() and not board.materials[start]:
        for room in board.rooms:
            if floor_of(room).intersects(shapely.Point(start[0] + 0.5, start[1] + 0.5)):
                own = covered(board, floor_of(room))
                height, width = own.mask.shape
                reached = area.mask[own.y : own.y + height, own.x : own.x + width]
                if (reached | (own.read(board.materials) != 0))[own.mask].all():
                    reached &= ~own.mask
                    new = room.but(material=Material(value))
                    board = board.but(rooms=tuple(new if r is room else r for r in board.rooms))
    return paint(board, name, area, value)


def flooded(board: Board, name: LayerName, start: Space) -> Area:
    """The Spaces like this one that it reaches without crossing a wall or a door."""
    width, height = board.width, board.height
    mask = np.zeros((height, width), bool)
    if not (0 <= start[0] < width and 0 <= start[1] < height):
        return Area(0, 0, mask)
    layer: Layer = getattr(board, name)
    waiting = (layer.window(0, 0, width, height) == layer[start]).tolist()
    no_right: set[Space] = set()
    no_down: set[Space] = set()
    surveyed = set()
    waiting[start[1]][start[0]] = False
    found = [start]
    for x, y in found:
        if (region := (x // TILE, y // TILE)) not in surveyed:
            surveyed.add(region)
            left, top = region[0] * TILE, region[1] * TILE
            for each in segments_in(board, (left - 1, top - 1, left + TILE + 1, top + TILE + 1)):
                a, b = ((p[0] - _CENTRE[0], p[1] - _CENTRE[1]) for p in (each.a, each.b))
                no_right.update(_crossed(a, b))
                no_down.update(step[::-1] for step in _crossed(a[::-1], b[::-1]))
        for to_x, to_y, barred, step in (
            (x + 1, y, no_right, (x, y)),
            (x - 1, y, no_right, (x - 1, y)),
            (x, y + 1, no_down, (x, y)),
            (x, y - 1, no_down, (x, y - 1)),
        ):
            on_map = 0 <= to_x < width and 0 <= to_y < height
            if on_map and waiting[to_y][to_x] and step not in barred:
                waiting[to_y][to_x] = False
                found.append((to_x, to_y))
    xs, ys = np.array(found).T
    mask[ys, xs] = True
    return Area(0, 0, mask)


def _crossed(a: Point, b: Point) -> Iterator[Space]:
    """The whole points (x, y) whose step to (x + 1, y) crosses the line from a to b."""
    for y in range(ceil(min(a[1], b[1])), ceil(max(a[1], b[1]))):
        yield floor(a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])), y
