"""Dropping items and picking them up."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.actions import ItemHandled
from atomic_desktop.atomic.model.scene import Dropped
from atomic_desktop.atomic.rules.action_costs import pay
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.loot import add_to, take_from, within_reach
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.core.commands import Refusal


@dataclass(frozen=True)
class DropItem(AtomicCommand):
    actor: int
    item: int
    """An index into the sheet's items."""

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)} drops an item"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.actor)
        items = list(token.sheet.items)
        if self.item not in range(len(items)):
            draft.referee.reject(f"{token.name} has no such item")
        pay(draft, token, "free_action")
        dropped = Dropped(id=draft.next_serial(), item=items.pop(self.item), space=token.space)
        draft.set_token(token.id, sheet=token.sheet.but(items=tuple(items)))
        draft.set(dropped=(*draft.state.dropped, dropped))
        draft.log(ItemHandled(kind="drop", actor=token.who, item=dropped.item.power.name))


@dataclass(frozen=True)
class PickUp(AtomicCommand):
    actor: int
    dropped: int

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)} picks up an item"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.actor)
        found = next((each for each in draft.state.dropped if each.id == self.dropped), None)
        if found is None:
            draft.referee.reject("That item is not on the map")
        name, there = found.item.power.name, Body(*found.space)
        if not within_reach(draft.state, token.body, there):
            draft.referee.enforce(Refusal("range", f"{token.name} is not next to {name}"))
        pay(draft, token, "free_action")
        add_to(draft, token.id, take_from(draft, found.id, (0,), 0))
        draft.log(ItemHandled(kind="pick_up", actor=token.who, item=name))
