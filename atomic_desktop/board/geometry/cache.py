"""Bounded caches for geometry, which lives outside the models."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, TypeVar, cast
from weakref import ref

F = TypeVar("F", bound=Callable[..., object])
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class ByIdentity(Generic[V]):
    """A cache key by identity, for what is too big to hash. It keeps the thing's id in use."""

    __slots__ = ("thing",)

    def __init__(self, thing: V) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and self.thing is other.thing


class Memo(dict[K, V]):
    """Read like any dict, at a dict's speed. When full, it forgets its older half."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keep(self, key: K, value: V) -> V:
        if len(self) >= self.most:
            for old in list(self)[: (self.most + 1) // 2]:
                del self[old]
        self[key] = value
        return value


def weak_cache(most: int) -> Callable[[F], F]:
    """Like `lru_cache`, for a function whose first argument is a `ByIdentity`.

    A result goes when that argument's thing does, so it must not refer to the thing.
    """

    def decorate(work: F) -> F:
        kept: dict[Hashable, tuple[object, ref[object]]] = {}

        @wraps(work)
        def cached(same: ByIdentity[object], *rest: Hashable) -> object:
            key = id(same.thing), rest
            entry = kept.pop(key, None)
            if entry is None:
                entry = work(same, *rest), ref(same.thing, lambda _: kept.pop(key, None))
                for old in list(kept)[: max(len(kept) + 1 - most, 0)]:
                    kept.pop(old, None)
            kept[key] = entry
            return entry[0]

        return cast(F, cached)

    return decorate
