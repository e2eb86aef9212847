"""Where the map lies on a screen."""

from dataclasses import dataclass, replace
from math import floor

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QTransform

from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds

_MARGIN = 14


def crisp(pixels: float) -> float:
    """The next lower scale at which floors repeat on whole pixels, and the grid is even."""
    step = 1 if pixels >= 16 else 1 / 8
    return max(floor(pixels / step + 1e-6), 1) * step


@dataclass(frozen=True, slots=True)
class Camera:
    """A zoom and an offset, in device pixels so that cached tiles land on them exactly."""

    pixels: float = 32
    """To a Space."""
    x: int = 0
    y: int = 0
    """Where the map's top left corner is."""
    ratio: float = 1
    """Device pixels to a logical one."""

    @classmethod
    def fitting(cls, board: Board, size: QSize, ratio: float, most: float) -> "Camera":
        wide, high = size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN
        pixels = crisp(min(wide / board.width, high / board.height, most) * ratio)
        middle = QPointF(size.width() / 2, size.height() / 2)
        return cls(pixels, ratio=ratio).holding((board.width / 2, board.height / 2), middle)

    @property
    def scale(self) -> float:
        """Logical pixels to a Space."""
        return self.pixels / self.ratio

    @property
    def transform(self) -> QTransform:
        """From Spaces to logical pixels."""
        return QTransform(self.scale, 0, 0, self.scale, self.x / self.ratio, self.y / self.ratio)

    def holding(self, point: Point, screen: QPointF) -> "Camera":
        """The camera, moved so that this point of the map is at this point of the screen."""
        x, y = screen.x() * self.ratio, screen.y() * self.ratio
        return replace(
            self, x=round(x - point[0] * self.pixels), y=round(y - point[1] * self.pixels)
        )

    def to_screen(self, point: Point) -> QPointF:
        x, y = point[0] * self.pixels + self.x, point[1] * self.pixels + self.y
        return QPointF(x / self.ratio, y / self.ratio)

    def to_map(self, screen: QPointF) -> Point:
        x, y = screen.x() * self.ratio - self.x, screen.y() * self.ratio - self.y
        return x / self.pixels, y / self.pixels

    def area(self, bounds: Bounds) -> QRect:
        """The logical pixels that these Spaces touch."""
        return QRectF(self.to_screen(bounds[:2]), self.to_screen(bounds[2:])).toAlignedRect()

    def from_corner(self, area: QRect) -> QRect:
        """Logical pixels as device pixels, counted from the map's corner, with one to spare."""
        ratio = self.ratio
        x, y = area.x() * ratio - self.x, area.y() * ratio - self.y
        return QRectF(x, y, area.width() * ratio + 1, area.height() * ratio + 1).toAlignedRect()
