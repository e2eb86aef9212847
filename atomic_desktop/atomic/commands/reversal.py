"""Taking back an older log entry's damage, healing or effect, as a new step."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.combat import Attacked, EffectGained, HpChanged, PowerUsed
from atomic_desktop.atomic.model.events.gm import Reversed
from atomic_desktop.atomic.rules.damage import set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.effects import replace_effect
from atomic_desktop.atomic.text.log import reversed_text
from atomic_desktop.core.text import listed


def _reversible(
    encounter: Encounter, index: int
) -> list[tuple[Reversed, HpChanged | EffectGained]]:
    """Pairs of a reversal and the result it would undo, for an entry and all that came of it."""
    log = encounter.log
    if index not in range(len(log)):
        return []
    undone = {entry.undoes for entry in log if entry.kind == "reversed"}
    first = log[index]
    results = first.results if isinstance(first, PowerUsed | Attacked) else 0
    found: list[tuple[Reversed, HpChanged | EffectGained]] = []
    for at in range(index, min(index + results + 1, len(log))):
        entry = log[at]
        if not isinstance(entry, HpChanged | EffectGained) or at in undone:
            continue
        if (token := encounter.tokens.get(entry.target.id)) is None:
            continue
        reversal = Reversed(target=token.who, undoes=at, undone=entry.kind)
        if isinstance(entry, HpChanged):
            if entry.hp:
                found.append((reversal.but(amount=abs(entry.hp)), entry))
        elif any(each.id == entry.effect.id for each in token.effects):
            found.append((reversal.but(effect_name=entry.effect.name), entry))
    return found


def reversal_text(encounter: Encounter, index: int) -> str | None:
    """The menu text for reversing an entry, or None if nothing is left to reverse."""
    found = _reversible(encounter, index)
    if not found:
        return None
    names = {reversal.target.id: reversal.target.name for reversal, _ in found}
    if len(names) > 1 and isinstance(action := encounter.log[index], PowerUsed | Attacked):
        return f"Reverse {action.power} on {len(names)} characters"
    parts = dict.fromkeys(reversed_text(reversal) for reversal, _ in found)
    return f"Reverse {listed(parts)} on {listed(names.values())}"


@dataclass(frozen=True)
class Reverse(AtomicCommand):
    """Reverses a log entry. Nobody is moved back, and bonus HP and spent Powers do not return."""

    entry_index: int

    def label(self, state: Encounter) -> str:
        return reversal_text(state, self.entry_index) or "Reverse"

    def run(self, draft: Draft) -> None:
        found = _reversible(draft.state, self.entry_index)
        if not found:
            draft.referee.reject("There is nothing left to reverse")
        for reversal, entry in reversed(found):
            token = draft.token(entry.target.id)
            if isinstance(entry, EffectGained):
                draft.log(reversal)
                replace_effect(draft, token.id, entry.effect.id, None)
            else:
                hp = min(token.hp - entry.hp, token.sheet.full_hp)
                hp = hp if token.sheet.is_pc else max(hp, 0)
                draft.log(reversal.but(hp=hp - token.hp))
                set_hp(draft, token.id, hp)
