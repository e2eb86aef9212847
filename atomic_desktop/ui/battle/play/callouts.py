"""Call-outs: new log entries, shown for a moment beside the tokens that they concern."""

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.views.public_log import lines_in_full
from atomic_desktop.atomic.views.public_types import PublicLine
from atomic_desktop.atomic.views.step_summary import seconds_for, tallies
from atomic_desktop.render.tokens.bubbles import Bubble, bubbles, draw_bubbles
from atomic_desktop.render.tokens.speech import SpeechStyle, draw_speech, speech_size
from atomic_desktop.ui.battle.context import BattleContext

_SPEECH = SpeechStyle(text=13, wrap_at=240, padding=(9, 4), inset=8, radius=10, outline=1.5)
_BRIEF, _SPOKEN = 2.2, 5


class Callouts(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._seen = context.encounter.log
        self._lines: list[PublicLine] = []
        self.bubbles: list[Bubble] = []
        self.speech: list[tuple[QRect, str]] = []
        self._laid_for: object = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self._show([]))
        context.session.switched.connect(self._on_switched)
        context.changed.connect(self._on_changed)
        context.canvas.overlays.append(self._paint)

    def _on_switched(self) -> None:
        self._seen = self._context.session.state.log
        self._show([])

    def _on_changed(self) -> None:
        log = self._context.encounter.log
        new = lines_in_full(log.added_since(self._seen))
        lines = [line for line in new if line.shout and line.kind != "use"]
        if lines or self._seen.added_since(log):
            least = _SPOKEN if any(line.kind == "speech" for line in lines) else _BRIEF
            self._timer.start(round(1000 * seconds_for(lines, least)))
            self._show(lines)
        elif self._lines:
            self._show(self._lines)
        self._seen = log

    def _show(self, lines: list[PublicLine]) -> None:
        self._lines, old = lines, self._areas()
        self._lay_out()
        for box in old + self._areas():
            self._context.canvas.update(box.adjusted(-3, -3, 3, 3))

    def _areas(self) -> list[QRect]:
        return [it.extent.toAlignedRect() for it in self.bubbles] + [it for it, _ in self.speech]

    def _lay_out(self) -> None:
        canvas, self.bubbles, self.speech = self._context.canvas, [], []
        if not self._lines:
            return
        self._laid_for, scale = canvas.visible_bounds(), canvas.scale
        x, y = (corner := canvas.to_screen((0, 0))).x(), corner.y()
        boxes = {
            key: QRectF(x + it.space[0] * scale, y + it.space[1] * scale, side, side)
            for key, it in self._context.encounter.tokens.items()
            for side in (it.sheet.size * scale,)
        }
        size = round(min(max(0.42 * scale, 15), 20))
        self.bubbles = bubbles(tallies(self._lines), boxes, QRectF(canvas.rect()), size)
        said = {line.token or 0: line.shout for line in self._lines if line.kind == "speech"}
        for key in said.keys() & boxes.keys():
            box = QRectF(QPointF(), speech_size(said[key], _SPEECH)).toAlignedRect()
            top = QPointF(boxes[key].center().x(), boxes[key].top() - box.height() / 2 - 3)
            box.moveCenter(top.toPoint())
            box.moveTop(max(box.top(), 2))
            self.speech.append((box, said[key]))

    def _paint(self, painter: QPainter) -> None:
        if self._lines and self._laid_for != self._context.canvas.visible_bounds():
            self._lay_out()
        painter.resetTransform()
        draw_bubbles(painter, self.bubbles)
        for box, text in self.speech:
            draw_speech(painter, QRectF(box), text, _SPEECH)
