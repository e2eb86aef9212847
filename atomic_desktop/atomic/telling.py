"""Decides, as an entry is made, what the players are told of it. It never changes afterwards."""

import re
from collections import Counter
from functools import lru_cache

from atomic_desktop.atomic.draft import Draft
from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.entries import Entry, Known, Told
from atomic_desktop.atomic.seeing import known_in_full, unseen
from atomic_desktop.atomic.token import Token, Who, base_name
from atomic_desktop.board.memo import Same

_PLAIN_TO_SEE = ("battle", "round", "battle_end", "down", "chasm")
"""What a private roll leads to, and cannot hide."""
_SEEN_THROUGHOUT = ("move", "moved", "pushed")


def public_name(encounter: Encounter, token: Token) -> str:
    """The only copy that they can see has no number, which would tell of the others.

    A number that they have been told is no secret, so it stays.
    """
    if token.mask:
        return token.mask.name
    alone = unseen(encounter) and base_name(token.name) in _seen_alone(Same(encounter))
    if not alone or known_in_full(token):
        return token.name
    told = any((token.id, token.name) in _names_told(Same(it)) for it in encounter.log.chunks)
    return token.name if told else base_name(token.name)


@lru_cache(256)
def _names_told(chunk: Same[tuple[Entry, ...]]) -> set[tuple[int, str]]:
    """Only in a fight: a token may have been placed or moved before there was any fog."""
    return {
        (who.id, known.name)
        for entry in chunk.thing
        if entry.told and entry.kind in ("attack", "use")
        for who, known in ((entry.actor, entry.told.actor), (entry.target, entry.told.target))
        if who and known
    }


@lru_cache(4)
def _seen_alone(state: Same[Encounter]) -> set[str]:
    tokens, secret = state.thing.tokens, unseen(state.thing)
    seen = Counter(base_name(t.name) for t in tokens.values() if t.id not in secret and not t.mask)
    return {base for key in secret if seen[base := base_name(tokens[key].name)] == 1}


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
                return Known(public_name(encounter, token), known_in_full(token), bool(token.mask))
        return None

    for at, entry in enumerate(draft.entries):
        if not entry.hidden and (not private or entry.kind in _PLAIN_TO_SEE):
            throughout = entry.kind in _SEEN_THROUGHOUT
            actor, target = known(entry.actor, throughout), known(entry.target, throughout)
            if target or (not entry.target and (actor or not entry.actor)):
                draft.entries[at] = entry.but(told=_told(actor, target, secrecy.enemy_rolls))


def _is_roll(entry: Entry) -> bool:
    dice = (re.search("d[0-9]", name) for name, _ in entry.parts)
    return entry.check is not None or entry.kind == "revive" or any(dice)


@lru_cache(1024)
def _told(actor: Known | None, target: Known | None, enemy_rolls: bool) -> Told:
    return Told(actor=actor, target=target, enemy_rolls=enemy_rolls)
