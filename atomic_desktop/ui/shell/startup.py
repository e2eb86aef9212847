"""Makes the application and its main window."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from atomic_desktop.files.resources import shipped
from atomic_desktop.ui.shell.error_hook import ErrorHook
from atomic_desktop.ui.shell.preload import warm_up
from atomic_desktop.ui.shell.window import Window
from atomic_desktop.ui.widgets import theme


class _Application(QApplication):
    file_opened = Signal(str)

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file this way, and not as an argument.
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
        return super().event(event)


def start_app(path: Path | None) -> tuple[QApplication, Window]:
    """Shows the window, with this file or the welcome page."""
    app = _Application(sys.argv[:1])
    app.setApplicationName("Atomic Desktop")
    app.setDesktopFileName("atomic-desktop")
    theme.apply(app)
    app.setWindowIcon(QIcon(str(shipped("resources") / "icon.svg")))
    window = Window()
    app.file_opened.connect(lambda name: window.open_file(Path(name)))
    ErrorHook(window).install()
    # What was made so far stays to the end, so no search for garbage need go through it.
    gc.freeze()
    try:
        window.start(path)
    except Exception as error:  # A windowed program has nowhere else to say it.
        sys.excepthook(type(error), error, error.__traceback__)
        window.start()
    warm_up(window)
    return app, window
