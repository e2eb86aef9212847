"""Kills the real app at random moments of play and saving: `python -m tests.ui.shell.kills 200`.

The app is a child process. It reports each step once the step shows, and does not wait for the
recovery store unless it is `patient`, which is for machines too busy to keep a human's pace.
"""

import faulthandler
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from atomic_desktop import api
from atomic_desktop.files.recovery import stores
from tests.files.encounters import mid_turn

PACE = 0.05
"""Seconds between steps: faster than any GM."""


def after_step(number):
    return api.ChangeHp((1,), f"={number % 29 + 1}")


def play(path, patient):
    from PySide6.QtCore import QTimer

    from atomic_desktop.ui.app import launch

    faulthandler.dump_traceback_later(60, exit=True)  # A hang fails, and shows where it was.
    app, window = launch(path)
    session, random, made = window.workspace.session, Random(os.getpid()), 0

    def step():
        nonlocal made
        if patient or not made:
            window.document.autosaver.recorder().flush()
        made += 1
        assert session.perform(after_step(made))
        os.write(1, b"step\n")
        if random.random() < 0.5:
            os.write(1, b"saving\n")
            window.save()
            os.write(1, b"saved\n")
        QTimer.singleShot(int(PACE * 1000), step)

    QTimer.singleShot(0, step)
    app.exec()


def kill_once(folder, random, *, patient=False):
    """Checks the file and the store. Returns the steps lost, and whether it died in a save."""
    path, states = folder / "Cellar.atomic", [mid_turn(scale=200)]
    api.save(states[0], path)
    home = {"ATOMIC_DESKTOP_HOME": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-m", __spec__.name, "play", path, "patient" * patient]
    root = Path(__file__).parents[3]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | home, cwd=root) as app:
        lines = [app.stdout.readline().strip()]
        if random.random() < 0.5:  # Saves are short, so half of the kills wait for one to begin.
            due = len(lines) + random.randrange(12)
            while lines[-1] and (len(lines) <= due or lines[-1] != b"saving"):
                lines.append(app.stdout.readline().strip())
            time.sleep(random.uniform(0, 0.015))
        else:
            time.sleep(random.uniform(0, 0.7))
        assert all(lines) and app.poll() is None
        app.kill()
        lines += app.stdout.read().split()
    made = lines.count(b"step")
    # One more may have been made and not yet reported.
    for number in range(1, made + 2):
        states.append(api.run(states[-1], after_step(number)))
    last_save = max((at for at, line in enumerate(lines) if line == b"saved"), default=0)
    assert api.load(path) in states[lines[:last_save].count(b"step") :]
    (copy,) = stores.unfinished(folder / "recovery")
    recovered = stores.read_copy(copy)
    assert recovered.board.picture.blob.data == states[0].board.picture.blob.data
    return max(made - states.index(recovered), 0), lines[-1] == b"saving"


def main(kills):
    random, lost, in_save = Random(0), Counter(), 0
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            steps, saving = kill_once(Path(folder), random)
        lost[steps] += 1
        in_save += saving
    print(f"{kills} kills, {in_save} of them during a save, and no damaged file")
    for steps, count in sorted(lost.items()):
        print(f"{count} lost {steps} steps")
    return max(lost) > 1


if __name__ == "__main__":
    if sys.argv[1] == "play":
        play(Path(sys.argv[2]), bool(sys.argv[3]))
    else:
        sys.exit(main(int(sys.argv[1])))
