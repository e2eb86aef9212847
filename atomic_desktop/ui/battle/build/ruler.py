"""Measures the way the rules do, in Build and in Play."""

from itertools import pairwise

from PySide6.QtGui import QPainter

from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.sight.distance import distance
from atomic_desktop.core.text import counted
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, fill_spaces
from atomic_desktop.ui.battle.build import drawing
from atomic_desktop.ui.battle.build.tool import BuildTool
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext


class Ruler(BuildTool):
    id, name, icon, shortcut = "tool.ruler", "Ruler", "ruler", "M"
    hint = "Drag to measure, height included. Shift adds another leg. M or Esc puts it away."
    suspends = True

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._stops: list[Body] = []

    @property
    def reading(self) -> str:
        settings = self.context.encounter.settings
        spaces = sum(distance(self.board, a, b) for a, b in pairwise(self._stops))
        length = f"{round(spaces * settings.space_length, 2):,.10g} {settings.space_unit}"
        return f"{counted(spaces, 'Space')} · {length.strip()}"

    def press(self, pointer: Pointer) -> None:
        body = self._body(pointer)
        self._stops = [*self._stops, body] if pointer.shift and self._stops else [body, body]
        super().press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self.start:
            self._stops[-1] = self._body(pointer)
        super().drag(pointer)

    def finish(self, start: Pointer, end: Pointer) -> None:
        """The reading stays up until the next one."""

    def cancel(self) -> bool:
        self._stops = []
        return super().cancel()

    def paint(self, painter: QPainter) -> None:
        if self._stops:
            fill_spaces(painter, [space for body in self._stops for space in body.spaces], GOLD)
            centres = [body.centre for body in self._stops]
            drawing.line(painter, centres, INK, 5)
            drawing.line(painter, centres)
            drawing.handles(painter, centres)
            drawing.tag_above(painter, (centres[-1][0], self._stops[-1].y), self.reading)

    def _body(self, pointer: Pointer) -> Body:
        """The end of a leg: the token under the pointer, at its altitude, or else the Space."""
        x, y = pointer.space
        space = min(max(x, 0), self.board.width - 1), min(max(y, 0), self.board.height - 1)
        token = self.context.token_at(space)
        return token.body if token else Body(*space)
