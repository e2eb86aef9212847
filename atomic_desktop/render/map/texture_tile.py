"""A square of floor that repeats without a seam, and the strokes that floors are made of."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import product
from math import cos, sin
from random import Random

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.paint.screen_marks import Colour, faded, stroke
from atomic_desktop.render.paint.shapes import lump, polygons, segments

PERIOD = 8
"""Spaces until a floor repeats."""
_FINEST = 144


class TextureTile:
    """A seamless square of floor being drawn, in Spaces. A recipe looks alike at every size."""

    def __init__(self, painter: QPainter, seed: str, period: int) -> None:
        self.period, self._whole = period, QRectF(0, 0, period, period)
        self.painter, self.dice = painter, Random(seed)

    def fill(self, colour: Colour) -> None:
        self.painter.fillRect(self._whole, QColor(colour))

    def repeat(self, recipe: "Recipe") -> None:
        """Draws fine detail once, for a quarter of the tile, and repeats it."""
        half = self.period // 2
        image = _drawn(recipe, max(self.painter.device().width() // 2, 1), half)
        for x, y in product((0, half), repeat=2):
            self.painter.drawImage(QRectF(x, y, half, half), image)

    def varied(self, colour: Colour, by: int) -> QColor:
        return QColor(colour).lighter(100 + self.dice.randint(-by, by))

    def clouds(self, cells: int, colour: str, alpha: int) -> None:
        """Soft blotches, `cells` of them across the tile."""
        brush = QBrush(_noise(cells, colour, alpha))
        brush.setTransform(QTransform.fromScale(self.period / cells, self.period / cells))
        self.painter.fillRect(self._whole, brush)

    def grain(self, alpha: int) -> None:
        self.clouds(56, "black", alpha)
        self.clouds(208, "black", alpha)
        self.clouds(176, "white", alpha // 2)

    def places(self, count: int) -> list[Point]:
        return [
            (self.dice.random() * self.period, self.dice.random() * self.period)
            for _ in range(count)
        ]

    def cells(self, each: int = 1) -> Iterator[Point]:
        """The corners of a grid with `each` cells to a Space."""
        return (
            (x / each, y / each)
            for y in range(self.period * each)
            for x in range(self.period * each)
        )

    def draw(self, path: QPainterPath, colour: Colour, width: float = 0) -> None:
        """Fills a path, or strokes it if given a width. It wraps round the tile's sides."""
        box = path.controlPointRect().adjusted(-0.1, -0.1, 0.1, 0.1)
        for dx in self._shifts(box.left(), box.right()):
            for dy in self._shifts(box.top(), box.bottom()):
                moved = path.translated(dx, dy) if dx or dy else path
                if width:
                    self.painter.strokePath(moved, stroke(colour, width, flat=True))
                else:
                    self.painter.fillPath(moved, QColor(colour))

    def slab(self, box: QRectF, colour: QColor, joint: float, round: float = 0.03) -> None:
        """Draws a stone slab, lit from the top left."""
        face, bevel = box.adjusted(joint, joint, -joint, -joint), 0.022
        for part, shade in (
            (face, colour.lighter(118)),
            (face.adjusted(bevel, bevel, 0, 0), colour),
        ):
            path = QPainterPath()
            path.addRoundedRect(part, round, round)
            self.draw(path, shade)

    def pebbles(self, places: list[Point], colour: str, least: float, most: float) -> None:
        dice = self.dice
        for first, shade in enumerate((80, 100, 120)):
            stones = polygons(lump(dice, at, dice.uniform(least, most)) for at in places[first::3])
            stones.setFillRule(Qt.FillRule.WindingFill)
            self.draw(stones.translated(most / 5, most / 4), faded("black", 90))
            self.draw(stones.translated(-most / 12, -most / 12), QColor(colour).lighter(shade + 28))
            self.draw(stones, QColor(colour).lighter(shade))

    def cracks(self, count: int, steps: int, colour: Colour, width: float) -> None:
        path = QPainterPath()
        for x, y in self.places(count):
            path.moveTo(x, y)
            turn = self.dice.uniform(0, 6.3)
            for _ in range(steps):
                turn += self.dice.uniform(-0.8, 0.8)
                x, y = x + 0.13 * cos(turn), y + 0.13 * sin(turn)
                path.lineTo(x, y)
        self.draw(path, colour, width)

    def tufts(self, count: int, colour: Colour, length: float) -> None:
        blades = (
            (x + lean * 0.25 * length, y, x + lean * 0.6 * length, y - length * (1 - 0.2 * lean**2))
            for x, y in self.places(count)
            for lean in (-1, 0.1, 1)
        )
        self.draw(segments(blades), colour, 0.022)

    def ripples(self, count: int, colour: Colour, length: float, width: float) -> None:
        path = QPainterPath()
        for x, y in self.places(count):
            step = length * self.dice.uniform(0.2, 0.4)
            path.moveTo(x, y)
            path.cubicTo(x + step, y - step / 2, x + 2 * step, y + step / 2, x + 3 * step, y)
        self.draw(path, colour, width)

    def dots(self, places: list[Point], colour: Colour, radius: float) -> None:
        path = QPainterPath()
        for place in places:
            path.addEllipse(QPointF(*place), radius, radius)
        self.draw(path, colour)

    def _shifts(self, low: float, high: float) -> list[int]:
        shifts = [0]
        if low < 0:
            shifts.append(self.period)
        if high > self.period:
            shifts.append(-self.period)
        return shifts


Recipe = Callable[[TextureTile], None]


def texture(recipe: Recipe, pixels: float) -> QBrush:
    """A floor's brush, for a painter in Spaces. Made at the size shown, so filling is a copy."""
    side = max(round(min(pixels, _FINEST) * PERIOD), 1)
    made = _made_at(side)
    if recipe not in made:
        made[recipe] = QBrush(_drawn(recipe, side, PERIOD))
        made[recipe].setTransform(QTransform.fromScale(PERIOD / side, PERIOD / side))
    return made[recipe]


@lru_cache(maxsize=3)
def _made_at(side: int) -> dict[Recipe, QBrush]:
    return {}


def _drawn(recipe: Recipe, side: int, period: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.scale(side / period, side / period)
        recipe(TextureTile(painter, recipe.__name__, period))
    return image


@cache
def _noise(cells: int, colour: str, alpha: int) -> QImage:
    chance = np.frombuffer(Random(f"{cells}{colour}").randbytes(cells * cells), np.uint8)
    values = (chance.astype(np.uint32) * alpha >> 8) << 24 | QColor(colour).rgb() & 0xFFFFFF
    image = QImage(values.tobytes(), cells, cells, QImage.Format.Format_ARGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
