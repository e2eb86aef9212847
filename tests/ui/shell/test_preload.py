"""What a first gesture needs is imported after the launch, and not during it."""

import subprocess
import sys

_SCRIPT = """
import gc, sys
from atomic_desktop.ui.shell import preload
from atomic_desktop.ui.app import launch

preload._PAUSE = 0
app, window = launch(None)
assert gc.isenabled() and not sys.modules.keys() & preload.MODULES
while preload.MODULES[-1] not in sys.modules:
    app.processEvents()
assert sys.modules.keys() >= set(preload.MODULES)
"""


def test_slow_modules_come_in_idle_time():
    subprocess.run([sys.executable, "-c", _SCRIPT], check=True, timeout=60)
