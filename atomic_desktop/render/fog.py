"""Fog, as small pictures with one pixel to a cell, which smooth scaling makes soft.

The players get two coats. The *mask* goes over floors and pictures, and ends inside the explored
ground. The *shade* goes over everything: it leaves room for the thickness of the walls, and dims
what is only remembered. The GM gets one *veil*, through which the map still reads.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform

from atomic_desktop.atomic.view import Shroud
from atomic_desktop.board.cells import FINE, Cells, unpacked
from atomic_desktop.board.lattice import Floats, Mask
from atomic_desktop.board.layer import TILE, Region
from atomic_desktop.board.memo import Same
from atomic_desktop.board.walls import Bounds
from atomic_desktop.render.extents import grown
from atomic_desktop.render.marks import pixels_per_unit

Pixels = NDArray[np.uint32]
Levels = NDArray[np.uint16]
Recipe = Callable[[bytes, bytes, bool, int], Pixels]
"""From the explored and seen cells round a tile, whether it is dark, and the unknown's colour."""
SPREAD = 1
"""Spaces. How far a cell can change the look of the fog."""
_SIDE = TILE + 2 * SPREAD
_VEIL, _STRIPE = 0x141033, 0x6A62B8
_STRIPED_FROM = 14
_BLOCK, _MOST_CHANGED = 4, 25
_LEVELS = np.arange(65) / 64


@lru_cache(16)
def _cells(window: bytes) -> Mask:
    return unpacked(np.frombuffer(window, Cells.number).reshape(_SIDE, _SIDE))


@lru_cache(32)
def _blurred(window: bytes, box: int) -> Levels:
    """From 0 to 64. Its rim is of no use. The coats and both screens ask for the same ones."""
    cells = _cells(window)
    side, flat = len(cells), cells.ravel().astype(np.uint16)
    for stride in (1, side):
        for step in (1, 2, 4)[: box.bit_length() - 1]:
            flat[step * stride :] += flat[: -step * stride].copy()
            flat[: -step * stride] += flat[step * stride :].copy()
    flat >>= 6 if box == 8 else 2
    return flat.reshape(side, side)


def _both(explored: bytes, seen: bytes, box: int = 4) -> Levels:
    """An index into a table of colours."""
    index: Levels = _blurred(explored, 4) * np.uint16(len(_LEVELS)) + _blurred(seen, box)
    return index


def _ramp(low: float, high: float) -> Floats:
    share = ((_LEVELS - low) / (high - low)).clip(0, 1)
    smooth: Floats = share * share * (3 - 2 * share)
    return smooth


def _coats(*coats: tuple[int, Floats]) -> Pixels:
    """Colours with their opacities, the last on top, as premultiplied pixels."""
    total: Floats = np.zeros(4)
    for colour, opacity in coats:
        channels = np.array([colour & 255, colour >> 8 & 255, colour >> 16 & 255, 255])
        total = total * (1 - opacity[..., None]) + channels * opacity[..., None]
    pixels: Pixels = (total.round().astype(np.uint32) << np.arange(0, 32, 8, dtype=np.uint32)).sum(
        -1, np.uint32
    )
    return pixels


@lru_cache(4)
def _mask_colours(colour: int) -> Pixels:
    """Indexed by a narrow blur, which rounds the cells off, and a wide one for a penumbra."""
    return _coats((colour, 1 - _ramp(0.55, 0.99)[:, None] * _ramp(0.1, 1)[None, :]))


def _mask(explored: bytes, _seen: bytes, _dark: bool, colour: int) -> Pixels:
    # The outermost cells stay covered, so that scaling brings in nothing from beyond them.
    cells = _cells(explored)
    inner = cells.copy()
    inner[1:] &= cells[:-1]
    inner[:-1] &= cells[1:]
    inner[:, 1:-1] &= inner[:, :-2] & inner[:, 2:]
    return _mask_colours(colour).take(_both(explored, explored, 8) * inner)


@lru_cache(4)
def _shade_colours(dark: bool, colour: int) -> Pixels:
    """Indexed [explored, seen]."""
    dim = 0.68 * (1 - _ramp(0.02, 0.9)) if dark else 0.58 * (1 - _ramp(0.04, 0.55))
    return _coats((colour, dim[None, :]), (colour, 1 - _ramp(0, 0.1)[:, None]))


def _shade(explored: bytes, seen: bytes, dark: bool, colour: int) -> Pixels:
    return _shade_colours(dark, colour).take(_both(explored, seen, 8 if dark else 4))


@lru_cache(1)
def _veil_colours() -> Pixels:
    """Indexed [stripe, explored, seen]."""
    unknown, unseen = 1 - _ramp(0.25, 0.75)[:, None], 1 - _ramp(0.25, 0.75)[None, :]
    stripe = np.array([0, 0.2])[:, None, None]
    return _coats((_VEIL, 0.28 * unseen), (_VEIL, 0.26 * unknown), (_STRIPE, stripe * unknown))


def _veil(explored: bytes, seen: bytes, _dark: bool, _colour: int) -> Pixels:
    return _veil_colours().take(_both(explored, seen))


@lru_cache(1)
def _stripes() -> Levels:
    y, x = np.indices((_SIDE * FINE,) * 2)
    return ((x + y) % FINE < 2).astype(np.uint16) * np.uint16(len(_LEVELS) ** 2)


def _striped_veil(explored: bytes, seen: bytes, _dark: bool, _colour: int) -> Pixels:
    return _veil_colours().take(_both(explored, seen) + _stripes())


@lru_cache(96)
def _brush(recipe: Recipe, explored: bytes, seen: bytes, dark: bool, colour: int) -> QBrush | None:
    """None where there is nothing to draw. Most tiles are alike, and share one."""
    pixels = recipe(explored, seen, dark, colour)
    used = pixels[FINE - 1 : 1 - FINE, FINE - 1 : 1 - FINE]
    if (used == used[0, 0]).all():
        first = int(used[0, 0])
        if first >> 24 in (0, 255):
            return QBrush(QColor(first)) if first else None
    side = len(pixels)
    return QBrush(QImage(pixels.data, side, side, QImage.Format.Format_ARGB32_Premultiplied).copy())


class FogPainter:
    """Painters' units are Spaces."""

    def __init__(self, shroud: Shroud | None = None) -> None:
        self.shroud = shroud
        self._brushes: dict[Region, dict[tuple[Recipe, int], QBrush | None]] = {}

    def show(self, shroud: Shroud | None) -> tuple[list[Bounds], list[Bounds]] | None:
        """Where the explored ground looks different, and where the seen. None is everywhere."""
        old, self.shroud = self.shroud, shroud
        if old is None and shroud is None:
            return [], []
        if old is None or shroud is None or old.dark != shroud.dark:
            self._brushes = {}
            return None
        explored, seen = (
            _changes(Same(old.explored), Same(shroud.explored)),
            _changes(Same(old.seen), Same(shroud.seen)),
        )
        for region in {region for bounds in explored for region in _regions(bounds)}:
            self._brushes.pop(region, None)
        for region in {region for bounds in seen for region in _regions(bounds)}:
            made = self._brushes.get(region, {})
            self._brushes[region] = {key: made[key] for key in made if key[0] is _mask}
        return explored, seen

    def mask(self, painter: QPainter, bounds: Bounds, colour: QColor) -> None:
        self._paint(painter, bounds, _mask, colour)

    def shade(self, painter: QPainter, bounds: Bounds, colour: QColor) -> None:
        self._paint(painter, bounds, _shade, colour)

    def veil(self, painter: QPainter, bounds: Bounds) -> None:
        striped = pixels_per_unit(painter) >= _STRIPED_FROM
        self._paint(painter, bounds, _striped_veil if striped else _veil, QColor("black"))

    def hides(self, bounds: Bounds) -> bool:
        """Whether no explored ground is in or near them."""
        shroud = self.shroud
        return bool(shroud and shroud.explored.tiles.keys().isdisjoint(_regions(grown(bounds, 1))))

    def _paint(self, painter: QPainter, bounds: Bounds, recipe: Recipe, colour: QColor) -> None:
        if (shroud := self.shroud) is None:
            return
        key = recipe, colour.rgb() & 0xFFFFFF
        area = QRectF(bounds[0], bounds[1], bounds[2] - bounds[0], bounds[3] - bounds[1])
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for region in _regions(bounds):
            x, y = region[0] * TILE, region[1] * TILE
            made = self._brushes.setdefault(region, {})
            if key not in made:
                explored, seen = (
                    cells.window(x - SPREAD, y - SPREAD, _SIDE, _SIDE).tobytes()
                    for cells in (
                        shroud.explored,
                        shroud.explored if recipe is _mask else shroud.seen,
                    )
                )
                made[key] = brush = _brush(recipe, explored, seen, shroud.dark, key[1])
                if brush is not None:
                    made[key] = brush = QBrush(brush)
                    brush.setTransform(QTransform(1 / FINE, 0, 0, 1 / FINE, x - SPREAD, y - SPREAD))
            if (brush := made[key]) is not None:
                painter.fillRect(QRectF(x, y, TILE, TILE) & area, brush)
        painter.restore()


@lru_cache(4)
def _changes(before: Same[Cells], after: Same[Cells]) -> list[Bounds]:
    """A step changes thin slivers far apart, which are taken together only if they are many."""
    old, new = before.thing, after.thing
    boxes = list(new.differences(old))
    if len(boxes) > _MOST_CHANGED:
        return [grown(box, SPREAD) for box in boxes]
    blocks: dict[Region, list[int]] = {}
    for box in boxes:
        for y, x in (np.argwhere(old.under(box) != new.under(box)) + box[1::-1]).tolist():
            found = blocks.setdefault((x // _BLOCK, y // _BLOCK), [x, y, x, y])
            found[0], found[2], found[3] = min(found[0], x), max(found[2], x), y
    return [grown((a, b, c + 1, d + 1), SPREAD) for a, b, c, d in blocks.values()]


def _regions(bounds: Bounds) -> list[Region]:
    left, top, right, bottom = (edge / TILE for edge in bounds)
    return list(product(range(floor(left), ceil(right)), range(floor(top), ceil(bottom))))
