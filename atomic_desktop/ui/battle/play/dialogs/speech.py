"""A few words, counted against the limit as they are typed."""

from atomic_desktop.atomic.commands.skills import MOST_LETTERS, Speak, word_count, words_said
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.base import PlayDialog, token_box
from atomic_desktop.ui.widgets.text import label, named, with_role
from atomic_desktop.ui.widgets.typed_text import TextLine, too_long


class SpeechDialog(PlayDialog):
    def __init__(self, context: BattleContext, token: Token) -> None:
        super().__init__(context, "Speak", "Say it")
        self.setMinimumWidth(500)
        self.who = token_box("Who", list(context.encounter.tokens.values()), token)
        self.words, self.count = named(TextLine(), "Words"), label()
        self.form.addRow("Who", self.who)
        self.form.addRow("Says", self.words)
        self.form.addRow("", self.count)
        self.words.textChanged.connect(self._count)
        self.who.currentIndexChanged.connect(self._count)
        self.words.setFocus()
        self._count()

    def _count(self) -> None:
        encounter, words = self.context.encounter, self.words.text()
        said, limit = words_said(encounter, self.who.currentData()), encounter.settings.speech_words
        count = said + word_count(words)
        too_many = encounter.turn is not None and count > limit
        text = f"{count} of {limit} words" if encounter.turn else "Turn Time has no limit on words"
        if said:
            text += f", with {said} already said"
        if too_many:
            text += ": too many for a turn"
        fault = too_long(words, MOST_LETTERS)
        with_role(self.count, "bad" if fault or too_many else "muted").setText(fault or text)
        self.go.setEnabled(bool(words.strip()) and not fault)

    def submit(self) -> None:
        self.close_to_map()
        self.context.session.perform(Speak(self.who.currentData(), self.words.text()))
