"""Widgets about one roll, which the roll panel and the correction dialog share."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from atomic_desktop.atlanta.commands.posting import TellHit
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.model.terms import OUTCOMES, PURPOSES, Outcome
from atomic_desktop.atlanta.text.descriptions import number
from atomic_desktop.core.numbers import whole
from atomic_desktop.core.text import signed
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action
from atomic_desktop.ui.atlanta.widgets.chips import Chip, Editable, Tile, WrappingButton
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph, Tone
from atomic_desktop.ui.atlanta.widgets.layouts import FlowList, WidgetList
from atomic_desktop.ui.widgets.forms.values import with_value
from atomic_desktop.ui.widgets.text import column, label, row

ACTION_NAMES = {each: PURPOSES[each] for each in ("attack", "overcome", "advantage")}
OUTCOME_TONES: dict[Outcome, Tone] = {
    "fail": "bad",
    "tie": "muted",
    "succeed": "good",
    "style": "accent",
}
_FOOTINGS = {"lower": "Outscaled", "equal": "Equal scale", "higher": "Higher scale"}
_FACES = {-1: "−", 0: " ", 1: "+"}


def toggled(ticked: Iterable[int], at: int) -> tuple[int, ...]:
    return tuple(sorted(set(ticked) ^ {at}))


class Switch(WidgetList[Chip]):
    """Buttons of which one is checked: side by side, or with `stacked` one above another."""

    def __init__(self, *, stacked: bool = False) -> None:
        if stacked:
            super().__init__(WrappingButton, column(spacing=5))
        else:
            super().__init__(partial(Chip, "outlined"), row(spacing=4))

    def display(
        self, choices: Mapping[Any, str], value: Any, take: Callable[[Any], object]
    ) -> None:
        for button, (each, text) in self.one_for_each(list(choices.items())):
            button.display(text, checked=each == value, press=partial(take, each))


class ApproachTiles(WidgetList[Tile]):
    def __init__(self) -> None:
        super().__init__(Tile, row(spacing=3))
        self.setContentsMargins(0, 2, 0, 2)

    def display(
        self, who: Character, slot: int | None, spends: bool, take: Callable[[int], object]
    ) -> None:
        for at, (tile, approach) in enumerate(self.one_for_each(who.approaches)):
            tile.title.setText(approach.name)
            tile.display(
                signed(approach.rating),
                tone="spent" if approach.spent and spends else "",
                checked=at == slot,
                name=approach.name,
                press=partial(take, at),
            )


class StuntChips(FlowList[Chip]):
    """A check box for each stunt that fits the roll."""

    def __init__(self) -> None:
        super().__init__(Chip)

    def display(
        self, who: Character, roll: FateRoll, ticked: tuple[int, ...], take: Callable[[Any], object]
    ) -> None:
        fitting = [(at, s) for at, s in enumerate(who.stunts) if s.fits(roll.purpose, roll.slot)]
        for chip, (at, stunt) in self.one_for_each(fitting):
            text = stunt.name + (f" {signed(stunt.bonus)}" if stunt.bonus else "")
            text += "" if stunt.left is None else f" ({stunt.left} left)"
            chip.tick(
                text,
                at in ticked,
                partial(take, toggled(ticked, at)),
                tone="spent" if stunt.left == 0 and at not in ticked else "",
                name=stunt.name,
                help=stunt.text,
            )


class DiceResult(QWidget):
    """The dice as they fell, the total against the target, and the outcome."""

    def __init__(self) -> None:
        super().__init__()
        self._dice = WidgetList(_die, row(spacing=4))
        self._score, self._outcome = label(role="title"), Paragraph(role="outcome")
        self.setLayout(column(row(self._dice, None, self._score), self._outcome, spacing=5))
        self.setContentsMargins(0, 6, 0, 0)

    def display(self, roll: FateRoll) -> None:
        faces = [_FACES[face] for face in roll.dice.faces] or [signed(roll.dice.sum)]
        for die, face in self._dice.one_for_each(faces):
            die.setText(face)
        self._score.setText(f"{number(roll.total)} against {number(roll.target)}")
        self._outcome.display(OUTCOMES[roll.outcome], OUTCOME_TONES[roll.outcome])


def _die() -> QLabel:
    die = label(role="die")
    die.setAlignment(Qt.AlignmentFlag.AlignCenter)
    die.setMinimumSize(38, 38)
    return die


def show_number(
    chip: Chip, roll: FateRoll, field: str, name: str, take: Callable[[int], object]
) -> None:
    """Makes `chip` show and edit one field of the roll."""
    value = getattr(roll, field)

    def take_text(text: str) -> None:
        take(getattr(with_value(roll, field, whole(text)), field))

    chip.display(
        f"{name} {signed(value) if field == 'extra' else number(value)}",
        icon="pencil",
        name=name,
        help="Click to change",
        editable=Editable(name, str(value), take_text, numeric=True),
    )


def show_footing(chip: Chip, roll: FateRoll, take: Callable[[Any], object]) -> None:
    def menu(menu: QMenu) -> None:
        for footing, text in _FOOTINGS.items():
            add_action(menu, text, partial(take, footing), footing == roll.footing)

    help = f"{roll.who}’s scale beside {roll.whom}’s. Click to change it for this roll"
    chip.display(_FOOTINGS[roll.footing], icon="menu-down", name="Scale", help=help, menu=menu)


def show_tell_hit(chip: Chip, context: AtlantaContext, text: str, defend: int) -> None:
    """Makes `chip` the check box for whether posts give the size of this Defend's hit."""
    told = defend in context.combat.told_hits
    help = "The Danger stays hidden, but a player who knows the total can work it out"
    chip.tick(text, told, partial(context.session.perform, TellHit(defend, not told)), help=help)
