"""Nothing leaves a sealed room, however untidily its walls were drawn."""

import math
from itertools import product
from random import Random

import pytest
import shapely

from atomic_desktop.board.model.board import Door
from atomic_desktop.board.model.spaces import DIRECTIONS, Body
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.board.movement.paths import Mover, can_stand, reach, route
from atomic_desktop.board.movement.pushes import push
from atomic_desktop.board.sight.distance import adjacent
from atomic_desktop.board.sight.line_of_effect import sees, verdicts
from tests.board.maps import ring, square, walled

SIZE = 12


def outline(random):
    if random.random() < 0.25:
        left, top = random.choice([0, 2, 2.5]), random.choice([0, 3, 3.25])
        return square(left, top, random.choice([7, 7.5]), random.choice([8, SIZE]))
    snap = random.choice([1, 2, 4, 10, 10**9])
    corners = random.choice([4, 7, 40])
    polar = [(math.tau * n / corners, random.uniform(2.5, 6)) for n in range(corners)]
    return [
        tuple(round((6 + radius * f(angle)) * snap) / snap for f in (math.cos, math.sin))
        for angle, radius in polar
    ]


def untidy(random, wall):
    def part(start, end):
        return Wall(*(a + t * (b - a) for t in (start, end) for a, b in ends))

    ends = list(zip(wall.a, wall.b, strict=True))
    return random.choice(
        [
            [wall],
            [wall, Wall(*wall.b, *wall.a)],
            [wall, part(0.25, 0.75)],
            [wall, part(0, 0), part(0.5, 0.5)],
            [part(-0.25, 1.25)],
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_no_attack_step_or_push_leaves_a_sealed_room(seed):
    random = Random(seed)
    corners = outline(random)
    doorway, *sides = ring(*corners)
    board = walled(
        *(wall for side in sides for wall in untidy(random, side)),
        size=SIZE,
        doors=[Door(a=doorway.a, b=doorway.b)],
    )
    room = shapely.Polygon(corners)
    spaces = list(product(range(SIZE), repeat=2))
    inside = [(x, y) for x, y in spaces if shapely.contains_xy(room, x + 0.5, y + 0.5)]
    outside = [space for space in spaces if space not in inside]

    for space in inside:
        assert set(verdicts(board, Body(*space), outside)) == {"blocked"}
    for _ in range(15):
        a, b = Body(*random.choice(inside)), Body(*random.choice(outside))
        assert not (sees(board, a, b) or sees(board, b, a) or adjacent(board, a, b))
        assert route(board, Mover(b), a.space) is None

    for space, size in product(inside, (1, 2)):
        body = Body(*space, size, seed % 2)
        if can_stand(board, body):
            ends = list(reach(board, Mover(body, climbs=True, jumps=True, flies=bool(seed % 2)), 2))
            for direction in DIRECTIONS:
                line = push(board, body, direction, 2, flies=bool(seed % 2))
                ends += [stop.space for stop in line.stops]
            assert {space for end in ends for space in body.at(end).spaces} <= set(inside)
