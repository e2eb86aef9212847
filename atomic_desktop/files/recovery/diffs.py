"""Cuts the state of any game into small pieces of JSON, and finds by identity which changed.

A piece is the state's own JSON with all but a little left out, such as
`{"board": {"walls": [...]}}`. Merged in the order of their keys, the pieces are the whole.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from operator import is_
from typing import Any, NamedTuple

from atomic_desktop.board.model.layer import Tiled
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Frozen

Route = tuple[str, ...]
"""Field names from the state down to a value."""
Parts = dict[tuple[int, ...], tuple[Any, ...]]
"""The items of a split value, by the key of each part."""


class SplitValue(NamedTuple):
    value: Any
    parts: Parts
    rebuild: Callable[[Any], Any]
    """Makes a value of the same type from the items of one part."""


Cuts = dict[Route, SplitValue]


class Change(NamedTuple):
    field: str
    key: str
    text: str | None
    """None when the piece is gone."""
    pictures: dict[str, Blob]


def cut(state: Frozen, before: Cuts, saved: Frozen | None = None) -> Cuts:
    """With `saved`, a field is left out until it first differs from that state's."""
    known = dict(_fields(saved, ())) if saved else {}
    return {
        route: before[route] if route in before and before[route].value is value else _cut(value)
        for route, value in _fields(state, ())
        if route in before or route not in known or not _unchanged(known[route], value)
    }


def _unchanged(old: Any, new: Any) -> bool:
    # Opening a scene makes its dict of tokens again.
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(it is new[key] for key, it in old.items())
    return old is new


def changes(state: Frozen, before: Cuts, now: Cuts) -> Iterator[Change]:
    """The pieces that differ, one at a time, since pydantic holds the GIL while it writes one."""
    for route in before.keys() | now.keys():
        old, new = before.get(route), now.get(route)
        if old is new:
            continue
        field = ".".join(route)
        old_parts, new_parts = old.parts if old else {}, new.parts if new else {}
        for part in old_parts.keys() - new_parts.keys():
            yield Change(field, _key(field, part), None, {})
        for part, items in new_parts.items():
            if new and not _same(old_parts.get(part), items):
                pictures: dict[str, Blob] = {}
                text = _text(state, route, new.rebuild(items), pictures)
                yield Change(field, _key(field, part), text, pictures)


def _text(state: Frozen, route: Route, value: Any, pictures: dict[str, Blob]) -> str:
    if isinstance(value, Tiled):
        # Each move in fog changes many tiles, so skip pydantic, which is slower.
        plain: Any = value.plain()
        return json.dumps(reduce(lambda inner, name: {name: inner}, route[::-1], plain))
    narrowed, only = _narrowed(state, route, value)
    return narrowed.model_dump_json(include=only, context=pictures)


def merged(texts: Iterable[str]) -> Any:
    whole: Any = {}
    for text in texts:
        whole = _merge(whole, json.loads(text))
    return whole


def _merge(whole: Any, piece: Any) -> Any:
    if isinstance(whole, dict) and isinstance(piece, dict):
        for key, value in piece.items():
            whole[key] = _merge(whole.get(key), value)
    elif isinstance(whole, list) and isinstance(piece, list):
        whole.extend(piece)
    else:
        return piece
    return whole


def _fields(model: Frozen, route: Route) -> Iterator[tuple[Route, Any]]:
    for name, value in model.__dict__.items():
        if isinstance(value, Frozen) and value.__dict__:
            yield from _fields(value, (*route, name))
        else:
            yield (*route, name), value


def _cut(value: Any) -> SplitValue:
    rebuild: Callable[[Any], Any]
    match value:
        case Log():
            *full, tail = value.chunks
            parts: Parts = {(at,): chunk for at, chunk in enumerate(full)}
            parts |= _chunks(tail, 16, len(full))
            rebuild = Log
        case Walls():
            parts, rebuild = {}, Walls
            for region, piece in value.pieces.items():
                parts |= _chunks(piece.walls, 256, *region)
        case Tiled():
            parts = {region: (*region, tile) for region, tile in value.tiles.items()}
            rebuild = partial(_tile, type(value))
        case dict():
            parts = _chunks(tuple(each for pair in value.items() for each in pair), 2 * 8)
            rebuild = _paired
        case tuple() if value and isinstance(value[0], Frozen):
            parts, rebuild = _chunks(value, 16), tuple
        case _:
            parts = {}
    return (
        SplitValue(value, parts, rebuild)
        if parts
        else SplitValue(value, {(): (value,)}, lambda one: one[0])
    )


def _tile(kind: type[Tiled[Any]], items: tuple[int, int, bytes]) -> Tiled[Any]:
    return kind({items[:2]: items[2]})


def _paired(items: tuple[Any, ...]) -> dict[Any, Any]:
    return dict(zip(items[::2], items[1::2], strict=True))


def _chunks(items: tuple[Any, ...], size: int, *prefix: int) -> Parts:
    return {(*prefix, at): items[at : at + size] for at in range(0, len(items), size)}


def _same(old: tuple[Any, ...] | None, new: tuple[Any, ...]) -> bool:
    return old is new or (old is not None and len(old) == len(new) and all(map(is_, old, new)))


def _key(field: str, part: tuple[int, ...]) -> str:
    return "/".join([field, *(f"{number:07}" for number in part)])


def _narrowed(model: Frozen, route: Route, value: Any) -> tuple[Frozen, Any]:
    """The model with `value` at the end of the route, and pydantic's `include` for just that."""
    name, only = route[0], True
    if route[1:]:
        value, only = _narrowed(getattr(model, name), route[1:], value)
    return model.but(**{name: value}), {name: only}
