"""Why a file could not be read or written."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

_CAUSES = {
    errno.ENOSPC: "The disk is full",
    errno.EDQUOT: "Your share of the disk is full",
    errno.EFBIG: "The file is too large for the disk",
    errno.EROFS: "The drive is read-only",
    errno.EISDIR: "It is a folder, not a file",
    errno.EIO: "The drive failed or was unplugged",
    errno.ENODEV: "The drive is no longer there",
}


class FileError(Exception):
    """A failure to read or write a file.

    `str()` is the cause alone, on one line, in a GM's words. Callers add the file's name.
    """

    def __init__(self, cause: str) -> None:
        # A cause may quote the file, which can hold anything.
        line = "".join(letter if letter.isprintable() else " " for letter in cause)
        super().__init__(line if len(line) <= 400 else f"{line[:200]} … {line[-190:]}")


@contextmanager
def worded(*, writing: bool = False) -> Iterator[None]:
    """Turns the system's errors into a `FileError`."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FileError(
            "Its folder is not there. The drive may have been unplugged"
            if writing
            else "There is no such file"
        ) from error
    except PermissionError as error:
        raise FileError(
            "The file or its folder is read-only, or another program is holding it"
            if writing
            else "You do not have permission to read it"
        ) from error
    except OSError as error:
        raise FileError(_CAUSES.get(error.errno or 0) or error.strerror or str(error)) from error
