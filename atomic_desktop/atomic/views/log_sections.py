"""The evenings and the battles that divide the log."""

from collections.abc import Iterator
from itertools import takewhile

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.evening import Evening
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.token import base_name
from atomic_desktop.core.log import Log
from atomic_desktop.core.log_line import Section


def date_text(evening: Evening) -> str:
    day = evening.date
    return f"{day:%A} {day.day} {day:%B} {day.year}" if day else ""


def evening_title(number: int, evening: Evening) -> str:
    return " · ".join(filter(None, (f"Evening {number}", date_text(evening))))


def evening_sections(state: Encounter) -> list[Section]:
    """Empty while there is only one evening."""
    if len(state.evenings) < 2:
        return []
    return [
        Section(evening.start, f"Evening {number}", date_text(evening))
        for number, evening in enumerate(state.evenings, 1)
    ]


def is_one_fight(state: Encounter, battles: int) -> bool:
    """Such a file shows no sign of evenings, however many days its fight takes."""
    by_hand = any(evening.by_hand for evening in state.evenings)
    return len(state.scenes) == 1 and battles <= 1 and not by_hand


class LogSections:
    """Finds the sections of one state after another, and reads only the entries that are new."""

    def __init__(self) -> None:
        self._log: Log[Entry] = Log()
        self._battles: list[Section] = []

    def of(self, state: Encounter) -> list[Section]:
        log, battles = state.log, self._battles
        kept, party = log.shared_with(self._log), {token.id for token in state.party}
        while battles and battles[-1].start >= kept:
            battles.pop()
        for start in [at for at, entry in log.since(kept) if entry.kind == "battle"]:
            foes = ", ".join(dict.fromkeys(_foes(log, start, party)))
            battles.append(Section(start, f"Battle {len(battles) + 1}", foes, inner=True))
        self._log, evenings = log, evening_sections(state)
        if is_one_fight(state, len(battles)) or not (evenings or battles[1:]):
            return []
        return sorted(evenings + battles, key=lambda section: section.start)


def _foes(log: Log[Entry], start: int, party: set[int]) -> Iterator[str]:
    """Those outside the party who rolled for the order of the battle that begins at `start`."""
    following = map(log.__getitem__, range(start + 1, len(log)))
    for entry in takewhile(lambda it: it.kind not in ("round", "battle_end"), following):
        if entry.kind == "reaction" and entry.actor.id not in party:
            yield base_name(entry.name)
