"""A forecast while its battles are being played, on all cores."""

import os
import pickle
import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from types import ModuleType

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.forecast import USUAL_FIGHTS
from atomic_desktop.forecast.simulation import BattleSetup, ForecastError, set_up
from atomic_desktop.forecast.statistics import Forecast
from atomic_desktop.forecast.worker import work

_FIGHTS_PER_WORKER = 4
_MOST_WORKERS = 60
"""Windows cannot wait on more pipes than about this."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ForecastRun:
    """A forecast in progress, on a pool of worker processes.

    Each battle's dice come from the seed and the battle's number, whichever worker plays it.
    """

    def __init__(
        self, setup: BattleSetup, fights: int, seed: int, cores: int | None = None
    ) -> None:
        if fights < 1 or (cores is not None and cores < 1):
            raise ForecastError("A forecast needs at least one battle and one core")
        self.setup, self.fights, self.forecast = setup, fights, Forecast(setup, seed)
        self.workers: list[BaseProcess] = []
        self._pending: dict[Connection, int] = {}
        self._senders: list[Thread] = []
        count = min(cores or all_cores(), -(-fights // _FIGHTS_PER_WORKER), _MOST_WORKERS)
        pickled = pickle.dumps(setup)
        try:
            for first in range(count):
                self._start_worker(pickled, range(first, fights, count))
        except OSError as error:
            self.close()
            raise ForecastError(f"The battles could not be started: {error.strerror}") from error

    def _start_worker(self, setup: bytes, numbers: range) -> None:
        job = pickle.dumps((setup, self.forecast.seed, numbers))
        context = get_context("spawn")
        mine, theirs = context.Pipe()
        self._pending[mine] = len(numbers)
        worker = context.Process(target=work, args=(theirs,), daemon=True)
        with theirs, _without_main():
            worker.start()
        self.workers.append(worker)
        # A big map fills the pipe, and the worker reads only once it has started up.
        self._senders.append(Thread(target=_send, args=(mine, job), daemon=True))
        self._senders[-1].start()

    @property
    def finished(self) -> bool:
        return self.forecast.fights == self.fights

    def collect(self, timeout: float | None = 0) -> None:
        """Adds what has come in to `forecast`. Raises `ForecastError`."""
        busy = [pipe for pipe, pending in self._pending.items() if pending]
        wait(busy, timeout)
        for pipe in busy:
            try:
                while self._pending[pipe] and pipe.poll():
                    outcome = pipe.recv()
                    if isinstance(outcome, str):
                        raise ForecastError(outcome)
                    self._pending[pipe] -= 1
                    self.forecast.add(outcome)
            except (EOFError, OSError) as error:
                raise ForecastError("A process that played the battles was stopped") from error

    def close(self) -> None:
        """Stops the workers at once. What has been collected stays."""
        for worker in self.workers:
            worker.kill()
        for worker, sender in zip(self.workers, self._senders, strict=True):
            worker.join()
            sender.join()
        for pipe in self._pending:
            pipe.close()
        self._pending.clear()


def _send(pipe: Connection, job: bytes) -> None:
    # If the worker has gone, `collect` says so.
    with suppress(OSError):
        pipe.send_bytes(job)


@contextmanager
def _without_main() -> Iterator[None]:
    """Hides `__main__`, which a spawned process would run again, and so import Qt."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def forecast(
    encounter: Encounter,
    fights: int = USUAL_FIGHTS,
    seed: int = 1,
    *,
    groups: Collection[str] = (),
    cores: int | None = None,
) -> Forecast:
    """Plays the battle that is running, or about to, many times. Raises `ForecastError`."""
    with closing(ForecastRun(set_up(encounter, groups), fights, seed, cores)) as run:
        while not run.finished:
            run.collect(None)
    return run.forecast
