"""Items and coins that are on no sheet: in a chest, or in the party's stash."""

import re
from typing import Annotated

from pydantic import Field

from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.model import LONGEST_NAME, Count, Frozen, Name

MOST_CHESTS = 1000
MOST_ITEMS = 200
MOST_COINS = 1_000_000
CHEST = "Chest"
_PILE = re.compile(r"^([1-9][0-9]{0,5}) (?:[x×] )?(\D.*)")


def is_treasure(item: Item) -> bool:
    """Whether it does nothing by the rules, as a silver ring does."""
    return not (item.power.effects or item.power.enhances)


def pile_size(item: Item) -> int:
    """How many things it is: 3 for the treasure “3 torches”."""
    pile = _PILE.fullmatch(item.power.name) if is_treasure(item) else None
    return int(pile[1]) if pile else 1


def part_of_pile(item: Item, count: int) -> Item:
    """The name keeps the GM's words, since no rule turns every plural into a singular."""
    things = _PILE.sub(r"\2", item.power.name)
    name = f"{count} {things}" if count > 1 else f"1 of the {things}"
    return item.but(power=item.power.but(name=name[:LONGEST_NAME]))


class Loot(Frozen):
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_ITEMS)] = ()
    coins: Count = 0

    @property
    def empty(self) -> bool:
        return not (self.items or self.coins)


class Chest(Frozen):
    id: int
    space: Space
    name: Name = CHEST
    """For the GM. The players see only a chest."""
    hidden: bool = False
    loot: Loot = Field(default_factory=Loot)
