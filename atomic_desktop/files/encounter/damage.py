"""Names the scenes and pictures of an open encounter that could not be read."""

from collections.abc import Iterator

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import SceneContent, StoredScene
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.encounter.saved_scene import SavedScene
from atomic_desktop.files.encounter.scene_parts import blobs_in, shared_part, stored_scenes


class DamageWarning(UserWarning):
    """A scene or a picture of a file could not be read. The rest of the file is there."""


def damage_in(encounter: AnyEncounter) -> list[str]:
    """One line for each. It waits for pictures that are still being read."""
    if not isinstance(encounter, Encounter):
        return []
    lines: list[str] = []
    for scene, stored in zip(encounter.scenes, stored_scenes(encounter).values(), strict=True):
        if not _is_sound(stored):
            lines += _in_scene(stored.content, f"“{encounter.title_of(scene) or 'Untitled'}”")
    named = {f"The portrait of “{token.name}”": token for token in encounter.party}
    rest = shared_part(encounter, ()).but(tokens={}, elsewhere={}, pages=())
    pages = [(f"A picture on the page “{page.title}”", page) for page in encounter.pages]
    for what, holder in (*named.items(), *pages, ("A handout’s picture", rest)):
        lines += _pictures(what, holder)
    return list(dict.fromkeys(lines))


def _is_sound(stored: StoredScene) -> bool:
    """Whether a scene is known to be whole without being parsed."""
    return (
        isinstance(stored, SavedScene)
        and stored.checked_json() is not None
        and all(blob.intact for blob in stored.pictures)
    )


def _in_scene(content: SceneContent, title: str) -> Iterator[str]:
    if content.damaged:
        yield f"The scene {title} could not be read. {content.damaged.cause}"
    yield from _pictures(f"The picture of {title}", content.board)
    for token in content.tokens.values():
        yield from _pictures(f"The portrait of “{token.name}” in {title}", token)


def _pictures(what: str, holder: object) -> Iterator[str]:
    return (f"{what} is {_state(blob)}" for blob in blobs_in(holder) if not blob.intact)


def _state(blob: Blob) -> str:
    return "damaged: it is not the one that was saved" if blob.data else "missing"
