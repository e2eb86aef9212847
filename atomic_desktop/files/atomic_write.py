"""Atomic writes, used for every file: a reader finds all of the old content or all of the new."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_DRAFT = ".atomic-draft-"
_ABANDONED_AFTER = 3600
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)
"""Seconds between tries at a rename."""

Stamp = tuple[int, int]
"""A file's size and time, which tell whether someone else has written it."""


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def rename(source: Path, target: Path) -> None:
    """Renames a file, with retries. Raises `OSError`.

    Windows refuses while a virus scanner or a sync tool has either file open.
    """
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Like `drafting`, but yields the temporary file open for writing."""
    with drafting(path) as draft, draft.open("wb") as file:
        yield file


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yields a temporary file, which replaces `path` once it is on the disk. Raises `OSError`.

    A link stays a link, and the file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "It is not a plain file")
    # A rename would get past a read-only file, and so would root.
    if exists and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    _delete_abandoned(target.parent)
    draft = target.with_name(_DRAFT + os.urandom(6).hex())
    try:
        draft.touch(exist_ok=False)
        if exists:
            with suppress(OSError):  # A memory stick has no permissions to keep.
                shutil.copymode(target, draft)
                if os.name == "posix":
                    shutil.chown(draft, group=target.stat().st_gid)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        rename(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    # Makes the rename durable. Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _delete_abandoned(folder: Path) -> None:
    """Deletes the temporary files left by saves that were killed."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT + "?" * 12):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
