"""Answering "where does it go?" on the map."""

from math import dist

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from atomic_desktop.atomic.pushing import Where
from atomic_desktop.board.spaces import Space
from atomic_desktop.render.colours import GOLD, RED
from atomic_desktop.render.marks import INK, PAPER, draw_tag, faded, fill_spaces, pen
from atomic_desktop.ui.battle.play.drawing import draw_ghost, draw_path
from atomic_desktop.ui.battle.table import Table
from atomic_desktop.ui.battle.tools.base import Pointer, Tool
from atomic_desktop.ui.battle.tools.move import STEP_KEYS


class WhereTool(Tool):
    hint = "Click a marked Space, or arrows and Enter"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, table: Table, question: Where) -> None:
        self._table, self.question = table, question
        self._token = table.encounter.tokens[question.token]
        self._at: Space = self._token.space

    def _nearest(self, pointer: Pointer) -> Space | None:
        body = self._token.body
        space = min(self.question.options, key=lambda each: dist(body.at(each).centre, pointer.at))
        return space if dist(body.at(space).centre, pointer.at) <= 0.75 * body.size else None

    def hover(self, pointer: Pointer) -> None:
        self._point_at(self._nearest(pointer) or self._at)

    def press(self, pointer: Pointer) -> None:
        if space := self._nearest(pointer):
            self._table.session.answer(space)

    def double_click(self, pointer: Pointer) -> None:
        """The second half of a double click on the target must not answer "stay"."""

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._table.session.answer(self._at)
        elif direction := STEP_KEYS.get(event.key()):
            self._point_at((self._at[0] + direction[0], self._at[1] + direction[1]))
        else:
            return False
        return True

    def _point_at(self, space: Space) -> None:
        if space != self._at:
            self._at = space
            self._table.canvas.update()

    def paint_under(self, painter: QPainter) -> None:
        body, falls = self._token.body, self.question.falls
        for spaces, colour in ((self.question.options.keys() - falls, GOLD), (falls, RED)):
            if spaces:
                covered = [space for each in spaces for space in body.at(each).spaces]
                fill_spaces(painter, covered, faded(colour, 95))

    def paint(self, painter: QPainter) -> None:
        body, at, falls = self._token.body, self._at, self.question.falls
        painter.setPen(pen(INK, 1.5))
        painter.setBrush(QColor(GOLD))
        for space in self.question.options.keys() - falls - {at, body.space}:
            painter.drawEllipse(QPointF(*body.at(space).centre), 0.11, 0.11)
        for space in falls - {at}:
            draw_tag(painter, body.at(space).centre, "fall", RED)
        if at != body.space:
            draw_path(painter, body, (at,), RED if at in falls else GOLD)
            draw_ghost(painter, self._token, at)
        if text := self.question.options.get(at, "Not there"):
            draw_tag(
                painter, (body.at(at).centre[0], at[1] - 0.25), text, RED if at in falls else PAPER
            )
