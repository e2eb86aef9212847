"""The Move: dragging, stepping, flying up and down, and doors."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.movement import AltitudeChanged, DoorSwung, Placed, Walked
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import cost_refusals, move_left
from atomic_desktop.atomic.rules.damage import fall
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import (
    flies,
    keeps_to_water,
    mover_of,
    others_near,
    stop_refusal,
)
from atomic_desktop.atomic.rules.traps.hazards import (
    FREE_DETOUR,
    bodies_along,
    hazards,
    met_on,
    round_hazards,
)
from atomic_desktop.atomic.rules.traps.springing import Pace, arrive, cross
from atomic_desktop.board.geometry.cubes import feet
from atomic_desktop.board.model.board import Door, Ground
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import DIRECTIONS, HIGHEST_ALTITUDE, Space
from atomic_desktop.board.movement.blocking_door import opening_between
from atomic_desktop.board.movement.flood import flood
from atomic_desktop.board.movement.paths import (
    Mover,
    Route,
    can_stand,
    passed_through,
    reach,
    route,
    step,
)
from atomic_desktop.board.movement.pushes import fall_between
from atomic_desktop.board.sight.distance import over_chasm
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.frozen_dataclass import frozen_dataclass
from atomic_desktop.core.questions import Choice
from atomic_desktop.core.text import counted

_FAR = 40
"""With more Move than this, a flood fill is quicker than a search."""


@frozen_dataclass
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
        refusals.append((None if stranded else dry) or _through_enemies(token))
    if way is None:
        what = opening_between(board, token.body.centre, body.centre)
        reason = f"No path: {what} is in the way" if what else "No path"
        barrier = f"{what.capitalize() or 'A barrier'} is in the way"
        refusals.append(Refusal("path", barrier if straight else reason))
    elif left is not None and way.cost > left:
        refusals.append(_too_far(token, left, way.cost))
    known = hazards(encounter, token)
    met = met_on(known, bodies_along(encounter, token, way)) if known and way else ()
    return MovePlan(goal, way, left, tuple(refusals), into_chasm, tuple(met))


def _through_enemies(token: Token) -> Refusal:
    return Refusal("enemies", f"{token.name} cannot pass through enemies")


def _too_far(token: Token, left: int, cost: int) -> Refusal:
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


def _part_of(encounter: Encounter, token: Token, spaces: tuple[Space, ...], jumps: bool) -> Route:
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


def walk(draft: Draft, token: Token, plan: MovePlan, pace: Pace = "walk") -> None:
    draft.referee.enforce(*plan.refusals)
    if plan.jump:
        options = ("Jump", "Stay")
        if draft.referee.ask(
            Choice(f"jump:{token.id}", f"{token.name} jumps {plan.jump}?", options)
        ):
            return
    whole, done = plan.route, 0
    if whole is None:
        _walk_on(draft, token, plan)
        arrive(draft, token.id, token.body)
        return

    def advance(at: int) -> None:
        nonlocal done
        now, spaces, ends = draft.token(token.id), whole.spaces[done:at], at == len(whole.spaces)
        jumps, done = bool(plan.jump), at
        way = whole if spaces == whole.spaces else _part_of(draft.state, now, spaces, jumps)
        part = replace(plan, goal=spaces[-1], route=way, into_chasm=plan.into_chasm and ends)
        _walk_on(draft, now, part)

    if draft.state.markers:
        cross(draft, token.id, bodies_along(draft.state, token, whole), advance, pace)
    else:
        _walk_on(draft, token, plan)


def _walk_on(draft: Draft, token: Token, plan: MovePlan) -> None:
    way, turn = plan.route, draft.state.turn
    draft.set_token(token.id, space=plan.goal, altitude=way.altitude if way else token.altitude)
    draft.trails.append((token.id, way.spaces if way else ()))
    if way and turn:
        draft.spend(token.id, moved=turn.moved + way.cost, odd_diagonal=way.odd_diagonal)
    path = (token.space, *way.spaces) if way else ()
    if way is None:
        draft.log(Placed(target=token.who, start=token.space, end=plan.goal))
    elif turn:
        draft.log(Walked(actor=token.who, cost=way.cost, path=path))
    drops: list[int | None] = list(way.drops) if way else []
    if plan.into_chasm:
        drops.append(None)
    steps = pairwise(path)
    for drop in drops:
        start, end = _next_jump(draft.state, token, steps, drop)
        fall(draft, token.id, drop, start=start, end=end)


def _next_jump(
    encounter: Encounter, token: Token, steps: Iterator[tuple[Space, Space]], drop: int | None
) -> tuple[Space | None, Space | None]:
    """The start and end of the next step that falls by `drop`. Uses up the steps before it."""
    for start, end in steps:
        jump = fall_between(encounter.board, token.body.at(start), token.body.at(end))
        if jump and jump.drop == drop:
            return start, end
    return None, None


@frozen_dataclass
class Move(AtomicCommand):
    token: int
    to: Space
    """The token's new top left Space."""
    careful: bool = False
    """Whether to spend more of the Move to go round known hazards."""

    def label(self, state: Encounter) -> str:
        return f"Move {name_in(state, self.token)}"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.token)
        if self.to != token.space:
            walk(draft, token, plan_move(draft.state, token, self.to, careful=self.careful))


@frozen_dataclass
class Step(AtomicCommand):
    """One step, or straight on through allies to the first free Space."""

    token: int
    direction: Space

    def label(self, state: Encounter) -> str:
        return f"Move {name_in(state, self.token)}"

    def run(self, draft: Draft) -> None:
        if self.direction not in DIRECTIONS:
            draft.referee.reject("A step goes to one of the eight neighbours")
        token, (dx, dy) = draft.token(self.token), self.direction
        friends = passed_through(draft.state.board, mover_of(draft.state, token))
        x, y = token.space[0] + dx, token.space[1] + dy
        while (x, y) in friends:
            x, y = x + dx, y + dy
        walk(draft, token, plan_move(draft.state, token, (x, y), straight=True))


@frozen_dataclass
class SetAltitude(AtomicCommand):
    token: int
    altitude: int

    def label(self, state: Encounter) -> str:
        return f"Change {name_in(state, self.token)}’s altitude"

    def run(self, draft: Draft) -> None:
        token, referee = draft.token(self.token), draft.referee
        if self.altitude == token.altitude:
            return
        if not 0 <= self.altitude <= HIGHEST_ALTITUDE:
            referee.reject(f"Altitude goes from 0 to {HIGHEST_ALTITUDE} Spaces")
        if self.altitude and "fly" not in token.sheet.move_types:
            referee.enforce(Refusal("move_type", f"{token.name} does not have Fly"))
        after = token.but(altitude=self.altitude)
        if not flies(after) and not can_stand(draft.state.board, after.body):
            referee.reject(f"There is nowhere for {token.name} to land here")
        referee.enforce(
            stop_refusal(draft.state, after, after.body)
            or self._passing_refusal(draft.state, token)
        )
        referee.enforce(*cost_refusals(draft.state, token, "move"))
        cost, left = max(self.altitude - token.altitude, 0), move_left(draft.state, token)
        if left is not None and (turn := draft.state.turn):
            referee.enforce(_too_far(token, left, cost) if cost > left else None)
            draft.spend(token.id, moved=turn.moved + cost)
        draft.set_token(token.id, altitude=self.altitude)
        draft.log(
            AltitudeChanged(actor=token.who, altitude=self.altitude, old_altitude=token.altitude)
        )
        arrive(draft, token.id, token.body)

    def _passing_refusal(self, encounter: Encounter, token: Token) -> Refusal | None:
        start = feet(encounter.board, token.body)
        low, high = sorted((start, start + self.altitude - token.altitude))
        for other in others_near(encounter, token, token.body, 0):
            if token.is_enemy(other) and low < feet(encounter.board, other.body) < high:
                return _through_enemies(token)
        return None


@frozen_dataclass
class ToggleDoor(AtomicCommand):
    door: Door

    def label(self, state: Encounter) -> str:
        return "Shut a door" if self.door.open else "Open a door"

    def run(self, draft: Draft) -> None:
        board, door = draft.state.board, self.door
        if door not in board.doors:
            draft.referee.reject("That door is not on the map")
        if door.kind == "locked" and not door.open:
            draft.referee.enforce(Refusal("locked", "The door is locked"))
        swung = door.but(open=not door.open)
        after = board.but(doors=tuple(swung if each == door else each for each in board.doors))
        if door.open:
            for token in draft.state.tokens.values():
                place = token.body, flies(token)
                if token.on_map and not can_stand(after, *place) and can_stand(board, *place):
                    draft.referee.enforce(Refusal("barrier", f"{token.name} is in the doorway"))
        draft.set(board=after)
        draft.log(DoorSwung(door_kind=door.kind, open=swung.open, ends=(door.a, door.b)))
