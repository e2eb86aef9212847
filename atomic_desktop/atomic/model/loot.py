"""Items and coins that are on no sheet: in a chest, or in the party's stash."""

from typing import Annotated

from pydantic import Field

from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.model import Count, Frozen, Name

MOST_CHESTS = 1000
MOST_ITEMS = 200
MOST_COINS = 1_000_000
CHEST = "Chest"


def is_treasure(item: Item) -> bool:
    """Whether it does nothing by the rules, as a silver ring does."""
    return not (item.power.effects or item.power.enhances)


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
