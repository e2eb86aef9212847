"""The two libraries of the Atlanta Files: characters and opponents."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.files.library.character_file import CharacterFile, Found, OtherGame
from atomic_desktop.files.library.store import Library

Kept = Character | Opponent


def file_of(kind: type[Kept]) -> CharacterFile[Any]:
    return CharacterFile("atlanta" if kind is Character else "atlanta-opponents", kind)


def library_of(folder: Path, kind: type[Kept]) -> Library[Any]:
    return Library(folder, file_of(kind), {})


def read_either(path: Path) -> Found[Any]:
    """A file of characters, or one of opponents. Raises `FileError`."""
    try:
        return file_of(Character).read(path)
    except OtherGame:
        return file_of(Opponent).read(path)


def keep_in(folder: Path, pieces: Iterable[Kept]) -> None:
    """Adds each sheet to its library, rested, replacing one of the same name.

    Raises `FileError`.
    """
    for piece in pieces:
        library = library_of(folder, type(piece))
        known = [key for key, each in library.entries.items() if each.name == piece.name]
        if known:
            library.replace(known[0], piece.rested())
        else:
            library.add(piece.rested())
