"""Where a token can go, and what a Move would cost. Previews and commands share it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import cost_refusals, move_left
from atomic_desktop.atomic.rules.occupancy import (
    keeps_to_water,
    mover_of,
    stop_refusal,
)
from atomic_desktop.atomic.rules.traps.hazards import (
    FREE_DETOUR,
    bodies_along,
    hazards,
    met_on,
    round_hazards,
)
from atomic_desktop.board.model.board import Ground
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.movement.blocking_door import opening_between
from atomic_desktop.board.movement.flood import flood
from atomic_desktop.board.movement.paths import (
    Mover,
    Route,
    reach,
    route,
    step,
)
from atomic_desktop.board.sight.distance import over_chasm
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.text import counted

_FAR = 40
"""With more Move than this, a flood fill is quicker than a search."""


@dataclass(frozen=True)
class MovePlan:
    goal: Space
    route: Route | None
    left: int | None
    """The Move left before this move, or None where no budget applies."""
    refusals: tuple[Refusal, ...]
    into_chasm: bool = False
    hazards: tuple[Marker, ...] = ()
    """The harmful areas on the route that the mover's side knows of."""

    @property
    def jump(self) -> str:
        """The jump that this move includes, in words, or nothing."""
        if self.into_chasm:
            return "into the chasm"
        drops = self.route.drops if self.route else ()
        return f"down {counted(sum(drops), 'Space')}" if drops else ""


def reachable(encounter: Encounter, token: Token) -> dict[Space, int]:
    """Where the Move that is left can end, with the cost. Empty where no budget applies."""
    left = move_left(encounter, token)
    if left is None:
        return {}
    spaces = reach(encounter.board, mover_of(encounter, token), left)
    if token.sheet.move_types and not keeps_to_water(token):
        return spaces
    return {s: cost for s, cost in spaces.items() if not _move_type_refusal(encounter, token, s)}


def within_move(encounter: Encounter, token: Token) -> SpaceMask:
    """The Spaces of `reachable`, however great the Speed."""
    left = move_left(encounter, token) or 0
    if left > _FAR and token.sheet.move_types and not keeps_to_water(token):
        return flood(encounter.board, mover_of(encounter, token), left).spaces
    return SpaceMask.of(reachable(encounter, token))


def plan_move(
    encounter: Encounter,
    token: Token,
    goal: Space,
    *,
    straight: bool = False,
    careful: bool = False,
) -> MovePlan:
    """The route and the refusals of a Move. `straight` allows only a line, as an arrow key does.

    The route goes round known hazards if that costs no more, or with `careful` if the Move allows.
    """
    board, body, stranded = (
        encounter.board,
        token.body.at(goal),
        _move_type_refusal(encounter, token, goal),
    )
    mover = mover_of(encounter, token, ashore=stranded is not None)

    left = move_left(encounter, token)

    def most(cheapest: Route) -> int:
        if left is None:
            return cheapest.cost + FREE_DETOUR
        return max(left, cheapest.cost) if careful else cheapest.cost

    def find(mover: Mover) -> Route | None:
        if straight:
            return _straight(encounter, mover, goal)
        return round_hazards(encounter, token, mover, partial(route, board, goal=goal), most)

    way = None
    if mover.flies and board.heights.tiles:
        # A flier's altitude on arrival depends on the route.
        way = find(mover)
        if flight := way or find(Mover(token.body, flies=True)):
            body = body._replace(altitude=flight.altitude)
    refusals = cost_refusals(encounter, token, "move")
    no_stop = stop_refusal(encounter, token, body)
    refusals += filter(None, (no_stop, stranded))
    if no_stop and no_stop.rule is None:
        return MovePlan(goal, None, left, tuple(refusals))
    into_chasm = not mover.flies and over_chasm(board, body)
    if no_stop and no_stop.rule == "barrier":
        return MovePlan(goal, None, left, tuple(refusals), into_chasm)

    # An override lifts one rule: the way there, its cost and any fall still count.
    if no_stop:
        mover = replace(
            mover,
            blocked=mover.blocked.difference(body.spaces),
            blocking=frozenset(other for other in mover.blocking if not other.overlaps(body)),
            occupied=frozenset(),
            occupying=frozenset(),
        )
    way, ledges = way or find(mover), bool(board.heights.tiles) and not mover.flies
    if ledges and (way is None or (left is not None and way.cost > left)):
        jump = find(replace(mover, jumps=True))
        if jump and (way is None or (left is not None and jump.cost <= left)):
            way = jump
    if way is None and ledges and (way := find(replace(mover, climbs=True))):
        reason = "Going up a ledge takes Climb or Fly, or your leave after an Athletics check"
        refusals.append(Refusal("ledge", reason))
    if way is None and (way := find(replace(mover, blocked=frozenset(), blocking=frozenset()))):
        dry = next(
            filter(None, (_move_type_refusal(encounter, token, space) for space in way.spaces)),
            None,
        )
        refusals.append((None if stranded else dry) or through_enemies(token))
    if way is None:
        what = opening_between(board, token.body.centre, body.centre)
        reason = f"No path: {what} is in the way" if what else "No path"
        barrier = f"{what.capitalize() or 'A barrier'} is in the way"
        refusals.append(Refusal("path", barrier if straight else reason))
    elif left is not None and way.cost > left:
        refusals.append(too_far(token, left, way.cost))
    known = hazards(encounter, token)
    met = met_on(known, bodies_along(encounter, token, way)) if known and way else ()
    return MovePlan(goal, way, left, tuple(refusals), into_chasm, tuple(met))


def through_enemies(token: Token) -> Refusal:
    return Refusal("enemies", f"{token.name} cannot pass through enemies")


def too_far(token: Token, left: int, cost: int) -> Refusal:
    has = f"{counted(left, 'Space')} of Move" if left else "no Move"
    return Refusal("move", f"{token.name} has {has} left, and that takes {cost}")


def _move_type_refusal(encounter: Encounter, token: Token, goal: Space) -> Refusal | None:
    if keeps_to_water(token):
        ground = encounter.board.ground
        if all(ground[space] == Ground.WATER for space in token.body.at(goal).spaces):
            return None
    elif token.sheet.move_types:
        return None
    return Refusal("move_type", f"{token.name} has no Move Type for that ground")


def _straight(encounter: Encounter, mover: Mover, goal: Space) -> Route | None:
    x, y = mover.body.space
    direction = (goal[0] > x) - (goal[0] < x), (goal[1] > y) - (goal[1] < y)
    count = max(abs(goal[0] - x), abs(goal[1] - y))
    return _stepped(mover, [direction] * count, partial(step, encounter.board))


def _stepped(
    mover: Mover, directions: Iterable[Space], one_step: Callable[[Mover, Space], Route | None]
) -> Route | None:
    way = Route((), 0, mover.odd_diagonal, (), mover.body.altitude)
    for direction in directions:
        one = one_step(mover, direction)
        if one is None:
            return None
        way = replace(
            one,
            spaces=way.spaces + one.spaces,
            cost=way.cost + one.cost,
            drops=way.drops + one.drops,
        )
        body = mover.body.at(one.spaces[-1])._replace(altitude=one.altitude)
        mover = replace(mover, body=body, odd_diagonal=one.odd_diagonal)
    return way


def part_of_route(
    encounter: Encounter, token: Token, spaces: tuple[Space, ...], jumps: bool
) -> Route:
    """The route over some Spaces of a longer one, which was already allowed."""
    board = encounter.board
    mover = replace(mover_of(encounter, token), blocked=frozenset(), blocking=frozenset())

    def one_step(mover: Mover, direction: Space) -> Route | None:
        as_planned = step(board, replace(mover, jumps=jumps), direction)
        return as_planned or step(board, replace(mover, climbs=True), direction)

    directions = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise((token.space, *spaces))]
    way = _stepped(mover, directions, one_step)
    # A trap may have taken away the flight that the route relied on.
    return way or Route(spaces, len(spaces), mover.odd_diagonal, ())
