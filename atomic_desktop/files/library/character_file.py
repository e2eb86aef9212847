"""Characters of one game in one JSON file, with their pictures inside it."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from pydantic import ValidationError

from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen, first_fault
from atomic_desktop.files.atomic_write import replacing
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.keywords import folded, validated
from atomic_desktop.files.limits import check_lists, check_values
from atomic_desktop.files.migrations.chain import VERSION, Sheets, check_version, migrate

FORMAT = "atomic-desktop-characters"
MOST_MEGABYTES = 256
MOST_CHARACTERS = 5000
M = TypeVar("M", bound=Frozen)


class OtherGame(FileError):
    pass


@dataclass(frozen=True)
class Found(Generic[M]):
    characters: tuple[M, ...]
    faults: tuple[str, ...]
    """One line for each character that could not be read."""


@dataclass(frozen=True)
class CharacterFile(Generic[M]):
    game: Sheets
    model: type[M]

    def write(self, characters: Iterable[M], path: Path) -> None:
        blobs: dict[str, Blob] = {}
        sheets = [each.model_dump(mode="json", context=blobs) for each in characters]
        document = {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game,
            "characters": sheets,
            "pictures": {name: b64encode(blob.data).decode() for name, blob in blobs.items()},
        }
        text = json.dumps(document, indent=1, ensure_ascii=False).encode()
        _check_limits(len(text), len(sheets))
        check_values(text)
        for sheet in sheets:
            check_lists(sheet)
        with worded(writing=True), replacing(path) as file:
            file.write(text)

    def read(self, path: Path, *, need_names: bool = True) -> Found[M]:
        """A damaged character is left out and named. Raises `FileError` if none can be read."""
        document = self._document(path)

        @cache
        def fetch(name: str) -> Blob:
            try:
                blob = Blob.of(b64decode(document["pictures"][name]))
            except (KeyError, TypeError, ValueError) as error:
                raise ValueError("the picture is missing") from error
            if blob.name != name:
                raise ValueError("the picture is damaged")
            return blob

        characters, faults = [], []
        for number, sheet in enumerate(document["characters"], 1):
            name = sheet.get("name") if isinstance(sheet, dict) else None
            try:
                check_lists(sheet)
                if need_names and isinstance(name, str) and not name.strip():
                    raise FileError("name: it is empty")
                migrate(sheet, self.game, document["version"])
                characters.append(validated(self.model, sheet, fetch))
            except (ValidationError, FileError) as error:
                cause = first_fault(error) if isinstance(error, ValidationError) else error
                who = f" ({name[:40]})" if isinstance(name, str) and name.strip() else ""
                faults.append(str(FileError(f"Character {number}{who}: {cause}")))
        if not characters:
            raise FileError(faults[0] if faults else "It holds no characters")
        return Found(tuple(characters), tuple(faults))

    def _document(self, path: Path) -> dict[str, Any]:
        with worded():
            _check_limits(path.stat().st_size, 0)
            if not path.is_file():
                raise FileError("It is not a file")
            data = path.read_bytes()
        check_values(data)
        try:
            document = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise FileError(f"It is damaged, or is not a file of characters ({error})") from error
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise FileError("It is not a file of characters from Atomic Desktop")
        check_version(document.get("version"))
        game = folded(str(document.get("game")))
        if game not in map(folded, get_args(Sheets)):
            raise FileError(f'Its "game" must be one of: {", ".join(get_args(Sheets))}')
        if game != folded(self.game):
            raise OtherGame("Its characters are for another game")
        if not isinstance(document.get("characters"), list):
            raise FileError("Its list of characters is missing")
        _check_limits(0, len(document["characters"]))
        return document


def _check_limits(size: int, count: int) -> None:
    if size > MOST_MEGABYTES << 20:
        raise FileError(f"A file of characters can be {MOST_MEGABYTES} MB at most")
    if count > MOST_CHARACTERS:
        raise FileError(f"A file can hold {MOST_CHARACTERS} characters at most")
