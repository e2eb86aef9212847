"""The players' picture, kept off screen. The window turns it, and the preview shrinks it."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.render.camera import Camera
from atomic_desktop.render.paint.regions import mapped
from atomic_desktop.render.renderer import Renderer
from atomic_desktop.ui.players.overlays import Overlay
from atomic_desktop.ui.players.viewport import PlayersViewport
from atomic_desktop.ui.widgets.idle import ZOOM_PAUSE, IdleWork

_BARE = "#3d414b"


class Framebuffer(QObject):
    """An image of the map and its overlays, repainted by dirty region in device pixels."""

    changed = Signal(QRegion)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.viewport = PlayersViewport()
        self.renderer: Renderer | None = None
        self.overlays: list[Overlay] = []
        self._bare: set[Space] = set()
        self._image, self._stale = QImage(), QRegion()
        self._idle = IdleWork(self, self._refine)

    @property
    def rect(self) -> QRect:
        return QRect(0, 0, self.viewport.width, self.viewport.height)

    def resize(self, viewport: PlayersViewport) -> None:
        if viewport != self.viewport:
            self.viewport = viewport
            self._invalidate(QRegion(self.rect))

    def clear(self) -> None:
        """Drops the renderer, so that nothing drawn for one encounter is shown in another."""
        self.renderer = None
        self._invalidate(QRegion(self.rect))

    def show_map(self, view: View, camera: Camera, grid: bool) -> None:
        if view.gm:
            raise ValueError("The players' screen was handed the GM's view")
        renderer = self.renderer = self.renderer or Renderer()
        if camera != renderer.camera:
            # While the GM zooms, the cached tiles are stretched.
            renderer.low_quality |= (
                camera.pixels != renderer.camera.pixels and len(renderer.tiles) > 0
            )
            renderer.camera = camera
            self._invalidate(QRegion(self.rect))
            self._idle.start(ZOOM_PAUSE)
        old, changed = (
            renderer.board,
            renderer.change_look(gm=False, grid=grid, picture_only=view.picture_only),
        )
        if view.board is not old:
            changed += renderer.show_board(view.board)
        changed += renderer.show_fog(view.fog)
        was, self._bare = self._bare, _unexplored_under_tokens(view)
        for x, y in was ^ self._bare:
            changed += camera.area((x, y, x + 1, y + 1))
        self._invalidate_renderer(changed + renderer.show_figures(view, frozenset()))
        if view.board.picture is not old.picture and (mipmaps := renderer.mipmaps()):
            mipmaps.loaded.connect(self._picture_arrived, Qt.ConnectionType.UniqueConnection)
            mipmaps.start()

    def show_overlays(self, overlays: list[Overlay]) -> None:
        old, self.overlays = self.overlays, overlays
        grow, region = QTransform.fromScale(self.viewport.unit, self.viewport.unit), QRegion()
        for these, others in ((old, overlays), (overlays, old)):
            for overlay in these:
                if overlay not in others:
                    region += grow.mapRect(overlay.extent).toAlignedRect()
        self._invalidate(region)

    def image(self) -> QImage:
        if self._image.size() != self.rect.size():
            self._image = QImage(self.rect.size(), QImage.Format.Format_RGB32)
            self._stale = QRegion(self.rect)
        if not self._stale.isEmpty():
            stale, self._stale = self._stale, QRegion()
            self._paint(
                QRegion(self.rect) if self.renderer and self.renderer.low_quality else stale
            )
        return self._image

    def flush(self) -> None:
        """Finishes now all the drawing that would wait for idle time."""
        self._idle.flush()

    def _paint(self, region: QRegion) -> None:
        renderer, unit = self.renderer, self.viewport.unit
        ratio = renderer.camera.ratio if renderer else 1
        self._image.setDevicePixelRatio(ratio)
        with QPainter(self._image) as painter:
            if renderer:
                renderer.paint_map_at(
                    painter, region.translated(-renderer.camera.x, -renderer.camera.y)
                )
            painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
            painter.setClipRegion(region)
            if renderer:
                painter.setTransform(renderer.camera.transform)
                for x, y in self._bare:
                    painter.fillRect(QRectF(x, y, 1, 1), QColor(_BARE))
                renderer.paint_figures(painter, _scaled(QRegion(region.boundingRect()), 1 / ratio))
            else:
                painter.fillRect(self.rect, Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(QTransform.fromScale(unit / ratio, unit / ratio))
            grow = QTransform.fromScale(unit, unit)
            for overlay in self.overlays:
                if region.intersects(grow.mapRect(overlay.extent).toAlignedRect()):
                    painter.save()
                    overlay.draw(painter, overlay.box, *overlay.details)
                    painter.restore()
        self._image.setDevicePixelRatio(1)
        if renderer and renderer.low_quality and not self._idle.isActive():
            self._idle.start(0)

    def _invalidate(self, region: QRegion) -> None:
        if not (region := region & self.rect).isEmpty():
            self._stale += region
            self.changed.emit(region)

    def _invalidate_renderer(self, region: QRegion) -> None:
        if self.renderer:
            ratio = self.renderer.camera.ratio
            self._invalidate(_scaled(region & _scaled(QRegion(self.rect), 1 / ratio), ratio))

    def _picture_arrived(self) -> None:
        if self.renderer:
            self._invalidate_renderer(self.renderer.invalidate())

    def _refine(self) -> Iterator[None]:
        if not (renderer := self.renderer):
            return
        screen = _scaled(QRegion(self.rect), 1 / renderer.camera.ratio).boundingRect()
        low_quality = renderer.low_quality
        for _ in chain(renderer.refine(screen), [None]):
            if low_quality and not renderer.low_quality:
                # The players see it sharpen in one frame, and not tile by tile.
                low_quality = False
                self._invalidate(QRegion(self.rect))
            yield


def _unexplored_under_tokens(view: View) -> set[Space]:
    """The unexplored Spaces under visible foes, which get a plain square that hides the ground."""
    if (fog := view.fog) is None:
        return set()
    bodies = (token.body for token in view.tokens if not token.in_party)
    return {space for body in bodies for space in body.spaces if not fog.explored.has(space)}


def _scaled(region: QRegion, by: float) -> QRegion:
    return mapped(region, QTransform.fromScale(by, by))
