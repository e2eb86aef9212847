"""An opponent's card: its four stats, the successes against it, its consequences and triggers."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMenu, QSizePolicy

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
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action, submenu
from atomic_desktop.ui.atlanta.widgets.chips import (
    Chip,
    ProgressChip,
    Tile,
    chip_flow,
)
from atomic_desktop.ui.widgets.text import row

TRIGGER_ICONS = {"success": "counter", "approach": "lightning-bolt", "fiction": "book-open-variant"}
_MEANINGS = {
    "toughness": "The successes that eliminate it",
    "power": "The target for Attack and Overcome",
    "tactics": "The target for Create Advantage",
    "danger": "The target for Defend",
}


class OpponentCard(CombatantCard):
    def __init__(self, context: AtlantaContext, key: int) -> None:
        super().__init__(context, key)
        self._stats = {stat: Tile("stat", 36) for stat in STATS}
        self._successes, self._consequence, self._triggers = ProgressChip(), Chip(), chip_flow(3)
        add = Chip().display(
            "Trigger",
            icon="plus",
            tone="muted",
            name="Add a trigger",
            help="Add a reaction that the players do not know of",
            press=partial(editors.edit_trigger, context, key, None),
        )
        self._consequence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        footer = row(self._consequence, add, spacing=3)
        footer.setStretch(0, 1)
        stats = row(*self._stats.values(), spacing=3)
        self.set_body(stats, self._successes, footer, self._triggers)

    @property
    def piece(self) -> Opponent:
        return self.context.combat.opponents[self.key]

    def shown_state(self) -> object:
        return (self.piece,)  # A tuple compares by identity first.

    def pick(self) -> None:
        self.context.pick(opponent=self.key)

    def display(self) -> None:
        who, context, key = self.piece, self.context, self.key
        self.show_name("bad", not who.fighting)
        if who.fighting:
            self.show_scale()
        else:
            status = who.status.title()
            self.status.display(status, tone="good", checked=True, menu=self._fill_statuses)
        for stat, tile in self._stats.items():
            self._show_stat(tile, stat)
        won = min(who.successes, who.toughness)
        self._successes.bar.setMaximum(who.toughness)
        self._successes.bar.setValue(won)
        self._successes.display(
            f"{won} of {successes(who.toughness)}",
            name="Successes",
            help="Successes against its Toughness. Click to change",
            editable=context.editable(key, "successes", "Successes"),
        )
        self._consequence.display(
            sentence(consequence_words(who.consequence)),
            icon="alert-outline",
            tone="muted",
            name="Consequences",
            help="Its consequences: what those who fail against it face. Click to change",
            press=partial(editors.edit_consequence, context, key),
        )
        for at, (chip, trigger) in enumerate(self._triggers.one_for_each(who.triggers)):
            self._show_trigger(chip, at, trigger)

    def _show_stat(self, tile: Tile, stat: Stat) -> None:
        hidden = stat in self.piece.hidden
        state = "Hidden from posts. Right-click to show it" if hidden else "Right-click to hide it"
        tile.title.setText(stat.title())
        tile.display(
            number(self.piece.stat(stat)),
            icon="eye-off" if hidden else "",
            tone="accent",
            name=stat.title(),
            help=f"{_MEANINGS[stat]}. Click to change\n{state}",
            editable=self.context.editable(self.key, stat, stat.title()),
            menu=lambda menu: self._add_hide_action(menu, stat, "Hide from posts"),
        )

    def _add_hide_action(self, menu: QMenu, stat: Stat, text: str) -> None:
        now = self.piece.hidden
        hidden = tuple(each for each in STATS if (each in now) != (each == stat))
        add_action(menu, text, self.context.setter(self.key, "hidden", hidden), stat in now)

    def _show_trigger(self, chip: Chip, at: int, trigger: Trigger) -> None:
        context, key = self.context, self.key

        def menu(menu: QMenu) -> None:
            if trigger.kind != "success":
                fire = Fire(key, at, context.character)
                add_action(menu, "Fire it now", partial(context.session.perform, fire))
            elif trigger.fired:
                add_action(
                    menu, "Let it fire again", context.setter(key, f"triggers.{at}.fired", False)
                )
            add_action(menu, "Edit…", partial(editors.edit_trigger, context, key, at))
            add_action(menu, "Remove", partial(context.splice, key, "triggers", at))

        chip.display(
            trigger.name,
            icon=TRIGGER_ICONS[trigger.kind],
            tone="spent" if trigger.fired else "",
            help=f"Fires {cue_words(trigger)}\n{reaction_words(trigger.reaction)}",
            menu=menu,
        )

    def _fill_statuses(self, menu: QMenu) -> None:
        who = self.piece
        for status in get_args(Status):
            # The successes decide between fighting and eliminated, so they must change too.
            won = {"eliminated": who.toughness, "fighting": min(who.successes, who.toughness - 1)}
            new = who.but(status=status, successes=won.get(status, who.successes))
            add_action(
                menu,
                status.title(),
                partial(editors.put, self.context, self.key, new),
                status == who.status,
            )

    def fill_menu(self, menu: QMenu) -> None:
        add_action(
            menu, "Add a trigger…", partial(editors.edit_trigger, self.context, self.key, None)
        )
        add_action(menu, "Consequences…", partial(editors.edit_consequence, self.context, self.key))
        hiding = submenu(menu, "Hide from posts")
        for stat in STATS:
            self._add_hide_action(hiding, stat, stat.title())
        self._fill_statuses(submenu(menu, "Status"))
