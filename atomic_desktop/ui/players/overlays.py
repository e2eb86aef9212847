"""Overlays on the players' map. They are values, so only one that changed is repainted."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from atomic_desktop.board.model.spaces import Body
from atomic_desktop.render.paint.screen_marks import INK, PAPER, Colour, faded, font, stroke

MUTED = "#b4bccb"
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_MARGIN = 28


class Overlay(NamedTuple):
    """One overlay, painted by `draw(painter, box, *details)` in page coordinates."""

    box: QRectF
    draw: Callable[..., None]
    details: tuple[Any, ...] = ()

    @property
    def extent(self) -> QRectF:
        """The box with a margin for an outline, shadow or tail."""
        return self.box.adjusted(-26, -26, 26, 26)


class OverlayPage(NamedTuple):
    room: QRectF
    """The page without the turn bar."""
    spaces: QTransform
    """The transform from Spaces to the page."""

    def box_of(self, body: Body) -> QRectF:
        return self.spaces.mapRect(QRectF(body.x, body.y, body.size, body.size))

    def kept_in(self, box: QRectF) -> QRectF:
        room = self.room.adjusted(8, 8, -8, -8)
        x = max(min(box.left(), room.right() - box.width()), room.left())
        y = max(min(box.top(), room.bottom() - box.height()), room.top())
        return QRectF(x, y, box.width(), box.height())

    def aside(
        self, wide: float, high: float, places: list[tuple[float, float]], busy: list[QRectF]
    ) -> QRectF:
        """A box at the place that covers least of `busy`.

        (0, 0) is top left, (1, 1) bottom right.
        """
        free = self.room.adjusted(_MARGIN, _MARGIN, -_MARGIN - wide, -_MARGIN - high)
        boxes = [
            QRectF(free.x() + x * free.width(), free.y() + y * free.height(), wide, high)
            for x, y in places
        ]
        return min(boxes, key=lambda box: sum(map(box.intersects, busy)))


def width_of(text: str, size: int) -> float:
    return QFontMetricsF(font(size)).horizontalAdvance(text) + 4


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: Colour = PAPER,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Draws one line of text, elided to fit."""
    line = " ".join(text.split())
    line = QFontMetricsF(font(size)).elidedText(line, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font(size))
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, line)


def draw_panel(painter: QPainter, box: QRectF, edge: Colour, radius: float = 22) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded("black", 70))
    painter.drawRoundedRect(box.adjusted(-5, -1, 5, 10), radius + 5, radius + 5)
    painter.setPen(stroke(edge, 3))
    painter.setBrush(faded(INK, 242))
    painter.drawRoundedRect(box, radius, radius)


def tag(page: OverlayPage, over: QRectF, text: str, size: int, colour: str) -> Overlay:
    """A label in a rounded box, above `over`."""
    wide, high = min(width_of(text, size), 700) + 0.8 * size, 1.36 * size
    box = QRectF(over.center().x() - wide / 2, over.top() - high - 6, wide, high)
    return Overlay(page.kept_in(box), _draw_tag, (text, size, colour))


def _draw_tag(painter: QPainter, box: QRectF, text: str, size: int, colour: str) -> None:
    draw_panel(painter, box, colour, box.height() / 2.6)
    write(painter, box, text, size, colour, CENTRE)
