"""Names for Spaces, as on a chessboard: letters across, and numbers down."""

from math import ceil, floor

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from atomic_desktop.board.model.spaces import Space
from atomic_desktop.render.paint.screen_marks import INK, PAPER, faded, font


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def space_name(space: Space) -> str:
    return f"{column_name(space[0])}{space[1] + 1}"


def draw_coordinates(
    painter: QPainter, room: QRectF, spaces: QTransform, size: tuple[int, int], text: int
) -> None:
    """Along the top and left of the map, or of `room` where the map runs out of it."""
    scale, whole = spaces.m11(), spaces.mapRect(QRectF(0, 0, *size))
    shown, high, wide = whole & room, 1.4 * text, 2.2 * text
    if shown.isEmpty():
        return
    top, left = max(whole.top() - high, room.top()), max(whole.left() - wide, room.left())
    painter.fillRect(QRectF(left, top, shown.right() - left, high), faded(INK, 205))
    painter.fillRect(QRectF(left, top + high, wide, shown.bottom() - top - high), faded(INK, 205))
    painter.setFont(font(text))
    painter.setPen(QColor(PAPER))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip

    def places(start: float, low: float, high: float, room: float) -> list[tuple[int, float]]:
        """The columns or rows to name: every one, or every few where their names would touch."""
        step = ceil(room / scale)
        first = ceil(((low - start) / scale - 0.5) / step) * step
        last = floor((high - start) / scale - 0.5)
        return [(n, start + (n + 0.5) * scale) for n in range(max(first, 0), last + 1, step)]

    for x, at in places(whole.left(), left + wide + 0.3 * text, shown.right(), 1.7 * text):
        painter.drawText(QRectF(at, top, 0, high), flags, column_name(x))
    for y, at in places(whole.top(), top + high + 0.3 * text, shown.bottom(), 1.1 * text):
        painter.drawText(QRectF(left, at, wide, 0), flags, str(y + 1))
