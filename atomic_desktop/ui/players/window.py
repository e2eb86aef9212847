"""The widget that the players look at: a window of its own, or a cover over the main one."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from atomic_desktop.render.paint.regions import mapped
from atomic_desktop.ui.players.framebuffer import Framebuffer


class PlayersWindow(QWidget):
    reshaped = Signal()
    closed = Signal()

    def __init__(self, picture: Framebuffer, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Players’ screen")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 240)
        self._picture = picture
        self.turns, self.black = 0, False
        picture.changed.connect(self._repaint)

    @property
    def pixels(self) -> QSize:
        """The window's size in device pixels, turned upright."""
        size = self.size() * self.devicePixelRatioF()
        return size.transposed() if self.turns % 2 else size

    def _transform(self) -> QTransform:
        """The transform from the picture's pixels to the widget's."""
        turn, shrink = QTransform().rotate(90 * self.turns), 1 / self.devicePixelRatioF()
        corner = turn.mapRect(QRectF(self._picture.rect)).topLeft()
        return turn * QTransform(shrink, 0, 0, shrink, -corner.x() * shrink, -corner.y() * shrink)

    def _repaint(self, region: QRegion) -> None:
        if not self.black:
            self.update(mapped(region, self._transform()))

    def paintEvent(self, event: QPaintEvent) -> None:
        # After a resize or a change of scaling, resize the picture before it is painted.
        if self.pixels != self._picture.rect.size():
            self.reshaped.emit()
        with QPainter(self) as painter:
            if self.black:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
            else:
                painter.setTransform(self._transform())
                painter.drawImage(0, 0, self._picture.image())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reshaped.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
