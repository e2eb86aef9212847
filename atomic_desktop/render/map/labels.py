"""Labels, and the pins of lights."""

from textwrap import wrap

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QTransform

from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.board import Label, Light
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.map_area import MapArea
from atomic_desktop.render.paint.screen_marks import INK, PAPER, Colour, faded, font, stroke

_EM = 64
_MOST_LINES = 12


def words(text: str, size: float, columns: int = 40) -> QPainterPath:
    """The outlines of wrapped text, centred on (0, 0), with letters `size` Spaces high."""
    lines = [line for part in text.splitlines() for line in wrap(part, columns) or [""]]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["…"]
    path, metrics = QPainterPath(), QFontMetricsF(font(_EM))
    for row, line in enumerate(lines):
        base = (row - (len(lines) - 1) / 2) * 1.22 * _EM + metrics.capHeight() / 2
        path.addText(-metrics.horizontalAdvance(line) / 2, base, font(_EM), line)
    return QTransform.fromScale(size / _EM, size / _EM).map(path)


def draw_words(area: MapArea, shape: QPainterPath, at: Point, colour: Colour) -> None:
    placed = shape.translated(*at)
    area.line(placed, faded(INK, 190), 0.1)
    area.painter.fillPath(placed, QColor(colour))


@owned_cache(1024)
def _text(label: Label) -> QPainterPath:
    return words(label.text, 0.56)


@owned_cache(256)
def _contours(label: Label) -> list[tuple[QRectF, QPainterPath]]:
    """A label's letter outlines one by one, so that a tile strokes only its share of the text."""
    whole, contours = _text(label), []
    parts = map(whole.elementAt, range(whole.elementCount()))
    for part in parts:
        if part.isMoveTo():
            contours.append(QPainterPath(QPointF(part.x, part.y)))
        elif part.isLineTo():
            contours[-1].lineTo(part.x, part.y)
        else:
            bend, end = next(parts), next(parts)
            contours[-1].cubicTo(part.x, part.y, bend.x, bend.y, end.x, end.y)
    return [(contour.controlPointRect(), contour) for contour in contours]


def label_box(label: Label) -> QRectF:
    """Where a label lies on the map. `at` is its middle."""
    return _text(label).boundingRect().adjusted(-0.22, -0.18, 0.22, 0.18).translated(*label.at)


def draw_label(area: MapArea, label: Label) -> None:
    near = area.box.translated(-label.at[0], -label.at[1]).adjusted(-0.3, -0.3, 0.3, 0.3)
    shape = QPainterPath()
    shape.setFillRule(_text(label).fillRule())
    for box, contour in _contours(label):
        if near.intersects(box):
            shape.addPath(contour)
    draw_words(area, shape, label.at, PAPER)


def draw_light(area: MapArea, light: Light) -> None:
    reach = QPainterPath()
    reach.addEllipse(QPointF(*light.at), light.range, light.range)
    area.line(reach, faded(light.colour, 60), area.width(0.025))
    draw_pin(area.painter, "lightbulb-on", light.at, QColor(light.colour).lighter(130), 0.28)


def draw_pin(painter: QPainter, icon: str, at: Point, colour: Colour, radius: float) -> None:
    """An icon on a dark disc."""
    painter.setPen(stroke(colour, 0.03))
    painter.setBrush(QColor(INK))
    painter.drawEllipse(QPointF(*at), radius, radius)
    half = 0.72 * radius
    draw_icon(painter, icon, QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half), colour)
