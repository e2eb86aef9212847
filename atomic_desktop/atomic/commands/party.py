"""What the party does together in Turn Time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse, islice

from atomic_desktop.atomic.commands.adventure.elsewhere import at_hand
from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.commands.movement import walk
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.combat import Rested
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import cost_refusals
from atomic_desktop.atomic.rules.damage import set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import find_room, mover_of, stop_refusal
from atomic_desktop.atomic.rules.traps.hazards import (
    FREE_DETOUR,
    bodies_along,
    hazards,
    met_on,
    round_hazards,
)
from atomic_desktop.atomic.rules.traps.springing import cross
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.movement.paths import Route, reach, route
from atomic_desktop.board.sight.distance import distance
from atomic_desktop.board.sight.line_of_effect import sees
from atomic_desktop.core.commands import Refusal

_PLACES_TRIED = 12


def groups_at_hand(encounter: Encounter, waiting: list[Token]) -> set[str]:
    """The groups that the party can see, or else the nearest one."""
    board = encounter.board
    party = [t.body for t in encounter.tokens.values() if t.in_party and t.standing]
    pairs = [(own, token) for own in party for token in waiting]
    seen: set[str] = set()
    for own, token in pairs:
        if token.group not in seen and sees(board, own, token.body):
            seen.add(token.group)
    if seen or not pairs:
        return seen
    return {min(pairs, key=lambda pair: distance(board, pair[0], pair[1].body))[1].group}


def _without(encounter: Encounter, gone: set[int]) -> Encounter:
    return encounter.but(tokens={k: t for k, t in encounter.tokens.items() if k not in gone})


def _follow(draft: Draft, token: Token, way: Route) -> None:
    bodies, done = bodies_along(draft.state, token, way), 0

    def advance(at: int) -> None:
        nonlocal done
        draft.trails.append((token.id, way.spaces[done:at]))
        draft.set_token(token.id, space=bodies[at].space, altitude=bodies[at].altitude)
        done = at

    if not cross(draft, token.id, bodies, advance, "party") and draft.token(token.id).on_map:
        # Another of the party may have taken the Space where it was stopped.
        find_room(draft, draft.token(token.id))


@dataclass(frozen=True)
class MoveParty(AtomicCommand):
    """The leader walks to a Space. The others keep formation where it fits, or gather round."""

    tokens: tuple[int, ...]
    leader: int
    to: Space

    def label(self, state: Encounter) -> str:
        return f"Move {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        leader = draft.token(self.leader)
        if self.to == leader.space:
            return
        if draft.state.in_battle_time:
            draft.referee.reject("In Battle Time, characters move one at a time")
        followers = [draft.token(each) for each in dict.fromkeys(self.tokens) if each != leader.id]
        followers = [token for token in followers if token.on_map]
        # Followers who are about to move are in nobody's way.
        going = {token.id for token in followers}
        walk(draft, leader, plan_move(_without(draft.state, going), leader, self.to), "party")
        # A trap may have stopped the leader short, and then the others stop too.
        end = draft.token(leader.id).space
        if end == leader.space:
            return
        dx, dy = end[0] - leader.space[0], end[1] - leader.space[1]
        for token in followers:
            draft.referee.enforce(*cost_refusals(draft.state, token, "move"))
            self._move_follower(
                draft, token, end, (token.space[0] + dx, token.space[1] + dy), going
            )
            going.remove(token.id)

    def _move_follower(
        self, draft: Draft, token: Token, end: Space, wanted: Space, going: set[int]
    ) -> None:
        board, rest = draft.state.board, _without(draft.state, going)
        mover = replace(mover_of(draft.state, token), occupied=frozenset(), occupying=frozenset())
        apart = max(abs(wanted[0] - end[0]), abs(wanted[1] - end[1]))
        apart = apart if apart <= 4 else 0
        # Measured by walking from the leader, so that nobody ends up behind a wall.
        scout = replace(mover, body=token.body._replace(x=end[0], y=end[1], size=1))
        around = reach(board, scout, apart + 2 * len(self.tokens) + 2 * token.sheet.size)

        known = hazards(draft.state, token)

        def misplacement(space: Space) -> tuple[bool, bool, int, int]:
            off = (space[0] - wanted[0]) ** 2 + (space[1] - wanted[1]) ** 2
            risky = any(marker.holds(token.body.at(space)) for marker in known)
            return risky, off > 0 or around[space] > apart + 1, around[space], off

        def ways() -> Iterator[Route]:
            for space in sorted(around, key=misplacement)[:80]:
                find = partial(route, board, goal=space)
                way = round_hazards(rest, token, mover, find, lambda it: it.cost + FREE_DETOUR)
                if way and not stop_refusal(
                    rest, token, Body(*space, token.sheet.size, way.altitude)
                ):
                    yield way

        def harmful(way: Route) -> bool:
            return bool(known and met_on(known, bodies_along(rest, token, way)))

        if first := next(options := ways(), None):
            # Rather than walk into harm, a follower takes another place near the leader.
            others = filterfalse(harmful, islice(options, _PLACES_TRIED)) if harmful(first) else ()
            _follow(draft, token, next(iter(others), first))
            return
        if (no_stop := stop_refusal(rest, token, token.body)) and no_stop.rule == "occupied":
            draft.referee.reject(f"{token.name} cannot follow, and is in the way")
        draft.referee.enforce(Refusal("follow", f"{token.name} has no path there, and would stay"))


@dataclass(frozen=True)
class Rest(AtomicCommand):
    """Restores Hit Points and Powers, and ends effects. The dead and used charges are unchanged."""

    tokens: tuple[int, ...]
    """Tokens of the open scene, and party members wherever they are."""

    def label(self, state: Encounter) -> str:
        return "Rest"

    def run(self, draft: Draft) -> None:
        if draft.state.battle:
            draft.referee.enforce(Refusal("rest", "A battle is running. End it before resting"))
        for each in dict.fromkeys(self.tokens):
            with at_hand(draft, each):
                if not (token := draft.token(each)).dead:
                    draft.set_token(token.id, effects=(), spent=(), aids=())
                    draft.log(Rested(target=token.who, hp=token.sheet.full_hp - token.hp))
                    set_hp(draft, token.id, token.sheet.full_hp)
