"""Long work on a file, done on a thread behind a progress dialog that can be cancelled."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from atomic_desktop.files.errors import FileError
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.text import Elided, button, column, label, row

T = TypeVar("T")
Step = Callable[[str], None]
"""The callback with which the work names its next step. Raises if the GM has cancelled."""

_SHOW_AFTER_MS = 250


class FileJob(QDialog, Generic[T]):
    """A progress dialog for work on a thread.

    The thread touches no widget: the dialog polls it, so either may outlive the other.
    """

    failed = Signal(QDialog)
    """Has the box that names the cause."""

    def __init__(
        self, parent: QWidget, name: str, work: Callable[[Step], T], done: Callable[[T], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Opening")
        self.setMinimumWidth(400)
        self._name, self._done = name, done
        self._step = label(role="muted")
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedHeight(8)
        cancel = button("Cancel", self.reject)
        self.setLayout(
            column(Elided(name, "strong"), self._step, bar, row(None, cancel), margin=16)
        )

        self._progress = progress = _Progress()
        pool = ThreadPoolExecutor(1, "import")
        self._future = pool.submit(work, progress.step)
        pool.shutdown(wait=False)
        self._age = QElapsedTimer()
        self._age.start()
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def done(self, result: int) -> None:
        self._progress.cancelled = True
        self._timer.stop()
        super().done(result)
        self.deleteLater()

    def _poll(self) -> None:
        self._step.setText(self._progress.text)
        if not self._future.done():
            if self._age.hasExpired(_SHOW_AFTER_MS) and not self.isVisible():
                self.open()
            return
        self.accept()
        try:
            result = self._future.result()
        except (FileError, MemoryError) as error:
            cause = str(error) if isinstance(error, FileError) else "There is not enough memory"
            box = show_error(self.parentWidget(), f"Could not open {self._name}", f"{cause}.")
            self.failed.emit(box)
        else:
            self._done(result)


class _Progress:
    text = ""
    cancelled = False

    def step(self, text: str) -> None:
        if self.cancelled:
            raise CancelledError
        self.text = f"{text}…"
