"""How the policy answers what a command asks."""

from collections.abc import Callable, Iterable, Mapping
from math import dist
from typing import Any

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.forced_movement import Landing, Where, landings
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.rules.traps.springing import LET_PASS, TRAP_KEY, TrapChoice
from atomic_desktop.board.geometry.elevation import LEDGE, floor_level, over_chasm
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import Oracle
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.questions import Choice, Offer, Question, Roll
from atomic_desktop.forecast.policy.threat_maps import BOTTOMLESS
from atomic_desktop.forecast.policy.traps import push_into_harm


def own_answer(encounter: Encounter, question: Question[Any]) -> Space | int | None:
    """The acting character's answer to a question. None for dice, and for the GM's decisions."""
    if isinstance(question, Where) and not question.key.startswith(TRAP_KEY):
        return _where(encounter, question)
    if isinstance(question, Choice) and question.key.startswith("jump:"):
        return 0
    return None


def answering(encounter: Encounter, roll: Callable[[Dice], int]) -> Oracle:
    """An oracle that answers every question, taking the default for the GM's decisions."""

    def answer(question: Question[Any]) -> Any:
        if isinstance(question, Roll):
            return roll(question.dice)
        if isinstance(question, Offer):
            return question.dice
        if isinstance(question, Where) and question.key.startswith(TRAP_KEY):
            # A trap pushes over a ledge if it can, and else as far as it can.
            start = encounter.tokens[question.token].space
            return max(question.falls or question.options, key=lambda space: dist(space, start))
        return own_answer(encounter, question) or 0

    return answer


def unharmed(question: Question[Any]) -> int | None:
    """An oracle for planning: a trap that must be crossed is passed, or it fumbles."""
    if isinstance(question, TrapChoice):
        return LET_PASS
    if isinstance(question, Roll) and question.key.startswith(TRAP_KEY):
        return question.dice.lowest
    return None


def _where(encounter: Encounter, question: Where) -> Space:
    """Where to push a token: a foe over the worst ledge, into a trap, or else away.

    A friend stays put.
    """
    token, me = encounter.tokens[question.token], encounter.acting
    if me is None or not me.is_enemy(token):
        if token.space in question.options:
            return token.space
        # An earlier effect of the same Power has moved it.
        return min(question.options, key=lambda space: dist(space, token.space))
    if question.falls:
        far = max(max(abs(x - token.space[0]), abs(y - token.space[1])) for x, y in question.falls)
        return _worst_fall(encounter, token, question.falls, landings(encounter, token, far))
    if encounter.markers:
        far = max(
            max(abs(x - token.space[0]), abs(y - token.space[1])) for x, y in question.options
        )
        harm, space = push_into_harm(encounter, me, token, far)
        if harm and space in question.options:
            return space
    return max(
        question.options, key=lambda space: dist(token.body.at(space).centre, me.body.centre)
    )


def ledge_for(encounter: Encounter, strike: Strike) -> Space | None:
    """Where a hit would push its target over a ledge, if it could."""
    limit = strike.push_limit
    found = landings(encounter, strike.target, limit) if limit > 0 else {}
    falls = [space for space, landing in found.items() if landing.over]
    return _worst_fall(encounter, strike.target, falls, found) if falls else None


def drop_to(encounter: Encounter, token: Token, space: Space) -> int:
    board, body = encounter.board, token.body.at(space)
    if over_chasm(board, body):
        return BOTTOMLESS
    return max(floor_level(board, token.body) - floor_level(board, body), LEDGE)


def _worst_fall(
    encounter: Encounter, token: Token, falls: Iterable[Space], found: Mapping[Space, Landing]
) -> Space:
    """The Space with the deepest fall, preferring one with no railing to hold on to."""

    def badness(space: Space) -> tuple[int, bool, float]:
        railing = space in found and found[space].railing
        return drop_to(encounter, token, space), not railing, -dist(space, token.space)

    return max(sorted(falls), key=badness)
