"""Decides, as an entry is made, what the players are told of it. It never changes afterwards."""

import re
from functools import lru_cache
from itertools import chain

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.log_entry import Entry, Known, Told
from atomic_desktop.atomic.model.token import Ongoing, Token, Who
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.visibility.party_sight import known_in_full, unseen

_OF_THE_BATTLE = ("battle", "round", "battle_end")
_PLAIN_TO_SEE = (*_OF_THE_BATTLE, "down", "chasm")
"""What a private roll leads to, and cannot hide."""
_SEEN_THROUGHOUT = ("move", "moved", "pushed")


def public_name(token: Token) -> str:
    return (token.mask or token.sheet).name


def known_effects(encounter: Encounter, token: Token) -> tuple[Ongoing, ...]:
    """An effect is as secret as whoever gave it, unless it changes the party's own numbers."""
    ours = known_in_full(token)
    return tuple(
        effect
        for effect in token.effects
        if (ours and effect.kind != "note") or _source_known(encounter, effect)
    )


def _source_known(encounter: Encounter, effect: Ongoing) -> bool:
    """They see its source now, or saw it give the effect."""
    source = effect.source
    if source is None or (source.id in encounter.tokens and source.id not in unseen(encounter)):
        return True
    for entry in chain.from_iterable(map(reversed, reversed(encounter.log.chunks))):
        if entry.kind == "effect" and entry.effect and entry.effect.id <= effect.id:
            return entry.effect.id == effect.id and bool(entry.told and entry.told.actor)
    return False


def tell(before: Encounter, draft: Draft) -> None:
    now, secrecy = draft.now, draft.now.secrecy
    private = secrecy.private != "none" and any(map(_is_roll, draft.entries))
    if private and secrecy.private == "next":
        draft.set(secrecy=secrecy.but(private="none"))
    moments = (now, unseen(now)), (before, unseen(before))

    def known(who: Who | None, throughout: bool) -> Known | None:
        if who is None or (throughout and any(who.id in secret for _, secret in moments)):
            return None
        for encounter, secret in moments:
            if (token := encounter.tokens.get(who.id)) and who.id not in secret:
                return Known(public_name(token), known_in_full(token), bool(token.mask))
        return None

    for at, entry in enumerate(draft.entries):
        if entry.kind in _OF_THE_BATTLE and not any(_battle_in_view(*each) for each in moments):
            continue
        if not entry.hidden and (not private or entry.kind in _PLAIN_TO_SEE):
            throughout = entry.kind in _SEEN_THROUGHOUT
            actor, target = known(entry.actor, throughout), known(entry.target, throughout)
            felt = target and target.in_party and not (entry.effect and entry.effect.kind == "note")
            if not felt and _from_the_unseen(before, now, entry, actor):
                continue
            if target or (not entry.target and (actor or not entry.actor)):
                draft.entries[at] = entry.but(told=_told(actor, target, secrecy.enemy_rolls))


def _battle_in_view(encounter: Encounter, secret: frozenset[int]) -> bool:
    return bool(encounter.battle and any(it.token not in secret for it in encounter.battle.order))


def _from_the_unseen(before: Encounter, now: Encounter, entry: Entry, actor: Known | None) -> bool:
    """Whether it is an effect or healing that would hint at whoever gave it."""
    if entry.kind not in ("effect", "effect_end", "healing") or entry.target is None:
        return False
    if entry.actor:
        return actor is None
    # A later round of healing names only its effect.
    bearer = before.tokens.get(entry.target.id)
    ticking = [it for it in (bearer.effects if bearer else ()) if it.name == entry.what]
    causes = [entry.effect] if entry.effect else ticking
    return not all(_source_known(now, effect) for effect in causes)


def _is_roll(entry: Entry) -> bool:
    dice = (re.search("d[0-9]", name) for name, _ in entry.parts)
    return entry.check is not None or entry.kind == "revive" or any(dice)


@lru_cache(1024)
def _told(actor: Known | None, target: Known | None, enemy_rolls: bool) -> Told:
    return Told(actor=actor, target=target, enemy_rolls=enemy_rolls)
