"""The entry point of a worker process, which imports the engine only once it is running."""

import os
import pickle
import signal
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread


def work(pipe: Connection) -> None:
    """Takes a setup, a seed and the numbers of its battles. Sends each outcome, or a fault."""
    # Ctrl+C reaches the whole process group, and the parent handles it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from atomic_desktop.forecast.simulation import ForecastError, outcome_of

    with suppress(EOFError, OSError):
        pickled, seed, numbers = pickle.loads(pipe.recv_bytes())
        setup = pickle.loads(pickled)
        for number in numbers:
            try:
                outcome = outcome_of(setup, seed, number)
            except Exception as error:
                cause = error if isinstance(error, ForecastError) else repr(error)
                pipe.send(f"Battle {number + 1} of seed {seed} could not go on: {cause}")
                return
            pipe.send(outcome)


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
