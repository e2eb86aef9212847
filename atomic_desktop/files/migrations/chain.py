"""The format version, and the migrations that lead to it from each released one.

Encounter files, the library and the recovery store share the version and this chain.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from atomic_desktop.files.errors import FileError
from atomic_desktop.files.migrations import to_version_2

Sheets = Literal["atomic", "atlanta", "atlanta-opponents"]
"""The `game` of a file of characters."""
Content = Literal["encounter", "combat", Sheets]
Migration = Callable[[dict[str, Any]], None]
"""Changes parsed JSON in place. Nothing has checked that JSON yet."""

_CHAIN: tuple[Mapping[Content, Migration], ...] = (
    {
        "encounter": to_version_2.encounter,
        "combat": to_version_2.combat,
        "atomic": to_version_2.character,
    },
)
VERSION = len(_CHAIN) + 1


def check_version(version: object) -> int:
    """Raises `FileError` unless this app reads that version."""
    if type(version) is not int or version < 1:
        raise FileError("It is damaged: it has no format version, written as a whole number")
    if version > VERSION:
        raise FileError(
            f"It was saved by a newer version of Atomic Desktop (format {version}; this one "
            f"reads up to {VERSION}). Update the app to open it"
        )
    return version


def migrate(plain: Any, content: Content, version: int) -> None:
    """Brings parsed JSON up to `VERSION`, in place. Damage is left for validation to name."""
    if isinstance(plain, dict):
        for migrations in _CHAIN[version - 1 :]:
            if migration := migrations.get(content):
                migration(plain)
