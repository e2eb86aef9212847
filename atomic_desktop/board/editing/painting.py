"""Materials, ground and heights, painted Space by Space: by brush, rectangle and fill."""

from collections import defaultdict
from math import ceil, floor
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.segments import coordinates, segments_in
from atomic_desktop.board.editing.shapes import floor_of
from atomic_desktop.board.model.board import Board, Material
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import Point, Space

LayerName = Literal["materials", "ground", "heights"]
LAYERS: tuple[LayerName, ...] = ("materials", "ground", "heights")
# A hair off the true centre, so that a wall drawn through centres has each Space on one side.
_CENTRE = 0.500_113, 0.500_171


class SpaceRegion(NamedTuple):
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


def paint(board: Board, name: LayerName, area: SpaceRegion, value: int | NDArray[np.int8]) -> Board:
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


def covered(board: Board, shape: BaseGeometry) -> SpaceRegion:
    """The Spaces of the map whose centres are in the shape."""
    if shape.is_empty:
        return SpaceRegion(0, 0, np.zeros((0, 0), bool))
    left, top, right, bottom = shape.bounds
    x, y = max(floor(left), 0), max(floor(top), 0)
    xs = np.arange(x, min(ceil(right), board.width)) + _CENTRE[0]
    ys = np.arange(y, min(ceil(bottom), board.height)) + _CENTRE[1]
    return SpaceRegion(x, y, np.asarray(shapely.contains_xy(shape, xs[None, :], ys[:, None])))


def brushed(board: Board, start: Point, end: Point, size: int = 1) -> SpaceRegion:
    """The Spaces that a round brush, `size` Spaces wide, sweeps from `start` to `end`."""
    path = [tuple(floor(v - size / 2 + 0.5) + size / 2 for v in point) for point in (start, end)]
    return covered(board, shapely.LineString(path).buffer(size / 2 + 0.01, quad_segs=4))


def fill(board: Board, name: LayerName, start: Space, value: int) -> Board:
    """Flood fill. A room takes a material as its own, so that it reaches curved walls."""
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


def flooded(board: Board, name: LayerName, start: Space) -> SpaceRegion:
    """The Spaces with the value of `start` that it reaches without crossing a wall or door."""
    width, height = board.width, board.height
    if not (0 <= start[0] < width and 0 <= start[1] < height):
        return SpaceRegion(0, 0, np.zeros((height, width), bool))
    layer: Layer = getattr(board, name)
    alike = layer.window(0, 0, width, height) == layer[start]
    across, down = alike[:, :-1] & alike[:, 1:], alike[:-1] & alike[1:]
    walls = coordinates(segments_in(board, (0, 0, width, height))) - _CENTRE
    _bar(across, walls)
    _bar(down.T, walls[..., ::-1])
    # It spreads from run to run of joined Spaces in a row, which are far fewer than the Spaces.
    runs = np.pad(~across, ((0, 0), (1, 0)), constant_values=True).cumsum().reshape(height, width)
    down[:, 1:] &= ~(down[:, :-1] & across[:-1] & across[1:])
    joined = defaultdict(list)
    for upper, lower in zip(runs[:-1][down].tolist(), runs[1:][down].tolist(), strict=True):
        joined[upper].append(lower)
        joined[lower].append(upper)
    found = [int(runs[start[1], start[0]])]
    for run in found:
        found += joined.pop(run, ())
    return SpaceRegion(0, 0, np.isin(runs, found))


def _bar(steps: NDArray[np.bool_], walls: NDArray[np.float64]) -> None:
    """Clears each [y, x] whose step from the point (x, y) to (x + 1, y) crosses a wall."""
    first, end = np.sort(np.ceil(walls[..., 1]).clip(0, len(steps)).astype(int)).T
    counts = end - first
    ys = np.arange(counts.sum()) + np.repeat(end - counts.cumsum(), counts)
    (x1, y1), (x2, y2) = np.repeat(walls, counts, axis=0).transpose(1, 2, 0)
    xs = np.floor(x1 + (x2 - x1) * (ys - y1) / (y2 - y1)).astype(int)
    on_map = (xs >= 0) & (xs < steps.shape[1])
    steps[ys[on_map], xs[on_map]] = False
