"""A chest as it stands on the map."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath

from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, faded, stroke

_BOX = QRectF(0.13, 0.22, 0.74, 0.56)
_LID_ENDS = 0.45


def draw_chest(painter: QPainter, scale: float, *, hidden: bool, empty: bool) -> None:
    """A hidden chest is faint, and an empty one stands open."""
    painter.save()
    painter.scale(scale, scale)
    painter.setOpacity(0.5 if hidden else 1)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(INK, 90))
    painter.drawRoundedRect(_BOX.translated(0.025, 0.045), 0.08, 0.08)
    outline = QPainterPath(_BOX.bottomLeft())
    outline.arcTo(QRectF(_BOX.left(), _BOX.top(), 0.24, 0.3), 180, -90)
    outline.arcTo(QRectF(_BOX.right() - 0.24, _BOX.top(), 0.24, 0.3), 90, -90)
    outline.lineTo(_BOX.bottomRight())
    outline.closeSubpath()
    wood = QLinearGradient(_BOX.topLeft(), _BOX.bottomLeft())
    wood.setStops([(0, QColor("#b9814a")), (0.4, QColor("#8f5a2e")), (1, QColor("#6a3f1f"))])
    painter.fillPath(outline, wood)
    for x in (0.25, 0.67):
        painter.fillRect(QRectF(x, _BOX.top(), 0.08, _BOX.height()), QColor(GOLD).darker(125))
    if empty:
        painter.fillRect(QRectF(0.17, _LID_ENDS - 0.13, 0.66, 0.19), faded(INK, 235))
    painter.setPen(stroke(INK, 0.035))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(outline)
    if not empty:
        painter.drawLine(QPointF(_BOX.left(), _LID_ENDS), QPointF(_BOX.right(), _LID_ENDS))
        painter.setPen(stroke(INK, 0.025))
        painter.setBrush(QColor(GOLD))
        painter.drawRoundedRect(QRectF(0.43, _LID_ENDS - 0.06, 0.14, 0.19), 0.03, 0.03)
        painter.drawLine(QPointF(0.5, _LID_ENDS + 0.02), QPointF(0.5, _LID_ENDS + 0.06))
    painter.restore()
