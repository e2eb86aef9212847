"""The fog's layers for what is on one screen, kept up to date in place."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from atomic_desktop.atomic.model.fog import FogView
from atomic_desktop.board.model.cells import FINE, WHOLE, Bits, around, common
from atomic_desktop.board.model.grid_crossings import Mask
from atomic_desktop.board.model.layer import Extent
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.render.map.extents import grown
from atomic_desktop.render.map.fog_layers import Pixels, Recipe
from atomic_desktop.render.paint.regions import rectangles

_SIDE = 512
"""The most pixels of a layer in one patch, each way."""
_STRIDE = 4
"""Spaces. How far a screen pans until its patches change."""
_BLOCK = np.dtype(np.uint64).itemsize
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


class _Patch:
    """The fog layers over one box of Spaces. While each is of one colour, it holds no image."""

    def __init__(self, recipe: Recipe, extent: Extent, fog_view: FogView) -> None:
        self._recipe, self.extent = recipe, extent
        self._plain: list[int] = []
        self._layers: list[Pixels] = []
        self._bits = bits = _bits(fog_view, extent)
        if all(each[0, 0] in (0, WHOLE) and (each == each[0, 0]).all() for each in bits):
            samples = recipe.layers(bits[:, :3, :3])
            if all((sample == sample[0, 0]).all() for sample in samples):
                self._plain = [int(sample[0, 0]) for sample in samples]
        if not self._plain:
            self._layers = recipe.layers(bits)

    def update(self, fog_view: FogView, box: Extent) -> QRegion:
        """Returns the cells that now look different. Nothing changed outside the box."""
        fine, (left, top, right, bottom) = self._recipe.fine, self.extent
        x, y, bits = box[0] - left, box[1] - top, _bits(fog_view, box)
        old = self._bits[:, y : y + bits.shape[1], x : x + bits.shape[2]]
        rows, columns = (old != bits).any(axis=0).nonzero()
        if not len(rows):
            return QRegion()
        old[...] = bits
        # A Space shades its neighbours, and these are counted from the rim.
        x1, x2 = max(x + int(columns.min()) - 2, 0), min(x + int(columns.max()) + 1, right - left)
        y1, y2 = max(y + int(rows[0]) - 2, 0), min(y + int(rows[-1]) + 1, bottom - top)
        if not self._layers:
            shape = (bottom - top) * fine + 2, (right - left) * fine + 2
            self._layers = [np.full(shape, colour, np.uint32) for colour in self._plain]
        layers = self._recipe.layers(self._bits[:, y1 : y2 + 2, x1 : x2 + 2])
        x, y, (height, width) = x1 * fine, y1 * fine, layers[0].shape
        if fine < FINE:
            # From so far off, the whole box is quicker to paint than to cut into strips.
            self._layers[0][y : y + height, x : x + width] = layers[0]
            return QRegion(
                (left + x1) * FINE, (top + y1) * FINE, (x2 - x1) * FINE, (y2 - y1) * FINE
            )
        changed = np.zeros((height, width), bool)
        for kept, layer in zip(self._layers, layers, strict=True):
            part = kept[y : y + height, x : x + width]
            changed |= part != layer
            part[...] = layer
        cells = QRegion()
        for row, start, end in _strips(changed):
            cells += QRect(start, row, end - start, FINE)
        return cells.translated((left + x1) * FINE, (top + y1) * FINE)

    def paint(self, painter: QPainter, layer: int, region: QRegion, pixels: float) -> None:
        parts = rectangles(region & _rounded_box(self.extent, pixels))
        if self._layers:
            colours, rim = self._layers[layer], 1 / self._recipe.fine
            image = QImage(colours.data, colours.shape[1], colours.shape[0], _FORMAT)
            left, top, right, bottom = (edge * pixels for edge in grown(self.extent, rim))
            whole = QRectF(left, top, right - left, bottom - top)
            # Under a ragged clip, Qt hands the work to other threads, and waiting for them is slow.
            for part in parts:
                painter.save()
                painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
                painter.drawImage(whole, image)
                painter.restore()
        elif self._plain[layer]:
            for part in parts:
                painter.fillRect(part, _straight(self._plain[layer]))


class FogPainter:
    def __init__(self, fog_view: FogView | None = None) -> None:
        self.fog_view = fog_view
        self._made: tuple[Recipe, Extent] | None = None
        self._patches: dict[Extent, _Patch] = {}

    def show(self, fog_view: FogView | None) -> QRegion | None:
        """Takes a new view. Returns the prepared cells that changed, or None for everywhere."""
        old, self.fog_view = self.fog_view, fog_view
        if old is None and fog_view is None:
            return QRegion()
        if old is None or fog_view is None or old.dark != fog_view.dark:
            self._made, self._patches = None, {}
            return None
        box = around([*old.explored.unlike(fog_view.explored), *old.seen.unlike(fog_view.seen)])
        cells = QRegion()
        if box:
            box = _rounded(grown(box, 1))
            for extent, patch in self._patches.items():
                if part := common(box, extent):
                    cells += patch.update(fog_view, part)
        return cells

    def prepare(self, recipe: Recipe, screen: Bounds) -> None:
        """Updates the layers for all that a screen shows, not only what it repaints now."""
        left, top, right, bottom = extent = _rounded(screen)
        if self.fog_view is None or (recipe, extent) == self._made:
            return
        kept = self._patches if self._made and self._made[0] == recipe else {}
        side = _SIDE // recipe.fine
        spans = product(_cut(left, right, side), _cut(top, bottom, side))
        boxes = [(a, b, c, d) for (a, c), (b, d) in spans]
        self._patches = {box: kept.get(box) or _Patch(recipe, box, self.fog_view) for box in boxes}
        self._made = recipe, extent

    def paint(
        self, painter: QPainter, layer: int, region: QRegion, bounds: Bounds, pixels: float
    ) -> None:
        """Paints a layer in the part of a region within these Spaces. The region is in pixels."""
        region = region & _rounded_box(bounds, pixels)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for patch in self._patches.values():
            patch.paint(painter, layer, region, pixels)
        painter.restore()


def _bits(fog_view: FogView, extent: Extent) -> Bits:
    wider = extent[0] - 1, extent[1] - 1, extent[2] + 1, extent[3] + 1
    return np.array([fog_view.explored.under(wider), fog_view.seen.under(wider)])


def _strips(changed: Mask) -> Iterator[tuple[int, int, int]]:
    """Top, start and end of strips one Space high, with all that scaling spreads these into."""
    rows = changed[:-2] | changed[1:-1] | changed[2:]
    rows = np.bitwise_or.reduce(rows.reshape(-1, FINE, rows.shape[1]), axis=1)
    rows = rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
    # Runs are found among whole blocks, so that a small gap does not split one.
    blocks = np.zeros((len(rows), rows.shape[1] // _BLOCK + 2), bool)
    blocks[:, 1:-1] = rows.view(np.uint64)
    ys, xs = (each.tolist() for each in (blocks[:, 1:] != blocks[:, :-1]).nonzero())
    for y, first, last in zip(ys[::2], xs[::2], xs[1::2], strict=True):
        row = rows[y].tobytes()
        yield y * FINE, row.find(1, first * _BLOCK), row.rfind(1, 0, last * _BLOCK) + 1


def _rounded(bounds: Bounds) -> Extent:
    left, top = (floor(edge / _STRIDE) * _STRIDE for edge in bounds[:2])
    right, bottom = (ceil(edge / _STRIDE) * _STRIDE for edge in bounds[2:])
    return left, top, right, bottom


def _cut(start: int, end: int, side: int) -> list[tuple[int, int]]:
    # Off the map's corner, so that its border makes no patches of its own.
    cuts = range(start + side - (start + _STRIDE) % side, end, side)
    return list(pairwise((start, *cuts, end))) if start < end else []


def _rounded_box(bounds: Bounds, pixels: float) -> QRect:
    """A box on the nearest pixels, so that neighbours neither overlap nor leave a gap."""
    left, top, right, bottom = (floor(edge * pixels + 0.5) for edge in bounds)
    return QRect(left, top, right - left, bottom - top)


def _straight(premultiplied: int) -> QColor:
    return QImage(np.uint32(premultiplied).tobytes(), 1, 1, _FORMAT).pixelColor(0, 0)
