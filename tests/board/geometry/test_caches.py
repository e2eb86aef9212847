import gc
import weakref

from atomic_desktop.board.geometry.cache import Memo
from atomic_desktop.board.geometry.index import terrain_of
from atomic_desktop.board.model.board import Door, Label
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.board.sight.line_of_effect import line_of_effect
from tests.board.maps import walled

A, B = Body(3, 3), Body(6, 3)


def walls_round_a(board):
    return terrain_of(board).around(A, 5).barriers.opaque[0]


def test_a_door_or_a_far_wall_leaves_the_prepared_walls_alone():
    door = Door(a=(5, 3), b=(5, 4))
    board = walled((5, 0, 5, 3), (5, 4, 5, 9), size=500, doors=[door])
    prepared = walls_round_a(board)
    assert walls_round_a(board.but(doors=(door.but(open=True),))) is prepared
    assert walls_round_a(board.but(walls=board.walls.changed([Wall(90, 9, 91, 9)]))) is prepared
    assert walls_round_a(board.but(walls=board.walls.changed([Wall(9, 9, 8, 9)]))) is not prepared


def test_answers_outlive_edits_that_geometry_ignores():
    board = walled((5, 0, 5, 3))
    labelled = board.but(labels=(Label(at=(1, 1), text="Hall"),))
    assert line_of_effect(board, A, B) is line_of_effect(labelled, A, B)


def test_old_maps_are_let_go():
    board = walled((5, 0, 5, 3))
    line_of_effect(board, A, B)
    watched = [weakref.ref(thing) for thing in (board, board.walls, walls_round_a(board))]
    for n in range(60):
        board = walled((5, 0, 5, n))
        line_of_effect(board, A, B)
    gc.collect()
    assert [thing() for thing in watched] == [None] * 3


def test_a_full_memo_keeps_the_newest():
    memo = Memo(4)
    for n in range(99):
        memo.keep(n, n)
    assert list(memo) == [96, 97, 98]
