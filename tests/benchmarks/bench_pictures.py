"""Opening a 12,000 x 12,000 colour JPEG, against `QImageReader.read()` on the same file.

Each run is a new process, timed after its imports, and the two kinds take turns. Ours reads the
file with its grid given, and runs a 1080p canvas until a frame has the picture in it. That frame
comes from a smaller decoding, so memory is measured later, once the full size and its mip
levels are there too, all but the half size, which is made when a zoom first needs it.
Memory is how far the process's peak has grown. Linux only, for the peak.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.benchmarks.harness import Figure

SIDE = 12_000


def figures() -> Iterable[Figure]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.jpg")
        _in_a_process("make", path)
        runs = [[_in_a_process(kind, path) for kind in ("ours", "plain")] for _ in range(3)]
    measures = ("to its first frame", "s"), ("peak memory", "MB")
    for at, (name, unit) in enumerate(measures):
        ours, plain = (median(run[kind][at] for run in runs) for kind in (0, 1))
        yield Figure(f"144-megapixel JPEG, {name}", ours, "Qt's decoding alone", plain, 1.5, unit)


def _in_a_process(kind, path):
    command = [sys.executable, "-m", "tests.benchmarks.bench_pictures", kind, path]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    root = Path(__file__).parents[2]
    return json.loads(subprocess.check_output(command, env=environment, cwd=root))


def _peak():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def make(app, path):
    from PySide6.QtGui import QImage, QPainter

    from tests.files.importing.made_maps import ground

    image = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), ground(2000, 2000))
    assert image.save(str(path), quality=85)


def plain(app, path):
    from PySide6.QtGui import QImageReader

    QImageReader.setAllocationLimit(0)
    before, start = _peak(), perf_counter()
    assert QImageReader(str(path)).read().width() == SIDE
    return perf_counter() - start, _peak() - before


def ours(app, path):
    from PySide6.QtCore import QRect

    from atomic_desktop.atomic.views.types import View
    from atomic_desktop.files.importing.maps import read_map
    from atomic_desktop.render.cache.mipmaps import pyramid_of
    from atomic_desktop.ui.battle.canvas.canvas import Canvas

    canvas = Canvas()
    canvas.resize(1920, 1080)
    canvas.show()
    app.processEvents()
    before, start = _peak(), perf_counter()
    board = read_map(path, pixels_per_space=100).board
    canvas.show_view(View(board))
    mipmaps = pyramid_of(board.picture.blob)
    while not mipmaps.ready:
        app.processEvents()
        sleep(0.002)
    app.processEvents()
    canvas.repaint()
    seconds = perf_counter() - start
    row = canvas.grab(QRect(900, 533, 100, 1)).toImage()
    # The picture is far lighter than an empty canvas.
    assert max(row.pixelColor(x, 0).lightness() for x in range(100)) > 100
    assert mipmaps.image().width() == SIDE
    return seconds, _peak() - before


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    run = {"make": make, "plain": plain, "ours": ours}[sys.argv[1]]
    print(json.dumps(run(QApplication([]), Path(sys.argv[2]))))
