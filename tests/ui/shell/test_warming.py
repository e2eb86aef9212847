"""What a first gesture needs is imported after the launch, and not during it."""

import subprocess
import sys

_SCRIPT = """
import gc, sys
from atomic_desktop.ui import warming
from atomic_desktop.ui.app import launch

warming._PAUSE = 0
app, window = launch(None)
assert gc.isenabled() and not sys.modules.keys() & warming.MODULES
while warming.MODULES[-1] not in sys.modules:
    app.processEvents()
assert sys.modules.keys() >= set(warming.MODULES)
"""


def test_slow_modules_come_in_idle_time():
    subprocess.run([sys.executable, "-c", _SCRIPT], check=True, timeout=60)
