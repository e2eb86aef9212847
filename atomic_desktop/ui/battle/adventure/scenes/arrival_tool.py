"""Answering "where does the party arrive?" on the new map."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.arrival import Arrival
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.render.paint.colours import GOLD, RED
from atomic_desktop.render.paint.screen_marks import draw_tag, faded, fill_spaces
from atomic_desktop.ui.battle.canvas.overlays import draw_ghost
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.move_tool import STEP_KEYS


class ArrivalTool(Tool):
    hint = "Click where the party arrives, or arrows and Enter · Esc cancels"
    cursor = Qt.CursorShape.CrossCursor
    part_of_action = True

    def __init__(self, context: BattleContext, question: Arrival) -> None:
        self._context, self.question = context, question
        self._at: Space | None = None
        self.ghosts: list[Token] = []

    def hover(self, pointer: Pointer) -> None:
        self._point_at(pointer.space)

    drag = hover

    def press(self, pointer: Pointer) -> None:
        self._context.session.answer(pointer.space)

    def double_click(self, pointer: Pointer) -> None:
        """The second half of a double click on an exit must not choose the place."""

    def key(self, event: QKeyEvent) -> bool:
        board = self.question.board
        x, y = self._at or (board.width // 2, board.height // 2)
        if step := STEP_KEYS.get(event.key()):
            self._point_at((x + step[0], y + step[1]))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._at:
            self._context.session.answer(self._at)
        else:
            return False
        return True

    def _point_at(self, space: Space) -> None:
        session, question = self._context.session, self.question
        if space == self._at or not (pending := session.pending):
            return
        self._at, self.ghosts = space, []
        if not question.fault(space):
            answers = pending.answers | {question.key: space}
            outcome = resolve(session.state, pending.command, answers, context=pending.context)
            if isinstance(outcome, Done):
                here = self._context.encounter.tokens
                tokens = outcome.state.tokens.values()
                self.ghosts = [it for it in tokens if it.in_party and it != here.get(it.id)]
        self._context.canvas.update()

    def paint(self, painter: QPainter) -> None:
        for ghost in self.ghosts:
            fill_spaces(painter, ghost.body.spaces, faded(GOLD, 110))
            draw_ghost(painter, ghost, ghost.space)
        if self._at and (fault := self.question.fault(self._at)):
            draw_tag(painter, Body(*self._at).centre, fault, RED)


class ArrivalPointing(QObject):
    """Takes up the tool whenever a command asks for the place, with that scene open."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._tool: ArrivalTool | None = None
        context.session.prompted.connect(self._on_prompted)

    def _on_prompted(self) -> None:
        context, session = self._context, self._context.session
        question, pending = session.question, session.pending
        if self._tool and self._tool.question is question:
            return
        tool, self._tool = self._tool, None
        context.canvas.tools.put_away(tool)
        if not (isinstance(question, Arrival) and pending and question.so_far):
            return
        if (scene := question.so_far.open_scene) != session.state.open_scene:
            context.open_scene(scene)
            session.perform(pending.command, pending.answers)
        else:
            self._tool = ArrivalTool(context, question)
            context.canvas.tools.take_up(self._tool)
