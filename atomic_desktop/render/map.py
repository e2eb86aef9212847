"""Draws any part of a board, layer on layer."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from atomic_desktop.atomic.view import Shroud
from atomic_desktop.board.model import Board, Door, Label, Light, Picture, Prop, Room
from atomic_desktop.board.walls import Bounds
from atomic_desktop.render.barriers import draw_door, draw_walls
from atomic_desktop.render.extents import SPILL, Finder, grown
from atomic_desktop.render.floors import (
    draw_floors,
    draw_grid,
    draw_ground,
    draw_painted,
    wipe_spills,
)
from atomic_desktop.render.fog import FogPainter
from atomic_desktop.render.lettering import draw_label, draw_light
from atomic_desktop.render.props import draw_prop
from atomic_desktop.render.relief import draw_heights
from atomic_desktop.render.sheet import Look, Sheet

if TYPE_CHECKING:
    from atomic_desktop.render.pyramid import Pyramid

SURROUND = QColor("#131519")
BORDER = 0.6
"""Spaces beyond the map's edge, for the walls that stand on it."""


class MapPainter:
    def __init__(self, board: Board, look: Look, shroud: Shroud | None = None) -> None:
        self.board, self.look, self.fog = board, look, FogPainter(shroud)
        self._rooms, self._props = Finder[Room](), Finder[Prop]()
        self._doors, self._labels, self._lights = Finder[Door](), Finder[Label](), Finder[Light]()
        self._pyramid: Pyramid | None = None

    def pyramid(self) -> "Pyramid | None":
        """The board's picture, which stays decoded for as long as it is held here."""
        self._pyramid = None
        if self.board.picture:
            from atomic_desktop.render.pyramid import pyramid_of

            self._pyramid = pyramid_of(self.board.picture.blob)
        return self._pyramid

    def paint(self, painter: QPainter, bounds: Bounds) -> None:
        """The painter's unit is one Space, and what is drawn outside `bounds` is of no use."""
        board, look = self.board, self.look
        sheet = Sheet(painter, board, look, bounds)
        near = grown(bounds, 3 / sheet.pixels)
        shown = look.gm or not board.picture
        sheet.cover(self._blank)
        if not look.gm and self.fog.hides(bounds):
            return
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.save()
        painter.setClipRect(QRectF(0, 0, board.width, board.height), Qt.ClipOperation.IntersectClip)
        rooms = [] if board.picture else self._rooms.near(board.rooms, near)
        draw_floors(sheet, rooms)
        if board.picture:
            self._draw_picture(sheet, board.picture)
        draw_painted(sheet)
        if shown:
            draw_ground(sheet)
            if look.grid:
                draw_grid(sheet)
            draw_heights(sheet)
        if rooms and not board.backdrop:
            wipe_spills(sheet, rooms)
        painter.restore()
        doors = self._doors.near(board.doors, near)
        if shown:
            for prop in self._props.near(board.props, near):
                draw_prop(sheet, prop)
        if not look.gm:
            self.fog.mask(painter, grown(near, 1), self._blank)
        if shown:
            draw_walls(sheet, sorted(board.walls.near(grown(near, SPILL))), doors)
        for door in doors:
            draw_door(sheet, door)
        if look.building and look.gm:
            for light in self._lights.near(board.lights, near):
                draw_light(sheet, light)
        for label in self._labels.near(board.labels, near):
            draw_label(sheet, label)

    def paint_fog(self, painter: QPainter, bounds: Bounds) -> None:
        """After `paint`. It is apart, since it changes with every step that the party takes."""
        edge = 0 if self.look.gm else BORDER + 0.4
        left, top, right, bottom = grown((0, 0, self.board.width, self.board.height), edge)
        part = (
            max(left, bounds[0]),
            max(top, bounds[1]),
            min(right, bounds[2]),
            min(bottom, bounds[3]),
        )
        if part[0] >= part[2] or part[1] >= part[3]:
            return
        if not self.look.gm:
            self.fog.shade(painter, part, self._blank)
        elif not self.look.building:
            self.fog.veil(painter, part)

    @property
    def _blank(self) -> QColor:
        return QColor("white") if self.look.paper else SURROUND

    def _draw_picture(self, sheet: Sheet, picture: Picture) -> None:
        painter, pyramid = sheet.painter, self.pyramid()
        assert pyramid
        size = QSizeF(picture.width, picture.height) / picture.pixels_per_space
        whole = QRectF(QPointF(*picture.origin), size)
        # All of the device: then a repair samples the picture as its tile did.
        visible = painter.worldTransform().inverted()[0].mapRect(QRectF(painter.window()))
        visible.adjust(-1, -1, 1, 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        pyramid.draw(painter, whole, visible)
        for patch in picture.patches:
            moved = whole.translated(QPointF(*patch.at) - QPointF(*patch.source))
            pyramid.draw(painter, moved, visible & QRectF(*patch.at, *patch.size))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
