import gc
import weakref

from atomic_desktop.board.fog.lighting import SightSource, seen_from
from atomic_desktop.board.fog.secret_doors import disguised_walls, plain_doors
from atomic_desktop.board.geometry.cache import Memo
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.geometry.room_at import enclosure
from atomic_desktop.board.model.board import Door, Label
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.board.sight.line_of_effect import line_of_effect
from tests.board.maps import walled

A, B = Body(3, 3), Body(6, 3)


def walls_round_a(board):
    return index_of(board).around(A, 5).barriers.opaque[0]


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


def test_what_is_derived_from_a_map_goes_with_it():
    board = walled((5, 0, 5, 3), doors=[Door(a=(5, 3), b=(5, 4))])
    line_of_effect(board, A, B)
    seen_from(board, [SightSource(A.centre, 5)], [SightSource(B.centre, 5)])
    enclosure(board, A.centre)
    derived = index_of(board), walls_round_a(board), disguised_walls(board), *plain_doors(board)
    watched = [weakref.ref(each) for each in (board, board.walls, *derived)]
    del board, derived
    assert [each() for each in watched] == [None] * 6


def test_a_long_history_keeps_only_the_latest_indexes():
    history = [walled((5, 0, 5, 3))]
    for n in range(100):
        history.append(history[-1].but(walls=history[-1].walls.changed([Wall(0, 1, 1, n / 10)])))
    indexes = [weakref.ref(index_of(board)) for board in history]
    assert sum(each() is not None for each in indexes) == 8
