"""Launch to a drawn example, against the least that any app on this stack must do.

Each is a new process, timed from its start until it has painted, with bytecode cached by a first
run that is not timed. The app goes through its own `launch`, and counts as drawn once the canvas
has painted the whole map at full quality. Both use the platform in QT_QPA_PLATFORM, and both are
spared NumPy's threads and pydantic's search for plugins, as `launch` arranges for the app.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable

from atomic_desktop.files.encounter.examples import examples
from tests.benchmarks.harness import Figure, timed

_UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer

class Watch(QObject):
    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: unfinished() or os._exit(0))
        return False

watched.installEventFilter(watch := Watch())
watched.update()
app.exec()
"""
_BARE = """
import pydantic, shapely
from PySide6.QtWidgets import QApplication, QMainWindow

class Model(pydantic.BaseModel):
    number: int

app = QApplication([])
watched = QMainWindow()
watched.show()
unfinished = bool
"""
_APP = """
import pathlib, sys
from atomic_desktop.ui.app import launch

app, window = launch(pathlib.Path(sys.argv[1]))
watched = window.workspace.context.canvas
unfinished = lambda: watched.renderer.low_quality and not watched.update()
"""


def figures() -> Iterable[Figure]:
    with tempfile.TemporaryDirectory() as home:
        env = {"QT_QPA_PLATFORM": "offscreen"} | os.environ | {"ATOMIC_DESKTOP_HOME": home}
        env |= {"OPENBLAS_NUM_THREADS": "1", "PYDANTIC_DISABLE_PLUGINS": "1"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)

        def run(script: str) -> None:
            command = [sys.executable, "-c", script + _UNTIL_PAINTED, examples()[0]]
            subprocess.run(command, env=env, check=True, timeout=60, capture_output=True)

        both = (lambda: run(_APP), lambda: run(_BARE))
        timed(*both, repeat=1)
        app, bare = timed(*both, repeat=7)
    yield Figure("launch to a drawn example", app, "an empty window on the same stack", bare, 2.5)
