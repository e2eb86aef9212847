"""Marks of constant size on the screen, for painters whose unit is one Space."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import hypot

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPainterPath,
    QPen,
    QRegion,
)

from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import Point, Space

Colour = QColor | str
INK = "#14161b"
PAPER = "#f4f1ea"
_SOLID, _ROUND_JOIN = Qt.PenStyle.SolidLine, Qt.PenJoinStyle.RoundJoin
_FLAT, _ROUND = Qt.PenCapStyle.FlatCap, Qt.PenCapStyle.RoundCap


def faded(colour: Colour, alpha: int) -> QColor:
    result = QColor(colour)
    result.setAlpha(alpha)
    return result


def pixels_per_unit(painter: QPainter) -> float:
    """The device pixels to one of the painter's units, however the view is turned."""
    transform = painter.deviceTransform()
    return hypot(transform.m11(), transform.m12())


def stroke(paint: Colour | QBrush, width: float, *, flat: bool = False) -> QPen:
    """A pen whose width is in the painter's unit."""
    brush = QColor(paint) if isinstance(paint, str) else paint
    return QPen(brush, width, _SOLID, _FLAT if flat else _ROUND, _ROUND_JOIN)


def pen(colour: Colour, pixels: float, dashed: bool = False) -> QPen:
    # Qt counts a cosmetic pen's width in the device's own pixels.
    result = stroke(colour, pixels * QGuiApplication.primaryScreen().devicePixelRatio())
    result.setCosmetic(True)
    if dashed:
        result.setDashPattern([3, 2.5])
    return result


@lru_cache(maxsize=64)
def font(pixels: int) -> QFont:
    result = QFont()
    result.setPixelSize(max(pixels, 1))
    result.setWeight(QFont.Weight.DemiBold)
    return result


def tag_box(centre: QPointF, text: str) -> QRectF:
    """The box that `draw_tag` gives this text, in pixels."""
    size = QFontMetricsF(font(12)).size(0, text)
    box = QRectF(0, 0, size.width() + 14, size.height() + 5)
    box.moveCenter(centre)
    return box


def draw_tag(painter: QPainter, at: Point, text: str, colour: Colour = PAPER) -> None:
    """An upright pill, centred on `at` but kept on the screen."""
    box = tag_box(painter.worldTransform().map(QPointF(*at)), text)
    screen = QRectF(painter.window())
    if screen.intersects(box):
        box.moveLeft(max(0, min(box.left(), screen.right() - box.width())))
        box.moveTop(max(0, min(box.top(), screen.bottom() - box.height())))
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(stroke(faded(colour, 150), 1))
    painter.setBrush(faded(INK, 235))
    painter.drawRoundedRect(box, 9, 9)
    painter.setPen(QColor(colour))
    painter.setFont(font(12))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


@owned_cache(16, shared=True)
def _outline(owner: object, spaces: frozenset[Space] | SpaceMask) -> QPainterPath:
    region = QRegion()
    for y, first, end in SpaceMask.of(spaces).runs():
        region += QRect(first, y, end - first, 1)
    path = QPainterPath()
    path.addRegion(region)
    return path.simplified()


def fill_spaces(painter: QPainter, spaces: Iterable[Space], colour: Colour) -> None:
    """Tints the Spaces, with one outline round them all. An opaque colour is thinned."""
    path = _outline(
        painter.device(), spaces if isinstance(spaces, SpaceMask) else frozenset(spaces)
    )
    tint = QColor(colour)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(path, faded(tint, 60) if tint.alpha() == 255 else tint)
    # The dark edge is for floors as pale as the tint.
    painter.strokePath(path, pen(faded(INK, 170), 4.5))
    painter.strokePath(path, pen(faded(tint, 255), 2))
    painter.restore()


@contextmanager
def scaled(painter: QPainter, by: float) -> Iterator[None]:
    before = painter.transform()
    painter.scale(by, by)
    yield
    painter.setTransform(before)
