"""The limits that only the whole encounter shows: its size when saved, and tangled walls.

To measure the whole at each step would be slow. So each step is charged at least what it adds,
and the whole is measured only when those charges use up the room that was left.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pydantic_core import PydanticSerializationError, to_json

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.fog.last_seen import as_remembered
from atomic_desktop.board.model.layer import Tiled
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Frozen
from atomic_desktop.files import limits
from atomic_desktop.files.encounter.log_parts import without_logs
from atomic_desktop.files.encounter.step_limits import unsavable, walls_added
from atomic_desktop.files.errors import FileError

_MANY_WALLS = 50
"""More new walls than this are quicker to count together with all the others."""
_MARGIN = 10_000
"""An allowance in bytes and in values, for an empty encounter and the JSON that wraps it."""


class Headroom:
    """Tracks how near one encounter is to the limits, from step to step."""

    def __init__(self, state: object) -> None:
        self._state = type(state)() if isinstance(state, Frozen) else None
        self._size = _Size()
        self._overlaps = [_WallOverlaps(walls, 0) for walls in _walls_of(state)]

    def refusal(self, now: object) -> Refusal | None:
        if not isinstance(now, Frozen):
            return None
        size = replace(self._size)
        try:
            overlaps = list(map(_WallOverlaps.changed_to, self._overlaps, _walls_of(now)))
            size.add(now, self._state)
            try:
                size.check()
            except FileError:
                size = _Size()
                size.add(without_logs(now), None)
                size.check()
        except (FileError, PydanticSerializationError) as error:
            return unsavable(error)
        self._state, self._size, self._overlaps = now, size, overlaps
        return None


@dataclass
class _Size:
    """An upper bound on the size of the saved file, without its logs."""

    text: int = _MARGIN
    values: int = _MARGIN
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
                self.pictures += sum(len(blob.data) for blob in pictures.values())
            case Blob():
                self._add_json(to_json(new.name))
                self.pictures += len(new.data)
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
            case tuple() if new and isinstance(new[0], Frozen):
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
    if not isinstance(state, Encounter):
        return []
    remembered = as_remembered(state.board, state.fog.last_seen).walls
    return [state.board.walls, Walls() if remembered is state.board.walls else remembered]
