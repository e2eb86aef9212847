"""Long work done a slice at a time between events, with its progress shown over the map."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import button, column, label, named, row, with_role

Progress = tuple[int, int]
"""The number of turns done, and the total."""
STEPS_IN_A_SLICE = 4
_SLICE, _SHOWN_AFTER = 0.02, 0.15
"""Seconds."""
_WIDTH = 360


def progress_bar() -> QProgressBar:
    bar = named(with_role(QProgressBar(textVisible=False), "thin"), "Progress")
    bar.setFixedHeight(4)
    return bar


class SlicedJob(QObject):
    """A job that runs in slices on the UI thread, since the geometry caches are not thread-safe.

    Esc cancels it, as does any outside change to the encounter, the tool or the mode.
    """

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._canvas = canvas = context.canvas
        self._steps: Iterator[Progress] | None = None
        self._verb, self._began, self._in_a_slice = "", 0.0, False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._slice)
        self._text, self._bar = label("", "strong"), progress_bar()
        self._card = card = with_role(QFrame(canvas), "floating")
        card.setAccessibleName("Progress of the suggested turns")
        card.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        card.setCursor(Qt.CursorShape.ArrowCursor)
        head = row(self._text, button("Cancel (Esc)", self.stop))
        head.setStretch(0, 1)
        card.setLayout(column(head, self._bar, margin=12))
        card.hide()
        canvas.installEventFilter(self)
        for signal in context.session.prompted, context.mode_changed, canvas.tools.changed:
            signal.connect(self.stop)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, verb: str, steps: Iterator[Progress]) -> None:
        """Starts the job. The first slice runs at once, and is all that a usual turn takes."""
        self._verb, self._steps, self._began = verb, steps, monotonic()
        self._canvas.setFocus()
        self._slice()

    def stop(self) -> None:
        if self.running and not self._in_a_slice:
            self._steps = None
            self._timer.stop()
            if self._card.isAncestorOf(self._card.window().focusWidget() or self._canvas):
                self._canvas.setFocus()
            self._card.hide()

    def _slice(self) -> None:
        assert self._steps
        until, progress, self._in_a_slice = monotonic() + _SLICE, None, True
        try:
            for _ in range(STEPS_IN_A_SLICE):
                # `progress` stays None if the step raises, which ends the job too.
                progress = None
                progress = next(self._steps, None)
                if progress is None or monotonic() > until:
                    break
        finally:
            self._in_a_slice = False
            if progress is None:
                self.stop()
        if progress:
            self._show(*progress)
            self._timer.start()

    def _show(self, done: int, total: int) -> None:
        if monotonic() - self._began < _SHOWN_AFTER:
            return
        which = f"turn {min(done + 1, total)} of {total}" if total > 1 else "the turn"
        self._text.setText(f"{self._verb} {which}…")
        self._bar.setRange(0, total if total > 1 else 0)
        self._bar.setValue(done)
        canvas, height = self._canvas, self._card.sizeHint().height()
        width = min(_WIDTH, canvas.width() - 16)
        self._card.setGeometry(
            (canvas.width() - width) // 2, canvas.height() - height - 8, width, height
        )
        self._card.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self.running:
            return False
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.stop()
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.stop()
            return True
        return False
