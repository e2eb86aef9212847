"""An adventure taken apart as it is stored: each scene by itself, and all that they share."""

from collections.abc import Iterator
from typing import Any

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import Scene, SceneContent, StoredScene
from atomic_desktop.atomic.rules.scenes import content_of
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen

SCENE_FIELDS = frozenset(SceneContent.model_fields) - {"tokens"}
"""The fields that `shared_part` leaves out. Its tokens are the party in the open scene."""


def shared_part(encounter: Encounter, scenes: tuple[Scene, ...]) -> Encounter:
    """The party, the journal and the log, with `scenes` as the list. It is not fit to play."""
    party = {key: token for key, token in encounter.tokens.items() if token.in_party}
    shared = encounter.but(tokens=party, scenes=scenes)
    for name in SCENE_FIELDS:
        del shared.__dict__[name]
    return shared


def listed_scenes(encounter: Encounter) -> tuple[Scene, ...]:
    return tuple(scene.but(stored=None) for scene in encounter.scenes)


def stored_scenes(encounter: Encounter) -> dict[int, StoredScene]:
    """Every scene by id, the open one too, without the party."""
    others = {key: token for key, token in encounter.tokens.items() if not token.in_party}
    here = StoredScene.of(content_of(encounter).but(tokens=others))
    return {scene.id: scene.stored or here for scene in encounter.scenes}


def touched_scenes(
    before: Encounter, now: Encounter
) -> Iterator[tuple[int, SceneContent, SceneContent]]:
    """The id, old content and new content of each scene that a step may have changed."""
    if now.scenes is before.scenes:
        yield now.open_scene, content_of(before), content_of(now)
        return
    known = {scene.id: scene.stored for scene in before.scenes}
    for scene in now.scenes:
        was = known.get(scene.id, StoredScene.of(SceneContent()))
        if scene.stored is None or scene.stored is not was:
            old = was.content if was else content_of(before)
            yield scene.id, old, scene.stored.content if scene.stored else content_of(now)


def blobs_in(value: Any) -> Iterator[Blob]:
    """The pictures in a model, but not those of its stored scenes or its log."""
    if isinstance(value, Blob):
        yield value
    elif isinstance(value, Frozen | dict):
        for each in (value if isinstance(value, dict) else value.__dict__).values():
            if each and not isinstance(each, int | str):
                yield from blobs_in(each)
    elif type(value) is tuple and value and isinstance(value[0], Frozen | Blob):
        for each in value:
            yield from blobs_in(each)
