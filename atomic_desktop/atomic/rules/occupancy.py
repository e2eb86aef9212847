"""Who is in whose way."""

from collections.abc import Collection

import numpy as np

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.geometry.cubes import crowded, meet
from atomic_desktop.board.model.board import Board, Ground
from atomic_desktop.board.model.spaces import DIRECTIONS, MOST_SPACES, Body, Space
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.board.movement.paths import Mover, can_stand, nearest_free, on_map
from atomic_desktop.board.sight.distance import over_chasm
from atomic_desktop.core.commands import Refusal

_Camp = tuple[str, str, int, int]
"""A side, a status, a size and an altitude. Tokens that share these block the same movers."""


@owned_cache(4)
def _footprints(owner: Walls) -> dict[int, tuple[Token, _Camp, list[Space]]]:
    """The last footprint of each token id on a map, since few tokens change from move to move."""
    return {}


def _camps(encounter: Encounter, apart_from: int) -> list[tuple[Token, list[Space]]]:
    """One member of each camp, with the Spaces that the camp takes up, member by member."""
    camps: dict[_Camp, tuple[Token, list[Space]]] = {}
    footprints = _footprints(encounter.board.walls)
    for key, token in encounter.tokens.items():
        known = footprints.get(key)
        if known is None or known[0] is not token:
            spaces = token.body.spaces if token.takes_room else []
            camp = token.side, token.status, token.sheet.size, token.altitude
            known = footprints[key] = token, camp, spaces
        if key != apart_from:
            if found := camps.get(known[1]):
                found[1].extend(known[2])
            else:
                camps[known[1]] = token, known[2].copy()
    return list(camps.values())


def taken_spaces(encounter: Encounter, apart_from: Collection[int] = ()) -> frozenset[Space]:
    others = (t for t in encounter.tokens.values() if t.takes_room and t.id not in apart_from)
    return frozenset(space for token in others for space in token.body.spaces)


def tokens_at(encounter: Encounter, space: Space) -> list[Token]:
    """The tokens on a Space, from the top: standing before downed, then smallest, then highest.

    Those who fled or fell are among the downed, since the GM's map still draws them.
    """
    x, y = space
    here = [
        token
        for token in encounter.tokens.values()
        if 0 <= x - token.space[0] < token.sheet.size and 0 <= y - token.space[1] < token.sheet.size
    ]
    return sorted(here, key=lambda each: (not each.takes_room, each.sheet.size, -each.altitude))


def others_near(encounter: Encounter, token: Token, body: Body, radius: int) -> list[Token]:
    """The other tokens that take up room within `radius` Spaces of the body, at any height."""
    left, top, far = body.x - radius, body.y - radius, body.size + 2 * radius
    # `far` comes first, which rules out most tokens before their size is read.
    return [
        other
        for other in encounter.tokens.values()
        if far > other.space[0] - left > -other.sheet.size
        and far > other.space[1] - top > -other.sheet.size
        and other.id != token.id
        and other.takes_room
    ]


def mover_of(encounter: Encounter, token: Token, *, ashore: bool = False) -> Mover:
    """The token as pathfinding sees it. `ashore` lets a token that only swims leave the water."""
    body, flier, uneven = token.body, flies(token), bool(encounter.board.heights.tiles)
    blocked: list[Space] = []
    occupied: list[Space] = []
    blocking: list[Body] = []
    occupying: list[Body] = []
    for member, spaces in _camps(encounter, token.id):
        other, enemy = member.body, token.is_enemy(member)
        if uneven and (flier or other.altitude or body.size + other.size > 2):
            # Whether they meet depends on the floor, so the search must find out.
            (blocking if enemy else occupying).extend(map(other.at, spaces[:: other.size**2]))
        elif -other.size < other.altitude - body.altitude < body.size:
            (blocked if enemy else occupied).extend(spaces)
    types, turn = token.sheet.move_types, encounter.turn
    if keeps_to_water(token) and not ashore:
        blocked += _shore(encounter.board)
    return Mover(
        body,
        climbs="climb" in types,
        swims="swim" in types,
        blocked=frozenset(blocked),
        occupied=frozenset(occupied),
        alternate_diagonals=encounter.settings.alternate_diagonals,
        odd_diagonal=bool(turn and turn.token == token.id and turn.odd_diagonal),
        flies=flier,
        blocking=frozenset(blocking),
        occupying=frozenset(occupying),
    )


def flies(token: Token) -> bool:
    """Whether a token is conscious and has Fly, even at altitude 0, or was put in the air."""
    return token.altitude > 0 or (token.hp > 0 and "fly" in token.sheet.move_types)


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
    if not on_map(board, body):
        return Refusal(None, "That is off the map")
    if other := _occupant(encounter, token, body):
        return Refusal("occupied", f"{token.name} cannot stop on {other.name}")
    if not can_stand(board, body, flies(token) or over_chasm(board, body)):
        return Refusal("barrier", f"A barrier leaves no room for {token.name} there")
    return None


def _occupant(encounter: Encounter, token: Token, body: Body) -> Token | None:
    others = others_near(encounter, token, body, 0) if token.takes_room else []
    return next((other for other in others if meet(encounter.board, body, other.body)), None)


def free_space(encounter: Encounter, token: Token) -> Space | None:
    """The token's own Space if it can be there, or else the nearest free one."""
    board, body = encounter.board, token.body
    if can_stand(board, body, flies(token)) and not _occupant(encounter, token, body):
        return body.space
    others = others_near(encounter, token, body, MOST_SPACES) if token.takes_room else []
    taken = crowded(board, body, (other.body for other in others))
    return nearest_free(board, body, taken, flies(token))


def find_room(draft: Draft, token: Token) -> None:
    """Move the token to the nearest free Space, if it cannot be where it is."""
    board, size = draft.state.board, token.sheet.size
    x = max(min(token.space[0], board.width - size), 0)
    y = max(min(token.space[1], board.height - size), 0)
    space = free_space(draft.state, token.but(space=(x, y)))
    if space is None:
        draft.referee.enforce(Refusal("no_room", f"There is no free Space for {token.name}"))
    if (space or (x, y)) != token.space:
        draft.set_token(token.id, space=space or (x, y))
