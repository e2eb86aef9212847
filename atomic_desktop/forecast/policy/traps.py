"""What traps and lasting areas mean for a turn: where not to go, and where to push a foe."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.movement import Move, SetAltitude
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.forced_movement import landings, pushed_along
from atomic_desktop.atomic.rules.occupancy import mover_of
from atomic_desktop.atomic.rules.traps.hazards import (
    effects_on,
    hazards,
    knows,
    met_on,
    spaces_to_avoid,
)
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.movement.paths import reach

_HINDRANCE = 0.1
"""What any harm but damage counts as, as a share of the victim's full HP."""


def with_known_traps(encounter: Encounter, me: Token) -> Encounter:
    """The encounter with no markers but the armed traps that the side of `me` knows of."""
    known = (it for it in encounter.markers if it.trap and it.trap.armed and knows(me.side, it))
    return encounter.but(markers=tuple(known)) if encounter.markers else encounter


def harm_of(markers: Iterable[Marker], token: Token) -> float:
    """The damage that the token would take if all of these hit it."""
    return sum(
        effect.dice.average + marker.trap.damage
        if effect.kind == "damage"
        else _HINDRANCE * token.sheet.full_hp
        for marker in markers
        if marker.trap
        for effect in effects_on(marker.trap, token)
        if effect.harmful
    )


def safe_stops(encounter: Encounter, me: Token, left: int) -> dict[Space, int] | None:
    """Where a Move can end without entering a known hazard. None if there is none in reach."""
    if not (encounter.markers and (avoided := spaces_to_avoid(encounter, me))):
        return None
    (x, y), far = me.space, left + me.sheet.size
    if not any(abs(across - x) <= far and abs(down - y) <= far for across, down in avoided):
        return None
    mover = mover_of(encounter, me)
    return reach(encounter.board, replace(mover, blocked=mover.blocked | avoided), left)


def push_into_harm(encounter: Encounter, me: Token, foe: Token, limit: int) -> tuple[float, Space]:
    """The most harm that a push could do by traps that `me` knows of, and where to push for it."""
    known = hazards(encounter, foe, known_to=me.side) if limit > 0 else []
    in_reach = Body(foe.space[0] - limit, foe.space[1] - limit, foe.sheet.size + 2 * limit)
    if not any(marker.holds(in_reach) for marker in known):
        return 0, foe.space
    ends = (it for it in landings(encounter, foe, limit).values() if not it.over)
    harms = {
        it.safe.space: harm_of(met_on(known, pushed_along(encounter, foe, it.safe)), foe)
        for it in ends
    }
    best = max(harms, key=harms.__getitem__)
    # An area that it is already in will harm it anyway.
    return harms[best] - harms[foe.space], best


def rest_of_turn(
    before: Encounter,
    now: Encounter,
    turn: tuple[AtomicCommand, ...],
    plan: Callable[[Encounter], tuple[AtomicCommand, ...]],
) -> tuple[AtomicCommand, ...]:
    """What follows the first command of `turn`: the rest, unless a trap has spoiled the plan."""
    command, rest, was, me = turn[0], turn[1:], before.acting, now.acting
    if not (rest and was and me and me.id == was.id and any(it.trap for it in now.markers)):
        return rest
    moved = isinstance(command, Move | SetAltitude)
    short = isinstance(command, Move) and me.space != command.to
    if not short and len(rest) == 1:
        return rest
    struck = moved and (me.hp, me.effects, me.status) != (was.hp, was.effects, was.status)
    pushed = isinstance(command, SetAltitude) and me.space != was.space
    if not (short or struck or pushed or now.markers != before.markers):
        return rest
    # With its Action spent, a character would only walk up to a foe for nothing.
    goes_on = moved or (now.turn and now.turn.action)
    return plan(now) if goes_on and me.standing else (EndTurn(),)
