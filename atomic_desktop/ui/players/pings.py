"""Rings that spread from where the GM points."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QPainter

from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, faded, stroke

_FRAMES, _WAVES, _MILLISECONDS = 75, 3, 2500


class Ping(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.at: Point | None = None
        self._clock = QVariantAnimation(self)
        self._clock.setDuration(_MILLISECONDS)
        self._clock.setStartValue(0)
        self._clock.setEndValue(_FRAMES)
        self._clock.valueChanged.connect(self.changed)
        self._clock.finished.connect(self.end)

    @property
    def phase(self) -> float:
        """The progress of the current wave, from 0 to 1."""
        return float(self._clock.currentValue() * _WAVES / _FRAMES % 1)

    def start(self, at: Point) -> None:
        self.end()
        self.at = at
        self._clock.start()
        self.changed.emit()

    def end(self) -> None:
        self._clock.stop()
        if self.at:
            self.at = None
            self.changed.emit()


def ping_box(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def draw_ping(painter: QPainter, box: QRectF, phase: float) -> None:
    radius = 0.47 * box.width()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for wave in (phase, (phase + 0.5) % 1):
        alpha, reach = round(255 * (1 - wave**2)), radius * (0.15 + 0.85 * wave)
        for colour, width in ((faded(INK, alpha // 2), 0.12), (faded(GOLD, alpha), 0.07)):
            painter.setPen(stroke(colour, width * radius))
            painter.drawEllipse(box.center(), reach, reach)
    for ink, width in ((INK, 0.24), (GOLD, 0.17)):
        painter.setPen(stroke(ink, width * radius))
        painter.drawPoint(box.center())
