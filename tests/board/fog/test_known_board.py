from atomic_desktop.board.fog.known_board import KnownBoard
from atomic_desktop.board.model.board import Board, Room
from atomic_desktop.board.model.cells import Cells, block


def test_a_floor_that_lies_in_a_tile_and_also_runs_along_its_edge_can_be_covered_again():
    hook = Room(outline=((2, 2), (20, 2), (20, 12), (17, 12), (17, 5), (2, 5)))
    board, chart = Board(rooms=(hook,)), KnownBoard()
    assert chart.of(board, Cells().plus(block((0, 0, 6, 6)))).rooms
    assert not chart.of(board, Cells()).rooms
