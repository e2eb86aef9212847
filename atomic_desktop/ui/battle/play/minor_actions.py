"""Menu entries for the small things that a character does: flying, doors and items."""

from functools import partial
from math import dist

from atomic_desktop.atomic.commands.items import DropItem, PickUp
from atomic_desktop.atomic.commands.movement import SetAltitude, ToggleDoor
from atomic_desktop.atomic.commands.skills import Hide, Search
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.ui.battle.context import Table
from atomic_desktop.ui.widgets.text import caption

HIDE = "Takes the Action: a Subterfuge roll sets the number that enemies need to notice you."
SEARCH = "Takes the Action: a Perception roll against each enemy who is hiding."


class Errands:
    def __init__(self, table: Table) -> None:
        self._table, perform = table, table.session.perform
        add = partial(table.workspace.action, "Battle/More actions")
        self.hide = add("Hide", lambda: perform(Hide(self._actor.id)), help=HIDE)
        self.search = add("Search", lambda: perform(Search(self._actor.id)), help=SEARCH)
        self.rise = add(
            "Fly up", partial(self._fly, 1), "]", help="Each Space of altitude costs 1 of the Move."
        )
        self.sink = add("Fly down", partial(self._fly, -1), "[", help="Coming down costs nothing.")
        self.door = add(
            "Open or shut the nearest door", self._swing, help="A click on a door does the same."
        )
        self.pick_up = add(
            "Pick up an item",
            self._pick_up,
            help="Takes the Free Action: the nearest item, underfoot or adjacent.",
        )
        self.drop = table.workspace.menu("Battle/More actions").addMenu("Drop an item")
        self.drop.aboutToShow.connect(self._list_items)
        table.token_actions.append(self.pick_up)

    @property
    def _actor(self) -> Token:
        assert self._table.actor
        return self._table.actor

    def refresh(self, actor: Token | None) -> None:
        """With whoever can be told to do something just now."""
        encounter = self._table.encounter
        for action, can in (
            (self.hide, True),
            (self.search, True),
            (self.rise, True),
            (self.sink, actor and actor.altitude),
            (self.door, encounter.board.doors),
            (self.pick_up, encounter.dropped),
            (self.drop.menuAction(), actor and actor.sheet.items),
        ):
            action.setEnabled(bool(actor and can))

    def _fly(self, by: int) -> None:
        self._table.session.perform(SetAltitude(self._actor.id, self._actor.altitude + by))

    def _swing(self) -> None:
        x, y = self._actor.body.centre
        door = min(
            self._table.encounter.board.doors,
            key=lambda each: dist(each.a, (x, y)) + dist(each.b, (x, y)),
        )
        self._table.session.perform(ToggleDoor(door))

    def _pick_up(self) -> None:
        actor, dropped = self._actor, self._table.encounter.dropped
        item = min(dropped, key=lambda each: dist(Body(*each.space).centre, actor.body.centre))
        self._table.session.perform(PickUp(actor.id, item.id))

    def _list_items(self) -> None:
        self.drop.clear()
        for index, item in enumerate(self._actor.sheet.items):
            self.drop.addAction(caption(item.power.name), partial(self._drop, index))

    def _drop(self, item: int, *_: object) -> None:
        self._table.session.perform(DropItem(self._actor.id, item))
