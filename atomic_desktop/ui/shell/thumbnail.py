"""A small picture of an encounter."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui import games
from atomic_desktop.ui.widgets import theme


class Thumbnail(QWidget):
    painted = Signal()

    def __init__(self, *, cropped: bool = False) -> None:
        super().__init__()
        self.image = QImage()
        self._fit = max if cropped else min

    def show_encounter(self, encounter: AnyEncounter | None) -> None:
        size = self.size() * self.devicePixelRatioF()
        self.image = games.thumbnail(encounter, size) if encounter else QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()
        box, image = QRectF(self.rect()), self.image
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.current().deep))
            painter.drawRoundedRect(box, 7, 7)
            if image.isNull():
                mark = QRectF(0, 0, 40, 40)
                mark.moveCenter(box.center())
                draw_icon(painter, "map-outline", mark, theme.current().line)
                return
            scale = self._fit(box.width() / image.width(), box.height() / image.height())
            place = QRectF(0, 0, image.width() * scale, image.height() * scale)
            place.moveCenter(box.center())
            brush = QBrush(image)
            brush.setTransform(QTransform(scale, 0, 0, scale, place.x(), place.y()))
            painter.setBrush(brush)
            painter.drawRoundedRect(place & box, 7, 7)
