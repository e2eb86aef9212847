"""The Move: dragging, stepping, flying up and down, and doors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.commands.move_plan import (
    MovePlan,
    part_of_route,
    plan_move,
    through_enemies,
    too_far,
)
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.movement import AltitudeChanged, DoorSwung, Placed, Walked
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import cost_refusals, move_left
from atomic_desktop.atomic.rules.damage import fall
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import (
    flies,
    mover_of,
    others_near,
    stop_refusal,
)
from atomic_desktop.atomic.rules.traps.hazards import (
    bodies_along,
)
from atomic_desktop.atomic.rules.traps.springing import Pace, arrive, cross
from atomic_desktop.board.geometry.cubes import feet
from atomic_desktop.board.model.board import Door
from atomic_desktop.board.model.spaces import DIRECTIONS, HIGHEST_ALTITUDE, Space
from atomic_desktop.board.movement.paths import (
    can_stand,
    passed_through,
)
from atomic_desktop.board.movement.pushes import fall_between
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.questions import Choice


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
        way = whole if spaces == whole.spaces else part_of_route(draft.state, now, spaces, jumps)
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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
            referee.enforce(too_far(token, left, cost) if cost > left else None)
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
                return through_enemies(token)
        return None


@dataclass(frozen=True)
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
