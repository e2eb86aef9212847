"""How a map is tiled over sheets of paper, and the marks that join them. A Space is an inch."""

from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPagedPaintDevice, QPageLayout, QPageSize, QPainter

from atomic_desktop.board.model.board import Board
from atomic_desktop.render.map.labels import words
from atomic_desktop.render.paint.screen_marks import stroke
from atomic_desktop.render.paint.shapes import segments

OVERLAP = 0.08
"""Inches of the next sheet's map that are printed too, so that a cut need not be perfect."""
_MARGIN = 0.5


class PrintedSheet(NamedTuple):
    name: str
    spaces: QRect
    shift: QPointF
    """From the map's Spaces to the paper's inches."""
    joins: tuple[str, str, str, str]
    """The sheets above, to the right, below and to the left."""


def lay_out(board: Board, device: QPagedPaintDevice) -> list[PrintedSheet]:
    """Divides the map into sheets along grid lines, and turns the device's paper to suit."""
    size = device.pageLayout().pageSize()
    paper = size.size(QPageSize.Unit.Inch)
    short, long = sorted((paper.width(), paper.height()))

    def fit(inches: float) -> int:
        return max(int(inches - 2 * _MARGIN + 0.01), 1)

    def sheets(across: float, down: float) -> tuple[int, int]:
        return ceil(board.width / fit(across)), ceil(board.height / fit(down))

    (columns, rows), turned = sheets(short, long), sheets(long, short)
    orientation, (across, down) = QPageLayout.Orientation.Portrait, (short, long)
    if turned[0] * turned[1] < columns * rows:
        orientation, (across, down) = QPageLayout.Orientation.Landscape, (long, short)
        columns, rows = turned
    device.setPageLayout(QPageLayout(size, orientation, QMarginsF()))

    def name(column: int, row: int) -> str:
        if not (0 <= column < columns and 0 <= row < rows):
            return ""
        return f"{ascii_uppercase[column % 26] * (column // 26 + 1)}{row + 1}"

    wide, high, whole = fit(across), fit(down), QRect(0, 0, board.width, board.height)
    return [
        PrintedSheet(
            name(x, y),
            QRect(x * wide, y * high, wide, high) & whole,
            QPointF((across - wide) / 2 - x * wide, (down - high) / 2 - y * high),
            (name(x, y - 1), name(x + 1, y), name(x, y + 1), name(x - 1, y)),
        )
        for y in range(rows)
        for x in range(columns)
    ]


def draw_joins(painter: QPainter, page: PrintedSheet) -> None:
    """Marks to cut along, each neighbour's name, and an inch to check the printer by."""
    box, near, far, out = QRectF(page.spaces), OVERLAP + 0.02, 0.34, 0.2
    lines = []
    for x, dx in ((box.left(), -1), (box.right(), 1)):
        for y, dy in ((box.top(), -1), (box.bottom(), 1)):
            lines += [(x + dx * near, y, x + dx * far, y), (x, y + dy * near, x, y + dy * far)]
    x, y = box.left(), box.bottom() + out
    lines += [(x + 1, y - 0.06, x + 1, y + 0.06), (x, y, x + 0.26, y), (x + 0.74, y, x + 1, y)]
    painter.strokePath(segments(lines), stroke("black", 0.008, flat=True))

    def write(text: str, x: float, y: float, turn: int = 0) -> None:
        painter.save()
        painter.translate(x, y)
        painter.rotate(turn)
        painter.fillPath(words(text, 0.12), QColor(Qt.GlobalColor.black))
        painter.restore()

    write("1 inch", x + 0.5, y)
    write(f"Sheet {page.name}", x + 0.5, box.top() - out)
    # On a narrow sheet, the middle is where the words above already are.
    middle = max(box.center().x(), x + 1.5), box.center().y()
    places = (
        (middle[0], box.top() - out, 0),
        (box.right() + out, middle[1], 90),
        (middle[0], y, 0),
        (box.left() - out, middle[1], -90),
    )
    for other, place in zip(page.joins, places, strict=True):
        if other:
            write(f"joins {other}", *place)
