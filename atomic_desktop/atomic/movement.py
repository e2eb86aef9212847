"""The Move: dragging, stepping, flying up and down, and doors."""

from dataclasses import dataclass, replace

from atomic_desktop.atomic.budget import cost_refusals, move_left
from atomic_desktop.atomic.command import AtomicCommand, name_in
from atomic_desktop.atomic.draft import Draft
from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.footing import keeps_to_water, mover_of, stop_refusal
from atomic_desktop.atomic.token import Token
from atomic_desktop.atomic.wounds import fall
from atomic_desktop.board.measure import over_chasm
from atomic_desktop.board.model import Door, Ground
from atomic_desktop.board.openings import opening_between
from atomic_desktop.board.paths import Mover, Route, can_stand, reach, route, step
from atomic_desktop.board.spaces import DIRECTIONS, Space
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.questions import Choice
from atomic_desktop.core.words import counted


@dataclass(frozen=True)
class MovePlan:
    goal: Space
    route: Route | None
    left: int | None
    """The Move left before it. None where no budget applies."""
    refusals: tuple[Refusal, ...]
    into_chasm: bool = False

    @property
    def jump(self) -> str:
        """The jump in it, in words."""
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
    return {s: cost for s, cost in spaces.items() if not _stranded(encounter, token, s)}


def plan_move(
    encounter: Encounter, token: Token, goal: Space, *, straight: bool = False
) -> MovePlan:
    """`straight` allows only the straight line, as an arrow key does."""
    board, body = encounter.board, token.body.at(goal)
    left, refusals = move_left(encounter, token), cost_refusals(encounter, token, "move")
    no_stop, stranded = stop_refusal(encounter, token, body), _stranded(encounter, token, goal)
    refusals += filter(None, (no_stop, stranded))
    if no_stop and no_stop.rule is None:
        return MovePlan(goal, None, left, tuple(refusals))
    into_chasm = not body.altitude and over_chasm(board, body)
    if no_stop and no_stop.rule == "barrier":
        return MovePlan(goal, None, left, tuple(refusals), into_chasm)

    def find(mover: Mover) -> Route | None:
        return _straight(encounter, mover, goal) if straight else route(board, mover, goal)

    # An override lifts one rule: the way there, its cost and any fall still count.
    mover = mover_of(encounter, token, ashore=stranded is not None)
    if no_stop:
        mover = replace(mover, occupied=frozenset(), blocked=mover.blocked.difference(body.spaces))
    way = find(mover)
    if way is None or (left is not None and way.cost > left):
        jump = find(replace(mover, jumps=True)) if board.heights.tiles else None
        if jump and (way is None or (left is not None and jump.cost <= left)):
            way = jump
    if way is None and board.heights.tiles and (way := find(replace(mover, climbs=True))):
        reason = "Going up a ledge takes Climb or Fly, or your leave after an Athletics check"
        refusals.append(Refusal("ledge", reason))
    if way is None and (way := find(replace(mover, blocked=frozenset()))):
        dry = next(filter(None, (_stranded(encounter, token, space) for space in way.spaces)), None)
        refusals.append(
            (None if stranded else dry)
            or Refusal("enemies", f"{token.name} cannot pass through enemies")
        )
    if way is None:
        what = opening_between(board, token.body.centre, body.centre)
        reason = f"No path: {what} is in the way" if what else "No path"
        barrier = f"{what.capitalize() or 'A barrier'} is in the way"
        refusals.append(Refusal("path", barrier if straight else reason))
    elif left is not None and way.cost > left:
        refusals.append(_too_far(token, left, way.cost))
    return MovePlan(goal, way, left, tuple(refusals), into_chasm)


def _too_far(token: Token, left: int, cost: int) -> Refusal:
    has = f"{counted(left, 'Space')} of Move" if left else "no Move"
    return Refusal("move", f"{token.name} has {has} left, and that takes {cost}")


def _stranded(encounter: Encounter, token: Token, goal: Space) -> Refusal | None:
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
    way = Route((), 0, mover.odd_diagonal, ())
    while mover.body.space != goal:
        one = step(encounter.board, mover, direction)
        if one is None:
            return None
        way = Route(
            way.spaces + one.spaces, way.cost + one.cost, one.odd_diagonal, way.drops + one.drops
        )
        mover = replace(mover, body=mover.body.at(one.spaces[-1]), odd_diagonal=one.odd_diagonal)
    return way


def walk(draft: Draft, token: Token, plan: MovePlan) -> None:
    draft.referee.enforce(*plan.refusals)
    if plan.jump:
        options = ("Jump", "Stay")
        if draft.referee.ask(
            Choice(f"jump:{token.id}", f"{token.name} jumps {plan.jump}?", options)
        ):
            return
    way, turn = plan.route, draft.now.turn
    draft.set_token(token.id, space=plan.goal)
    draft.trails.append((token.id, way.spaces if way else ()))
    if way and turn:
        draft.spend(token.id, moved=turn.moved + way.cost, odd_diagonal=way.odd_diagonal)
    if way is None:
        draft.note("placed", target=token)
    elif turn:
        draft.note("move", token, amount=way.cost)
    for drop in way.drops if way else ():
        fall(draft, token.id, drop)
    if plan.into_chasm:
        fall(draft, token.id, None)


@dataclass(frozen=True)
class Move(AtomicCommand):
    token: int
    to: Space
    """Its top left Space."""

    def label(self, state: Encounter) -> str:
        return f"Move {name_in(state, self.token)}"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.token)
        if self.to != token.space:
            walk(draft, token, plan_move(draft.now, token, self.to))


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
        friends = mover_of(draft.now, token).occupied
        body = token.body.at((token.space[0] + dx, token.space[1] + dy))
        while not friends.isdisjoint(body.spaces):
            body = body.at((body.x + dx, body.y + dy))
        walk(draft, token, plan_move(draft.now, token, body.space, straight=True))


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
        if not 0 <= self.altitude <= 500:
            referee.reject("Altitude goes from 0 to 500 Spaces")
        if self.altitude and "fly" not in token.sheet.move_types:
            referee.enforce(Refusal("move_type", f"{token.name} does not have Fly"))
        if not self.altitude and not can_stand(draft.now.board, token.body._replace(altitude=0)):
            referee.reject(f"There is nowhere for {token.name} to land here")
        referee.enforce(*cost_refusals(draft.now, token, "move"))
        cost, left = max(self.altitude - token.altitude, 0), move_left(draft.now, token)
        if left is not None and (turn := draft.now.turn):
            referee.enforce(_too_far(token, left, cost) if cost > left else None)
            draft.spend(token.id, moved=turn.moved + cost)
        draft.note(
            "altitude", draft.set_token(token.id, altitude=self.altitude), amount=self.altitude
        )


@dataclass(frozen=True)
class ToggleDoor(AtomicCommand):
    door: Door

    def label(self, state: Encounter) -> str:
        return "Shut a door" if self.door.open else "Open a door"

    def run(self, draft: Draft) -> None:
        board, door = draft.now.board, self.door
        if door not in board.doors:
            draft.referee.reject("That door is not on the map")
        if door.kind == "locked" and not door.open:
            draft.referee.enforce(Refusal("locked", "The door is locked"))
        swung = door.but(open=not door.open)
        after = board.but(doors=tuple(swung if each == door else each for each in board.doors))
        if door.open:
            for token in draft.now.tokens.values():
                body = token.body
                if token.on_map and not can_stand(after, body) and can_stand(board, body):
                    draft.referee.enforce(Refusal("barrier", f"{token.name} is in the doorway"))
        draft.set(board=after)
        draft.note("door", what=door.kind, amount=int(swung.open))
