"""How far apart characters are, and what they stand on."""

from atomic_desktop.board.geometry.barriers import lines_between, touch
from atomic_desktop.board.geometry.elevation import floor_level, over_chasm
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.sight.attack_lines import LineResult
from atomic_desktop.board.sight.line_of_effect import distance, trace_pairs

__all__ = ["adjacent", "distance", "floor_level", "over_chasm"]


def adjacent(board: Board, a: Body, b: Body, *, openings: bool = False) -> bool:
    """Whether two bodies are within 1, with a line of effect and no window between centres."""
    if distance(board, a, b) > 1:
        return False
    neighbours = index_of(board).neighbours
    if (known := neighbours.get((a, b, openings))) is not None:
        return known
    for area, _, traced in trace_pairs(board, a, b, 1, openings):
        centre_lines = lines_between(traced.points[2, traced.outcomes <= LineResult.OPENING])
        if not touch(area.barriers.windows, centre_lines).all():
            return neighbours.keep((a, b, openings), True)
    return neighbours.keep((a, b, openings), False)
