"""A suggested turn on the map, with a card that says what it is and why."""

from collections.abc import Iterator
from math import atan2, cos, hypot, sin

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPolygonF
from PySide6.QtWidgets import QFrame

from atomic_desktop.board.editing.segments import middle
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.core.text import counted
from atomic_desktop.forecast.suggested_turn import PlaySuggested, TurnRun, why_not
from atomic_desktop.forecast.turn_preview import TurnPreview, previews
from atomic_desktop.render.paint.colours import GOLD, GREEN, RED
from atomic_desktop.render.paint.screen_marks import INK, PAPER, draw_tag, faded, fill_spaces, pen
from atomic_desktop.ui.battle.canvas.overlays import (
    box_of,
    draw_ghost,
    draw_knob,
    draw_path,
    draw_ring,
)
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.forecast.job import Progress, SlicedJob
from atomic_desktop.ui.battle.forecast.run_player import RunPlayer
from atomic_desktop.ui.widgets.text import button, column, label, row, with_role

_LISTED = 4
_DRAWN = 20
"""The most turns previewed. Later ones depend on too many dice to be worth showing."""
_WIDTH = 470


class Suggestion(QObject):
    """The preview of suggested turns. Any change of encounter, tool or mode dismisses it."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, canvas = context, context.canvas
        self.turns: list[TurnPreview] = []
        self.whole_run = False
        self.card: QFrame | None = None
        self._job, self._player = SlicedJob(context), RunPlayer(context)
        canvas.overlays.append(self._paint)
        canvas.installEventFilter(self)
        canvas.camera_moved.connect(self._place)
        for signal in context.session.prompted, context.mode_changed, canvas.tools.changed:
            signal.connect(self.dismiss)

    @property
    def busy(self) -> bool:
        """Whether turns are being worked out or played."""
        return self._job.running or self._player.job.running

    def offer(self, whole_run: bool) -> None:
        context = self._context
        context.session.cancel()
        self.dismiss()
        self.whole_run = whole_run
        if why_not(context.encounter):
            # The prompt bar then says why.
            context.session.perform(PlaySuggested())
        else:
            self._job.start("Working out", self._work_out())

    def _work_out(self) -> Iterator[Progress]:
        encounter, turns = self._context.encounter, list[TurnPreview]()
        run = TurnRun(encounter, self.whole_run)
        for turn in previews(encounter, run):
            if turn:
                turns.append(turn)
            if len(turns) in (_DRAWN, run.length):
                break
            yield len(turns), min(run.length, _DRAWN)
        self.turns = turns
        self.card = self._new_card(run.length if len(turns) == _DRAWN else len(turns))
        self._place()
        self.card.show()
        self._context.canvas.update()

    def accept(self) -> None:
        self.dismiss()
        self._player.start(self.whole_run)

    def dismiss(self) -> None:
        if self.card:
            if self.card.isAncestorOf(self.card.window().focusWidget() or self._context.canvas):
                self._context.canvas.setFocus()
            self.card.hide()
            self.card.deleteLater()
            self.turns, self.card = [], None
            self._context.canvas.update()

    def _new_card(self, count: int) -> QFrame:
        card = with_role(QFrame(self._context.canvas), "floating")
        card.setAccessibleName("Suggested turn")
        card.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        card.setCursor(Qt.CursorShape.ArrowCursor)
        lines, several = column(spacing=2, margin=12), len(self.turns) > 1
        for number, turn in enumerate(self.turns[:_LISTED], 1):
            what = f"{turn.actor.name}: {turn.words.what}"
            lines.addWidget(label(f"{number}. {what}" if several else what, "strong", wrap=True))
            lines.addWidget(label(turn.words.why, "accent", wrap=True))
            lines.addSpacing(5)
        note = "Later turns adapt to the dice." if several else "This ends the turn."
        if count > _LISTED:
            note = f"And {counted(count - _LISTED, 'more turn')}. {note}"
        play = button("Play all (Space)" if several else "Play it (Space)", self.accept, "primary")
        answers = row(label(note, "muted", wrap=True), button("Ignore (Esc)", self.dismiss), play)
        answers.setStretch(0, 1)
        lines.addLayout(answers)
        card.setLayout(lines)
        return card

    def _place(self) -> None:
        """Puts the card in the corner of the map where it hides the least of the turn."""
        canvas, card = self._context.canvas, self.card
        if card is None:
            return
        width = min(_WIDTH, canvas.width() - 16)
        height = card.heightForWidth(width)
        shown = [
            QRectF(
                canvas.to_screen(box.topLeft().toTuple()),
                canvas.to_screen(box.bottomRight().toTuple()),
            )
            .normalized()
            .toRect()
            .adjusted(-12, -12, 12, 12)
            for turn in self.turns
            for box in map(box_of, _bodies(turn))
        ]
        corners = (
            QRect(left, top, width, height)
            for top in (canvas.height() - height - 8, 8)
            for left in ((canvas.width() - width) // 2, 8, canvas.width() - width - 8)
        )
        card.setGeometry(min(corners, key=lambda place: sum(map(place.intersects, shown))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self.turns:
            return False
        if event.type() == QEvent.Type.Resize:
            self._place()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.accept()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.dismiss()
                return True
        return False

    def _paint(self, painter: QPainter) -> None:
        for turn in self.turns:
            _draw_moves(painter, turn)
        for turn in self.turns:
            _draw_actions(painter, turn)
        for number, turn in enumerate(self.turns if len(self.turns) > 1 else (), 1):
            body = turn.actor.body.at(turn.walks[-1][1][-1]) if turn.walks else turn.actor.body
            draw_tag(painter, (body.x + 0.1, body.y + 0.1), str(number), GOLD)


def _bodies(turn: TurnPreview) -> list[Body]:
    body = turn.actor.body
    walked = (body.at(space) for _, spaces in turn.walks for space in spaces)
    return [body, *walked, *(s.target.body for plan in turn.plans for s in plan.strikes)]


def _draw_moves(painter: QPainter, turn: TurnPreview) -> None:
    for plan in turn.plans:
        if plan.spaces:
            fill_spaces(painter, plan.spaces, RED if plan.ability.offensive else GREEN)
    for start, spaces in turn.walks:
        draw_path(painter, turn.actor.body.at(start), spaces, GOLD)
    if turn.walks:
        draw_ghost(painter, turn.actor, turn.walks[-1][1][-1])


def _draw_actions(painter: QPainter, turn: TurnPreview) -> None:
    for plan in turn.plans:
        for strike in plan.strikes:
            target, colour = strike.target, RED if strike.hostile else GREEN
            if target.id != plan.user.id and (not target.dead or strike.has("raise_dead")):
                draw_ring(painter, target.body, colour, dashed=not strike.hostile)
                _draw_arrow(painter, plan.user.body, target.body, colour)
    for door in turn.doors:
        draw_knob(painter, middle(door))
    for token, space in turn.pushes:
        _draw_arrow(painter, token.body, token.body.at(space), PAPER)
        draw_tag(painter, token.body.at(space).centre, "fall", RED)


def _draw_arrow(painter: QPainter, start: Body, end: Body, colour: str) -> None:
    (x, y), (x2, y2) = start.centre, end.centre
    angle, length = atan2(y2 - y, x2 - x), hypot(x2 - x, y2 - y)

    def along(far: float, aside: float = 0) -> QPointF:
        return QPointF(
            x + far * cos(angle) - aside * sin(angle), y + far * sin(angle) + aside * cos(angle)
        )

    point = length - end.size * 0.3
    shaft = QLineF(along(min(start.size * 0.3, point - 0.3)), along(point - 0.3))
    for line in pen(faded(INK, 170), 6), pen(colour, 3):
        painter.setPen(line)
        painter.drawLine(shaft)
    painter.setPen(pen(INK, 1))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(
        QPolygonF([along(point), along(point - 0.36, 0.19), along(point - 0.36, -0.19)])
    )
