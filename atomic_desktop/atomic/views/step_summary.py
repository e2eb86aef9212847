"""One step summed up. It may hold a whole run of turns, or a Power with many targets."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from atomic_desktop.atomic.views.public_types import PublicLine
from atomic_desktop.core.text import counted, listed

_TALLIED = ("attack", "damage", "healing", "down", "chasm", "wakes")
_UNLISTED = (*_TALLIED, "reaction", "round", "move", "speech", "effect")
_MOST_TALLIES, _FEW_ROWS = 6, 4


class TargetSummary(NamedTuple):
    """All that happened to one token."""

    token: int
    lines: list[PublicLine]

    def _of(self, *kinds: str) -> list[PublicLine]:
        return [line for line in self.lines if line.kind in kinds]

    def _sum(self, kind: str) -> int | None:
        """None if any part of it is a secret."""
        amounts = [line.amount for line in self._of(kind)]
        return None if None in amounts else sum(filter(None, amounts))

    @property
    def state(self) -> str:
        """Such as "Dying", if that is how the step leaves it."""
        changes = self._of("down", "chasm", "wakes", "healing")
        return changes[-1].shout if changes and changes[-1].kind != "healing" else ""

    @property
    def mood(self) -> str:
        """What it is coloured for: a kind of line, or an outcome."""
        if changes := self._of("damage") or self._of("healing"):
            return changes[0].kind
        attacks = self._of("attack")
        return _mood(attacks) if attacks else self.lines[-1].outcome or ""

    @property
    def shouts(self) -> list[str]:
        """For a bubble, the chief one first."""
        changes, attacks = [], self._of("attack")
        for kind, sign, roughly in (("damage", "−", "Hurt"), ("healing", "+", "Healed")):
            if self._of(kind):
                changes.append(roughly if (total := self._sum(kind)) is None else f"{sign}{total}")
        rolls = ", ".join(_score(attacks))
        checks = [line.shout for line in self.lines if line.kind not in _TALLIED]
        # The damage says that it hit.
        shouts = " ".join(changes), "" if changes and rolls == "Hit" else rolls, *checks[-1:]
        return list(filter(None, (*shouts, self.state)))

    def row(self, *, rolls: bool) -> str:
        facts = [", ".join(_score(self._of("attack")))] if rolls else []
        if harm := self._of("damage"):
            total, ongoing = self._sum("damage"), sum(it.amount or 0 for it in harm if it.ongoing)
            part = f" ({ongoing} ongoing)" if ongoing else ""
            some = f"{total} ongoing damage" if ongoing == total != 0 else f"{total} damage{part}"
            facts.append("takes damage" if total is None else some)
        if self._of("healing"):
            facts.append("healed" if (hp := self._sum("healing")) is None else f"regains {hp} HP")
        told = " · ".join(filter(None, (*facts, self.state)))
        return told and f"{self.lines[-1].name}: {told}"


class StepSummary(NamedTuple):
    """What the banner says."""

    words: tuple[str, ...]
    mood: str
    title: str = ""
    detail: str = ""
    rows: tuple[str, ...] = ()


def tallies(lines: Iterable[PublicLine]) -> list[TargetSummary]:
    """Those who went down come first, and then those who were hurt."""
    found: dict[int, TargetSummary] = {}
    for line in lines:
        if line.token and line.shout and line.kind not in ("use", "speech"):
            found.setdefault(line.token, TargetSummary(line.token, [])).lines.append(line)
    return sorted(found.values(), key=lambda it: (not it.state, it.mood != "damage"))


def report(lines: Sequence[PublicLine]) -> StepSummary | None:
    attacks, all_of = [line for line in lines if line.kind == "attack"], tallies(lines)
    results = [(row, it.state) for it in all_of if (row := it.row(rolls=len(attacks) > 1))]
    rows = [row for row, _ in results]
    if len(rows) > _MOST_TALLIES:
        more = [state for _, state in results[_MOST_TALLIES - 1 :]]
        states = (f" · {more.count(state)} {state}" for state in dict.fromkeys(more) if state)
        rows[_MOST_TALLIES - 1 :] = [f"and {len(more)} more{''.join(states)}"]
    # A roll before the Power that it was made for, and that before the round that it ended.
    leads = attacks or [line for line in lines if line.shout and line.kind not in _UNLISTED]
    leads = sorted(leads, key=lambda line: line.kind == "use")
    lead = next(iter(leads or [line for line in lines if line.tone == "heading"]), None)
    rows += _asides([line for line in lines if line is not lead])[: max(_FEW_ROWS - len(rows), 0)]
    if len(attacks) > 1:
        return StepSummary(_score(attacks), _mood(attacks), *_attackers(attacks), tuple(rows))
    if lead and lead.tone == "heading":
        return StepSummary((lead.text,), "heading", "", lead.detail, tuple(rows))
    if lead:
        return StepSummary((lead.shout,), lead.outcome or "", lead.text, lead.detail, tuple(rows))
    if len(all_of) == 1:
        return StepSummary((all_of[0].shouts[0],), all_of[0].mood, rows[0], "", tuple(rows[1:]))
    return StepSummary((), all_of[0].mood, rows=tuple(rows)) if all_of else None


def seconds_for(lines: Sequence[PublicLine], least: float) -> float:
    """Long enough to read."""
    words = sum(len(line.shout.split()) for line in lines if line.kind == "speech")
    rolls = sum(line.kind == "attack" for line in lines)
    return least + min(0.35 * words + 2 * max(rolls - 1, len(tallies(lines)) - 1, 0), 12)


def _score(attacks: list[PublicLine]) -> tuple[str, ...]:
    if len(attacks) == 1:
        return (attacks[0].shout,)
    hits = sum(line.outcome in ("hit", "critical") for line in attacks)
    misses = len(attacks) - hits
    counts = {counted(hits, "hit"): hits, f"{misses} miss{'es' * (misses > 1)}": misses}
    return tuple(text for text, count in counts.items() if count)


def _mood(attacks: list[PublicLine]) -> str:
    outcomes = {line.outcome for line in attacks}
    return next(best for best in ("critical", "hit", "miss", "fumble") if best in outcomes)


def _few(names: list[str]) -> str:
    return listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} others"])


def _attackers(attacks: list[PublicLine]) -> tuple[str, str]:
    """Who they are, and the roll if they share one."""
    names = list(dict.fromkeys(line.by for line in attacks))
    rolls = {re.sub(r" against \S+$", "", line.detail) for line in attacks}
    title = f"{_few(names)} attack{'s' * (len(names) == 1)}"
    return title, rolls.pop() if len(rolls) == 1 else ""


def _asides(lines: list[PublicLine]) -> list[str]:
    """What there may be no room for, the least last. Effects mean nothing on the fallen."""
    gone = {it.token for it in tallies(lines) if it.state in ("Out", "Dead", "Fallen")}
    gains: dict[str, list[str]] = {}
    for line in lines:
        if line.kind == "effect" and line.token not in gone:
            gains.setdefault(line.name, []).append(line.effect)
    alike: dict[str, list[str]] = {}
    for name, its in gains.items():
        alike.setdefault(listed(dict.fromkeys(its)), []).append(name)
    gets = [f"{_few(names)} get{'s' * (len(names) == 1)} {what}" for what, names in alike.items()]
    events = [line.text for line in lines if line.kind not in (*_UNLISTED, "use", "effect_end")]
    ends = [line.text for line in lines if line.kind == "effect_end" and line.token not in gone]
    return list(dict.fromkeys((*events, *gets, *ends)))
