"""Pushes: where a Power or a Maneuver can send someone, and the check at a ledge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.base import Check, Part
from atomic_desktop.atomic.model.events.movement import (
    AltitudeChanged,
    Carried,
    LedgeReached,
    Pushed,
)
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.damage import fall
from atomic_desktop.atomic.rules.draft import Draft, check_chance
from atomic_desktop.atomic.rules.occupancy import find_room, flies, mover_of, others_near
from atomic_desktop.atomic.rules.traps.hazards import bodies_along, met_on, round_hazards, traps_for
from atomic_desktop.board.geometry.cubes import arrival, at_height
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import DIRECTIONS, Body, Space
from atomic_desktop.board.movement.flood import flood
from atomic_desktop.board.movement.paths import beside, on_map, route
from atomic_desktop.board.movement.pushes import Fall, Push, altitudes, fall_between, push
from atomic_desktop.board.movement.teleports import teleport_spaces, teleported
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.questions import Question
from atomic_desktop.core.text import counted, listed

OBSTRUCTED = "push"
"""The rule to waive for a push through whatever is in its way."""
_OBSTACLES = {
    "edge": "the edge of the map",
    "barrier": "a barrier",
    "low_wall": "a low wall",
    "ledge": "a ledge going up",
}
_MOST_BUTTONS = 14
Crossing = Callable[[Draft, int, Sequence[Body], Callable[[int], None]], bool]
"""`traps.springing.cross`. It is handed in, since a trap may push in its turn."""


@dataclass(frozen=True)
class Where(Question[Space | int]):
    """A question of where a token goes, answered with a top left Space or with an altitude."""

    token: int
    options: Mapping[Space, str] | SpaceMask
    """The Spaces to choose from, the token's own included. A push gives each a description."""
    falls: frozenset[Space] = frozenset()
    obstructed: Mapping[Space, str] = field(default_factory=dict)
    """The Spaces on a push's lines that need an override, each with what is in the way."""
    altitudes: Mapping[int, str] = field(default_factory=dict)
    """The altitudes to choose from, with labels: up, then down, the nearest first."""

    def fault(self, answer: Space | int) -> str | None:
        if answer in self.options or answer in self.obstructed or answer in self.altitudes:
            return None
        return "Pick one of the marked Spaces"

    def buttons(self) -> Mapping[str, Space | int]:
        """Each altitude, or of many only the highest and the lowest."""
        known = self.altitudes
        shown = known if len(known) <= _MOST_BUTTONS else (max(known), min(known))
        return {known[altitude]: altitude for altitude in shown}

    def forced(self) -> Space | None:
        return next(iter(self.options)) if len(self.options) == 1 and not self.altitudes else None

    def near(self, space: Space, radius: int) -> list[Space]:
        """The options within so many Spaces."""
        xs, ys = (range(at - radius, at + radius + 1) for at in space)
        return [each for each in product(xs, ys) if each in self.options]


class Landing(NamedTuple):
    steps: int
    safe: Body
    """Where the token stops, or its last place before the ledge."""
    over: bool = False
    drop: int | None = None
    railing: bool = False


def landings(encounter: Encounter, token: Token, limit: int) -> dict[Space, Landing]:
    return _landings(token, _lines(encounter, token, limit))


def _lines(encounter: Encounter, token: Token, limit: int) -> dict[Space, Push]:
    board, body, flier = encounter.board, token.body, flies(token)
    others = [other.body for other in others_near(encounter, token, body, limit)]
    return {way: push(board, body, way, limit, others, flier) for way in DIRECTIONS}


def _landings(token: Token, lines: Mapping[Space, Push]) -> dict[Space, Landing]:
    found = {token.space: Landing(0, token.body)}
    for line in lines.values():
        found |= {stop.space: Landing(steps, stop) for steps, stop in enumerate(line.stops, 1)}
        if isinstance(line.end, Fall):
            found[line.end.body.space] = _falling(token, line, line.end)
    return found


def _falling(token: Token, line: Push, end: Fall) -> Landing:
    safe = line.stops[-1] if line.stops else token.body
    return Landing(_steps(token.space, end.body.space), safe, True, end.drop, end.railing)


def _steps(a: Space, b: Space) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _obstructed(
    encounter: Encounter, token: Token, lines: Mapping[Space, Push], limit: int
) -> tuple[dict[Space, tuple[Landing, str]], list[str]]:
    """The landings that need an override, each with its obstacle, and all the obstacles."""
    board, flier = encounter.board, flies(token)
    names = {other.body: other.name for other in others_near(encounter, token, token.body, limit)}
    found, obstacles = {}, []
    for way, line in lines.items():
        if line.end is None or isinstance(line.end, Fall):
            continue
        what = names[line.end] if isinstance(line.end, Body) else _OBSTACLES[line.end]
        obstacles.append(what)
        body = line.stops[-1] if line.stops else token.body
        for steps in range(len(line.stops) + 1, limit + 1):
            there = arrival(board, body, beside(body, way).space, flier)
            if not on_map(board, there):
                break
            if not flier and (end := fall_between(board, body, there)):
                found[there.space] = _falling(token, line, end), what
                break
            found[there.space] = Landing(steps, body := there), what
    return found, list(dict.fromkeys(obstacles))


def chance_to_fall(token: Token, push_total: int, railing: bool = False) -> float:
    if token.hp <= 0:
        return 1
    return 1 - check_chance(sum(bonus for _, bonus in _reaction(token, railing)), push_total)


def _reaction(token: Token, railing: bool) -> tuple[Part, ...]:
    reaction = "Reaction", token.sheet.reaction
    return (reaction, ("Railing", token.sheet.tier)) if railing else (reaction,)


def push_token(
    draft: Draft,
    cross: Crossing,
    key: str,
    pusher: Token | None,
    token: Token,
    limit: int,
    roll: Check | None,
) -> None:
    """Asks where a push goes, and carries it out.

    `roll` is None when a Power pushes its own user, and then there is no total to meet at a ledge.
    """
    total = roll.total if roll else 0
    lines = _lines(draft.state, token, limit)
    found = _landings(token, lines)
    beyond, obstacles = _obstructed(draft.state, token, lines, limit)
    heights = _up_or_down(draft.state, pusher, token, limit)
    prompt = f"Where does {token.name} go?"
    if len(found) == 1 and obstacles and not heights:
        prompt = f"{token.name} cannot be pushed: {_in_the_way(obstacles)}"
    if roll:
        prompt = f"A {'Critical' if roll.outcome == 'critical' else 'hit'}, with {total}. {prompt}"
    question = Where(
        key,
        prompt,
        token.id,
        {space: _describe(token, landing, total) for space, landing in found.items()},
        frozenset(space for space, landing in found.items() if landing.over),
        {space: _in_the_way([what]) for space, (_, what) in beyond.items()},
        heights,
    )
    answer = draft.referee.ask(question) if limit else token.space
    if isinstance(answer, int):
        draft.set_token(token.id, altitude=answer)
        draft.log(_pushed(pusher, token, token.space, abs(answer - token.altitude)))
        draft.log(AltitudeChanged(actor=token.who, altitude=answer, old_altitude=token.altitude))
        cross(draft, token.id, (token.body, draft.token(token.id).body), lambda _: None)
        return
    if reason := question.obstructed.get(answer):
        draft.referee.enforce(Refusal(OBSTRUCTED, f"{token.name} cannot be pushed there: {reason}"))
    landing = found.get(answer) or beyond[answer][0]
    way = pushed_along(draft.state, token, landing.safe)

    def advance(at: int) -> None:
        now, there = draft.token(token.id), way[at]
        draft.set_token(token.id, space=there.space, altitude=there.altitude)
        draft.log(_pushed(pusher, now, there.space, _steps(now.space, there.space)))

    if not landing.over:
        if len(way) == 1:
            advance(0)
        cross(draft, token.id, way, advance)
    # With no trap on the way, a push over a ledge is one event.
    elif not met_on(traps_for(draft.state, token), way) or cross(draft, token.id, way, advance):
        _at_the_ledge(draft, key, pusher, draft.token(token.id), answer, landing, total)
        cross(draft, token.id, (landing.safe, draft.token(token.id).body), lambda _: None)


def pushed_along(encounter: Encounter, token: Token, end: Body) -> list[Body]:
    """The token's body at the start of a straight push, and after each step."""
    (x, y), way, flier = token.space, [token.body], flies(token)
    direction = (end.x > x) - (end.x < x), (end.y > y) - (end.y < y)
    for _ in range(_steps(token.space, end.space)):
        way.append(arrival(encounter.board, way[-1], beside(way[-1], direction).space, flier))
    return [*way[:-1], end]


def _pushed(pusher: Token | None, token: Token, end: Space, distance: int) -> Pushed:
    actor = pusher.who if pusher else None
    return Pushed(actor=actor, target=token.who, distance=distance, start=token.space, end=end)


def _at_the_ledge(
    draft: Draft,
    key: str,
    pusher: Token | None,
    token: Token,
    space: Space,
    landing: Landing,
    total: int,
) -> None:
    check = None
    if chance_to_fall(token, total, landing.railing) < 1:
        prompt = f"{token.name}: Reaction at the ledge, against {total}"
        parts = _reaction(token, landing.railing)
        check = draft.check(f"ledge:{key}", prompt, token, parts, ("the push", total))
    holds = check is not None and check.success
    moved = draft.set_token(token.id, space=landing.safe.space if holds else space)
    draft.log(_pushed(pusher, token, moved.space, _steps(token.space, moved.space)))
    draft.log(LedgeReached(target=token.who, check=check))
    if holds:
        return
    if landing.railing and landing.drop is not None:
        # The railing may run through the Space below.
        find_room(draft, moved)
    fall(draft, token.id, landing.drop, start=landing.safe.space)


def _up_or_down(
    encounter: Encounter, pusher: Token | None, token: Token, limit: int
) -> dict[int, str]:
    if not (pusher and flies(pusher) and flies(token)):
        return {}
    others = [other.body for other in others_near(encounter, token, token.body, 0)]
    return {
        to: f"{'Up' if to > token.altitude else 'Down'} {abs(to - token.altitude)}"
        for to in altitudes(encounter.board, token.body, limit, others)
    }


def _in_the_way(obstacles: list[str]) -> str:
    return f"{listed(obstacles)} {'is' if len(obstacles) == 1 else 'are'} in the way"


def _describe(token: Token, landing: Landing, total: int) -> str:
    if not landing.over:
        return counted(landing.steps, "Space") if landing.steps else "Stay"
    where = "into the chasm" if landing.drop is None else counted(landing.drop, "Space")
    over = ", over the railing" if landing.railing else ""
    return f"{chance_to_fall(token, total, landing.railing):.0%} to fall {where}{over}"


def destinations(encounter: Encounter, token: Token, effect: Effect) -> SpaceMask:
    """Where Move Ally or Teleport Ally can take a token. Its own Space is among them."""
    board, body, limit = encounter.board, token.body, max(effect.amount, 0)
    if effect.kind == "move_ally":
        return flood(board, mover_of(encounter, token), limit).spaces
    others = [other.body for other in others_near(encounter, token, body, limit)]
    return teleport_spaces(board, body, limit, others, flies(token))


def arrived(encounter: Encounter, token: Token, effect: Effect, space: Space) -> Token:
    """The token at one of its `destinations`. A flier's altitude follows from the way there."""
    board, body = encounter.board, token.body.at(space)
    if flies(token) and effect.kind == "move_ally":
        stops = flood(board, mover_of(encounter, token), max(effect.amount, 0))
        body = at_height(board, body, stops.height_at(space))
    elif flies(token):
        body = teleported(board, token.body, space)
    return token.but(space=space, altitude=body.altitude)


def move_ally(
    draft: Draft, cross: Crossing, key: str, user: Token | None, token: Token, effect: Effect
) -> None:
    options = destinations(draft.state, token, effect)
    question = Where(key, f"Where does {token.name} go?", token.id, options)
    space = draft.referee.ask(question) if len(options) > 1 else token.space
    assert not isinstance(space, int)
    end = arrived(draft.state, token, effect, space).body
    carry(draft, cross, user, token, end, teleport=effect.kind != "move_ally")


def carry(
    draft: Draft, cross: Crossing, user: Token | None, token: Token, end: Body, *, teleport: bool
) -> bool:
    """Moves a token by a Power. Returns whether it got there, which a trap may prevent."""
    if end.space == token.space:
        return True
    state, way = draft.state, [token.body, end]
    if not teleport and traps_for(state, token):
        find = partial(route, state.board, goal=end.space)
        if path := round_hazards(state, token, mover_of(state, token), find, lambda it: it.cost):
            way = [*bodies_along(state, token, path)[:-1], end]

    def advance(at: int) -> None:
        start, there = draft.token(token.id).space, way[at]
        draft.set_token(token.id, space=there.space, altitude=there.altitude)
        draft.log(
            Carried(
                actor=user.who if user else None,
                target=token.who,
                distance=_steps(start, there.space),
                teleport=teleport,
                start=start,
                end=there.space,
            )
        )

    return cross(draft, token.id, way, advance)
