"""A handout on the players' screen, which it covers from edge to edge."""

from contextlib import suppress

from PySide6.QtCore import QObject, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from atomic_desktop.atomic.model.handout import Handout
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.pictures import measure
from atomic_desktop.render.cache.mipmaps import Mipmaps, take_mipmaps
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, PAPER, font, stroke
from atomic_desktop.ui.players.handout_text import TextPage, pages_of
from atomic_desktop.ui.players.overlays import CENTRE, MUTED, Overlay, width_of, write

_NAME_SIZES = (88, 72, 56)
_PORTRAIT = 740


class HandoutDisplay(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.handout: Handout | None = None
        self.page = 0
        self.pages: list[TextPage] = []
        self._whole = QRectF()
        self._mipmaps: Mipmaps | None = None
        self._size = QSizeF()
        self._loads = 0

    @property
    def fault(self) -> str:
        """Why the picture cannot be drawn."""
        return self._mipmaps.fault if self._mipmaps else ""

    def show(self, handout: Handout | None) -> None:
        if self._mipmaps:
            self._mipmaps.loaded.disconnect(self._on_loaded)
        self.handout, self.page, self._mipmaps = handout, 0, None
        if handout and handout.picture:
            with suppress(FileError):  # `fault` will name it.
                self._size = QSizeF(*measure(handout.picture.data))
            self._mipmaps = take_mipmaps(handout.picture)
            self._mipmaps.loaded.connect(self._on_loaded)
            self._mipmaps.start()
        self._set_pages()
        self.changed.emit()

    def turn(self, by: int) -> None:
        if self.page + by in range(len(self.pages)):
            self.page += by
            self.changed.emit()

    def resize(self, whole: QRectF) -> None:
        if whole != self._whole:
            self._whole = whole
            self._set_pages()

    def flush(self) -> None:
        if self._mipmaps:
            self._mipmaps.load()
            self._on_loaded()

    def overlay(self) -> Overlay | None:
        if self.handout is None:
            return None
        return Overlay(self._whole, self._draw, (self.handout, self.page, self._loads))

    @property
    def _text_room(self) -> QRectF:
        whole = self._whole
        side = max(whole.width() * 0.075, (whole.width() - 1700) / 2)
        return whole.adjusted(side, 90, -side, -120)

    def _set_pages(self) -> None:
        paragraphs = self.handout.paragraphs if self.handout else ()
        self.pages = pages_of(paragraphs, self._text_room) if paragraphs else []
        self.page = max(min(self.page, len(self.pages) - 1), 0)

    def _on_loaded(self) -> None:
        self._loads += 1
        self.changed.emit()

    def _draw(self, painter: QPainter, box: QRectF, handout: Handout, page: int, _: int) -> None:
        # Past the edges, where smoothing would let the map through.
        ground = QColor("black" if handout.kind == "picture" else INK)
        painter.fillRect(box.adjusted(-4, -4, 4, 4), ground)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if handout.kind == "text":
            self._draw_text(painter, box, page)
        elif handout.kind == "portrait":
            self._draw_portrait(painter, box, handout)
        else:
            self._draw_picture(painter, box, PAPER)

    def _draw_text(self, painter: QPainter, box: QRectF, page: int) -> None:
        painter.setPen(stroke(GOLD, 3))
        painter.drawRoundedRect(box.adjusted(32, 32, -32, -32), 20, 20)
        painter.setPen(QColor(PAPER))
        self.pages[page].draw(painter, self._text_room, centred=len(self.pages) == 1)
        if len(self.pages) > 1:
            foot = QRectF(0, box.bottom() - 110, box.width(), 60)
            write(painter, foot, f"{page + 1} / {len(self.pages)}", 36, MUTED, CENTRE)

    def _draw_portrait(self, painter: QPainter, box: QRectF, handout: Handout) -> None:
        face = QRectF(0, 0, _PORTRAIT, _PORTRAIT)
        face.moveCenter(box.center())
        face.translate(0, -80)
        if handout.picture:
            face = self._draw_picture(painter, face, INK)
        else:
            draw_icon(painter, handout.icon, face.adjusted(90, 90, -90, -90), PAPER)
        painter.setPen(stroke(GOLD, 6))
        painter.drawRoundedRect(face, 6, 6)
        under = QRectF(40, face.bottom() + 40, box.width() - 80, 2.8 * _NAME_SIZES[0])
        fitting = (size for size in _NAME_SIZES if width_of(handout.name, size) <= under.width())
        painter.setFont(font(next(fitting, _NAME_SIZES[-1])))
        painter.setPen(QColor(PAPER))
        painter.drawText(
            under, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, handout.name
        )

    def _draw_picture(self, painter: QPainter, box: QRectF, ground: str) -> QRectF:
        """`ground` shows through a clear picture, such as a drawing in black ink."""
        if not (self._mipmaps and self._mipmaps.ready) or self.fault:
            return box
        place = QRectF()
        place.setSize(self._size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(box.center())
        painter.fillRect(place.adjusted(2, 2, -2, -2), QColor(ground))
        self._mipmaps.draw(painter, place, place)
        return place
