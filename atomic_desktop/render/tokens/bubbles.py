"""What happened to a token, in a bubble that lies on it or points to it."""

from collections.abc import Iterable, Mapping
from itertools import product
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from atomic_desktop.atomic.views.step_summary import TargetSummary
from atomic_desktop.render.paint.colours import GOLD, GREEN, RED
from atomic_desktop.render.paint.screen_marks import INK, PAPER, font, stroke
from atomic_desktop.render.tokens.decorations import draw_text

_MOST = 24
_SMALL = 0.68
"""Of the lines after the first."""
_STEPS = sorted(product((0, -1, 1, -2, 2, -3, 3), repeat=2), key=lambda step: hypot(*step))[1:]
_COLOURS = {
    "damage": RED, "fumble": RED, "healing": GREEN, "hit": GREEN, "critical": GOLD, "heading": GOLD,
}  # fmt: skip


class Bubble(NamedTuple):
    box: QRectF
    token: QRectF
    shouts: tuple[str, ...]
    size: int
    colour: str

    @property
    def fits(self) -> bool:
        return self.token.contains(self.box)

    @property
    def extent(self) -> QRectF:
        """The box round the bubble and its tail."""
        return self.box.united(self.token)


def colour_of(mood: str) -> str:
    return _COLOURS.get(mood, PAPER)


def bubbles(
    tallies: Iterable[TargetSummary], tokens: Mapping[int, QRectF], room: QRectF, size: int
) -> list[Bubble]:
    """`tokens` are the boxes of those on the map."""
    here = [it for it in tallies if it.token in tokens and room.intersects(tokens[it.token])]
    loose = []
    for tally in here[:_MOST]:
        token, shouts = tokens[tally.token], tuple(tally.shouts)
        lines = _sized(shouts, size)
        wide = max(QFontMetricsF(font(tall)).horizontalAdvance(text) for text, tall in lines)
        box = QRectF(0, 0, wide + 0.45 * size, sum(1.15 * tall for _, tall in lines) + 0.1 * size)
        box.moveCenter(token.center())
        loose.append(Bubble(box, token, shouts, size, colour_of(tally.mood)))
    placed: list[Bubble] = []
    for bubble in sorted(loose, key=lambda it: not it.fits):
        if not bubble.fits or any(bubble.box.intersects(other.box) for other in placed):
            bubble = bubble._replace(box=_beside(bubble, placed, tokens.values(), room))
        placed.append(bubble)
    return placed


def _beside(bubble: Bubble, placed: list[Bubble], tokens: Iterable[QRectF], room: QRectF) -> QRectF:
    """The place near its token that covers least."""
    box, token, gap = bubble.box, bubble.token, 0.6 * bubble.size
    first = (box.size() + token.size()) / 2

    def away(steps: int, touching: float) -> float:
        return steps and (touching + gap) * (abs(steps) + 1) / 2 * (1 if steps > 0 else -1)

    tries = [box.translated(away(x, first.width()), away(y, first.height())) for y, x in _STEPS]
    reach = tries[-1].united(tries[-4])
    near = [it.adjusted(2, 2, -2, 2) for it in tokens if reach.intersects(it)]
    in_the_way = [it for it in near if not it.contains(token.center())]
    in_the_way += [other.box for other in placed]

    def cost(place: QRectF) -> float:
        hidden = sum(place.intersects(other.box) for other in placed) + (not room.contains(place))
        tail = QLineF(place.center(), token.center())
        points = tail.pointAt(0.45), tail.pointAt(0.65)
        crossed = sum(any(map(other.contains, points)) for other in in_the_way)
        covered = sum(map(place.intersects, near))
        return 100 * hidden + 2 * (covered + crossed) + tail.length() / (first.height() + gap)

    return min(tries, key=cost)


def _sized(shouts: tuple[str, ...], size: int) -> list[tuple[str, int]]:
    return [(text, round(_SMALL * size) if at else size) for at, text in enumerate(shouts)]


def draw_bubbles(painter: QPainter, bubbles: Iterable[Bubble]) -> None:
    bubbles = list(bubbles)
    for box, token, _, size, _ in bubbles:
        # It ends well inside its token, so that it cannot be taken for a neighbour's.
        tail = QLineF(token.center(), box.center())
        if tail.length():
            side = tail.normalVector().unitVector()
            half = QPointF(side.dx(), side.dy()) * 0.42 * size
            tip = tail.pointAt(0.12 * token.width() / tail.length())
            painter.setPen(stroke(INK, size / 20))
            painter.setBrush(QColor(PAPER))
            painter.drawPolygon([tip, tail.p2() + half, tail.p2() - half])
    for box, _, shouts, size, colour in bubbles:
        painter.setPen(stroke(colour, size / 12))
        painter.setBrush(QColor(INK))
        painter.drawRoundedRect(box, 0.45 * size, 0.45 * size)
        y = box.y() + 0.05 * size
        for text, tall in _sized(shouts, size):
            line = QRectF(box.x(), y, box.width(), 1.15 * tall)
            draw_text(painter, line, text, tall, colour if tall == size else PAPER)
            y = line.bottom()
