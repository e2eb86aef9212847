"""A value for each Space, held in tiles so that an edit copies only what it touches."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema

from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.pydantic_adapter import stored_as

TILE = 16
Region = tuple[int, int]
"""The TILE x TILE Spaces from (x * TILE, y * TILE)."""
Extent = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole Spaces."""
N = TypeVar("N", bound=np.integer[Any])


class Tiled(Generic[N]):
    """A sparse grid of numbers, 0 by default. Tiles that an edit leaves keep their identity."""

    __slots__ = ("tiles",)
    number: np.dtype[N]
    empty: bytes

    def __init__(self, tiles: Mapping[Region, bytes] | None = None) -> None:
        self.tiles: Mapping[Region, bytes] = tiles or {}

    def window(self, x: int, y: int, width: int, height: int) -> NDArray[N]:
        """A new array of these Spaces, indexed [y, x]. It may reach off the map."""
        if width <= 0 or height <= 0:
            return np.zeros((height, width), self.number)
        grid = self._grids(*_spanned(x, y, width, height))
        return grid[y % TILE : y % TILE + height, x % TILE : x % TILE + width].copy()

    def under(self, extent: Extent) -> NDArray[N]:
        left, top, right, bottom = extent
        return self.window(left, top, right - left, bottom - top)

    def pasted(self, x: int, y: int, values: NDArray[N]) -> Self:
        """A copy with `values`, indexed [y, x], written from the Space (x, y)."""
        tiles = dict(self.tiles)
        height, width = values.shape
        columns, rows = _spanned(x, y, width, height)
        grid = self._grids(columns, rows).copy()
        grid[y % TILE : y % TILE + height, x % TILE : x % TILE + width] = values
        data = grid.reshape(len(rows), TILE, len(columns), TILE).swapaxes(1, 2).tobytes()
        size = len(self.empty)
        for number, (row, column) in enumerate(product(rows, columns)):
            region, new = (column, row), data[number * size : (number + 1) * size]
            if new == self.empty:
                tiles.pop(region, None)
            elif new != tiles.get(region):
                tiles[region] = new
        return type(self)(tiles)

    def unlike(self, other: Self) -> list[Extent]:
        """The whole tiles that differ, which is quicker to tell than `differences`."""
        if other is self:
            return []
        own, theirs = self.tiles, other.tiles
        regions = [region for region, tile in own.items() if tile != theirs.get(region)]
        regions += theirs.keys() - own.keys()
        return [(x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE) for x, y in regions]

    def differences(self, other: Self) -> Iterator[Extent]:
        """For each tile, the bounds of the Spaces that differ."""
        for x, y, _, _ in self.unlike(other):
            region = x // TILE, y // TILE
            own, theirs = (self._grid(it.tiles.get(region, self.empty)) for it in (self, other))
            if box := extent_in(region, own != theirs):
                yield box

    def _grids(self, columns: range, rows: range) -> NDArray[N]:
        """These tiles side by side. It may be read-only."""
        find, empty = self.tiles.get, self.empty
        data = b"".join([find((column, row), empty) for row in rows for column in columns])
        tiles = np.frombuffer(data, self.number).reshape(len(rows), len(columns), TILE, TILE)
        return tiles.swapaxes(1, 2).reshape(len(rows) * TILE, len(columns) * TILE)

    def _grid(self, tile: bytes) -> NDArray[N]:
        return np.frombuffer(tile, self.number).reshape(TILE, TILE)

    def plain(self) -> dict[str, str]:
        """The form that is saved: each tile in base 64, keyed by its column and row."""
        tiles = sorted(self.tiles.items())
        return {f"{x},{y}": b64encode(tile).decode() for (x, y), tile in tiles}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.tiles == other.tiles

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.tiles)} tiles>"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        key = core_schema.str_schema(pattern="^[0-9]{1,2},[0-9]{1,2}$")
        text = core_schema.str_schema(max_length=400 * cls.number.itemsize)
        return stored_as(cls, core_schema.dict_schema(key, text), cls._load, cls.plain)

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


def extent_in(region: Region, marked: NDArray[np.bool_]) -> Extent | None:
    """The bounds of the marked Spaces of one tile."""
    rows, columns = marked.tobytes(), marked.any(axis=0).tobytes()
    x, y = region[0] * TILE, region[1] * TILE
    top, bottom = y + rows.find(1) // TILE, y + rows.rfind(1) // TILE + 1
    return (x + columns.find(1), top, x + columns.rfind(1) + 1, bottom) if 1 in columns else None


def _spanned(x: int, y: int, width: int, height: int) -> tuple[range, range]:
    """The columns and rows of the tiles that a box of Spaces touches."""
    columns = range(x // TILE, (x + width - 1) // TILE + 1)
    return columns, range(y // TILE, (y + height - 1) // TILE + 1)
