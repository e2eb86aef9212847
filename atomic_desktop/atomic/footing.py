"""Who is in whose way."""

from collections.abc import Collection

import numpy as np

from atomic_desktop.atomic.draft import Draft
from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.token import Token
from atomic_desktop.board.measure import over_chasm
from atomic_desktop.board.model import Board, Ground
from atomic_desktop.board.paths import Mover, can_stand, nearest_free
from atomic_desktop.board.spaces import DIRECTIONS, Body, Space
from atomic_desktop.core.commands import Refusal

_Camp = tuple[str, str]
"""A side and a status: all in one camp are enemies of the same tokens."""
_footprints: dict[int, tuple[Token, _Camp, list[Space]]] = {}
"""The last that was worked out under each id, since few tokens change from move to move."""


def _camps(encounter: Encounter, apart_from: Collection[int]) -> list[tuple[Token, list[Space]]]:
    """One member of each camp, with the Spaces that the camp takes up."""
    camps: dict[_Camp, tuple[Token, list[Space]]] = {}
    for key, token in encounter.tokens.items():
        known = _footprints.get(key)
        if known is None or known[0] is not token:
            spaces = token.body.spaces if token.takes_room else []
            known = _footprints[key] = token, (token.side, token.status), spaces
        if key not in apart_from:
            if known[1] not in camps:
                camps[known[1]] = token, []
            camps[known[1]][1].extend(known[2])
    return list(camps.values())


def taken_spaces(encounter: Encounter, apart_from: Collection[int] = ()) -> frozenset[Space]:
    return frozenset().union(*(spaces for _, spaces in _camps(encounter, apart_from)))


def mover_of(encounter: Encounter, token: Token, *, ashore: bool = False) -> Mover:
    """`ashore` lets a token that only swims leave the water."""
    blocked: list[Space] = []
    occupied: list[Space] = []
    for member, spaces in _camps(encounter, (token.id,)):
        (blocked if token.is_enemy(member) else occupied).extend(spaces)
    types, turn = token.sheet.move_types, encounter.turn
    if keeps_to_water(token) and not ashore:
        blocked += _shore(encounter.board)
    return Mover(
        token.body,
        climbs="climb" in types or "fly" in types,
        swims="swim" in types,
        blocked=frozenset(blocked),
        occupied=frozenset(occupied),
        alternate_diagonals=encounter.settings.alternate_diagonals,
        odd_diagonal=bool(turn and turn.token == token.id and turn.odd_diagonal),
    )


def keeps_to_water(token: Token) -> bool:
    return set(token.sheet.move_types) == {"swim"}


def _shore(board: Board) -> list[Space]:
    """The dry Spaces that touch water."""
    width, height = board.width, board.height
    water = board.ground.window(-1, -1, width + 2, height + 2) == Ground.WATER
    beside = [water[1 + y : 1 + y + height, 1 + x : 1 + x + width] for x, y in DIRECTIONS]
    dry = np.any(beside, axis=0) & ~water[1:-1, 1:-1]
    return [(x, y) for y, x in np.argwhere(dry).tolist()]


def stop_refusal(encounter: Encounter, token: Token, body: Body) -> Refusal | None:
    """Why the token cannot stop there. A chasm is no reason: one can jump into it."""
    board = encounter.board
    if not (0 <= body.x <= board.width - body.size and 0 <= body.y <= board.height - body.size):
        return Refusal(None, "That is off the map")
    right, bottom = body.x + body.size, body.y + body.size
    for other in encounter.tokens.values():
        x, y = other.space
        near = x < right and y < bottom and max(body.x - x, body.y - y) < other.sheet.size
        if near and other.id != token.id and other.takes_room and token.takes_room:
            return Refusal("occupied", f"{token.name} cannot stop on {other.name}")
    if not can_stand(board, body._replace(altitude=1) if over_chasm(board, body) else body):
        return Refusal("barrier", f"A barrier leaves no room for {token.name} there")
    return None


def find_room(draft: Draft, token: Token) -> None:
    """Move the token to the nearest free Space, if it cannot be where it is."""
    board, size = draft.now.board, token.sheet.size
    x = max(min(token.space[0], board.width - size), 0)
    y = max(min(token.space[1], board.height - size), 0)
    taken = taken_spaces(draft.now, (token.id,)) if token.takes_room else frozenset()
    space = nearest_free(board, token.body.at((x, y)), taken)
    if space is None:
        draft.referee.enforce(Refusal("no_room", f"There is no free Space for {token.name}"))
    if (space or (x, y)) != token.space:
        draft.set_token(token.id, space=space or (x, y))
