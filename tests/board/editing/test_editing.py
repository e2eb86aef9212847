"""Walls, openings, paint, selections and resizing."""

from random import Random

import pytest
import shapely

from atomic_desktop.board.editing import EditError, walls
from atomic_desktop.board.editing.objects import everything, swapped, thing_at
from atomic_desktop.board.editing.openings import add_opening, slide
from atomic_desktop.board.editing.painting import brushed, covered, fill, flooded, paint
from atomic_desktop.board.editing.props import footprint, prop_in, stretched
from atomic_desktop.board.editing.resizing import resized
from atomic_desktop.board.editing.rooms import add_room
from atomic_desktop.board.editing.segments import joints, middle
from atomic_desktop.board.editing.selection import copied, deleted, moved, pasted, with_kind
from atomic_desktop.board.editing.shapes import oval, rectangle
from atomic_desktop.board.editing.snapping import dragged_box, snap
from atomic_desktop.board.editing.walls import draw_walls
from atomic_desktop.board.model.board import CHASM, Board, Label, Material, Patch, Picture
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob

ROOM = add_room(Board(), rectangle((2, 2, 8, 6)))
TOWER = add_room(Board(), oval((2, 2, 8, 8)))
WEDGE = draw_walls(Board(), [(2, 2), (9, 5), (3, 9), (2, 2)])


def loose_ends(board):
    return [at for at, met in joints([*board.walls, *board.doors]).items() if len(met) == 1]


def test_a_wall_that_ends_on_a_slanting_one_shares_a_point_with_it():
    board = draw_walls(WEDGE, [(2 + 7 / 3, 3), (3, 9)])
    assert len(board.walls) == 5 and loose_ends(board) == []


def test_walls_along_one_line_become_one():
    board = draw_walls(draw_walls(Board(), [(1, 1), (5, 1)]), [(3, 1), (9, 1)])
    assert list(board.walls) == [Wall(1, 1, 9, 1)]


def test_a_wall_of_no_length_changes_nothing():
    assert draw_walls(ROOM, [(4, 4), (4, 4)]) is ROOM


@pytest.mark.parametrize(
    ("at", "to", "ends"),
    [
        ((4.3, 2.1), None, [(4, 2), (5, 2)]),
        ((8, 5.99), None, [(8, 5), (8, 6)]),
        ((3.5, 6), (5.5, 6.2), [(3, 6), (6, 6)]),
        ((2, 2), (4, 2), [(2, 2), (4, 2)]),
        ((2, 2), (2, 4), [(2, 2), (2, 4)]),
        ((2, 5.5), (2, -9), [(2, 2), (2, 6)]),
    ],
)
def test_a_door_takes_whole_spaces_of_a_wall_on_the_grid(at, to, ends):
    board = add_opening(ROOM, at, "plain", to)
    assert [[door.a, door.b] for door in board.doors] == [ends]
    assert loose_ends(board) == []


@pytest.mark.parametrize("kind", ["plain", "locked", "secret", "window", "low"])
@pytest.mark.parametrize(("board", "at"), [(ROOM, (4.5, 2)), (WEDGE, (5.5, 3.5)), (TOWER, (7, 7))])
def test_an_opening_leaves_no_gap_and_deleting_it_heals_the_wall(board, at, kind):
    cut = add_opening(board, at, kind)
    openings = [each for each in (*cut.walls, *cut.doors) if each.kind == kind]
    assert openings and loose_ends(cut) == []
    healed = deleted(cut, openings)
    assert loose_ends(healed) == [] and healed.doors == ()
    assert {wall.kind for wall in healed.walls} == {"wall"}
    assert board is TOWER or healed == board


def test_deleting_a_door_that_stands_alone_leaves_nothing():
    board = draw_walls(Board(), [(3, 3), (4, 3)], "plain")
    assert deleted(board, board.doors) == Board()


def test_deleting_every_wall_and_door_leaves_none():
    board = add_opening(ROOM, (4.5, 2), "plain")
    assert everything(deleted(board, [*board.walls, *board.doors])) == list(ROOM.rooms)


def test_a_door_slides_to_another_wall_and_stays_open():
    board = add_opening(ROOM, (4.5, 2), "secret")
    board = board.but(doors=(board.doors[0].but(open=True),))
    board, at = slide(board, board.doors[0], (8.2, 4.4))
    assert at == (8, 4.5) and len(board.walls) == 5
    assert [(middle(d), d.kind, d.open) for d in board.doors] == [(at, "secret", True)]


def test_a_door_becomes_a_window_and_back():
    board = add_opening(ROOM, (4.5, 2), "plain")
    glazed, things = with_kind(board, board.doors, "window")
    assert glazed.doors == () and Wall(4, 2, 5, 2, "window") in list(glazed.walls)
    assert with_kind(glazed, things, "plain")[0] == board


def test_a_fast_brush_skips_no_space_and_stays_on_the_map():
    assert brushed(ROOM, (-3.5, 1.5), (3.5, 1.5)).spaces == [(x, 1) for x in range(4)]
    sizes = [len(brushed(ROOM, (9.5, 9.5), (9.5, 9.5), size).spaces) for size in (1, 2, 3)]
    assert sizes == [1, 4, 9]
    assert paint(ROOM, "heights", brushed(ROOM, (-9, -9), (-8, -8)), 2) is ROOM


def test_fill_stops_at_walls_doors_and_other_values():
    board = add_opening(ROOM, (4.5, 2), "plain")
    board = paint(board, "heights", covered(board, rectangle((6, 0, 7, 9))), CHASM)
    filled = fill(board, "heights", (3, 3), 2)
    assert (filled.heights.window(0, 0, 30, 20) == 2).sum() == 16
    assert fill(board, "heights", (-1, 3), 2) is board


@pytest.mark.parametrize("line", [[(0, 0), (20, 20)], [(0, 20), (20, 0)], [(0, 4.5), (20, 4.5)]])
def test_fill_does_not_leak_through_a_wall_on_the_centres(line):
    board = draw_walls(Board(width=20, height=20), line)
    assert not flooded(board, "ground", (2, 0)).mask[19, 10]


def test_filling_a_round_room_changes_its_own_floor():
    board = fill(TOWER, "materials", (5, 5), Material.MARBLE)
    assert board.rooms[0].material == Material.MARBLE and not board.materials.tiles


def test_a_new_room_shows_its_own_floor_over_painted_ground():
    board = add_room(fill(Board(), "materials", (0, 0), Material.DIRT), rectangle((2, 2, 8, 6)))
    assert (board.materials[3, 3], board.materials[1, 3]) == (0, Material.DIRT)


def furnished():
    board = add_opening(ROOM, (4.5, 2), "locked")
    board = paint(board, "heights", covered(board, rectangle((2, 2, 4, 4))), 2)
    return swapped(board, add=[prop_in((5, 4, 6, 5)), Label(at=(5, 3), text="Hall")])


def test_a_room_moves_with_all_that_is_in_it():
    board = furnished()
    after, things = moved(board, board.rooms, (10, 3))
    assert things == list(after.rooms)
    assert (after.heights[12, 5], after.heights[2, 2], after.labels[0].at) == (2, 0, (15, 6))
    assert set(everything(moved(after, things, (-10, -3))[0])) >= {*board.walls, *board.props}


def test_a_copy_survives_the_clipboard_and_stops_at_the_edge():
    board = furnished()
    clip = Board.model_validate_json(copied(board, board.rooms).model_dump_json())
    after, _ = pasted(board, clip, (99, 0))
    assert [middle(door) for door in after.doors] == [(4.5, 2), (26.5, 2)]
    assert (len(after.props), after.heights[24, 2]) == (2, 2)
    with pytest.raises(EditError, match="6 × 4"):
        pasted(Board(width=5, height=5), clip, (0, 0))


def test_a_copied_room_gets_its_share_of_a_wall_that_runs_on():
    board = add_room(ROOM, rectangle((7, 2, 12, 6)), Material.PLANKS)
    clip = copied(board, [room for room in board.rooms if room.material == Material.PLANKS])
    assert len(clip.walls) == 4 and loose_ends(clip) == []


def test_the_small_are_picked_before_the_large():
    board = furnished()
    picked = [thing_at(board, at, 0.2) for at in [(4.5, 2.1), (5.5, 4.5), (7, 5), (20, 9)]]
    assert picked == [board.doors[0], board.props[0], board.rooms[0], None]


def test_a_prop_stretches():
    table = stretched(prop_in((1, 1, 2, 2), "table"), (1, 1, 4, 2))
    assert footprint(table) == pytest.approx((1, 1, 4, 2), abs=0.001)


def test_growing_at_the_left_and_top_moves_everything():
    patch = Patch(at=(1, 1), size=(1, 1), source=(3, 3))
    picture = Picture(blob=Blob.of(b""), width=9, height=9, pixels_per_space=1, patches=(patch,))
    board = furnished().but(picture=picture)
    grown = resized(board, left=17, top=1, bottom=2)
    assert (grown.width, grown.height, grown.picture.origin) == (47, 23, (17, 1))
    assert (grown.heights[19, 3], middle(grown.doors[0])) == (2, (21.5, 3))
    assert grown.picture.patches == (patch.but(at=(18, 2), source=(20, 4)),)
    assert resized(grown, left=-17, top=-1, bottom=-2) == board


def test_cropping_through_a_room_walls_it_off():
    board = resized(furnished(), right=-26)
    assert loose_ends(board) == [] and board.doors == board.props == board.labels == ()
    assert max(wall.x2 for wall in board.walls) == 4


def test_the_limits_are_named(monkeypatch):
    with pytest.raises(EditError, match="500"):
        resized(ROOM, right=471)
    monkeypatch.setattr(walls, "MOST_WALLS", 4)
    with pytest.raises(EditError, match="at most 4 walls"):
        draw_walls(ROOM, [(10, 10), (11, 10)])


def test_an_edit_leaves_other_regions_as_they_were():
    many = Walls(Wall(x, y, x + 1, y) for x in range(0, 96, 2) for y in range(0, 96, 2))
    board = fill(Board(width=96, height=96, walls=many), "ground", (0, 0), 1)
    after = add_room(draw_walls(board, [(3, 3), (6, 5)]), rectangle((8, 8, 12, 12)))
    after = paint(after, "ground", brushed(after, (3, 3), (6, 5)), 2)
    assert [r for r, it in after.walls.pieces.items() if it is not many.pieces[r]] == [(0, 0)]
    assert [r for r, it in after.ground.tiles.items() if it is not board.ground.tiles[r]] == [
        (0, 0)
    ]


def test_snapping():
    board = draw_walls(WEDGE, [(12.3, 3.4), (14.5, 3.5)])
    assert snap(board, (20.3, 7.6), 0.2) == (20, 8)
    assert snap(board, (20.25, 7.5), 0.2, free=True) == (20.25, 7.5)
    assert snap(board, (14.6, 3.6), 0.2) == (14.5, 3.5)
    assert snap(board, (5.5, 3.5), 0.2) == (5.5, 3.5)
    assert snap(board, (-4, 99), 0.2) == (0, 20)
    assert dragged_box(board, (2.1, 1.9), (5.9, 4.1)) == (2, 2, 6, 4)
    assert dragged_box(board, (5.5, 3.5), (2.5, 2.5)) == (2, 2, 6, 4)


@pytest.mark.parametrize("seed", range(8))
def test_fill_reaches_what_a_walk_from_centre_to_centre_reaches(seed):
    random, board = Random(seed), Board(width=12, height=9)
    for _ in range(7):
        board = draw_walls(board, [(random.uniform(-1, 13), random.uniform(-1, 10)) for _ in "ab"])
    spaces = [(x, y) for x in range(12) for y in range(9)]
    board = board.but(ground=board.ground.painted(dict.fromkeys(random.sample(spaces, 20), 1)))
    barriers = shapely.MultiLineString([(wall.a, wall.b) for wall in board.walls])
    found = [start := random.choice(spaces)]
    for x, y in found:
        for to in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}.intersection(spaces):
            step = shapely.LineString([(x + 0.5, y + 0.5), (to[0] + 0.5, to[1] + 0.5)])
            alike = board.ground[to] == board.ground[start]
            if alike and to not in found and not step.intersects(barriers):
                found.append(to)
    assert set(flooded(board, "ground", start).spaces) == set(found)


def test_walls_that_are_moved_join_only_what_they_land_on():
    board = draw_walls(draw_walls(Board(), [(1, 1), (4, 1)]), [(6, 0), (6, 5)])
    clear, (wall,) = moved(board, [Wall(1, 1, 4, 1)], (1, 0))
    assert set(clear.walls) == {wall, Wall(6, 0, 6, 5)} and wall == Wall(2, 1, 5, 1)
    joined, _ = moved(clear, [wall], (1, 0))
    assert set(joined.walls) == {Wall(3, 1, 6, 1), Wall(6, 0, 6, 1), Wall(6, 1, 6, 5)}


def test_pasted_walls_join_those_that_they_meet_and_keep_their_own_corners():
    board = draw_walls(draw_walls(Board(), [(1, 1), (3, 1), (3, 3), (1, 3)]), [(6, 0), (6, 2)])
    clip = copied(board, [wall for wall in board.walls if wall.x1 < 6])
    new = set(pasted(board, clip, (5, 0))[0].walls) - set(board.walls)
    assert {wall[:4] for wall in new} == {
        (6, 0, 6, 1), (6, 1, 6, 2), (6, 1, 8, 1), (8, 1, 8, 3), (6, 3, 8, 3),
    }  # fmt: skip
