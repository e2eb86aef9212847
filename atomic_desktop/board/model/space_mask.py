"""A set of Spaces that may be as large as the map, without an object for each."""

from collections.abc import Collection, Iterator

import numpy as np

from atomic_desktop.board.model.grid_crossings import Mask
from atomic_desktop.board.model.spaces import Space


class SpaceMask(Collection[Space]):
    """An immutable set of Spaces. `mask` is indexed [y, x] from `left` and `top`."""

    def __init__(self, left: int, top: int, mask: Mask) -> None:
        self.left, self.top, self.mask = left, top, mask

    @classmethod
    def of(cls, spaces: Collection[Space]) -> "SpaceMask":
        if isinstance(spaces, SpaceMask):
            return spaces
        if not spaces:
            return cls(0, 0, np.zeros((0, 0), bool))
        xs, ys = np.array(list(spaces)).T
        left, top = int(xs.min()), int(ys.min())
        mask = np.zeros((ys.max() - top + 1, xs.max() - left + 1), bool)
        mask[ys - top, xs - left] = True
        return cls(left, top, mask)

    def __contains__(self, space: object) -> bool:
        height, width = self.mask.shape
        match space:
            case (int(x), int(y)) if 0 <= x - self.left < width and 0 <= y - self.top < height:
                return bool(self.mask[y - self.top, x - self.left])
        return False

    def __iter__(self) -> Iterator[Space]:
        for y, first, end in self.runs():
            for x in range(first, end):
                yield x, y

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Each unbroken stretch of a row: its y, its first x, and the x after its last."""
        rows, ends = np.nonzero(np.diff(self.mask, axis=1, prepend=False, append=False))
        ys, xs = (rows[::2] + self.top).tolist(), (ends + self.left).tolist()
        return zip(ys, xs[::2], xs[1::2], strict=True)

    def covered(self, size: int) -> "SpaceMask":
        """The Spaces that a character of this size covers, with its top left on any of these."""
        mask = np.pad(self.mask, (0, size - 1))
        for _ in range(size - 1):
            mask[1:] |= mask[:-1]
            mask[:, 1:] |= mask[:, :-1]
        return SpaceMask(self.left, self.top, mask)
