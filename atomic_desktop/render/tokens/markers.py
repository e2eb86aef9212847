"""Labelled areas, such as a fire or a trap. They lie under the tokens."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QTransform

from atomic_desktop.atomic.views.types import MarkerView
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, faded, font, stroke
from atomic_desktop.render.tokens.decorations import NAMED_FROM, draw_pill, draw_text, text_size

_SHOWN, _HIDDEN = "#ff9f5a", "#c9a2ff"
_STRIPES = 3
"""How many stripes cross each Space of an armed trap."""


def marker_extent(marker: MarkerView) -> QRectF:
    """All that `draw_marker` may touch, in Spaces."""
    return QRectF(*marker.space, marker.width, marker.height).adjusted(-1.6, -0.6, 1.6, 0.1)


def draw_marker(painter: QPainter, marker: MarkerView, scale: float) -> None:
    """Draws a marker from its top left, with `scale` of the painter's pixels to a Space."""
    colour, line = _HIDDEN if marker.hidden else _SHOWN, max(1.5, scale / 20)
    area = QRectF(0, 0, marker.width * scale, marker.height * scale)
    edge = stroke(colour, line, flat=True)
    if marker.hidden:
        edge.setDashPattern([3, 2])
    painter.setPen(edge)
    painter.setBrush(faded(colour, 36 if marker.hidden else 60))
    outline = QPainterPath()
    for x, y, wide, high in marker.shape:
        outline.addRect(QRectF(x, y, wide, high))
    if marker.shape:
        outline = QTransform.fromScale(scale, scale).map(outline.simplified())
    else:
        outline.addRoundedRect(area.adjusted(line, line, -line, -line), scale / 8, scale / 8)
    painter.drawPath(outline)
    if marker.armed:
        _draw_stripes(painter, outline, colour, scale)
    if scale < NAMED_FROM:
        return
    text = text_size(scale)
    metrics, tail = QFontMetricsF(font(text)), f" · {marker.left} left" if marker.left else ""
    room = area.width() + 3 * scale - 2.1 * text - metrics.horizontalAdvance(tail)
    words = metrics.elidedText(" ".join(marker.label.split()), Qt.TextElideMode.ElideRight, room)
    words = words + tail if words else str(marker.left or "")
    width = metrics.horizontalAdvance(words) + 2.1 * text
    plate = QRectF(area.center().x() - width / 2, -0.9 * text, width, 1.3 * text)
    draw_pill(painter, plate, faded(INK, 225))
    sign = QRectF(plate.x() + 0.4 * text, plate.y() + 0.15 * text, text, text)
    plain = "eye-off" if marker.hidden else "map-marker"
    draw_icon(painter, {True: "alert", False: "cancel", None: plain}[marker.armed], sign, colour)
    draw_text(painter, plate.adjusted(1.1 * text, 0, 0, 0), words, text, colour)


def _draw_stripes(painter: QPainter, outline: QPainterPath, colour: str, scale: float) -> None:
    box, gap = outline.boundingRect(), scale / _STRIPES
    starts = (box.left() + gap * n for n in range(int((box.width() + box.height()) / gap) + 1))
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.setPen(stroke(faded(colour, 150), max(1, scale / 16), flat=True))
    painter.drawLines([QLineF(x, box.top(), x - box.height(), box.bottom()) for x in starts])
    painter.restore()
