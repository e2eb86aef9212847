from itertools import product
from random import Random

import pytest

from atomic_desktop.board.geometry.ledges import Ledge, ledges
from atomic_desktop.board.model.board import CHASM
from atomic_desktop.board.model.spaces import DIRECTIONS
from tests.board.maps import cluttered, drawn


def test_edges_are_straight_runs_and_the_border_of_the_map_is_none():
    assert set(ledges(drawn("31.#", "31.#"), (0, 0))) == {
        Ledge((1, 0), (1, 2), (1, 0), 2),
        Ledge((2, 0), (2, 2), (1, 0), 1),
        Ledge((3, 0), (3, 2), (1, 0), None),
    }
    assert ledges(drawn("33", "33"), (0, 0)) == ledges(drawn(".."), (0, 0)) == ()


@pytest.mark.parametrize("seed", range(12))
def test_every_change_of_height_is_found_once_across_regions(seed):
    board = cluttered(Random(seed), size=8, offset=12)
    spaces = set(product(range(20), repeat=2))
    expected = []
    for (x, y), (dx, dy) in product(spaces, DIRECTIONS[:4]):
        high, low = board.heights[x, y], board.heights[x + dx, y + dy]
        if (x + dx, y + dy) in spaces and high > low:
            middle = x + 0.5 + dx / 2, y + 0.5 + dy / 2
            expected.append((middle, (dx, dy), None if low == CHASM else high - low))
    found = [
        ((x1 + (n + 0.5) * (x2 > x1), y1 + (n + 0.5) * (y2 > y1)), down, drop)
        for region in product(range(-1, 3), repeat=2)
        for (x1, y1), (x2, y2), down, drop in ledges(board, region)
        for n in range(int(x2 - x1 + y2 - y1))
    ]
    assert sorted(found) == sorted(expected)
