"""Looks for evenly spaced thin lines in a picture.

Each pixel votes on whether it is darker or lighter than both its neighbours. No vote counts for
more than one, so a faint line across the whole picture beats a bold wall across part of it.
"""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from atomic_desktop.files import pictures
from atomic_desktop.files.importing.grid import Grid

Floats = NDArray[np.float32]

_LONGEST = 5000
"""Longer pictures are shrunk first."""
_SHORTEST = 150
"""Pixels. In a smaller picture, patterns appear by chance."""
_FINEST = 7
"""The smallest period, in pixels: low enough to recognise JPEG's 8-pixel blocks."""
_BANDS = 6
_ALONG = 4
"""Pixels averaged along a line before they vote, which joins up dots."""


class Lattice(NamedTuple):
    grid: Grid
    score: float
    """The lines' strength over the picture's noise, in the weaker direction."""
    clarity: float
    """The lines' strength over what lies between them. A blank picture's edges can `score` well."""
    shown: NDArray[np.bool_]
    """Whether the lines show, for each block of the picture."""
    thickness: float
    """The width of the lines, as a share of a cell."""
    bolder: tuple[tuple[Grid, float], ...]
    """The coarser grids made of every second line, every third and so on.

    Each comes with the relative strength of the lines left out: near 1 when all are alike.
    """


class _Votes(NamedTuple):
    """The pixels' votes for lines of one direction, width and shade."""

    bands: Floats
    """Indexed [band of the picture, pixel across the lines]."""
    total: Floats
    noise: float
    reach: int
    """How far to each side a pixel's neighbours were taken."""


def lattices(grey: NDArray[np.uint8], shrink: int) -> list[Lattice]:
    """The sets of evenly spaced lines in the picture, best first."""
    if min(grey.shape) < _SHORTEST:
        return []
    found = []
    for across, down in zip(_votes(grey), _votes(grey.T), strict=True):
        for period in _periods(across.total, down.total):
            found.append(_fitted(across, down, period, shrink))
    return sorted(found, key=lambda lattice: -lattice.score)


def greys(image: QImage) -> tuple[NDArray[np.uint8], int]:
    """The picture in grey, and how many times it has been shrunk."""
    grey = np.empty((image.height(), image.width()), np.uint8)
    for top, strip in pictures.strips(image):
        plain = strip.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        argb = pictures.pixels(plain).view(np.uint8).reshape(strip.height(), -1, 4)
        blue, green, red = (argb[..., each].astype(np.uint16) for each in range(3))
        grey[top : top + strip.height()] = (blue + 5 * green + 2 * red) >> 3
    shrink = ceil(min(max(grey.shape) / _LONGEST, sqrt(grey.size) / 3500))
    if shrink > 1:
        grey = _averaged(_averaged(grey, shrink).T, shrink).T.round().astype(np.uint8)
    return grey, shrink


def _averaged(values: NDArray[np.uint8] | Floats, rows: int) -> Floats:
    whole = len(values) // rows * rows
    total = values[:whole:rows].astype(np.float32, order="K")
    for row in range(1, rows):
        total += values[row:whole:rows]
    total /= rows
    return total


def _votes(grey: NDArray[np.uint8]) -> Iterator[_Votes]:
    """The votes for vertical lines: thin dark ones, thin light ones, and then thicker ones."""
    rows = np.ascontiguousarray(_averaged(grey, _ALONG))
    for reach in (2, 5, 10):
        ridges = np.zeros((_BANDS, rows.shape[1]), np.float32)
        for band, part in zip(ridges, np.array_split(rows, _BANDS), strict=True):
            if reach > 2:
                part = part.copy()
                part += np.roll(part, 1, 1) + np.roll(part, -1, 1)
                part /= 3
            left, middle, right = part[:, : -2 * reach], part[:, reach:-reach], part[:, 2 * reach :]
            ridge = middle - middle.clip(np.minimum(left, right), np.maximum(left, right))
            votes = (ridge / (abs(ridge) + 1.5)).mean(axis=0)
            band[:] = np.convolve(np.pad(votes, reach), (0.25, 0.5, 0.25), "same")
        total = ridges.mean(axis=0)
        noise = max(1.48 * float(np.median(abs(total - np.median(total)))), 0.004)
        yield _Votes(-ridges, -total, noise, reach)
        yield _Votes(ridges, total, noise, reach)


def _periods(*profiles: Floats) -> list[float]:
    """The few spacings at which both profiles best repeat, by their autocorrelation."""
    longest, shortest = max(map(len, profiles)), min(map(len, profiles))
    # Each step moves the farthest line by half a pixel.
    periods = np.exp(np.arange(np.log(_FINEST), np.log(shortest / 2.9), 0.5 / longest))
    scores = []
    for profile in profiles:
        peaks = np.sqrt(profile.clip(0))
        spectrum = np.fft.rfft(peaks - peaks.mean(), 2 * len(peaks))
        correlation = np.fft.irfft(abs(spectrum) ** 2)[: len(peaks)]
        score = np.zeros(len(periods))
        for step in range(1, len(peaks) // _FINEST + 1):
            fitting = np.searchsorted(periods, (len(peaks) - 1) / step)
            score[:fitting] += correlation[(periods[:fitting] * step + 0.5).astype(int)]
        scores.append(score.clip(0) * np.sqrt(periods))
    both = scores[0] * scores[1]
    best: list[float] = []
    while len(best) < 4 and both.max() > 0:
        best.append(period := float(periods[both.argmax()]))
        both[abs(periods / period - 1) < 0.02] = 0
    return best


def _at(profile: Floats, places: NDArray[np.float64]) -> NDArray[np.float64]:
    """The profile interpolated at `places`, taking a pixel's value to be at its centre."""
    return np.interp(places - 0.5, np.arange(len(profile)), profile, left=0, right=0)


def _lines(profile: Floats, period: float, phase: float) -> NDArray[np.float64]:
    """The lines' positions, without any at the very edge, where a pixel lacks neighbours."""
    places = np.arange(phase % period, len(profile) - 5, period)
    return places[places > 5]


def _phase(profile: Floats, period: float) -> float:
    phases = np.arange(0, period, 0.5)
    values = _at(profile, phases[:, None] + np.arange(0, len(profile), period))
    return float(phases[(np.sign(values) * np.sqrt(abs(values))).sum(axis=1).argmax()])


def _refined(profiles: list[Floats], grid: Grid, reach: int) -> Grid:
    """The grid fitted by least squares to the middle of each line, with outliers weighted down."""
    half = min(max(2.5, reach - 1), grid.cell / 3)
    near = np.linspace(-half, half, 21)
    for _ in range(4):
        terms, misses = [], []
        for axis, profile in enumerate(profiles):
            places = _lines(profile, grid.cell, grid[1 + axis])
            shape = _at(profile, places[:, None] + near).clip(0) ** 2
            mass = shape.sum(axis=1) + 1e-9
            miss = shape @ near / mass
            weight = np.sqrt(np.minimum(mass / np.median(mass), 1) / (1 + (2 * miss) ** 2))
            steps = (places - grid[1 + axis]) / grid.cell
            terms.append(
                np.stack([steps * weight, weight * (axis == 0), weight * (axis == 1)], axis=1)
            )
            misses.append(miss * weight)
        change = np.linalg.lstsq(np.concatenate(terms), np.concatenate(misses))[0]
        grid = Grid(*(float(each) for each in grid + change))
    return grid


def _fitted(across: _Votes, down: _Votes, period: float, shrink: int) -> Lattice:
    rough = Grid(period, _phase(across.total, period), _phase(down.total, period))
    grid = _refined([across.total, down.total], rough, across.reach)
    scores, shown, widths, firsts, strengths = [], [], [], [], []
    for votes, phase in ((across, grid.x), (down, grid.y)):
        places = _lines(votes.total, grid.cell, phase)
        values = _at(votes.total, places)
        usual = float(np.quantile(values, 0.7))
        between = _at(votes.total, places[:, None] + np.linspace(0.2, 0.8, 25) * grid.cell)
        clutter = max(votes.noise, 0.7 * float(between.clip(0, usual).std()))
        # The first two lines fit any grid.
        evidence = values.clip(None, 1.5 * usual).mean() * sqrt(max(0, len(places) - 2))
        scores.append((evidence / votes.noise, evidence / clutter))
        shown.append(_shown(votes, places, grid.cell))
        shape = _at(votes.total, places[:, None] + np.arange(-6, 6.1, 0.5)).mean(axis=0)
        widths.append((shape > shape.max() / 2).sum() / 2)
        firsts.append(places[0])
        strengths.append(values)
    bolder = []
    for every in range(2, 7):
        if min(map(len, strengths)) >= 2 * every:
            (x, weak_x), (y, weak_y) = (_boldest(values, every) for values in strengths)
            coarse = (every * grid.cell, firsts[0] + x * grid.cell, firsts[1] + y * grid.cell)
            bolder.append((Grid(*(float(v * shrink) for v in coarse)), (weak_x + weak_y) / 2))
    return Lattice(
        Grid(*(each * shrink for each in grid)),
        float(min(score for score, _ in scores)),
        float(min(clarity for _, clarity in scores)),
        shown[0] & shown[1].T,
        float(max(widths)) / grid.cell,
        tuple(bolder),
    )


def _shown(votes: _Votes, places: NDArray[np.float64], cell: float) -> NDArray[np.bool_]:
    """Whether the lines stand out in each block of the picture, indexed [band, block across]."""
    shifts = np.linspace(0.15, 0.85, 15) * cell
    middles = (np.arange(_BANDS) + 0.5) * len(votes.total) / _BANDS
    count = max(2, len(places) // _BANDS)
    blocks = places[np.argsort(abs(places - middles[:, None]))[:, :count]]
    on = np.array([_at(band, blocks).mean(axis=1) for band in votes.bands])
    off = np.array([_at(band, blocks[..., None] + shifts).mean(axis=1) for band in votes.bands])
    shown: NDArray[np.bool_] = on > np.maximum(2.5 * np.median(abs(off), axis=2), 0.015)
    return shown


def _boldest(values: NDArray[np.float64], every: int) -> tuple[int, float]:
    """Which line in each `every` is the strongest, and the next strongest as a share of it."""
    means = np.array([values[first::every].mean() for first in range(every)])
    second, best = np.sort(means)[-2:]
    # Some are bolder by chance, above all when there are few.
    spread = (values - np.resize(means, len(values))).std()
    chance = 2 * spread * sqrt(every / (len(values) - every))
    significant = best > 0 and len(values) >= 3 * every
    return int(means.argmax()), float((second + chance) / best) if significant else 1.0
