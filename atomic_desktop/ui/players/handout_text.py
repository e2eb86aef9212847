"""A handout's text, set in pages. It is never made too small to read across a room."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from atomic_desktop.atomic.model.handout import Paragraph

SIZES = (84, 72, 64, 56)
"""On a page 1080 high. At the smallest, a capital is 2 cm tall on a 48-inch display."""
_LEADING = 1.36
_PARAGRAPH_GAP = 0.6


class TextRow(NamedTuple):
    layout: QTextLayout
    number: int
    top: float
    """From the top of the whole text."""


class TextPage(NamedTuple):
    rows: list[TextRow]
    size: int

    def draw(self, painter: QPainter, room: QRectF, *, centred: bool) -> None:
        """Without `centred` it starts at the left of `room`, as the other pages do."""
        first, last = self.rows[0].top, self.rows[-1].top + self.size * _LEADING
        top = room.center().y() - (last + first) / 2
        lines = [row.layout.lineAt(row.number) for row in self.rows]
        ink = [line.naturalTextRect() for line in lines]
        middle = (min(box.left() for box in ink) + max(box.right() for box in ink)) / 2
        left = room.center().x() - middle if centred else room.left()
        for row, line in zip(self.rows, lines, strict=True):
            line.draw(painter, QPointF(left, top + row.top))


def pages_of(paragraphs: tuple[Paragraph, ...], room: QRectF) -> list[TextPage]:
    """One page at the largest size that fits, or else several at the smallest."""
    letters = sum(len(span.text) for spans in paragraphs for span in spans)
    for size in SIZES:
        # No letter is as narrow as a quarter of its size.
        if size != SIZES[-1] and letters * size**2 / 4 > room.width() * room.height():
            continue
        rows = _rows(paragraphs, size, room.width())
        pages = _paged(rows, size, room.height())
        if len(pages) == 1:
            return pages
    # The lowest pages that are as few, so that the last is not left with one line.
    height = ceil((rows[-1].top + size * _LEADING) / len(pages))
    while len(even := _paged(rows, size, min(height, room.height()))) > len(pages):
        height += size // 2
    return even


def _paged(rows: list[TextRow], size: int, height: float) -> list[TextPage]:
    pages, start = [], 0
    while start < len(rows):
        end = start + 1
        while end < len(rows) and rows[end].top + size * _LEADING - rows[start].top <= height:
            end += 1
        if end < len(rows) and rows[end].number <= (end - start) // 3:
            end -= rows[end].number  # Back to where the paragraph begins.
        pages.append(TextPage(rows[start:end], size))
        start = end
    return pages


def _rows(paragraphs: tuple[Paragraph, ...], size: int, width: float) -> list[TextRow]:
    rows, top = [], 0.0
    for spans in paragraphs:
        layout = _layout(spans, size)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            rows.append(TextRow(layout, line.lineNumber(), top))
            top += size * _LEADING
        layout.endLayout()
        top += size * _PARAGRAPH_GAP
    return rows


def _layout(spans: Paragraph, size: int) -> QTextLayout:
    font, option = QFont(), QTextOption()
    font.setPixelSize(size)
    # Lines then break alike on every display.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    text = "".join(span.text for span in spans)
    layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}").replace("\t", " "), font)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    # Qt counts positions in UTF-16.
    lengths = [len(span.text.encode("utf-16-le")) // 2 for span in spans]
    styles = []
    for span, length, end in zip(spans, lengths, accumulate(lengths), strict=True):
        style, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setFontWeight(QFont.Weight.Bold if span.bold else QFont.Weight.Normal)
        look.setFontItalic(span.italic)
        style.start, style.length, style.format = end - length, length, look
        styles.append(style)
    layout.setFormats(styles)
    return layout
