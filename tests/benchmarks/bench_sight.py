"""Clear, Cover or blocked for every Space within 30, among 5,000 walls.

The baseline is one bare shapely array call that builds the two lines to each of those Spaces from
ready-made coordinates, and tests them against all the walls, prepared beforehand. Our walls are
prepared beforehand too, but no verdict is: `verdicts` keeps none, and it runs the code that answers
for one target. It also does the rest of the rule, such as the line between the centres.

There are three maps. In the dungeon most lines are impeded, and in the cave most are free. Doors
and props are extra work for us, which the baseline is spared.
"""

from collections.abc import Iterable
from itertools import pairwise, product
from random import Random

import numpy as np
import shapely

from atomic_desktop.board.model.board import Board, Door, Prop
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.board.sight.line_of_effect import line_of_effect, verdicts
from tests.benchmarks.harness import Figure, timed

WALLS = 5000
RANGE = 30


def dungeon() -> Board:
    """Rooms of 6 x 6, walled a Space at a time. Half the doorways have a closed door."""
    random = Random(1)
    walls, doors = [], []
    for line, room, upright in product(range(0, 139, 6), range(0, 138, 6), (True, False)):
        doorway = room + random.randrange(6)
        for n in range(room, room + 6):
            a, b = ((line, n), (line, n + 1)) if upright else ((n, line), (n + 1, line))
            if n == doorway:
                doors.append(Door(a=a, b=b, open=random.random() < 0.5))
            else:
                walls.append(Wall(*a, *b))
    return Board(width=138, height=138, walls=Walls(walls[:WALLS]), doors=tuple(doors))


def pillars() -> Board:
    random = Random(1)
    places = random.sample(list(product(range(1, 200, 2), repeat=2)), WALLS // 4)
    rings = ([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)] for x, y in places)
    walls = Walls(Wall(*a, *b) for ring in rings for a, b in pairwise(ring))
    return Board(width=200, height=200, walls=walls)


def cave() -> Board:
    """One winding outline round an open floor, with a few rocks and a door."""
    angles = np.linspace(0, 2 * np.pi, WALLS, endpoint=False)
    radii = 33 + 6 * np.sin(7 * angles) + np.sin(90 * angles)
    ring = (62 + radii * np.array([np.cos(angles), np.sin(angles)])).T.tolist()
    rocks = product(range(43, 90, 13), repeat=2)
    return Board(
        width=124,
        height=124,
        walls=Walls(Wall(*a, *b) for a, b in pairwise([*ring, ring[0]])),
        props=tuple(Prop(outline=((x, y), (x + 1.2, y), (x + 0.5, y + 1))) for x, y in rocks),
        doors=(Door(a=(70, 60), b=(70, 61)),),
    )


def figure(name: str, board: Board) -> Figure:
    assert len(board.walls) == WALLS
    attacker = Body(62, 62)
    near = range(attacker.x - RANGE, attacker.x + RANGE + 1)
    spaces = [space for space in product(near, repeat=2) if space != attacker.space]
    singly = [line_of_effect(board, attacker, Body(*space)) for space in spaces]
    assert verdicts(board, attacker, spaces) == [found.verdict for found in singly]

    ends = np.array([(line.start, line.end) for found in singly for line in found.lines])
    walls = shapely.MultiLineString([(wall.a, wall.b) for wall in board.walls])
    shapely.prepare(walls)
    ours, bare = timed(
        lambda: verdicts(board, attacker, spaces),
        lambda: shapely.intersects(walls, shapely.linestrings(ends)),
        repeat=31,
    )
    return Figure(
        f"Verdicts for {len(spaces):,} Spaces, {name}", ours, "one shapely array call", bare, 2
    )


def figures() -> Iterable[Figure]:
    yield figure("in a dungeon", dungeon())
    yield figure("among pillars", pillars())
    yield figure("in a cave", cave())
