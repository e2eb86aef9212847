"""Pictures and Universal VTT files that the tests make for themselves."""

import json
import struct
import zlib
from base64 import b64encode

import numpy as np
from PySide6.QtCore import QBuffer, QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen


def ground(width, height, seed=0):
    """Blotches and grain, with no pattern."""
    random = np.random.default_rng(seed)
    image = flat(width, height, "#808a70")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for _ in range(width * height // 2000):
            painter.setBrush(QColor(*random.integers(70, 190, 3).tolist(), 90))
            painter.drawEllipse(
                QPointF(*random.random(2) * (width, height)), *random.random(2) * 50
            )
    values = np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4)
    values[..., :3] += random.integers(0, 14, (height, width, 1), np.uint8)
    return image


def ruled(image, cell, x=0, y=0, colour="#70000000", width=1.5, dashes=None, within=None):
    pen = QPen(QColor(colour), width)
    if dashes:
        pen.setDashPattern(dashes)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(QRect(*within) if within else image.rect())
        painter.setPen(pen)
        for at in np.arange(x, image.width() + 1, cell):
            painter.drawLine(QLineF(at, 0, at, image.height()))
        for at in np.arange(y, image.height() + 1, cell):
            painter.drawLine(QLineF(0, at, image.width(), at))
    return image


def flat(width, height, colour="#406080", marks=()):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    with QPainter(image) as painter:
        for box, tint in marks:
            painter.fillRect(*box, QColor(tint))
    return image


def encoded(image, kind="png", quality=80):
    buffer = QBuffer()
    assert image.save(buffer, kind, quality)
    return bytes(buffer.data().data())


def saved(folder, name, image):
    path = folder / name
    path.write_bytes(encoded(image, path.suffix[1:]))
    return path


def black_png(width, height, rows=None):
    """Written without holding its pixels. With `rows=0`, its header is all that is true."""

    def chunk(kind, data):
        return struct.pack(">I4s", len(data), kind) + data + zlib.crc32(kind + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    packer, row = zlib.compressobj(1), bytes(1 + 3 * width)
    pixels = b"".join(packer.compress(row) for _ in range(height if rows is None else rows))
    parts = (b"IHDR", header), (b"IDAT", pixels + packer.flush()), (b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(a, b, **more):
    return {"bounds": points(a, b), "position": {"x": 99, "y": 99}, **more}


def uvtt(*lines, origin=(0, 0), size=(10, 8), picture=None, **fields):
    corner, extent = points(origin, size)
    return {
        "format": 0.3,
        "resolution": {"map_origin": corner, "map_size": extent, "pixels_per_grid": 256},
        "line_of_sight": [points(*line) for line in lines],
        "image": b64encode(picture or b"").decode(),
        **fields,
    }


def written(folder, plain, name="map.dd2vtt"):
    path = folder / name
    path.write_text(json.dumps(plain))
    return path
