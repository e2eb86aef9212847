"""Defenses, Attacks and the other common numbers: as they are now, and editable in place."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from atomic_desktop.atomic.commands.movement import SetAltitude
from atomic_desktop.atomic.model.character import TRAITS
from atomic_desktop.atomic.model.modifiers import current_attack, current_defense, current_speed
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.core.numbers import whole
from atomic_desktop.core.text import signed
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import attempt, save_sheet
from atomic_desktop.ui.widgets.forms.values import with_value
from atomic_desktop.ui.widgets.inline_edit import LabelEditor
from atomic_desktop.ui.widgets.text import Elided, column, row, tip, with_role


def _small(text: str = "") -> QLabel:
    result = Elided(text, "small")
    result.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return result


def _card(*parts: QWidget) -> QFrame:
    card = with_role(QFrame(), "card")
    box = column(*parts, spacing=0)
    box.setContentsMargins(2, 5, 2, 4)
    card.setLayout(box)
    return card


class Numbers(QWidget):
    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        self._context = context
        self._token: Token | None = None
        self.fields: dict[str, LabelEditor] = {}
        self._of = {trait: _small() for trait in TRAITS}
        self._attack_of = {trait: _small() for trait in TRAITS}
        cards = []
        for trait in TRAITS:
            defense = self._field(f"{trait}.defense", f"{trait.title()} Defense", 23, accent=True)
            attack = self._field(f"{trait}.attack", f"{trait.title()} Attack", 11)
            title = Elided(trait.title(), "muted")
            title.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cards.append(_card(title, defense, self._of[trait], attack, self._attack_of[trait]))
        others = {"speed": "Speed", "reaction": "Reaction", "full_hp": "Full HP"}
        strip = [_card(_small(name), self._field(path, name)) for path, name in others.items()]
        altitude = self._add("altitude", "Altitude", self._set_altitude, 13)
        strip.append(_card(_small("Altitude"), altitude))
        self.setLayout(row(*cards, spacing=5))
        self.lesser = QWidget()
        """The numbers that a fight seldom needs, which the panel puts further down."""
        self.lesser.setLayout(row(*strip, spacing=5))

    def show_token(self, token: Token) -> None:
        old, self._token = self._token, token
        sheet, fields = token.sheet, self.fields
        if old and old.id != token.id:
            # Text half typed for one token must not be applied to the next.
            for field in fields.values():
                field.rest()
                if field.hasFocus():
                    field.left.emit()
        fields["altitude"].show_value(token.altitude)
        if old and old.sheet is sheet and old.effects is token.effects:
            return
        for trait in TRAITS:
            own, now = sheet.trait(trait).defense, current_defense(token, trait)
            fields[f"{trait}.defense"].show_value(own, str(now))
            self._of[trait].setText("Defense" if now == own else f"Def., was {own}")
            own, now = sheet.trait(trait).attack, current_attack(token, trait)
            fields[f"{trait}.attack"].show_value(own, f"Attack {signed(now)}")
            self._attack_of[trait].setText("" if now == own else f"was {signed(own)}")
        changed = any(line.text() for line in self._attack_of.values())
        for line in self._attack_of.values():
            line.setVisible(changed)
        speed = current_speed(token)
        shown = str(speed) if speed == sheet.speed else f"{speed} of {sheet.speed}"
        fields["speed"].show_value(sheet.speed, shown)
        fields["reaction"].show_value(sheet.reaction, signed(sheet.reaction))
        fields["full_hp"].show_value(sheet.full_hp)

    def _field(
        self, path: str, name: str, pixels: int = 13, *, accent: bool = False
    ) -> LabelEditor:
        def edit(token: Token, number: int) -> str | None:
            return save_sheet(self._context, token.id, with_value(token.sheet, path, number))

        return self._add(path, name, edit, pixels, accent=accent)

    def _set_altitude(self, token: Token, number: int) -> str | None:
        with_value(token, "altitude", number)
        return attempt(self._context, SetAltitude(token.id, number))

    def _add(
        self,
        path: str,
        name: str,
        edit: Callable[[Token, int], str | None],
        pixels: int,
        *,
        accent: bool = False,
    ) -> LabelEditor:
        def take(text: str) -> None:
            assert self._token
            try:
                fault = edit(self._token, whole(text))
            except ValueError as error:
                fault = str(error)
            if fault:
                raise ValueError(f"{name}: {fault}")

        self.fields[path] = field = LabelEditor(name, take, pixels, accent=accent)
        field.setToolTip(tip(f"{name}\nClick to change it."))
        return field
