"""The folder of recovery stores, which all running copies of the app share.

NAME.open is in use, or was when its app died. NAME.closed was put away, and goes when it is old.
"""

import time
from contextlib import closing, suppress
from pathlib import Path

from atomic_desktop.files.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery.store import Copy, InUse, Store

MOST_STORES = 40
MOST_BYTES = 2 * 2**30
_WEEK = 7 * 24 * 3600


def unfinished(folder: Path) -> list[Copy]:
    """The last step of each encounter whose app died, the newest first."""
    found = []
    for path in folder.glob("*.open"):
        try:
            last = _copies(path)[:1]
        except InUse:
            continue
        except FileError:
            last = []
        found += last
        # One that cannot be read gets a week, as the cause may pass: a full disk, for one.
        with suppress(OSError):
            if not last and time.time() - path.stat().st_mtime > _WEEK:
                path.rename(path.with_suffix(".closed"))
    return sorted(found, key=lambda copy: -copy.time)


def earlier(folder: Path) -> list[list[Copy]]:
    """The copies in each store that is not in use, the newest first."""
    found = []
    for path in (*folder.glob("*.open"), *folder.glob("*.closed")):
        with suppress(FileError):
            found.append(_copies(path))
    return sorted(filter(None, found), key=lambda copies: -copies[0].time)


def read_copy(copy: Copy) -> AnyEncounter:
    # It may have been put away since it was listed.
    path = copy.store if copy.store.exists() else copy.store.with_suffix(".closed")
    with closing(Store(path)) as store:
        return store.read(copy.number)


def put_away(path: Path) -> None:
    """Stops offering a store. Its copies can still be browsed."""
    with suppress(FileError, OSError):
        Store(path).close()  # Takes in the journal that a crash left beside it.
        path.rename(path.with_suffix(".closed"))
    _prune(path.parent)


def _copies(path: Path) -> list[Copy]:
    with closing(Store(path)) as store:
        return store.copies()


def _prune(folder: Path) -> None:
    with suppress(OSError):  # Another copy of the app may be doing the same.
        stores = [(path.stat(), path) for path in folder.glob("*.closed")]
        total = 0
        for at, (status, path) in enumerate(sorted(stores, key=lambda it: -it[0].st_mtime_ns)):
            total += status.st_size
            if at and (at >= MOST_STORES or total > MOST_BYTES):
                path.unlink()
