"""A widget that shows a map: its camera, and the idle work that refines the picture."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.board.model.spaces import Body, Point
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.render.camera import Camera, crisp
from atomic_desktop.render.renderer import Renderer
from atomic_desktop.ui.widgets.idle import ZOOM_PAUSE, IdleWork

NEAREST = 256
"""The most logical pixels to a Space."""
_NEAREST_FIT = 96
_REST = 400
"""Milliseconds until work ahead of need begins."""


class Viewport(QWidget):
    camera_moved = Signal()
    steered = Signal()
    """The GM panned or zoomed. Not emitted when the camera moves to show a token."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)
        self.renderer = Renderer()
        self._fitted = True
        # Kept unrounded, so that small steps add up and a long zoom does not drift.
        self._zoom = 1.0
        self._held: tuple[QPointF, Point] | None = None
        self._slack = QPointF()
        self._framed = 0, 0
        self._idle = IdleWork(self, self._refine)

    @property
    def scale(self) -> float:
        """Logical pixels to a Space."""
        return self.renderer.camera.scale

    def to_screen(self, point: Point) -> QPointF:
        return self.renderer.camera.to_screen(point)

    def to_map(self, screen: QPointF) -> Point:
        return self.renderer.camera.to_map(QPointF(screen))

    def visible_bounds(self) -> Bounds:
        return *self.to_map(QPointF()), *self.to_map(QPointF(self.width(), self.height()))

    def update_area(self, bounds: Bounds) -> None:
        self.update(self.renderer.camera.area(bounds).adjusted(-4, -4, 4, 4))

    def fit(self) -> None:
        self._fitted = True
        self._reframe()
        self.steered.emit()

    @property
    def steered_camera(self) -> Camera | None:
        """None while the camera fits the map."""
        return None if self._fitted else self.renderer.camera

    def restore_camera(self, camera: Camera | None) -> None:
        """Takes what `steered_camera` gave."""
        self._fitted = camera is None
        self.renderer.camera = camera or self.renderer.camera
        self._reframe()
        self.update()
        self.camera_moved.emit()

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """Zooms about a point of the widget, by default its middle."""
        camera, at = self.renderer.camera, QRectF(self.rect()).center() if at is None else at
        if not self._held or self._held[0] != at:
            self._held = at, self.to_map(at)
        farthest = min(self._whole().scale / 2, self.scale)
        self._zoom = min(max(self._zoom * factor, farthest), NEAREST)
        zoomed = replace(camera, pixels=crisp(self._zoom * camera.ratio))
        self._steer(zoomed.holding(self._held[1], at), ZOOM_PAUSE)
        self.steered.emit()

    def pan_by(self, pixels: QPointF) -> None:
        """Moves the map this far across the screen."""
        self._pan(pixels)
        self.steered.emit()

    def _pan(self, pixels: QPointF) -> None:
        camera, self._held = self.renderer.camera, None
        wanted = QPointF(pixels) * camera.ratio + self._slack
        step = wanted.toPoint()
        self._slack = wanted - QPointF(step)
        self._steer(replace(camera, x=camera.x + step.x(), y=camera.y + step.y()), 0)

    def ensure_visible(self, body: Body) -> None:
        left, top, right, bottom = self.visible_bounds()
        if not (left <= body.x <= right - body.size and top <= body.y <= bottom - body.size):
            self._pan(QRectF(self.rect()).center() - self.to_screen(body.centre))

    def flush(self) -> None:
        """Does now all that idle time would."""
        self._idle.flush()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reframe()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._reframe()
        return super().event(event)

    def _whole(self) -> Camera:
        board = self.renderer.board
        return Camera.fitting(board, self.size(), self.devicePixelRatioF(), _NEAREST_FIT)

    def _reframe(self) -> None:
        """Sets the camera again after the widget, the map or the display's pixels change size."""
        camera, whole = self.renderer.camera, self._whole()
        self.renderer.tiles.overview = whole.pixels
        self._framed = self.renderer.board.width, self.renderer.board.height
        if self._fitted:
            camera = whole
        elif camera.ratio != whole.ratio:
            moved = Camera(crisp(camera.scale * whole.ratio), ratio=whole.ratio)
            camera = moved.holding(camera.to_map(QPointF()), QPointF())
        self._zoom, self._held = camera.scale, None
        self._move(camera, ZOOM_PAUSE)

    def _steer(self, camera: Camera, pause: int) -> None:
        """Moves the camera for the GM, keeping some of the map in sight."""
        self._fitted, board, keep = False, self.renderer.board, 48 * camera.ratio
        x = min(
            max(camera.x, keep - board.width * camera.pixels), self.width() * camera.ratio - keep
        )
        y = min(
            max(camera.y, keep - board.height * camera.pixels), self.height() * camera.ratio - keep
        )
        if (x, y) != (camera.x, camera.y):
            self._held = None
        self._move(replace(camera, x=round(x), y=round(y)), pause)

    def _move(self, camera: Camera, pause: int) -> None:
        if camera != self.renderer.camera:
            self.renderer.camera = camera
            if len(self.renderer.tiles):
                self.renderer.low_quality = True
                self._idle.start(pause)
            self.update()
            self.camera_moved.emit()

    def _painted(self) -> None:
        if not self._idle.isActive() or (self.renderer.low_quality and self.renderer.dragged):
            self._idle.start(0 if self.renderer.low_quality else _REST)

    def _refine(self) -> Iterator[None]:
        for area in self.renderer.refine(self.rect()):
            self.update(area)
            yield
