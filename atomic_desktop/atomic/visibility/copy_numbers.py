"""Copies are numbered in the order that the players meet them, so no number hints at another.

The token itself is renamed, so both screens, the log and the exports agree. A copy that they have
met keeps its number. Copies of which none is unseen or masked are left as the GM named them.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.combat import EffectEnded, EffectGained
from atomic_desktop.atomic.model.events.gm import EffectEdited, Renamed
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.token import Token, Who, base_name, copy_name, copy_number
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.visibility.party_sight import unseen


def number_copies(before: Encounter, draft: Draft) -> None:
    """Renumbers the copies that the players can now see. Runs after each command."""
    now = draft.state
    same_count = len(now.tokens) == len(before.tokens)
    if same_count and all(it.met or it.sheet.is_pc for it in now.tokens.values()):
        return  # As in most steps of a battle, and without the cost of working out who is seen.
    was, shown = _recognised(before), _recognised(now)
    unmet = [k for k, it in now.tokens.items() if not it.met and (k in was or k in shown)]
    if same_count and not unmet:
        return
    meets = bool(unmet) and _in_play(before, draft, any(k in before.tokens for k in shown - was))
    tokens = now.tokens | {k: now.tokens[k].but(met=True) for k in unmet if meets and k in was}
    added = tokens.keys() - before.tokens.keys()
    names: dict[int, str] = {}
    in_view = shown & (was | added)
    out_of_view = {k for k, it in tokens.items() if k not in in_view and not it.sheet.is_pc}
    families = _families(tokens.values(), {*unmet, *added}) if out_of_view else {}
    for base, copies in families.items():
        if any(it.id in out_of_view for it in copies):
            known = [it for it in copies if it.id in shown and not it.met]
            known.sort(key=lambda it: copy_number(it.name) if it.id in was else float("inf"))
            names |= _names(base, copies, known, now.fog.removed_copies)
            if len(met := [it for it in copies if it.met]) == 1 and added and not known:
                # `AddToken` has numbered the first Ghoul, though the players see no second.
                names[met[0].id] = before.tokens.get(met[0].id, met[0]).name
    tokens |= {key: tokens[key].but(met=True) for key in unmet if meets}
    names = {key: name for key, name in names.items() if name != tokens[key].name}
    if meets or names:
        draft.set(tokens=_renamed(tokens, names))
    if names:
        draft.entries[:] = [_entry_renamed(entry, names) for entry in draft.entries]
    for key in names if before.battle else ():
        if (old := before.tokens.get(key)) and old.name != names[key]:
            draft.log(Renamed(target=draft.token(key).who, old_name=old.name))


def numbered_from_log(encounter: Encounter) -> Encounter:
    """Numbers copies where nothing records who was met. A number heard in a fight stays."""
    heard: dict[int, str] = {}
    for entry in encounter.log:
        if entry.told and entry.kind in ("attack", "use"):
            for who, told in ((entry.actor, entry.told.actor), (entry.target, entry.told.target)):
                if who and told and not told.masked:
                    heard[who.id] = told.name
    tokens, shown = dict(encounter.tokens), _recognised(encounter)
    heard = {k: name for k, name in heard.items() if k in tokens and not tokens[k].sheet.is_pc}
    tokens |= {k: tokens[k].but(met=True) for k, name in heard.items() if name == tokens[k].name}
    first_met = {key: at for at, key in enumerate(dict.fromkeys((*heard, *sorted(shown))))}
    names: dict[int, str] = {}
    for base, copies in _families(tokens.values(), set(first_met)).items():
        known = [it for it in copies if it.id in first_met and not it.met]
        if known and any(it.id not in shown for it in copies):
            names |= _names(base, copies, sorted(known, key=lambda it: first_met[it.id]), ())
    tokens |= {key: tokens[key].but(met=True) for key in heard}
    return encounter.but(tokens=_renamed(tokens, names))


def _recognised(encounter: Encounter) -> set[int]:
    """The NPCs whom the players see under their own names."""
    secret, tokens = unseen(encounter), encounter.tokens.values()
    return {it.id for it in tokens if not (it.id in secret or it.mask or it.sheet.is_pc)}


def _in_play(before: Encounter, draft: Draft, sighted: bool) -> bool:
    """Whether this step is play. While the GM prepares, a token can be in view and not yet met."""
    now, context = draft.state, draft.referee.context
    if context.building:
        return False
    if now.battle or any(it.actor and it.kind != "hides" for it in draft.entries):
        return True
    if now.fog.mode != before.fog.mode:
        return False
    if now.fog.mode != "none" and draft.trails:
        return True
    moved = now.fog.mode == "sight" and any(
        it.in_party and it.space != now.tokens.get(it.id, it).space for it in before.tokens.values()
    )
    return (sighted or moved) and context.shown_to_players


def _families(tokens: Iterable[Token], members: set[int]) -> dict[str, list[Token]]:
    """All the copies of each of `members`, by the name that they share."""
    found: dict[str, list[Token]] = {}
    for token in tokens:
        if not token.sheet.is_pc:
            found.setdefault(base_name(token.name), []).append(token)
    return {
        base: copies
        for base, copies in found.items()
        if any(it.id in members for it in copies) and any(it.name != base for it in copies)
    }


def _names(
    base: str, copies: list[Token], known: list[Token], removed: tuple[str, ...]
) -> dict[int, str]:
    """New names by id. `known` are seen but not yet met, and take the lowest numbers in order."""
    met = [it for it in copies if it.met]
    used = [it.name for it in met] + [name for name in removed if base_name(name) == base]
    if len(copies) == 1 and not used:
        return {}
    taken = set(map(copy_number, used))
    firsts = [it for it in met if copy_number(it.name) == 1]
    numbers = {firsts[0].id: 1} if known and len(firsts) == 1 else {}
    numbers |= zip([it.id for it in known], _free(taken), strict=False)
    taken |= set(numbers.values())
    displaced = []
    for token in copies:
        if not token.met and token.id not in numbers:
            if (number := copy_number(token.name)) in taken:
                displaced.append(token.id)
            else:
                numbers[token.id] = number
                taken.add(number)
    numbers |= zip(displaced, _free(taken), strict=False)
    names = {key: copy_name(base, number) for key, number in numbers.items()}
    if len(known) == 1 and not used and base_name(base) == base:
        # "Ghoul 1" would tell of a Ghoul 2.
        names[known[0].id] = base
    return names


def _free(taken: set[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


def _who(who: Who | None, names: dict[int, str]) -> Who | None:
    return who.but(name=names[who.id]) if who and who.id in names else who


def _renamed(tokens: dict[int, Token], names: dict[int, str]) -> dict[int, Token]:
    """The tokens with new names, also where one is named as an effect's source or as a helper."""
    changed = {k: tokens[k].but(sheet=tokens[k].sheet.but(name=name)) for k, name in names.items()}
    tokens = tokens | changed
    for key, token in tokens.items() if names else ():
        named = [*(it.source for it in token.effects), *(it.helper for it in token.aids)]
        if any(who and who.id in names for who in named):
            tokens[key] = token.but(
                effects=tuple(it.but(source=_who(it.source, names)) for it in token.effects),
                aids=tuple(it.but(helper=_who(it.helper, names)) for it in token.aids),
            )
    return tokens


def _entry_renamed(entry: Entry, names: dict[int, str]) -> Entry:
    roles = {"actor": entry.actor, "target": entry.target}
    entry = entry.but(**{role: _who(who, names) for role, who in roles.items() if who})
    if isinstance(entry, EffectGained | EffectEnded | EffectEdited):
        return entry.but(effect=entry.effect.but(source=_who(entry.effect.source, names)))
    return entry
