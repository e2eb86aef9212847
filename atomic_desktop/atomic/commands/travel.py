"""The party goes from one encounter to another. Ids mean nothing outside their own encounter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from math import dist, floor

from shapely import Polygon

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import Arrived
from atomic_desktop.atomic.model.scene import MOST_TOKENS
from atomic_desktop.atomic.model.token import Ongoing, Token, Who
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import free_space
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Space


def party_of(encounter: Encounter) -> list[Token]:
    return [token for token in encounter.tokens.values() if token.in_party]


def played_like(origin: Encounter, new: Encounter) -> Encounter:
    """`new`, with the settings and the secrecy of `origin`."""
    return new.but(settings=origin.settings, secrecy=origin.secrecy)


def blank_grid(origin: Encounter, title: str) -> Encounter:
    return played_like(origin, Encounter(title=title, board=Board(width=22, height=16)))


@dataclass(frozen=True)
class Arrive(AtomicCommand):
    """Brings the party in. Each traveller takes its older copy's Space, id and place in the order.

    Travellers with no copy here stand together, and do not join a battle that is running.
    """

    party: tuple[Token, ...]
    """The travellers, with their ids in the encounter that they come from."""
    origin: str
    copies: Mapping[int, int] = field(default_factory=dict)
    """Older copies' ids by travellers' ids, from an earlier journey. The rest are found by name."""

    def label(self, state: Encounter) -> str:
        return f"Arrive from {self.origin}"

    def ids_in(self, here: Encounter) -> dict[int, int]:
        """Each traveller's id in `here`, by its id in the encounter that it comes from."""
        ids = {}
        for token in self.party:
            copy = here.tokens.get(self.copies.get(token.id, 0))
            if copy and copy.sheet.is_pc == token.sheet.is_pc:
                ids[token.id] = copy.id
        spare = [token for token in party_of(here) if token.id not in ids.values()]
        fresh = count(here.serial + 1)
        for token in self.party:
            if token.id not in ids:
                copy = next((each for each in spare if _identity(each) == _identity(token)), None)
                spare = [each for each in spare if each is not copy]
                ids[token.id] = copy.id if copy else next(fresh)
        return ids

    def run(self, draft: Draft) -> None:
        here = draft.state
        ids = self.ids_in(here)
        if len({*here.tokens, *ids.values()}) > MOST_TOKENS:
            draft.referee.reject(f"A map holds at most {MOST_TOKENS:,} tokens")
        draft.set(serial=max([here.serial, *ids.values()]))
        meeting = _meeting_place(here)
        # Travellers with a copy go first, so that no newcomer takes a Space that one of them needs.
        for token in sorted(self.party, key=lambda each: ids[each.id] not in here.tokens):
            copy = here.tokens.get(ids[token.id])
            older = list(copy.effects if copy else ())
            arrived = token.but(
                id=ids[token.id],
                space=copy.space if copy else meeting,
                group=copy.group if copy else "",
                met=copy.met if copy and copy.name == token.name else not token.sheet.is_pc,
                # Exposure, flight and surrender belong to the fight that was left behind.
                exposure=None,
                status="fighting" if token.status in ("fled", "surrendered") else token.status,
                effects=tuple(_carried_over(draft, each, ids, older) for each in token.effects),
                aids=tuple(aid.but(helper=_remapped(aid.helper, ids)) for aid in token.aids),
            )
            if arrived != copy:
                arrived = arrived.but(space=_free_space(draft.state, arrived))
                draft.set(tokens=draft.state.tokens | {arrived.id: arrived})
                draft.log(Arrived(target=arrived.who, origin=self.origin, new_hp=arrived.hp))
        if not draft.entries:
            draft.state = here


def _identity(token: Token) -> tuple[str, bool]:
    return token.name.strip().casefold(), token.sheet.is_pc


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


def _free_space(here: Encounter, token: Token) -> Space:
    """A free Space for the token.

    On a full map, travellers share a Space and are not left behind.
    """
    return free_space(here, token) or token.space


def _meeting_place(here: Encounter) -> Space:
    """Where to arrive: with any of the party who are here, or else in the loneliest room."""
    for token in party_of(here):
        if token.on_map:
            return token.space
    board = here.board
    inside = (Polygon(room.outline, room.holes).representative_point() for room in board.rooms)
    points = [(point.x, point.y) for point in inside if not point.is_empty] or [
        (board.width * x / 4, board.height * y / 4) for x, y in ((1, 2), (3, 2), (2, 1), (2, 3))
    ]
    others = [token.body.centre for token in here.tokens.values()]
    x, y = max(points, key=lambda at: min((dist(at, other) for other in others), default=0))
    return min(max(floor(x), 0), board.width - 1), min(max(floor(y), 0), board.height - 1)
