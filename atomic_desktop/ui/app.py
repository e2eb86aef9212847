"""`atomic-desktop [FILE]`."""

import builtins
import gc
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from atomic_desktop.core.gc_pause import gc_paused

if TYPE_CHECKING:
    from atomic_desktop.ui.shell.window import Window


class _Application(QApplication):
    file_opened = Signal(str)

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file this way, and not as an argument.
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
        return super().event(event)


@gc_paused()
def launch(path: Path | None) -> tuple[QApplication, "Window"]:
    """All of a launch but the event loop."""
    # NumPy would start a thread for each core, for algebra that the app never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # PySide reads the source of each imported module, for a `__feature__` that the app never uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from atomic_desktop.files.resources import shipped
    from atomic_desktop.ui.shell.error_hook import ErrorHook
    from atomic_desktop.ui.shell.preload import warm_up
    from atomic_desktop.ui.shell.window import Window
    from atomic_desktop.ui.widgets import theme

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


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="atomic-desktop", description="Battle maps and combat for a Game Master at the table."
    )
    parser.add_argument(
        "file", nargs="?", type=Path, help="an encounter, a Universal VTT map or a picture"
    )
    app, _window = launch(parser.parse_args(arguments).file)
    # Ctrl+C in the terminal stops the app, and the next start offers the encounter.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()


if __name__ == "__main__":
    sys.exit(main())
