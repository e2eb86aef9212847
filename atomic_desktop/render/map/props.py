"""Props, each drawn to fit its outline."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, dist, sin, tau
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QRadialGradient, QTransform

from atomic_desktop.board.model.board import Prop, PropKind
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.map_area import MapArea
from atomic_desktop.render.paint.screen_marks import Colour, faded, stroke
from atomic_desktop.render.paint.shapes import lump, polygons, segments

_EDGE = "#191613"
_STONE, _WOOD, _LEAF = "#9a9488", "#94693c", "#3d6b34"


class _Model:
    """A prop in its own frame, from -1 to 1 each way, with its length along x."""

    def __init__(self, painter: QPainter, prop: Prop) -> None:
        self.painter, self.outline = painter, polygons([prop.outline])
        self.box = box = self.outline.boundingRect()
        self.seed = hash(prop.outline[0]) % 12
        self.size = min(box.width(), box.height())
        across, down = QPointF(box.width() / 2, 0), QPointF(0, box.height() / 2)
        self.upright = self._frame(across, down)
        if len(prop.outline) == 4:
            a, b, c, d = (QPointF(*point) for point in prop.outline)
            across, down = (b - a + c - d) / 4, (d - a + c - b) / 4
        if dist((0, 0), (across.x(), across.y())) < dist((0, 0), (down.x(), down.y())) - 1e-6:
            across, down = down, across
        self.lengthways = self._frame(across, down)

    def _frame(self, across: QPointF, down: QPointF) -> QTransform:
        middle = self.box.center()
        return QTransform(across.x(), across.y(), down.x(), down.y(), middle.x(), middle.y())

    def inset(self, share: float) -> QPainterPath:
        """The outline, drawn in by this share of its smaller side."""
        box, by = self.box, share * self.size
        shrink = QTransform.fromScale(1 - by / box.width(), 1 - by / box.height())
        return (self.upright.inverted()[0] * shrink * self.upright).map(self.outline)

    def lit(self, colour: Colour, contrast: int = 30) -> QBrush:
        box = self.box
        light = QRadialGradient(
            self.upright.map(QPointF(-0.35, -0.4)), 0.4 * (box.width() + box.height())
        )
        light.setColorAt(0, QColor(colour).lighter(100 + contrast))
        light.setColorAt(1, QColor(colour).darker(100 + 2 * contrast))
        return QBrush(light)

    def shadow(self, shape: QPainterPath, height: float) -> None:
        for share in (1, 0.55):
            moved = shape.translated(0.7 * height * share, height * share)
            self.painter.fillPath(moved, faded("black", 52))

    def part(self, shape: QPainterPath, paint: Colour | QBrush, edge: float = 0.025) -> None:
        self.painter.fillPath(shape, paint if isinstance(paint, QBrush) else QColor(paint))
        if edge:
            self.painter.strokePath(shape, stroke(faded(_EDGE, 255 if edge > 0.03 else 150), edge))

    def body(self, colour: Colour, height: float, contrast: int = 14) -> None:
        self.shadow(self.outline, height)
        self.part(self.outline, self.lit(colour, contrast), 0.045)

    def lines(self, colour: Colour, width: float, *lines: tuple[float, ...]) -> None:
        self.painter.strokePath(self.lengthways.map(segments(lines)), stroke(colour, width))

    def boards(self, reach: float, count: int) -> None:
        ys = [2 * n / count - 1 for n in range(1, count)]
        square = self.outline.elementCount() == 5
        ends = [reach if square else reach * (1 - y * y) ** 0.5 for y in ys]
        joints = [(-x, y * reach, x, y * reach) for x, y in zip(ends, ys, strict=True)]
        self.lines(faded(_EDGE, 110), 0.02, *joints)

    def block(self, x: float, y: float, width: float, height: float) -> QPainterPath:
        path = QPainterPath()
        path.addRect(x, y, width, height)
        return self.lengthways.map(path)

    def emblem(self, icon: str, share: float, colour: Colour) -> None:
        box = QRectF(0, 0, self.size * share, self.size * share)
        box.moveCenter(self.box.center())
        draw_icon(self.painter, icon, box.translated(0.025, 0.035), faded("black", 150))
        draw_icon(self.painter, icon, box, colour)


def _pillar(prop: _Model) -> None:
    prop.body(QColor(_STONE).darker(125), 0.2)
    prop.part(prop.inset(0.2), prop.lit(_STONE, 38))
    prop.part(prop.inset(0.55), prop.lit(QColor(_STONE).lighter(108), 16), 0.012)


@lru_cache(maxsize=128)
def _foliage(seed: int, radius: float, clumps: int) -> QPainterPath:
    dice, path = Random(seed + radius), QPainterPath()
    turn = dice.random() * tau

    def rim(at: float, far: float) -> QPointF:
        return QPointF(far * cos(turn + at * tau / clumps), far * sin(turn + at * tau / clumps))

    ends = [
        rim(n + dice.uniform(-0.2, 0.2), radius * dice.uniform(0.78, 0.92)) for n in range(clumps)
    ]
    path.moveTo(ends[-1])
    for n, end in enumerate(ends):
        path.quadTo(rim(n - 0.5, radius * dice.uniform(1.08, 1.26)), end)
    return path


def _crown(prop: _Model, colour: QColor, radius: float, height: float) -> None:
    colour = QColor.fromHsv(colour.hue() + 2 * prop.seed - 12, colour.saturation(), colour.value())
    crown = prop.upright.map(_foliage(prop.seed, radius, 13))
    prop.shadow(crown, height)
    prop.part(crown, colour.darker(150), 0.035)
    for share, clumps, shade in ((0.84, 11, 92), (0.6, 9, 116), (0.33, 6, 142)):
        leaves = _foliage(prop.seed, radius * share, clumps)
        lean = -0.26 * (1 - share)
        prop.part(prop.upright.map(leaves.translated(lean, lean)), colour.lighter(shade), 0)


def _tree(prop: _Model) -> None:
    _crown(prop, QColor(_LEAF), 1 + min(0.4 / prop.box.width(), 0.4 / prop.box.height(), 0.4), 0.26)


def _bush(prop: _Model) -> None:
    _crown(prop, QColor("#54803a"), 1, 0.09)
    dice = Random(prop.seed)
    berries = polygons(lump(dice, at, 0.08) for at in lump(dice, (0, 0), 0.6, 5))
    prop.part(prop.upright.map(berries), "#c9584f", 0)


def _rock(prop: _Model) -> None:
    prop.body("#77736d", 0.14, 30)
    dice = Random(prop.seed)
    top = lump(dice, (-0.1, -0.12), 0.6)
    prop.part(prop.upright.map(polygons([top])), prop.lit("#928e86", 16), 0.015)
    ridges = segments((x, y, (x + 0.05) * 1.45, (y + 0.06) * 1.45) for x, y in top)
    prop.painter.strokePath(prop.upright.map(ridges), stroke(faded(_EDGE, 90), 0.02))


def _statue(prop: _Model) -> None:
    prop.body("#6d6a66", 0.18)
    prop.part(prop.inset(0.18), prop.lit("#85827c", 14))
    prop.emblem("chess-knight", 0.74, "#e2ddd0")


def _crate(prop: _Model) -> None:
    prop.body("#a87c48", 0.12)
    prop.part(prop.inset(0.24), "#7d5730")
    prop.boards(0.74, 4)
    for colour, width in ((faded(_EDGE, 170), 0.13), ("#b0844e", 0.095)):
        prop.lines(colour, width * min(prop.size, 1.5), (-0.7, 0.7, 0.7, -0.7))


def _barrel(prop: _Model) -> None:
    prop.body("#7a5230", 0.12, 24)
    prop.part(prop.inset(0.14), "#565b61")
    prop.part(prop.inset(0.28), prop.lit(_WOOD, 18))
    prop.boards(0.7, 4)


def _table(prop: _Model) -> None:
    prop.body(_WOOD, 0.11)
    prop.boards(0.96, 4)
    for at, share, colour in (((-0.45, -0.15), 0.14, "#d9d4c5"), ((0.4, 0.25), 0.08, "#9aa3ab")):
        dish, radius = QPainterPath(), share * min(prop.size, 1.2)
        dish.addEllipse(prop.lengthways.map(QPointF(*at)), radius, radius)
        prop.part(dish, colour)


def _tomb(prop: _Model) -> None:
    prop.body("#74716d", 0.14)
    prop.part(prop.inset(0.2), prop.lit("#a29e95", 14))
    sword = (-0.62, 0, 0.62, 0), (-0.34, -0.36, -0.34, 0.36)
    prop.lines(faded(_EDGE, 150), 0.1 * min(prop.size, 1.5), *sword)
    prop.lines("#c9c4b8", 0.05 * min(prop.size, 1.5), *sword)


def _console(prop: _Model) -> None:
    prop.body("#454e5a", 0.11)
    prop.part(prop.block(-0.68, -0.66, 1.36, 0.78), prop.lit("#1f8fa3", 30))
    prop.lines("#b9f6ff", 0.025, (-0.54, -0.44, 0.2, -0.44), (-0.54, -0.14, 0.5, -0.14))
    for n, colour in enumerate(("#f0695f", "#f2b84b", "#5fd38d", "#c8d2dc")):
        prop.part(prop.block(-0.62 + 0.34 * n, 0.34, 0.22, 0.26), colour, 0.012)


def _stones(prop: _Model, stones: QPainterPath, colour: str) -> None:
    stones = prop.upright.map(stones)
    stones.setFillRule(Qt.FillRule.WindingFill)
    prop.shadow(stones, 0.05)
    prop.part(stones, prop.lit(colour, 16))


def _rubble(prop: _Model) -> None:
    dice = Random(prop.seed)
    for far, count, radius, colour in ((0.85, 9, 0.15, "#7b756b"), (0.48, 4, 0.33, _STONE)):
        heap = polygons(lump(dice, at, radius) for at in lump(dice, (0, 0), far, count))
        _stones(prop, heap, colour)


def _campfire(prop: _Model) -> None:
    middle, reach = prop.box.center(), prop.size / 2 + 0.7
    glow, light = QRadialGradient(middle, reach), QPainterPath()
    glow.setColorAt(0, faded("#ffab45", 190))
    glow.setColorAt(1, faded("#ffab45", 0))
    light.addEllipse(middle, reach, reach)
    prop.part(light, QBrush(glow), 0)
    prop.part(prop.inset(0.25), "#35200f", 0)
    dice = Random(prop.seed)
    ring = ((0.8 * cos(n * tau / 10), 0.8 * sin(n * tau / 10)) for n in range(10))
    _stones(prop, polygons(lump(dice, at, 0.24) for at in ring), "#8d8479")
    prop.lines("#77502a", 0.1 * prop.size, (-0.45, -0.3, 0.45, 0.4), (-0.45, 0.4, 0.45, -0.3))
    prop.emblem("fire", 0.7, "#ff8a2b")
    prop.emblem("fire", 0.36, "#ffe27a")


_KINDS: dict[PropKind, tuple[Callable[[_Model], None], str]] = {
    "pillar": (_pillar, _STONE),
    "tree": (_tree, "#2f5429"),
    "rock": (_rock, _STONE),
    "statue": (_statue, _STONE),
    "crate": (_crate, _WOOD),
    "barrel": (_barrel, _WOOD),
    "table": (_table, _WOOD),
    "tomb": (_tomb, _STONE),
    "console": (_console, "#1f8fa3"),
    "bush": (_bush, _LEAF),
    "rubble": (_rubble, "#7b756b"),
    "campfire": (_campfire, "#ff8a2b"),
}


def draw_prop(area: MapArea, prop: Prop) -> None:
    draw, from_afar = _KINDS[prop.kind]
    model = _Model(area.painter, prop)
    if area.board.picture:
        area.trace(model.outline, "#ffb070" if prop.solid else "#c8c8c8")
    elif area.detailed and model.size > 0.01:
        draw(model)
    else:
        model.part(model.outline, from_afar, 0.1)
