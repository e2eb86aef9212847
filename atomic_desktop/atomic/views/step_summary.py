"""A summary of one step, which may be a whole run of turns or a Power with many targets."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from atomic_desktop.atomic.model.events.base import SUCCESSES
from atomic_desktop.atomic.model.events.combat import WentDown
from atomic_desktop.atomic.model.events.movement import FellIntoChasm
from atomic_desktop.atomic.text.party import passed_text
from atomic_desktop.atomic.views.public_event_types import (
    PublicAttack,
    PublicCheck,
    PublicEffect,
    PublicHpChange,
)
from atomic_desktop.atomic.views.public_log import attack_detail, effect_words
from atomic_desktop.atomic.views.public_types import PublicLine
from atomic_desktop.core.text import counted, listed

_TALLIED = ("attack", "damage", "healing", "down", "chasm", "wakes")
_UNLISTED = (*_TALLIED, "reaction", "round", "move", "speech", "effect")
_MOST_TALLIES, _FEW_ROWS, _NAMES_IN_A_ROW = 6, 4, 3


class TargetSummary(NamedTuple):
    """All that happened to one token."""

    token: int
    lines: list[PublicLine]

    def _of(self, *kinds: str) -> list[PublicLine]:
        return [line for line in self.lines if line.kind in kinds]

    def _changes(self, kind: str) -> list[PublicHpChange]:
        return [it.event for it in self._of(kind) if isinstance(it.event, PublicHpChange)]

    def _sum(self, kind: str) -> int | None:
        """The total damage or healing. None if any part is a secret."""
        amounts = [change.amount for change in self._changes(kind)]
        return None if None in amounts else sum(filter(None, amounts))

    @property
    def _last_state(self) -> PublicLine | None:
        changes = self._of("down", "chasm", "wakes", "healing")
        return changes[-1] if changes and changes[-1].kind != "healing" else None

    @property
    def state(self) -> str:
        """The state that the step leaves the token in, such as "Dying", if that changed."""
        return line.shout if (line := self._last_state) else ""

    @property
    def gone(self) -> bool:
        """Whether the step leaves the token out, dead or down a chasm."""
        event = line.event if (line := self._last_state) else None
        if isinstance(event, WentDown):
            return event.state in ("out", "dead")
        return isinstance(event, FellIntoChasm)

    @property
    def mood(self) -> str:
        """What picks the bubble's colour: a kind of event, or an outcome."""
        if changes := self._of("damage") or self._of("healing"):
            return changes[0].kind
        attacks = self._of("attack")
        return _mood(attacks) if attacks else self.lines[-1].outcome or ""

    @property
    def shouts(self) -> list[str]:
        """The lines of the token's bubble, the chief one first."""
        changes, attacks = [], self._of("attack")
        for kind, sign, roughly in (("damage", "−", "Hurt"), ("healing", "+", "Healed")):
            if self._of(kind):
                changes.append(roughly if (total := self._sum(kind)) is None else f"{sign}{total}")
        rolls = ", ".join(_score(attacks))
        checks = [line.shout for line in self.lines if line.kind not in _TALLIED]
        # The damage says that it hit.
        goes_without_saying = changes and [line.outcome for line in attacks] == ["hit"]
        shouts = " ".join(changes), "" if goes_without_saying else rolls, *checks[-1:]
        return list(filter(None, (*shouts, self.state)))

    def row(self, *, rolls: bool) -> str:
        facts = [", ".join(_score(self._of("attack")))] if rolls else []
        if harm := self._changes("damage"):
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
    """A summary for each token: first the tokens that went down, then the hurt ones."""
    found: dict[int, TargetSummary] = {}
    for line in lines:
        if line.token and line.shout and line.kind not in ("use", "speech"):
            found.setdefault(line.token, TargetSummary(line.token, [])).lines.append(line)
    return sorted(found.values(), key=lambda it: (not it.state, it.mood != "damage"))


def report(lines: Sequence[PublicLine]) -> StepSummary | None:
    """The banner for a step's lines. None if they deserve no banner."""
    if heading := next((line for line in lines if line.kind == "group_check"), None):
        return _group_check(heading.text, lines)
    attacks, all_of = [line for line in lines if line.kind == "attack"], tallies(lines)
    results = [(row, it.state) for it in all_of if (row := it.row(rolls=len(attacks) > 1))]
    rows = [row for row, _ in results]
    if len(rows) > _MOST_TALLIES:
        more = [state for _, state in results[_MOST_TALLIES - 1 :]]
        states = (f" · {more.count(state)} {state}" for state in dict.fromkeys(more) if state)
        rows[_MOST_TALLIES - 1 :] = [f"and {len(more)} more{''.join(states)}"]
    # A roll makes a better headline than its Power, and the Power than the round that it ended.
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


def _group_check(title: str, lines: Sequence[PublicLine]) -> StepSummary:
    """Counted from the rolls that the players were told of, which may not be all."""
    passed: list[str] = []
    failed: list[str] = []
    for line in lines:
        if isinstance(check := line.event, PublicCheck):
            total = "" if check.roll.total is None else f" {check.roll.total}"
            (passed if line.outcome in SUCCESSES else failed).append(line.name + total)
    rows = [
        f"{verdict}: {', '.join(names[at : at + _NAMES_IN_A_ROW])}"
        for verdict, names in (("Pass", passed), ("Fail", failed))
        for at in range(0, len(names), _NAMES_IN_A_ROW)
    ]
    score = passed_text(len(passed), len(passed) + len(failed))
    return StepSummary(
        (score,), "hit" if passed else "miss", title, "", tuple(rows[:_MOST_TALLIES])
    )


def seconds_for(lines: Sequence[PublicLine], least: float) -> float:
    """How long to show these lines, so that they can be read."""
    words = sum(len(line.shout.split()) for line in lines if line.kind == "speech")
    rolls = sum(line.kind == "attack" for line in lines)
    return least + min(0.35 * words + 2 * max(rolls - 1, len(tallies(lines)) - 1, 0), 12)


def _score(attacks: list[PublicLine]) -> tuple[str, ...]:
    if len(attacks) == 1:
        return (attacks[0].shout,)
    hits = sum(line.outcome in ("hit", "critical") for line in attacks)
    misses = len(attacks) - hits
    counts = {counted(hits, "hit"): hits, f"{misses} miss{'es' if misses > 1 else ''}": misses}
    return tuple(text for text, count in counts.items() if count)


def _mood(attacks: list[PublicLine]) -> str:
    outcomes = {line.outcome for line in attacks}
    return next(best for best in ("critical", "hit", "miss", "fumble") if best in outcomes)


def _few(names: list[str]) -> str:
    return listed(names if len(names) < 3 else [names[0], f"{len(names) - 1} others"])


def _attackers(lines: list[PublicLine]) -> tuple[str, str]:
    """A title that names the attackers, and the roll if the attacks share one."""
    attacks = [line.event for line in lines if isinstance(line.event, PublicAttack)]
    names = list(dict.fromkeys(it.actor.name if it.actor else it.power for it in attacks))
    rolls = {attack_detail(attack, number=False) for attack in attacks}
    title = f"{_few(names)} attack{'s' if len(names) == 1 else ''}"
    return title, rolls.pop() if len(rolls) == 1 else ""


def _asides(lines: list[PublicLine]) -> list[str]:
    """The banner's lesser rows, the least last. Effects on tokens that are gone are left out."""
    gone = {it.token for it in tallies(lines) if it.gone}
    gains: dict[str, list[str]] = {}
    for line in lines:
        if (
            isinstance(line.event, PublicEffect)
            and line.kind == "effect"
            and line.token not in gone
        ):
            gains.setdefault(line.name, []).append(effect_words(line.event))
    alike: dict[str, list[str]] = {}
    for name, its in gains.items():
        alike.setdefault(listed(dict.fromkeys(its)), []).append(name)
    gets = [
        f"{_few(names)} get{'s' if len(names) == 1 else ''} {what}" for what, names in alike.items()
    ]
    events = [line.text for line in lines if line.kind not in (*_UNLISTED, "use", "effect_end")]
    ends = [line.text for line in lines if line.kind == "effect_end" and line.token not in gone]
    return list(dict.fromkeys((*events, *gets, *ends)))
