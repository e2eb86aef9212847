"""What the Play tools draw on the map."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPolygonF

from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.views.gm import token_view
from atomic_desktop.board.model.spaces import Body, Point, Space
from atomic_desktop.board.sight.line_of_effect import LineOfEffect, Verdict
from atomic_desktop.render.paint.colours import GOLD, GREEN, RED
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, PAPER, draw_tag, faded, pen, tag_box
from atomic_desktop.render.tokens.disc import draw_token

KNOB = 0.24
"""The radius of the mark on a door."""


def box_of(body: Body) -> QRectF:
    return QRectF(body.x, body.y, body.size, body.size)


def draw_ghost(painter: QPainter, token: Token, space: Space) -> None:
    view = token_view(token)
    body = view.body.at(space)
    painter.save()
    painter.setOpacity(0.75)
    draw_token(painter, replace(view, body=body), box_of(body).adjusted(0.06, 0.06, -0.06, -0.06))
    painter.restore()


def draw_ring(painter: QPainter, body: Body, colour: str, *, dashed: bool = False) -> None:
    painter.setPen(pen(colour, 3, dashed))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(box_of(body).adjusted(-0.04, -0.04, 0.04, 0.04))


def draw_knob(painter: QPainter, at: Point) -> None:
    """Marks a door that a click would open."""
    painter.setPen(pen(PAPER, 1.5))
    painter.setBrush(QColor(INK))
    painter.drawEllipse(QPointF(*at), KNOB, KNOB)
    draw_icon(painter, "door", QRectF(at[0] - 0.19, at[1] - 0.19, 0.38, 0.38), PAPER)


def draw_path(painter: QPainter, body: Body, spaces: tuple[Space, ...], colour: str) -> None:
    points = [QPointF(*body.at(space).centre) for space in (body.space, *spaces)]
    for line in (pen(faded(INK, 170), 7), pen(colour, 3.5)):
        painter.setPen(line)
        painter.drawPolyline(QPolygonF(points))
    painter.setPen(pen(colour, 9))
    for point in points[1:-1]:
        painter.drawPoint(point)


def draw_lines(painter: QPainter, sight: LineOfEffect) -> None:
    """Draws the lines of an attack: free ones solid, and impeded ones dashed."""
    for start, end, impeded in sight.lines:
        for line in (pen(faded(INK, 110), 5), pen(RED if impeded else GREEN, 2.5, impeded)):
            painter.setPen(line)
            painter.drawLine(QLineF(*start, *end))


def name_lines(painter: QPainter, sight: LineOfEffect, bodies: Iterable[Body]) -> None:
    """Labels each line of an attack, at a point that no token or other label covers."""
    to_screen = painter.worldTransform()
    taken = [to_screen.mapRect(box_of(body)) for body in bodies]
    taken += [QRectF(box.center().x() - 45, box.bottom(), 90, 12) for box in taken]
    for start, end, impeded in sorted(sight.lines, key=lambda line: not line[2]):
        line, word = QLineF(*start, *end), "impeded" if impeded else "free"
        for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8):
            at = line.pointAt(share)
            box = tag_box(to_screen.map(at), word)
            if not any(map(box.intersects, taken)):
                draw_tag(painter, (at.x(), at.y()), word, RED if impeded else GREEN)
                taken.append(box)
                break


def draw_leader(painter: QPainter, body: Body, card: QRect) -> None:
    """Joins a token to its attack card, if the card is far away. `card` is in pixels."""
    box = painter.worldTransform().mapRect(box_of(body))
    start = box.center()
    x, y = (
        min(max(start.x(), card.left() + 8), card.right() - 8),
        min(max(start.y(), card.top() + 8), card.bottom() - 8),
    )
    line, rim = QLineF(start, QPointF(x, y)), 0.56 * box.width()
    if line.length() > rim + 56:
        line.setP1(line.pointAt(rim / line.length()))
        for stroke in (pen(faded(INK, 170), 4), pen(PAPER, 1.5)):
            painter.setPen(stroke)
            painter.drawLine(painter.worldTransform().inverted()[0].map(line))


def tiles_of(spaces: Iterable[Space]) -> list[QRectF]:
    """A square for each Space, inset so that neighbours can be told apart."""
    return [QRectF(x + 0.04, y + 0.04, 0.92, 0.92) for x, y in spaces]


def verdict_shapes(verdicts: Mapping[Space, Verdict]) -> dict[Verdict, QPainterPath]:
    shapes: dict[Verdict, QPainterPath] = {}
    for (x, y), verdict in verdicts.items():
        shapes.setdefault(verdict, QPainterPath()).addRect(x, y, 1, 1)
    return shapes


def draw_verdicts(painter: QPainter, shapes: Mapping[Verdict, QPainterPath]) -> None:
    """Tints Spaces by their line of effect: Clear plain, Cover striped, blocked dark."""
    tints = {"clear": faded(GREEN, 38), "cover": faded(GOLD, 34), "blocked": QColor(20, 0, 0, 110)}
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for verdict, shape in shapes.items():
        painter.fillPath(shape, tints[verdict])
        if verdict == "cover":
            painter.fillPath(shape, QBrush(faded(GOLD, 130), Qt.BrushStyle.BDiagPattern))
    painter.restore()


def rim_of(spaces: frozenset[Space]) -> list[QLineF]:
    """The outline of a set of Spaces."""
    rim = []
    for x, y in spaces:
        for step in (0, 1):
            if (x + 2 * step - 1, y) not in spaces:
                rim.append(QLineF(x + step, y, x + step, y + 1))
            if (x, y + 2 * step - 1) not in spaces:
                rim.append(QLineF(x, y + step, x + 1, y + step))
    return rim
