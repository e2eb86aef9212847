"""Tells a floor of tiles from a printed grid, when the lines of either run all over a picture.

Tiles repeat their face, and furniture hides their joints. A printed grid lies over everything,
and where it falls on every few joints, it makes those bolder.
"""

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.files.importing.grid import Grid
from atomic_desktop.files.importing.grid_lines import Floats

_FACE = np.linspace(0.2, 0.8, 16)
"""Where a cell is sampled, clear of its lines."""
_MOST_LINES = 120


def may_be_tiles(grey: NDArray[np.uint8], grid: Grid, *, paper: bool) -> bool:
    """Whether the lines may be joints between tiles.

    `paper` means a plan drawn on white, where lines may be missing from much of the picture.
    """
    xs, ys = (
        _lines(line, side, grid.cell)
        for line, side in ((grid.x, grey.shape[1]), (grid.y, grey.shape[0]))
    )
    if min(len(xs), len(ys)) < 4:
        return False
    columns, rows = ((at[:-1, None] + _FACE * grid.cell).astype(int) for at in (xs, ys))
    shapes = _shapes(grey, xs, rows), _shapes(grey.T, ys, columns)
    if any(all(_bolder(each, every) for each in shapes) for every in range(2, 7)):
        return True
    upright, level = _strengths(shapes[0]), _strengths(shapes[1]).T
    sides = np.stack([upright[:, :-1], upright[:, 1:], level[:-1], level[1:]])
    hidden, ruled = sides.max(axis=0) < 0.3, sides.min(axis=0) > 0.5
    if not paper and hidden.mean() > 0.08:
        return True
    faces = grey[rows[:, None, :, None], columns[None, :, None, :]].astype(np.float32)
    # JPEG leaves the same faint ripple beside every line, for up to a block of 8 pixels.
    rippled = _FACE[0] * grid.cell < 8
    ripple = 1 + rippled * 0.25 * float(np.median(np.ptp(shapes[0], axis=2)))
    # Lines over ground that does not repeat are a grid, whatever floors lie elsewhere.
    return bool((ruled & (_likeness(faces, ripple) < 0.15)).sum() < 0.1 * ruled.sum())


def _lines(line: float, side: int, cell: float) -> NDArray[np.float64]:
    """The positions of the lines round whole cells. Of a large picture, only the middle ones."""
    places = np.arange((line + 1) % cell - 1, side + 1, cell)
    return places[max(0, len(places) - _MOST_LINES) // 2 :][:_MOST_LINES]


def _shapes(grey: NDArray[np.uint8], lines: NDArray[np.float64], rows: NDArray[np.int_]) -> Floats:
    """The grey profile across each vertical edge, less the background: [row, line, pixel]."""
    reach = max(5, round(0.08 * (lines[1] - lines[0])))
    steps = np.arange(-reach, reach + 1)
    # The outermost may lie on the picture's edge, so their neighbours stand in for them.
    lines = lines.clip(lines[1], lines[-2])
    part, whole = np.modf(lines[:, None] + steps - 0.5)
    left, right = (
        grey[rows[:, None, :, None], (whole.astype(int) + step)[None, :, None, :]].mean(axis=2)
        for step in (0, 1)
    )
    shapes: Floats = left + (right - left) * part
    shapes -= shapes.mean(axis=2, keepdims=True)
    shapes -= (shapes @ steps)[..., None] * steps / (steps @ steps)
    return shapes


def _bolder(shapes: Floats, every: int) -> bool:
    """Whether one line in `every` stands out, as where a grid is printed over joints."""
    lines = abs(np.median(shapes, axis=0)).sum(axis=1)
    if len(lines) < 3 * every:
        return False
    turns = np.arange(len(lines)) % every
    return any(
        np.quantile(lines[turns == turn], 0.25) > 1.2 * np.quantile(lines[turns != turn], 0.75)
        for turn in range(every)
    )


def _strengths(shapes: Floats) -> Floats:
    """How well each edge shows, where 1 is usual. A faint one of the usual shape counts too."""
    usual = np.median(shapes, axis=(0, 1))
    # A grey line is dark on snow and light on rock.
    match = abs(shapes @ usual)
    clean = match > 0.85 * np.linalg.norm(usual) * np.linalg.norm(shapes, axis=2) + 1e-6
    strengths: Floats = np.maximum(match / (usual @ usual + 1e-6), clean)
    return strengths


def _likeness(faces: Floats, ripple: float) -> Floats:
    """How well each cell's detail correlates with that of a cell at one of its corners.

    Not with those beside it, since a wall or a plank runs on through them.
    """
    slopes = [np.diff(faces, axis=axis).reshape(*faces.shape[:2], -1) for axis in (2, 3)]
    detail = np.concatenate(slopes, axis=2)
    detail -= detail.clip(-ripple, ripple)
    detail /= abs(detail) + 3
    detail -= detail.mean(axis=2, keepdims=True)
    detail /= np.sqrt((detail**2).sum(axis=2, keepdims=True) + 2)
    around = np.pad(detail, ((1, 1), (1, 1), (0, 0)))
    steps = slice(None, -2), slice(2, None)
    best: Floats = np.max([(detail * around[y, x]).sum(axis=2) for y in steps for x in steps], 0)
    return best
