"""The one memory budget for the decoded pictures, tiles and sprites of every screen."""

from threading import Lock
from typing import Protocol
from weakref import WeakSet


class PixelCache(Protocol):
    def bytes_used(self) -> int: ...

    def shrink(self) -> bool:
        """Drops some images that the screen does not need now. False if there are none."""


class Budget:
    """It holds its caches weakly. What a screen is showing stays, even beyond the limit."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._caches: WeakSet[PixelCache] = WeakSet()
        self._lock = Lock()

    def add(self, cache: PixelCache) -> None:
        """May be called from any thread."""
        with self._lock:
            self._caches.add(cache)

    def bytes_used(self) -> int:
        return sum(cache.bytes_used() for cache in self._all())

    def enforce(self) -> None:
        """Shrinks the caches, the largest first, until together they are within the limit."""
        if self.bytes_used() > self.limit:
            for cache in sorted(self._all(), key=lambda cache: -cache.bytes_used()):
                while cache.shrink():
                    if self.bytes_used() <= self.limit:
                        return

    def _all(self) -> list[PixelCache]:
        with self._lock:
            return list(self._caches)


BUDGET = Budget(768 << 20)
"""Room for a picture of 144 megapixels, with the tiles of two 4K screens."""
