"""One signed byte for each Space, held in tiles so that an edit copies only what it touches."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema

from atomic_desktop.board.spaces import Space
from atomic_desktop.core.stored import stored_as

TILE = 16
Region = tuple[int, int]
"""The TILE x TILE Spaces from (x * TILE, y * TILE)."""
_EMPTY = bytes(TILE * TILE)


class Layer:
    """0 wherever nothing is painted. Tiles that an edit leaves alone keep their identity."""

    __slots__ = ("tiles",)

    def __init__(self, tiles: Mapping[Region, bytes] | None = None) -> None:
        self.tiles: Mapping[Region, bytes] = tiles or {}

    def __getitem__(self, space: Space) -> int:
        x, y = space
        byte = self.tiles.get((x // TILE, y // TILE), _EMPTY)[y % TILE * TILE + x % TILE]
        return byte - 256 if byte > 127 else byte

    def window(self, x: int, y: int, width: int, height: int) -> NDArray[np.int8]:
        """A new array of these Spaces, indexed [y, x]. It may reach off the map."""
        values = np.zeros((height, width), np.int8)
        for region, in_tile, in_window in _overlaps(x, y, width, height):
            if tile := self.tiles.get(region):
                values[in_window] = _grid(tile)[in_tile]
        return values

    def pasted(self, x: int, y: int, values: NDArray[np.int8]) -> "Layer":
        """With `values`, indexed [y, x], written from the Space (x, y)."""
        tiles = dict(self.tiles)
        for region, in_tile, in_window in _overlaps(x, y, values.shape[1], values.shape[0]):
            old = tiles.get(region, _EMPTY)
            grid = _grid(old).copy()
            grid[in_tile] = values[in_window]
            new = grid.tobytes()
            if new == _EMPTY:
                tiles.pop(region, None)
            elif new != old:
                tiles[region] = new
        return Layer(tiles)

    def painted(self, values: Mapping[Space, int]) -> "Layer":
        if not values:
            return self
        xs, ys = np.array(list(values)).T
        x, y = int(xs.min()), int(ys.min())
        window = self.window(x, y, int(xs.max()) - x + 1, int(ys.max()) - y + 1)
        window[ys - y, xs - x] = list(values.values())
        return self.pasted(x, y, window)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layer) and self.tiles == other.tiles

    def __repr__(self) -> str:
        return f"<Layer of {len(self.tiles)} tiles>"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        key = core_schema.str_schema(pattern="^[0-9]{1,2},[0-9]{1,2}$")
        plain = core_schema.dict_schema(key, core_schema.str_schema(max_length=400))
        return stored_as(cls, plain, _load, _dump)


def _grid(tile: bytes) -> NDArray[np.int8]:
    return np.frombuffer(tile, np.int8).reshape(TILE, TILE)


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


def _load(plain: dict[str, str]) -> Layer:
    tiles = {}
    for key, text in plain.items():
        column, row = map(int, key.split(","))
        tile = b64decode(text, validate=True)
        if len(tile) != len(_EMPTY):
            raise ValueError(f"tile {key} does not hold {len(_EMPTY)} Spaces")
        tiles[column, row] = tile
    return Layer(tiles)


def _dump(layer: Layer) -> dict[str, str]:
    return {f"{x},{y}": b64encode(tile).decode() for (x, y), tile in sorted(layer.tiles.items())}
