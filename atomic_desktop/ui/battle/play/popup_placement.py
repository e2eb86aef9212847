"""Where the card and the prompt bar float, so that they hide the least of the fight."""

from collections.abc import Iterable
from math import inf

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from atomic_desktop.board.model.spaces import Body
from atomic_desktop.ui.battle.canvas.canvas import Canvas

_EDGE = 6


def area_of(canvas: Canvas, body: Body) -> QRect:
    return canvas.renderer.camera.area((body.x, body.y, body.x + body.size, body.y + body.size))


def kept_in(canvas: Canvas, card: QWidget, x: int, y: int) -> QRect:
    right, bottom = canvas.width() - card.width(), canvas.height() - card.height()
    corner = QPoint(max(min(x, right - _EDGE), _EDGE), max(min(y, bottom - _EDGE), _EDGE))
    return QRect(corner, card.size())


def beside(canvas: Canvas, card: QWidget, near: QRect, lines: QRect, tokens: list[QRect]) -> QRect:
    """A place for the card clear of `near`, if possible with no token on the pointer's way."""
    ring, middle = near.adjusted(-14, -26, 14, 26), near.center()
    xs, ys = [middle.x() - card.width() // 2], [middle.y() - card.height() // 2]
    # In a crowd, the nearest clear place lies a few tokens further out.
    for out in (0, 50, 100, 170, 260, canvas.width()):
        xs += ring.right() + out, ring.left() - card.width() - out
        ys += ring.top() - card.height() - out, ring.bottom() + out
    room, inner = canvas.rect() | near, near.adjusted(2, 2, -2, -2)
    others = [each for each in filter(room.intersects, tokens) if not each.intersects(inner)]

    def harm(box: QRect) -> float:
        over = box & lines
        way = [middle + (box.center() - middle) * (step / 12) for step in range(12)]
        in_reach = box | near
        close = list(filter(in_reach.intersects, others))
        return (
            5000 * box.intersects(near)
            + 300 * sum(map(box.intersects, close))
            + 150 * sum(any(map(each.contains, way)) for each in close)
            + over.width() * over.height() / 60
            + distance(box)
        )

    def distance(box: QRect) -> int:
        return (box.center() - middle).manhattanLength()

    best, least = QRect(), inf
    for box in sorted((kept_in(canvas, card, x, y) for x in xs for y in ys), key=distance):
        if distance(box) >= least:
            break
        if (own := harm(box)) < least:
            best, least = box, own
    return best


def head_or_foot(canvas: Canvas, bar: QWidget, wanted: Iterable[QRect]) -> QRect:
    """A place at the foot of the map, or at the head if that hides less of `wanted`."""
    width = min(max(bar.minimumSizeHint().width(), 440), canvas.width() - 2 * _EDGE)
    height, areas = bar.heightForWidth(width), list(wanted)
    left, tops = (canvas.width() - width) // 2, (canvas.height() - height - 8, 8)
    boxes = (QRect(left, top, width, height) for top in tops)
    return min(boxes, key=lambda box: sum(map(box.intersects, areas)))
