"""Changes to the picture under a map. Whatever is drawn on the map stays in its Spaces."""

from math import ceil, isclose

from atomic_desktop.board.model.board import Board, Patch, Picture
from atomic_desktop.board.model.spaces import MOST_SPACES, Point
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.grid import SLIVER, Grid, Size, check_spaces


def is_bare(board: Board) -> bool:
    """Whether nothing has been drawn or patched."""
    picture = board.picture and board.picture.but(patches=())
    return board == Board(width=board.width, height=board.height, picture=picture)


def laid_under(board: Board, blob: Blob, size: Size, grid: Grid) -> Board:
    """The board with this picture as its background.

    The map starts at the grid's lines `x` and `y`, and grows to hold the picture.
    """
    old = board.picture
    if old and old.blob != blob:
        old = None
    if old and all(isclose(*pair, abs_tol=1e-6) for pair in zip(Grid.of(old), grid, strict=True)):
        return board
    grid.check()
    origin = grid.corner
    right, bottom = (
        ceil(at + side / grid.cell - SLIVER) for at, side in zip(origin, size, strict=True)
    )
    if min(right, bottom) < 1 or min(origin) < -MOST_SPACES:
        raise FileError("The picture would lie off the map")
    check_spaces(right, bottom)
    picture = Picture(
        blob=blob, width=size[0], height=size[1], pixels_per_space=grid.cell, origin=origin
    )
    if old:
        picture = picture.but(patches=tuple(_realigned(each, old, picture) for each in old.patches))
    return board.but(
        picture=picture, width=max(board.width, right), height=max(board.height, bottom)
    )


def _realigned(patch: Patch, old: Picture, new: Picture) -> Patch:
    """The patch, moved to cover the same pixels now that the picture is aligned differently."""
    scale = old.pixels_per_space / new.pixels_per_space

    def moved(point: Point) -> Point:
        x, y = ((point[axis] - old.origin[axis]) * scale + new.origin[axis] for axis in (0, 1))
        return x, y

    size = patch.size[0] * scale, patch.size[1] * scale
    return patch.but(at=moved(patch.at), size=size, source=moved(patch.source))


def swapped(picture: Picture, blob: Blob, size: Size) -> Picture | None:
    """The picture with a new image in the same place, patches kept. None if the shape differs."""
    scale = size[0] / picture.width
    cell = picture.pixels_per_space * scale
    if abs(picture.height * scale - size[1]) > max(1.5, cell / 20) or not Grid(cell).sensible:
        return None
    return picture.but(blob=blob, width=size[0], height=size[1], pixels_per_space=cell)


def filling(board: Board, size: Size) -> Grid | None:
    """The grid that stretches a picture over the whole map, if they are the same shape."""
    cell = size[0] / board.width
    return Grid(cell) if abs(size[1] / cell - board.height) < 0.05 else None
