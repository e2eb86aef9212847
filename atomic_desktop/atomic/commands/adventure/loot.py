"""Handing over items and coins.

A holder is named by the id of a character, a chest or a dropped item. None is the party's stash.
"""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.chests import holder_name
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.loot import Handed
from atomic_desktop.atomic.model.loot import Loot
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.loot import (
    STASH,
    Holder,
    add_to,
    apart_refusal,
    battle_refusal,
    find_holder,
    pay_for_handing,
    sharers,
    take_from,
)
from atomic_desktop.atomic.visibility.found_loot import found_loot


@dataclass(frozen=True)
class Give(AtomicCommand):
    source: int | None
    to: int | None
    """A character, or the stash."""
    items: tuple[int, ...] = ()
    """Indexes into the source's items."""
    coins: int = 0
    count: int | None = None
    """How many of one item such as “3 torches”. By default, all."""

    def label(self, state: Encounter) -> str:
        return f"Give to {holder_name(state, self.to)}"

    def run(self, draft: Draft) -> None:
        source, to = find_holder(draft, self.source), _receiver(draft, self.to)
        if source.id == to.id:
            draft.referee.reject(f"That is with {to.name} already")
        loot = take_from(draft, source.id, self.items, self.coins, self.count)
        pay_for_handing(draft, source, to)
        _deliver(draft, source, to, loot)


@dataclass(frozen=True)
class TakeAll(AtomicCommand):
    sources: tuple[int | None, ...] | None = None
    """By default, all that the party has found in this scene."""
    to: int | None = STASH

    def label(self, state: Encounter) -> str:
        return "Take all"

    def run(self, draft: Draft) -> None:
        to = _receiver(draft, self.to)
        sources = [it for it in _sources(draft, self.sources) if it.id != to.id]
        if all(source.loot.empty for source in sources):
            draft.referee.reject("There is nothing to take")
        draft.referee.enforce(battle_refusal(draft.state))
        for source in (each for each in sources if not each.loot.empty):
            draft.referee.enforce(apart_refusal(draft.state, source, to))
            items = tuple(range(len(source.loot.items)))
            _deliver(draft, source, to, take_from(draft, source.id, items, source.loot.coins))


@dataclass(frozen=True)
class SplitCoins(AtomicCommand):
    """Shares coins evenly among the living PCs in the party's scene. The stash gets the rest."""

    sources: tuple[int | None, ...] | None = None
    """By default, all that the party has found in this scene."""

    def label(self, state: Encounter) -> str:
        return "Split the coins"

    def run(self, draft: Draft) -> None:
        sources = [each for each in _sources(draft, self.sources) if each.loot.coins]
        among, stash = sharers(draft.state), find_holder(draft, STASH)
        if not (sources and among):
            draft.referee.reject("No PC is here to share" if sources else "There are no coins")
        if len(sources) > 1 and not all(source.lies for source in sources):
            draft.referee.reject("Split the coins that were found apart from the party’s own")
        share, rest = divmod(sum(source.loot.coins for source in sources), len(among))
        if not share and sources[0].id is STASH:
            draft.referee.reject("The stash has too few coins for everyone to get one")
        draft.referee.enforce(battle_refusal(draft.state))
        for source in sources:
            draft.referee.enforce(apart_refusal(draft.state, source, stash))
            take_from(draft, source.id, (), source.loot.coins)
        shares = [*((token.id, share) for token in among), (STASH, rest)]
        for receiver, coins in shares:
            to, loot = find_holder(draft, receiver), Loot().but(coins=coins)
            if coins:
                _deliver(draft, sources[0], to, loot, named=len(sources) == 1)


def _sources(draft: Draft, ids: tuple[int | None, ...] | None) -> list[Holder]:
    if ids is None:
        return found_loot(draft.state)
    return [find_holder(draft, id) for id in dict.fromkeys(ids)]


def _receiver(draft: Draft, id: int | None) -> Holder:
    holder = find_holder(draft, id)
    if holder.kind not in ("character", "stash"):
        draft.referee.reject("Give it to a character or to the stash")
    return holder


def _deliver(draft: Draft, source: Holder, to: Holder, loot: Loot, *, named: bool = True) -> None:
    add_to(draft, to.id, loot)
    if source.id == to.id:
        return
    giver = None if source.lies else source.token
    draft.log(
        Handed(
            origin="found" if source.lies else "given" if giver else "stash",
            actor=giver.who if giver else None,
            target=to.token.who if to.token else None,
            found_in=source.name if named and source.lies and source.kind != "floor" else "",
            items=tuple(item.power.name for item in loot.items),
            coins=loot.coins,
        )
    )
