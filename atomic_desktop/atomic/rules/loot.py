"""Whoever and whatever holds items and coins, and what it costs to hand them over."""

from dataclasses import dataclass
from typing import Literal

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.loot import (
    MOST_COINS,
    MOST_ITEMS,
    Chest,
    Loot,
    is_treasure,
    part_of_pile,
    pile_size,
)
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import pay
from atomic_desktop.atomic.rules.cover_flanking import are_adjacent
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.rounds import winner
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.board.geometry.cubes import meet
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.core.commands import Refusal

STASH = None
"""The id of the party's stash. Every other holder is a token, a chest or a dropped item."""


@dataclass(frozen=True)
class Holder:
    id: int | None
    kind: Literal["stash", "character", "chest", "floor"]
    name: str
    loot: Loot
    scene: int | None
    """None for the stash, and for a member who is on no map."""
    body: Body | None = None
    """Where it is, if in the open scene."""
    token: Token | None = None

    @property
    def lies(self) -> bool:
        """Whether the party can help itself: to a chest, a dropped item or a beaten foe."""
        if token := self.token:
            return not token.in_party and (token.hp <= 0 or token.status == "surrendered")
        return self.kind != "stash"


def holder_of(encounter: Encounter, id: int | None) -> Holder | None:
    here = encounter.open_scene
    if id is None:
        return Holder(STASH, "stash", "the stash", encounter.stash, None)
    if token := encounter.tokens.get(id):
        return _character(token, here, token.body)
    if member := encounter.elsewhere.get(id):
        return _character(member.token, member.scene, None)
    for chest in encounter.chests:
        if chest.id == id:
            return Holder(id, "chest", chest.name, chest.loot, here, Body(*chest.space))
    for each in encounter.dropped:
        if each.id == id:
            loot = Loot(items=(each.item,))
            return Holder(id, "floor", each.item.power.name, loot, here, Body(*each.space))
    return None


def _character(token: Token, scene: int | None, body: Body | None) -> Holder:
    loot = Loot().but(items=token.sheet.items, coins=token.sheet.coins)
    return Holder(token.id, "character", token.name, loot, scene, body, token)


def find_holder(draft: Draft, id: int | None) -> Holder:
    return holder_of(draft.state, id) or draft.referee.reject("That is not on the map")


def chest_at(encounter: Encounter, space: Space) -> Chest | None:
    return next((chest for chest in encounter.chests if chest.space == space), None)


def lying_here(encounter: Encounter) -> list[Holder]:
    """The beaten foes who hold something, the chests and the dropped items of the open scene."""
    ids = [token.id for token in encounter.tokens.values() if token.on_map]
    ids += [chest.id for chest in encounter.chests] + [each.id for each in encounter.dropped]
    holders = (holder_of(encounter, id) for id in ids)
    return [it for it in holders if it and it.lies and not (it.token and it.loot.empty)]


def sharers(encounter: Encounter) -> list[Token]:
    """Who gets a share of the coins: the living PCs in the party's scene."""
    tokens = at_the_party(encounter).tokens.values()
    return [it for it in tokens if it.in_party and it.sheet.is_pc and not it.dead]


def take_from(
    draft: Draft, id: int | None, items: tuple[int, ...], coins: int, count: int | None = None
) -> Loot:
    """Removes the items at these indexes and so many coins, and returns them.

    With `count`, it takes only so many of one item such as “3 torches”.
    """
    holder = find_holder(draft, id)
    held, name = holder.loot, _subject(holder)
    if not set(items) <= set(range(len(held.items))):
        draft.referee.reject(f"{name} has no such item")
    if coins < 0:
        draft.referee.reject("There must be at least 1 coin")
    if coins > held.coins:
        draft.referee.reject(f"{name} has only {held.coins:,} of those {coins:,} coins")
    if not (items or coins):
        draft.referee.reject("Choose an item or some coins")
    kept = dict(enumerate(held.items))
    taken = tuple(kept.pop(at) for at in sorted(set(items)))
    if count is not None:
        if len(taken) != 1:
            draft.referee.reject("Choose one item to take some of")
        pile, size = taken[0], pile_size(taken[0])
        if count not in range(1, size + 1):
            draft.referee.reject(f"“{pile.power.name}” cannot give {count}")
        if count < size:
            taken, kept[items[0]] = (part_of_pile(pile, count),), part_of_pile(pile, size - count)
    left = tuple(kept[at] for at in sorted(kept))
    _store(draft, holder, held.but(items=left, coins=held.coins - coins))
    return held.but(items=taken, coins=coins)


def add_to(draft: Draft, id: int | None, loot: Loot) -> None:
    holder = find_holder(draft, id)
    if holder.kind == "floor":
        draft.referee.reject("A dropped item holds nothing else")
    # Treasure goes last, so that it takes no item's key on the action bar.
    items = sorted(holder.loot.items + loot.items, key=is_treasure)
    coins = holder.loot.coins + loot.coins
    if len(items) > MOST_ITEMS or coins > MOST_COINS:
        most = f"{MOST_COINS:,} coins" if coins > MOST_COINS else f"{MOST_ITEMS} items"
        draft.referee.reject(f"{_subject(holder)} can hold at most {most}")
    _store(draft, holder, loot.but(items=tuple(items), coins=coins))


def _subject(holder: Holder) -> str:
    return "The stash" if holder.kind == "stash" else holder.name


def _store(draft: Draft, holder: Holder, loot: Loot) -> None:
    state = draft.state
    if token := holder.token:
        sheet = token.sheet.but(items=loot.items, coins=loot.coins)
        if member := state.elsewhere.get(token.id):
            changed = member.but(token=token.but(sheet=sheet))
            draft.set(elsewhere=state.elsewhere | {token.id: changed})
        else:
            draft.set_token(token.id, sheet=sheet)
    elif holder.kind == "chest":
        chests = (it.but(loot=loot) if it.id == holder.id else it for it in state.chests)
        draft.set(chests=tuple(chests))
    elif holder.kind == "floor":
        kept = (it for it in state.dropped if it.id != holder.id or loot.items)
        dropped = (it.but(item=loot.items[0]) if it.id == holder.id else it for it in kept)
        draft.set(dropped=tuple(dropped))
    else:
        draft.set(stash=loot)


def battle_refusal(encounter: Encounter) -> Refusal | None:
    """Sharing out waits until one side has won, in this scene and in the party's."""
    if any(it.in_battle_time and winner(it) is None for it in (encounter, at_the_party(encounter))):
        return Refusal("battle", "The battle is not over, so each thing takes a Free Action")
    return None


def apart_refusal(encounter: Encounter, source: Holder, to: Holder) -> Refusal | None:
    """The stash is wherever any of the party is."""
    if STASH not in (source.id, to.id):
        apart = source.scene != to.scene
        return Refusal("apart", f"{to.name} is not where {source.name} is") if apart else None
    other = to if source.id is STASH else source
    attended = encounter.party_is_here or any(it.in_party for it in encounter.tokens.values())
    if attended or (other.token and other.token.in_party):
        return None
    return Refusal("apart", f"The party is not where {other.name} is")


def pay_for_handing(draft: Draft, source: Holder, to: Holder) -> None:
    """In Battle Time it takes the Free Action of the giver, or of whoever helps themselves."""
    state = draft.state
    draft.referee.enforce(apart_refusal(state, source, to))
    if not (in_battle := battle_refusal(state)):
        return
    gives = source.token and source.token.takes_room and not source.lies
    payer = source if gives else to
    if not (payer.token and payer.body and state.in_battle_time):
        draft.referee.enforce(in_battle)
        return
    if source.body and to.body and not within_reach(state, to.body, source.body):
        draft.referee.enforce(Refusal("range", f"{to.name} is not next to {source.name}"))
    pay(draft, payer.token, "free_action")


def within_reach(encounter: Encounter, one: Body, other: Body) -> bool:
    return meet(encounter.board, one, other) or are_adjacent(encounter, one, other)
