"""The pins of the GM's journal. The painter's unit is one Space."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from atomic_desktop.atomic.views.types import PinView
from atomic_desktop.board.geometry.cache import Memo, owned_cache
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
    return pin_box(pin, scale, open=open).adjusted(-0.3, -0.3, 0.15, 0.15)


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


class PinSprites:
    """The pins as ready-made pictures, for one zoom at a time."""

    def __init__(self) -> None:
        self._scale = 0.0, 0.0
        self._made: Memo[tuple[str, bool, bool], tuple[QPoint, QImage]] = Memo(1)

    def draw(
        self,
        painter: QPainter,
        pins: Iterable[PinView],
        area: QRect,
        scale: tuple[float, float],
        *,
        open: bool,
    ) -> None:
        """In device pixels from the map's corner. `scale` is pixels to a Space, and their ratio."""
        if scale != self._scale:
            self._scale = scale
            # About as many as a screen holds at this zoom.
            self._made = Memo(32 + round(1e6 / scale[0] ** 2))
        pixels = scale[0]
        across, down = (round(8 * pixels), round(4 * pixels)) if open else (round(pixels),) * 2
        near = area.adjusted(-across, -down, across, down)
        left, top, right, bottom = near.left(), near.top(), near.right(), near.bottom()
        for pin in pins:
            x, y = round(pin.at[0] * pixels), round(pin.at[1] * pixels)
            if left <= x <= right and top <= y <= bottom:
                key = pin.text if open else "", pin.note, pin.on_token
                corner, image = self._made.get(key) or self._made.keep(key, self._make(pin, open))
                painter.drawImage(x + corner.x(), y + corner.y(), image)

    def _make(self, pin: PinView, open: bool) -> tuple[QPoint, QImage]:
        (pixels, ratio), pin = self._scale, replace(pin, at=(0, 0))
        zoom = QTransform.fromScale(pixels, pixels)
        box = zoom.mapRect(pin_extent(pin, pixels / ratio, open=open)).toAlignedRect()
        image = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(zoom * QTransform.fromTranslate(-box.x(), -box.y()))
            draw_page_pin(painter, pin, pixels / ratio, open=open)
        return box.topLeft(), image
