"""Opening a 12,000 x 12,000 colour JPEG, against `QImageReader.read()` on the same file.

Each run is a new process, timed after its imports, and the two kinds take turns. Ours reads the
file with its grid given, and runs a 1080p canvas. The first frame with the picture in it comes from
a smaller decoding, which is less work than Qt's. The finished frame is drawn from the full decoding
and its mip levels, all but the half size, which is made when a zoom first needs it.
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
    ours, plain = ([*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True))
    (first, finished, memory), (decoding, least_memory) = ours, plain
    name, rival = "144-megapixel JPEG", "Qt’s full decoding alone"
    yield Figure(f"{name}, to a first frame (unlike work)", first, rival, decoding, 1.5)
    yield Figure(f"{name}, to the finished frame", finished, rival, decoding, 1, known_gap=True)
    yield Figure(f"{name}, peak memory", memory, rival, least_memory, 1.5, "MB")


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
    from atomic_desktop.render.cache.mipmaps import mipmaps_of
    from atomic_desktop.ui.battle.canvas.canvas import Canvas
    from tests.benchmarks.frames import sharpen

    canvas = Canvas()
    canvas.resize(1920, 1080)
    canvas.show()
    app.processEvents()
    before, start = _peak(), perf_counter()
    board = read_map(path, pixels_per_space=100).board
    canvas.show_view(View(board))
    mipmaps = mipmaps_of(board.picture.blob)
    while not mipmaps.ready:
        app.processEvents()
        sleep(0.002)
    app.processEvents()
    canvas.repaint()
    first = perf_counter() - start
    row = canvas.grab(QRect(900, 533, 100, 1)).toImage()
    # The picture is far lighter than an empty canvas.
    assert max(row.pixelColor(x, 0).lightness() for x in range(100)) > 100
    assert mipmaps.image().width() == SIDE
    app.processEvents()
    canvas.repaint()
    sharpen(canvas)
    return first, perf_counter() - start, _peak() - before


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    run = {"make": make, "plain": plain, "ours": ours}[sys.argv[1]]
    print(json.dumps(run(QApplication([]), Path(sys.argv[2]))))
