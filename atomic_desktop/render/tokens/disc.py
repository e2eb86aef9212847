"""A token: its disc, art or icon, health ring and state."""

from functools import lru_cache
from math import cos, sin, tau

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from atomic_desktop.atomic.model.token import FOES, PARTY
from atomic_desktop.atomic.views.types import TokenView
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.pictures import decode, measure
from atomic_desktop.render.paint.colours import GREY, side_colour
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, PAPER, faded, pixels_per_unit, stroke

_LARGEST_ART = 2048
"""Pixels across. The app stores far less, and a small file can unpack to gigabytes."""
_STATE_ICONS = {
    "unconscious": "sleep",
    "dying": "heart-pulse",
    "dead": "close-thick",
    "out": "close-thick",
    "surrendered": "flag-variant",
    "fled": "run-fast",
    "fallen": "arrow-down-bold",
}
_CENTRE = QPointF(0, 0)
_FACE = 0.7


def draw_token(painter: QPainter, token: TokenView, box: QRectF) -> None:
    """Draws a token in the box. The party is round, foes spiked and other sides eight-sided."""
    colour = QColor(side_colour(token.side))
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.translate(box.center())
    painter.scale(box.width() / 2.1, box.height() / 2.1)
    if token.hidden or token.unseen:
        painter.setOpacity(painter.opacity() * 0.62)
    _draw_rim(painter, token.side, colour.darker(260 if token.state else 165))
    _draw_face(painter, token, colour)
    if token.state:
        painter.setBrush(faded(INK, 150))
        painter.drawEllipse(_CENTRE, _FACE, _FACE)
        mark = _STATE_ICONS.get(token.state, "pause")
        draw_icon(
            painter, mark, QRectF(-0.5, -0.5, 1, 1), "#ffb4ab" if token.state == "dying" else PAPER
        )
    if token.health > 0:
        ring = stroke(GREY if token.state else colour.lighter(112), 0.17, flat=True)
        if token.hidden or token.unseen:
            ring.setDashPattern([2, 1])
        painter.setPen(ring)
        # However little is left, some shows; however little is lost, that shows too.
        share = 1 if token.health == 1 else min(max(token.health, 0.03), 0.97)
        painter.drawArc(QRectF(-0.8, -0.8, 1.6, 1.6), 90 * 16, -round(share * 360 * 16))
    painter.restore()


def _draw_rim(painter: QPainter, side: str, colour: QColor) -> None:
    painter.setPen(stroke(INK, 0.05))
    painter.setBrush(colour)
    if side == PARTY:
        painter.drawEllipse(_CENTRE, 0.97, 0.97)
    else:
        painter.drawPolygon(_star(24, 0.88, 1.08) if side == FOES else _star(8, 1.04, 1.04))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(INK))
    painter.drawEllipse(_CENTRE, 0.9, 0.9)


def _draw_face(painter: QPainter, token: TokenView, colour: QColor) -> None:
    pixels = 64 if pixels_per_unit(painter) < 44 else 512
    art = _portrait(token.art, pixels) if token.art else None
    if art and not art.isNull():
        brush, step = QBrush(art), 2 * _FACE / pixels
        brush.setTransform(QTransform(step, 0, 0, step, -_FACE, -_FACE))
        painter.setBrush(brush)
        painter.drawEllipse(_CENTRE, _FACE, _FACE)
        return
    glow = QRadialGradient(QPointF(-0.2, -0.3), 1.1)
    glow.setColorAt(0, colour.darker(185))
    glow.setColorAt(1, colour.darker(380))
    painter.setBrush(glow)
    painter.drawEllipse(_CENTRE, _FACE, _FACE)
    ink = faded(PAPER, 70 if token.state else 255)
    draw_icon(painter, token.icon, QRectF(-0.52, -0.52, 1.04, 1.04), ink)


@lru_cache(maxsize=2)
def _star(corners: int, inner: float, outer: float) -> QPolygonF:
    turns = [((n + 0.5) * tau / corners, outer if n % 2 else inner) for n in range(corners)]
    return QPolygonF([QPointF(far * cos(turn), far * sin(turn)) for turn, far in turns])


@owned_cache(64)
def _portrait(art: Blob, pixels: int) -> QImage:
    """The middle square of the art. Null if it cannot be read, and then the icon stands in."""
    try:
        if max(measure(art.data)) > _LARGEST_ART:
            return QImage()
        image = decode(art.data)
    except FileError:
        return QImage()
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    return square.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)
