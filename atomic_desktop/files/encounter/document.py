"""The JSON inside an encounter file: its version and its game."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from pydantic import ValidationError

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.visibility.copy_numbers import numbered_from_log
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import first_fault
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.keywords import validated
from atomic_desktop.files.limits import at, check_combat_counts, check_counts, check_maps
from atomic_desktop.files.migrations.chain import VERSION as VERSION
from atomic_desktop.files.migrations.chain import check_version, migrate

if TYPE_CHECKING:
    from atomic_desktop.atlanta.model.combat import Combat

AnyEncounter: TypeAlias = Union[Encounter, "Combat"]
"""A state of either game, told apart by `game`. Atlanta's models are imported on demand."""


def damaged(detail: str) -> FileError:
    return FileError(f"It is damaged: {detail}")


def from_document(document: Any, picture: Callable[[str], Blob]) -> AnyEncounter:
    """Migrates and checks `{"version": …, "encounter": …}`. Raises `FileError`."""
    version, plain = check_version(at(document, "version")), at(document, "encounter")
    try:
        match at(plain, "game"):
            case "atomic":
                check_counts(plain)
                migrate(plain, "encounter", version)
                encounter = validated(Encounter, plain, cache(picture))
                check_maps(encounter)
                # Version 1 did not store whom the players had met. Working that out needs their
                # sight.
                return numbered_from_log(encounter) if version == 1 else encounter
            case "atlanta":
                from atomic_desktop.atlanta.model.combat import Combat

                check_combat_counts(plain)
                migrate(plain, "combat", version)
                return validated(Combat, plain)
            case str(game):
                raise FileError(f"It is for a game that this version does not know: “{game}”")
            case _:
                raise damaged("it does not say which game it is for")
    except ValidationError as error:
        raise damaged(first_fault(error)) from None
