"""Material Design icons by name, from the one font of qtawesome that the app uses.

Importing qtawesome itself would load a dozen fonts at every launch.
"""

import json
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QRawFont, QTransform

_EM = 240


def _font_file(pattern: str) -> Path:
    spec = find_spec("qtawesome")
    assert spec and spec.origin
    return next(Path(spec.origin).with_name("fonts").glob(f"materialdesignicons6-{pattern}"))


@cache
def icon_codes() -> dict[str, str]:
    codes: dict[str, str] = json.loads(_font_file("*.json").read_bytes())
    return codes


@lru_cache(maxsize=1024)
def icon_path(name: str) -> QPainterPath:
    """The outline in the unit square. An unknown name gives a question mark."""
    font = _font()
    code = icon_codes().get(name) or icon_codes()["help"]
    glyph = font.pathForGlyph(font.glyphIndexesForString(chr(int(code, 16)))[0])
    return QTransform.fromScale(1 / _EM, 1 / _EM).translate(0, 0.875 * _EM).map(glyph)


@cache
def _font() -> QRawFont:
    return QRawFont(str(_font_file("*.ttf")), _EM)


def draw_icon(painter: QPainter, name: str, box: QRectF, colour: QColor | str) -> None:
    place = QTransform(box.width(), 0, 0, box.height(), box.x(), box.y())
    painter.fillPath(place.map(icon_path(name)), QColor(colour))


@lru_cache(maxsize=512)
def icon(name: str, colour: str) -> QIcon:
    result = QIcon()
    for mode, alpha in ((QIcon.Mode.Normal, 255), (QIcon.Mode.Disabled, 80)):
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        tint = QColor(colour)
        tint.setAlpha(alpha)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_icon(painter, name, QRectF(pixmap.rect()), tint)
        result.addPixmap(pixmap, mode)
    return result
