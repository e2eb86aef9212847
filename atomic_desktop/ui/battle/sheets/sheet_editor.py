"""The whole of a character sheet on one page."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QWidget,
)

from atomic_desktop.atomic.model.character import RANK_NAMES, TRAITS, Character, MoveType, Skill
from atomic_desktop.ui.battle.sheets.art import ArtField
from atomic_desktop.ui.battle.sheets.lists import ListName, SheetList
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled, tab_in_layout_order, tick
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label, row

_TRAIT_NUMBERS = ("attack", "defense", "damage", "healing")
_TOOLS = (("arrow-up", "Move up"), ("close", "Remove"))


class SheetEditor(FormDialog[Character]):
    def __init__(self, parent: QWidget, sheet: Character, done: Done[Character]) -> None:
        super().__init__(parent, "Character sheet", done)
        self._form = form = Form(sheet, self)
        self._tier = label("", "muted")
        head = row(
            Titled(form.line("name", "Name", named)),
            Titled(form.pick("rank", "Rank", RANK_NAMES)),
            Titled(form.number("level", "Level"), 76),
            spacing=8,
        )
        head.setStretch(0, 1)
        numbers = column(
            head,
            row(
                Titled(form.number("full_hp", "Full HP")),
                Titled(form.number("speed", "Speed")),
                Titled(form.number("reaction", "Reaction")),
                Titled(form.number("size", "Size"), help="Spaces along one side: 2 is 2×2."),
                Titled(form.number("critical", "Critical on")),
                Titled(
                    form.number("dark_sight", "Dark sight"), help="How far it sees in the dark."
                ),
                Titled(form.number("coins", "Coins")),
            ),
            self._move_types(),
            self._traits(),
            *self._skills(),
            *self._derived(),
            None,
            spacing=10,
        )
        page = row(
            numbers, column(row(ArtField(form), None, self._tier), *self._lists()), spacing=22
        )
        page.setStretch(0, 5)
        page.setStretch(1, 4)
        form.changed.connect(self._show)
        self._show()
        self.resize(920, 0)
        self.present(column(page))

    def value(self) -> Character:
        return self._form.value.but(notes=self._notes.toPlainText())

    def objection(self, value: Character) -> str | None:
        try:
            self._form.set("notes", value.notes)
        except ValueError as error:
            return f"Notes: {error}"
        return None

    def _move_types(self) -> QHBoxLayout:
        def toggled() -> None:
            self._form.set("move_types", tuple(k for k, box in boxes.items() if box.isChecked()))

        has = self._form.value.move_types
        boxes = {kind: tick(kind.title(), kind in has) for kind in get_args(MoveType)}
        for box in boxes.values():
            box.toggled.connect(toggled)
        return row(label("Move Types", "muted"), *boxes.values(), None, spacing=14)

    def _traits(self) -> QWidget:
        grid = QGridLayout(table := QWidget())
        grid.setContentsMargins(0, 4, 0, 4)
        grid.setSpacing(6)
        for x, name in enumerate(_TRAIT_NUMBERS, 1):
            grid.addWidget(label(name.title(), "muted"), 0, x)
        for y, trait in enumerate(TRAITS, 1):
            grid.addWidget(label(trait.title(), "strong"), y, 0)
            for x, name in enumerate(_TRAIT_NUMBERS, 1):
                field = self._form.number(f"{trait}.{name}", f"{trait} {name}".title())
                grid.addWidget(field, y, x)
        grid.setColumnMinimumWidth(0, 60)
        return table

    def _skills(self) -> list[QHBoxLayout]:
        fields = [
            Titled(self._form.number(f"skills.{skill}", skill.title(), empty="0"))
            for skill in get_args(Skill)
        ]
        return [row(*fields[:4]), row(*fields[4:])]

    def _derived(self) -> list[QHBoxLayout]:
        """The fields that follow the level and the full HP if left empty, and show that default."""
        form = self._form
        self._usual = {
            "basic_damage": form.dice("basic_dice", "Basic Attack dice", empty=""),
            "basic_reach": form.number("basic_range", "Basic Attack range", empty=""),
            "loses_when_dying": form.number("dying_rate", "Dying Rate", empty=""),
            "dies_below": form.number("death_limit", "Death Limit", empty=""),
            "wakes_with": form.number("revived_hp", "Revived HP", empty=""),
        }
        fields = [
            Titled(
                form.pick("basic_trait", "Basic Attack Trait", {"body": "Body", "mind": "Mind"})
            ),
            *(Titled(line, help="Leave it empty for the usual.") for line in self._usual.values()),
        ]
        rows = [row(*fields[:3]), row(*fields[3:])]
        for at in range(len(fields)):
            rows[at // 3].setStretch(at % 3, 1)
        return rows

    def _lists(self) -> tuple[QWidget, QWidget]:
        self._cards = [
            SheetList(name, lambda: self._form.value, partial(self._keep, name))
            for name in get_args(ListName)
        ]
        for cards in self._cards:
            cards.tool_pressed.connect(
                lambda at, tool, cards=cards: (cards.move_up, cards.remove)[tool](at)
            )
        scroll = scrolling(column(*self._cards, None))
        self._notes = QPlainTextEdit(tabChangesFocus=True)
        self._notes.setAccessibleName("Notes")
        self._notes.setPlainText(self._form.value.notes)
        self._notes.setFixedHeight(64)
        notes = Titled(self._notes)
        notes.setFixedHeight(notes.sizeHint().height())
        return scroll, notes

    def _keep(self, name: ListName, sheet: Character) -> None:
        self._form.set(name, getattr(sheet, name))
        tab_in_layout_order(self)

    def _show(self) -> None:
        sheet = self._form.value
        self._tier.setText(f"Tier {sheet.tier}")
        for name, line in self._usual.items():
            line.setPlaceholderText(str(getattr(sheet, name)))
        for cards in self._cards:
            cards.show_rows([each._replace(tools=_TOOLS) for each in cards.plain_rows()])
