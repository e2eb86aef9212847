"""A map's picture in square tiles, kept at a few scales."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.render.cache.budget import BUDGET
from atomic_desktop.render.paint.regions import rectangles

SIDE = 256
MOST_TILES = 512
"""For one layer, however much of the budget is free: two screens of 4K, and the whole map."""
_MOST_LEVELS = 4
Place = tuple[int, int]


@dataclass(slots=True)
class _Tile:
    image: QImage
    stale: QRect
    inked: bool
    """Whether anything was ever drawn in it."""


@lru_cache(4 * MOST_TILES)
def _box(place: Place) -> QRect:
    """A tile's rectangle. It is shared, so it must not be changed."""
    return QRect(place[0] * SIDE, place[1] * SIDE, SIDE, SIDE)


def _places(area: QRect) -> list[Place]:
    if area.isEmpty():
        return []
    columns = range(area.left() // SIDE, area.right() // SIDE + 1)
    return [(x, y) for y in range(area.top() // SIDE, area.bottom() // SIDE + 1) for x in columns]


@lru_cache(64)
def _extent(bounds: Bounds, pixels: float) -> QRect:
    return _scaled(bounds, pixels)


def _scaled(bounds: Bounds, pixels: float) -> QRect:
    left, top = floor(bounds[0] * pixels), floor(bounds[1] * pixels)
    return QRect(left, top, ceil(bounds[2] * pixels) - left, ceil(bounds[3] * pixels) - top)


def in_spaces(area: QRect, pixels: float) -> Bounds:
    right, bottom = area.right() + 1, area.bottom() + 1
    return area.x() / pixels, area.y() / pixels, right / pixels, bottom / pixels


class Tiles:
    """A tile cache. Levels are keyed by pixels to a Space. Areas count from the map's corner."""

    def __init__(
        self, paint: Callable[[QPainter, Bounds], None], bounds: Bounds, *, clear: bool = False
    ) -> None:
        """`clear` tiles let what is beneath them show, where nothing is painted."""
        self._paint, self._bounds, self._clear = paint, bounds, clear
        self._levels: dict[float, dict[Place, _Tile]] = {}
        self._spare = self._image()
        self.overview = 0.0
        """The level that is never dropped, so that something can always stand in."""
        self._shown = 0.0
        BUDGET.add(self)

    def __len__(self) -> int:
        return sum(map(len, self._levels.values()))

    def bytes_used(self) -> int:
        return len(self) * SIDE * SIDE * 4

    def shrink(self) -> bool:
        """Drops the oldest level, other than the overview, the one on screen and the newest."""
        for pixels in list(self._levels)[:-1]:
            if pixels not in (self.overview, self._shown):
                del self._levels[pixels]
                return True
        return False

    def extent(self, pixels: float) -> QRect:
        return _extent(self._bounds, pixels)

    def invalidate(self, bounds: Bounds) -> None:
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
        tile = level.pop(place, None) or _Tile(self._image(), QRect(box), not self._clear)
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
        tile.inked = tile.inked or bool(np.frombuffer(tile.image.constBits(), np.uint64).max())
        self._trim(pixels)
        BUDGET.enforce()
        return area

    def draw(self, painter: QPainter, pixels: float, region: QRegion) -> QRegion:
        """Draws a level, stretching others where it lacks tiles. Returns what is left bare."""
        level, extent = self._levels.get(pixels, {}), self.extent(pixels)
        self._shown, inside = pixels, region & extent
        lacking = QRegion() if level else inside
        for place in _places(inside.boundingRect()) if level else ():
            box, tile = _box(place), level.pop(place, None)
            if tile is None:
                lacking += inside & box
                continue
            level[place] = tile
            if tile.inked:
                # Part by part, since Qt copies quickly only where the clip is not ragged.
                back = -box.topLeft()
                for part in rectangles(inside & box):
                    painter.drawImage(part.topLeft(), tile.image, part.translated(back))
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
        if not self._clear:
            return QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
        image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        return image

    def _trim(self, current: float) -> None:
        spare = [pixels for pixels in self._levels if pixels not in (self.overview, current)]
        while spare and (len(self._levels) > _MOST_LEVELS or len(self) > MOST_TILES):
            del self._levels[spare.pop(0)]
        level = self._levels[current]
        if len(self) > MOST_TILES and current != self.overview:
            del level[next(iter(level))]
