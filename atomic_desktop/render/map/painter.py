"""Draws any part of a board, layer on layer."""

from collections.abc import Iterator
from math import inf

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from atomic_desktop.atomic.model.fog import FogView
from atomic_desktop.board.model.board import Board, Door, Label, Light, Picture, Prop, Room
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.core.blob import Blob
from atomic_desktop.render.cache.mipmaps import Mipmaps, take_mipmaps
from atomic_desktop.render.cache.tiles import in_spaces
from atomic_desktop.render.map.extents import SPILL, Finder, grown
from atomic_desktop.render.map.floors import (
    draw_floors,
    draw_grid,
    draw_ground,
    draw_painted,
    floor_brush,
    wipe_spills,
)
from atomic_desktop.render.map.fog import FogPainter
from atomic_desktop.render.map.fog_layers import FarVeil, MaskAndShade, Recipe, Veil
from atomic_desktop.render.map.labels import draw_label, draw_light
from atomic_desktop.render.map.props import draw_prop
from atomic_desktop.render.map.relief import draw_heights
from atomic_desktop.render.map.walls import draw_door, draw_walls
from atomic_desktop.render.paint.map_area import Look, MapArea
from atomic_desktop.render.paint.screen_marks import pixels_per_unit, scaled

SURROUND = QColor("#131519")
BORDER = 0.6
"""Spaces beyond the map's edge, for the walls that stand on it."""
_FINE_FROM, _STRIPED_FROM = 6, 14
"""Pixels to a Space, for the GM's veil."""


def _visible(painter: QPainter) -> QRectF:
    device = painter.device()
    # A widget counts in logical pixels, as its painter does, but an image counts in its own.
    size = device.deviceIndependentSize() if isinstance(device, QImage) else painter.window().size()
    return painter.worldTransform().inverted()[0].mapRect(QRectF(QPointF(), QSizeF(size)))


class MapPainter:
    def __init__(self, board: Board, look: Look, fog_view: FogView | None = None) -> None:
        self.board, self.look, self.fog = board, look, FogPainter(fog_view)
        self._rooms, self._props = Finder[Room](), Finder[Prop]()
        self._doors, self._labels, self._lights = Finder[Door](), Finder[Label](), Finder[Light]()
        self._blob: Blob | None = None
        self._mipmaps: Mipmaps | None = None

    def mipmaps(self) -> Mipmaps | None:
        """The board's picture, which stays decoded for as long as it is held here."""
        blob = self.board.picture.blob if self.board.picture else None
        if blob is None:
            self._mipmaps = None
        elif blob is not self._blob:
            self._mipmaps = take_mipmaps(blob)
        self._blob = blob
        return self._mipmaps

    @property
    def masked(self) -> bool:
        """Whether the mask must go over the ground before anyone sees it."""
        return not self.look.gm and self.fog.fog_view is not None

    def paint(self, painter: QPainter, bounds: Bounds) -> None:
        """Paints the map in `bounds`, without fog. The painter's unit is one Space."""
        self.paint_ground(painter, bounds)
        self.paint_standing(painter, bounds)

    def paint_under_fog(self, painter: QPainter, bounds: Bounds) -> None:
        (self.paint_ground if self.masked else self.paint)(painter, bounds)

    def paint_fogged(self, painter: QPainter, area: QRect, pixels: int) -> None:
        """Paints the map and its fog. The area and painter count pixels from the map's corner."""
        bounds = in_spaces(area, pixels)
        with scaled(painter, pixels):
            self.paint_ground(painter, bounds)
            self.prepare_fog(painter)
        if self.masked:
            self.paint_mask(painter, QRegion(area), pixels)
        with scaled(painter, pixels):
            self.paint_standing(painter, bounds)
        self.paint_fog(painter, QRegion(area), pixels)

    def prepare_floors(self, pixels: float, bounds: Bounds) -> Iterator[None]:
        """Makes the floors' textures, one to a step, so that no single tile makes them all."""
        rooms = () if self.board.picture else self._rooms.near(self.board.rooms, bounds)
        for material in {room.material for room in rooms}:
            floor_brush(material, pixels)
            yield

    def paint_ground(self, painter: QPainter, bounds: Bounds) -> None:
        board, look = self.board, self.look
        area = MapArea(painter, board, look, bounds, self)
        near = grown(bounds, 3 / area.pixels)
        shown = look.gm or not board.picture
        area.cover(self._blank)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.save()
        painter.setClipRect(QRectF(0, 0, board.width, board.height), Qt.ClipOperation.IntersectClip)
        rooms = [] if board.picture else self._rooms.near(board.rooms, near)
        if not look.picture_only:
            draw_floors(area, rooms)
        if board.picture:
            self._draw_picture(area, board.picture)
        draw_painted(area)
        if shown:
            draw_ground(area)
        if look.grid and not look.picture_only:
            draw_grid(area)
        if shown:
            draw_heights(area)
        if rooms and not board.backdrop:
            wipe_spills(area, rooms)
        painter.restore()
        if shown:
            for prop in self._props.near(board.props, near):
                draw_prop(area, prop)

    def paint_standing(self, painter: QPainter, bounds: Bounds) -> None:
        """Paints what shows above the fog's mask: walls, doors, lights and labels."""
        board, look = self.board, self.look
        area = MapArea(painter, board, look, bounds, self)
        near = grown(bounds, 3 / area.pixels)
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        doors = self._doors.near(board.doors, near)
        if look.gm or not board.picture:
            draw_walls(area, sorted(board.walls.near(grown(near, SPILL))), doors)
        for door in doors:
            draw_door(area, door)
        if look.building and look.gm:
            for light in self._lights.near(board.lights, near):
                draw_light(area, light)
        for label in self._labels.near(board.labels, near):
            draw_label(area, label)

    def prepare_fog(self, painter: QPainter) -> None:
        """Brings the fog's layers up to date for all of this painter's device."""
        fog_view, pixels = self.fog.fog_view, pixels_per_unit(painter)
        if fog_view is None or (self.look.gm and self.look.building):
            return
        recipe: Recipe
        if not self.look.gm:
            recipe = MaskAndShade(self._blank.rgb() & 0xFFFFFF, fog_view.dark)
        else:
            recipe = Veil(pixels >= _STRIPED_FROM) if pixels >= _FINE_FROM else FarVeil()
        box = _visible(painter)
        screen = grown((box.left(), box.top(), box.right(), box.bottom()), 2 / pixels)
        self.fog.prepare(recipe, self._fogged(screen))

    def paint_mask(self, painter: QPainter, region: QRegion, pixels: float) -> None:
        """Covers unexplored ground. The region and painter count pixels from the map's corner."""
        self.fog.paint(painter, 0, region, self._fogged(), pixels)

    def paint_fog(self, painter: QPainter, region: QRegion, pixels: float) -> None:
        """Paints the players' shade or the GM's veil, over all the rest."""
        if self.fog.fog_view and not (self.look.gm and self.look.building):
            self.fog.paint(painter, -1, region, self._fogged(), pixels)

    def _fogged(self, bounds: Bounds = (-inf, -inf, inf, inf)) -> Bounds:
        edge = 0 if self.look.gm else BORDER + 0.4
        right, bottom = self.board.width + edge, self.board.height + edge
        left, top = max(-edge, bounds[0]), max(-edge, bounds[1])
        return left, top, min(right, bounds[2]), min(bottom, bounds[3])

    @property
    def _blank(self) -> QColor:
        return QColor("white") if self.look.paper else SURROUND

    def _draw_picture(self, area: MapArea, picture: Picture) -> None:
        painter, mipmaps = area.painter, self.mipmaps()
        assert mipmaps
        size = QSizeF(picture.width, picture.height) / picture.pixels_per_space
        whole = QRectF(QPointF(*picture.origin), size)
        # All of the device: then a repair samples the picture as its tile did.
        visible = _visible(painter).adjusted(-1, -1, 1, 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        mipmaps.draw(painter, whole, visible)
        for patch in picture.patches:
            moved = whole.translated(QPointF(*patch.at) - QPointF(*patch.source))
            mipmaps.draw(painter, moved, visible & QRectF(*patch.at, *patch.size))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
