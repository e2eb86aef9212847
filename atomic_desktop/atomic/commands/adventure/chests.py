"""Preparing loot: chests, and what they, the foes and the stash hold."""

from dataclasses import dataclass
from typing import Literal

from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.loot import LootEdited
from atomic_desktop.atomic.model.loot import CHEST, MOST_CHESTS, Chest, Loot
from atomic_desktop.atomic.model.powers import Item, Power
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.loot import add_to, holder_of, take_from
from atomic_desktop.atomic.text.loot import count_named, read_loot
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.model import one_line


def holder_name(state: Encounter, id: int | None) -> str:
    """For a command's label."""
    holder = holder_of(state, id)
    return holder.name if holder else "nobody"


def _log(draft: Draft, kind: Literal["loot_added", "loot_removed"], name: str, loot: Loot) -> None:
    if not loot.empty:
        items = tuple(item.power.name for item in loot.items)
        draft.log(LootEdited(kind=kind, holder=name, items=items, coins=loot.coins))


def _found(draft: Draft, chest: int) -> Chest:
    found = next((each for each in draft.state.chests if each.id == chest), None)
    return found or draft.referee.reject("That chest is not on the map")


def _checked(draft: Draft, chest: Chest) -> Chest:
    (x, y), board = chest.space, draft.state.board
    if x not in range(board.width) or y not in range(board.height):
        draft.referee.reject("That is off the map")
    if any(it.space == chest.space and it.id != chest.id for it in draft.state.chests):
        draft.referee.reject("There is a chest there already")
    return chest.but(name=one_line(checked_name(draft, chest.name, "a chest")) or CHEST)


@dataclass(frozen=True)
class PlaceChest(AtomicCommand):
    space: Space
    name: str = ""
    hidden: bool = False

    def label(self, state: Encounter) -> str:
        return "Place a chest"

    def run(self, draft: Draft) -> None:
        if len(draft.state.chests) >= MOST_CHESTS:
            draft.referee.reject(f"A map holds at most {MOST_CHESTS:,} chests")
        chest = Chest(id=draft.next_serial(), space=(0, 0), hidden=self.hidden)
        chest = _checked(draft, chest.but(space=self.space, name=self.name))
        draft.set(chests=(*draft.state.chests, chest))


@dataclass(frozen=True)
class ChangeChest(AtomicCommand):
    """Moves, renames, hides or shows a chest. What is None stays as it is."""

    chest: int
    space: Space | None = None
    name: str | None = None
    hidden: bool | None = None

    def label(self, state: Encounter) -> str:
        return f"Change {holder_name(state, self.chest)}"

    def run(self, draft: Draft) -> None:
        old, given = _found(draft, self.chest), ("space", "name", "hidden")
        changes = {key: it for key in given if (it := getattr(self, key)) is not None}
        if (new := _checked(draft, old.but(**changes))) != old:
            draft.set(chests=tuple(new if each is old else each for each in draft.state.chests))


@dataclass(frozen=True)
class RemoveChest(AtomicCommand):
    """Removes a chest with all that it holds."""

    chest: int

    def label(self, state: Encounter) -> str:
        return f"Remove {holder_name(state, self.chest)}"

    def run(self, draft: Draft) -> None:
        gone = _found(draft, self.chest)
        _log(draft, "loot_removed", gone.name, gone.loot)
        draft.set(chests=tuple(each for each in draft.state.chests if each is not gone))


@dataclass(frozen=True)
class AddLoot(AtomicCommand):
    holder: int | None
    """The id of a chest or a character, or None for the party's stash."""
    what: str | Item
    """An item, or a line such as `2d6 x 10 coins, a silver ring`. `-15 gp` pays."""
    known: tuple[Item, ...] = ()
    """Items that the line can name, as in `2 Healing Potions`. Any other name is treasure."""

    def label(self, state: Encounter) -> str:
        return f"Add to {holder_name(state, self.holder)}"

    def run(self, draft: Draft) -> None:
        if isinstance(self.what, Item):
            self._add(draft, Loot(items=(self.what,)))
            return
        try:
            things = read_loot(self.what)
        except ValueError as fault:
            draft.referee.reject(str(fault))
        for at, (name, dice, times) in enumerate(things):
            prompt = f"How many {name or 'coins'}"
            count = draft.roll(f"loot:{at}", prompt, dice, "") * times if dice else 0
            if name is not None:
                items = self._items(f"{count} {name}" if dice else name)
                self._add(draft, Loot().but(items=items))
            elif count < 0:
                RemoveLoot(self.holder, coins=-count).run(draft)
            else:
                self._add(draft, Loot().but(coins=count))

    def _add(self, draft: Draft, loot: Loot) -> None:
        add_to(draft, self.holder, loot)
        _log(draft, "loot_added", holder_name(draft.state, self.holder), loot)

    def _items(self, name: str) -> tuple[Item, ...]:
        for item in self.known:
            if count := count_named(name, item.power.name):
                return (item,) * count
        return (Item(power=Power(name=name), charges=None),)


@dataclass(frozen=True)
class RemoveLoot(AtomicCommand):
    """Takes items or coins out of the game: they are spent, sold or lost."""

    holder: int | None
    items: tuple[int, ...] = ()
    """Indexes into the holder's items."""
    coins: int = 0
    count: int | None = None
    """How many of one item such as “3 torches”. By default, all."""

    def label(self, state: Encounter) -> str:
        return f"Remove from {holder_name(state, self.holder)}"

    def run(self, draft: Draft) -> None:
        name = holder_name(draft.state, self.holder)
        loot = take_from(draft, self.holder, self.items, self.coins, self.count)
        _log(draft, "loot_removed", name, loot)
