"""The small things that cards are made of, as data: their size and their paint."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import ceil
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QApplication, QMenu

from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import sized
from atomic_desktop.ui.widgets.text import wrappable

Look = Literal[
    "text", "muted", "strong", "heading", "title", "big", "chip", "button", "primary",
    "tile", "stat", "box", "avatar", "icon", "bar", "die", "odds",
]  # fmt: skip
_TEXTS = ("text", "muted", "strong", "heading", "title", "big")
_FONTS: dict[Look, tuple[int, bool]] = {
    "muted": (12, False),
    "strong": (13, True),
    "heading": (13, True),
    "title": (17, True),
    "big": (22, True),
    "chip": (12, False),
    "primary": (13, True),
    "tile": (13, True),
    "stat": (16, True),
    "bar": (12, True),
    "die": (22, True),
    "odds": (13, True),
}
_HEIGHTS: dict[Look, int] = {
    "chip": 20, "button": 30, "primary": 30, "tile": 31, "stat": 36, "box": 14,
    "avatar": 24, "icon": 22, "bar": 20, "die": 38,
}  # fmt: skip
_CENTRE, _WRAP = Qt.AlignmentFlag.AlignCenter.value, Qt.TextFlag.TextWordWrap.value
_LEFT, _ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value, Qt.TextFlag.TextSingleLine.value
_ODDS_INDENT, _ICON = 62, 18


class Typing(NamedTuple):
    """An edit in place. `take` raises `ValueError` to refuse the text."""

    what: str
    text: str
    take: Callable[[str], object]

    @property
    def numeric(self) -> bool:
        return self.text.lstrip("+-").isdigit()


@dataclass(slots=True)
class Bit:
    text: str = ""
    look: Look = "text"
    note: str = ""
    """The small second line."""
    icon: str = ""
    colour: str = ""
    """A part of the theme, such as "good"."""
    on: bool = False
    struck: bool = False
    share: float = 0
    grow: bool = False
    """It takes what is left of its line. Alone on one, it wraps."""
    name: str = ""
    help: str = ""
    press: Callable[[], object] | None = field(default=None, compare=False)
    typing: Typing | None = field(default=None, compare=False)
    """By a double click, or by one if it looks like a button and has nothing else to do."""
    menu: Callable[[QMenu], object] | None = field(default=None, compare=False)

    @property
    def clickable(self) -> bool:
        return bool(self.press or (self.look not in _TEXTS and (self.typing or self.menu)))


@cache
def _font(pixels: int, bold: bool = False, struck: bool = False) -> QFont:
    font = sized(QApplication.font(), pixels, bold=bold)
    font.setStrikeOut(struck)
    return font


def _face(look: Look, struck: bool = False) -> QFont:
    return _font(*_FONTS.get(look, (13, False)), struck)


@lru_cache(maxsize=4096)
def _advance(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text) + 1


@lru_cache(maxsize=1024)
def _wrapped(text: str, font: QFont, width: int) -> int:
    box = QRect(0, 0, width, 9999)
    return QFontMetrics(font).boundingRect(box, _WRAP, _breakable(text)).height()


def _breakable(text: str) -> str:
    return wrappable(text, 20, 1500, 8)


def width_of(bit: Bit) -> int:
    return _width(bit.look, bit.text, bit.note, bool(bit.icon))


@lru_cache(maxsize=4096)
def _width(look: Look, text: str, note: str, icon: bool) -> int:
    if look in ("box", "avatar", "icon"):
        return _HEIGHTS[look]
    words = _advance(text, _face(look))
    if look == "die":
        return max(words + 12, _HEIGHTS[look])
    if look in ("tile", "stat"):
        return max(words, _advance(note, _font(11))) + 6
    padding = {"chip": 10 if icon else 14, "button": 22, "primary": 26}.get(look, 0)
    return words + padding + (_ICON if icon else 0)


def height_of(bit: Bit, width: int, alone: bool) -> int:
    if bit.look == "odds":
        return 27 + _wrapped(bit.note.partition("\n")[2], _font(12), width - _ODDS_INDENT - 6)
    least, wraps = _HEIGHTS.get(bit.look, 0), alone and bit.grow
    if bit.look in _TEXTS:
        inner = width - (_ICON if bit.icon else 0)
        return _wrapped(bit.text if wraps else "M", _face(bit.look), inner)
    if wraps and bit.look in ("button", "primary"):
        return max(least, _wrapped(bit.text, _face(bit.look), width - 16) + 12)
    return least


def picture_of(bit: Bit, size: tuple[int, int], ratio: float, lit: bool, focused: bool) -> QPixmap:
    """Most bits come back roll after roll, and laying out their text is what costs."""
    face = bit.text, bit.look, bit.note, bit.icon, bit.colour, bit.on, bit.struck, bit.share
    return _picture(face, size, ratio, lit, focused, theme.current().text)


@lru_cache(maxsize=600)
def _picture(
    face: tuple[Any, ...], size: tuple[int, int], ratio: float, lit: bool, focused: bool, _: str
) -> QPixmap:
    picture = QPixmap(max(ceil(size[0] * ratio), 1), max(ceil(size[1] * ratio), 1))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        _paint(painter, QRect(0, 0, *size), Bit(*face), lit, focused)
    return picture


def _paint(painter: QPainter, rect: QRect, bit: Bit, lit: bool, focused: bool) -> None:
    t, look = theme.current(), bit.look
    colour: str = getattr(t, bit.colour, "")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    box = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
    ink = t.faint if bit.struck else colour or (t.muted if look in ("muted", "heading") else t.text)
    edge = t.text if focused else (colour or t.accent) if bit.on else ""
    font = _face(look, bit.struck)
    if look in _TEXTS:
        if bit.icon:
            draw_icon(painter, bit.icon, QRectF(0, 1, 14, 14), ink)
            rect = rect.adjusted(_ICON, 0, 0, 0)
        tall = rect.height() > 1.6 * font.pixelSize()
        _write(painter, rect, bit.text, font, t.accent if focused else ink, _WRAP if tall else None)
    elif look == "avatar":
        _fill(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), t.deep, ink, 12, 1.5)
        draw_icon(painter, bit.icon, box.adjusted(4, 4, -4, -4), t.faint if bit.struck else t.text)
    elif look == "icon":
        _fill(painter, box, t.line if lit else "", edge)
        draw_icon(painter, bit.icon, box.adjusted(3, 3, -3, -3), colour or t.muted)
    elif look == "box":
        _fill(painter, box, t.bad if bit.on else t.deep, t.text if lit or focused else t.faint, 3)
        if bit.on:
            draw_icon(painter, "close-thick", box.adjusted(2, 2, -2, -2), t.deep)
    elif look == "odds":
        _paint_odds(painter, rect, bit, ink)
    else:
        plain = t.line if lit else t.card if look == "button" else t.deep
        if look == "primary":
            plain, ink = QColor(t.accent).lighter(112 if lit else 100).name(), t.on_accent
        _fill(painter, box, plain, edge or (t.line if look in ("button", "die") else ""))
        if look == "bar" and bit.share:
            part = QRectF(box.x(), box.y(), box.width() * min(bit.share, 1), box.height())
            _fill(painter, part, f"#80{t.bad[1:]}", "")
        _paint_label(painter, rect, bit, font, ink)


def _paint_label(painter: QPainter, rect: QRect, bit: Bit, font: QFont, ink: str) -> None:
    t = theme.current()
    if bit.look in ("tile", "stat"):
        _write(painter, rect.adjusted(0, 1, 0, -14), bit.text, font, ink, _CENTRE)
        small = QRect(1, rect.height() - 16, rect.width() - 2, 14)
        quiet = t.faint if bit.struck else t.muted
        _write(painter, small, bit.note, _font(11, False, bit.struck), quiet, _CENTRE)
        if bit.icon:
            draw_icon(painter, bit.icon, QRectF(rect.width() - 16, 4, 12, 12), t.accent)
        return
    rect = rect.adjusted(4, 0, -4, 0)
    if bit.icon:
        left = max(rect.center().x() - (_advance(bit.text, font) + _ICON) // 2 + 1, 4)
        draw_icon(painter, bit.icon, QRectF(left, (rect.height() - 14) / 2, 14, 14), ink)
        rect.setLeft(rect.left() + _ICON)
    tall = bit.look != "die" and rect.height() > _HEIGHTS[bit.look]
    _write(painter, rect, bit.text, font, ink, _CENTRE | _WRAP if tall else _CENTRE)


def _paint_odds(painter: QPainter, rect: QRect, bit: Bit, ink: str) -> None:
    """The chance and its bar at the left; the outcome, and under it what it would do."""
    t = theme.current()
    outcome, _, does = bit.note.partition("\n")
    _write(painter, QRect(0, 2, 54, 18), bit.text, _font(14, True), ink, None)
    _fill(painter, QRectF(0, 24, 52, 5), t.line, "", 2)
    _fill(painter, QRectF(0, 24, 52 * bit.share, 5), ink, "", 2)
    words = rect.adjusted(_ODDS_INDENT, 2, -6, 0)
    _write(painter, QRect(words.x(), 2, words.width(), 18), outcome, _font(13, True), t.text, None)
    _write(painter, words.adjusted(0, 18, 0, 0), does, _font(12), t.muted, _WRAP)


def _fill(
    painter: QPainter, box: QRectF, colour: str, edge: str, radius: int = 6, width: float = 1
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(colour or "transparent"))
    painter.drawRoundedRect(box, radius, radius)


def _write(
    painter: QPainter, rect: QRect, text: str, font: QFont, ink: str, flags: int | None
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    if flags is None or not flags & _WRAP:
        if _advance(text, font) > rect.width() + 1:
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        flags = (flags or _LEFT) | _ONE_LINE
    else:
        text = _breakable(text)
    painter.drawText(rect, flags, text)
