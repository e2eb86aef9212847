"""Grid detection: compares a picture's lines with its name, and says how sure the result is."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.files.importing.grid import Grid, Size
from atomic_desktop.files.importing.grid_from_name import named_grids
from atomic_desktop.files.importing.grid_lines import Lattice, greys, lattices
from atomic_desktop.files.importing.grid_tiles import may_be_tiles

_SMALLEST_CELL = 12
_MOST_CANDIDATES = 5
_HINT, _PROOF = 5, 12
"""The `Lattice.clarity` needed to offer a grid, and to be sure of one."""
_EVEN = 0.85
"""Lines weaker than this share of every second or third line may be joints between tiles."""
_Look = Literal["printed", "tiled", "vague"]
"""What the lines seem to be: a printed grid, floor tiles, or too faint or patchy to tell."""


class Finding(NamedTuple):
    candidates: tuple[Grid, ...]
    """The possible grids, likeliest first. There may be none."""
    sure: bool
    reason: str
    """A sentence for the GM."""

    def after(self, grid: Grid, reason: str) -> "Finding":
        """This finding, made sure, with a grid that is known from elsewhere put first."""
        others = (
            each
            for each in self.candidates
            if abs(each.cell - grid.cell) > 0.005 or each.miss(grid.x, grid.y) > 0.2
        )
        return Finding((grid, *others)[:_MOST_CANDIDATES], True, reason)


def find_grid(image: QImage, name: str = "") -> Finding:
    size = image.width(), image.height()
    named = named_grids(name, size)
    seen, look = _grids_from_lines(image, size)
    agreed = look != "vague" and any(_alike(seen[0], grid) for grid in named)
    if agreed or (look == "printed" and not named):
        also = " Its name agrees." if named else ""
        return _finding(seen[:1], size, True, f"The picture shows this grid.{also}")
    # Floor tiles may fill a picture, several to a cell.
    several = any(_alike(first, grid) for first in named[:1] for grid in seen)
    if named and (look == "printed" or (look == "tiled" and not several)):
        choices = [*named, seen[0]] if several else [seen[0], *named]
        return _finding(choices, size, False, "The picture's lines and its name disagree.")
    if named:
        reason = "The picture's name gives this grid." if len(named) == 1 else "Its name gives two."
        return _finding(named, size, len(named) == 1, reason)
    if seen:
        reason = "A pattern repeats, but it may be floor tiles and not the grid."
        return _finding(seen, size, False, reason)
    return Finding((), False, "Neither the picture nor its name shows a grid.")


def _finding(grids: Iterable[Grid], size: Size, sure: bool, reason: str) -> Finding:
    kept: list[Grid] = []
    for grid in grids:
        if max(grid.spaces(size)) <= MOST_SPACES and not any(_alike(grid, k) for k in kept):
            kept.append(grid)
    return Finding(tuple(kept[:_MOST_CANDIDATES]), sure and bool(kept), reason)


def _alike(one: Grid, other: Grid) -> bool:
    return abs(one.cell / other.cell - 1) < 0.01


def _grids_from_lines(image: QImage, size: Size) -> tuple[list[Grid], _Look]:
    """The grids that the lines suggest, and what the first looks like."""
    grey, shrink = greys(image)
    found = [each for each in lattices(grey, shrink) if each.clarity >= _HINT]
    fine = [each for each in found if each.grid.cell < _SMALLEST_CELL * shrink]
    found = [
        each
        for each in found
        if each.shown.mean() >= 0.1 and not any(_part_of(each, other) for other in fine)
    ]
    if not found:
        return [], "vague"
    best = found[0]
    # A grey line is dark on snow and light on rock.
    same = [each for each in found if _same_lines(each.grid, best.grid)]
    cover = np.any([each.shown for each in same], axis=0).mean()
    # A printed grid lies over everything, while tiles end at the walls. A plan drawn on white
    # paper has no tiles, and often a grid in its rooms alone.
    paper = bool((grey[::4, ::4] >= 240).mean() > 0.15)
    weakest = min((share for _, share in best.bolder), default=1)
    plain = best.thickness <= 0.3 and weakest > _EVEN
    coarser = [grid for grid, _ in best.bolder]
    if best.clarity >= _PROOF and cover >= (0.25 if paper else 0.8) and plain:
        tiled = may_be_tiles(grey, Grid(*(each / shrink for each in best.grid)), paper=paper)
        grids = [_snapped(best.grid, size, 0.6 * shrink + 0.2), *coarser]
        return grids, "tiled" if tiled else "printed"
    bold = [grid for grid, share in best.bolder if share <= _EVEN][:1]
    # A texture may also repeat only every few cells.
    finer = [best.grid._replace(cell=best.grid.cell / n) for n in (2, 4) if best.grid.cell > 70 * n]
    others = [each.grid for each in found if each.score > best.score / 2]
    grids = [*bold, best.grid, *coarser[:3], *finer, *coarser[3:], *others]
    # Makers export whole cells, whatever the place of the tiles within them.
    whole = [fitted for grid in grids if (fitted := _whole(grid.cell, size))]
    return [*whole, *grids], "vague"


def _part_of(lattice: Lattice, fine: Lattice) -> bool:
    """Whether `lattice` is just every few lines of a pattern too fine for a grid, as in a JPEG."""
    times = lattice.grid.cell / fine.grid.cell
    return lattice is fine or (abs(times - round(times)) < 0.02 and lattice.score < fine.score)


def _same_lines(one: Grid, other: Grid) -> bool:
    return _alike(one, other) and one.miss(other.x, other.y) < 2


def _whole(cell: float, size: Size) -> Grid | None:
    """The grid of nearly this size that fills the picture with whole cells, if there is one."""
    counts = [side / cell for side in size]
    if all(count > 0.5 and abs(count - round(count)) < 0.04 for count in counts):
        return Grid(max(size) / round(max(counts)))
    return None


def _snapped(grid: Grid, size: Size, slack: float) -> Grid:
    """The grid snapped to whole cells, if that moves no line by more than `slack` pixels."""
    whole = _whole(grid.cell, size)
    if not whole:
        return grid
    for line, side in zip((grid.x, grid.y), size, strict=True):
        first = line - round(line / grid.cell) * grid.cell
        last = first + (grid.cell - whole.cell) * side / whole.cell
        if max(abs(first), abs(last)) > slack:
            return grid
    return whole
