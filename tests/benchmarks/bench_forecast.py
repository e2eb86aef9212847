"""Four PCs against six NPCs on a generated 30 x 30 map with walls, doors, ledges and pits.

A turn is the policy's choice and the engine's commands, averaged over 200 battles in one process
that starts with empty caches. The baseline is one shapely array call that builds 1,500 lines
between random Spaces and tests them against that map's walls, prepared beforehand. It is timed
after each battle, and is a unit of time rather than the same work. Both are in CPU time, since a
busy machine would interrupt a battle far more often than one short call.

The two cores are timed on whole forecasts, with the start of their processes. That figure needs two
idle cores. Memory is a worker's peak after 1,000 battles against the same after 250; Linux only.
"""

import re
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from statistics import median
from time import thread_time

import numpy as np
import shapely

from atomic_desktop.forecast.pool import ForecastRun, all_cores, forecast
from atomic_desktop.forecast.simulation import play, set_up
from tests.benchmarks.harness import Figure, timed
from tests.forecast.battlefields import four_against_six


def turn() -> Figure:
    encounter = four_against_six()
    walls = shapely.multilinestrings([(wall.a, wall.b) for wall in encounter.board.walls])
    shapely.prepare(walls)
    ends = np.random.default_rng(1).integers(0, 30, (1500, 2, 2)) + 0.5
    setup, turns, seconds, lines = set_up(encounter), 0, 0.0, []
    for number in range(200):
        start = thread_time()
        turns += sum(1 for _ in play(setup, 1, number)) - 1
        seconds += thread_time() - start
        for _ in range(3):
            start = thread_time()
            shapely.intersects(walls, shapely.linestrings(ends))
            lines.append(thread_time() - start)
    name = "a simulated turn (unlike work)"
    return Figure(name, seconds / turns, "1,500 lines", median(lines), 4)


def cores() -> Figure:
    encounter = four_against_six()
    facts = []
    two, one = timed(
        *(lambda n=n: facts.append(forecast(encounter, 300, cores=n).facts()) for n in (2, 1)),
        repeat=1,
    )
    assert facts[0] == facts[1]
    return Figure("300 battles on two cores", two, "on one", one, 1 / 1.7)


def memory() -> Figure:
    peaks = []
    with closing(ForecastRun(set_up(four_against_six()), 10_000, 1, cores=1)) as run:
        for fights in 250, 1000:
            while run.forecast.fights < fights:
                run.collect(None)
            status = Path(f"/proc/{run.workers[0].pid}/status").read_text()
            peaks.append(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024)
    return Figure("a worker after 1,000 battles", peaks[1], "after 250", peaks[0], 1.1, "MB")


def figures() -> Iterable[Figure]:
    yield turn()
    if all_cores() > 1:
        yield cores()
    if Path("/proc/self/status").exists():
        yield memory()
