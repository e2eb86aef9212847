"""What the other creatures on the map do to an attack: Cover and Flanking."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.geometry.cubes import feet, meet
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.sight.distance import adjacent

_SLACK = 1e-9


def are_adjacent(encounter: Encounter, a: Body, b: Body) -> bool:
    near = -b.size <= b.x - a.x <= a.size and -b.size <= b.y - a.y <= a.size
    return near and adjacent(encounter.board, a, b, openings=encounter.settings.openings_give_cover)


def covering_creature(
    encounter: Encounter, origin: Body, target: Token, attacker: int
) -> Token | None:
    board, body = encounter.board, target.body
    if not encounter.settings.creature_cover or are_adjacent(encounter, origin, body):
        return None
    left, right = min(origin.x, body.x), max(origin.x + origin.size, body.x + body.size)
    for other in encounter.tokens.values():
        if (
            left - other.sheet.size < other.space[0] < right
            and other.id not in (attacker, target.id)
            and other.standing
            and other.hiding is None
            and _crossing(origin, body, other.body, board) is not None
            and not meet(board, other.body, origin)
        ):
            return other
    return None


def flanking_ally(encounter: Encounter, attacker: Token, target: Token) -> Token | None:
    own, body = attacker.body, target.body
    if not are_adjacent(encounter, own, body):
        return None
    for ally in encounter.tokens.values():
        if (
            ally.side == attacker.side
            and ally.id not in (attacker.id, target.id)
            and ally.standing
            and are_adjacent(encounter, ally.body, body)
            and (span := _crossing(own, ally.body, body))
            and max(span) > body.size - _SLACK
        ):
            return ally
    return None


def _crossing(
    a: Body, b: Body, square: Body, board: Board | None = None
) -> tuple[float, float] | None:
    """How far the line between two centres runs in x and y inside a square, if it enters it.

    With a board, heights count too, and the square is a cube.
    """
    (x, y), (x2, y2) = a.centre, b.centre
    axes = [(x, x2 - x, square.x), (y, y2 - y, square.y)]
    if board:
        z, z2 = (feet(board, body) + body.size / 2 for body in (a, b))
        axes.append((z, z2 - z, feet(board, square)))
    enter, leave = 0.0, 1.0
    for start, run, low in axes:
        if run:
            first, second = (low - start) / run, (low + square.size - start) / run
            enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
        elif not low < start < low + square.size:
            return None
    inside = leave - enter
    return (abs(x2 - x) * inside, abs(y2 - y) * inside) if inside > _SLACK else None
