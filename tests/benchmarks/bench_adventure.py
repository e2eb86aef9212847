"""An adventure of 40 scenes, against one of its scenes in a file of its own.

Each scene is a dungeon of 60 x 48 Spaces with 60 foes, on its own 20-megapixel JPEG of about 6 MB.
Each run is a new process with the real window, and the two kinds take turns. The files are in the
system's cache. A frame is finished when the picture is fully decoded and the canvas is sharp.

Opening is timed from File > Open in a window that has shown a blank map. A command and its undo are
timed to their frames, and a recovery copy from the start of the command until the step is on the
disk. The first copy is the one of the file as it was opened. Memory is the process's peak at the
end, after the adventure has been through five more scenes. The longest wait in a save is between
two passes of the event loop. Linux only, for the peak.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from atomic_desktop import api
from atomic_desktop.board.model.board import Picture
from atomic_desktop.core.blob import Blob
from atomic_desktop.ui.app import launch
from tests.benchmarks.dungeons import dungeon
from tests.benchmarks.frames import sharpen
from tests.benchmarks.harness import Figure
from tests.files.importing.made_maps import ground

SCENES, WIDTH, HEIGHT = 40, 5000, 4000


def figures() -> Iterable[Figure]:
    with TemporaryDirectory() as folder:
        pictures = _in_a_process("make", folder)
        runs = [[_in_a_process(kind, folder) for kind in ("many", "one")] for _ in range(3)]
    many, one = (
        {key: median(run[key] for run in each) for key in each[0]}
        for each in zip(*runs, strict=True)
    )
    alone = "one scene alone"
    for job in ("opening", "a command", "its undo", "its recovery copy", "the first recovery copy"):
        yield Figure(f"{SCENES} scenes, {job}", many[job], alone, one[job], 2)
    memory = many["memory"] - pictures
    name = f"{SCENES} scenes, peak memory without the {pictures:.0f} MB of encoded pictures"
    yield Figure(name, memory, alone, one["memory"], 2, "MB")
    yield Figure("changing scene", many["changing"], "opening it alone", one["opening"], 1)
    yield Figure("the longest wait in a save", many["wait"], "the whole save", many["save"], 0.25)


def _in_a_process(kind, folder):
    command = [sys.executable, "-m", "tests.benchmarks.bench_adventure", kind, folder]
    with TemporaryDirectory(dir=folder) as home:
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "ATOMIC_DESKTOP_HOME": home}
        root = Path(__file__).parents[2]
        return json.loads(subprocess.check_output(command, env=environment, cwd=root))


def make(folder):
    """Returns the megabytes of the pictures."""
    _app = QApplication([])
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), ground(1000, 1000))
    scene, state, size = dungeon(5, 4, 0), None, 0
    foes = scene.but(tokens={key: it for key, it in scene.tokens.items() if not it.in_party})
    for number in range(SCENES):
        with QPainter(image) as painter:
            painter.fillRect(number * 120, 0, 120, HEIGHT, ground(120, 500, number))
        buffer = QBuffer()
        assert image.save(buffer, "JPEG", 92)
        blob = Blob.of(bytes(buffer.data().data()))
        size += blob.size
        scale = WIDTH / scene.board.width
        picture = Picture(blob=blob, width=WIDTH, height=HEIGHT, pixels_per_space=scale)
        board = scene.board.but(picture=picture)
        if state:
            state = api.run(state, api.AddScene(foes.but(board=board), f"Level {number}"))
        else:
            api.save(state := scene.but(board=board), folder / "one.atomic")
    api.save(state, folder / "many.atomic")
    return size / 2**20


def play(path):
    app, window = launch(None)
    window.open_encounter(api.Encounter())
    workspace = window.workspace
    session, canvas = workspace.session, workspace.context.canvas

    def to_frame(gesture, *arguments):
        start = perf_counter()
        gesture(*arguments)
        app.processEvents()
        if mipmaps := canvas.renderer.mipmaps():
            assert mipmaps.image().width() == WIDTH
            app.processEvents()
        canvas.repaint()
        sharpen(canvas)
        return perf_counter() - start

    def idle(seconds):
        end = perf_counter() + seconds
        while perf_counter() < end:
            app.processEvents()
            sleep(0.002)

    def until_kept(gesture=bool):
        start = perf_counter()
        gesture()
        assert window.document.autosaver.recorder().flush()
        return perf_counter() - start

    to_frame(idle, 0.5)
    found = {"opening": to_frame(window.open_file, path)}
    assert canvas.renderer.mipmaps()
    found["the first recovery copy"] = until_kept()
    idle(2)
    commands, undos, copies = [], [], []
    for number in range(11):
        wound = api.ChangeHp((max(session.state.tokens) - number,), "-1")
        commands.append(to_frame(session.perform, wound))
        until_kept()
        undos.append(to_frame(session.undo))
        until_kept()
        copies.append(until_kept(partial(session.perform, wound)))
    found |= {"a command": median(commands), "its undo": median(undos)}
    found["its recovery copy"] = median(copies)
    if others := session.state.scenes[1::8]:
        found["changing"] = median(to_frame(workspace.context.open_scene, it.id) for it in others)
        times = [perf_counter()]
        window.save()
        while window.document.saving:
            times.append(perf_counter())
            app.processEvents()
            sleep(0.001)
        assert not window.document.modified
        found["save"] = times[-1] - times[0]
        found["wait"] = max(map(float.__sub__, times[1:], times))
    status = Path("/proc/self/status").read_text()
    found["memory"] = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    window.show_welcome()
    return found


if __name__ == "__main__":
    kind, folder = sys.argv[1], Path(sys.argv[2])
    print(json.dumps(make(folder) if kind == "make" else play(folder / f"{kind}.atomic")))
