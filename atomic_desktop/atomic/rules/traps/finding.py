"""Perception against a hidden trap."""

from itertools import product

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.actions import TrapMet
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.perception import any_lit, lights_of
from atomic_desktop.atomic.rules.traps.hazards import knows
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.movement.paths import on_map
from atomic_desktop.board.sight.line_of_effect import distance, sees

NOTICED_WITHIN, SEARCHED_WITHIN = 2, 6


def find_traps(draft: Draft, token: Token, perception: int, within: int) -> list[Marker]:
    """Finds each hidden trap in sight whose number is met, from where `token` says it stands."""
    found = []
    for marker in draft.state.markers:
        trap = marker.trap
        if not trap or trap.notice is None or perception < trap.notice or knows(token.side, marker):
            continue
        if _in_sight(draft.state, token, marker, within):
            known = marker.but(trap=trap.but(found_by=(*trap.found_by, token.side)))
            draft.set_marker(marker.but(hidden=False) if token.in_party else known)
            draft.log(TrapMet(kind="trap_found", actor=token.who, label=marker.label))
            found.append(marker)
    return found


def _in_sight(encounter: Encounter, token: Token, marker: Marker, within: int) -> bool:
    board, own = encounter.board, token.body
    for x, y, wide, high in marker.area:
        xs = range(max(x, own.x - within), min(x + wide, own.x + own.size + within))
        ys = range(max(y, own.y - within), min(y + high, own.y + own.size + within))
        for spot in (Body(*space) for space in product(xs, ys)):
            away = distance(board, own, spot) if on_map(board, spot) else within + 1
            if away <= within and _visible(encounter, token, spot, away) and sees(board, own, spot):
                return True
    return False


def _visible(encounter: Encounter, token: Token, spot: Body, away: int) -> bool:
    if not encounter.fog.is_dark or away <= max(token.sheet.dark_sight, 1):
        return True
    carriers = (it for it in (encounter.tokens | {token.id: token}).values() if it.light)
    return any_lit(encounter.board, lights_of(encounter, carriers), spot)
