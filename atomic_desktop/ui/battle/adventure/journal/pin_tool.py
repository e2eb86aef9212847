"""Pins a page where the GM clicks: to a token, a room or a Space."""

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from atomic_desktop.atomic.commands.adventure.journal import PinPage
from atomic_desktop.atomic.views.pin_places import room_round
from atomic_desktop.board.editing.snapping import on_map
from atomic_desktop.render.paint.screen_marks import draw_tag, faded, pen
from atomic_desktop.render.tokens.pins import PIN_COLOUR
from atomic_desktop.ui.battle.canvas.overlays import draw_ring
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext


class PinTool(Tool):
    hint = "Click a room or a token to pin the page to it · With Shift, one Space"
    cursor = Qt.CursorShape.CrossCursor
    on_pictures = True

    def __init__(self, context: BattleContext, page: int) -> None:
        self._context, self._page = context, page
        self._aim: PinPage | None = None

    def hover(self, pointer: Pointer) -> None:
        board, (x, y) = self._context.encounter.board, pointer.space
        at = x + 0.5, y + 0.5
        if on_map(board, at) != at:
            self._aim = None
        elif not pointer.shift and (token := self._context.token_at(pointer.space)):
            self._aim = PinPage(self._page, at, token.id)
        else:
            walled = room_round(board, at).bounds != (0, 0, board.width, board.height)
            self._aim = PinPage(self._page, at, room=walled and not pointer.shift)
        self._context.canvas.update()

    drag = hover

    def release(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if aim := self._aim:
            self._context.canvas.tools.put_away(self)
            self._context.session.perform(aim)

    def paint(self, painter: QPainter) -> None:
        if (aim := self._aim) is None:
            return
        encounter, (x, y) = self._context.encounter, aim.at
        painter.setPen(pen(PIN_COLOUR, 2, True))
        painter.setBrush(faded(PIN_COLOUR, 40))
        if token := encounter.tokens.get(aim.token or 0):
            draw_ring(painter, token.body, PIN_COLOUR)
        elif aim.room:
            corners = shapely.get_coordinates(room_round(encounter.board, aim.at).exterior)
            painter.drawPolygon(QPolygonF([QPointF(*each) for each in corners.tolist()]))
        else:
            painter.drawRect(QRectF(x - 0.5, y - 0.5, 1, 1))
        what = token.name[:40] if token else "this room" if aim.room else "this Space"
        draw_tag(painter, (x, y - 1), f"Pin to {what}", PIN_COLOUR)
