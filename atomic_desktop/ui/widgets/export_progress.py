"""The progress of an export or print, owned by the window so that it outlasts the encounter."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QProgressDialog, QWidget

from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.ui.widgets.messages import offer_retry
from atomic_desktop.ui.widgets.text import label, row, with_role

if TYPE_CHECKING:
    from atomic_desktop.render.export.images import Steps


def quit_after_exports(window: QMainWindow) -> bool:
    """Whether an export is running. If so, the window closes once the export succeeds."""
    running = [each for each in window.findChildren(ExportProgress) if each.running]
    for each in running:
        each.quit_after()
    return bool(running)


class ExportProgress(QProgressDialog):
    """Runs an export one step for each pass of the event loop, so that the window stays usable."""

    def __init__(
        self,
        window: QWidget,
        start: Callable[[], "Steps"],
        success: str,
        failure: str,
        abort: Callable[[], object] = bool,
    ) -> None:
        super().__init__(window, minimumDuration=300, autoReset=False)
        self.setWindowTitle("Exporting")
        self.setLabel(label("Drawing the map…"))
        self.setWindowModality(Qt.WindowModality.NonModal)
        self.setValue(0)
        self._window, self._steps = window, start()
        self._success, self._failure, self._abort = success, failure, abort
        self._retry = lambda: ExportProgress(window, start, success, failure, abort)
        self._quitting = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self._timer.start(0)
        self.canceled.connect(self._cancel)
        self.rejected.connect(self.canceled)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def quit_after(self) -> None:
        self._quitting = True
        self.setLabelText("Finishing the export, and then quitting…")
        self.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            super().closeEvent(event)
        else:  # The system is quitting the app, which closes its windows in any order.
            event.ignore()
            self._window.close()

    def _step(self) -> None:
        try:
            with worded(writing=True):
                self.setValue(round(100 * next(self._steps)))
        except StopIteration:
            _notify(self._window, self._success)
            self._end()
        except FileError as error:
            self._quitting = False
            self._end()
            offer_retry(self._window, self._failure, error, self._retry)
        except Exception:
            # The next step would take the broken generator for a finished one.
            self._quitting = False
            self._end()
            raise

    def _cancel(self) -> None:
        if self.running:
            self._abort()
            self._end()

    def _end(self) -> None:
        self._timer.stop()
        self._steps.close()
        self.reset()
        self.hide()
        self.deleteLater()
        if self._quitting:
            self._window.close()


def _notify(window: QWidget, text: str) -> None:
    notice = with_role(QFrame(window), "floating")
    notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    notice.setLayout(row(label(text), margin=10))
    notice.adjustSize()
    notice.move(max((window.width() - notice.width()) // 2, 0), 90)
    notice.show()
    QTimer.singleShot(4000, notice, notice.deleteLater)
