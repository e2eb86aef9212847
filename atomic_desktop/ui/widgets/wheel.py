"""Tells a mouse wheel, which zooms, from a trackpad, which pans."""

from math import gcd

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QWheelEvent

_NOTCH, _FINEST = 120, 8
"""Qt's units for one notch, and the smallest step of a high-resolution wheel."""
_PAUSE = 300
"""Milliseconds between two runs of scrolling."""


class Wheel:
    """Classifies one widget's wheel events. It keeps state, as one event can be ambiguous."""

    def __init__(self) -> None:
        self._time, self._step = 0, _NOTCH

    def pan(self, event: QWheelEvent) -> QPointF | None:
        """The pixels to pan by, or None if the event zooms."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not self._pans(event):
            return None
        return QPointF(event.pixelDelta()) or QPointF(event.angleDelta()) / 2

    def _pans(self, event: QWheelEvent) -> bool:
        turn, system = event.angleDelta(), QGuiApplication.platformName()
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:
            return True
        if system.startswith(("wayland", "cocoa")):
            # On these systems a trackpad always gives a phase, and Qt calls mice touchpads too.
            return turn.y() == 0
        if system == "xcb" and event.deviceType() == QInputDevice.DeviceType.TouchPad:
            return True
        # Windows calls every device a mouse. A trackpad soon moves by a step that no wheel has.
        if abs(event.timestamp() - self._time) > _PAUSE:
            self._step = _NOTCH
        self._time, self._step = event.timestamp(), 1 if turn.x() else gcd(self._step, turn.y())
        return self._step < _FINEST


def notches(event: QWheelEvent) -> float:
    return event.angleDelta().y() / _NOTCH
