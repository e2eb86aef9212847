from atomic_desktop.board.cells import Cells, block
from atomic_desktop.board.chart import Chart
from atomic_desktop.board.model import Board, Room


def test_a_floor_that_lies_in_a_tile_and_also_runs_along_its_edge_can_be_covered_again():
    hook = Room(outline=((2, 2), (20, 2), (20, 12), (17, 12), (17, 5), (2, 5)))
    board, chart = Board(rooms=(hook,)), Chart()
    assert chart.of(board, Cells().plus(block((0, 0, 6, 6)))).rooms
    assert not chart.of(board, Cells()).rooms
