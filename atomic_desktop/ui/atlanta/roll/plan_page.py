"""The roll panel's page before the dice: the action, approach and stunts, with the odds."""

from dataclasses import replace
from functools import partial
from typing import Any

from atomic_desktop.atlanta.commands.rolling import Act, spends_approach
from atomic_desktop.atlanta.model.combat import Step
from atomic_desktop.atlanta.model.terms import PURPOSES, Purpose
from atomic_desktop.atlanta.text.descriptions import step_words, target_words
from atomic_desktop.core.text import signed
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll import controls
from atomic_desktop.ui.atlanta.roll.odds import OddsTable
from atomic_desktop.ui.atlanta.roll.page import DicePage
from atomic_desktop.ui.atlanta.widgets.chips import Chip
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.widgets.text import row


class PlanPage(DicePage):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(context)
        self._action: Purpose = "attack"
        self._options: dict[str, Any] = {}
        """Fields of `Act` that the GM has set for this step."""
        self._act: Act | None = None
        self._owed, self._actions = Paragraph(), controls.Switch()
        self._approaches, self._stunts = controls.ApproachTiles(), controls.StuntChips()
        self._footing, self._modifier = Chip(), Chip()
        self._sum, self._odds = Paragraph(role="strong", above=6), OddsTable()
        self._roll = Chip("primary")
        self.set_body(
            self._owed,
            self._actions,
            self._approaches,
            self._stunts,
            row(self._footing, self._modifier, None, spacing=4),
            self._sum,
            self._odds,
            row(self.dice, self._roll, spacing=6),
        )
        context.session.leaving.connect(self._on_leaving)

    def reset(self) -> None:
        self._options = {}

    def press_default(self) -> None:
        if self._act:
            self.perform(replace(self._act, dice=self.typed_dice()))

    def display(self, key: int, opponent: int, step: Step | None) -> None:
        context, combat = self.context, self.context.combat
        who, purpose = combat.characters[key], self._action
        if step:
            purpose = "defend" if step.kind == "defend" else "resist"
        spends, slot = spends_approach(combat, purpose), context.approach
        if slot is None:
            usable = who.approaches_left if spends else range(len(who.approaches))
            slot = max(usable, key=lambda at: who.approaches[at].rating, default=None)
        ticked = self._options.get("stunts", ())
        stunts = tuple(
            at for at, s in enumerate(who.stunts) if at in ticked and s.fits(purpose, slot)
        )
        self._act = replace(Act(key, opponent, purpose, slot, **self._options), stunts=stunts)
        roll = self._act.planned(combat)
        if step:
            self.show_title(f"{who.name} {PURPOSES[purpose]}s", step)
        else:
            self.show_title(f"{who.name} → {roll.whom}")
        self._owed.display(f"{who.name} must {step_words(combat, step)}." if step else None)
        self._actions.display({} if step else controls.ACTION_NAMES, purpose, self._choose_action)
        self._approaches.display(who, slot, spends, lambda at: context.pick(approach=at))
        self._stunts.display(who, roll, stunts, partial(self._set, "stunts"))
        controls.show_footing(self._footing, roll, partial(self._set, "footing"))
        controls.show_number(self._modifier, roll, "extra", "Modifier", partial(self._set, "extra"))
        self._sum.display(f"{signed(roll.bonus)} against {target_words(roll)}")
        self._odds.display(combat, roll)
        self._roll.display(
            "Use these dice" if self.typed_dice() else "Roll",
            icon="dice-multiple",
            name="Roll",
            help="Enter",
            press=self.press_default,
        )

    def _on_leaving(self) -> None:
        self._action = "attack"
        self.dice.clear()

    def _set(self, option: str, value: Any) -> None:
        self._options[option] = value
        self.changed.emit()

    def _choose_action(self, action: Purpose) -> None:
        self._action = action
        self.changed.emit()
