"""The pieces of a whole adventure. A scene's pieces have the same keys whether it is open or not.

A scene from a file is one piece, its member of the zip. Fields that then change replace its own.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import Scene, SceneContent, StoredScene
from atomic_desktop.core.model import Frozen
from atomic_desktop.files.encounter.members import Packed, ZipEntry
from atomic_desktop.files.encounter.saved_scene import SavedScene, SceneText
from atomic_desktop.files.encounter.scene_parts import listed_scenes, shared_part, stored_scenes
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import at
from atomic_desktop.files.recovery import diffs

_PREFIX = "scene "


class _SceneCuts(NamedTuple):
    stored: StoredScene | None
    saved: SavedScene | None
    cuts: diffs.Cuts


_NO_CUTS = _SceneCuts(None, None, {})


class AdventureCuts(NamedTuple):
    """What a store holds of the last step."""

    shared: diffs.Cuts
    scenes: dict[int, _SceneCuts]
    listed: tuple[Scene, ...] = ()

    def changed_to(self, state: Frozen) -> tuple["AdventureCuts", list[diffs.Change]]:
        changes: list[diffs.Change] = []
        scenes, stored, listed = {}, {}, self.listed
        if isinstance(state, Encounter) and len(state.scenes) > 1:
            stored = stored_scenes(state)
            if (now := listed_scenes(state)) != listed:
                listed = now
            state = shared_part(state, listed)
        for id in stored.keys() | self.scenes.keys():
            new = old = self.scenes.get(id, _NO_CUTS)
            if old.stored is not stored.get(id):
                new, found = _scene_changes(old, stored.get(id))
                where = f"{_PREFIX}{id}/"
                changes += [it._replace(field=where + it.field, key=where + it.key) for it in found]
            if new.stored:
                scenes[id] = new
        shared = diffs.cut(state, self.shared)
        for it in diffs.changes(state, self.shared, shared):
            # A member who goes from one of these fields to the other is no loss.
            changes.append(it._replace(field="tokens") if it.field == "elsewhere" else it)
        return AdventureCuts(shared, scenes, listed), changes


def is_saved_json(change: diffs.Change) -> bool:
    return change.key.endswith("/")


def _scene_changes(
    old: _SceneCuts, stored: StoredScene | None
) -> tuple[_SceneCuts, list[diffs.Change]]:
    changes, saved, content, cuts = [], None, SceneContent(), {}
    if isinstance(stored, SavedScene) and (packed := stored.as_saved):
        saved = stored
        if saved is not old.saved:
            pictures = {blob.name: blob for blob in saved.pictures}
            text = json.dumps([packed.entry, b64encode(packed.data).decode()])
            changes.append(diffs.Change("", "", text, pictures))
    elif stored:
        content = stored.content
        saved = old.saved if old.saved and not old.saved.content.damaged else None
        cuts = diffs.cut(content, old.cuts, saved.content if saved else None)
    if old.saved and not saved:
        changes.append(diffs.Change("", "", None, {}))
    return _SceneCuts(stored, saved, cuts), [*changes, *diffs.changes(content, old.cuts, cuts)]


def joined(
    rows: Iterable[tuple[str, str, str]],
) -> tuple[Any, Callable[[int], SceneText] | None]:
    """The shared JSON and each scene's, from the key, pictures and text of the pieces in order.

    A combat, or an encounter of one scene, is all in the shared JSON.
    """
    shared, scenes = [], {}
    for head, group in groupby(rows, lambda row: row[0].partition("/")[0]):
        if head.startswith(_PREFIX):
            scenes[int(head.removeprefix(_PREFIX))] = _scene_text(list(group))
        else:
            shared += [text for _, _, text in group]
    return diffs.merged(shared), (lambda id: scenes.get(id, SceneText())) if scenes else None


def _scene_text(rows: list[tuple[str, str, str]]) -> SceneText:
    pictures = tuple(dict.fromkeys(name for _, names, _ in rows for name in names.split()))
    try:
        if len(rows) == 1:
            return SceneText(_packed(rows[0][2]), pictures, as_saved=True)
        text = json.dumps(diffs.merged(_replacing_saved(rows)), separators=(",", ":"))
    except (ValueError, TypeError, FileError):
        text = "\n".join(text for _, _, text in rows)  # Parsing it will name the scene as damaged.
    return SceneText(Packed.of(text.encode()), pictures)


def _packed(text: str) -> Packed:
    entry, data = json.loads(text)
    return Packed(ZipEntry(*map(int, entry)), b64decode(data))


def _replacing_saved(rows: list[tuple[str, str, str]]) -> Iterator[str]:
    """The texts, with the saved JSON rid of each field that later pieces hold."""
    (key, _, first), *later = rows
    if key.endswith("/"):
        saved = json.loads(_packed(first).unpacked())
        for field in {key.split("/")[1] for key, _, _ in later}:
            *way, last = field.split(".")
            if isinstance(holder := at(saved, *way), dict):
                holder.pop(last, None)
        first = json.dumps(saved)
    yield first
    yield from (text for _, _, text in later)
