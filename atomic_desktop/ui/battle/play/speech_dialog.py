"""A few words, counted against the limit as they are typed."""

from PySide6.QtWidgets import QLineEdit

from atomic_desktop.atomic.skills import Speak
from atomic_desktop.atomic.token import Token
from atomic_desktop.ui.battle.play.dialog import PlayDialog, token_box
from atomic_desktop.ui.battle.table import Table
from atomic_desktop.ui.widgets import label, named, with_role


class SpeechDialog(PlayDialog):
    def __init__(self, table: Table, token: Token) -> None:
        super().__init__(table, "Speak", "Say it")
        self.who = token_box("Who", list(table.encounter.tokens.values()), token)
        self.words, self.count = named(QLineEdit(maxLength=2000), "Words"), label()
        self.form.addRow("Who", self.who)
        self.form.addRow("Says", self.words)
        self.form.addRow("", self.count)
        self.words.textChanged.connect(self._count)
        self.words.setFocus()
        self._count()

    def _count(self) -> None:
        count, limit = len(self.words.text().split()), self.table.encounter.settings.speech_words
        text = f"{count} of {limit} words" + ": too many for a turn" * (count > limit)
        with_role(self.count, "bad" if count > limit else "muted").setText(text)
        self.go.setEnabled(count > 0)

    def submit(self) -> None:
        self.close_to_map()
        self.table.session.perform(Speak(self.who.currentData(), self.words.text()))
