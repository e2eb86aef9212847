"""An opponent's card: its four stats, the successes against it, its consequences and triggers."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu

from atomic_desktop.atlanta.commands.triggers import Fire
from atomic_desktop.atlanta.model.opponent import Opponent, Status, Trigger
from atomic_desktop.atlanta.model.terms import STATS, Stat
from atomic_desktop.atlanta.text.descriptions import (
    consequence_words,
    cue_words,
    number,
    reaction_words,
    sentence,
    successes,
)
from atomic_desktop.ui.atlanta import editors
from atomic_desktop.ui.atlanta.cards.base import CombatantCard
from atomic_desktop.ui.atlanta.context import entry, submenu
from atomic_desktop.ui.atlanta.widgets.bits import Bit
from atomic_desktop.ui.atlanta.widgets.panel import BitRow, line

TRIGGER_ICONS = {"success": "counter", "approach": "lightning-bolt", "fiction": "book-open-variant"}
_MEANINGS = {
    "toughness": "The successes that eliminate it",
    "power": "The target for Attack and Overcome",
    "tactics": "The target for Create Advantage",
    "danger": "The target for Defend",
}


class OpponentCard(CombatantCard):
    @property
    def piece(self) -> Opponent:
        return self.context.combat.opponents[self.key]

    def facts(self) -> object:
        return (self.piece,)  # A tuple compares by identity first.

    def rows(self) -> list[BitRow | None]:
        who, context, key = self.piece, self.context, self.key
        won = min(who.successes, who.toughness)
        out = Bit(who.status.title(), "chip", colour="good", on=True, menu=self._statuses)
        bar = Bit(
            f"{won} of {successes(who.toughness)}",
            "bar",
            share=won / who.toughness,
            grow=True,
            name="Successes",
            help="Successes against its Toughness. Click to change",
            typing=context.typing(key, "successes", "Successes"),
        )
        consequence = Bit(
            sentence(consequence_words(who.consequence)),
            "chip",
            icon="alert-outline",
            colour="muted",
            grow=True,
            name="Consequences",
            help="Its consequences: what those who fail against it face. Click to change",
            press=partial(editors.edit_consequence, context, key),
        )
        add = Bit(
            "Trigger",
            "chip",
            icon="plus",
            colour="muted",
            name="Add a trigger",
            help="Add a reaction that the players do not know of",
            press=partial(editors.edit_trigger, context, key, None),
        )
        return [
            self.head("bad", not who.fighting, self.scale() if who.fighting else out),
            BitRow([self._stat(stat) for stat in STATS], gap=3),
            line(bar),
            line(consequence, add, gap=3),
            BitRow([self._trigger(*each) for each in enumerate(who.triggers)], gap=3),
        ]

    def _stat(self, stat: Stat) -> Bit:
        hidden = stat in self.piece.hidden
        state = "Hidden from posts. Right-click to show it" if hidden else "Right-click to hide it"
        return Bit(
            number(self.piece.stat(stat)),
            "stat",
            note=stat.title(),
            icon="eye-off" if hidden else "",
            colour="accent",
            grow=True,
            name=stat.title(),
            help=f"{_MEANINGS[stat]}. Click to change\n{state}",
            typing=self.context.typing(self.key, stat, stat.title()),
            menu=lambda menu: self._hiding(menu, stat, "Hide from posts"),
        )

    def _hiding(self, menu: QMenu, stat: Stat, text: str) -> None:
        now = self.piece.hidden
        hidden = tuple(each for each in STATS if (each in now) != (each == stat))
        entry(menu, text, self.context.setter(self.key, "hidden", hidden), stat in now)

    def _trigger(self, at: int, trigger: Trigger) -> Bit:
        context, key = self.context, self.key

        def menu(menu: QMenu) -> None:
            if trigger.kind != "success":
                fire = Fire(key, at, context.character)
                entry(menu, "Fire it now", partial(context.session.perform, fire))
            elif trigger.fired:
                entry(menu, "Let it fire again", context.setter(key, f"triggers.{at}.fired", False))
            entry(menu, "Edit…", partial(editors.edit_trigger, context, key, at))
            entry(menu, "Remove", partial(context.splice, key, "triggers", at))

        return Bit(
            trigger.name,
            "chip",
            icon=TRIGGER_ICONS[trigger.kind],
            struck=trigger.fired,
            help=f"Fires {cue_words(trigger)}\n{reaction_words(trigger.reaction)}",
            menu=menu,
        )

    def _statuses(self, menu: QMenu) -> None:
        who = self.piece
        for status in get_args(Status):
            # The count decides these two, so the count is what changes.
            won = {"eliminated": who.toughness, "fighting": min(who.successes, who.toughness - 1)}
            new = who.but(status=status, successes=won.get(status, who.successes))
            entry(
                menu,
                status.title(),
                partial(editors.put, self.context, self.key, new),
                status == who.status,
            )

    def fill_menu(self, menu: QMenu) -> None:
        entry(menu, "Add a trigger…", partial(editors.edit_trigger, self.context, self.key, None))
        entry(menu, "Consequences…", partial(editors.edit_consequence, self.context, self.key))
        hiding = submenu(menu, "Hide from posts")
        for stat in STATS:
            self._hiding(hiding, stat, stat.title())
        self._statuses(submenu(menu, "Status"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.context.pick(opponent=self.key)
