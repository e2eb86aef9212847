"""An attack that is on no sheet: a thrown table, a trap, a collapsing roof."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit

from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.character import TRAITS
from atomic_desktop.atomic.model.powers import Effect, Power, Targets
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.base import PlayDialog, number_box, token_box
from atomic_desktop.ui.widgets.text import label, named, row
from atomic_desktop.ui.widgets.typed_text import TextLine, too_long


class ImprovisedActionDialog(PlayDialog):
    def __init__(self, context: BattleContext, aim: Callable[[Use], object]) -> None:
        super().__init__(context, "Other action", "Aim")
        self._aim = aim
        tokens = [token for token in context.encounter.tokens.values() if token.on_map]
        self.who = token_box("Who", tokens, context.actor)
        self.who.addItem("Nobody (a trap or a hazard)", None)
        if context.actor is None:
            self.who.setCurrentIndex(len(tokens))
        self.name = named(TextLine(hint="Other action"), "Name")
        self.trait = named(QComboBox(), "Trait")
        self.trait.addItems([trait.title() for trait in TRAITS])
        self.bonus = number_box("Attack bonus", -99, 999, 0)
        self.damage = named(QLineEdit("2d6"), "Damage")
        self.shape = named(QComboBox(), "Targets")
        self.shape.addItems(["creatures, at most", "Spaces across a square area"])
        self.count = number_box("How many", 1, 100, 1)
        self.fault = label("", "bad", wrap=True)
        self.form.addRow("Who", self.who)
        self.form.addRow("Name", self.name)
        self.form.addRow("Attack", row(self.trait, self.bonus))
        self.form.addRow("Damage", self.damage)
        self.form.addRow("Targets", row(self.count, self.shape))
        self.form.addRow("", self.fault)
        self.who.currentIndexChanged.connect(self._suggest_bonus)
        self.trait.currentIndexChanged.connect(self._suggest_bonus)
        self.shape.activated.connect(lambda area: self.count.setValue(3 if area else 1))
        self._suggest_bonus()
        self.name.setFocus()

    def _suggest_bonus(self) -> None:
        if token := self.context.encounter.tokens.get(self.who.currentData()):
            self.bonus.setValue(token.sheet.trait(TRAITS[self.trait.currentIndex()]).attack)

    def submit(self) -> None:
        if reason := too_long(self.name.text().strip(), LONGEST_NAME):
            self.fault.setText(f"Name: {reason}")
            self.name.setFocus()
            return
        try:
            dice = Dice.parse(self.damage.text())
        except ValueError as fault:
            self.fault.setText(str(fault))
            self.damage.setFocus()
            return
        area = self.shape.currentIndex() == 1
        targets = Targets(kind="area" if area else "creatures", count=self.count.value(), range=500)
        power = Power(
            name=self.name.text().strip() or self.name.placeholderText(),
            trait=TRAITS[self.trait.currentIndex()],
            effects=(Effect(dice=dice, targets=targets),),
        )
        self.close_to_map()
        self._aim(Use(self.who.currentData(), power, bonus=self.bonus.value()))
