"""What a character says, in a speech bubble."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPolygonF

from atomic_desktop.render.paint.screen_marks import INK, PAPER, font, stroke

_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value


class SpeechStyle(NamedTuple):
    """All in pixels."""

    text: int
    wrap_at: int
    padding: tuple[int, int]
    """On each side of the words, and above and below them."""
    inset: int
    """How near the sides the words may be drawn: less than the padding, so that none wraps anew."""
    radius: int
    outline: float


def speech_size(words: str, style: SpeechStyle) -> QSizeF:
    room = QRectF(0, 0, style.wrap_at, 0)
    text = QFontMetricsF(font(style.text)).boundingRect(room, _WRAPPED, words)
    return text.size() + QSizeF(*style.padding) * 2


def draw_speech(
    painter: QPainter, box: QRectF, words: str, style: SpeechStyle, tip: QPointF | None = None
) -> None:
    """`tip` is where the bubble's tail ends, above or below the box."""
    bubble, tail = QPainterPath(), QPainterPath()
    bubble.addRoundedRect(box, style.radius, style.radius)
    if tip is not None:
        y = box.bottom() - 4 if tip.y() > box.bottom() else box.top() + 4
        tail.addPolygon(QPolygonF([QPointF(tip.x() - 18, y), tip, QPointF(tip.x() + 18, y)]))
    painter.setPen(stroke(INK, style.outline))
    painter.setBrush(QColor(PAPER))
    painter.drawPath(bubble.united(tail))
    painter.setFont(font(style.text))
    painter.drawText(box.adjusted(style.inset, 0, -style.inset, 0), _WRAPPED, words)
