"""Settles an argument: any Space against any other, out of turn and changing nothing."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import COVERS
from atomic_desktop.atomic.rules.targeting import sight_between
from atomic_desktop.atomic.views.public_previews import public_test
from atomic_desktop.atomic.views.public_types import PublicAim
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.sight.line_of_effect import LineOfEffect, distance
from atomic_desktop.core.text import counted
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import draw_tag, fill_spaces
from atomic_desktop.render.tokens.coordinates import space_name
from atomic_desktop.ui.battle.canvas.overlays import draw_lines, name_lines
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.players.previews import VERDICTS

_CAUSES = {
    "one_line": "one line is impeded",
    "centre_line": "the centre line is impeded",
    "opening": "through an opening",
    "low_barrier": "over a low barrier",
    "both_lines": "no line is free",
    "inside_barrier": "inside a barrier",
}


class LineTest(NamedTuple):
    start: Space
    end: Space

    def in_public(self, encounter: Encounter) -> PublicAim | None:
        return public_test(encounter, *self)


class LineTester(Tool):
    hint = "Drag, or click both ends · Shift+Y shows the players · Esc puts it away"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self.test: LineTest | None = None
        self.reading = ""
        self.shown = False
        """Whether the players see the line. Each new line begins private."""
        self._audience = ""
        self._open = False
        """The far end still follows the pointer."""
        self._bodies: list[Body] = []
        self._sight: LineOfEffect | None = None

    def toggle_shown(self) -> None:
        self.shown = not self.shown and self._sight is not None
        self._open = self._open and not self.shown
        self.refresh()

    def refresh(self) -> None:
        self._show(self.test)

    def press(self, pointer: Pointer) -> None:
        if not self._open:
            self._open = True
            self._show(LineTest(self._space(pointer), self._space(pointer)))

    def hover(self, pointer: Pointer) -> None:
        if self._open and self.test and self._space(pointer) != self.test.end:
            self._show(self.test._replace(end=self._space(pointer)))

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        self.hover(pointer)
        self._open = self._sight is None

    def cancel(self) -> bool:
        self._open = False
        self._show(None)
        return False

    def paint(self, painter: QPainter) -> None:
        fill_spaces(painter, [space for body in self._bodies for space in body.spaces], GOLD)
        if self._sight:
            draw_lines(painter, self._sight)
            name_lines(painter, self._sight, self._bodies)
            start, end = self._bodies
            y = end.y + end.size + 0.7 if end.y >= start.y else end.y - 0.5
            colour = VERDICTS[self._sight.verdict][1]
            draw_tag(painter, (end.centre[0], y), f"{self.reading} · {self._audience}", colour)

    def _space(self, pointer: Pointer) -> Space:
        board, (x, y) = self._context.encounter.board, pointer.space
        return min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)

    def _other_cover(self, test: LineTest) -> list[str]:
        """The labels of any Cover between two tokens that the lines alone do not show."""
        own, other = map(self._context.token_at, test)
        plan = own and other and attack(own.id, other.id).plan(self._context.encounter)
        if not plan or not self._sight or self._sight.verdict != "clear":
            return []
        modifiers = (modifier for strike in plan.strikes for modifier in strike.modifiers)
        return [each.label for each in modifiers if each.counts and each.kind in COVERS]

    def _show(self, test: LineTest | None) -> None:
        context, encounter = self._context, self._context.encounter
        self.shown = self.shown and test == self.test
        self.test, self._sight, self.reading = test, None, ""
        self._bodies = [t.body if (t := context.token_at(at)) else Body(*at) for at in test or ()]
        if test and self._bodies[0] != self._bodies[1]:
            self._sight = sight = sight_between(encounter, self._bodies[0], self._bodies[1])
            verdict = ": ".join(
                filter(None, [VERDICTS[sight.verdict][0], _CAUSES.get(sight.cause)])
            )
            apart = counted(distance(encounter.board, *self._bodies), "Space")
            self.reading = f"{' → '.join(map(space_name, test))} · {apart} · {verdict}"
            self.reading += "".join(f" · {cover}" for cover in self._other_cover(test))
            self._audience = "shown to the players" if self.shown else "private"
            if test.in_public(encounter) is None:
                self._audience = "not known to the players"
        context.previewed.emit(test if self._sight and self.shown else None)
        context.canvas.update()
