"""The players' camera as a frame on the GM's map, with a tab to drag and a corner to pull."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.render.paint.colours import BLUE
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, faded, font, pen
from atomic_desktop.ui.battle.canvas.canvas import Canvas
from atomic_desktop.ui.battle.projector.feed import Feed
from atomic_desktop.ui.players.viewport import Shot
from atomic_desktop.ui.widgets.text import named, tip

_SIDE = 22


class Frame(QObject):
    def __init__(self, canvas: Canvas, feed: Feed) -> None:
        super().__init__(canvas)
        self._canvas, self._feed = canvas, feed
        self.spaces: QRectF | None = None
        self.tab = _Grip(canvas, feed, "arrow-all", "Players", self._move)
        named(self.tab, "Players’ camera").setCursor(Qt.CursorShape.SizeAllCursor)
        self.tab.setToolTip(tip("What the players’ screen shows. Drag it to steer their camera."))
        self.corner = _Grip(canvas, feed, "arrow-top-left-bottom-right", "", self._resize)
        named(self.corner, "Players’ zoom").setCursor(Qt.CursorShape.SizeFDiagCursor)
        self.corner.setToolTip(tip("Drag to show the players more of the map, or less."))
        canvas.overlays.append(self._paint)
        canvas.camera_moved.connect(self._place)
        canvas.installEventFilter(self)
        feed.aimed.connect(self._on_camera_changed)
        feed.screen.changed.connect(self._on_camera_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _move(self, shot: Shot, by: QPointF) -> Shot:
        return shot._replace(x=shot.x + by.x(), y=shot.y + by.y())

    def _resize(self, shot: Shot, by: QPointF) -> Shot:
        """Resizes the frame by one corner. The opposite corner stays."""
        was = self._feed.screen.overlay_state.viewport.frame(shot)
        times = max(1 + (by.x() + by.y()) / (was.width() + was.height()), 0.1)
        middle = was.topLeft() + (was.center() - was.topLeft()) * times
        return Shot(middle.x(), middle.y(), shot.across * times)

    def _on_camera_changed(self) -> None:
        screen, shot = self._feed.screen, self._feed.auto_camera.shot
        shown = screen.place and self._feed.steerable
        spaces = screen.overlay_state.viewport.frame(shot) if shot and shown else None
        if spaces != self.spaces:
            self.spaces = spaces
            self._canvas.update()
        self._place()

    def _place(self) -> None:
        canvas, spaces = self._canvas, self.spaces
        self.tab.setVisible(spaces is not None)
        self.corner.setVisible(
            spaces is not None and not self._feed.screen.overlay_state.viewport.exact
        )
        if spaces:
            box = canvas.renderer.camera.transform.mapRect(spaces).toRect()
            for grip, x, y in (
                (self.tab, box.left(), box.top() - _SIDE),
                (self.corner, box.right() - _SIDE // 2, box.bottom() - _SIDE // 2),
            ):
                # Within reach, even where the frame runs off the GM's map.
                x, y = min(x, canvas.width() - grip.width()), min(y, canvas.height() - _SIDE)
                grip.move(max(x, 0), max(y, 0))

    def _paint(self, painter: QPainter) -> None:
        if self.spaces:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(BLUE, 2))
            painter.drawRect(self.spaces)


class _Grip(QWidget):
    def __init__(
        self,
        canvas: Canvas,
        feed: Feed,
        icon: str,
        text: str,
        drag: Callable[[Shot, QPointF], Shot],
    ) -> None:
        super().__init__(canvas)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFont(font(12))
        self.resize(_SIDE + (self.fontMetrics().horizontalAdvance(text) + 8 if text else 0), _SIDE)
        self.lower()
        self.hide()
        self._canvas, self._feed, self._icon, self._text, self._drag = (
            canvas,
            feed,
            icon,
            text,
            drag,
        )
        self._from: tuple[QPointF, Shot] | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        shot = self._feed.auto_camera.shot
        self._from = (event.globalPosition(), shot) if shot else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from and event.buttons() & Qt.MouseButton.LeftButton:
            start, shot = self._from
            self._feed.steer(
                self._drag(shot, (event.globalPosition() - start) / self._canvas.scale)
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(BLUE, 235))
            painter.drawRoundedRect(self.rect(), 5, 5)
            draw_icon(painter, self._icon, QRectF(3, 3, _SIDE - 6, _SIDE - 6), INK)
            painter.setPen(INK)
            painter.drawText(
                self.rect().adjusted(_SIDE, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self._text
            )
