"""Walls, windows, low walls and doors."""

from collections.abc import Sequence
from math import atan2, degrees, dist

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from atomic_desktop.board.editing.segments import middle
from atomic_desktop.board.model.board import Board, Door, Material
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.render.map.labels import draw_pin
from atomic_desktop.render.map.texture_tile import texture
from atomic_desktop.render.map.textures import bulkhead, masonry
from atomic_desktop.render.paint.colours import GOLD, GREEN
from atomic_desktop.render.paint.map_area import MapArea
from atomic_desktop.render.paint.screen_marks import faded, stroke
from atomic_desktop.render.paint.shapes import segments

_EDGE = "#141210"
_GLASS = "#9fdcf5"
_SECRET = "#c9a2ff"
_WOOD = "#b97a3a"
_DOUBLE_FROM = 1.6
_MASONRY_FROM = 16


def is_steel(board: Board) -> bool:
    """Whether walls and doors are drawn as steel, which follows the map's first floor."""
    first = board.rooms[0].material if board.rooms else board.backdrop
    return first in (Material.PLATING, Material.GRATING, Material.PANELS)


def door_reach(door: Door) -> float:
    """How far an open door swings."""
    length = dist(door.a, door.b)
    return length if length < _DOUBLE_FROM else min(length / 2, 1.5)


def draw_walls(area: MapArea, walls: Sequence[Wall], doors: Sequence[Door]) -> None:
    disguised = [
        Wall(*door.a, *door.b)
        for door in doors
        if door.kind == "secret" and not (door.open and area.look.gm)
    ]
    if not (walls or disguised):
        return
    solid, windows, low = (
        [wall[:4] for wall in (*walls, *disguised) if wall.kind == kind]
        for kind in ("wall", "window", "low")
    )
    if area.board.picture:
        for lines, colour in ((_dashes(low), GREEN), (solid, "#ffb070"), (windows, _GLASS)):
            area.trace(segments(lines), colour)
    elif area.pixels >= _MASONRY_FROM:
        _build(area, segments(solid), windows, low)
    else:
        for lines, colour in ((low, "#8f897d"), (solid, "#c4bbaa"), (windows, _GLASS)):
            area.line(segments(lines), _EDGE, area.width(0.3, 2.6), flat=True)
            area.line(segments(lines), colour, area.width(0.16), flat=True)


Lines = list[tuple[float, float, float, float]]


def _dashes(lines: Lines, each: float = 0.5) -> Lines:
    dashes = []
    for x1, y1, x2, y2 in lines:
        count = min(max(round(dist((x1, y1), (x2, y2)) / each), 1), 1000)
        dx, dy = (x2 - x1) / count, (y2 - y1) / count
        dashes += [
            (x1 + dx * (n + 0.12), y1 + dy * (n + 0.12), x1 + dx * (n + 0.88), y1 + dy * (n + 0.88))
            for n in range(count)
        ]
    return dashes


def _build(area: MapArea, solid: QPainterPath, windows: Lines, low: Lines) -> None:
    if low:
        base = segments(low)
        area.line(base.translated(0.03, 0.05), faded("black", 60), 0.22)
        area.line(base, "#2c2823", 0.17)
        area.line(segments(_dashes(low, 0.34)), "#9b9384", 0.11, flat=True)
    # Closer up, the shadow needs more layers to look soft.
    layers = min(max(round(area.pixels / 16), 2), 8)
    shadow, tint = solid.translated(0.05, 0.08), faded("black", 90 // layers)
    # Each is too faint for its edge to need smoothing, which would cost more than all the rest.
    area.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for layer in range(layers):
        area.band(shadow, tint, 0.86 - 0.56 * layer / layers, fineness=0.3)
    area.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if windows:
        panes = segments(windows)
        area.line(panes, faded(_GLASS, 36), 0.6, flat=True)
        area.line(panes, _EDGE, 0.22)
        area.line(panes, "#4f8fb3", 0.15, flat=True)
        area.line(segments(_dashes(windows)), "#d4f1fc", 0.06, flat=True)
    if not solid.isEmpty():
        area.band(solid, _EDGE, 0.31)
        area.band(solid, texture(bulkhead if is_steel(area.board) else masonry, area.pixels), 0.2)


def draw_door(area: MapArea, door: Door) -> None:
    secret, length = door.kind == "secret", dist(door.a, door.b)
    if not length or (secret and not area.look.gm):
        return
    painter = area.painter
    painter.save()
    painter.translate(*door.a)
    painter.rotate(degrees(atan2(door.b[1] - door.a[1], door.b[0] - door.a[0])))
    leaf, post = ("#e0b23c", "#7f8c9a") if is_steel(area.board) else (_WOOD, "#a39b8c")
    colour, gap = _SECRET if secret else leaf, [(0.0, 0.0, length, 0.0)]
    if door.open:
        area.line(segments(_dashes(gap, 0.25)), faded(GREEN, 190), area.width(0.05), flat=True)
        _swing(area, door_reach(door), colour)
        if length >= _DOUBLE_FROM:
            painter.save()
            painter.translate(length, 0)
            painter.scale(-1, 1)
            _swing(area, door_reach(door), colour)
            painter.restore()
    elif secret:
        area.line(segments(_dashes(gap, 0.25)), _SECRET, area.width(0.12), flat=True)
    else:
        leaves = 1 if length < _DOUBLE_FROM else 2
        for n in range(leaves):
            _leaf(area, QRectF(n * length / leaves, -0.11, length / leaves, 0.22), colour)
    if not (secret or area.board.picture):
        painter.setPen(stroke(_EDGE, 0.05))
        painter.setBrush(QColor(post))
        for x in (0, length):
            painter.drawRoundedRect(QRectF(x - 0.13, -0.17, 0.26, 0.34), 0.04, 0.04)
    painter.restore()
    if area.look.gm and door.kind != "plain" and area.detailed:
        icon, tint = ("eye-off", _SECRET) if secret else ("lock", GOLD)
        draw_pin(area.painter, icon, middle(door), tint, 0.23)


def _swing(area: MapArea, reach: float, colour: str) -> None:
    sweep = QPainterPath()
    sweep.arcTo(QRectF(-reach, -reach, 2 * reach, 2 * reach), 0, 75)
    area.painter.fillPath(sweep, faded("white", 24))
    area.painter.save()
    area.painter.rotate(-75)
    _leaf(area, QRectF(0, -0.02, reach * 0.96, 0.15), colour)
    area.painter.restore()


def _leaf(area: MapArea, box: QRectF, colour: str) -> None:
    painter = area.painter
    painter.setPen(stroke(_EDGE, 0.045))
    painter.setBrush(QColor(colour))
    painter.drawRect(box)
    if area.detailed:
        y = box.center().y()
        area.line(segments([(box.left(), y, box.right(), y)]), faded("black", 70), 0.02)
        xs = (box.left() + share * box.width() for share in (0.27, 0.73))
        bands = segments((x, box.top(), x, box.bottom()) for x in xs)
        area.line(bands, "#3b342e", 0.055, flat=True)
