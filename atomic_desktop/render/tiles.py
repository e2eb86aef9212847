"""A map's picture in square tiles, kept at a few scales."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from math import ceil

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from atomic_desktop.board.walls import Bounds

SIDE = 256
MOST_TILES = 512
"""128 MB: two screens of 4K, and the whole map."""
_MOST_LEVELS = 4
_STRIPS = 4
"""Under a ragged clip, Qt hands a taller picture to other threads, and waiting for them is slow."""
Place = tuple[int, int]


@dataclass(slots=True)
class _Tile:
    image: QImage
    stale: QRect
    inked: Sequence[bool] = (True,) * _STRIPS
    """For each strip, whether there is anything in it to draw."""


@lru_cache(4 * MOST_TILES)
def _box(place: Place) -> QRect:
    """It is shared, so it must not be changed."""
    return QRect(place[0] * SIDE, place[1] * SIDE, SIDE, SIDE)


@lru_cache(4 * MOST_TILES)
def _strips(place: Place) -> list[QRect]:
    box, height = _box(place), SIDE // _STRIPS
    return [QRect(box.x(), box.y() + top, SIDE, height) for top in range(0, SIDE, height)]


def _places(area: QRect) -> list[Place]:
    if area.isEmpty():
        return []
    columns = range(area.left() // SIDE, area.right() // SIDE + 1)
    return [(x, y) for y in range(area.top() // SIDE, area.bottom() // SIDE + 1) for x in columns]


def _scaled(bounds: Bounds, pixels: float) -> QRect:
    left, top, right, bottom = (edge * pixels for edge in bounds)
    return QRectF(left, top, right - left, bottom - top).toAlignedRect()


def in_spaces(area: QRect, pixels: float) -> Bounds:
    right, bottom = area.right() + 1, area.bottom() + 1
    return area.x() / pixels, area.y() / pixels, right / pixels, bottom / pixels


class Tiles:
    """A level is named by its pixels to a Space. Areas are its pixels, from the map's corner."""

    def __init__(
        self, paint: Callable[[QPainter, Bounds], None], bounds: Bounds, *, clear: bool = False
    ) -> None:
        """`clear` tiles let what is beneath them show, where nothing is painted."""
        self._paint, self._bounds, self._clear = paint, bounds, clear
        self._levels: dict[float, dict[Place, _Tile]] = {}
        self._spare = self._image()
        self.overview = 0.0
        """The level that is never dropped, so that something can always stand in."""

    def __len__(self) -> int:
        return sum(map(len, self._levels.values()))

    def extent(self, pixels: float) -> QRect:
        return _scaled(self._bounds, pixels)

    def spoil(self, bounds: Bounds) -> None:
        for pixels, level in self._levels.items():
            area = _scaled(bounds, pixels).adjusted(-3, -3, 3, 3) & self.extent(pixels)
            many = area.width() * area.height() > len(level) * SIDE * SIDE
            for place in level if many else _places(area):
                if tile := level.get(place):
                    tile.stale |= area & _box(place)

    def wanted(self, pixels: float, area: QRect | QRegion) -> Iterator[Place]:
        """The tiles here that are missing or out of date."""
        level, inside = self._levels.get(pixels, {}), QRegion(area) & self.extent(pixels)
        for place in _places(inside.boundingRect()):
            tile = level.get(place)
            if inside.intersects(tile.stale if tile else _box(place)):
                yield place

    def mostly_good(self, pixels: float, place: Place) -> bool:
        """Whether a tile needs only a repair, which is quick."""
        tile = self._levels.get(pixels, {}).get(place)
        return tile is not None and tile.stale != _box(place) & self.extent(pixels)

    def make(self, pixels: float, place: Place) -> QRect:
        """Draws a tile, or only what is out of date in it. Returns the area drawn."""
        level = self._levels[pixels] = self._levels.pop(pixels, {})
        box = _box(place)
        tile = level.pop(place, None) or _Tile(self._image(), QRect(box))
        level[place] = tile
        area, tile.stale = tile.stale & self.extent(pixels), QRect()
        part = area.translated(-box.topLeft())
        # Under a clip Qt rounds its gradients differently, so a repair is cut from a spare tile.
        fresh = tile.image if self._clear or box.size() == area.size() else self._spare
        with QPainter(fresh) as painter:
            if self._clear:
                painter.setClipRect(part)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(part, Qt.GlobalColor.transparent)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setTransform(QTransform(pixels, 0, 0, pixels, -box.x(), -box.y()))
            self._paint(painter, in_spaces(area, pixels))
        if fresh is self._spare:
            with QPainter(tile.image) as painter:
                painter.drawImage(part, fresh, part)
        if self._clear:
            strips = np.frombuffer(tile.image.constBits(), np.uint64).reshape(_STRIPS, -1)
            tile.inked = (strips.max(axis=1) > 0).tolist()
        self._trim(pixels)
        return area

    def draw(self, painter: QPainter, pixels: float, region: QRegion) -> QRegion:
        """Where this level lacks a tile, others are stretched. Returns what none could cover."""
        level, extent = self._levels.get(pixels, {}), self.extent(pixels)
        inside = region & extent
        lacking = QRegion() if level else inside
        limits, ragged = inside.boundingRect(), inside.rectCount() > 1
        for place in _places(limits) if level else ():
            box = _box(place)
            if not inside.intersects(box):
                continue
            if tile := level.pop(place, None):
                level[place] = tile
                if ragged:
                    parts = [
                        it for it in compress(_strips(place), tile.inked) if inside.intersects(it)
                    ]
                else:
                    parts = [box] if any(tile.inked) else []
                shift = -box.topLeft()
                for part in map(limits.intersected, parts):
                    painter.drawImage(part.topLeft(), tile.image, part.translated(shift))
            else:
                lacking += inside & box
        # A much finer level has many tiles to shrink, and each covers little.
        others = [other for other in self._levels if other != pixels and other < 2 * pixels]
        for other in dict.fromkeys([*sorted(others, reverse=True), self.overview]):
            if not lacking.isEmpty() and other in self._levels:
                lacking = self._stretch(painter, other, pixels / other, lacking)
        return lacking + (region - QRegion(extent))

    def _stretch(self, painter: QPainter, pixels: float, by: float, lacking: QRegion) -> QRegion:
        level, extent, want = self._levels[pixels], self.extent(pixels), lacking.boundingRect()
        source = QRect(
            int(want.x() // by),
            int(want.y() // by),
            ceil(want.width() / by) + 1,
            ceil(want.height() / by) + 1,
        )
        painter.save()
        painter.setClipRegion(lacking)
        for place in _places(source & extent):
            if tile := level.get(place):
                box = _box(place)
                part = box & extent
                x, y = round(part.x() * by), round(part.y() * by)
                right, bottom = round((part.right() + 1) * by), round((part.bottom() + 1) * by)
                target = QRect(x, y, right - x, bottom - y)
                if lacking.intersects(target):
                    painter.drawImage(target, tile.image, part.translated(-box.topLeft()))
                    lacking = lacking.subtracted(target)
        painter.restore()
        return lacking

    def _image(self) -> QImage:
        kinds = QImage.Format
        return QImage(
            SIDE, SIDE, kinds.Format_ARGB32_Premultiplied if self._clear else kinds.Format_RGB32
        )

    def _trim(self, current: float) -> None:
        spare = [pixels for pixels in self._levels if pixels not in (self.overview, current)]
        while spare and (len(self._levels) > _MOST_LEVELS or len(self) > MOST_TILES):
            del self._levels[spare.pop(0)]
        level = self._levels[current]
        if len(self) > MOST_TILES and current != self.overview:
            del level[next(iter(level))]
