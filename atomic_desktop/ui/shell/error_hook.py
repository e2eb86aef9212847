"""Exceptions that nothing caught: each is written to a file and shown, and the app goes on."""

import faulthandler
import platform
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from traceback import format_exception
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication, QWidget

from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets.messages import show_error

_MOST_BYTES = 2**20
_QUIET = 10
"""Seconds for which the same fault is not reported again, since one in painting repeats."""


def log_file() -> Path:
    return data_folder() / "errors.log"


class ErrorHook(QObject):
    _caught = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._showing = False
        self._last = "", 0.0
        # Queued, as a fault may come from another thread or from the middle of painting.
        self._caught.connect(self._on_caught, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda fault: self.report(*fault[:3])
        with suppress(OSError):
            faulthandler.enable(log_file().open("a"))

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        text = "".join(format_exception(kind, error, trace))
        (last, then), self._last = self._last, (text, time.monotonic())
        if text == last and time.monotonic() - then < _QUIET:
            self._last = last, then
            return
        if sys.stderr:
            sys.stderr.write(text)
        path = log_file()
        try:
            if path.exists() and path.stat().st_size > _MOST_BYTES:
                # In place, because faulthandler holds the file open.
                path.write_bytes(path.read_bytes()[-_MOST_BYTES // 2 :])
            with path.open("a", encoding="utf-8", errors="replace") as file:
                system = f"Python {platform.python_version()}, Qt {qVersion()}, {sys.platform}"
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} ({system})\n{text}\n")
            where = f"The details are in {path}"
        except OSError:
            where = f"The details could not be written to {path}"
        self._caught.emit(f"{kind.__name__}: {str(error)[:300]}\n\n{where}")

    def _on_caught(self, details: str) -> None:
        if not self._showing:
            self._showing = True
            show_error(
                QApplication.activeModalWidget() or self._window,
                "Something went wrong in the app",
                f"The encounter is as it was before, and you can carry on.\n\n{details}",
            ).destroyed.connect(self._on_message_destroyed)

    def _on_message_destroyed(self) -> None:
        self._showing = False
