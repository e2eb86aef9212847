"""A picture at every half size, so that a frame scales no more pixels than it shows."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import hypot
from typing import NamedTuple
from weakref import WeakValueDictionary

from PySide6.QtCore import QCoreApplication, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QTransform

from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.render.cache.budget import BUDGET

_SMALLEST = 128
_PREVIEW = 1400
"""A JPEG is first shown at a size whose shorter side is at least this."""
_LONGEST = 16_384
"""QPainter addresses a picture with 16 bits, so a longer one is drawn in pieces."""
_HUGE = 80_000_000
"""With more pixels than this, the half size is worth its memory only once a frame needs it."""
_OPAQUE, _CLEAR = QImage.Format.Format_RGB32, QImage.Format.Format_ARGB32_Premultiplied


class Level(NamedTuple):
    image: QImage
    rows: float
    """How many of its rows are picture: halving an odd height leaves part of a row over."""


class Mipmaps(QObject):
    loaded = Signal()
    """There is something new to draw, or `fault` is set."""

    def __init__(self, blob: Blob) -> None:
        super().__init__()
        if app := QCoreApplication.instance():
            self.moveToThread(app.thread())
        self.fault = ""
        """Why the picture cannot be decoded. It is then ready, and draws nothing."""
        self._data = blob.data
        self._levels: tuple[Level, ...] = ()
        self._complete = self._started = self._halving = False
        self._loading = threading.Lock()
        BUDGET.add(self)

    def bytes_used(self) -> int:
        return sum(level.image.sizeInBytes() for level in self._levels)

    def shrink(self) -> bool:
        """A picture is decoded only while it is in use, so tiles and sprites make way for it."""
        return False

    @property
    def ready(self) -> bool:
        """Whether there is something to draw. Finer levels may still be on their way."""
        return bool(self._levels or self.fault)

    def start(self) -> None:
        if not (self._started or self._complete):
            self._started = True
            threading.Thread(target=self.load, args=(True,), name="picture").start()

    def load(self, preview: bool = False) -> None:
        """Decodes the picture, and returns when the full size is there."""
        with self._loading:
            if self._complete:
                return
            try:
                for levels in self._stages(preview):
                    self._levels = levels
                    self.loaded.emit()
                    if not threading.main_thread().is_alive():
                        return
            except (FileError, MemoryError) as error:
                self.fault = str(error) or "There is not enough memory for the picture"
                self.loaded.emit()
            self._complete = True

    def image(self) -> QImage:
        """The picture at full size, once it is loaded. Raises FileError."""
        self.load()
        if self.fault:
            raise FileError(self.fault)
        return self._levels[0].image

    def _stages(self, preview: bool) -> Iterator[tuple[Level, ...]]:
        data = self._data
        if preview and pictures.is_jpeg(data):
            side = min(pictures.measure(data))
            if shrink := next((each for each in (8, 4) if side >= each * _PREVIEW), 0):
                yield _levels_of(pictures.decode(data, shrink))
        yield _levels_of(pictures.decode(data))

    def _start_halving(self) -> None:
        def halve() -> None:
            whole, *rest = self._levels
            with suppress(MemoryError):  # The full size goes on standing in for it.
                self._levels = whole, Level(_remade(whole.image, 2), whole.rows / 2), *rest
                if threading.main_thread().is_alive():
                    self.loaded.emit()

        if not self._halving:
            self._halving = True
            threading.Thread(target=halve, name="picture").start()

    def draw(self, painter: QPainter, target: QRectF, visible: QRectF) -> None:
        """Draws the part of the picture in `visible`, with the whole picture placed at `target`.

        It is smoothed if the painter has the SmoothPixmapTransform hint.
        """
        levels, part = self._levels, target.intersected(visible)
        if not levels or part.isEmpty():
            return
        device = painter.deviceTransform()
        wanted = 0.9 * target.width() * hypot(device.m11(), device.m12())
        image, rows = next((e for e in levels[::-1] if e.image.width() >= wanted), levels[0])
        if image.width() * image.height() > _HUGE and image.width() >= 2 * wanted:
            self._start_halving()
        across, down = target.width() / image.width(), target.height() / rows
        place = QTransform(across, 0, 0, down, target.x(), target.y())
        source = place.inverted()[0].mapRect(part)
        if max(image.width(), image.height()) <= _LONGEST:
            painter.drawImage(part, image, source)
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # It would show the seams.
        whole, step = source.toAlignedRect(), _LONGEST // 4
        for x, y in product(
            range(whole.left(), whole.right() + 1, step),
            range(whole.top(), whole.bottom() + 1, step),
        ):
            piece = source.intersected(QRectF(x, y, step, step))
            cut: QRect = piece.toAlignedRect().adjusted(-1, -1, 1, 1).intersected(image.rect())
            inside = piece.translated(-cut.x(), -cut.y())
            painter.drawImage(place.mapRect(piece), image.copy(cut), inside)
        painter.restore()


def _levels_of(image: QImage) -> tuple[Level, ...]:
    levels = [Level(_quick_to_draw(image), image.height())]
    while max((last := levels[-1]).image.width(), last.image.height()) > _SMALLEST:
        shrink = 4 if last.image.width() * last.image.height() > _HUGE else 2
        levels.append(Level(_remade(last.image, shrink), last.rows / shrink))
    return tuple(levels)


def _quick_to_draw(image: QImage) -> QImage:
    # Map makers' programs write an alpha channel that they never use.
    if image.format() == QImage.Format.Format_ARGB32 and pictures.pixels(image).min() >> 24 == 255:
        image.reinterpretAsFormat(_OPAQUE)
    image.setDevicePixelRatio(1)
    return image if image.format() in (_OPAQUE, _CLEAR) else _remade(image, 1)


def _remade(image: QImage, shrink: int) -> QImage:
    form = _CLEAR if image.hasAlphaChannel() else _OPAQUE
    result = QImage(-(-image.width() // shrink), -(-image.height() // shrink), form)
    if result.isNull():
        raise MemoryError
    rows = pictures.pixels(result)
    for top, strip in pictures.strips(image):
        made = strip.convertToFormat(form).scaled(
            result.width(),
            -(-strip.height() // shrink),
            Qt.AspectRatioMode.IgnoreAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        rows[top // shrink :][: made.height()] = pictures.pixels(made)
    return result


_living: WeakValueDictionary[tuple[str, bool], Mipmaps] = WeakValueDictionary()
_finding = threading.Lock()


def mipmaps_of(blob: Blob) -> Mipmaps:
    """The picture's one `Mipmaps`, perhaps not yet loaded. It lasts while someone holds it.

    The newest is also kept until a painter takes it, so an imported picture is decoded once.
    """
    key = blob.name, blob.intact  # A damaged picture must not stand in for the one put back.
    with _finding:
        if (mipmaps := _living.get(key)) is None:
            mipmaps = _living[key] = Mipmaps(blob)
            _not_yet_shown(blob).append(mipmaps)
        return mipmaps


def take_mipmaps(blob: Blob) -> Mipmaps:
    """`mipmaps_of` for whoever shows the picture. Its pixels are freed when they let go of it."""
    mipmaps = mipmaps_of(blob)
    _not_yet_shown(blob).clear()
    return mipmaps


@owned_cache(1)
def _not_yet_shown(blob: Blob) -> list[Mipmaps]:
    return []
