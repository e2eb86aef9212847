"""Exact chances, from the same outcomes and sums that resolve the roll."""

from dataclasses import dataclass
from functools import lru_cache

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.damage import damage_to_drop
from atomic_desktop.atomic.rules.forced_movement import chance_to_fall, landings
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.core.dice import Dice

EXACT_DICE, EXACT_FACES = 40, 20


@dataclass(frozen=True, slots=True)
class Odds:
    hit: float
    """The chance that any effect lands. With no roll of its own, the Power's roll decides."""
    critical: float
    needs: int | None
    """The lowest face that hits."""
    damage: float = 0
    """The average damage of one attempt, misses included."""
    drop: float | None = None
    """The chance to take the target down. None without damage, or with too many dice."""
    over: float | None = None
    """The chance that the target falls if pushed at a ledge. None when no ledge is in reach."""


def odds_of(encounter: Encounter, strike: Strike) -> Odds:
    outcomes = strike.outcomes()
    faces = strike.successes()
    if strike.hit_faces is not None:
        faces = [face for face in faces if strike.on_face(face).effects]
    criticals = [face for face in faces if outcomes[face - 1] == "critical"]
    critical = len(criticals) / 20
    damage, drop, over = 0.0, None, None
    target = strike.target
    if strike.has("damage"):
        damage, drop = _damage_and_drop(strike, faces, criticals)
    limit = strike.push_limit
    found = landings(encounter, target, limit).values() if limit else ()
    if railings := [each.railing for each in found if each.over]:
        over = 0.0
        for face in faces:
            # Whoever the damage takes down gets no check.
            down = 20 * (_damage_and_drop(strike, [face], criticals)[1] or 0) if drop else 0
            falls = chance_to_fall(target, face + strike.attack_total, all(railings))
            over += (down + (1 - down) * falls) / 20
    return Odds(len(faces) / 20, critical, min(faces, default=None), damage, drop, over)


def _damage_and_drop(
    strike: Strike, faces: list[int], criticals: list[int]
) -> tuple[float, float | None]:
    added, needed = (
        sum(amount for _, amount in strike.damage_parts()),
        damage_to_drop(strike.target),
    )
    alike: dict[tuple[bool, bool], list[int]] = {}
    for face in faces:
        alike.setdefault((face in criticals, face in (strike.hit_faces or ())), []).append(face)
    damage, drop, exact = 0.0, 0.0, strike.target.hp > 0
    for (critical, _), same in alike.items():
        landing = strike.on_face(same[0])
        if landing.has("damage"):
            dice = landing.dice("damage")
            average, enough = damage_odds(
                Dice(plus=dice.highest) if critical else dice, added, needed
            )
            damage += average * len(same) / 20
            drop += (enough or 0) * len(same) / 20
            exact = exact and enough is not None
    return damage, drop if exact else None


@lru_cache(maxsize=4096)
def damage_odds(dice: Dice, added: int, needed: int) -> tuple[float, float | None]:
    """The average damage of a hit, and the chance that it is at least `needed`."""
    chances = _chances(dice.groups)
    if chances is None:
        return max(dice.average + added, 0), None
    added += dice.plus
    return (
        sum(max(rolled + added, 0) * chance for rolled, chance in chances),
        sum(chance for rolled, chance in chances if rolled + added >= needed),
    )


@lru_cache(maxsize=256)
def _chances(groups: tuple[tuple[int, int], ...]) -> tuple[tuple[int, float], ...] | None:
    if not groups:
        return ((0, 1.0),)
    if sum(count * faces for count, faces in groups) > EXACT_DICE * EXACT_FACES:
        return None
    # Slow to import, and a launch does not need it.
    import icepool  # type: ignore[import-untyped]

    die = icepool.Die([0])
    for count, faces in groups:
        die += count @ icepool.d(faces)
    return tuple((rolled, ways / die.denominator()) for rolled, ways in die.items())
