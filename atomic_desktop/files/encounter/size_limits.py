"""The limits that only the whole encounter shows: its size when saved, and tangled walls.

To measure the whole at each step would be slow. So each step is charged at least what it adds,
and the whole is measured only when those charges use up the room that was left.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic_core import PydanticSerializationError, to_json

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import MOST_SCENES, SceneContent, StoredScene
from atomic_desktop.board.fog.last_seen import as_remembered
from atomic_desktop.board.model.layer import Tiled
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Frozen
from atomic_desktop.files import limits
from atomic_desktop.files.encounter.log_parts import without_logs
from atomic_desktop.files.encounter.saved_scene import pictures_of
from atomic_desktop.files.encounter.scene_parts import shared_part, touched_scenes
from atomic_desktop.files.encounter.step_limits import unsavable, walls_added
from atomic_desktop.files.errors import FileError

_MANY_WALLS = 50
"""More new walls than this are quicker to count together with all the others."""
_MARGIN = 10_000
"""An allowance in bytes and in values, for an empty encounter and the JSON that wraps it."""
_SCENE_LIST = 1500 * MOST_SCENES
"""An allowance in bytes and in values for the list of scenes, with the longest titles."""


class Headroom:
    """Tracks how near one encounter is to the limits, from step to step."""

    def __init__(self, state: object) -> None:
        self._texts: dict[int | Literal["whole", "shared"], _TextRoom] = {}
        """One for each JSON member of the file. A scene gets its own at its first step."""
        self._pictures = 2 * limits.MOST_BYTES
        """An upper bound for the adventure. The open scene and the journal start at their limit."""
        if isinstance(state, Encounter):
            self._pictures += _size_of_pictures(it.stored for it in state.scenes if it.stored)

    def refusal(self, before: object, now: object) -> Refusal | None:
        if not isinstance(now, Frozen) or not isinstance(before, Frozen):
            return None
        texts, added = {}, 0
        try:
            for key, old, new in _touched_texts(before, now):
                room = self._texts.get(key) or _TextRoom.at_first(old, key == "shared")
                texts[key], more = room.changed_to(new)
                added += more
            near = added and self._pictures + added > limits.MOST_BYTES_IN_ALL
            if near and isinstance(now, Encounter):
                stored = [StoredScene.of(now), *(it.stored for it in now.scenes if it.stored)]
                limits.check_all_pictures(_size_of_pictures(stored))
        except (FileError, PydanticSerializationError) as error:
            return unsavable(error)
        self._texts |= texts
        self._pictures += added
        return None


def _touched_texts(
    before: Frozen, now: Frozen
) -> Iterator[tuple[int | Literal["whole", "shared"], Frozen, Frozen]]:
    if isinstance(before, Encounter) and isinstance(now, Encounter) and len(now.scenes) > 1:
        yield "shared", before, shared_part(now, ())
        yield from touched_scenes(before, now)
    else:
        yield "whole", before, now


def _size_of_pictures(scenes: Iterable[StoredScene]) -> int:
    return sum(blob.size for blob in {blob for each in scenes for blob in pictures_of(each)})


class _TextRoom(NamedTuple):
    """How near one JSON member is to the limits."""

    state: Frozen
    size: "_Size"
    overlaps: list["_WallOverlaps"]
    margin: int

    @classmethod
    def at_first(cls, state: Frozen, shared: bool) -> "_TextRoom":
        overlaps = [] if shared else [_WallOverlaps(walls, 0) for walls in _walls_of(state)]
        margin = _MARGIN + (_SCENE_LIST if shared else 0)
        return cls(type(state)(), _Size(margin, margin), overlaps, margin)

    def changed_to(self, now: Frozen) -> tuple["_TextRoom", int]:
        """With the bytes of pictures that were added, at most. Raises `FileError`."""
        walls = _walls_of(now) if self.overlaps else []
        overlaps = list(map(_WallOverlaps.changed_to, self.overlaps, walls))
        size = replace(self.size)
        size.add(now, self.state)
        added = size.pictures - self.size.pictures
        try:
            size.check()
        except FileError:
            size = _Size(self.margin, self.margin)
            size.add(without_logs(now), None)
            size.check()
        return _TextRoom(now, size, overlaps, self.margin), added


@dataclass
class _Size:
    """An upper bound on the size of one JSON member and its pictures, without its logs."""

    text: int
    values: int
    pictures: int = 0

    def check(self) -> None:
        limits.check_size(self.text, self.pictures)
        limits.check_value_count(self.values)

    def add(self, new: Any, old: Any) -> None:
        if new is old or isinstance(new, Log):
            return
        match new:
            case Frozen() if type(old) is type(new):
                for name, value in new.__dict__.items():
                    if value is not old.__dict__[name]:
                        self.add(value, old.__dict__[name])
            case Frozen():
                pictures: dict[str, Blob] = {}
                self._add_json(new.model_dump_json(context=pictures).encode())
                self.pictures += sum(blob.size for blob in pictures.values())
            case Blob():
                self._add_json(to_json(new.name))
                self.pictures += new.size
            case Walls():
                # Four numbers of up to 24 digits, and a kind.
                count = len(walls_added(new, old))
                self.text, self.values = self.text + 112 * count, self.values + 6 * count
            case Tiled():
                known_tiles = old.tiles if old else {}
                count = sum(tile is not known_tiles.get(at) for at, tile in new.tiles.items())
                self.text += (2 * len(new.empty) + 30) * count
                self.values += 2 * count
            case dict():
                for key, value in new.items():
                    if not old or key not in old:
                        self._add_json(to_json({key: 0}))
                    self.add(value, old.get(key) if old else None)
            case tuple() if new and isinstance(new[0], Frozen | Blob):
                known = set(map(id, old or ()))
                for each in new:
                    if id(each) in known:
                        known.remove(id(each))
                    else:
                        self.add(each, None)
            case _:
                self._add_json(to_json(new, fallback=str))

    def _add_json(self, text: bytes) -> None:
        self.text += len(text) + 1
        self.values += limits.values_in(text) + 1


class _WallOverlaps(NamedTuple):
    walls: Walls
    spare: int
    """A lower bound on how many more overlaps are allowed."""

    def changed_to(self, walls: Walls) -> "_WallOverlaps":
        if walls is self.walls:
            return self
        added, spare = walls_added(walls, self.walls), -1
        if len(added) <= _MANY_WALLS:
            spare = self.spare + limits.OVERLAPS_EACH * (len(walls) - len(self.walls))
            for x1, y1, x2, y2, _ in added:
                spare -= 2 * len(walls.near((min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))))
        return _WallOverlaps(walls, spare if spare >= 0 else limits.check_walls(walls))


def _walls_of(state: object) -> list[Walls]:
    """The map's walls, and the walls that the players remember if those differ."""
    if not isinstance(state, SceneContent):
        return []
    remembered = as_remembered(state.board, state.fog.last_seen).walls
    return [state.board.walls, Walls() if remembered is state.board.walls else remembered]
