"""Bounded caches for geometry, which lives outside the models."""

from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Same(Generic[V]):
    """A cache key by identity, for what is too big to hash. It keeps the thing's id in use."""

    __slots__ = ("thing",)

    def __init__(self, thing: V) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.thing is other.thing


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
