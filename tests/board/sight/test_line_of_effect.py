import json
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
import shapely

from atomic_desktop.board.model.board import CHASM, Door, Prop
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.sight.culling import in_shadow
from atomic_desktop.board.sight.distance import adjacent, distance, floor_level, over_chasm
from atomic_desktop.board.sight.line_of_effect import line_of_effect, sees, verdicts
from tests.board import reference
from tests.board.maps import cluttered, drawn, square, walled

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
IN = 1 / 1024


def verdict(board, a, b, **options):
    return line_of_effect(board, Body(*a), Body(*b), **options).verdict


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
@pytest.mark.parametrize("size", [10, 101], ids=["small map", "across sectors"])
def test_cases_in_every_rotation_mirror_and_direction(case, size):
    shift = 0 if size == 10 else 28
    for swap, flip_x, flip_y in product([False, True], repeat=3):

        def turned(x, y, swap=swap, flip_x=flip_x, flip_y=flip_y):
            x, y = (10 - x if flip_x else x) + shift, (10 - y if flip_y else y) + shift
            return (y, x) if swap else (x, y)

        board = walled(*((*turned(*a), *turned(*b)) for a, b in case["walls"]), size=size)
        a, b = (
            tuple(map(int, turned(x + 0.5, y + 0.5)))
            for x, y in (case["attacker"], case["defender"])
        )
        for ends in (a, b), (b, a):
            assert verdict(board, *ends, openings=True) == case["verdict"]
            cause = line_of_effect(board, *(Body(*end) for end in ends), openings=True).cause
            assert verdict(board, *ends) == ("blocked" if cause == "opening" else case["verdict"])


@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_the_rules_worked_out_slowly(seed):
    random = Random(seed)
    offset = seed % 2 * 59
    board = cluttered(random, offset=offset).but(heights=Layer())
    spaces = list(product(range(offset, offset + 10), repeat=2))
    for _ in range(60):
        a, b = random.sample(spaces, 2)
        openings = random.random() < 0.7
        expected = reference.verdict(board, a, b, openings)
        assert verdict(board, a, b, openings=openings) == expected, (a, b)


@pytest.mark.parametrize("seed", range(12))
def test_many_verdicts_are_the_same_as_one_at_a_time(seed, monkeypatch):
    monkeypatch.setattr("atomic_desktop.board.sight.attack_lines._MANY", 20)
    random = Random(seed)
    board = cluttered(random)
    a = Body(random.randrange(8), random.randrange(8), seed % 3 + 1, random.choice([0, 0, 3]))
    options = {"reach": random.choice([None, 1, 3]), "openings": seed % 4 > 0}
    spaces = list(product(range(-1, 11), repeat=2))
    expected = [verdict(board, a, space, **options) for space in spaces]
    assert verdicts(board, a, spaces, **options) == expected
    assert verdicts(board, a, []) == []


@pytest.mark.parametrize("seed", range(10))
def test_a_line_that_is_set_aside_as_in_shadow_does_touch_a_wall(seed):
    segments = np.array([wall[:4] for wall in cluttered(Random(seed)).walls])
    walls = shapely.MultiLineString(segments.reshape(-1, 2, 2).tolist())
    centres = np.array(list(product(range(10), repeat=2))) + 0.5
    lines = [
        (origin, end)
        for origin in centres[::3]
        for end in centres[in_shadow(segments, origin, centres)]
    ]
    assert len(lines) > 100
    assert shapely.intersects(walls, shapely.linestrings(lines)).all()


def test_the_lines_join_the_outermost_corners_and_say_which_is_impeded():
    line = line_of_effect(walled((4, 0, 4, 3.4)), Body(1, 3), Body(7, 3))
    assert sorted(line.lines) == [
        ((2 - IN, 3 + IN), (7 + IN, 3 + IN), True),
        ((2 - IN, 4 - IN), (7 + IN, 4 - IN), False),
    ]
    assert (line.cause, line.from_space, line.to_space) == ("one_line", (1, 3), (7, 3))
    assert sorted(line_of_effect(walled(), Body(1, 1), Body(4, 2)).lines) == [
        ((1 + IN, 2 - IN), (4 + IN, 3 - IN), False),
        ((2 - IN, 1 + IN), (5 - IN, 2 + IN), False),
    ]
    same = line_of_effect(walled(), Body(1, 1), Body(1, 1))
    assert (same.verdict, same.lines) == ("clear", ())


@pytest.mark.parametrize("wall", [(8, 0, 8, 9), (0, 3, 9, 3), (0, 4, 9, 4)])
def test_a_wall_beside_or_behind_the_target_gives_no_cover(wall):
    assert verdict(walled(wall), (1, 3), (7, 3)) == "clear"


def test_one_clear_corner_line_is_enough_to_attack_and_to_see():
    board = walled((4, 0, 4, 3.75))
    line = line_of_effect(board, Body(1, 3), Body(7, 3))
    assert (line.verdict, line.centres_see) == ("cover", False)
    assert sees(board, Body(1, 3), Body(7, 3))


def test_an_arrow_slit_is_seen_through_and_a_doorway_is_an_opening():
    a, b = Body(1, 3), Body(7, 3)
    slit = walled((4, 0, 4, 3.375), (4, 3.625, 4, 9))
    assert line_of_effect(slit, a, b).cause == "both_lines"
    assert sees(slit, a, b)
    assert not sees(walled((4, 0, 4, 9)), a, b)
    doorway = walled((4, 0, 4, 3.3), (4, 3.7, 4, 9))
    assert line_of_effect(doorway, a, b, openings=True).cause == "opening"
    assert line_of_effect(doorway, a, b).verdict == "blocked"


@pytest.mark.parametrize("kind", ["window", "low"])
def test_windows_and_low_walls_give_cover_only_near_the_defender(kind):
    found = [verdict(walled((x, 0, x, 9, kind)), (1, 3), (7, 3)) for x in (2, 5.9, 6, 7, 8)]
    assert found == ["clear", "clear", "cover", "cover", "clear"]
    assert adjacent(walled((2, 0, 2, 9, kind)), Body(1, 3), Body(2, 3)) == (kind == "low")


@pytest.mark.parametrize("kind", ["plain", "locked", "secret"])
def test_a_door_blocks_until_it_opens(kind):
    door = Door(a=(4, 3), b=(4, 4), kind=kind)
    board = walled((4, 0, 4, 3), (4, 4, 4, 12), doors=[door])
    assert verdict(board, (3, 3), (4, 3)) == "blocked"
    assert not adjacent(board, Body(3, 3), Body(4, 3))
    assert verdict(board.but(doors=(door.but(open=True),)), (3, 3), (4, 3)) == "clear"


def test_only_solid_props_impede_and_their_insides_are_solid_where_they_overlap():
    outlines = square(3, 1, 7, 7), square(4, 2, 8, 8)
    board = walled(props=[Prop(outline=outline) for outline in outlines])
    assert verdict(board, (1, 3), (9, 3)) == "blocked"
    assert line_of_effect(board, Body(5, 4), Body(5, 5)).cause == "inside_barrier"
    assert (
        verdict(walled(props=[Prop(outline=outlines[0], solid=False)]), (1, 3), (9, 3)) == "clear"
    )


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("..1..", "clear"),
        ("..2..", "blocked"),
        ("..#..", "clear"),
        ("4.2..", "clear"),
        ("4..2.", "blocked"),
        ("33...", "blocked"),
        ("9....", "clear"),
    ],
)
def test_floor_impedes_where_it_rises_above_the_line_between_the_tops(row, expected):
    board = drawn(row)
    assert verdict(board, (0, 0), (4, 0)) == verdict(board, (4, 0), (0, 0)) == expected


@pytest.mark.parametrize("seed", range(6))
def test_floors_agree_with_points_taken_along_each_line(seed):
    random = Random(seed)
    board = drawn(*("".join(random.choices("....1235#", k=8)) for _ in range(8)))
    for _ in range(40):
        spaces = random.sample(list(product(range(8), repeat=2)), 2)
        a, b = (Body(*space, 1, random.choice([0, 0, 2])) for space in spaces)
        tops = [floor_level(board, body) + body.altitude + 1 for body in (a, b)]
        for start, end, impeded in line_of_effect(board, a, b).lines:
            x, y, level = np.linspace((*start, tops[0]), (*end, tops[1]), 20_000).T
            floors = board.heights.window(0, 0, 8, 8)
            floors[a.y, a.x] = floors[b.y, b.x] = CHASM
            assert impeded == (floors[y.astype(int), x.astype(int)] > level).any(), (a, b)


def test_height_of_fliers_and_giants_and_the_corners_of_cliffs():
    ridge = drawn("...2..", "...2..")
    assert verdict(ridge, (0, 0, 1, 1), (5, 0, 1, 1)) == "clear"
    assert verdict(ridge, (0, 0, 2), (4, 0, 2)) == "clear"
    assert verdict(walled((3, 0, 3, 12)), (0, 0, 1, 50), (5, 0, 1, 50)) == "blocked"
    assert verdict(drawn(".5", ".."), (0, 0), (1, 1)) == "cover"
    assert verdict(drawn(".5", "5."), (0, 0), (1, 1)) == "blocked"
    assert verdict(drawn(".5...", ".....", ".5..."), (0, 1), (4, 1)) == "clear"


def test_a_large_character_uses_its_best_pair_in_range():
    board = walled((3, 1, 3, 12))
    giant, target = (0, 0, 3), (3, 2)
    assert verdict(board, giant, target, reach=1) == "blocked"
    assert verdict(board, giant, target, reach=2) == "cover"
    assert verdict(board, giant, target, reach=0) == "cover"
    assert line_of_effect(board, Body(*giant), Body(*target)).from_space == (2, 0)


def test_distance_counts_size_and_height():
    board = drawn("3....##", ".....##", ".......")
    assert distance(board, Body(1, 0), Body(4, 2)) == 3
    assert distance(board, Body(0, 0), Body(1, 0)) == 3
    assert distance(board, Body(0, 0), Body(1, 0, 2)) == 2
    assert distance(board, Body(0, 0), Body(1, 0, altitude=3)) == 1
    assert distance(board, Body(4, 0), Body(5, 0, altitude=2)) == 2
    assert distance(board, Body(1, 0, 2), Body(2, 1)) == 0
    assert [floor_level(board, Body(x, 0, 2)) for x in (0, 4, 5)] == [3, 0, 0]
    assert [over_chasm(board, Body(x, 0, 2)) for x in (0, 4, 5)] == [False, False, True]


def test_large_characters_edge_to_edge_are_adjacent():
    board = walled()
    assert adjacent(board, Body(0, 0, 3), Body(3, 1, 4))
    assert adjacent(board, Body(0, 0, 2), Body(2, 2, 2))
    assert not adjacent(board, Body(0, 0, 2), Body(3, 0, 2))
    assert not adjacent(walled((3, 0, 3, 12)), Body(0, 0, 3), Body(3, 1, 4))
