"""The statistics of many battles. Only counts are kept, so the battles' order is irrelevant."""

from collections import Counter, deque
from math import sqrt
from typing import Any, NamedTuple

from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.text.log import log_text
from atomic_desktop.core.text import percent
from atomic_desktop.forecast.simulation import BattleResult, BattleSetup, play

CAVEAT = (
    "The app plays both sides, with sound but plain tactics. Real players play differently: they "
    "plan, flee, talk and surprise you. Take this as a guide, not a promise."
)
_Z = 1.959964


class Chance(NamedTuple):
    """A probability with its 95% confidence interval."""

    chance: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{percent(self.chance)} ({self.interval})"

    @property
    def interval(self) -> str:
        digits = 1 if self.high - self.low < 0.05 else 0
        return f"{100 * self.low:.{digits}f} to {self.high:.{digits}%}"


def chance_of(times: int, tries: int) -> Chance:
    """Wilson's interval, which holds near 0 and 1 too."""
    if not tries:
        return Chance(0, 0, 1)
    middle = (times + _Z**2 / 2) / (tries + _Z**2)
    spread = _Z * sqrt(times * (tries - times) / tries + _Z**2 / 4) / (tries + _Z**2)
    return Chance(
        times / tries, middle - spread if times else 0, middle + spread if times < tries else 1
    )


def result_name(winner: str | None) -> str:
    return "Nobody left standing" if winner is None else f"Win for {winner}"


class Fate(NamedTuple):
    token: Token
    down: Chance
    dies: Chance
    falls: Chance


class Dealt(NamedTuple):
    """A token's damage dealt and enemies pushed into a chasm, as averages for one battle."""

    token: Token
    damage: float
    thrown: float


class Forecast:
    def __init__(self, setup: BattleSetup, seed: int) -> None:
        self.setup, self.cast, self.seed, self.fights = setup, setup.cast, seed, 0
        self._ours = ours = {token.side for token in self.cast if token.in_party}
        self.sides = sorted({token.side for token in self.cast}, key=lambda s: (s not in ours, s))
        self.rounds = Counter[tuple[int, str | None]]()
        """Battles that ended, by their length and their winner."""
        self._stalemates = 0
        self._down, self._dead, self._fallen = Counter[int](), Counter[int](), Counter[int]()
        self._damage, self._thrown = Counter[int](), Counter[int]()
        self._firsts: dict[tuple[str | None, bool, int, int], int] = {}
        self._worst: tuple[int, ...] | None = None

    def add(self, outcome: BattleResult) -> None:
        number, winner, down = outcome.number, outcome.winner, len(outcome.down)
        self.fights += 1
        self._stalemates += outcome.stalemate
        if not outcome.stalemate:
            self.rounds[outcome.rounds, winner] += 1
        self._down.update(outcome.down)
        self._dead.update(outcome.dead)
        self._fallen.update(outcome.fallen)
        self._damage.update(outcome.damage)
        self._thrown.update(outcome.thrown)
        kind = winner, outcome.stalemate, outcome.rounds, down
        self._firsts[kind] = min(self._firsts.get(kind, number), number)
        lost = winner not in (self._ours or self.sides[:1]) and not outcome.stalemate
        gone = len({*outcome.dead, *outcome.fallen})
        badness = lost, gone, down, -outcome.party_hp, -outcome.rounds, -number
        self._worst = max(self._worst or badness, badness)

    def wins(self, side: str | None) -> Chance:
        """The chance that a side wins. None is a draw: the last on each side went down together."""
        return chance_of(sum(n for (_, won), n in self.rounds.items() if won == side), self.fights)

    @property
    def stalemate(self) -> Chance:
        return chance_of(self._stalemates, self.fights)

    @property
    def results(self) -> list[tuple[str, str | None, Chance]]:
        """Each result's name, winner and chance.

        Draws and stalemates appear only if any happened.
        """
        rare = (result_name(None), self.wins(None)), ("Stalemate", self.stalemate)
        return [
            *((result_name(side), side, self.wins(side)) for side in self.sides),
            *((name, None, chance) for name, chance in rare if chance.chance),
        ]

    @property
    def lengths(self) -> dict[int, int]:
        found = Counter[int]()
        for (rounds, _), count in sorted(self.rounds.items(), key=lambda each: each[0][0]):
            found[rounds] += count
        return dict(found)

    def rounds_at(self, share: float) -> int | None:
        """The rounds within which this share of the finished battles had ended."""
        left = share * self.rounds.total()
        for rounds, count in self.lengths.items():
            if (left := left - count) <= 0:
                return rounds
        return None

    @property
    def fates(self) -> list[Fate]:
        counts = self._down, self._dead, self._fallen
        pcs = (token for token in self.cast if token.sheet.is_pc)
        return [Fate(pc, *(chance_of(each[pc.id], self.fights) for each in counts)) for pc in pcs]

    @property
    def dealt(self) -> list[Dealt]:
        """The damage that each token dealt, highest first."""
        fights = max(self.fights, 1)
        found = (
            Dealt(t, self._damage[t.id] / fights, self._thrown[t.id] / fights)
            for t in self.cast
            if not t.dead or self._damage[t.id]
        )
        return sorted(found, key=lambda each: -each.damage)

    @property
    def typical(self) -> int | None:
        """The number of a battle with the likeliest result, and the usual length and losses."""
        chances = {(side, False): self.wins(side).chance for side in (*self.sides, None)}
        chances[None, True] = self.stalemate.chance
        rounds, down = self.rounds_at(0.5) or 0, self._down.total() / max(self.fights, 1)
        ranks = (
            (-chances[winner, stalled], abs(length - rounds) + abs(lost - down), number)
            for (winner, stalled, length, lost), number in self._firsts.items()
        )
        return min(ranks)[-1] if self._firsts else None

    @property
    def worst(self) -> int | None:
        """The number of the battle that went worst for the party."""
        return -self._worst[-1] if self._worst else None

    def log(self, number: int) -> str:
        """The log of one battle, which is played again so that no log has to be kept."""
        return log_text(deque(play(self.setup, self.seed, number), 1)[0].log)

    def facts(self) -> dict[str, Any]:
        """The forecast as a dict that is fit for JSON."""
        return {
            "fights": self.fights,
            "seed": self.seed,
            "confidence": 0.95,
            "wins": {side: self.wins(side)._asdict() for side in self.sides},
            "draw": self.wins(None)._asdict(),
            "stalemate": self.stalemate._asdict(),
            "rounds": {str(rounds): count for rounds, count in self.lengths.items()},
            "median_rounds": self.rounds_at(0.5),
            "pcs": [
                {"name": pc.name, "down": a._asdict(), "dies": b._asdict(), "falls": c._asdict()}
                for pc, a, b, c in self.fates
            ],
            "damage": [
                {"name": token.name, "side": token.side, "damage": damage, "thrown": thrown}
                for token, damage, thrown in self.dealt
            ],
            "note": CAVEAT,
        }
