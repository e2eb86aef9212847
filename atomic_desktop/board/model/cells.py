"""Parts of the map, finer than Spaces: each Space is 8 x 8 cells, held as the bits of a number.

A cell belongs to a shape when its centre lies strictly inside, so nothing reaches across a wall.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.model.grid_crossings import Floats, Mask
from atomic_desktop.board.model.layer import TILE, Extent, Tiled
from atomic_desktop.board.model.spaces import MOST_SPACES, Point, Space

FINE = 8
Bits = NDArray[np.uint64]
WHOLE = 2**64 - 1
MIDDLE = 0x1818 << 24
"""The four cells round the centre of a Space."""
_NUMBER = np.dtype("<u8")
_INSIDE = 1e-6


class CellPatch(NamedTuple):
    """Cells in one box of Spaces. `bits` is indexed [y, x], and never changed in place."""

    x: int
    y: int
    bits: Bits

    @property
    def extent(self) -> Extent:
        return self.x, self.y, self.x + self.bits.shape[1], self.y + self.bits.shape[0]

    def part(self, extent: Extent) -> Bits:
        left, top, right, bottom = extent
        return self.bits[top - self.y : bottom - self.y, left - self.x : right - self.x]

    def within(self, other: "CellPatch") -> "CellPatch":
        box = common(self.extent, other.extent)
        return CellPatch(box[0], box[1], self.part(box) & other.part(box)) if box else NOTHING

    def erase(self, other: "CellPatch") -> None:
        """Removes the other's cells in place, so this patch must not be shared yet."""
        if box := common(self.extent, other.extent):
            self.part(box)[...] &= ~other.part(box)


NOTHING = CellPatch(0, 0, np.zeros((0, 0), _NUMBER))


class Cells(Tiled[np.uint64]):
    __slots__ = ()
    number = _NUMBER
    empty = bytes(TILE * TILE * _NUMBER.itemsize)

    def __getitem__(self, space: Space) -> int:
        x, y = space
        at = (y % TILE * TILE + x % TILE) * FINE
        tile = self.tiles.get((x // TILE, y // TILE), self.empty)
        return int.from_bytes(tile[at : at + FINE], "little")

    def has(self, space: Space) -> bool:
        """Whether the middle of the Space is in."""
        return self[space] & MIDDLE == MIDDLE

    def meets(self, patch: CellPatch) -> bool:
        return bool((self.under(patch.extent) & patch.bits).any())

    def holds(self, points: Floats) -> Mask:
        """For each row of x, y, whether its cell is in."""
        if not len(points):
            return np.zeros(0, bool)
        x, y = np.floor(points.clip(-1, MOST_SPACES).T * FINE).astype(np.intp)
        column, row = x // FINE, y // FINE
        left, top = int(column.min()), int(row.min())
        bits = self.under((left, top, int(column.max()) + 1, int(row.max()) + 1))
        place = (y % FINE * FINE + x % FINE).astype(np.uint64)
        found: Mask = bits[row - top, column - left] >> place & np.uint64(1) == 1
        return found

    def plus(self, *patches: CellPatch) -> "Cells":
        """The union with the patches. It is the same object if they add nothing."""
        cells = self
        for patch in patches:
            cells = cells._with(patch, add=True)
        return cells

    def minus(self, patch: CellPatch) -> "Cells":
        return self._with(patch, add=False)

    def _with(self, patch: CellPatch, *, add: bool) -> "Cells":
        if not patch.bits.size:
            return self
        old = self.under(patch.extent)
        new = old | patch.bits if add else old & ~patch.bits
        return self if np.array_equal(new, old) else self.pasted(patch.x, patch.y, new)

    def bounds(self) -> Extent | None:
        """The smallest box of Spaces that holds all the cells, or None if there are none."""
        regions = [region for region, tile in self.tiles.items() if tile != self.empty]
        if not regions:
            return None
        ends = []
        for pick, axis in (min, 0), (min, 1), (max, 0), (max, 1):
            # Only the outermost column or row of tiles can hold this end.
            line = pick([region[axis] for region in regions])
            data = b"".join([self.tiles[region] for region in regions if region[axis] == line])
            used = np.frombuffer(data, _NUMBER).reshape(-1, TILE, TILE).any(axis=(0, axis + 1))
            ends.append(line * TILE + pick(np.flatnonzero(used).tolist()))
        return ends[0], ends[1], ends[2] + 1, ends[3] + 1


def common(a: Extent, b: Extent) -> Extent | None:
    box = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return box if box[0] < box[2] and box[1] < box[3] else None


def around(extents: Iterable[Extent]) -> Extent | None:
    if not (boxes := list(extents)):
        return None
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def joined(patches: Iterable[CellPatch]) -> CellPatch:
    parts = [patch for patch in patches if patch.bits.size]
    box = around(patch.extent for patch in parts)
    if box is None or len(parts) == 1:
        return parts[0] if parts else NOTHING
    whole = CellPatch(box[0], box[1], np.zeros((box[3] - box[1], box[2] - box[0]), _NUMBER))
    for patch in parts:
        whole.part(patch.extent)[...] |= patch.bits
    return whole


def block(extent: Extent) -> CellPatch:
    left, top, right, bottom = extent
    return CellPatch(
        left, top, np.full((max(bottom - top, 0), max(right - left, 0)), WHOLE, _NUMBER)
    )


def unpacked(bits: Bits) -> Mask:
    """One value for each cell, indexed [y, x]."""
    height, width = bits.shape
    rows = np.ascontiguousarray(bits).view(np.uint8).reshape(height, width, FINE).swapaxes(1, 2)
    return np.unpackbits(rows.reshape(-1, width), axis=1, bitorder="little").view(bool)


def _packed(cells: Mask) -> Bits:
    rows = np.packbits(cells, axis=1, bitorder="little")
    by_space = rows.reshape(-1, FINE, rows.shape[1]).swapaxes(1, 2)
    return np.ascontiguousarray(by_space).view(_NUMBER)[..., 0]


def filled(rings: Sequence[Floats], limit: Extent) -> CellPatch:
    """The cells inside an odd number of the rings, which are rows of x, y."""
    starts = np.concatenate(rings)
    ends = np.concatenate([part for ring in rings for part in (ring[1:], ring[:1])])
    (left, top), (right, bottom) = starts.min(axis=0).tolist(), starts.max(axis=0).tolist()
    box = common((floor(left), floor(top), ceil(right), ceil(bottom)), limit)
    if box is None:
        return NOTHING
    width, height = (box[2] - box[0]) * FINE, (box[3] - box[1]) * FINE
    (x1, y1), (x2, y2) = (((points - box[:2]) * FINE - 0.5).T for points in (starts, ends))
    a, b = (np.ceil(y - _INSIDE).clip(0, height).astype(np.intp) for y in (y1, y2))
    counts = abs(b - a)
    edge = np.arange(len(counts)).repeat(counts)
    row = np.arange(len(edge)) + (np.minimum(a, b) + counts - counts.cumsum()).take(edge)
    slope = (x2 - x1) / np.where(counts, y2 - y1, 1)
    x = x1.take(edge) + (row - y1.take(edge)) * slope.take(edge)
    # Along all the rows laid end to end, the crossings take turns to lead in and out.
    crossings = np.sort(row * width + x.clip(-0.25, width - 0.75))
    cuts = np.empty(len(crossings) + 2, np.intp)
    cuts[0], cuts[-1] = 0, width * height
    cuts[1:-1:2], cuts[2:-1:2] = (
        np.ceil(crossings[::2] + _INSIDE),
        np.ceil(crossings[1::2] - _INSIDE),
    )
    cuts = np.maximum.accumulate(cuts)
    cells = (np.arange(len(cuts) - 1) % 2 == 1).repeat(cuts[1:] - cuts[:-1])
    return CellPatch(box[0], box[1], _packed(cells.reshape(height, width)))


def disc(centre: Point, radius: float) -> CellPatch:
    x, y = floor(centre[0]), floor(centre[1])
    far = ceil(radius)
    return CellPatch(x - far, y - far, _disc(centre[0] - x, centre[1] - y, radius))


@lru_cache(64)
def _disc(x: float, y: float, radius: float) -> Bits:
    far = ceil(radius)
    steps = (np.arange((2 * far + 1) * FINE) + 0.5) / FINE - far
    return _packed((steps - x) ** 2 < radius**2 - (steps[:, None] - y) ** 2)
