"""Taking back an older log entry's damage, healing or effect, as a new step."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.damage import set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.effects import replace_effect
from atomic_desktop.core.text import listed


def _reversible(encounter: Encounter, index: int) -> list[tuple[int, Entry, Token]]:
    """The entry, or those that came of it, as far as they still stand."""
    log = encounter.log
    if index not in range(len(log)):
        return []
    undone = {entry.undoes for entry in log}
    found = []
    for at in range(index, min(index + log[index].results + 1, len(log))):
        entry = log[at]
        token = encounter.tokens.get(entry.target.id) if entry.target else None
        if token is None or at in undone:
            continue
        running = entry.effect and any(each.id == entry.effect.id for each in token.effects)
        if (entry.kind == "effect" and running) or (
            entry.kind in ("damage", "healing") and entry.hp
        ):
            found.append((at, entry, token))
    return found


def _name(entry: Entry) -> str:
    return entry.effect.name if entry.effect else f"{abs(entry.hp)} {entry.kind}"


def reversal_text(encounter: Encounter, index: int) -> str | None:
    """None when there is nothing left to reverse."""
    found = _reversible(encounter, index)
    if not found:
        return None
    names = {token.id: token.name for _, _, token in found}
    if len(names) > 1:
        return f"Reverse {encounter.log[index].what} on {len(names)} characters"
    parts = dict.fromkeys(_name(entry) for _, entry, _ in found)
    return f"Reverse {listed(parts)} on {listed(names.values())}"


@dataclass(frozen=True)
class Reverse(AtomicCommand):
    """Nobody is moved back, and lost bonus HP and spent Powers do not return."""

    entry_index: int

    def label(self, state: Encounter) -> str:
        return reversal_text(state, self.entry_index) or "Reverse"

    def run(self, draft: Draft) -> None:
        found = _reversible(draft.now, self.entry_index)
        if not found:
            draft.referee.reject("There is nothing left to reverse")
        for at, entry, target in reversed(found):
            token = draft.token(target.id)
            hp = min(token.hp - entry.hp, token.sheet.full_hp)
            hp = hp if token.sheet.is_pc else max(hp, 0)
            draft.note("reversed", target=token, what=_name(entry), hp=hp - token.hp, undoes=at)
            if entry.effect:
                replace_effect(draft, token.id, entry.effect.id, None)
            else:
                set_hp(draft, token.id, hp)
