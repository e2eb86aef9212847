"""The recipe for each floor."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from atomic_desktop.board.model.board import Material
from atomic_desktop.render.map.texture_tile import PERIOD, Recipe, TextureTile
from atomic_desktop.render.paint.screen_marks import faded
from atomic_desktop.render.paint.shapes import lump, polygons, segments

_SLABS = (
    [(0, 0, 1, 1)],
    [(0, 0, 1, 1)],
    [(0, 0, 1, 0.45), (0, 0.45, 1, 0.55)],
    [(0, 0, 0.55, 1), (0.55, 0, 0.45, 1)],
    [(0, 0, 0.6, 0.5), (0.6, 0, 0.4, 0.5), (0, 0.5, 1, 0.5)],
    [(0, 0, 0.45, 1), (0.45, 0, 0.55, 0.6), (0.45, 0.6, 0.55, 0.4)],
)


def bare(floor: TextureTile) -> None:
    floor.fill("#272b33")


def flagstone(floor: TextureTile) -> None:
    floor.fill("#56514a")
    for x, y in floor.cells():
        for part in floor.dice.choice(_SLABS):
            stone = floor.varied(floor.dice.choice(("#837d72", "#7f7b73", "#857c6e")), 6)
            floor.slab(QRectF(*part).translated(x, y), stone, 0.012, 0.06)
    floor.cracks(14, 4, faded("#2b2722", 110), 0.016)
    floor.clouds(7, "#2e3322", 46)
    floor.clouds(19, "black", 26)
    floor.grain(26)


def cobbles(floor: TextureTile) -> None:
    floor.fill("#45423d")
    floor.repeat(_setts)
    floor.clouds(9, "#2b2a1c", 56)
    floor.grain(20)


def _setts(floor: TextureTile) -> None:
    rows: list[list[list[tuple[float, float]]]] = [[], [], [], []]
    for x, y in floor.cells(3):
        at = x + round(y * 3) % 2 / 6, y + 1 / 6
        floor.dice.choice(rows).append(lump(floor.dice, at, 0.19, 9))
    for stones, shade in zip(rows, ("#7f7c77", "#71706f", "#877f73", "#77726a"), strict=True):
        path = polygons(stones)
        floor.draw(path.translated(-0.012, -0.016), QColor(shade).lighter(120))
        floor.draw(path, shade)


def planks(floor: TextureTile) -> None:
    floor.fill("#3a2716")
    for row in range(PERIOD * 3):
        start = floor.dice.randrange(8) / 2 + 0.25
        for length in floor.dice.sample((2, 2.5, 3.5), 3):
            box = QRectF(start % PERIOD, row / 3, length, 1 / 3)
            floor.slab(box, floor.varied("#8d6540", 10), 0.011, 0.01)
            start += length
    floor.repeat(_wood_grain)
    floor.clouds(11, "#20130a", 44)
    floor.grain(12)


def _wood_grain(floor: TextureTile) -> None:
    floor.ripples(30, faded("#3a2410", 50), 0.5, 0.012)
    grain = ((x, y, x + floor.dice.uniform(0.5, 1.6), y) for x, y in floor.places(65))
    floor.draw(segments(grain), faded("#3a2410", 56), 0.014)


def marble(floor: TextureTile) -> None:
    floor.fill("#77746f")
    for x, y in floor.cells():
        stone = floor.varied("#bdb8ad" if (x + y) % 2 else "#999b9c", 3)
        floor.slab(QRectF(x, y, 1, 1), stone, 0.008, 0)
    floor.cracks(36, 12, faded("#4c4c58", 44), 0.022)
    floor.cracks(26, 10, faded("white", 56), 0.03)
    floor.clouds(23, "#55555f", 34)


def cave(floor: TextureTile) -> None:
    floor.fill("#6a6158")
    floor.clouds(9, "#2e2a2c", 95)
    floor.clouds(21, "#9a8c78", 60)
    for shade, alpha in (("white", 12), ("black", 20)):
        shelves = polygons(lump(floor.dice, at, 0.75, 8) for at in floor.places(18))
        floor.draw(shelves, faded(shade, alpha))
    floor.cracks(26, 8, faded("#1d1917", 115), 0.02)
    floor.pebbles(floor.places(60), "#766d63", 0.03, 0.08)
    floor.grain(34)


def grass(floor: TextureTile) -> None:
    floor.fill("#597c3f")
    floor.clouds(7, "#2f5630", 85)
    floor.clouds(17, "#8c9c4a", 70)
    floor.grain(26)
    floor.repeat(_blades)
    floor.dots(floor.places(12), "#d9d6b4", 0.026)
    floor.dots(floor.places(8), "#d8bd55", 0.026)


def _blades(floor: TextureTile) -> None:
    floor.tufts(60, faded("#27451f", 120), 0.13)
    floor.tufts(60, faded("#a5c169", 110), 0.11)


def dirt(floor: TextureTile) -> None:
    floor.fill("#866b4b")
    floor.clouds(9, "#4a3622", 80)
    floor.clouds(27, "#a98d66", 70)
    floor.cracks(14, 5, faded("#382716", 70), 0.018)
    floor.pebbles(floor.places(110), "#8d7d68", 0.02, 0.06)
    floor.grain(30)


def sand(floor: TextureTile) -> None:
    floor.fill("#c5aa76")
    floor.clouds(9, "#9a7a48", 76)
    floor.repeat(_dunes)
    floor.pebbles(floor.places(18), "#a8946e", 0.02, 0.05)
    floor.grain(16)


def _dunes(floor: TextureTile) -> None:
    floor.ripples(28, faded("#7d5f30", 44), 1.2, 0.04)
    floor.ripples(22, faded("#f2e1b4", 56), 1.2, 0.035)


def snow(floor: TextureTile) -> None:
    floor.fill("#d8e0e8")
    floor.clouds(9, "#8fa6c4", 76)
    floor.clouds(25, "white", 80)
    floor.ripples(40, faded("#7f99bd", 40), 1.6, 0.06)
    floor.dots(floor.places(140), "white", 0.016)
    floor.grain(8)


def plating(floor: TextureTile) -> None:
    floor.fill("#23282e")
    for x, y in floor.cells():
        floor.slab(QRectF(x, y, 1, 1), floor.varied("#646e79", 6), 0.016)
    treads = (
        (x + 0.08, y + 0.125 - lean, x + 0.17, y + 0.125 + lean)
        for x, y in floor.cells(4)
        if (int(x) + int(y)) % 2
        for lean in [0.045 if (x + y) * 4 % 2 else -0.045]
    )
    floor.draw(segments(treads), faded("white", 36), 0.03)
    corners = [(dx, dy) for dx in (0.11, 0.89) for dy in (0.11, 0.89)]
    rivets = [(x + dx, y + dy) for x, y in floor.cells() if (x + y) % 2 == 0 for dx, dy in corners]
    floor.dots(rivets, "#363d45", 0.03)
    floor.clouds(13, "#1d1a16", 50)
    floor.grain(12)


def grating(floor: TextureTile) -> None:
    floor.fill("#151a1f")
    floor.clouds(9, "#1f5560", 90)
    for each, colour, width in ((6, "#4b555f", 0.05), (1, "#68737e", 0.14)):
        for at in (n / each for n in range(PERIOD * each)):
            floor.draw(segments([(at, 0, at, PERIOD), (0, at, PERIOD, at)]), colour, width)
    floor.clouds(15, "#1a1410", 64)


def panels(floor: TextureTile) -> None:
    floor.fill("#4d5864")
    lamps = []
    for x, y in floor.cells():
        floor.slab(QRectF(x, y, 1, 1), floor.varied("#a3afba", 3), 0.018, 0.1)
        if (kind := floor.dice.random()) < 0.22:
            floor.slab(QRectF(x + 0.2, y + 0.2, 0.6, 0.6), QColor("#929faa"), 0, 0.06)
        elif kind < 0.32:
            lamps.append((x + 0.25, y + 0.85, x + 0.75, y + 0.85))
    floor.draw(segments(lamps), "#3d5866", 0.09)
    floor.draw(segments(lamps), "#7fe6f2", 0.04)
    floor.clouds(11, "#2a3644", 30)


def water(floor: TextureTile) -> None:
    floor.fill(faded("#2a6f94", 228))
    floor.clouds(9, "#123f66", 110)
    floor.clouds(23, "#57b0c4", 56)
    floor.repeat(_waves)


def _waves(floor: TextureTile) -> None:
    floor.ripples(22, faded("#0e3554", 70), 0.8, 0.045)
    floor.ripples(32, faded("#c4ecf7", 125), 0.5, 0.026)


def rough(floor: TextureTile) -> None:
    """Difficult ground, over whatever floor is there."""
    floor.fill(faded("#21170c", 62))
    floor.repeat(_scree)


def _scree(floor: TextureTile) -> None:
    """Scatters stones in every Space, so that none is taken for plain ground."""
    floor.cracks(18, 3, faded("#20160c", 150), 0.028)
    floor.pebbles(floor.places(90), "#7d7468", 0.03, 0.07)
    dice = floor.dice
    spread = [(x + dice.random() / 2, y + dice.random() / 2) for x, y in floor.cells(2)]
    floor.pebbles(spread, "#888074", 0.07, 0.16)


def masonry(wall: TextureTile) -> None:
    wall.fill("#b3aa9a")
    wall.clouds(29, "#4f483f", 105)
    at = [n / 2 + 0.25 for n in range(PERIOD * 2)]
    joints = [(n, 0, n, PERIOD) for n in at] + [(0, n, PERIOD, n) for n in at]
    wall.draw(segments(joints), faded("#2a2622", 120), 0.025)
    wall.clouds(176, "black", 36)


def bulkhead(wall: TextureTile) -> None:
    wall.fill("#8796a6")
    wall.clouds(13, "#35424f", 80)
    wall.dots(list(wall.cells(2)), "#3a4551", 0.035)


FLOORS: dict[int, Recipe] = {
    Material.NONE: bare,
    Material.FLAGSTONE: flagstone,
    Material.COBBLES: cobbles,
    Material.PLANKS: planks,
    Material.MARBLE: marble,
    Material.CAVE: cave,
    Material.GRASS: grass,
    Material.DIRT: dirt,
    Material.SAND: sand,
    Material.SNOW: snow,
    Material.PLATING: plating,
    Material.GRATING: grating,
    Material.PANELS: panels,
}
