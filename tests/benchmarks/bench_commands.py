"""A command with its repaint, and an undo, in a crowded encounter against a small one.

Both are in the real window, recovery included, on the same 40 x 30 map with all of it in view.
One has 200 tokens and a log of 10,000 entries; the other has 10 tokens and an empty log.
"""

import os
from functools import partial
from itertools import product
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.commands.initiative import StartBattle
from atomic_desktop.atomic.commands.movement import Step
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.events.movement import Walked
from atomic_desktop.board.editing.rooms import add_room
from atomic_desktop.board.editing.shapes import rectangle
from atomic_desktop.board.model.board import Board, Material
from atomic_desktop.core.log import Log
from atomic_desktop.ui.shell.window import Window
from atomic_desktop.ui.widgets import theme
from tests.atomic.scenario import Scenario
from tests.benchmarks.harness import Figure

COMMANDS = {"A step": Step(1, (0, 1)), "An attack": attack(1, 2), "End turn": EndTurn()}


def encounter(tokens, entries):
    table = Scenario(
        add_room(Board(width=40, height=30), rectangle((1, 1, 39, 29)), Material.FLAGSTONE)
    )
    table.pc("Hero", (20, 15), attack=30, speed=6)
    table.npc("Foe", (21, 15))
    spaces = [s for s in product(range(2, 38), range(2, 28)) if abs(s[0] - 20) + abs(s[1] - 15) > 2]
    for number, space in enumerate(Random(1).sample(spaces, tokens - 2)):
        (table.npc if number % 4 else table.pc)(f"Extra{number}", space)
    table.do(StartBattle(), 20, 19, *[5] * (tokens - 2))
    who = table[1].who
    return table.state.but(log=Log(Walked(actor=who, cost=n) for n in range(entries)))


def figures():
    app = QApplication.instance() or QApplication([])
    theme.apply(app)
    with TemporaryDirectory() as home:
        os.environ["ATOMIC_DESKTOP_HOME"] = home
        windows = [Window(), Window()]
        for window, size in zip(windows, ((200, 10_000), (10, 0)), strict=True):
            window.open_encounter(encounter(*size))
            window.showNormal()
            window.resize(1366, 768)
            app.processEvents()
            window.workspace.context.canvas.flush()

        def seconds(run):
            start = perf_counter()
            run()
            app.processEvents()
            app.processEvents()
            return perf_counter() - start

        for name, command in COMMANDS.items():
            times = {(verb, window): [] for verb in ("do", "undo") for window in windows}
            for _, window in product(range(31), windows):
                session = window.workspace.session
                session.random.seed(5)
                times["do", window].append(seconds(partial(session.perform, command)))
                assert session.history.undo_label
                times["undo", window].append(seconds(session.undo))
            for verb, title in (("do", name), ("undo", f"Undo of: {name.lower()}")):
                crowded, small = (median(times[verb, window]) for window in windows)
                yield Figure(
                    f"{title}, 200 tokens and 10,000 entries", crowded, "10 tokens", small, 2
                )
        for window in windows:
            window.show_welcome()
            window.close()
