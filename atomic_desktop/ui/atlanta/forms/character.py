"""Forms for a character's sheet and for one stunt."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPlainTextEdit, QWidget

from atomic_desktop.atlanta.model.character import Character, Condition, Stunt
from atomic_desktop.atlanta.model.terms import ACTIONS, PURPOSES
from atomic_desktop.core.model import LONGEST_NAME, LONGEST_TEXT
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled, tick
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import button, column, label, row
from atomic_desktop.ui.widgets.typed_text import too_long

_SPARE_CONDITIONS = 2


def prose(name: str, text: str, hint: str, lines: int = 3) -> QPlainTextEdit:
    box = QPlainTextEdit(text, placeholderText=hint, tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 20)
    return box


class CharacterForm(FormDialog[Character]):
    def __init__(self, parent: QWidget, character: Character, done: Done[Character]) -> None:
        super().__init__(parent, character.name, done)
        self._form = form = Form(character, self)
        self._approaches = [Form(each, self) for each in character.approaches]
        blanks = (Condition(name="", absorbs=2),) * _SPARE_CONDITIONS
        self._conditions = [Form(each, self) for each in (*character.conditions, *blanks)]
        self._aspects = prose("Aspects, one to a line", "\n".join(character.aspects), "", 4)
        approaches, conditions = column(spacing=4), column(spacing=4)
        for at, each in enumerate(self._approaches, 1):
            name = each.line("name", f"Approach {at}", named)
            approaches.addLayout(_pair(name, each.number("rating", f"Rating {at}")))
        for at, other in enumerate(self._conditions, 1):
            name = other.line("name", f"Condition {at}")
            name.setPlaceholderText("None")
            conditions.addLayout(_pair(name, other.number("absorbs", f"Absorbs {at}")))
        top = row(
            Titled(form.line("name", "Name", named)),
            Titled(form.number("fate_points", "Fate points"), 90),
            Titled(form.number("stress_boxes", "Stress boxes"), 90),
        )
        lists = row(
            column(label("Approaches and ratings", "muted"), approaches, None, spacing=3),
            column(label("Conditions and what they absorb", "muted"), conditions, None, spacing=3),
            spacing=20,
        )
        self.setMinimumWidth(540)
        self.present(column(top, lists, Titled(self._aspects), spacing=12))

    def value(self) -> Character:
        lines = self._aspects.toPlainText().splitlines()
        return self._form.value.but(
            approaches=tuple(each.value for each in self._approaches),
            conditions=tuple(each.value for each in self._conditions if each.value.name),
            aspects=tuple(each.strip() for each in lines if each.strip()),
        )

    def objection(self, value: Character) -> str | None:
        reason = too_long(max(value.aspects, key=len, default=""), LONGEST_NAME)
        return reason and f"An aspect is too long. {reason}"


def _pair(name: QWidget, number: QWidget) -> QHBoxLayout:
    number.setFixedWidth(60)
    return row(name, number, spacing=4)


class StuntForm(FormDialog[Stunt]):
    def __init__(
        self,
        parent: QWidget,
        owner: Character,
        stunt: Stunt,
        done: Done[Stunt],
        remove: Callable[[], None] | None,
    ) -> None:
        super().__init__(parent, f"{owner.name}’s stunt", done)
        self._form = form = Form(stunt, self)
        self._text = prose("What it does", stunt.text, "In the player’s words")
        top = row(
            Titled(form.line("name", "Name", named)),
            Titled(form.number("bonus", "Bonus"), 60),
            Titled(form.number("uses", "Uses a combat", empty="any"), 100),
            Titled(form.number("used", "Used"), 60),
        )
        body = column(
            top,
            Titled(self._text),
            label("It is offered on these rolls. With none ticked in a group, all fit.", "muted"),
            self._ticks("actions", {each: PURPOSES[each] for each in ACTIONS}),
            self._ticks("approaches", {at: each.name for at, each in enumerate(owner.approaches)}),
            spacing=10,
        )
        if remove:

            def removed() -> None:
                remove()
                self.done(0)

            body.addLayout(row(button("Remove this stunt", removed, icon="delete-outline"), None))
        self.setMinimumWidth(540)
        self.present(body)

    def _ticks(self, field: str, options: Mapping[Any, str]) -> QWidget:
        holder, ticked = QWidget(), getattr(self._form.value, field)
        boxes = {value: tick(text, value in ticked) for value, text in options.items()}
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, box in enumerate(boxes.values()):
            grid.addWidget(box, 0, at)
            box.setMaximumWidth(150)
            box.toggled.connect(
                lambda: self._form.set(field, tuple(v for v, b in boxes.items() if b.isChecked()))
            )
        return holder

    def value(self) -> Stunt:
        return self._form.value.but(text=self._text.toPlainText().strip())

    def objection(self, value: Stunt) -> str | None:
        reason = too_long(value.text, LONGEST_TEXT)
        return reason and f"What it does: {reason}"
