"""A picture with a grid over it, to zoom, pan and drag a box on."""

from collections.abc import Iterable
from math import ceil, floor

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from atomic_desktop.board.model.walls import Wall
from atomic_desktop.files.importing.grid import Grid, Size
from atomic_desktop.render.cache.mipmaps import Mipmaps
from atomic_desktop.render.paint import colours
from atomic_desktop.render.paint.screen_marks import pen
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.wheel import Wheel, notches

_LINES = "#3df0ff"
_LEAST_DRAG = 8
_MOST_ZOOM = 16


class GridView(QWidget):
    boxed = Signal(QRectF, bool)
    """The box in the picture's pixels, and whether Alt was held."""

    def __init__(self, mipmaps: Mipmaps, size: Size, walls: Iterable[Wall]) -> None:
        super().__init__()
        self.setMinimumSize(420, 320)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Picture")
        self.grid = Grid(size[0])
        self.cells = 3
        """The number of cells across the dragged box."""
        self.scale = 1.0
        self._mipmaps, self._picture = mipmaps, QRectF(0, 0, *size)
        self._walls = [QLineF(*wall[:4]) for wall in walls]
        self._shift = QPointF()
        self._fitted = True
        self._from: QPointF | None = None
        self._pointer = QPointF()
        self._wheel = Wheel()
        mipmaps.loaded.connect(self.update)
        mipmaps.start()

    def to_screen(self, pixel: QPointF) -> QPointF:
        return pixel * self.scale + self._shift

    def to_picture(self, screen: QPointF) -> QPointF:
        return (screen - self._shift) / self.scale

    def fit(self) -> None:
        self.scale, self._fitted = self._whole_scale(), True
        self._shift = QRectF(self.rect()).center() - self._picture.center() * self.scale
        self.update()

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        at = QRectF(self.rect()).center() if at is None else at
        pixel = self.to_picture(at)
        self.scale = max(self._whole_scale() / 2, min(self.scale * factor, _MOST_ZOOM))
        self._pan_by(at - self.to_screen(pixel))

    def _whole_scale(self) -> float:
        across, down = self.width() / self._picture.width(), self.height() / self._picture.height()
        return min(across, down) * 0.97

    def _pan_by(self, step: QPointF) -> None:
        self._shift += step
        self._fitted = False
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (step := self._wheel.pan(event)) is not None:
            self._pan_by(step)
        else:
            self.zoom_by(1.25 ** notches(event), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            self._from = self.to_picture(self._pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & (Qt.MouseButton.RightButton | Qt.MouseButton.MiddleButton):
            self._pan_by(event.position() - self._pointer)
        self._pointer = event.position()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pointer = event.position()
        box, self._from = self._box(), None
        if box is not None:
            self.boxed.emit(box, bool(event.modifiers() & Qt.KeyboardModifier.AltModifier))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._from is not None:
            self._from = None
            self.update()
        else:
            super().keyPressEvent(event)

    def _box(self) -> QRectF | None:
        if self._from is None:
            return None
        box = QRectF(self._from, self.to_picture(self._pointer)).normalized()
        return box if box.width() * self.scale >= _LEAST_DRAG else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().deep))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(QTransform(self.scale, 0, 0, self.scale, *self._shift.toTuple()))
            visible = painter.transform().inverted()[0].mapRect(QRectF(self.rect()))
            self._mipmaps.draw(painter, self._picture, visible)
            # While a box is dragged, the old grid would only hide the printed one.
            if (box := self._box()) is not None:
                self._draw_grid(painter, Grid(box.width() / self.cells, box.x(), box.y()), box)
                painter.setPen(pen(colours.GOLD, 2))
                painter.drawRect(box)
                return
            self._draw_grid(painter, self.grid, visible.intersected(self._picture))
            painter.translate(self.grid.x, self.grid.y)
            painter.scale(self.grid.cell, self.grid.cell)
            painter.setPen(pen(colours.GOLD, 2))
            painter.drawLines(self._walls)

    def _draw_grid(self, painter: QPainter, grid: Grid, area: QRectF) -> None:
        if area.isEmpty() or grid.cell * self.scale < 2:
            return

        def places(line: float, low: float, high: float) -> list[float]:
            first, last = ceil((low - line) / grid.cell), floor((high - line) / grid.cell + 1e-6)
            return [line + step * grid.cell for step in range(first, last + 1)]

        left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
        lines = [QLineF(x, top, x, bottom) for x in places(grid.x, left, right)]
        lines += [QLineF(left, y, right, y) for y in places(grid.y, top, bottom)]
        painter.save()
        painter.setOpacity(min(0.9, 0.2 + grid.cell * self.scale / 60))
        # Two tones, so that the grid shows on both water and snow.
        for tone in (pen("#60000000", 3), pen(_LINES, 1)):
            painter.setPen(tone)
            painter.drawLines(lines)
        painter.restore()
