"""A character's card. Drag it onto an opponent to set up a roll."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from atomic_desktop.atlanta.commands.gm_edits import Add
from atomic_desktop.atlanta.model.character import Approach, Character
from atomic_desktop.atlanta.model.roll import Aspect, new_boost
from atomic_desktop.atlanta.text.descriptions import step_title
from atomic_desktop.core.text import signed
from atomic_desktop.ui.atlanta import editors
from atomic_desktop.ui.atlanta.cards.aspects import show_held_aspect
from atomic_desktop.ui.atlanta.cards.base import CombatantCard
from atomic_desktop.ui.atlanta.cards.opponent import OpponentCard
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action, submenu
from atomic_desktop.ui.atlanta.widgets.chips import (
    Chip,
    Tile,
    chip_flow,
)
from atomic_desktop.ui.atlanta.widgets.layouts import FlowList, WidgetList
from atomic_desktop.ui.widgets.text import label, row, with_role


class CharacterCard(CombatantCard):
    def __init__(self, context: AtlantaContext, key: int) -> None:
        super().__init__(context, key)
        self._pressed_at: QPoint | None = None
        self._drag_label: QLabel | None = None
        self._fate = Chip()
        self.header.insertWidget(3, self._fate)
        self._approaches = WidgetList(Tile, row(spacing=3))
        self._health = FlowList(Chip, 2, first=label("Stress", "muted"))
        self._extras = chip_flow(3)
        self.set_body(self._approaches, self._health, self._extras)

    @property
    def piece(self) -> Character:
        return self.context.combat.characters[self.key]

    def shown_state(self) -> object:
        context, step = self.context, self.context.combat.step_of(self.key)
        approach = context.approach if context.character == self.key else None
        return self.piece, step and step_title(step), self._held(), approach

    def _held(self) -> dict[int, Aspect]:
        return {
            at: each for at, each in self.context.combat.aspects.items() if each.holder == self.key
        }

    def pick(self) -> None:
        self.context.pick(character=self.key)

    def display(self) -> None:
        who, context, key = self.piece, self.context, self.key
        self.show_name("info", who.taken_out)
        if who.taken_out:
            self.status.display("Taken out", tone="bad", checked=True, press=self.pick)
        elif step := context.combat.step_of(key):
            self.status.display(step_title(step), tone="accent", checked=True, press=self.pick)
        else:
            self.show_scale()
        self._fate.display(
            f"Fate {who.fate_points}",
            name="Fate points",
            help="Fate points. Click to change",
            editable=context.editable(key, "fate_points", "Fate points"),
        )
        for at, (tile, approach) in enumerate(self._approaches.one_for_each(who.approaches)):
            self._show_approach(tile, at, approach)
        self._show_health(who)
        self._show_extras(who)

    def _show_approach(self, tile: Tile, at: int, approach: Approach) -> None:
        context, key = self.context, self.key

        def menu(menu: QMenu) -> None:
            spend = context.setter(key, f"approaches.{at}.spent", not approach.spent)
            add_action(menu, "Spent", spend, approach.spent)
            add_action(menu, "Change the rating", tile.edit)
            add_action(menu, "Rename…", self._edit_sheet)

        state = "spent" if approach.spent else "click to roll with it"
        tile.title.setText(approach.name)
        tile.display(
            signed(approach.rating),
            tone="spent" if approach.spent else "",
            checked=(context.character, context.approach) == (key, at),
            name=approach.name,
            help=f"{approach.name}: {state}\nDouble-click to edit. Right-click for more",
            press=lambda: context.pick(character=key, approach=at),
            editable=context.editable(key, f"approaches.{at}.rating", approach.name),
            menu=menu,
        )

    def _show_health(self, who: Character) -> None:
        setter = partial(self.context.setter, self.key)
        chips = iter(self._health.take(who.stress_boxes + len(who.conditions)))
        for box in range(1, who.stress_boxes + 1):
            with_role(next(chips), "chip-box").display(
                icon="close-thick" if box <= who.stress else "",
                checked=box <= who.stress,
                name=f"Stress {box}",
                help=f"Stress: {who.stress} of {who.stress_boxes}. Click to mark or clear",
                press=setter("stress", box - 1 if box == who.stress else box),
            )
        for at, condition in enumerate(who.conditions):
            with_role(next(chips), "chip").tick(
                f"{condition.name} {condition.absorbs}",
                condition.marked,
                setter(f"conditions.{at}.marked", not condition.marked),
                tone="bad" if condition.marked else "muted",
                name=condition.name,
                help=f"Absorbs {condition.absorbs} shifts. Click to mark or clear",
            )

    def _show_extras(self, who: Character) -> None:
        """Held aspects, a setback, and the stunts or a chip that adds the first."""
        context, key, held = self.context, self.key, self._held()
        count = len(held) + (1 if who.setback else 0) + max(len(who.stunts), 1)
        chips = iter(self._extras.take(count))
        for at, aspect in held.items():
            show_held_aspect(next(chips), context, at, aspect)
        if who.setback:
            next(chips).display(
                f"Next target +{who.setback}",
                tone="bad",
                help="Click to clear",
                press=context.setter(key, "setback", 0),
            )
        for at, stunt in enumerate(who.stunts):
            next(chips).display(
                stunt.name + ("" if stunt.uses is None else f" {stunt.left}/{stunt.uses}"),
                icon="star-four-points",
                tone="spent" if stunt.left == 0 else "",
                name=stunt.name,
                help=f"{stunt.text}\nClick to edit".strip(),
                press=partial(editors.edit_stunt, context, key, at),
            )
        if not who.stunts:
            add = partial(editors.edit_stunt, context, key, None)
            next(chips).display("Stunt", icon="plus", tone="muted", name="Add a stunt", press=add)

    def _edit_sheet(self) -> None:
        editors.edit_character(self.context, self.key)

    def fill_menu(self, menu: QMenu) -> None:
        context, key, who = self.context, self.key, self.piece
        add_action(menu, "Approaches, aspects, stress and conditions…", self._edit_sheet)
        add_action(menu, "Add a stunt…", partial(editors.edit_stunt, context, key, None))
        give = submenu(menu, "Give")
        for text, aspect in (
            ("A boost", new_boost(key)),
            ("A bad aspect", Aspect(name="Off Balance", kind="bad", free_uses=1, holder=key)),
        ):
            add_action(give, text, partial(context.session.perform, Add(aspect)))
        add_action(
            menu, "Taken out", context.setter(key, "taken_out", not who.taken_out), who.taken_out
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, start = event.position().toPoint(), self._pressed_at
        if start is None or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        far = (at - start).manhattanLength() >= 2 * QApplication.startDragDistance()
        if far and not self._drag_label:
            self._start_drag(start)
        if self._drag_label:
            self._move_drag(self._drag_label, at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None
        if self._drag_label:
            self._drag_label.deleteLater()
            self._drag_label = None
            over = self._opponent_at(event.position().toPoint())
            self.context.pick(
                character=self.key, opponent=over.key if over else self.context.opponent
            )

    def _start_drag(self, start: QPoint) -> None:
        """Dragging by an approach picks that approach. Any other chip is not pressed."""
        chip = self.childAt(start)
        if isinstance(chip, Chip):
            chip.setDown(False)
        if isinstance(chip, Tile):
            chip.click()
        self._drag_label = label(role="dragged")
        self._drag_label.setParent(self.context.window)

    def _move_drag(self, drag_label: QLabel, at: QPoint) -> None:
        window, over = self.context.window, self._opponent_at(at)
        for card in window.findChildren(OpponentCard):
            card.outline(card is over)
        onto = over.piece.name if over else "drop on an opponent"
        drag_label.setText(f"{self.piece.name[:30]} → {onto[:30]}")
        drag_label.adjustSize()
        drag_label.move(self.mapTo(window, at) + QPoint(12, 12))
        drag_label.show()

    def _opponent_at(self, at: QPoint) -> OpponentCard | None:
        point = self.mapToGlobal(at)
        cards = self.context.window.findChildren(OpponentCard)
        return next((c for c in cards if c.visibleRegion().contains(c.mapFromGlobal(point))), None)
