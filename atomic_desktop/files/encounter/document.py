"""The JSON inside an encounter file: its version and its game."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from pydantic import ValidationError

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import SceneContent, StoredScene
from atomic_desktop.atomic.visibility.copy_numbers import numbered_from_log
from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import first_fault
from atomic_desktop.files.encounter.saved_scene import SceneText, with_saved_scenes
from atomic_desktop.files.encounter.scene_parts import SCENE_FIELDS
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.keywords import validated
from atomic_desktop.files.limits import at, check_combat_counts, check_counts, check_maps
from atomic_desktop.files.migrations.chain import check_version, migrate

if TYPE_CHECKING:
    from atomic_desktop.atlanta.model.combat import Combat

AnyEncounter: TypeAlias = Union[Encounter, "Combat"]
"""A state of either game, told apart by `game`. Atlanta's models are imported on demand."""


def damaged(detail: str) -> FileError:
    return FileError(f"It is damaged: {detail}")


def from_document(
    document: Any,
    picture: Callable[[str], Blob],
    scene_text: Callable[[int], SceneText] | None = None,
) -> AnyEncounter:
    """Migrates and checks `{"version": …, "encounter": …}`. Raises `FileError`.

    With `scene_text`, the document is the part that an adventure's scenes share.
    """
    version, plain = check_version(at(document, "version")), at(document, "encounter")
    try:
        match at(plain, "game"):
            case "atomic":
                check_counts(plain)
                migrate(plain, "encounter", version)
                if scene_text:
                    return _adventure(plain, cache(picture), scene_text)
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


def _adventure(
    plain: Any, picture: Callable[[str], Blob], scene_text: Callable[[int], SceneText]
) -> Encounter:
    listed = plain.get("scenes")
    scenes = [it for it in listed if isinstance(it, dict)] if isinstance(listed, list) else []
    if SCENE_FIELDS & plain.keys() or any(scene.get("stored") for scene in scenes):
        raise damaged("with several scenes, each belongs in a file of its own, scene-ID.json")
    # Each scene is checked later, so for now the party stands on the largest map.
    plain["board"] = {"width": MOST_SPACES, "height": MOST_SPACES}
    for scene in scenes:
        if scene.get("id", 0) != plain.get("open_scene", 0):
            scene["stored"] = StoredScene.of(SceneContent())
    shared = validated(Encounter, plain, picture)
    for key, member in shared.elsewhere.items():
        if member.scene is not None and not all(0 <= it < MOST_SPACES for it in member.token.space):
            raise damaged(f"token {key} is off the map")
    return with_saved_scenes(shared, {it.id: scene_text(it.id) for it in shared.scenes}, picture)
