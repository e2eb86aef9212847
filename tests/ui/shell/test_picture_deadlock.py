import subprocess
import sys

from tests.files.encounters import png

BOTH_AT_ONCE = """
import pathlib, sys, threading
from PySide6.QtGui import QGuiApplication, QIcon
from atomic_desktop.files.pictures import decode

app, data = QGuiApplication([]), pathlib.Path(sys.argv[1]).read_bytes()
thread = threading.Thread(target=lambda: [decode(data) for _ in range(100)])
thread.start()
while thread.is_alive():
    QIcon(sys.argv[1])
"""


def test_the_window_can_load_icons_while_a_picture_is_decoded(tmp_path):
    """Both want the GIL and Qt's lock on the picture formats."""
    (path := tmp_path / "icon.png").write_bytes(png(8, 8))
    done = subprocess.run([sys.executable, "-c", BOTH_AT_ONCE, path], timeout=60, check=False)
    assert done.returncode == 0
