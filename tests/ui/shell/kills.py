"""Kills the real app at random moments of play and saving: `python -m tests.ui.shell.kills 200`.

It plays an adventure of four scenes, with each step in the next, and goes on during its saves.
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
from itertools import pairwise
from pathlib import Path
from random import Random

from atomic_desktop import api
from atomic_desktop.atomic.rules.scenes import at_the_party, with_scene_open
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.recovery import stores
from tests.files.adventures import adventure

PACE = 0.05
"""Seconds between steps: faster than any GM."""


def scene_of_step(state, number):
    return state.scenes[number % len(state.scenes)].id


def step_in(state, number):
    return api.ChangeHp((min(state.tokens),), f"={number // len(state.scenes) % 29 + 1}")


def play(path, patient):
    from PySide6.QtCore import QTimer

    from atomic_desktop.ui.app import launch

    faulthandler.dump_traceback_later(60, exit=True)  # A hang fails, and shows where it was.
    app, window = launch(path)
    session, random, made = window.workspace.session, Random(os.getpid()), 0

    def report_save():
        nonlocal saving
        if saving != window.document.saving:
            saving = not saving
            os.write(1, b"saving\n" if saving else b"saved\n")

    saving = False
    window.document.changed.connect(report_save)

    def step():
        nonlocal made
        if patient or not made:
            window.document.autosaver.recorder().flush()
        made += 1
        window.workspace.context.open_scene(scene_of_step(session.state, made))
        assert session.perform(step_in(session.state, made))
        os.write(1, b"step\n")
        if random.random() < 0.5:
            window.save()
        QTimer.singleShot(int(PACE * 1000), step)

    QTimer.singleShot(0, step)
    app.exec()


def kill_once(folder, random, *, patient=False):
    """Checks the file and the store. Returns the steps lost, and whether it died in a save."""
    path, states = folder / "Cellar.atomic", [adventure(3, scale=200)]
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
            time.sleep(random.uniform(0, 0.06))
        else:
            time.sleep(random.uniform(0, 0.7))
        assert all(lines) and app.poll() is None
        app.kill()
        lines += app.stdout.read().split()
    made = lines.count(b"step")
    # One more may have been made and not yet reported.
    for number in range(1, made + 2):
        there = with_scene_open(states[-1], scene_of_step(states[-1], number))
        states.append(at_the_party(api.run(there, step_in(there, number))))
    marks = [(at, line) for at, line in enumerate(lines) if line != b"step"]
    begun = max((at for (at, _), (_, then) in pairwise(marks) if then == b"saved"), default=0)
    saved = api.load(path)
    assert saved in states[lines[:begun].count(b"step") :]
    (copy,) = stores.unfinished(folder / "recovery")
    recovered = stores.read_copy(copy)
    assert not damage_in(saved) and not damage_in(recovered)
    return max(made - states.index(recovered), 0), bool(marks) and marks[-1][1] == b"saving"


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
