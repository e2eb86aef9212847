"""The chance of each outcome of a planned roll, and what each would do."""

from fractions import Fraction

from PySide6.QtWidgets import QProgressBar, QWidget

from atomic_desktop.atlanta.commands.rolling import odds_of
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.ledger import at_stake
from atomic_desktop.atlanta.model.outcomes import options
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.model.terms import OUTCOMES, Outcome
from atomic_desktop.atlanta.text.descriptions import options_words, sentence
from atomic_desktop.ui.atlanta.roll.controls import OUTCOME_TONES
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph, set_tone
from atomic_desktop.ui.widgets.text import column, label, named, row, with_role

_WAYS = 81


class OddsRow(QWidget):
    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.chance, self.outcome = label(role="strong"), label(OUTCOMES[outcome], "strong")
        self.effect = Paragraph(role="muted")
        self._bar = with_role(QProgressBar(maximum=_WAYS, textVisible=False), "odds")
        named(self._bar, OUTCOMES[outcome]).setFixedSize(52, 5)
        for each in (self.chance, self._bar):
            set_tone(each, OUTCOME_TONES[outcome])
        left = column(self.chance, self._bar, None, spacing=5)
        self.setLayout(
            layout := row(left, column(self.outcome, self.effect, spacing=2), spacing=10)
        )
        layout.setStretch(1, 1)

    def display(self, chance: Fraction, effect: str) -> None:
        self.chance.setText("100%" if chance == 1 else f"{float(chance):.1%}")
        self._bar.setValue(ways := int(chance * _WAYS))
        self.effect.setText(effect)
        self.setToolTip(f"{ways} of {_WAYS} ways that the dice can fall")


class OddsTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows = {outcome: OddsRow(outcome) for outcome in reversed(OUTCOMES)}
        self.setLayout(column(*self._rows.values(), spacing=12))
        self.setContentsMargins(0, 3, 0, 12)

    def display(self, combat: Combat, roll: FateRoll) -> None:
        stake = at_stake(combat, roll.cause, roll.stake)
        for outcome, chance in odds_of(roll).items():
            results = options(roll.footing, roll.purpose, outcome)
            self._rows[outcome].display(
                chance, sentence(options_words(results, roll.purpose, stake))
            )
