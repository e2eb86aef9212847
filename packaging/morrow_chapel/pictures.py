"""Paints the village at dusk, and the drawing that is a handout."""

from collections.abc import Callable, Iterable
from math import sin
from random import Random

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QImageWriter,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRadialGradient,
)

from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.blob import Blob

WIDTH, HEIGHT = 1600, 900
_SHORE = 740
_LAMP, _GRAVE_LIGHT = "#ffc46b", "#8fffc7"


def _painted(width: int, height: int, paint: Callable[[QPainter, Random], None]) -> Blob:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        paint(painter, Random(13))
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"webp")
    writer.setQuality(85)
    if not writer.write(image):
        raise OSError(writer.errorString())
    return Blob.of(bytes(buffer.data().data()))


def _faint(name: str, alpha: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(alpha)
    return colour


def _fade(top: float, bottom: float, *colours: str | QColor) -> QBrush:
    gradient = QLinearGradient(0, top, 0, bottom)
    for at, colour in enumerate(colours):
        gradient.setColorAt(at / (len(colours) - 1), QColor(colour))
    return QBrush(gradient)


def _shape(painter: QPainter, fill: str | QBrush, points: Iterable[Point]) -> None:
    painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)
    painter.drawPolygon(QPolygonF([QPointF(*point) for point in points]))


def _glow(painter: QPainter, at: Point, size: Point, colour: str, alpha: float) -> None:
    gradient = QRadialGradient(0, 0, 1)
    for stop, share in (0, 1), (0.35, 0.45), (0.7, 0.1), (1, 0):
        gradient.setColorAt(stop, _faint(colour, alpha * share))
    painter.save()
    painter.translate(*at)
    painter.scale(*size)
    painter.fillRect(QRectF(-1, -1, 2, 2), gradient)
    painter.restore()


def _sky(painter: QPainter, random: Random) -> None:
    dusk = _fade(0, 600, "#0d1230", "#1f2752", "#4b3f6e", "#a8627a", "#f2a672")
    painter.fillRect(0, 0, WIDTH, HEIGHT, dusk)
    for _ in range(220):
        x, y, size = random.uniform(0, WIDTH), random.uniform(0, 360), random.uniform(0.6, 1.7)
        painter.setBrush(_faint("#ffffff", random.uniform(0.3, 1) * (1 - y / 360)))
        painter.drawEllipse(QPointF(x, y), size, size)
    _glow(painter, (330, 560), (700, 260), "#ffc98a", 0.6)
    _glow(painter, (1130, 235), (400, 400), "#dfe8ff", 0.55)
    painter.setBrush(_fade(110, 360, "#fbf7e4", "#e6d5bd"))
    painter.drawEllipse(QPointF(1130, 235), 125, 125)
    for x, y, size in (1075, 185, 46), (1185, 200, 34), (1060, 270, 30), (1170, 280, 48):
        _glow(painter, (x, y), (size, size), "#a9a3a8", 0.4)
    for _ in range(26):
        at = random.uniform(0, WIDTH), random.uniform(220, 470)
        colour = "#f5b08f" if at[1] > 370 else "#39355f"
        _glow(painter, at, (random.uniform(160, 380), random.uniform(8, 20)), colour, 0.5)


def _ridge(painter: QPainter, height: Callable[[float], float], fill: QBrush) -> None:
    crest = [(x, height(x)) for x in range(0, WIDTH + 1, 4)]
    _shape(painter, fill, [*crest, (WIDTH, _SHORE), (0, _SHORE)])


def _hill(x: float) -> float:
    return 660 - 250 / (1 + ((x - 1150) / 370) ** 4) + 4 * sin(x / 41)


def _fir(painter: QPainter, x: float, y: float, tall: float, colour: str) -> None:
    for tier in range(5):
        top, half = y - tall * (1 - tier * 0.16), tall * (0.09 + tier * 0.04)
        foot = top + tall * 0.36
        _shape(painter, colour, [(x, top), (x + half, foot), (x - half, foot)])


def _chapel(painter: QPainter, random: Random) -> None:
    stone = "#161a33"
    nave = [(1010, 425), (1010, 352), (1002, 352), (1032, 305), (1165, 305), (1165, 425)]
    tower = [(1155, 425), (1158, 240), (1150, 240), (1186, 140), (1222, 240), (1214, 240)]
    _shape(painter, stone, nave)
    _shape(painter, stone, [*tower, (1218, 370), (1232, 392), (1232, 425)])
    painter.fillRect(QRectF(1184.5, 116, 3, 30), QColor(stone))
    _shape(painter, stone, [(1186, 118), (1206, 123), (1186, 128)])
    for x, y in (1042, 362), (1082, 362), (1122, 362), (1186, 254):
        _glow(painter, (x, y + 18), (55, 55), _GRAVE_LIGHT, 0.45)
        arch = [(x, y), (x + 8, y + 11), (x + 8, y + 36), (x - 8, y + 36), (x - 8, y + 11)]
        _shape(painter, _GRAVE_LIGHT, arch)
    for x in (*range(890, 1000, 23), *range(1256, 1400, 25)):
        tall = random.uniform(14, 24)
        painter.save()
        painter.translate(x, _hill(x) + 4)
        painter.rotate(random.uniform(-12, 12))
        painter.setBrush(QColor(stone))
        painter.drawRoundedRect(QRectF(-5, -tall, 10, tall + 6), 5, 5)
        painter.restore()
    lane = QPainterPath(QPointF(1090, 420))
    lane.cubicTo(1190, 490, 900, 490, 985, 555)
    lane.cubicTo(1040, 610, 850, 630, 760, 700)
    lane.lineTo(850, 700)
    lane.cubicTo(920, 640, 1085, 615, 1008, 550)
    lane.cubicTo(935, 495, 1215, 495, 1097, 420)
    painter.fillPath(lane, _faint("#a79cc0", 0.28))


def _house(painter: QPainter, random: Random, x: float, y: float, wide: float, wall: str) -> None:
    """A gable end whose bottom left corner is at x, y."""
    eaves = y - wide * random.uniform(0.55, 0.85)
    peak, middle, flue = eaves - wide * 0.55, x + wide / 2, x + wide * 0.72
    for puff in range(9):
        at = flue + puff**1.7 * 2.2, peak - puff * 12
        _glow(painter, at, (12 + puff * 5, 14 + puff * 2), "#cbb6cf", 0.2 - puff * 0.018)
    painter.fillRect(QRectF(flue - 5, peak + 4, wide * 0.11, wide * 0.4), QColor("#11132a"))
    _shape(painter, wall, [(x, y), (x, eaves), (middle, peak), (x + wide, eaves), (x + wide, y)])
    left, right = (x - 9, eaves + 8), (x + wide + 9, eaves + 8)
    _shape(painter, "#11132a", [left, (middle, peak - 9), right, (middle, peak + 7)])
    pane = wide * 0.13
    for across, top in (0.22, eaves + pane), (0.65, eaves + pane), (0.435, eaves - pane * 1.6):
        if random.random() < 0.75:
            window = QRectF(x + wide * across, top, pane, pane * 1.3)
            centre = window.center()
            _glow(painter, (centre.x(), centre.y()), (pane * 3.4, pane * 3.4), _LAMP, 0.45)
            painter.fillRect(window, QColor(_LAMP))
            painter.fillRect(QRectF(centre.x() - 0.7, top, 1.4, pane * 1.3), QColor(wall))
            painter.fillRect(QRectF(window.left(), centre.y() - 0.7, pane, 1.4), QColor(wall))


def _mere(painter: QPainter, random: Random) -> None:
    """Mirrors what is painted so far, in ripples."""
    canvas = painter.device()
    assert isinstance(canvas, QImage)
    above = canvas.copy()
    for down in range(HEIGHT - _SHORE):
        ripple = round(sin(down * 0.9) * (1 + down / 22) + random.uniform(-2, 2))
        line = QRectF(ripple - 12, _SHORE + down, WIDTH + 24, 1)
        painter.drawImage(line, above, QRectF(0, _SHORE - 1 - down * 2, WIDTH, 1))
    water = _fade(_SHORE, HEIGHT, _faint("#3a4278", 0.35), _faint("#080b20", 0.75))
    painter.fillRect(0, _SHORE, WIDTH, HEIGHT, water)
    for x in (*range(0, 230, 5), *range(1340, WIDTH, 5)):
        tall, lean = random.uniform(30, 70) + abs(x - 800) / 2 - 280, random.uniform(-22, 22)
        _shape(painter, "#070918", [(x - 3, HEIGHT), (x + lean, HEIGHT - tall), (x + 3, HEIGHT)])


def _village(painter: QPainter, random: Random) -> None:
    _sky(painter, random)
    far, near = _fade(440, 620, "#74567f", "#b9798a"), _fade(510, 680, "#493f6c", "#7c5c83")
    _ridge(painter, lambda x: 490 + 34 * sin(x / 170) + 13 * sin(x / 61 + 1), far)
    _ridge(painter, lambda x: 555 + 28 * sin(x / 210 + 3) + 8 * sin(x / 47), near)
    _ridge(painter, _hill, _fade(400, _SHORE, "#161a33", "#2c2d52"))
    _chapel(painter, random)
    for x in sorted((random.uniform(1150, WIDTH) for _ in range(46)), reverse=True):
        _fir(
            painter, x, random.uniform(max(_hill(x), 590), 720), random.uniform(60, 120), "#181b38"
        )
    for _ in range(14):
        at = random.uniform(0, WIDTH), random.uniform(600, 700)
        _glow(painter, at, (380, 42), "#b5a3cf", 0.22)
    for x in range(120, 760, 92):
        _house(painter, random, x + random.uniform(-9, 9), 690, random.uniform(56, 72), "#33305a")
    painter.fillRect(0, 688, WIDTH, 52, _fade(688, _SHORE, _faint("#14162e", 0), "#14162e"))
    for x, wide in (70, 92), (205, 104), (365, 138), (560, 96), (700, 84), (900, 76):
        _house(painter, random, x, _SHORE - 4, wide, "#222344")
    for x, tall in (18, 210), (1440, 170), (1510, 250), (1580, 210), (1030, 110):
        _fir(painter, x, _SHORE, tall, "#0e1026")
    _mere(painter, random)


def _tally(painter: QPainter, random: Random) -> None:
    painter.fillRect(0, 0, 900, 600, QColor("#e6d5ac"))
    for _ in range(70):
        at, size = (random.uniform(0, 900), random.uniform(0, 600)), random.uniform(30, 190)
        _glow(painter, at, (size, size), "#9a7440", 0.13)
    painter.setPen(QPen(QColor("#3b2a1c"), 4, c=Qt.PenCapStyle.RoundCap))
    painter.setBrush(_faint("#6b4c28", 0.3))
    bell = QPainterPath(QPointF(320, 290))
    bell.cubicTo(395, 230, 345, 85, 450, 85)
    bell.cubicTo(555, 85, 505, 230, 580, 290)
    bell.quadTo(450, 325, 320, 290)
    painter.drawPath(bell)
    painter.drawEllipse(QPointF(450, 68), 15, 17)
    painter.drawChord(QRectF(430, 288, 40, 40), 0, -180 * 16)
    painter.drawArc(QRectF(352, 232, 196, 40), 0, -180 * 16)
    for night in range(13):
        x, top = (64 + night * 58, random.uniform(420, 440)) if night < 12 else (790, 458)
        stone = QPainterPath(QPointF(x, 500))
        stone.arcTo(QRectF(x, top, 42, 42), 180, -180)
        stone.lineTo(x + 42, 500)
        painter.drawPath(stone)
        painter.drawLine(QPointF(x - 6, 500), QPointF(x + 48, 501))
        if night < 12:
            painter.drawLine(QPointF(x + 11, 458), QPointF(x + 31, 484))
            painter.drawLine(QPointF(x + 31, 457), QPointF(x + 11, 485))
    painter.setPen(QPen(QColor("#9c2a1e"), 5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(811, 480), 48, 54)


def village() -> Blob:
    return _painted(WIDTH, HEIGHT, _village)


def tally() -> Blob:
    """A bell over thirteen graves, of which twelve are struck out."""
    return _painted(900, 600, _tally)
