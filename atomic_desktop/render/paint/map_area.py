"""The part of a map that is being drawn."""

from dataclasses import dataclass
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPainterPathStroker, QTransform

from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.render.paint.screen_marks import INK, Colour, faded, pixels_per_unit, stroke
from atomic_desktop.render.paint.shapes import Mask, runs

_AROUND = 2
_DETAILED_FROM = 10


@dataclass(frozen=True)
class Look:
    gm: bool = True
    grid: bool = True
    building: bool = False
    """Lights show, and notes lie open."""
    paper: bool = False
    """What is bare stays white, to spare the ink."""
    picture_only: bool = False
    """No grid, and no floor around the picture."""


class MapArea:
    """A painter in Spaces, and the bounds to draw. What is drawn never depends on the bounds."""

    def __init__(
        self, painter: QPainter, board: Board, look: Look, bounds: Bounds, owner: object
    ) -> None:
        self.owner = owner
        """Of cached results that must outlast the board, which a preview or fog soon replaces."""
        self.painter, self.board, self.look, self.bounds = painter, board, look, bounds
        self.pixels = pixels_per_unit(painter)
        self.detailed = self.pixels >= _DETAILED_FROM
        left, top, right, bottom = bounds
        self.box = QRectF(left, top, right - left, bottom - top)
        self.corner = max(floor(left), 0) - _AROUND, max(floor(top), 0) - _AROUND
        self._far = min(ceil(right), board.width), min(ceil(bottom), board.height)

    def window(self, layer: Layer) -> NDArray[np.int8] | None:
        """A layer's values for these Spaces and a rim, from `corner`. The map's edge repeats."""
        (x, y), (right, bottom) = self.corner, self._far
        if not layer.tiles or right <= x or bottom <= y:
            return None
        xs = np.arange(x, right + _AROUND).clip(0, self.board.width - 1)
        ys = np.arange(y, bottom + _AROUND).clip(0, self.board.height - 1)
        x, y = int(xs[0]), int(ys[0])
        values = layer.window(x, y, int(xs[-1]) - x + 1, int(ys[-1]) - y + 1)
        return values[ys - y][:, xs - x] if values.any() else None

    def width(self, spaces: float, least: float = 1.2) -> float:
        """A line's width, but never fewer pixels than `least`."""
        return max(spaces, least / self.pixels)

    def cover(self, brush: QBrush | QColor) -> None:
        self.fill_boxes([self.box.adjusted(-1, -1, 1, 1)], brush)

    def fill(self, mask: Mask, brush: QBrush | QColor) -> None:
        self.fill_boxes(runs(mask, self.corner), brush)

    def fill_boxes(self, boxes: list[QRectF], brush: QBrush | QColor) -> None:
        """Fills boxes on whole pixels, so that neighbours show no seam."""
        painter = self.painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for box in boxes:
            painter.fillRect(box, brush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def line(
        self, path: QPainterPath, paint: Colour | QBrush, width: float, *, flat: bool = False
    ) -> None:
        self.painter.strokePath(path, stroke(paint, width, flat=flat))

    def band(
        self, path: QPainterPath, paint: Colour | QBrush, width: float, fineness: float = 1
    ) -> None:
        """Like `line`, with simpler round ends: Qt's own cost more than the rest of the stroke."""
        pen, scale = stroke(paint, width), self.pixels * fineness
        outline, shape = QPainterPathStroker(pen).createStroke(path), QPainterPath()
        shape.setFillRule(outline.fillRule())
        for polygon in outline.toSubpathPolygons(QTransform.fromScale(scale, scale)):
            shape.addPolygon(polygon)
        self.painter.fillPath(QTransform.fromScale(1 / scale, 1 / scale).map(shape), pen.brush())

    def trace(self, path: QPainterPath, colour: Colour) -> None:
        """A thin line that shows on any picture."""
        width = self.width(0.04, 1.3)
        if self.detailed:
            self.line(path, faded(INK, 150), width + self.width(0.035, 1.6))
        self.line(path, colour, width, flat=not self.detailed)
