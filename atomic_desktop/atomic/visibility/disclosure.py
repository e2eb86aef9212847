"""Decides what the players are told of each new event. The decision is stored with the event."""

from functools import lru_cache
from itertools import chain

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.area import Area, area_of
from atomic_desktop.atomic.model.events.base import Check, Known, Told
from atomic_desktop.atomic.model.events.combat import EffectEnded, EffectGained, HpChanged
from atomic_desktop.atomic.model.events.gm import MarkerChanged
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.token import Ongoing, Token, Who
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.visibility.party_sight import in_sight, known_in_full, unseen

_OF_THE_BATTLE = ("battle", "round", "battle_end")
_PLAIN_TO_SEE = (*_OF_THE_BATTLE, "down", "chasm")
"""The kinds of event that the players see even when the roll behind them is private."""


def public_name(token: Token) -> str:
    return (token.mask or token.sheet).name


def known_effects(encounter: Encounter, token: Token) -> tuple[Ongoing, ...]:
    """The token's effects that the players know of.

    An effect is as secret as whoever gave it, unless it changes the party's own numbers.
    """
    ours = known_in_full(token)
    return tuple(
        effect
        for effect in token.effects
        if (ours and effect.kind != "note") or _source_known(encounter, effect)
    )


def _source_known(encounter: Encounter, effect: Ongoing) -> bool:
    """Whether the players see the effect's source now, or saw the source give the effect."""
    source = effect.source
    if source is None or (source.id in encounter.tokens and source.id not in unseen(encounter)):
        return True
    for entry in chain.from_iterable(map(reversed, reversed(encounter.log.chunks))):
        if entry.kind == "effect" and entry.effect.id <= effect.id:
            return entry.effect.id == effect.id and bool(entry.told and entry.told.actor)
    return False


def tell(before: Encounter, draft: Draft) -> None:
    """Sets `told` on each of the draft's events that the players may hear of."""
    now, secrecy = draft.state, draft.state.secrecy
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
        if isinstance(entry, MarkerChanged) and entry.hidden:
            continue
        if private and entry.kind not in _PLAIN_TO_SEE:
            continue
        throughout = _needs_both_ends_seen(before, now, entry)
        actor, target = known(entry.actor, throughout), known(entry.target, throughout)
        if not (target and target.in_party and not _is_note(entry)) and _from_the_unseen(
            before, now, entry, actor
        ):
            continue
        if target or (not entry.target and (actor or not entry.actor)):
            told = _told(actor, target, secrecy.enemy_rolls)
            own_walk = entry.kind == "move" and bool(actor and actor.in_party)
            seen = _seen_part(before, now, entry, own_walk)
            draft.entries[at] = entry.but(told=told if seen is None else told.but(seen=seen))


def _needs_both_ends_seen(before: Encounter, now: Encounter, entry: Entry) -> bool:
    """Whether a movement is told only if the token was in view both before and after it.

    A walk is cut to the ground in sight instead, unless the walker may be unseen on such ground.
    """
    if entry.kind != "move":
        return entry.kind in ("moved", "pushed")
    walkers = (encounter.tokens.get(entry.actor.id) for encounter in (before, now))
    return any(token and (token.hiding or token.altitude) for token in walkers)


def _seen_part(before: Encounter, now: Encounter, entry: Entry, own_walk: bool) -> Area | None:
    """The part of the event's Spaces that the players saw. None if that is all of them."""
    if now.fog.mode == "none" or not (spaces := list(entry.spaces)):
        return None
    sights = [cells for cells in (in_sight(now), in_sight(before)) if cells is not None]
    if own_walk:
        sights.append(now.fog.explored)
    seen = [space for space in spaces if any(cells.has(space) for cells in sights)]
    return None if len(seen) == len(spaces) else area_of(seen)


def _is_note(entry: Entry) -> bool:
    return isinstance(entry, EffectGained | EffectEnded) and entry.effect.kind == "note"


def _battle_in_view(encounter: Encounter, secret: frozenset[int]) -> bool:
    return bool(encounter.battle and any(it.token not in secret for it in encounter.battle.order))


def _from_the_unseen(before: Encounter, now: Encounter, entry: Entry, actor: Known | None) -> bool:
    """Whether the event is an effect or healing that would hint at an unseen giver."""
    if entry.kind not in ("effect", "effect_end", "healing"):
        return False
    if entry.actor:
        return actor is None
    if not isinstance(entry, HpChanged):
        return not _source_known(now, entry.effect)
    # A later round of healing has no actor, only its effect.
    bearer = before.tokens.get(entry.target.id)
    effects = bearer.effects if bearer else ()
    return any(it.id == entry.effect_id and not _source_known(now, it) for it in effects)


def _is_roll(entry: Entry) -> bool:
    if isinstance(entry, HpChanged):
        return any(part.is_dice for part in entry.parts)
    return entry.kind == "revive" or any(isinstance(value, Check) for _, value in entry)


@lru_cache(1024)
def _told(actor: Known | None, target: Known | None, enemy_rolls: bool) -> Told:
    return Told(actor=actor, target=target, enemy_rolls=enemy_rolls)
