from random import Random

import numpy as np
import pytest
import shapely

from atomic_desktop.board.fog.lighting import SightSource, seen_from
from atomic_desktop.board.fog.polygon import Occluders, vision_polygon
from atomic_desktop.board.model.board import Door, Prop
from atomic_desktop.board.model.cells import FINE, Cells, block, disc, filled, unpacked
from tests.board.caves import cave, points_in, segments_of
from tests.board.maps import cluttered, ring, square, walled


def unobstructed(segments, origin, points):
    """Brute force: each line of sight against every wall."""
    walls = shapely.multilinestrings(shapely.linestrings(segments.reshape(-1, 2, 2)))
    shapely.prepare(walls)
    lines = shapely.linestrings(np.stack([np.broadcast_to(origin, points.shape), points], axis=1))
    return ~shapely.intersects(walls, lines)


def agrees(segments, origin, bounds, points):
    polygon = shapely.Polygon(vision_polygon(Occluders(segments), origin, bounds))
    inside = shapely.contains_xy(polygon, *points.T)
    assert (inside == unobstructed(segments, origin, points)).all()
    return inside.sum()


@pytest.mark.parametrize("walls", [200, 1000, 4000])
def test_a_cave_agrees_with_brute_force(walls):
    floor, random = cave(walls, seed=walls), np.random.default_rng(1)
    segments, bounds = segments_of(floor), (-99, -99, 299, 299)
    for origin in points_in(floor, 12):
        assert agrees(segments, origin, bounds, random.normal(origin, 8, (1200, 2)))


@pytest.mark.parametrize(("count", "length"), [(12, 24), (60, 16), (900, 2), (2500, 1)])
def test_walls_that_cross_touch_and_overlap_agree_with_brute_force(count, length):
    random, seen = np.random.default_rng(count), 0
    side = 10 if count < 100 else 40
    for _ in range(15):
        starts = random.integers(0, 4 * side, (count, 2))
        segments = (
            np.hstack([starts, starts + random.integers(-length, length + 1, (count, 2))]) / 4
        )
        origin = tuple(random.integers(1, side - 1, 2) + 0.5)
        if shapely.dwithin(
            shapely.linestrings(segments.reshape(-1, 2, 2)), shapely.Point(origin), 1e-6
        ).any():
            continue
        seen += agrees(segments, origin, (0, 0, side, side), random.uniform(0, side, (1000, 2)))
    assert seen > 100


def centres(width, height):
    y, x = (np.indices((height * FINE, width * FINE)) + 0.5) / FINE
    return np.column_stack([x.ravel(), y.ravel()])


def seen(board, *eyes, lights=None, dark_sight=0):
    return Cells().plus(seen_from(board, [SightSource(eye, dark_sight) for eye in eyes], lights))


def test_no_cell_is_seen_across_a_barrier():
    points = centres(10, 10)
    for seed in range(12):
        board, eye = cluttered(Random(seed)).but(props=()), (4.531713, 5.512391)
        opaque = [wall[:4] for wall in board.walls if wall.kind == "wall"]
        opaque += [(*door.a, *door.b) for door in board.doors if not door.open]
        truth, cells = unobstructed(np.array(opaque), eye, points), seen(board, eye).holds(points)
        assert (cells == truth).all()


SEALED = {
    "meeting": ring(*square(2, 2, 7, 7)),
    "crossing": [(1, 2, 8, 2), (7, 1, 7, 8), (8, 7, 1, 7), (2, 8, 2, 1)],
    "overlapping": [*ring(*square(2, 2, 7, 7)), (3, 2, 9, 2), (2, 2, 2, 5)],
    "no length": [*ring(*square(2, 2, 7, 7)), (2, 2, 2, 2), (4, 4, 4, 4)],
    "in pieces": ring((2, 2), (4.5, 2), (7, 2), (7, 4.5), (7, 7), (3, 7), (2, 7), (2, 4.5)),
    "on the border": ring(*square(0, 0, 7, 7)),
    "slanted": ring((4.5, 1), (8, 4.5), (4.5, 8), (1, 4.5)),
    "edge on": ring((2, 2), (6, 2), (6, 4.5), (7, 4.5), (7, 7), (2, 7)),
}


@pytest.mark.parametrize("walls", SEALED.values(), ids=SEALED)
def test_a_sealed_room_stays_sealed_to_sight(walls):
    board, points = walled(*walls), centres(12, 12)
    lines = shapely.union_all([shapely.LineString([w[:2], w[2:4]]) for w in walls])
    room = shapely.union_all(shapely.get_parts(shapely.polygonize([lines])))
    inside = shapely.intersects_xy(room, *points.T)
    for x, y in np.ndindex(12, 12):
        eye = x + 0.5, y + 0.5
        if not lines.intersects(shapely.Point(eye)):
            cells = seen(board, eye).holds(points)
            assert cells.any()
            assert (inside[cells] == room.contains(shapely.Point(eye))).all(), eye


def test_what_stops_sight():
    def through(*walls, **things):
        return seen(walled(*walls, **things), (1.5, 5.5)).has((9, 5))

    assert not through((5, 0, 5, 12))
    assert through((5, 0, 5, 12, "window")) and through((5, 0, 5, 12, "low"))
    assert not through(doors=[Door(a=(5, 0), b=(5, 12))])
    assert through(doors=[Door(a=(5, 0), b=(5, 12), open=True)])
    assert through(props=[Prop(outline=square(5, 5, 6, 6), solid=False)])


@pytest.mark.parametrize("turn", [1, -1])
def test_a_pillar_hides_what_is_behind_it_but_not_itself(turn):
    cells = seen(walled(props=[Prop(outline=square(5, 5, 6, 6)[::turn])]), (1.5, 5.5))
    assert cells.has((5, 5)) and not cells[6, 5]


def test_in_the_dark_only_what_is_lit_or_near_is_seen():
    board = walled((8, 0, 8, 4))
    cells = seen(
        board,
        (1.5, 1.5),
        lights=[SightSource((9.5, 1.5), 3), SightSource((4.5, 9.5), 2)],
        dark_sight=2,
    )
    assert cells.has((2, 1)) and cells.has((4, 9))
    assert not cells[5, 1]
    assert not cells[7, 1], "the wall stops the light"
    assert not cells[9, 1], "it is lit, but behind the wall"


def test_cells_are_filled_added_and_taken_away():
    outline, hole = np.array(square(-3, 1, 20, 19.5)), np.array(square(4, 4, 6, 6))
    cells = Cells().plus(filled([outline, hole], (0, 0, 18, 30)))
    assert unpacked(cells.under((0, 0, 30, 30))).sum() == (18 * 18.5 - 4) * FINE**2
    assert cells.bounds() == (0, 1, 18, 20)
    assert cells.plus(disc((10.5, 10.5), 2)) is cells
    assert cells.minus(block((0, 0, 18, 20))) == Cells()


def test_a_light_at_an_eye_shows_what_one_a_hair_away_does():
    board, eye = walled(*ring(*square(4, 4, 6, 6))), SightSource((2.5, 3.5), 1)
    other = SightSource((9.5, 8.5), 0)
    own, apart = (
        Cells().plus(seen_from(board, [eye, other], [SightSource((2.5 + hair, 3.5), 5.2)]))
        for hair in (0, 1e-9)
    )
    assert own == apart and own.has((2, 7)) and not own.has((5, 5))


@pytest.mark.parametrize("count", [0, 3, 90])
def test_the_dark_shows_what_is_both_in_line_and_lit_by_some_light(count):
    random = Random(count)

    def anywhere():
        return random.uniform(1, 149), random.uniform(1, 99)

    starts = [anywhere() for _ in range(150)]
    walls = [(x, y, x + random.uniform(-4, 4), y + random.uniform(-4, 4)) for x, y in starts]
    board, whole = walled(*walls).but(width=150, height=100), (0, 0, 150, 100)
    lights = [SightSource(anywhere(), random.choice([0, 2, 9, 30])) for _ in range(count)]
    for eye in (anywhere() for _ in range(4)):
        lit = Cells().plus(disc(eye, 2)).under(whole)
        for light in lights:
            lit |= seen(board, light.at).under(whole) & Cells().plus(disc(*light)).under(whole)
        shown = seen(board, eye, lights=lights, dark_sight=2).under(whole)
        assert shown.any() and (shown == lit & seen(board, eye).under(whole)).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("wall", [(1, 1, 3, 3), (0.5, 4, 1, 1), (1, 1, 1, 1)])
def test_a_wall_that_ends_at_the_eye_hides_nothing(wall):
    outline = vision_polygon(Occluders(np.array([wall], float)), (1, 1), (0, 0, 5, 5))
    assert shapely.Polygon(outline).area == pytest.approx(25)


def test_the_bounds_of_cells_hold_them_exactly():
    random = Random(1)
    assert Cells().bounds() is None
    for _ in range(50):
        xs, ys = (random.choices(range(70), k=4) for _ in "xy")
        cells = Cells().plus(*(block((x, y, x + 1, y + 1)) for x, y in zip(xs, ys, strict=True)))
        assert cells.bounds() == (min(xs), min(ys), max(xs) + 1, max(ys) + 1)
