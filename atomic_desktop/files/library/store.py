"""The characters that a GM keeps between runs, one to a file.

No file is ever rewritten. An edit is a new file, and what it replaces moves to `removed/`, as
does whatever is deleted. So running copies of the app need no lock: when two edit one
character, both results are kept.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic
from uuid import uuid4

from atomic_desktop.files.atomic_write import rename
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.library.character_file import CharacterFile, M


class Library(Generic[M]):
    def __init__(self, folder: Path, file: CharacterFile[M], ready: Mapping[str, M]) -> None:
        """`ready` are the built-in characters.

        One is listed until `removed/` has a file of its key.
        """
        self.folder, self.file = folder / file.game, file
        self._bin = self.folder / "removed"
        self._ready = ready
        self.entries: dict[str, M] = {}
        self.damaged: dict[Path, str] = {}
        """Files that are left alone, and why they could not be read."""
        self.refresh()

    def refresh(self) -> None:
        """Reads the folder again, for changes made by other running copies of the app."""
        with worded():
            paths, gone = _files(self.folder), {path.stem for path in _files(self._bin)}
        entries = {key: each for key, each in self._ready.items() if key not in gone}
        self.damaged = {}
        for path in paths:
            try:
                entries[path.stem] = self.entries.get(path.stem) or self._read(path)
            except FileError as error:
                if path.exists():
                    self.damaged[path] = str(error)
        self.entries = entries

    def add(self, character: M) -> str:
        key = uuid4().hex
        self._write(character, self.folder, key)
        self.entries[key] = character
        return key

    def add_new(self, characters: Iterable[M]) -> list[str]:
        """Adds the characters that are not here already, and returns their keys."""
        return [self.add(each) for each in characters if each not in self.entries.values()]

    def replace(self, key: str, character: M) -> str:
        if self.entries.get(key) == character:
            return key
        # The new file waits in `removed/` until the old one is out of the way, so that no failure
        # leaves both listed.
        new = uuid4().hex
        self._write(character, self._bin, new)
        try:
            self.remove(key)
            with worded(writing=True):
                rename(_path(self._bin, new), _path(self.folder, new))
        except FileError:
            with suppress(OSError):
                _path(self._bin, new).unlink()
            with suppress(FileError):
                if key not in self.entries:
                    self.restore(key)
            raise
        self.entries[new] = character
        return new

    def remove(self, key: str) -> None:
        if key not in self.entries:
            return
        with worded(writing=True):
            self._bin.mkdir(parents=True, exist_ok=True)
            try:
                rename(_path(self.folder, key), _path(self._bin, key))
            # A built-in character, or another copy of the app moved the file first.
            except FileNotFoundError:
                self._write(self.entries[key], self._bin, key)
        del self.entries[key]
        with suppress(OSError):  # The file's time only orders the list of what was removed.
            os.utime(_path(self._bin, key))

    def removed(self, most: int) -> dict[str, M]:
        """What was deleted or replaced, the latest first."""
        found = {}
        with worded():
            for path in sorted(_files(self._bin), key=_changed_at, reverse=True)[:most]:
                with suppress(FileError):
                    found[path.stem] = self._read(path)
        return found

    def restore(self, key: str) -> None:
        with worded(writing=True), suppress(FileNotFoundError):
            rename(_path(self._bin, key), _path(self.folder, key))
        self.refresh()

    def _read(self, path: Path) -> M:
        found = self.file.read(path, need_names=False)
        if len(found.characters) + len(found.faults) > 1:
            raise FileError("It holds several characters. Import it instead")
        return found.characters[0]

    def _write(self, character: M, folder: Path, key: str) -> None:
        with worded(writing=True):
            folder.mkdir(parents=True, exist_ok=True)
        self.file.write([character], _path(folder, key))


def _path(folder: Path, key: str) -> Path:
    return folder / f"{key}.json"


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.json"))


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:  # Another copy of the app has just restored it.
        return 0
