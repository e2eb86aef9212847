"""The pins of the GM's journal. The painter's unit is one Space."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from atomic_desktop.atomic.views.types import PinView
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.render.map.labels import draw_pin, words
from atomic_desktop.render.paint.screen_marks import faded, stroke

PIN_COLOUR = "#f1dd8f"


@owned_cache(1024)
def _words(pin: PinView) -> QPainterPath:
    return words(pin.text, 0.36, 26)


def pin_radius(pin: PinView, scale: float) -> float:
    """Large enough to see and to click, with `scale` pixels to a Space."""
    return min(max(0.2, 7 / scale), 0.3) if pin.on_token else min(max(0.3, 9 / scale), 0.6)


def pin_box(pin: PinView, scale: float, *, open: bool) -> QRectF:
    """Where a pin lies. An open one shows its page's title, or all of a note."""
    if open and pin.text and not pin.on_token:
        return _words(pin).boundingRect().adjusted(-0.22, -0.18, 0.22, 0.18).translated(*pin.at)
    radius = pin_radius(pin, scale)
    return QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(*pin.at)


def pin_extent(pin: PinView, scale: float, *, open: bool) -> QRectF:
    """All that `draw_page_pin` may touch."""
    return pin_box(pin, scale, open=open).adjusted(-0.25, -0.25, 0.05, 0.05)


def draw_page_pin(painter: QPainter, pin: PinView, scale: float, *, open: bool) -> None:
    icon = "note-text" if pin.note else "book-open-variant"
    if not (open and pin.text) or pin.on_token:
        draw_pin(painter, icon, pin.at, PIN_COLOUR, pin_radius(pin, scale))
        return
    box = pin_box(pin, scale, open=True)
    painter.setPen(stroke("#6b5716", 0.03))
    painter.setBrush(faded(PIN_COLOUR, 235))
    painter.drawRoundedRect(box, 0.08, 0.08)
    painter.fillPath(_words(pin).translated(QPointF(*pin.at)), QColor("#2b2308"))
    draw_pin(painter, icon, (box.left(), box.top()), PIN_COLOUR, 0.19)
