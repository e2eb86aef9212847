"""A character's card. Drag it onto an opponent to set up a roll."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from atomic_desktop.atlanta.commands.gm_edits import Add
from atomic_desktop.atlanta.model.character import Approach, Character, Condition, Stunt
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.atlanta.text.descriptions import step_title
from atomic_desktop.core.text import signed
from atomic_desktop.ui.atlanta import editors
from atomic_desktop.ui.atlanta.cards.aspects import aspect_chip
from atomic_desktop.ui.atlanta.cards.base import CombatantCard
from atomic_desktop.ui.atlanta.cards.opponent import OpponentCard
from atomic_desktop.ui.atlanta.context import entry, submenu
from atomic_desktop.ui.atlanta.widgets.bits import Bit
from atomic_desktop.ui.atlanta.widgets.panel import BitRow, line
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import label


class CharacterCard(CombatantCard):
    _pressed_at: QPoint | None = None
    _ghost: QLabel | None = None

    @property
    def piece(self) -> Character:
        return self.context.combat.characters[self.key]

    def facts(self) -> object:
        context, step = self.context, self.context.combat.step_of(self.key)
        approach = context.approach if context.character == self.key else None
        return self.piece, step and step_title(step), self._held(), approach

    def _held(self) -> dict[int, Aspect]:
        return {
            at: each for at, each in self.context.combat.aspects.items() if each.holder == self.key
        }

    def rows(self) -> list[BitRow | None]:
        who, context, key = self.piece, self.context, self.key
        status = self.scale()
        if who.taken_out:
            status = Bit("Taken out", "chip", colour="bad", on=True)
        elif step := context.combat.step_of(key):
            status = Bit(step_title(step), "chip", colour="accent", on=True)
        fate = Bit(
            f"Fate {who.fate_points}",
            "chip",
            name="Fate points",
            help="Fate points. Click to change",
            typing=context.typing(key, "fate_points", "Fate points"),
        )
        boxes = [
            Bit(
                look="box",
                on=box <= who.stress,
                name=f"Stress {box}",
                help=f"Stress: {who.stress} of {who.stress_boxes}. Click to mark or clear",
                press=context.setter(key, "stress", box - (box == who.stress)),
            )
            for box in range(1, who.stress_boxes + 1)
        ]
        conditions = [self._condition(*each) for each in enumerate(who.conditions)]
        setback = Bit(
            f"Next target +{who.setback}",
            "chip",
            colour="bad",
            help="Click to clear",
            press=context.setter(key, "setback", 0),
        )
        first_stunt = Bit(
            "Stunt",
            "chip",
            icon="plus",
            colour="muted",
            name="Add a stunt",
            press=partial(editors.edit_stunt, context, key, None),
        )
        return [
            self.head("info", who.taken_out, status, fate),
            BitRow([self._approach(*each) for each in enumerate(who.approaches)], gap=3),
            BitRow([Bit("Stress", "muted"), *boxes, *conditions], gap=2),
            line(
                *(aspect_chip(context, *each) for each in self._held().items()),
                setback if who.setback else None,
                *(self._stunt(*each) for each in enumerate(who.stunts)),
                None if who.stunts else first_stunt,
                gap=3,
            ),
        ]

    def _approach(self, at: int, approach: Approach) -> Bit:
        context, key = self.context, self.key

        def menu(menu: QMenu) -> None:
            spend = context.setter(key, f"approaches.{at}.spent", not approach.spent)
            entry(menu, "Spent", spend, approach.spent)
            entry(menu, "Change the rating", partial(self.type_in, approach.name))
            entry(menu, "Rename…", self._edit_sheet)

        state = "spent" if approach.spent else "click to roll with it"
        return Bit(
            signed(approach.rating),
            "tile",
            note=approach.name,
            grow=True,
            struck=approach.spent,
            on=(context.character, context.approach) == (key, at),
            name=approach.name,
            help=f"{approach.name}: {state}\nDouble-click to edit. Right-click for more",
            press=lambda: context.pick(character=key, approach=at),
            typing=context.typing(key, f"approaches.{at}.rating", approach.name),
            menu=menu,
        )

    def _condition(self, at: int, condition: Condition) -> Bit:
        return Bit(
            f"{condition.name} {condition.absorbs}",
            "chip",
            icon="checkbox-marked" if condition.marked else "checkbox-blank-outline",
            colour="bad" if condition.marked else "muted",
            name=condition.name,
            help=f"Absorbs {condition.absorbs} shifts. Click to mark or clear",
            press=self.context.setter(self.key, f"conditions.{at}.marked", not condition.marked),
        )

    def _stunt(self, at: int, stunt: Stunt) -> Bit:
        uses = "" if stunt.uses is None else f" {stunt.left}/{stunt.uses}"
        return Bit(
            stunt.name + uses,
            "chip",
            icon="star-four-points",
            struck=stunt.left == 0,
            name=stunt.name,
            help=f"{stunt.text}\nClick to edit".strip(),
            press=partial(editors.edit_stunt, self.context, self.key, at),
        )

    def _edit_sheet(self) -> None:
        editors.edit_character(self.context, self.key)

    def fill_menu(self, menu: QMenu) -> None:
        context, key, who = self.context, self.key, self.piece
        entry(menu, "Approaches, aspects, stress and conditions…", self._edit_sheet)
        entry(menu, "Add a stunt…", partial(editors.edit_stunt, context, key, None))
        give = submenu(menu, "Give")
        for text, aspect in (
            ("A boost", Aspect(name="Boost", kind="boost", free_uses=1, holder=key)),
            ("A bad aspect", Aspect(name="Off Balance", kind="bad", free_uses=1, holder=key)),
        ):
            entry(give, text, partial(context.session.perform, Add(aspect)))
        entry(menu, "Taken out", context.setter(key, "taken_out", not who.taken_out), who.taken_out)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()
            self.context.pick(character=self.key)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self.drag(self._pressed_at, event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.drop(event.position().toPoint())

    def drag(self, start: QPoint, at: QPoint) -> bool:
        window = self.context.window
        if not self._ghost:
            if (at - start).manhattanLength() < 2 * QApplication.startDragDistance():
                return False
            t, self._ghost = theme.current(), label(role="strong")
            self._ghost.setParent(window)
            self._ghost.setStyleSheet(
                f"background: {t.accent}; color: {t.on_accent}; border-radius: 8px; padding: 6px"
            )
        over = self._opponent_at(at)
        for card in window.findChildren(OpponentCard):
            card.outline(card is over)
        onto = over.piece.name if over else "drop on an opponent"
        self._ghost.setText(f"{self.piece.name[:30]} → {onto[:30]}")
        self._ghost.adjustSize()
        self._ghost.move(self.mapTo(window, at) + QPoint(12, 12))
        self._ghost.show()
        return True

    def drop(self, at: QPoint) -> None:
        self._pressed_at = None
        if self._ghost:
            self._ghost.deleteLater()
            self._ghost = None
            over = self._opponent_at(at)
            self.context.pick(
                character=self.key, opponent=over.key if over else self.context.opponent
            )

    def _opponent_at(self, at: QPoint) -> OpponentCard | None:
        point = self.mapToGlobal(at)
        cards = self.context.window.findChildren(OpponentCard)
        return next((c for c in cards if c.visibleRegion().contains(c.mapFromGlobal(point))), None)
