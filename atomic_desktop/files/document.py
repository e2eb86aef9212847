"""The JSON inside an encounter file: its version, its game and its limits."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from pydantic import ValidationError

from atomic_desktop.atomic.encounter import MOST_TOKENS, Encounter
from atomic_desktop.board.spaces import MOST_SPACES
from atomic_desktop.board.walls import MOST_WALLS
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import first_fault
from atomic_desktop.files.errors import FileError

if TYPE_CHECKING:
    from atomic_desktop.atlanta.combat import Combat

VERSION = 1
MOST_PIXELS = 300_000_000

AnyEncounter: TypeAlias = Union[Encounter, "Combat"]
"""Its `game` tells which. The Atlanta models are imported only when a combat is opened."""


def damaged(detail: str) -> FileError:
    return FileError(f"It is damaged: {detail}")


def from_document(document: Any, picture: Callable[[str], Blob]) -> AnyEncounter:
    """Checks `{"version": …, "encounter": …}`. Raises `FileError`."""
    version = _at(document, "version")
    if type(version) is not int or version < 1:
        raise damaged("it has no format version")
    if version > VERSION:
        raise FileError(
            f"It was saved by a newer version of Atomic Desktop (format {version}; this one reads "
            f"up to {VERSION}). Update the app to open it"
        )
    plain = _at(document, "encounter")
    try:
        match _at(plain, "game"):
            case "atomic":
                _check_limits(plain)
                return Encounter.model_validate(plain, context=cache(picture))
            case "atlanta":
                from atomic_desktop.atlanta.combat import Combat

                return Combat.model_validate(plain)
            case str(game):
                raise FileError(f"It is for a game that this version does not know: “{game}”")
            case _:
                raise damaged("it does not say which game it is for")
    except ValidationError as error:
        raise damaged(first_fault(error)) from None


def _check_limits(plain: Any) -> None:
    """Before any model is built, so that the refusal is quick and names the limit."""
    board = _at(plain, "board")
    picture = _at(board, "picture")
    width, height = _size(_at(board, "width")), _size(_at(board, "height"))
    if max(width, height) > MOST_SPACES:
        raise FileError(
            f"Its map is {width} x {height} Spaces. The limit is {MOST_SPACES} x {MOST_SPACES}"
        )
    for count, most, things in (
        (_size(_at(board, "walls")), MOST_WALLS, "wall segments"),
        (_size(_at(plain, "tokens")), MOST_TOKENS, "tokens"),
    ):
        if count > most:
            raise FileError(f"It has {count:,} {things}. The limit is {most:,}")
    if _size(_at(picture, "width")) * _size(_at(picture, "height")) > MOST_PIXELS:
        raise FileError(f"Its picture is over the limit of {MOST_PIXELS // 10**6} megapixels")


def _at(plain: Any, key: str) -> Any:
    return plain.get(key) if isinstance(plain, dict) else None


def _size(plain: Any) -> int:
    return len(plain) if isinstance(plain, list | dict) else plain if type(plain) is int else 0
