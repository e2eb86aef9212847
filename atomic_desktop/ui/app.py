"""`atomic-desktop [FILE]`."""

import builtins
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from atomic_desktop.core.gc_pause import gc_paused

if TYPE_CHECKING:
    from atomic_desktop.ui.shell.window import Window


@gc_paused()
def launch(path: Path | None) -> tuple[QApplication, "Window"]:
    """All of a launch but the event loop. The app is imported last, so that these settings hold."""
    # NumPy would start a thread for each core, for algebra that the app never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # PySide reads the source of each imported module, for a `__feature__` that the app never uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from atomic_desktop.ui.shell.startup import start_app

    return start_app(path)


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
