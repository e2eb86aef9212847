"""A value for each Space, held in tiles so that an edit copies only what it touches."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema

from atomic_desktop.board.spaces import Space
from atomic_desktop.core.stored import stored_as

TILE = 16
Region = tuple[int, int]
"""The TILE x TILE Spaces from (x * TILE, y * TILE)."""
Extent = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole Spaces."""
N = TypeVar("N", bound=np.integer[Any])


class Tiled(Generic[N]):
    """0 wherever nothing is painted. Tiles that an edit leaves alone keep their identity."""

    __slots__ = ("tiles",)
    number: np.dtype[N]
    empty: bytes

    def __init__(self, tiles: Mapping[Region, bytes] | None = None) -> None:
        self.tiles: Mapping[Region, bytes] = tiles or {}

    def window(self, x: int, y: int, width: int, height: int) -> NDArray[N]:
        """A new array of these Spaces, indexed [y, x]. It may reach off the map."""
        values = np.zeros((height, width), self.number)
        for region, in_tile, in_window in _overlaps(x, y, width, height):
            if tile := self.tiles.get(region):
                values[in_window] = self._grid(tile)[in_tile]
        return values

    def under(self, extent: Extent) -> NDArray[N]:
        left, top, right, bottom = extent
        return self.window(left, top, right - left, bottom - top)

    def pasted(self, x: int, y: int, values: NDArray[N]) -> Self:
        """With `values`, indexed [y, x], written from the Space (x, y)."""
        tiles = dict(self.tiles)
        for region, in_tile, in_window in _overlaps(x, y, values.shape[1], values.shape[0]):
            old = tiles.get(region, self.empty)
            grid = self._grid(old).copy()
            grid[in_tile] = values[in_window]
            new = grid.tobytes()
            if new == self.empty:
                tiles.pop(region, None)
            elif new != old:
                tiles[region] = new
        return type(self)(tiles)

    def differences(self, other: Self) -> Iterator[Extent]:
        """Round the Spaces that differ, for each tile."""
        if other is not self:
            for region in {region for region, _ in self.tiles.items() ^ other.tiles.items()}:
                own, theirs = (self._grid(it.tiles.get(region, self.empty)) for it in (self, other))
                ys, xs = np.nonzero(own != theirs)
                if len(xs):
                    x, y = region[0] * TILE, region[1] * TILE
                    yield (
                        x + int(xs.min()),
                        y + int(ys[0]),
                        x + int(xs.max()) + 1,
                        y + int(ys[-1]) + 1,
                    )

    def _grid(self, tile: bytes) -> NDArray[N]:
        return np.frombuffer(tile, self.number).reshape(TILE, TILE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.tiles == other.tiles

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.tiles)} tiles>"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        key = core_schema.str_schema(pattern="^[0-9]{1,2},[0-9]{1,2}$")
        text = core_schema.str_schema(max_length=400 * cls.number.itemsize)
        return stored_as(cls, core_schema.dict_schema(key, text), cls._load, _dump)

    @classmethod
    def _load(cls, plain: dict[str, str]) -> Self:
        tiles = {}
        for key, text in plain.items():
            column, row = map(int, key.split(","))
            tile = b64decode(text, validate=True)
            if len(tile) != len(cls.empty):
                raise ValueError(f"tile {key} does not hold {TILE * TILE} Spaces")
            tiles[column, row] = tile
        return cls(tiles)


class Layer(Tiled[np.int8]):
    """One signed byte for each Space."""

    __slots__ = ()
    number = np.dtype(np.int8)
    empty = bytes(TILE * TILE)

    def __getitem__(self, space: Space) -> int:
        x, y = space
        byte = self.tiles.get((x // TILE, y // TILE), self.empty)[y % TILE * TILE + x % TILE]
        return byte - 256 if byte > 127 else byte

    def painted(self, values: Mapping[Space, int]) -> "Layer":
        if not values:
            return self
        xs, ys = np.array(list(values)).T
        x, y = int(xs.min()), int(ys.min())
        window = self.window(x, y, int(xs.max()) - x + 1, int(ys.max()) - y + 1)
        window[ys - y, xs - x] = list(values.values())
        return self.pasted(x, y, window)


def _overlaps(
    x: int, y: int, width: int, height: int
) -> Iterator[tuple[Region, tuple[slice, slice], tuple[slice, slice]]]:
    for row in range(y // TILE, (y + height - 1) // TILE + 1):
        top, bottom = max(y, row * TILE), min(y + height, (row + 1) * TILE)
        for column in range(x // TILE, (x + width - 1) // TILE + 1):
            left, right = max(x, column * TILE), min(x + width, (column + 1) * TILE)
            dx, dy = column * TILE, row * TILE
            yield (
                (column, row),
                (slice(top - dy, bottom - dy), slice(left - dx, right - dx)),
                (slice(top - y, bottom - y), slice(left - x, right - x)),
            )


def _dump(layer: Tiled[Any]) -> dict[str, str]:
    return {f"{x},{y}": b64encode(tile).decode() for (x, y), tile in sorted(layer.tiles.items())}
