"""A flier's altitude after a Move, and the altitudes that are worth trying."""

from collections.abc import Iterable

from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.commands.movement import SetAltitude
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.occupancy import flies, mover_of
from atomic_desktop.board.geometry.cubes import at_height, feet
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.movement.paths import route
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.forecast.policy.knowledge import placed


def arrival_at(encounter: Encounter, me: Token, space: Space) -> tuple[Token, SetAltitude | None]:
    """The token after a Move to `space`, and the descent to follow if it has left high ground."""
    there = me.but(space=space)
    if not (encounter.board.heights.tiles and flies(me)):
        return there, None
    if encounter.markers:
        # The way round a hazard may end at another altitude.
        way = plan_move(encounter, me, space, careful=True).route
    else:
        way = route(encounter.board, mover_of(encounter, me), space)
    there = there.but(altitude=way.altitude) if way else there
    if there.altitude > me.altitude:
        down = SetAltitude(me.id, me.altitude)
        if isinstance(resolve(placed(encounter, there), down), Done):
            return there.but(altitude=me.altitude), down
    return there, None


def level_with(board: Board, me: Token, foe: Token) -> int:
    """The altitude that brings `me` as near to the foe's height as an attack needs."""
    low, own = feet(board, foe.body), feet(board, me.body)
    height = low if own > low else max(own, low - me.sheet.size)
    return at_height(board, me.body, height).altitude


def altitudes_to_try(board: Board, me: Token, foes: Iterable[Token], left: int) -> list[int]:
    """The altitudes that bring `me` nearer to a foe's height, with `left` Spaces of Move."""
    levels = (level_with(board, me, foe) for foe in foes)
    found = dict.fromkeys(min(level, me.altitude + left) for level in levels)
    return [altitude for altitude in found if altitude != me.altitude]
