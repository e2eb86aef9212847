"""Memory after 20 large maps have been opened and closed, against memory after the first.

Each map is a different dark dungeon of 108 x 108 Spaces with 247 tokens, and every other one lies
on a 20-megapixel picture, the first among them. It is shown in the main window and on a players'
screen of 3840 x 2160, a PC moves, and it is closed. It all runs in a new process, whose resident
memory is read once the app has had a second to itself. Linux only.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop import api
from atomic_desktop.atomic.commands.fog import SetFog
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.board.model.board import Picture
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.pictures import encode
from atomic_desktop.ui.widgets import theme
from tests.benchmarks.dungeons import dungeon
from tests.benchmarks.harness import Figure
from tests.ui.players.driver import PlayersDriver
from tests.ui.shell.driver import process_events

MAPS, PIXELS = 20, 4480


def figures() -> Iterable[Figure]:
    command = [sys.executable, "-m", "tests.benchmarks.bench_memory"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    output = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[2])
    first, *later = json.loads(output)
    yield Figure(
        f"Memory after each of {MAPS} maps, at worst",
        max(later),
        "after the first",
        first,
        1.2,
        "MB",
    )


def _map(number):
    encounter = api.run(dungeon(9, 9, number), SetFog("sight", dark=True))
    if number % 2:
        return encounter
    image = QImage(PIXELS, PIXELS, QImage.Format.Format_RGB32)
    image.fill(0x806040 + number)
    board, blob = encounter.board, Blob.of(encode(image))
    picture = Picture(blob=blob, width=PIXELS, height=PIXELS, pixels_per_space=PIXELS / board.width)
    return encounter.but(board=board.but(picture=picture))


def _play_and_close(room):
    if not room.screen:
        room.projector.open("window")
    room.screen.players_window.resize(3840, 2160)
    if mipmaps := room.canvas.renderer.mipmaps():
        mipmaps.load()
    x, y = room.encounter.tokens[1].space
    assert room.session.perform(Move(1, (x + 1, y)))
    room.projector.feed.update()
    room.canvas.flush()
    room.overlay_state.flush()
    assert room.screen.players_window.grab().width() == 3840
    room.host(api.Encounter())
    process_events()
    QTest.qWait(1000)
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


if __name__ == "__main__":
    theme.apply(QApplication([]))
    room, megabytes = PlayersDriver(api.Encounter()), []
    for number in range(MAPS):
        room.host(_map(number))
        megabytes.append(_play_and_close(room))
    room.leave()
    print(json.dumps(megabytes))
