"""Bounded caches for data derived from the frozen models, which cannot hold it themselves.

Each result has an owner, and is dropped when the owner is freed. Undo keeps many owners alive, so
each cache also has a size, beyond which the least recently used result is dropped.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, TypeVar, cast
from weakref import ref

F = TypeVar("F", bound=Callable[..., object])
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class ByIdentity(Generic[V]):
    """A cache key for a value that is too big to hash. It holds the value, so the id is unique."""

    __slots__ = ("value",)

    def __init__(self, value: V) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and self.value is other.value


class Memo(dict[K, V]):
    """A bounded dict, to be held by its owner. When full, it drops its older half."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keep(self, key: K, value: V) -> V:
        if len(self) >= self.most:
            for old in list(self)[: (self.most + 1) // 2]:
                del self[old]
        self[key] = value
        return value


def owned_cache(most: int, *, shared: bool = False) -> Callable[[F], F]:
    """Like `lru_cache`, but the first argument is the result's owner, and is held weakly.

    The owner is compared by identity. Neither the result nor another argument may refer to it,
    or it would never be freed.

    If `shared`, the result depends on the other arguments alone. It then serves every owner that
    asks with the same ones, such as the versions of one map, and goes with the last of them.
    """

    def decorate(function: F) -> F:
        entries: OrderedDict[Hashable, tuple[object, dict[int, ref[object]]]] = OrderedDict()

        def add_owner(owners: dict[int, ref[object]], owner: object, key: Hashable) -> None:
            number = id(owner)

            def on_freed(_: object) -> None:
                if entry := entries.get(key):
                    entry[1].pop(number, None)
                    if not entry[1]:
                        entries.pop(key, None)

            owners[number] = ref(owner, on_freed)

        @wraps(function)
        def cached(owner: object, *rest: Hashable) -> object:
            key = rest if shared else (id(owner), rest)
            if entry := entries.get(key):
                if shared and id(owner) not in entry[1]:
                    add_owner(entry[1], owner, key)
                try:  # noqa: SIM105 (`suppress` would cost more than the whole look-up)
                    entries.move_to_end(key)
                except KeyError:  # Another thread has just dropped it.
                    pass
                return entry[0]
            entry = function(owner, *rest), {}
            add_owner(entry[1], owner, key)
            entries[key] = entry
            if len(entries) > most:
                entries.popitem(last=False)
            return entry[0]

        return cast(F, cached)

    return decorate
