"""Floors, water, difficult ground and the grid."""

from collections.abc import Iterable, Sequence
from math import ceil, floor

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QImage, QPainter, QPainterPath

from atomic_desktop.board.model.board import Ground, Material, Room
from atomic_desktop.render.map.texture_tile import texture
from atomic_desktop.render.map.textures import FLOORS, rough, water
from atomic_desktop.render.paint.colours import BLUE, GOLD
from atomic_desktop.render.paint.map_area import MapArea
from atomic_desktop.render.paint.screen_marks import faded
from atomic_desktop.render.paint.shapes import Mask, natural, polygons, segments, spaces_in

_NATURAL = {Material.CAVE, Material.GRASS, Material.DIRT, Material.SAND, Material.SNOW}


def floor_brush(material: int, pixels: float) -> QBrush:
    return texture(FLOORS.get(material, FLOORS[Material.NONE]), pixels)


def swatch(material: Material) -> QImage:
    """Two Spaces of a floor each way, for a button."""
    return floor_brush(material, 24).textureImage().copy(0, 0, 48, 48)


def draw_floors(area: MapArea, rooms: Iterable[Room]) -> None:
    blank = area.look.paper and not area.board.backdrop
    area.cover(QColor("white") if blank else floor_brush(area.board.backdrop, area.pixels))
    for room in rooms:
        shape = polygons((room.outline, *room.holes))
        area.painter.fillPath(shape, floor_brush(room.material, area.pixels))


def draw_painted(area: MapArea) -> None:
    """Draws painted materials: natural ones with soft edges, and built ones square on top."""
    painted = area.window(area.board.materials)
    if painted is None:
        return
    for material in sorted(set(painted.tobytes()) - {0}, key=lambda m: (m not in _NATURAL, m)):
        mask, brush = painted.view(np.uint8) == material, floor_brush(material, area.pixels)
        if material in _NATURAL and area.detailed:
            shape = natural(mask, area.corner)
            area.painter.setOpacity(0.45)
            for width in (0.3, 0.15):
                area.line(shape, brush, width)
            area.painter.setOpacity(1)
            area.painter.fillPath(shape, brush)
        else:
            area.fill(mask, brush)


def draw_ground(area: MapArea) -> None:
    ground = area.window(area.board.ground)
    if ground is None:
        return
    for kind, recipe in ((Ground.DIFFICULT, rough), (Ground.WATER, water)):
        if not (mask := ground == kind).any():
            continue
        if area.board.picture:
            _trace_ground(area, mask, kind)
        elif not area.detailed:
            area.fill(mask, texture(recipe, area.pixels))
        else:
            shape = natural(mask, area.corner)
            if kind == Ground.WATER:
                area.line(shape, faded("#17130c", 70), 0.2)
            area.painter.fillPath(shape, texture(recipe, area.pixels))
            if kind == Ground.WATER:
                _draw_shore(area, shape)


def _draw_shore(area: MapArea, shape: QPainterPath) -> None:
    area.line(shape, faded("#8fd3de", 50), 0.16)
    area.line(shape, faded("#d5f1f5", 150), area.width(0.03))


def _trace_ground(area: MapArea, mask: Mask, kind: Ground) -> None:
    """Level strokes for water, and a peak for difficult ground."""
    colour = BLUE if kind == Ground.WATER else GOLD
    area.fill(mask, faded(colour, 36))
    if area.detailed:
        sign = (
            ((0.62, 0.76, 0.88, 0.76), (0.62, 0.88, 0.88, 0.88))
            if kind == Ground.WATER
            else ((0.64, 0.88, 0.76, 0.7), (0.76, 0.7, 0.88, 0.88))
        )
        spaces = spaces_in(mask, area.corner)
        lines = ((x + a, y + b, x + c, y + d) for x, y in spaces for a, b, c, d in sign)
        area.trace(segments(lines), colour)


def wipe_spills(area: MapArea, rooms: Sequence[Room]) -> None:
    """Erases paint that spills over a room's edge from a Space inside the room."""
    board = area.board
    layers = map(area.window, (board.materials, board.ground, board.heights))
    painted = [layer != 0 for layer in layers if layer is not None]
    if not (painted and area.detailed):
        return
    ys, xs = np.nonzero(np.any(painted, axis=0))
    xs, ys = xs + area.corner[0], ys + area.corner[1]
    floors = shapely.STRtree([shapely.Polygon(room.outline, room.holes) for room in rooms])

    def inside(dx: float, dy: float) -> set[int]:
        return set(floors.query(shapely.points(xs + dx, ys + dy), "intersects")[0].tolist())

    whole = set.intersection(*(inside(dx, dy) for dx in (0.05, 0.95) for dy in (0.05, 0.95)))
    spills = QPainterPath()
    spills.setFillRule(Qt.FillRule.WindingFill)
    for at in inside(0.5, 0.5) - whole:
        spills.addRect(xs[at] - 0.24, ys[at] - 0.24, 1.48, 1.48)
    if spills.isEmpty():
        return
    area.painter.save()
    area.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    area.painter.setClipPath(spills, Qt.ClipOperation.IntersectClip)
    for room in rooms:
        outside = polygons((room.outline, *room.holes))
        outside.addRect(-1, -1, board.width + 2, board.height + 2)
        area.painter.setClipPath(outside, Qt.ClipOperation.IntersectClip)
    draw_floors(area, ())
    if area.look.grid:
        draw_grid(area)
    area.painter.restore()


def draw_grid(area: MapArea) -> None:
    """A dark line beside a light one, so that it shows on any floor. Far off, it fades."""
    strength = min((area.pixels - 7) / 14, 1)
    if strength <= 0:
        return
    left, top, right, bottom = area.bounds
    finest = floor(QGuiApplication.primaryScreen().devicePixelRatio()) if area.pixels > 32 else 1
    width = max(round(area.pixels / 64), finest, 1) / area.pixels
    box = area.box.adjusted(-1, -1, 1, 1)
    xs, ys = range(floor(left), ceil(right) + 1), range(floor(top), ceil(bottom) + 1)
    for colour, alpha, shift in (("black", 78, -width), ("white", 22, 0)):
        lines = [QRectF(x + shift, box.y(), width, box.height()) for x in xs]
        lines += [QRectF(box.x(), y + shift, box.width(), width) for y in ys]
        area.fill_boxes(lines, faded(colour, round(alpha * strength)))
