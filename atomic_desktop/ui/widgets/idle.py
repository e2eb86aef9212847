"""Work that is done in short slices, whenever no input is waiting."""

from collections.abc import Callable, Iterable
from time import perf_counter
from weakref import WeakMethod

from PySide6.QtCore import QObject, QTimer

ZOOM_PAUSE = 90
"""Milliseconds until a zoom counts as over."""
_SLICE = 0.006
"""Seconds of work between looks at the mouse."""


class IdleWork(QTimer):
    """Once started, it runs `steps`, a generator method of its parent, to the end.

    Each slice calls the method afresh, so the method must skip the work that is already done.
    """

    def __init__(self, parent: QObject, steps: Callable[[], Iterable[object]]) -> None:
        super().__init__(parent, singleShot=True)
        self._steps = WeakMethod(steps)  # A cycle would keep the parent's images in memory.
        self.timeout.connect(self._run)

    def flush(self) -> None:
        """Does all the remaining work now."""
        self._run(float("inf"))
        self.stop()

    def _run(self, seconds: float = _SLICE) -> None:
        until, steps = perf_counter() + seconds, self._steps()
        for _ in steps() if steps else ():
            if perf_counter() > until:
                self.start(0)
                return
