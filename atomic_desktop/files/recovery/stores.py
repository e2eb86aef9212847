"""The folder of recovery stores, which all running copies of the app share.

NAME.open is in use, or was when its app died. NAME.KIND.closed was put away, and its kind says
whether it may be pruned. Version 1 wrote NAME.closed, with no kind.
"""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.files.atomic_write import rename, stamp_of
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.encounter.document import damaged as damage
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.recovery.origin import AS_OPENED, SAVED
from atomic_desktop.files.recovery.store import Copy, InUse, Store

Kind = Literal["unsaved", "discarded", "saved", "unedited"]
"""Work that a crash left; work that the GM chose not to save; work that is in its file; no work."""
_PRUNED: tuple[Kind, ...] = ("discarded", "saved", "unedited")
"""The kinds that may be pruned, most precious first. No store makes room for a later kind."""
MOST_STORES = 40
"""The most stores kept of each kind that is pruned."""
MOST_BYTES = 2 * 2**30


def unfinished(folder: Path) -> list[Copy]:
    """The last step of each encounter whose app died, the newest first."""
    found = [copies[0] for _, copies in _listed(folder, "open") if isinstance(copies, list)]
    return sorted(found, key=lambda copy: -copy.time)


def earlier(folder: Path) -> list[list[Copy]]:
    """The copies in each store that is not in use, the newest first."""
    found = [copies for _, copies in _listed(folder, "open", "closed") if isinstance(copies, list)]
    return sorted(found, key=lambda copies: -copies[0].time)


def unreadable(folder: Path, *suffixes: str) -> dict[Path, FileError]:
    return {path: why for path, why in _listed(folder, *suffixes) if isinstance(why, FileError)}


def read_copy(copy: Copy) -> AnyEncounter:
    with closing(Store(_current_path(copy.store))) as store:
        return store.read(copy.number)


def put_away(path: Path, kind: Kind | None = None) -> None:
    """Marks a store as closed, so that it is not offered at launch. Its copies can be browsed."""
    with suppress(InUse, OSError):
        last = _last(path)  # Also takes in the journal that a crash left beside it.
        os.utime(_move(path, kind or ("saved" if _is_saved(last) else "unsaved")))
    # Another copy of the app may be doing the same.
    for old in path.parent.glob("*.closed"):
        if len(old.suffixes) == 1:
            with suppress(InUse, OSError):
                _move(old, _kind_in_version_1(old))
    with suppress(InUse, OSError):
        _prune(path.parent)


def delete(path: Path) -> None:
    """Deletes a store. Raises `FileError`."""
    path = _current_path(path)
    _last(path)  # Raises if it is in use.
    with worded(writing=True):
        for each in (path, _journal(path)):
            each.unlink(missing_ok=True)


def _listed(folder: Path, *suffixes: str) -> Iterator[tuple[Path, list[Copy] | FileError]]:
    for path in [path for suffix in suffixes for path in folder.glob(f"*.{suffix}")]:
        try:
            yield path, _copies(path)
        except InUse:
            continue
        except FileError as error:
            yield path, error


def _copies(path: Path) -> list[Copy]:
    with closing(Store(path)) as store:
        if copies := store.copies():
            return copies
    raise damage("it holds no step")


def _last(path: Path) -> Copy | None:
    """A store's newest copy, or None if the store cannot be read. Raises `InUse`."""
    try:
        return _copies(path)[0]
    except InUse:
        raise
    except FileError:
        return None


def _name(path: Path) -> str:
    return path.name.partition(".")[0]


def _current_path(path: Path) -> Path:
    """The store's present path, since it may have been closed and renamed after it was listed."""
    moved = (each for each in path.parent.glob("*.closed") if _name(each) == _name(path))
    return path if path.exists() else next(moved, path)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _move(path: Path, kind: Kind) -> Path:
    target = path.with_name(f"{_name(path)}.{kind}.closed")
    rename(path, target)
    with suppress(FileNotFoundError):  # Only a store that cannot be read still has a journal.
        rename(_journal(path), _journal(target))
    return target


def _has_file(copy: Copy) -> bool:
    return bool(copy.origin.path and stamp_of(Path(copy.origin.path)))


def _is_saved(last: Copy | None) -> bool:
    return bool(last and last.label == SAVED and _has_file(last))


def _kind_in_version_1(path: Path) -> Kind:
    """Infers the kind of a store that version 1 closed.

    Version 1 did not note whether a crash or the GM left work unsaved, so all such work stays.
    """
    last = _last(path)
    if last and last.label == AS_OPENED and last.number == 1 and not last.origin.path:
        # An import that was never edited, unless it is work that had just been recovered.
        with suppress(FileError):
            found = read_copy(last)
            if isinstance(found, Encounter) and found.board.picture and not found.serial:
                return "unedited"
    return "saved" if _is_saved(last) else "unsaved"


def _prune(folder: Path) -> None:
    total = 0
    for kind in _PRUNED:
        stores = [(path.stat(), path) for path in folder.glob(f"*.{kind}.closed")]
        for at, (status, path) in enumerate(sorted(stores, key=lambda it: -it[0].st_mtime_ns)):
            if not at or (at < MOST_STORES and total + status.st_size <= MOST_BYTES):
                total += status.st_size
            elif kind == "saved" and (last := _last(path)) and not _has_file(last):
                _move(path, "discarded")  # Its file has gone, so it may now be the only copy.
            else:
                path.unlink()
