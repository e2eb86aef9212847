"""The 48 outcomes: three scales, four actions, four results. And the chance of each."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from atomic_desktop.atlanta.model.terms import OUTCOMES, Few, Footing, Outcome, Purpose

RAISE = 2


@dataclass(frozen=True)
class Result:
    threat: bool = False
    successes: Few = 0
    aspects: tuple[Few, ...] = ()
    """The number of free uses on each new aspect."""
    boost: bool = False
    face: bool = False
    raised: bool = False
    """Target +2. The settings say which target."""
    harm: Few = 0
    """Shifts of harm for each shift by which the roll failed."""
    stress: bool = False
    setback: bool = False
    """+2 to the target of the player's next action."""
    negated: bool = False


R = Result
_NOTHING, _FACE, _BOOST, _ONE = R(), R(face=True), R(boost=True), R(successes=1)
_TABLE: dict[tuple[Footing, Purpose], tuple[Result | tuple[Result, Result], ...]] = {
    ("equal", "overcome"): (
        _FACE,
        R(threat=True, face=True),
        R(threat=True),
        R(threat=True, boost=True),
    ),
    ("equal", "attack"): (_FACE, R(face=True, boost=True), _ONE, R(successes=1, boost=True)),
    ("equal", "advantage"): (_FACE, _BOOST, R(aspects=(1,)), (R(aspects=(2,)), R(aspects=(1, 1)))),
    ("equal", "defend"): (R(harm=1), _NOTHING, _NOTHING, _BOOST),
    ("higher", "overcome"): (
        R(threat=True, face=True),
        R(threat=True),
        R(threat=True, boost=True),
        R(threat=True, successes=1),
    ),
    ("higher", "attack"): (
        _FACE,
        (R(successes=1, face=True), _BOOST),
        (R(successes=2), R(successes=1, boost=True)),
        (R(successes=2, aspects=(1,)), R(successes=2, boost=True)),
    ),
    ("higher", "advantage"): (
        _NOTHING,
        R(aspects=(1,)),
        R(aspects=(2,)),
        R(aspects=(2,), successes=1),
    ),
    ("higher", "defend"): (R(harm=1), _NOTHING, _BOOST, _ONE),
    ("lower", "overcome"): (
        R(face=True, raised=True),
        _FACE,
        R(threat=True, face=True),
        R(threat=True),
    ),
    ("lower", "attack"): (
        R(face=True, raised=True),
        _FACE,
        (R(successes=1, face=True), _BOOST),
        _ONE,
    ),
    ("lower", "advantage"): (
        _FACE,
        R(face=True, boost=True),
        (_BOOST, R(aspects=(1,), face=True)),
        R(aspects=(1,)),
    ),
    ("lower", "defend"): (R(harm=2), (R(stress=True), R(setback=True)), _NOTHING, _NOTHING),
}


def outcome_of(total: int, target: int) -> Outcome:
    if total <= target:
        return "tie" if total == target else "fail"
    return "style" if total >= target + 3 else "succeed"


def options(footing: Footing, purpose: Purpose, outcome: Outcome) -> tuple[Result, ...]:
    """One result, or two for the player to choose from."""
    if purpose == "resist":
        return (R(negated=outcome == "fail"),)
    cell = _TABLE[footing, purpose][list(OUTCOMES).index(outcome)]
    return cell if isinstance(cell, tuple) else (cell,)


@lru_cache(maxsize=64)
def chances(needed: int) -> dict[Outcome, Fraction]:
    """The exact chance of each outcome. `needed` is the target less the bonus."""
    ways = Counter(outcome_of(sum(faces), needed) for faces in product((-1, 0, 1), repeat=4))
    return {outcome: Fraction(ways[outcome], 81) for outcome in OUTCOMES}
