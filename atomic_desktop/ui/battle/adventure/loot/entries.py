"""The ways to the loot view: a key, the menus of the floor and of a token, and a battle's end."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu
from shiboken6 import isValid

from atomic_desktop.atomic.commands.adventure.chests import ChangeChest, PlaceChest, RemoveChest
from atomic_desktop.atomic.commands.adventure.loot import TakeAll
from atomic_desktop.atomic.model.loot import Chest
from atomic_desktop.atomic.rules.loot import STASH, chest_at
from atomic_desktop.atomic.text.loot import loot_text
from atomic_desktop.atomic.visibility.found_loot import found_loot
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.text import counted
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.banner import Banner
from atomic_desktop.ui.widgets.text import caption

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.adventure.loot.panel import LootPanel

_MOST_NAMED = 4


class _CarryChest(Tool):
    hint = "Click where the chest goes · Esc leaves it"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, context: BattleContext, chest: int) -> None:
        self._context, self._chest = context, chest

    def release(self, pointer: Pointer) -> None:
        self._context.canvas.tools.put_away(self)
        self._context.session.perform(ChangeChest(self._chest, pointer.space))


class LootEntries(QObject):
    def __init__(self, context: BattleContext, make: "Callable[[], LootPanel]") -> None:
        super().__init__(context)
        self._context, self._make = context, make
        self.panel: LootPanel | None = None
        self._strip: Banner | None = None
        self._log = context.session.state.log
        action = context.workspace.action(
            "adventure",
            "show_loot",
            "Loot and giving",
            lambda: self._open(next(iter(context.selection), None)),
            "Ctrl+6",
            icon="treasure-chest",
            help="Hand out what lies here, give to each other, and take from the stash.",
        )
        context.token_actions.append(action)
        context.ground_menu.append(self._add_to_menu)
        context.loot_opened.connect(lambda holder: self._open(holder, stash=holder is STASH))
        context.session.leaving.connect(self._on_leaving)
        context.session.switched.connect(self._on_switched)
        context.session.changed.connect(self._on_changed)

    def _open(self, holder: int | None = None, *, stash: bool = False) -> None:
        self._withdraw()
        self.panel = self.panel or self._make()
        self.panel.open(holder, stash=stash)

    def _on_leaving(self) -> None:
        panel, self.panel = self.panel, None
        if panel:
            panel.hide()
            panel.deleteLater()

    def _add_to_menu(self, menu: QMenu, pointer: Pointer) -> None:
        encounter, (x, y) = self._context.encounter, pointer.space
        if chest := chest_at(encounter, pointer.space):
            first = next(iter(menu.actions()), None)
            menu.addSeparator()
            for text, run in self._about(chest):
                entry = menu.addAction(text)
                entry.triggered.connect(lambda _=False, run=run: run())
                if first:
                    menu.insertAction(first, entry)
            if first:
                menu.insertSeparator(first)
        elif 0 <= x < encounter.board.width and 0 <= y < encounter.board.height:
            place = partial(self._place, pointer.space)
            menu.addAction(theme.icon("treasure-chest"), "Place a chest here…", lambda: place())

    def _about(self, chest: Chest) -> list[tuple[str, Callable[[], object]]]:
        context, name = self._context, caption(chest.name[:30])
        perform, carry = context.session.perform, _CarryChest(context, chest.id)
        toggle = ChangeChest(chest.id, hidden=not chest.hidden)
        return [
            (f"Open {name}…", partial(self._open, chest.id)),
            (f"{'Reveal' if chest.hidden else 'Hide'} {name}", partial(perform, toggle)),
            (f"Move {name}", partial(context.canvas.tools.take_up, carry)),
            (f"Remove {name}", partial(perform, RemoveChest(chest.id))),
        ]

    def _place(self, space: Space) -> None:
        if self._context.session.perform(PlaceChest(space)):
            self._open(self._context.encounter.chests[-1].id)

    def _on_switched(self) -> None:
        self._withdraw()
        self._log = self._context.session.state.log

    def _on_changed(self) -> None:
        """The offer lasts until the next step of play."""
        state = self._context.session.state
        old, self._log = self._log, state.log
        if old is state.log and not state.battle:
            return
        self._withdraw()
        if len(state.log) > len(old) and not state.battle:
            added = (state.log[at] for at in range(len(old), len(state.log)))
            if any(entry.kind == "battle_end" for entry in added):
                self._offer()

    def _offer(self) -> None:
        found = [each.loot for each in found_loot(self._context.session.state)]
        names = [item.power.name for loot in found for item in loot.items]
        if len(names) > _MOST_NAMED:
            names = [counted(len(names), "item")]
        if not (what := loot_text(names, sum(loot.coins for loot in found))):
            return
        choices: dict[str, Callable[[], object]] = {
            "Hand it out (Ctrl+6)": self._open,
            "Take all": lambda: self._context.session.perform(TakeAll()),
            "Leave it": lambda: None,
        }
        text = f"The battle is over. The party finds {what}."
        self._strip = Banner(self._context.workspace, "treasure-chest", text, choices)
        self._strip.setObjectName("loot")

    def _withdraw(self) -> None:
        strip, self._strip = self._strip, None
        if strip and isValid(strip):
            strip.remove()
