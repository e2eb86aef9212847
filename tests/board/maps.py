"""Small maps for the geometry tests."""

from itertools import pairwise

from atomic_desktop.board.model.board import CHASM, Board, Door, Ground, Prop
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls


def ring(*points, kind="wall"):
    return [Wall(*a, *b, kind) for a, b in pairwise([*points, points[0]])]


def square(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def walled(*walls, size=12, **things):
    return Board(width=size, height=size, walls=Walls(Wall(*wall) for wall in walls), **things)


def drawn(*rows, walls=()):
    """A digit is a floor height, # a chasm, ^ difficult ground and ~ water."""
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    heights = {s: CHASM if m == "#" else int(m) for s, m in marks.items() if m not in ".^~"}
    grounds = {"^": Ground.DIFFICULT, "~": Ground.WATER}
    return Board(
        width=len(rows[0]),
        height=len(rows),
        heights=Layer().painted(heights),
        ground=Layer().painted({s: grounds[m] for s, m in marks.items() if m in grounds}),
        walls=Walls(Wall(*wall) for wall in walls),
    )


def cluttered(random, size=10, offset=0):
    """Some of everything. Coordinates are quarters, so that exact touches are common."""

    def near(point, spread):
        return tuple(value + random.randint(-spread, spread) / 4 for value in point)

    def point():
        return tuple(offset + random.randint(0, size * 4) / 4 for _ in "xy")

    def painted(values, count):
        patches = {}
        for _ in range(count):
            (x, y), value = map(int, point()), random.choice(values)
            across, down = range(random.randint(1, 3)), range(random.randint(1, 3))
            patches |= {(x + dx, y + dy): value for dx in across for dy in down}
        return Layer().painted(patches)

    kinds = ["wall", "wall", "window", "low"]
    return Board(
        width=offset + size,
        height=offset + size,
        walls=Walls(Wall(*(a := point()), *near(a, 10), random.choice(kinds)) for _ in range(7)),
        doors=[Door(a=(a := point()), b=near(a, 6), open=is_open) for is_open in (True, False)],
        props=[
            Prop(outline=square(x, y, x + random.randint(1, 8) / 4, y + 1), solid=solid)
            for (x, y), solid in ((point(), True), (point(), False))
        ],
        heights=painted([1, 2, 3, -2, CHASM], random.choice([0, 5])),
        ground=painted([Ground.DIFFICULT, Ground.WATER], 5),
    )
