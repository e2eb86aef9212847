"""Whom a trap catches, who knows of it, and the way round it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.marker import Marker, Trap
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.occupancy import flies
from atomic_desktop.board.geometry.cubes import arrival
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.movement.paths import Mover, Route

FREE_DETOUR = 4
"""How much longer a way round may be where no Move is counted."""


def effects_on(trap: Trap, token: Token) -> tuple[Effect, ...]:
    """What the trap would do to this token."""
    own = token.side == trap.side
    if not trap.armed or token.dead or not token.on_map or (own and trap.user is None):
        return ()
    catches = ("all", "allies" if own else "enemies") if token.status == "fighting" else ("all",)
    return tuple(effect for effect in trap.power.effects if effect.targets.who in catches)


def traps_for(encounter: Encounter, token: Token) -> list[Marker]:
    """The markers that this token could set off."""
    return [each for each in encounter.markers if each.trap and effects_on(each.trap, token)]


def knows(side: str, marker: Marker) -> bool:
    trap = marker.trap
    return not marker.hidden or bool(trap and side in (trap.side, *trap.found_by))


def hazards(encounter: Encounter, token: Token, known_to: str | None = None) -> list[Marker]:
    """The markers that the token's side, or the side `known_to`, knows would harm the token."""
    side = token.side if known_to is None else known_to
    return [
        each
        for each in encounter.markers
        if each.trap
        and knows(side, each)
        and any(it.harmful or it.kind == "note" for it in effects_on(each.trap, token))
    ]


def on_entering(marker: Marker) -> bool:
    return marker.trap is not None and marker.trap.trigger != "start"


def on_starting(marker: Marker) -> bool:
    return marker.trap is not None and marker.trap.trigger != "enter"


def enters(marker: Marker, way: Iterable[Body]) -> bool:
    return on_entering(marker) and any(
        marker.holds(there) and not marker.holds(here) for here, there in pairwise(way)
    )


def met_on(markers: Iterable[Marker], way: Sequence[Body]) -> list[Marker]:
    """The markers that this way sets off, or ends in to start a turn there."""
    return [it for it in markers if enters(it, way) or (on_starting(it) and it.holds(way[-1]))]


def bodies_along(encounter: Encounter, token: Token, way: Route) -> list[Body]:
    """The token's body at the start of a route, and after each step."""
    bodies, flier = [token.body], flies(token)
    for space in way.spaces:
        bodies.append(arrival(encounter.board, bodies[-1], space, flier))
    bodies[-1] = bodies[-1]._replace(altitude=way.altitude)
    return bodies


def spaces_to_avoid(encounter: Encounter, token: Token) -> frozenset[Space]:
    """The Spaces that the token's side knows it should not enter."""
    ahead = _ahead(encounter, token) if not token.altitude else []
    return frozenset().union(*(marker.spaces for marker in ahead))


def _ahead(encounter: Encounter, token: Token) -> list[Marker]:
    return [it for it in hazards(encounter, token) if on_entering(it) and not it.holds(token.body)]


def round_hazards(
    encounter: Encounter,
    token: Token,
    mover: Mover,
    find: Callable[[Mover], Route | None],
    most: Callable[[Route], int],
) -> Route | None:
    """The route that `find` gives, bent round each known hazard that it can miss.

    `most` gives the highest cost allowed, from the cheapest route.
    """
    way = find(mover)
    if way is None or not (ahead := _ahead(encounter, token)):
        return way
    limit, bodies = most(way), bodies_along(encounter, token, way)
    crossed = [marker for marker in ahead if enters(marker, bodies)]
    if not crossed:
        return way
    blocked = mover.blocked.union(*(it.spaces for it in ahead if it not in crossed))
    for marker in crossed:
        other = find(replace(mover, blocked=blocked | marker.spaces))
        if other and other.cost <= limit and other.drops == way.drops:
            way, blocked = other, blocked | marker.spaces
    return way
