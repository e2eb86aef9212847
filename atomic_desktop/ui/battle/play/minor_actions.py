"""Menu entries for the small things that a character does: flying, doors and items."""

from functools import partial
from math import dist

from atomic_desktop.atomic.commands.items import DropItem, PickUp
from atomic_desktop.atomic.commands.movement import SetAltitude, ToggleDoor
from atomic_desktop.atomic.commands.skills import Hide, Search
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import caption

HIDE = "Takes the Action: a Subterfuge roll sets the number that enemies need to notice you."
SEARCH = "Takes the Action: a Perception roll against each enemy who is hiding."


class MinorActions:
    def __init__(self, context: BattleContext) -> None:
        self._context, perform = context, context.session.perform
        add = partial(context.workspace.action, "battle.more")
        self.hide = add("hide", "Hide", lambda: perform(Hide(self._actor.id)), help=HIDE)
        self.search = add("search", "Search", lambda: perform(Search(self._actor.id)), help=SEARCH)
        self.rise = add(
            "fly_up",
            "Fly up",
            partial(self._fly, 1),
            "]",
            help="Each Space of altitude costs 1 of the Move.",
        )
        self.sink = add(
            "fly_down", "Fly down", partial(self._fly, -1), "[", help="Coming down costs nothing."
        )
        self.door = add(
            "toggle_door",
            "Open or shut the nearest door",
            self._toggle_door,
            help="A click on a door does the same.",
        )
        self.pick_up = add(
            "pick_up_item",
            "Pick up an item",
            self._pick_up,
            help="Takes the Free Action: the nearest item, underfoot or adjacent.",
        )
        self.drop = context.workspace.menu("battle.more").addMenu("Drop an item")
        self.drop.aboutToShow.connect(self._list_items)
        context.token_actions.append(self.pick_up)

    @property
    def _actor(self) -> Token:
        assert self._context.actor
        return self._context.actor

    def refresh(self, actor: Token | None) -> None:
        """Enables the entries for `actor`, which is None if nobody can act just now."""
        encounter = self._context.encounter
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
        self._context.session.perform(SetAltitude(self._actor.id, self._actor.altitude + by))

    def _toggle_door(self) -> None:
        x, y = self._actor.body.centre
        door = min(
            self._context.encounter.board.doors,
            key=lambda each: dist(each.a, (x, y)) + dist(each.b, (x, y)),
        )
        self._context.session.perform(ToggleDoor(door))

    def _pick_up(self) -> None:
        actor, dropped = self._actor, self._context.encounter.dropped
        item = min(dropped, key=lambda each: dist(Body(*each.space).centre, actor.body.centre))
        self._context.session.perform(PickUp(actor.id, item.id))

    def _list_items(self) -> None:
        self.drop.clear()
        for index, item in enumerate(self._actor.sheet.items):
            self.drop.addAction(caption(item.power.name), partial(self._drop, index))

    def _drop(self, item: int, *_: object) -> None:
        self._context.session.perform(DropItem(self._actor.id, item))
