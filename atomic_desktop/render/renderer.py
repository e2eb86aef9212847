"""A view on a screen, drawn from ready-made tiles and sprites. It belongs to no widget."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from time import thread_time

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QRegion, QTransform

from atomic_desktop.atomic.model.fog import FogView
from atomic_desktop.atomic.views.types import MarkerView, PinView, View
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.cells import FINE
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.render.cache.tiles import SIDE, Tiles, in_spaces
from atomic_desktop.render.camera import Camera
from atomic_desktop.render.map.dirty_areas import changed_areas, merged
from atomic_desktop.render.map.extents import Thing, extent_of
from atomic_desktop.render.map.painter import BORDER, SURROUND, MapPainter
from atomic_desktop.render.paint.map_area import Look
from atomic_desktop.render.paint.regions import mapped, rectangles
from atomic_desktop.render.paint.screen_marks import scaled
from atomic_desktop.render.tokens.markers import draw_marker, marker_extent
from atomic_desktop.render.tokens.pins import PinSprites, pin_extent
from atomic_desktop.render.tokens.sprites import Sprites

_LONGEST_FRAME, _DRAGGED_FRAME = 0.25, 0.01
"""Seconds. What a frame cannot draw in this time is left to `refine`."""
_MOST_RECTANGLES = 200
_EVERYWHERE = QRegion(-(1 << 20), -(1 << 20), 1 << 21, 1 << 21)


class Renderer:
    """What one screen shows. Each change returns the region to repaint, in logical pixels."""

    def __init__(self) -> None:
        self.camera = Camera()
        self.low_quality = False
        """Frames make do with what is ready, until `refine` has caught up."""
        self.dragged = False
        """The board is a preview that follows the pointer, so the next frame matters more."""
        self._map = MapPainter(Board(), Look())
        self._sprites = Sprites()
        self._markers: tuple[MarkerView, ...] = ()
        self._pins: tuple[PinView, ...] = ()
        self._pin_sprites = PinSprites()
        self.tiles, self._standing = self._new_tiles(0)
        self.mipmaps = self._map.mipmaps

    @property
    def board(self) -> Board:
        return self._map.board

    @property
    def look(self) -> Look:
        return self._map.look

    def show_board(self, board: Board) -> QRegion:
        changes, self._map.board = changed_areas(self.board, board, self.look.gm), board
        if changes is None:
            self.tiles, self._standing = self._new_tiles(self.tiles.overview)
            self.low_quality = False
            return self.invalidate()
        region = self._invalidate_areas(self.tiles, changes.ground)
        return region + self._invalidate_areas(self._layers[-1], changes.standing)

    def show_fog(self, fog_view: FogView | None) -> QRegion:
        masked, changes = self._map.masked, self._map.fog.show(fog_view)
        if masked != self._map.masked:
            return self.invalidate()
        if changes is None:
            return _EVERYWHERE
        return mapped(changes, self.camera.transform.scale(1 / FINE, 1 / FINE))

    def show_figures(self, view: View, selection: frozenset[int]) -> QRegion:
        region = QRegion()
        for area in self._sprites.show(view, selection, self._scale):
            region += self._on_screen(area)
        for marker in set(self._markers).symmetric_difference(view.markers):
            region += self._marker_area(marker)
        self._markers = view.markers
        if view.pins is not self._pins:
            for pin in set(self._pins).symmetric_difference(view.pins):
                extent = pin_extent(pin, self.camera.scale, open=self.look.building)
                region += self.camera.transform.mapRect(extent).toAlignedRect()
            self._pins = view.pins
        return region

    def change_look(self, **changes: bool) -> QRegion:
        look, self._map.look = self.look, replace(self.look, **changes)
        if replace(look, building=self.look.building) != self.look:
            return self.invalidate()
        shown: list[Thing] = [*self.board.lights]
        areas = [] if look == self.look else merged(list(map(extent_of, shown)))
        region = self._invalidate_areas(self._layers[-1], areas)
        return (
            _EVERYWHERE if look != self.look and (self._map.fog.fog_view or self._pins) else region
        )

    def invalidate(self) -> QRegion:
        """Marks all of the map to be drawn again."""
        for tiles in (self.tiles, self._standing):
            tiles.invalidate((-1, -1, self.board.width + 1, self.board.height + 1))
        return QRegion(-(1 << 20), -(1 << 20), 1 << 21, 1 << 21)

    def paint_map(self, painter: QPainter, region: QRegion) -> None:
        """Paints the map and its fog. The painter must already be clipped to the region."""
        self.paint_map_at(painter, self._from_corner(region, _MOST_RECTANGLES))

    def paint_map_at(self, painter: QPainter, inside: QRegion) -> None:
        """Like `paint_map`, for a region in device pixels from the map's corner."""
        pixels = self.camera.pixels
        self._use_device_pixels(painter)
        # All is made first, so that nothing can fail between the ground and its mask.
        self._make_tiles(inside)
        if self._map.fog.fog_view:
            with scaled(painter, pixels):
                self._map.prepare_fog(painter)
        for bare in rectangles(self.tiles.draw(painter, pixels, inside)):
            painter.fillRect(bare, SURROUND)
        if self._map.masked:
            self._map.paint_mask(painter, inside, pixels)
            self._standing.draw(painter, pixels, inside)
        self._map.paint_fog(painter, inside, pixels)

    def _make_tiles(self, region: QRegion) -> None:
        pixels = self.camera.pixels
        until = thread_time() + (_DRAGGED_FRAME if self.dragged else _LONGEST_FRAME)
        for tiles in self._layers:
            for place in tiles.wanted(pixels, region):
                if thread_time() > until:
                    self.low_quality = True
                elif not self.low_quality or tiles.mostly_good(pixels, place):
                    tiles.make(pixels, place)

    def paint_figures(self, painter: QPainter, region: QRegion) -> None:
        self._paint_pins(painter, region, on_tokens=False)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for marker in self._markers:
            if region.intersects(self._marker_area(marker)):
                corner = self.camera.to_screen(marker.space)
                painter.setTransform(QTransform.fromTranslate(corner.x(), corner.y()))
                draw_marker(painter, marker, self.camera.scale)
        self._use_device_pixels(painter)
        self._sprites.draw(
            painter, self._scale, self._from_corner(region, 8), sharp=not self.low_quality
        )
        self._paint_pins(painter, region, on_tokens=True)

    def _paint_pins(self, painter: QPainter, region: QRegion, *, on_tokens: bool) -> None:
        if pins := [pin for pin in self._pins if pin.on_token == on_tokens]:
            self._use_device_pixels(painter)
            area = self.camera.from_corner(region.boundingRect())
            self._pin_sprites.draw(painter, pins, area, self._scale, open=self.look.building)

    def refine(self, screen: QRect) -> Iterator[QRect]:
        """Work for idle time, in small steps. Yields what each step changed on the screen."""
        pixels, area = self.camera.pixels, self.camera.from_corner(screen)
        yield from (QRect() for _ in self._map.prepare_floors(pixels, in_spaces(area, pixels)))
        middle = area.center() / SIDE
        for tiles in self._layers:
            for place in sorted(
                tiles.wanted(pixels, area),
                key=lambda at: abs(at[0] + 0.5 - middle.x()) + abs(at[1] + 0.5 - middle.y()),
            ):
                yield self._on_screen(tiles.make(pixels, place))
        yield from map(self._on_screen, self._sprites.refine(self._scale, area))
        self.low_quality = False
        # What the next pan or zoom will want.
        ahead = [(pixels, area.adjusted(-SIDE, -SIDE, SIDE, SIDE))]
        if overview := self.tiles.overview:
            ahead.append((overview, self.tiles.extent(overview)))
        for (level, around), tiles in product(ahead, self._layers):
            for place in tiles.wanted(level, around):
                tiles.make(level, place)
                yield QRect()

    @property
    def _scale(self) -> tuple[float, float]:
        return self.camera.pixels, self.camera.ratio

    @property
    def _layers(self) -> tuple[Tiles, ...]:
        """The tile caches in use. A fog mask changes with each step, so it lies between two."""
        return (self.tiles, self._standing) if self._map.masked else (self.tiles,)

    def _invalidate_areas(self, tiles: Tiles, areas: list[Bounds]) -> QRegion:
        region = QRegion()
        for bounds in areas:
            tiles.invalidate(bounds)
            region += self.camera.area(bounds).adjusted(-4, -4, 4, 4)
        return region

    def _marker_area(self, marker: MarkerView) -> QRect:
        area = self.camera.transform.mapRect(marker_extent(marker))
        return area.toAlignedRect().adjusted(-3, -3, 3, 3)

    def _new_tiles(self, overview: float) -> tuple[Tiles, Tiles]:
        bounds = -BORDER, -BORDER, self.board.width + BORDER, self.board.height + BORDER
        tiles = Tiles(self._map.paint_under_fog, bounds)
        tiles.overview = overview
        return tiles, Tiles(self._map.paint_standing, bounds, clear=True)

    def _use_device_pixels(self, painter: QPainter) -> None:
        camera = self.camera
        painter.setRenderHints(painter.renderHints(), False)
        # At 150%, a widget may begin half way through a pixel, and tiles would round unevenly.
        painter.resetTransform()
        device = painter.deviceTransform()
        shrink = QTransform.fromScale(1 / camera.ratio, 1 / camera.ratio)
        painter.setTransform(
            shrink.translate(camera.x - device.dx() % 1, camera.y - device.dy() % 1)
        )

    def _from_corner(self, region: QRegion, most: int) -> QRegion:
        """`Camera.from_corner` for a region. One of more than `most` rectangles is taken whole."""
        camera = self.camera
        if region.rectCount() > most:
            return QRegion(camera.from_corner(region.boundingRect()))
        areas = mapped(region, QTransform(camera.ratio, 0, 0, camera.ratio, -camera.x, -camera.y))
        if camera.ratio % 1 == 0:
            return areas
        areas += areas.translated(1, 0)
        return areas + areas.translated(0, 1)

    def _on_screen(self, area: QRect) -> QRect:
        camera = self.camera
        x, y, ratio = area.x() + camera.x, area.y() + camera.y, camera.ratio
        box = QRectF(x / ratio, y / ratio, area.width() / ratio, area.height() / ratio)
        return box.toAlignedRect().adjusted(-1, -1, 1, 1)
