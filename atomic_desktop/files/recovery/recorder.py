"""Hands each step to a recovery store on another thread."""

import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from atomic_desktop.core.model import Frozen
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery import stores
from atomic_desktop.files.recovery.origin import Origin
from atomic_desktop.files.recovery.store import Copy, Store


class Recorder:
    """`report` is called, on the other thread, with why steps are not being kept, or with ""."""

    def __init__(self, folder: Path, report: Callable[[str], object]) -> None:
        self.path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.open"
        self._report = report
        self._thread = ThreadPoolExecutor(1, "recovery")
        # On a disk that cannot keep up, the newest step must not wait behind many others.
        self._waiting: deque[tuple[Frozen, str, Origin, float]] = deque(maxlen=3)
        self._store: Store | None = None
        self._trouble = ""
        self._copying = self._closing = False

    def keep(self, state: Frozen, label: str, origin: Origin) -> None:
        """Queues a step to be written, and returns at once."""
        self._waiting.append((state, label, origin, time.time()))
        self._thread.submit(self._write)

    def flush(self) -> bool:
        """Waits for the steps so far, and tells whether the last is safe."""
        return self._thread.submit(lambda: not self._trouble).result()

    def copies(self) -> list[Copy]:
        return self._thread.submit(lambda: self._store.copies() if self._store else []).result()

    def read(self, copy: Copy) -> AnyEncounter:
        """Reads a copy from this store or any other. Raises `FileError`."""
        if self._store and copy.store == self.path:
            return self._thread.submit(self._store.read, copy.number).result()
        return stores.read_copy(copy)

    def close(self, kind: stores.Kind | None = "unsaved") -> None:
        """Closes the store and files it under `kind`. With None, the store is deleted."""
        self._closing = True
        self._thread.submit(lambda: self._store.close() if self._store else None)
        self._thread.shutdown()
        if self._store and kind:
            stores.put_away(self.path, kind)
        elif self._store:
            with suppress(OSError):
                self.path.unlink()

    def _write(self) -> None:
        if not self._waiting:
            return
        step = self._waiting.popleft()

        def add() -> None:
            self._store = self._store or Store(self.path, new=True)
            self._store.add(*step)
            self._copy_next_picture()

        self._reporting(add)

    def _copy_next_picture(self) -> None:
        """One at a time, so that no step waits for a whole adventure's pictures."""

        def copy() -> None:
            if self._store and not self._closing and self._store.add_waiting_picture():
                self._copy_next_picture()

        def unless_steps_wait() -> None:
            self._copying = False
            if not self._waiting and not self._trouble:  # The next step starts it again.
                self._reporting(copy)

        if not self._copying:
            self._copying = True
            with suppress(RuntimeError):  # It is closing.
                self._thread.submit(unless_steps_wait)

    def _reporting(self, write: Callable[[], None]) -> None:
        trouble = ""
        try:
            write()
        # Nobody waits for this thread, so every failure must be reported.
        except Exception as error:
            trouble = str(error if isinstance(error, FileError) else FileError(repr(error)))
        if trouble != self._trouble:
            self._trouble = trouble
            self._report(trouble)
