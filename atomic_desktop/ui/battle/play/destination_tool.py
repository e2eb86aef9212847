"""Answering "where does it go?" on the map."""

from math import dist

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from atomic_desktop.atomic.rules.forced_movement import OBSTRUCTED, Where
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.render.paint.colours import GOLD, RED
from atomic_desktop.render.paint.screen_marks import INK, PAPER, draw_tag, faded, fill_spaces, pen
from atomic_desktop.ui.battle.canvas.overlays import draw_ghost, draw_path
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.move_tool import STEP_KEYS

_MOST_DOTS = 1000
_ALTITUDE_KEYS = {"]": 1, "[": -1}


class DestinationTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    part_of_action = True

    def __init__(self, context: BattleContext, question: Where) -> None:
        self._context, self.question = context, question
        self._token = token = context.encounter.tokens[question.token]
        self._at: Space = token.space
        self._altitude = token.altitude
        """The altitude pointed at. If it is not the token's, the push is straight up or down."""
        options, falls = question.options, question.falls
        safe = SpaceMask.of(set(options) - falls if falls else options)
        self._tints = [
            (spaces.covered(token.sheet.size), colour)
            for spaces, colour in ((safe, GOLD), (SpaceMask.of(falls), RED))
            if spaces
        ]
        self._dots = list(safe) if len(safe) <= _MOST_DOTS else []
        self.hint = "Click a marked Space, or arrows and Enter"
        if question.altitudes:
            self.hint = "Click a marked Space · ] is up and [ down, then Enter"
        elif len(options) == 1:
            self.hint = "Enter leaves it there · Shift-click a Space to push it anyway"

    def _nearest(self, pointer: Pointer) -> Space | None:
        body, question = self._token.body, self.question

        def away(space: Space) -> float:
            return dist(body.at(space).centre, pointer.at)

        near = [*question.near(pointer.space, 2 * body.size), *question.obstructed]
        space = min(near, key=away, default=None)
        return space if space and away(space) <= 0.75 * body.size else None

    def hover(self, pointer: Pointer) -> None:
        if space := self._nearest(pointer):
            self._point_at(space, self._token.altitude)

    def press(self, pointer: Pointer) -> None:
        if space := self._nearest(pointer):
            self._point_at(space, self._token.altitude)
            self._answer(pointer.shift)

    def double_click(self, pointer: Pointer) -> None:
        """The second half of a double click on the target must not answer "stay"."""

    def key(self, event: QKeyEvent) -> bool:
        token = self._token
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._answer(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif direction := STEP_KEYS.get(event.key()):
            self._point_at((self._at[0] + direction[0], self._at[1] + direction[1]), token.altitude)
        elif rise := _ALTITUDE_KEYS.get(event.text()):
            if self._altitude + rise in (token.altitude, *self.question.altitudes):
                self._point_at(token.space, self._altitude + rise)
        else:
            return False
        return True

    def _answer(self, anyway: bool) -> None:
        """An obstructed Space is never answered plainly: leaving its refusal would lose the hit."""
        session = self._context.session
        if self._altitude != self._token.altitude:
            session.answer(self._altitude)
        elif anyway or self._at not in self.question.obstructed:
            session.answer(self._at)
            if session.refusal and session.refusal.rule == OBSTRUCTED:
                session.override()

    def _point_at(self, space: Space, altitude: int) -> None:
        if (space, altitude) != (self._at, self._altitude):
            self._at, self._altitude = space, altitude
            self._context.canvas.update()

    def paint_under(self, painter: QPainter) -> None:
        for spaces, colour in self._tints:
            fill_spaces(painter, spaces, faded(colour, 95))

    def paint(self, painter: QPainter) -> None:
        body, at, question = self._token.body, self._at, self.question
        painter.setPen(pen(INK, 1.5))
        painter.setBrush(QColor(GOLD))
        for space in self._dots:
            if space not in (at, body.space):
                painter.drawEllipse(QPointF(*body.at(space).centre), 0.11, 0.11)
        for space in question.falls - {at}:
            draw_tag(painter, body.at(space).centre, "fall", RED)
        warns = at in question.falls or at in question.obstructed
        if at != body.space:
            draw_path(painter, body, (at,), RED if warns else GOLD)
            draw_ghost(painter, self._token, at)
        if text := self._meaning():
            draw_tag(painter, (body.at(at).centre[0], at[1] - 0.25), text, RED if warns else PAPER)

    def _meaning(self) -> str:
        at, question = self._at, self.question
        if self._altitude != self._token.altitude:
            return question.altitudes[self._altitude]
        if reason := question.obstructed.get(at):
            return f"No: {reason} · Shift-click overrides"
        if at not in question.options:
            return "Not there"
        if isinstance(question.options, SpaceMask):
            return "Stay" if at == self._token.space else ""
        return question.options[at]
