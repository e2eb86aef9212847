"""Rooms that merge and cut, and stay sealed whatever is done to them."""

from random import Random

import pytest
import shapely

from atomic_desktop.board.editing.openings import add_opening
from atomic_desktop.board.editing.reshaping import move_points, straight_run
from atomic_desktop.board.editing.resizing import resized
from atomic_desktop.board.editing.rooms import add_room, cut_room
from atomic_desktop.board.editing.segments import lines, middle, segment_at
from atomic_desktop.board.editing.selection import copied, deleted, moved, pasted
from atomic_desktop.board.editing.shapes import cave, corridor, floor_of, oval, rectangle
from atomic_desktop.board.editing.walls import draw_walls
from atomic_desktop.board.model.board import Board, Material


def rooms(*boxes):
    board = Board()
    for box in boxes:
        board = add_room(board, rectangle(box))
    return board


def floor(board):
    return shapely.union_all([floor_of(room) for room in board.rooms])


def wall_length(board):
    return shapely.length(lines(list(board.walls))).sum()


def unsealed(board):
    """The floor that no exactly closed loop of walls and doors goes round."""
    noded = shapely.union_all(lines([*board.walls, *board.doors]))
    closed = shapely.union_all(shapely.get_parts(shapely.polygonize(shapely.get_parts(noded))))
    return (floor(board) - closed).area


def test_a_room_is_a_floor_and_four_walls():
    board = rooms((2, 2, 8, 6))
    assert (floor(board).area, len(board.walls), wall_length(board)) == (24, 4, 20)


def test_rooms_that_overlap_become_one():
    board = rooms((2, 2, 8, 6), (6, 2, 12, 6))
    assert (len(board.rooms), len(board.walls), wall_length(board)) == (1, 4, 28)


def test_rooms_that_touch_keep_one_wall_between_them_and_its_door():
    board = add_opening(rooms((2, 2, 8, 6)), (8, 3.5), "locked")
    board = add_room(board, rectangle((8, 2, 12, 6)))
    assert (len(board.rooms), wall_length(board)) == (2, 28 + 3)
    assert [door.kind for door in board.doors] == ["locked"]


def test_a_room_inside_another_is_walled_off():
    board = rooms((2, 2, 12, 12), (2, 2, 5, 5))
    assert (len(board.rooms), floor(board).area, wall_length(board)) == (2, 100, 46)


def test_a_corridor_opens_both_rooms_and_keeps_its_own_floor():
    board = rooms((2, 2, 6, 6), (10, 2, 14, 6))
    board = add_room(board, corridor([(4.5, 3.5), (11.5, 3.5)], 1), Material.PLANKS)
    assert wall_length(board) == 15 + 15 + 8
    assert [floor_of(r).area for r in board.rooms if r.material == Material.PLANKS] == [4]


def test_a_door_stays_in_the_mouth_of_a_corridor_but_not_in_mid_air():
    board = add_opening(rooms((2, 2, 6, 8)), (6, 4.5), "plain")
    assert add_room(board, rectangle((5, 4, 10, 5))).doors == board.doors
    assert add_room(board, rectangle((5, 3, 10, 7))).doors == ()


def test_a_cut_makes_a_hole_a_notch_or_two_rooms():
    board = rooms((2, 2, 12, 8))
    assert wall_length(cut_room(board, rectangle((4, 4, 6, 6)))) == 32 + 8
    assert wall_length(cut_room(board, rectangle((10, 0, 14, 4)))) == 32
    halves = cut_room(board, rectangle((6, 0, 8, 10)))
    assert (len(halves.rooms), len(halves.walls)) == (2, 8)
    assert cut_room(board, rectangle((20, 2, 22, 4))) is board


def test_a_room_stops_at_the_edge_of_the_map():
    board = add_room(Board(), oval((-3, -3, 5, 5)))
    assert floor(board).bounds[:2] == (0, 0) and unsealed(board) < 0.001


def test_a_stroke_digs_a_cavern_if_it_comes_round_and_else_a_tunnel():
    loop = [(4, 4), (12, 4), (12, 12), (4, 12), (4, 5)]
    assert cave(loop).contains(shapely.Point(8, 8))
    assert not cave(loop[:3]).contains(shapely.Point(9, 7))


def random_edit(board, random):
    def number(most):
        return random.randint(0, most) if random.random() < 0.7 else random.uniform(0, most)

    x, y = number(12), number(10)
    box = x, y, x + 1 + number(7), y + 1 + number(6)
    path = [(number(20), number(16)) for _ in range(random.randint(2, 4))]
    shape = random.choice(
        [rectangle(box), rectangle(box), oval(box), cave(path), corridor(path[:2], 2)]
    )
    walls, by = list(board.walls), (random.randint(-3, 3), random.randint(-3, 3))
    match random.choice("rrrrccoooowdmpsz") if board.rooms and walls else "r":
        case "r":
            return add_room(board, shape, random.choice([Material.CAVE, Material.PLANKS]))
        case "c":
            return cut_room(board, shape)
        case "o":
            kind = random.choice(["plain", "secret", "window"])
            return add_opening(board, middle(random.choice(walls)), kind)
        case "w":
            return draw_walls(board, [middle(random.choice(walls)), path[0]])
        case "d":
            return deleted(board, [random.choice([*board.doors, *board.rooms])])
        case "m":
            return moved(board, [random.choice(board.rooms)], by)[0]
        case "p":
            return pasted(board, copied(board, [random.choice(board.rooms)]), by)[0]
        case "s":
            x, y = corner = random.choice(walls).a
            return move_points(board, {corner: (max(x - 0.125, 0), max(y - 0.0625, 0))})
        case _:
            return resized(board, left=-1, right=1)


@pytest.mark.parametrize("seed", range(25))
def test_rooms_stay_sealed(seed):
    random, board = Random(seed), Board()
    for _ in range(12):
        board = random_edit(board, random)
        assert unsealed(board) < 0.05
    assert Board.model_validate_json(board.model_dump_json()) == board


def test_dragging_a_side_carries_its_door_and_the_floor():
    board = add_opening(rooms((2, 2, 8, 6)), (8, 3.5), "plain")
    board, _ = moved(board, straight_run(board, segment_at(board, (8, 5), 0.1)), (2, 0))
    assert floor(board).equals(rectangle((2, 2, 10, 6)))
    assert (middle(board.doors[0]), wall_length(board)) == ((10, 3.5), 23)


def test_dragging_a_corner_bends_the_walls_and_the_floor():
    board = move_points(rooms((2, 2, 8, 6)), {(8, 6): (10, 9)})
    assert set(board.rooms[0].outline) == {(2, 2), (8, 2), (10, 9), (2, 6)}
    assert len(board.walls) == 4 and unsealed(board) == 0


def test_deleting_a_room_leaves_its_neighbour_whole():
    board = rooms((2, 2, 8, 6), (8, 2, 12, 6))
    assert deleted(board, board.rooms[1:]) == rooms((2, 2, 8, 6))


def test_a_room_that_grows_keeps_its_place_among_the_others():
    board = rooms((0, 0, 4, 4), (10, 0, 14, 4), (20, 0, 24, 4))
    grown = add_room(board, rectangle((3, 0, 6, 4)))
    assert floor_of(grown.rooms[0]).bounds == (0, 0, 6, 4) and grown.rooms[1:] == board.rooms[1:]
