"""Tells a mouse wheel, which zooms, from a trackpad, which pans."""

from math import gcd

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QWheelEvent

_NOTCH, _FINEST = 120, 8
"""A high-resolution wheel divides a notch into equal steps, none smaller than this."""
_PAUSE = 300
"""Milliseconds between two runs of scrolling."""


class Wheel:
    """One for each widget, since a single event does not always tell."""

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
            # There fingers always have a phase, and Qt calls mice touchpads too.
            return turn.y() == 0
        if system == "xcb" and event.deviceType() == QInputDevice.DeviceType.TouchPad:
            return True
        # Windows calls all of them mice. Fingers soon move by what is no step of a wheel.
        if abs(event.timestamp() - self._time) > _PAUSE:
            self._step = _NOTCH
        self._time, self._step = event.timestamp(), 1 if turn.x() else gcd(self._step, turn.y())
        return self._step < _FINEST


def notches(event: QWheelEvent) -> float:
    return event.angleDelta().y() / _NOTCH
