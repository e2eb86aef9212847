from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from atomic_desktop.board.geometry.cubes import feet, meet
from atomic_desktop.board.geometry.elevation import floor_level
from atomic_desktop.board.model.board import Board, Door, Prop
from atomic_desktop.board.model.spaces import DIRECTIONS, Body
from atomic_desktop.board.movement.dijkstra import PathSearch
from atomic_desktop.board.movement.flood import flood
from atomic_desktop.board.movement.paths import (
    Mover,
    can_stand,
    nearest_free,
    reach,
    route,
    step,
)
from atomic_desktop.board.movement.pushes import Fall, push
from tests.board import reference
from tests.board.maps import cluttered, drawn, ring, square, walled

NOBODY = frozenset()
EAST = (1, 0)


def cost(board, start, goal, **options):
    body = Body(*start)
    found = route(board, Mover(body, flies=body.altitude > 0, **options), goal)
    return found and found.cost


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("nearby", [24, 2], ids=["near", "whole map"])
def test_agrees_with_a_slow_search(seed, nearby, monkeypatch):
    monkeypatch.setattr("atomic_desktop.board.movement.paths._NEARBY", nearby)
    monkeypatch.setattr("atomic_desktop.board.geometry.index.BLOCK", 128 if seed % 2 else 3)
    random = Random(seed * nearby)
    board = cluttered(random, size=8)
    spaces = list(product(range(8), repeat=2))
    shape = Body(0, 0, random.choice([1, 1, 2]), random.choice([0, 0, 0, 2]))
    mover = Mover(
        random.choice([body for body in map(shape.at, spaces) if can_stand(board, body)]),
        *(random.random() < 0.35 for _ in range(3)),
        *(frozenset(random.sample(spaces, 3)) for _ in range(2)),
        *(random.random() < 0.5 for _ in range(2)),
        flies=shape.altitude > 0 or random.random() < 0.3,
    )
    expected = reference.costs(board, mover)
    cost_of = reference.stepper(board, mover)
    for budget in 3, 100, 5, 0:
        assert reach(board, mover, budget) == {s: c for s, c in expected.items() if c <= budget}
        assert set(flood(board, mover, budget).spaces) == set(reach(board, mover, budget))
    for direction in DIRECTIONS:
        one = step(board, mover, direction)
        price, state = cost_of(reference.start(board, mover), direction) or (None, None)
        assert (one and one.cost) == (state and price + reference.last_rise(board, mover, state))
    for goal in spaces:
        found = route(board, mover, goal)
        assert (found and found.cost) == expected.get(goal)
        if found:
            total, state = 0, reference.start(board, mover)
            for (x, y), (to_x, to_y) in pairwise([mover.body.space, *found.spaces]):
                price, state = cost_of(state, (to_x - x, to_y - y))
                total += price
            rise = reference.last_rise(board, mover, state)
            assert (*state[:2], total + rise) == (goal, found.odd_diagonal, found.cost)
            if mover.flies:
                assert floor_level(board, mover.body.at(goal)) + found.altitude == state[2] + rise


@pytest.mark.parametrize("seed", range(40))
def test_a_flood_a_reach_and_a_route_agree_among_cubes(seed):
    random = Random(seed)
    board = cluttered(random, size=8)

    def anyone():
        size, altitude = random.choice([1, 1, 2]), random.choice([0, 0, 1, 3])
        return Body(random.randrange(7), random.randrange(7), size, altitude)

    body = next(body for body in iter(anyone, None) if can_stand(board, body))
    others = [other for _ in range(8) if not meet(board, body, other := anyone())]
    mover = Mover(
        body,
        climbs=random.random() < 0.5,
        flies=body.altitude > 0 or random.random() < 0.5,
        blocking=frozenset(others[:4]),
        occupying=frozenset(others[4:]),
    )
    found, stops = reach(board, mover, 12), flood(board, mover, 12)
    assert set(stops.spaces) == set(found)
    for space, price in found.items():
        way = route(board, mover, space)
        there = Body(*space, body.size, way.altitude)
        assert (way.cost, feet(board, there)) == (price, stops.height_at(space))
        assert not any(meet(board, there, other) for other in others)


def test_routes_look_straight():
    mover = Mover(Body(1, 5))
    assert route(walled(), mover, (6, 5)).spaces == tuple((x, 5) for x in range(2, 7))
    slanting = route(walled(), mover, (10, 8)).spaces
    assert [y for _, y in slanting] == [5, 6, 6, 6, 7, 7, 7, 8, 8]


def test_costs_of_ground_and_diagonals():
    board = drawn(".^~.")
    assert cost(board, (0, 0), (3, 0)) == 5
    assert cost(board, (0, 0), (3, 0), swims=True) == 4
    assert cost(board, (0, 0, 1, 1), (3, 0)) == 3
    for odd, expected in (False, [1, 3, 4, 6]), (True, [2, 3, 5, 6]):
        options = {"alternate_diagonals": True, "odd_diagonal": odd}
        assert [cost(walled(), (0, 0), (n, n), **options) for n in range(1, 5)] == expected


def test_allies_are_passed_and_enemies_are_not():
    board, between = drawn("..."), frozenset({(1, 0)})
    assert reach(board, Mover(Body(0, 0), occupied=between), 5) == {(0, 0): 0, (2, 0): 2}
    assert reach(board, Mover(Body(0, 0), blocked=between), 5) == {(0, 0): 0}
    assert step(board, Mover(Body(0, 0), occupied=between), EAST).spaces == ((1, 0),)


def test_ledges_take_a_climb_a_jump_or_wings():
    board = drawn("5321#.")
    assert cost(board, (3, 0), (1, 0)) == 2
    assert cost(board, (1, 0), (0, 0)) is cost(board, (0, 0), (1, 0)) is None
    assert cost(board, (1, 0), (0, 0), jumps=True) is None
    assert cost(board, (1, 0), (0, 0), climbs=True) == 3
    assert cost(board, (3, 0), (4, 0), climbs=True) is None
    assert route(board, Mover(Body(0, 0), jumps=True), (4, 0)).drops == (2,)
    assert cost(board, (0, 0), (5, 0), jumps=True, climbs=True) is None
    assert cost(board, (5, 0, 1, 1), (0, 0)) == 9
    assert cost(drawn(".5", "5."), (0, 0), (1, 1)) is None


def test_a_low_wall_stops_walkers_and_a_window_stops_fliers_too():
    low, window = (walled((3, 0, 3, 12, kind)) for kind in ("low", "window"))
    assert cost(low, (2, 2), (3, 2)) is cost(window, (2, 2, 1, 1), (3, 2)) is None
    assert cost(low, (2, 2, 1, 1), (3, 2)) == 1


@pytest.mark.parametrize(("start", "goal"), [((2, 2), (3, 3)), ((3, 3), (2, 2))])
def test_a_corner_is_never_cut(start, goal):
    board = walled((3, 0, 3, 3))
    direction = goal[0] - start[0], goal[1] - start[1]
    assert cost(board, start, goal) == 2
    assert step(board, Mover(Body(*start)), direction) is None
    assert push(board, Body(*start), direction, 3).stops == ()


def test_a_large_character_fits_a_corridor_of_its_own_width():
    board = walled((0, 3, 12, 3), (0, 5, 12, 5), (0, 6, 12, 6))
    assert cost(board, (0, 3, 2), (10, 3)) == cost(board, (10, 3, 2), (0, 3)) == 10
    assert not can_stand(board, Body(0, 5, 2))
    assert not can_stand(board, Body(11, 3, 2))
    assert not can_stand(walled(props=[Prop(outline=square(0.9, 0.9, 1.1, 1.1))]), Body(0, 0, 2))


@pytest.mark.parametrize(
    ("board", "body", "steps", "end"),
    [
        (drawn(".^^..."), Body(0, 0), 3, None),
        (drawn("....", walls=[(2.4, 0, 2.4, 1)]), Body(0, 0), 1, "barrier"),
        (drawn(".."), Body(0, 0), 1, "edge"),
        (drawn(".13."), Body(0, 0), 1, "ledge"),
        (drawn("43.."), Body(0, 0), 1, Fall(Body(2, 0), 3)),
        (drawn(".#.."), Body(0, 0), 0, Fall(Body(1, 0), None)),
        (drawn("....#"), Body(0, 0), 3, None),
        (drawn("..###", "..###"), Body(0, 0, 2), 1, Fall(Body(2, 0, 2), None)),
        (drawn("3#.5"), Body(0, 0, 1, 1), 2, "ledge"),
        (drawn("3#.4"), Body(0, 0, 1, 1), 3, None),
        (drawn("3#45"), Body(0, 0, 1, 1), 3, None),
        (drawn("3#4."), Body(1, 0, 1, 3), 2, "edge"),
    ],
)
def test_pushes(board, body, steps, end):
    found = push(board, body, EAST, 3, flies=body.altitude > 0)
    assert [stop.x - body.x for stop in found.stops] == list(range(1, steps + 1))
    assert found.end == end


def test_a_character_stops_a_push_even_beyond_a_ledge():
    found = push(drawn("33.."), Body(0, 0), EAST, 3, [Body(2, 0)])
    assert (found.stops, found.end) == ((Body(1, 0),), Body(2, 0))


def test_the_nearest_free_space():
    corridor = walled((0, 3, 12, 3), (0, 4, 12, 4))
    crowd = frozenset((x, 3) for x in range(4))
    assert nearest_free(corridor, Body(0, 3), NOBODY) == (0, 3)
    assert nearest_free(corridor, Body(0, 3), crowd) == (4, 3)
    assert nearest_free(corridor, Body(0, 3, 2), NOBODY) == (0, 4)
    assert nearest_free(corridor, Body(-70, 900), NOBODY) == (0, 11)
    assert nearest_free(walled((0.5, 0, 0.5, 12)), Body(0, 3), NOBODY) == (1, 3)
    assert nearest_free(drawn(".###."), Body(3, 0), NOBODY) == (4, 0)
    assert nearest_free(drawn(".#"), Body(0, 0), frozenset({(0, 0)})) is None


def test_no_path_on_a_huge_map_is_known_without_searching_it(monkeypatch):
    spread = PathSearch._spread

    def only_nearby(search):
        assert search.known < 30
        spread(search)

    door = Door(a=(250, 10), b=(250, 11))
    halves = (250, 0, 250, 10), (250, 11, 250, 500)
    board = walled(*halves, *ring(*square(100, 100, 105, 105)), size=500, doors=[door])
    opened = board.but(doors=(door.but(open=True),))
    with monkeypatch.context() as patch:
        patch.setattr(PathSearch, "_spread", only_nearby)
        assert cost(board, (99, 99), (102, 102)) is cost(board, (102, 102), (9, 9)) is None
        assert cost(board, (0, 0), (499, 499)) is None
        assert cost(opened, (0, 0), (499, 499), blocked=frozenset({(250, 10)})) is None
    assert cost(opened, (249, 60), (250, 60)) == 101


def test_a_long_route_is_the_cheapest_wherever_the_start_lies_in_its_sector():
    board = walled((100, 60, 100, 140), size=200)
    for y in 64, 95, 96, 127:
        assert cost(board, (99, y), (100, y)) == 2 * min(y - 59, 140 - y) + 1


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 70), (70, 1), (2, 70)])
def test_narrow_maps(width, height):
    board, mover = Board(width=width, height=height), Mover(Body(0, 0))
    assert route(board, mover, (width - 1, height - 1)).cost == max(width, height) - 1
    assert reach(board, replace(mover, body=Body(0, 0, 3)), 5) == {(0, 0): 0}
    assert route(board, mover, (-1, 0)) is step(board, mover, (-1, 0)) is None
