"""The party goes on to another adventure. Ids mean nothing outside their own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from atomic_desktop.atomic.commands.adventure.copies import (
    same_characters,
    set_aside,
    set_stash_aside,
)
from atomic_desktop.atomic.commands.adventure.entrances import checked_place
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import Arrived, FileMerged
from atomic_desktop.atomic.model.loot import Loot
from atomic_desktop.atomic.model.scene import Member
from atomic_desktop.atomic.model.token import Ongoing, Token, Who
from atomic_desktop.atomic.rules.arrival import arrival_place, gather, ready, send_away
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.loot import STASH, add_to
from atomic_desktop.atomic.rules.occupancy import free_space
from atomic_desktop.board.model.spaces import Space


@dataclass(frozen=True)
class Arrive(AtomicCommand):
    """Brings in a party from another adventure.

    A traveller takes its older copy's id, Space and place in the order. If their sheets differ,
    the copy is set aside. The others arrive as with `GoTo`, and do not join a running battle.
    """

    party: tuple[Token, ...]
    """The travellers, with their ids in the adventure that they come from."""
    origin: str
    copies: Mapping[int, int] = field(default_factory=dict)
    """Older copies' ids by travellers' ids, for any that would not be recognised."""
    space: Space | None = None
    """Where they all arrive, wherever their copies stood."""
    placed: bool = True
    """With False, they wait on no map for a `GoTo`."""
    stash: Loot | None = None
    """What they bring. It joins the stash here, or takes its place if they have copies here."""

    def label(self, state: Encounter) -> str:
        return f"Arrive from {self.origin}"

    def ids_in(self, here: Encounter) -> dict[int, int]:
        """Each traveller's id in `here`, by its id in the adventure that it comes from."""
        ids: dict[int, int] = {}
        for token in self.party:
            copy = _token(here, self.copies.get(token.id, 0))
            if copy and copy.sheet.is_pc == token.sheet.is_pc and copy.id not in ids.values():
                ids[token.id] = copy.id
        ids |= same_characters(
            [token for token in self.party if token.id not in ids],
            (token for token in here.party if token.id not in ids.values()),
        )
        new = dict.fromkeys(token.id for token in self.party if token.id not in ids)
        return ids | dict(zip(new, count(here.serial + 1)))

    def run(self, draft: Draft) -> None:
        here = draft.state
        if not self.placed and not all(token.in_party for token in self.party):
            draft.referee.reject("Only the party can wait on no map")
        ids, in_place = self.ids_in(here), self.placed and self.space is None
        draft.set(serial=max([here.serial, *ids.values()]))
        for token in self.party:
            copy = _token(here, ids[token.id])
            arrived = _in_place_of(draft, token, copy, ids)
            if in_place and arrived.id in here.tokens:
                if arrived == copy:
                    continue
                arrived = arrived.but(space=free_space(draft.state, arrived) or arrived.space)
                draft.set(tokens=draft.state.tokens | {arrived.id: arrived})
            else:
                if copy:
                    send_away(draft, copy.id)
                draft.set(elsewhere=draft.state.elsewhere | {arrived.id: Member(token=arrived)})
            draft.log(Arrived(target=arrived.who, origin=self.origin, new_hp=arrived.hp))
            if copy and copy.sheet != token.sheet:
                set_aside(draft, arrived, copy, here.title)
        waiting = [key for key in ids.values() if key in draft.state.elsewhere]
        if self.placed and waiting:
            gather(draft, waiting, self._place(draft, list(ids.values())))
        if not draft.entries:
            draft.state = here
        elif self.placed:
            draft.set(party_scene=here.open_scene)
        if self.stash is None or (self.stash.empty and here.stash.empty):
            return
        if not any(token.id in ids.values() for token in here.party):
            add_to(draft, STASH, self.stash)
        elif self.stash != here.stash:
            draft.set(stash=self.stash)
            if set_stash_aside(draft, here.stash, here.open_scene):
                draft.log(FileMerged(origin=here.title, stash=True))

    def _place(self, draft: Draft, travellers: list[int]) -> Space:
        if self.space is not None:
            return checked_place(draft, self.space)
        placed = (draft.state.tokens.get(key) for key in travellers)
        beside = next((token.space for token in placed if token and token.on_map), None)
        return beside or arrival_place(draft, travellers, guess=True)


def _token(state: Encounter, id: int) -> Token | None:
    return state.elsewhere[id].token if id in state.elsewhere else state.tokens.get(id)


def _in_place_of(draft: Draft, token: Token, copy: Token | None, ids: Mapping[int, int]) -> Token:
    """A traveller with ids for this adventure, and with its older copy's part in the scene."""
    older, id = list(copy.effects if copy else ()), ids[token.id]
    return ready(token).but(
        id=id,
        aliases=(copy or token).aliases_as(id, token.name),
        space=(copy or token).space,
        group=copy.group if copy else "",
        met=copy.met if copy and copy.name == token.name else not token.sheet.is_pc,
        effects=tuple(_carried_over(draft, each, ids, older) for each in token.effects),
        aids=tuple(aid.but(helper=_remapped(aid.helper, ids)) for aid in token.aids),
    )


def _remapped(who: Who, ids: Mapping[int, int]) -> Who:
    """A reference with its id in this encounter. Whoever stayed behind gets an id no token has."""
    return who.but(id=ids.get(who.id, -abs(who.id)))


def _carried_over(
    draft: Draft, effect: Ongoing, ids: Mapping[int, int], older: list[Ongoing]
) -> Ongoing:
    """An effect with ids for this encounter.

    If the older copy bore it too, it keeps that source.
    """

    def mark(each: Ongoing) -> tuple[object, ...]:
        return each.name, each.kind, each.type, each.source and each.source.name

    source = effect.source and _remapped(effect.source, ids)
    for was in older:
        if mark(was) == mark(effect):
            older.remove(was)
            source = source if source and source.id > 0 else was.source
            return effect.but(id=was.id, source=source, given_in=was.given_in)
    return effect.but(id=draft.next_serial(), source=source, given_in=None)
