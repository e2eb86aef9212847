"""Encoded pictures: what their headers say, and decoding that lets other threads run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QByteArray, QDataStream, QSize
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter

from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import MOST_PIXELS

_FORMATS = (b"png", b"jpeg", b"webp")
_STRIP_PIXELS = 1 << 20
_DAMAGED = "The picture is damaged or cut short"


@contextmanager
def _reading(data: bytes) -> Iterator[QImageReader]:
    # Qt counts megabytes, and a 16-bit PNG takes eight bytes to a pixel.
    QImageReader.setAllocationLimit(MOST_PIXELS * 8 >> 20)
    # A QBuffer made in Python takes the GIL at each read, while Qt holds its lock on the picture
    # formats: a deadlock if the window is loading an icon. A stream's own buffer does not.
    stream = QDataStream(QByteArray(data))
    reader = QImageReader(stream.device())
    reader.setAutoTransform(True)
    try:
        if reader.format().data() not in _FORMATS:
            raise FileError("The picture is not a PNG, JPEG or WebP")
        _check_size(reader.size())
        yield reader
    finally:
        # The reader must let go of the buffer before Python frees either.
        reader.setFileName("")


def _check_size(size: QSize) -> None:
    if size.isEmpty():
        raise FileError(_DAMAGED)
    if size.width() * size.height() > MOST_PIXELS:
        raise FileError(
            f"The picture is {size.width():,} × {size.height():,} pixels, "
            f"and the limit is {MOST_PIXELS // 10**6} megapixels"
        )


def is_jpeg(data: bytes) -> bool:
    return data.startswith(b"\xff\xd8")


def measure(data: bytes) -> tuple[int, int]:
    """The width and height the right way up, from the header alone."""
    with _reading(data) as reader:
        size = reader.size()
        if reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90:
            size.transpose()
    if is_jpeg(data) and not _reaches_its_end(data):
        raise FileError(_DAMAGED)
    return size.width(), size.height()


def _reaches_its_end(jpeg: bytes) -> bool:
    """Whether a JPEG has its end marker. Qt would accept half a download, and fill it with grey."""
    at = 2
    # Step over the header, where a thumbnail has an end mark of its own.
    while jpeg[at : at + 1] == b"\xff" and jpeg[at + 1 : at + 2] not in (b"\xda", b"\xff"):
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return jpeg.rfind(b"\xff\xd9", at) >= 0


def decode(data: bytes, shrink: int = 1) -> QImage:
    """Decodes a picture. A JPEG decodes faster with a `shrink` of 2, 4 or 8."""
    with _reading(data) as reader:
        if shrink > 1:
            size = reader.size()
            smaller = QSize(size.width() // shrink, size.height() // shrink)
            reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
        image = reader.read()
    if image.isNull():
        raise FileError(_DAMAGED)
    return image


def verify(data: bytes) -> None:
    """Raises FileError if `decode` would."""
    decode(data, 8 if is_jpeg(data) else 1)


def encode(image: QImage) -> bytes:
    """Encodes an image as a PNG, for a picture that came with no file."""
    _check_size(image.size())
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(20)
    if not writer.write(image):
        raise FileError(f"The picture could not be stored: {writer.errorString()}")
    return bytes(buffer.data().data())


def strips(image: QImage) -> Iterator[tuple[int, QImage]]:
    """The image in strips, each with its top row (a multiple of 4). Keep the image alive.

    Qt holds the GIL while it scales or converts, and a strip is done before anyone notices.
    """
    line, bits = image.bytesPerLine(), memoryview(image.constBits())
    rows = max(4, _STRIP_PIXELS // image.width() & ~3)
    for top in range(0, image.height(), rows):
        height = min(rows, image.height() - top)
        strip = QImage(bits[top * line :], image.width(), height, line, image.format())
        if image.colorCount():
            strip.setColorTable(image.colorTable())
        yield top, strip


def pixels(image: QImage) -> NDArray[Any]:
    """An array over a 32-bit or 8-bit image's memory, indexed [y, x]. Keep the image alive."""
    kind = np.uint32 if image.depth() == 32 else np.uint8
    rows = np.frombuffer(image.bits(), kind).reshape(image.height(), -1)
    return rows[:, : image.width()]
