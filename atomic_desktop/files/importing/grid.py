"""A grid in a picture's pixels, and the map that it makes of the picture."""

from collections.abc import Iterable
from math import ceil, remainder
from typing import NamedTuple

from atomic_desktop.board.model.board import Board, Picture
from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.text import listed
from atomic_desktop.files.errors import FileError

Size = tuple[int, int]
LARGEST_CELL = 100_000
SLIVER = 0.25
"""Less of a cell than this at a picture's edge is a margin, not a row of Spaces."""


class Grid(NamedTuple):
    cell: float
    x: float = 0
    """The position of any one vertical line. 0 is the picture's left edge."""
    y: float = 0

    @classmethod
    def of(cls, picture: Picture) -> "Grid":
        cell = picture.pixels_per_space
        return cls(cell, -picture.origin[0] * cell, -picture.origin[1] * cell)

    @property
    def origin(self) -> tuple[float, float]:
        """The position of the picture's corner, in Spaces, on a new map made from this grid."""
        x, y = (round((SLIVER - line / self.cell) % 1 - SLIVER, 9) for line in (self.x, self.y))
        return x + 0.0, y + 0.0  # Never minus zero.

    @property
    def corner(self) -> tuple[float, float]:
        """Where the picture's corner lies on a map that begins at the lines `x` and `y`."""
        return -self.x / self.cell + 0.0, -self.y / self.cell + 0.0

    def near(self, corner: tuple[float, float]) -> "Grid":
        """The same grid, with `x` and `y` moved by whole cells to put its corner near `corner`."""
        x, y = (round(want - have) for want, have in zip(corner, self.corner, strict=True))
        return Grid(self.cell, self.x - x * self.cell, self.y - y * self.cell)

    def miss(self, x: float, y: float) -> float:
        """How far a point is from the nearest crossing, across or down."""
        return max(abs(remainder(x - self.x, self.cell)), abs(remainder(y - self.y, self.cell)))

    def spaces(self, size: Size) -> Size:
        """The columns and rows that a picture of this size has."""
        (x, y), (width, height) = self.origin, size
        return (
            max(1, ceil(x + width / self.cell - SLIVER)),
            max(1, ceil(y + height / self.cell - SLIVER)),
        )

    @property
    def sensible(self) -> bool:
        return 0.01 <= self.cell <= LARGEST_CELL

    def check(self) -> None:
        if not self.sensible:
            raise FileError(f"A Space cannot be {self.cell:g} pixels wide")

    def board(self, blob: Blob, size: Size) -> Board:
        self.check()
        columns, rows = self.spaces(size)
        check_spaces(columns, rows)
        picture = Picture(
            blob=blob, width=size[0], height=size[1], pixels_per_space=self.cell, origin=self.origin
        )
        return Board(width=columns, height=rows, picture=picture)


class UnsureGrid(FileError):
    def __init__(self, candidates: tuple[Grid, ...]) -> None:
        sizes = listed(f"{round(grid.cell, 2):g}" for grid in candidates).replace(" and ", " or ")
        super().__init__(
            f"Its grid is not certain: a Space may be {sizes} pixels"
            if candidates
            else "No grid was found in the picture or its name"
        )
        self.candidates = candidates


def check_spaces(columns: int, rows: int) -> None:
    if max(columns, rows) > MOST_SPACES:
        raise FileError(
            f"The map would be {columns:,} × {rows:,} Spaces, "
            f"and the limit is {MOST_SPACES} × {MOST_SPACES}"
        )


def boxed(box: Bounds, cells: int, size: Size, known: Iterable[Grid], slack: float) -> Grid:
    """The grid with so many cells across a box that was dragged by hand.

    One pixel out over three cells is ten at the far side of the map. So a `known` grid, or one
    of whole cells, is taken instead if the box misses it by no more than `slack` pixels.
    """
    left, top, right, bottom = box
    cell = (right - left) / cells
    columns = max(1, round(size[0] / cell))
    whole = [
        Grid(size[0] / count)
        for count in (columns, columns + 1, max(1, columns - 1))
        if abs(remainder(size[1] * count / size[0], 1)) < 0.02
    ]
    for grid in (*known, *whole):
        miss = max(grid.miss(left, top), grid.miss(right, top))
        if round((right - left) / grid.cell) == cells and miss <= min(slack, cell / 6):
            return grid
    # The height is a second measurement, if the box ends on a line.
    rows = round((bottom - top) / cell)
    if rows and abs(bottom - top - rows * cell) <= 2 * slack:
        cell = (right - left + bottom - top) / (cells + rows)
    return Grid(cell, left, top)
