"""The strip along the top: the round, whose turn it is, who is next, and who comes after."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from atomic_desktop.atomic.views.public_types import PlayersView
from atomic_desktop.atomic.views.types import TokenView
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, PAPER, font, stroke
from atomic_desktop.render.tokens.decorations import short_name
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.players.overlays import CENTRE, MUTED, Overlay, width_of, write
from atomic_desktop.ui.players.viewport import BAR

_ROUND, _LATER = 150, 124


def turn_bar(players: PlayersView, width: float) -> list[Overlay]:
    if players.round is None:
        return []
    overlays = [Overlay(QRectF(0, 0, width, BAR), _draw_strip, (players.round,))]
    x, most = float(_ROUND), min((width - _ROUND) / 2 - 20, 860)
    if acting := players.acting:
        wide = min(max(width_of(acting.name, 50), width_of(_about(acting), 26)) + 150, most)
        overlays.append(Overlay(QRectF(x, 10, wide, BAR - 22), _draw_acting, (_face(acting),)))
        x += wide + 26
    if coming := players.next:
        wide = min(max(width_of(coming.name, 40), 90) + 100, most)
        overlays.append(Overlay(QRectF(x, 10, wide, BAR - 22), _draw_next, (_face(coming),)))
        x += wide + 30
    later = _later(players)[: max(int((width - x - 12) // _LATER), 0)]
    x = width - 12 - len(later) * _LATER
    for place, token in enumerate(later):
        box = QRectF(x + place * _LATER, 10, _LATER, BAR - 22)
        overlays.append(Overlay(box, _draw_later, (_face(token),)))
    return overlays


def _later(players: PlayersView) -> list[TokenView]:
    ids, named = [token.id for token in players.order], (players.acting, players.next)
    shown = [token.id for token in named if token]
    start = ids.index(shown[-1]) if shown and shown[-1] in ids else 0
    order = players.order[start:] + players.order[:start]
    return [t for t in order if t.id not in shown and t.state in ("", "dying", "unconscious")]


def _face(token: TokenView) -> TokenView:
    """The token without its position, so that a move does not repaint the bar."""
    return replace(token, body=Body(0, 0))


def _about(token: TokenView) -> str:
    state = token.state.title() or "Acting"
    return " · ".join(filter(None, [state, token.health_text, *(b.text for b in token.badges)]))


def _draw_strip(painter: QPainter, box: QRectF, number: int) -> None:
    painter.fillRect(box, QColor(INK))
    painter.setPen(stroke("#3a404d", 2))
    painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))
    write(painter, QRectF(0, 14, _ROUND, 30), "Round", 26, MUTED, CENTRE)
    write(painter, QRectF(0, 44, _ROUND, 66), str(number), 62, PAPER, CENTRE)


def _draw_acting(painter: QPainter, box: QRectF, token: TokenView) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(GOLD))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    draw_token(painter, token, QRectF(box.x() + 4, box.y() + 4, 94, 94))
    write(painter, box.adjusted(114, 6, -34, -38), token.name, 50, INK)
    write(painter, box.adjusted(116, 62, -32, -8), _about(token), 26, "#3d2f0c")


def _draw_next(painter: QPainter, box: QRectF, token: TokenView) -> None:
    draw_token(painter, token, QRectF(box.x(), box.y() + 11, 80, 80))
    write(painter, box.adjusted(96, 8, 0, -62), "Next", 26, MUTED)
    write(painter, box.adjusted(96, 40, 0, -10), token.name, 40)


def _draw_later(painter: QPainter, box: QRectF, token: TokenView) -> None:
    draw_token(painter, token, QRectF(box.center().x() - 34, box.y() + 2, 68, 68))
    name = short_name(token, QFontMetricsF(font(22)), box.width() - 10)
    write(painter, box.adjusted(4, 72, -4, 0), name, 22, MUTED, CENTRE)
