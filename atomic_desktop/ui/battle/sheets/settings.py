"""The encounter's title and its settings."""

from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.core.model import Frozen, Name
from atomic_desktop.core.numbers import decimal
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label, row


class Chosen(Frozen):
    title: Name
    settings: Settings


class SettingsDialog(FormDialog[Chosen]):
    def __init__(self, parent: QWidget, encounter: Encounter, done: Done[Chosen]) -> None:
        super().__init__(parent, "Encounter settings", done)
        self._form = form = Form(Chosen(title=encounter.title, settings=encounter.settings), self)
        length = form.line("settings.space_length", "One Space is", decimal)
        length.setText(length.text().removesuffix(".0"))
        diagonals = {False: "1 each", True: "1, 2, 1, 2"}
        knock = {False: "Tier", True: "Tier + 1"}
        openings = {True: "Cover", False: "No attack, as the rule reads"}
        opening = "Both lines impeded, with an opening between them"
        falling = form.dice("settings.falling_dice", "Falling damage for 2 Spaces", empty="none")
        body = column(
            Titled(form.line("title", "Title")),
            label("The board", "heading"),
            row(
                Titled(form.pick("settings.alternate_diagonals", "Diagonal steps", diagonals), 150),
                Titled(length),
                Titled(form.line("settings.space_unit", "Unit", named)),
            ),
            Titled(form.pick("settings.openings_give_cover", opening, openings)),
            form.tick("settings.creature_cover", "Creatures give Cover"),
            label("The fight", "heading"),
            row(
                Titled(form.pick("settings.longer_knock_around", "Knock Around", knock), 150),
                Titled(falling),
                Titled(form.number("settings.speech_words", "Words of speech")),
            ),
            row(
                Titled(form.number("settings.revive_holds_from", "Revive Check holds from")),
                Titled(form.number("settings.revive_wakes_from", "Revive Check wakes from")),
            ),
            spacing=12,
        )
        self.resize(500, 0)
        self.present(body)

    def value(self) -> Chosen:
        return self._form.value

    def objection(self, value: Chosen) -> str | None:
        if value.settings.revive_wakes_from < value.settings.revive_holds_from:
            return "A Revive Check cannot wake on a lower face than it holds on"
        return None
