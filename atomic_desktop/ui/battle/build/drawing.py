"""The marks that the tools paint over the map. The painter's unit is one Space."""

from collections.abc import Iterable, Sequence

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from atomic_desktop.board.editing.objects import Thing, shape_of
from atomic_desktop.board.editing.shapes import rings
from atomic_desktop.board.model.board import Door, Label, Prop, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds, Wall
from atomic_desktop.render.map.labels import label_box
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, draw_tag, faded, pen


def number(value: float) -> str:
    return f"{round(value, 1):,.10g}"


def pixel(painter: QPainter) -> float:
    """The length of a screen pixel, in Spaces."""
    return 1 / painter.transform().m11()


def path_of(shape: BaseGeometry) -> QPainterPath:
    path = QPainterPath()
    for ring in rings(shape):
        path.addPolygon(_polygon(ring))
    return path


def outline(painter: QPainter, shape: BaseGeometry, colour: str = GOLD, tint: int = 36) -> None:
    path = path_of(shape)
    painter.fillPath(path, faded(colour, tint))
    painter.strokePath(path, pen(colour, 1.5))


def line(painter: QPainter, points: Sequence[Point], colour: str = GOLD, pixels: float = 3) -> None:
    painter.setPen(pen(colour, pixels))
    painter.drawPolyline(_polygon(points))


def handles(painter: QPainter, points: Iterable[Point], colour: str = GOLD) -> None:
    radius = 4 * pixel(painter)
    painter.setPen(pen(INK, 1.5))
    painter.setBrush(QColor(colour))
    for x, y in points:
        painter.drawEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def tag_above(painter: QPainter, at: Point, text: str) -> None:
    draw_tag(painter, (at[0], at[1] - 22 * pixel(painter)), text)


def size_tag(painter: QPainter, bounds: Bounds) -> None:
    left, top, right, bottom = bounds
    text = f"{number(right - left)} × {number(bottom - top)}"
    tag_above(painter, ((left + right) / 2, top), text)


def box(painter: QPainter, bounds: Bounds, colour: str = GOLD) -> None:
    outline(painter, shapely.box(*bounds), colour)


def things(painter: QPainter, marked: Iterable[Thing], colour: str = GOLD) -> None:
    lines = []
    for each in marked:
        if isinstance(each, Wall | Door):
            lines.append(QLineF(*each.a, *each.b))
        elif isinstance(each, Room | Prop):
            outline(painter, shape_of(each), colour)
        elif isinstance(each, Label):
            rect = label_box(each)
            box(painter, (rect.left(), rect.top(), rect.right(), rect.bottom()), colour)
        else:
            outline(painter, shape_of(each).buffer(0.4), colour)
    painter.setPen(pen(colour, 3))
    painter.drawLines(lines)


def _polygon(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])
