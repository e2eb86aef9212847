"""An Atlanta roll with its repaint, against a move on the battle map with its repaint.

Both are in the real window, recovery included. The combat is the shipped example with a log of
10,000 entries. The move is of three Spaces among 10 tokens, with an empty log, on the map of
`bench_commands`. Who rolls, the dice and the move differ each time. Each is undone, untimed.
"""

import os
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtWidgets import QApplication

from atomic_desktop.atlanta.commands.rolling import Accept, Act
from atomic_desktop.atlanta.model.roll import Picks
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.core.commands import resolve
from atomic_desktop.core.log import Log
from atomic_desktop.ui.shell.window import Window
from atomic_desktop.ui.widgets import theme
from tests.atlanta.test_whole_combats import example
from tests.benchmarks.bench_commands import encounter
from tests.benchmarks.harness import Figure

ROLL, ACCEPT = Act(1, 7, "attack", 1, "+ - 0 +"), Accept(1)


def figures():
    app = QApplication.instance() or QApplication([])
    theme.apply(app)
    combat = example()
    entries = list(resolve(resolve(combat, ROLL).state, ACCEPT).state.log)
    combat = combat.but(log=Log((entries * 10_000)[:10_000]))

    def seconds(window, command):
        start = perf_counter()
        assert window.workspace.session.perform(command)
        app.processEvents()
        app.processEvents()
        return perf_counter() - start

    with TemporaryDirectory() as home:
        os.environ["ATOMIC_DESKTOP_HOME"] = home
        forum, battle = windows = Window(), Window()
        for window, state in zip(windows, (combat, encounter(10, 0)), strict=True):
            window.open_encounter(state)
            window.showNormal()
            window.resize(1366, 768)
            app.processEvents()
        battle.workspace.context.canvas.flush()
        forum.workspace.session.random.seed(1)
        times, random = ([], [], []), Random(1)
        for _ in range(61):
            who, foe, approach = random.randint(1, 5), random.randint(6, 9), random.randrange(6)
            forum.workspace.context.pick(character=who, opponent=foe, approach=approach)
            app.processEvents()
            app.processEvents()
            steps = (
                (forum, Act(who, foe, "attack", approach)),
                (forum, Accept(who, Picks(choice=0))),
                (battle, Move(1, (17, 15 + random.randint(-3, 3)))),
            )
            for taken, step in zip(times, steps, strict=True):
                taken.append(seconds(*step))
            for window, _ in steps:
                window.workspace.session.undo()
            app.processEvents()
            app.processEvents()
        for window in windows:
            window.show_welcome()
            window.close()
    roll, accept, move = map(median, times)
    yield Figure("An Atlanta roll, 10,000 entries", roll, "a move on the map", move, 3)
    yield Figure("Taking its result, 10,000 entries", accept, "a move on the map", move, 3)
