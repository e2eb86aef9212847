"""An Atlanta roll with its repaint, against a move on the battle map with its repaint.

Both are in the real window, recovery included. The combat is the shipped example with a log of
10,000 entries. The move is a drag of two Spaces among 10 tokens, with an empty log, on the map of
`bench_commands`. Each is undone, untimed, before it is done again.
"""

import os
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtWidgets import QApplication

from atomic_desktop.atlanta.rolling import Accept, Act
from atomic_desktop.atomic.movement import Move
from atomic_desktop.core.commands import resolve
from atomic_desktop.core.log import Log
from atomic_desktop.ui import theme
from atomic_desktop.ui.window import Window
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
        assert window.opened.session.perform(command)
        app.processEvents()
        app.processEvents()
        return perf_counter() - start

    with TemporaryDirectory() as home:
        os.environ["ATOMIC_DESKTOP_HOME"] = home
        forum, battle = windows = Window(), Window()
        for window, state in zip(windows, (combat, encounter(10, 0)), strict=True):
            window.host(state)
            window.showNormal()
            window.resize(1366, 768)
            app.processEvents()
        battle.opened.workspace.table.canvas.settle()
        forum.opened.workspace.table.pick(character=1, opponent=7)
        steps = (forum, ROLL), (forum, ACCEPT), (battle, Move(1, (18, 15)))
        times = [[] for _ in steps]
        for _ in range(41):
            for taken, step in zip(times, steps, strict=True):
                taken.append(seconds(*step))
            for window, _ in steps:
                window.opened.session.undo()
            app.processEvents()
            app.processEvents()
        for window in windows:
            window.show_welcome()
            window.close()
    roll, accept, move = map(median, times)
    yield Figure("An Atlanta roll, 10,000 entries", roll, "a move on the map", move, 1)
    yield Figure("Taking its result, 10,000 entries", accept, "a move on the map", move, 1)
