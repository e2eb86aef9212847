"""The painted parts of a forecast. Each also has its numbers as text, for a screen reader."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from atomic_desktop.core.text import percent
from atomic_desktop.forecast.statistics import Chance, Forecast
from atomic_desktop.render.paint.colours import side_colour
from atomic_desktop.ui.widgets import theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_MOST_COLUMNS = 24


class _Chart(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(event.rect())
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        align: Qt.AlignmentFlag = _LEFT,
        *,
        size: int = 13,
        muted: bool = False,
    ) -> None:
        font = QFont(self.font())
        font.setPixelSize(size)
        font.setWeight(QFont.Weight.DemiBold if size > 13 else QFont.Weight.Normal)
        painter.setFont(font)
        painter.setPen(QColor(theme.current().muted if muted else theme.current().text))
        fitted = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(box.width())
        )
        painter.drawText(box, align, fitted)


def _bar(painter: QPainter, box: QRectF, share: float, colour: str) -> None:
    radius = box.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.current().deep))
    painter.drawRoundedRect(box, radius, radius)
    if share:
        painter.setBrush(QColor(colour))
        filled = QRectF(box.x(), box.y(), max(box.width() * share, 3), box.height())
        painter.drawRoundedRect(filled, radius, radius)


def _colour(side: str | None) -> str:
    return theme.current().muted if side is None else side_colour(side)


class Results(_Chart):
    """Each result's chance, with a bracket over its confidence interval."""

    _ROW = 52

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Who wins")
        self._rows: list[tuple[str, str | None, Chance]] = []
        self._known = False

    def show_forecast(self, forecast: Forecast) -> None:
        self._rows, self._known = forecast.results, forecast.fights > 0
        self.setAccessibleDescription("\n".join(f"{name}: {c}" for name, _, c in self._rows))
        self.setFixedHeight(self._ROW * len(self._rows))
        self.update()

    def draw(self, painter: QPainter) -> None:
        wide = self.width() - 94
        for index, (name, side, chance) in enumerate(self._rows):
            top = index * self._ROW
            number = percent(chance.chance) if self._known else "…"
            self.write(painter, QRectF(0, top, 80, 44), number, _RIGHT, size=24)
            self.write(painter, QRectF(92, top + 2, wide - 112, 20), name)
            track = QRectF(92, top + 27, wide, 10)
            _bar(painter, track, chance.chance, _colour(side))
            if self._known:
                words = QRectF(92, top + 2, wide, 20)
                self.write(painter, words, chance.interval, _RIGHT, size=12, muted=True)
                low, high = (track.x() + wide * end for end in (chance.low, chance.high))
                y = track.center().y()
                painter.setPen(QPen(QColor(theme.current().text), 1.5))
                painter.drawLines(
                    [QLineF(low, y, high, y), *(QLineF(x, y - 7, x, y + 7) for x in (low, high))]
                )


class RoundsPlot(_Chart):
    """How many battles took each number of rounds. Any side's wins but the first's are striped."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rounds taken")
        self.setMinimumHeight(130)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._forecast: Forecast | None = None

    def sizeHint(self) -> QSize:
        return QSize(320, 170)

    def show_forecast(self, forecast: Forecast) -> None:
        self._forecast = forecast
        lengths = forecast.lengths.items()
        self.setAccessibleDescription("\n".join(f"{n} rounds: {count}" for n, count in lengths))
        self.update()

    def _brush(self, forecast: Forecast, side: str | None) -> list[QBrush]:
        stripes = QBrush(QColor(0, 0, 0, 130), Qt.BrushStyle.BDiagPattern)
        plain = QBrush(QColor(_colour(side)))
        return [plain] if side == forecast.sides[0] else [plain, stripes]

    def draw(self, painter: QPainter) -> None:
        forecast = self._forecast
        if forecast is None or not forecast.rounds:
            return
        plot = QRectF(38, 26, self.width() - 44, self.height() - 46)
        # The last column takes the few very long battles, which would squeeze all the rest.
        longest = max((forecast.rounds_at(0.97) or 0) + 1, 6)
        span = ceil(longest / _MOST_COLUMNS)
        columns = [dict.fromkeys((*forecast.sides, None), 0.0) for _ in range(ceil(longest / span))]
        for (rounds, winner), count in forecast.rounds.items():
            columns[(min(rounds, longest) - 1) // span][winner] += count / forecast.fights
        tallest = max(sum(column.values()) for column in columns)
        step = next(each for each in (1, 2, 5, 10, 20, 25) if 4 * each >= 100 * tallest - 1e-6)
        lines = ceil(100 * tallest / step - 1e-6)
        for line in range(lines + 1):
            y = round(plot.bottom() - plot.height() * line / lines) + 0.5
            painter.setPen(QColor(theme.current().line))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            self.write(
                painter, QRectF(-4, y - 8, 38, 16), f"{line * step}%", _RIGHT, size=11, muted=True
            )
        wide = plot.width() / len(columns)
        every = ceil(26 / wide)
        beyond = max(forecast.lengths) > len(columns) * span
        for index, column in enumerate(columns):
            left, bottom = plot.left() + index * wide, plot.bottom()
            for side, share in column.items():
                height = max(plot.height() * 100 * share / (lines * step), 1.5) if share else 0
                bottom -= height
                for brush in self._brush(forecast, side):
                    painter.fillRect(QRectF(left + 0.12 * wide, bottom, 0.76 * wide, height), brush)
            if (before_last := len(columns) - 1 - index) % every == 0:
                text = str(index * span + 1) + ("+" if beyond and not before_last else "")
                under = QRectF(left + wide / 2 - 16, plot.bottom() + 3, 32, 16)
                self.write(painter, under, text, _CENTRE, size=11, muted=True)
        room = min(plot.width() / len(forecast.sides), 130)
        for index, side in enumerate(forecast.sides):
            left = plot.left() + index * room
            for brush in self._brush(forecast, side):
                painter.fillRect(QRectF(left, 3, 11, 11), brush)
            self.write(
                painter, QRectF(left + 16, 0, room - 20, 17), f"Won by {side}", size=11, muted=True
            )


class Cell(NamedTuple):
    text: str
    share: float
    colour: str


class Bars(_Chart):
    """A name on each row, and a number with a bar in each column."""

    _ROW, _HEAD = 24, 20

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._headings: Sequence[str] = ()
        self._rows: Sequence[tuple[str, Sequence[Cell]]] = ()

    def show_rows(
        self, headings: Sequence[str], rows: Sequence[tuple[str, Sequence[Cell]]]
    ) -> None:
        self._headings, self._rows = headings, rows
        said = (
            f"{name}: "
            + ", ".join(f"{h} {cell.text}" for h, cell in zip(headings, cells, strict=True))
            for name, cells in rows
        )
        self.setAccessibleDescription("\n".join(said))
        self.setFixedHeight(self._HEAD + self._ROW * len(rows))
        self.update()

    def draw(self, painter: QPainter) -> None:
        names = min(self.width() * 0.34, 150)
        wide = (self.width() - names) / max(len(self._headings), 1)
        for index, heading in enumerate(self._headings):
            box = QRectF(names + index * wide + 12, 0, wide - 12, self._HEAD)
            self.write(painter, box, heading, size=11, muted=True)
        shown = painter.clipBoundingRect()
        for line, (name, cells) in enumerate(self._rows):
            top = self._HEAD + line * self._ROW
            if not shown.top() - self._ROW < top < shown.bottom():
                continue
            self.write(painter, QRectF(0, top, names, self._ROW), name)
            for index, (text, share, colour) in enumerate(cells):
                left = names + index * wide
                self.write(painter, QRectF(left, top, 44, self._ROW), text, _RIGHT, muted=not share)
                _bar(painter, QRectF(left + 50, top + 9, wide - 52, 6), share, colour)
