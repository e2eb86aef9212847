"""A command while recovery keeps each step, against the same command while nothing does.

The encounter has 100,000 walls, 300 tokens and 10,000 log entries. A step is timed from the command
until 2 ms of other work on the same thread is done, which stands for the repaint. So any time that
the recovery thread holds the GIL counts. This is the GM's wait, and not the time until the step is
on the disk. Each write ends before the next step begins, so that none slows the baseline.
"""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from atomic_desktop import api
from atomic_desktop.files.recovery.origin import Origin
from atomic_desktop.files.recovery.recorder import Recorder
from tests.benchmarks.harness import Figure, timed
from tests.files.encounters import huge


def _repaint(size: int) -> None:
    for _ in range(size):
        pass


def figures() -> Iterable[Figure]:
    state, origin = huge(), Origin("Huge")
    size = int(100_000 * 0.002 / timed(lambda: _repaint(100_000))[0])
    times: dict[bool, list[float]] = {True: [], False: []}
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder(Path(folder), print)
        recorder.keep(state, "As opened", origin)
        recorder.flush()
        for number in range(200):
            assert recorder.flush()
            sleep(0.02)
            start = perf_counter()
            state = api.run(state, api.ChangeHp((number + 1,), "-1"))
            if keeping := number % 2 == 0:
                recorder.keep(state, "Damage", origin)
            _repaint(size)
            times[keeping].append(perf_counter() - start)
        assert recorder.flush()
        recorder.close()
    kept, bare = median(times[True]), median(times[False])
    yield Figure("a step that recovery keeps", kept, "the same step without", bare, 1.25)
