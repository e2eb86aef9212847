"""New ids for what comes into an adventure, since an id means nothing outside its own."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from atomic_desktop.atomic.model.battle import Parley, Place, Plea, Turn
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.model.journal import Pin
from atomic_desktop.atomic.model.marker import Marker, Trap
from atomic_desktop.atomic.model.scene import Exit, SetAside
from atomic_desktop.atomic.model.token import Ongoing
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.model import Frozen

T = TypeVar("T")

ID_FIELDS: Mapping[type[Frozen], tuple[str, ...]] = {
    Exit: ("scene", "entrance"),
    Marker: ("placed_in",),
    Ongoing: ("given_in",),
    Parley: ("finished",),
    Pin: ("page", "token"),
    Place: ("token",),
    Plea: ("speaker", "listener"),
    SetAside: ("member",),
    Trap: ("user",),
    Turn: ("token", "began"),
}
"""The fields that hold ids. So does every field called `id`, and every number that keys a dict."""
WITHOUT_IDS = (Board, Character, Fog)


def ids_within(value: object) -> set[int]:
    found: set[int] = set()

    def note(id: int) -> int:
        found.add(id)
        return id

    _mapped(value, note)
    return found


def fresh_ids(draft: Draft, old: Iterable[int]) -> dict[int, int]:
    """An unused id for each old one. They keep their order, which tells what began first."""
    return {id: draft.next_serial() for id in sorted(old)}


def renumbered(value: T, ids: Mapping[int, int]) -> T:
    """A model or a tuple of them, with new ids. One that is not in `ids` stays."""
    result: T = _mapped(value, lambda id: ids.get(id, id))
    return result


def _mapped(value: Any, new: Callable[[int], int], is_id: bool = False) -> Any:
    if isinstance(value, int):
        return new(value) if is_id else value
    if type(value) is tuple:
        return tuple(_mapped(each, new, is_id) for each in value)
    if isinstance(value, dict):
        return {_mapped(key, new, True): _mapped(each, new) for key, each in value.items()}
    if not isinstance(value, Frozen) or isinstance(value, WITHOUT_IDS):
        return value
    names = ("id", *ID_FIELDS.get(type(value), ()))
    return value.but(**{name: _mapped(each, new, name in names) for name, each in value})
