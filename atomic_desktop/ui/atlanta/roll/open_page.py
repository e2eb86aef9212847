"""The roll panel's page once the dice are down: invokes, and then taking the result."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from atomic_desktop.atlanta.commands.rolling import Accept, Invoke, Prepare
from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.model.ledger import at_stake
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import PURPOSES
from atomic_desktop.atlanta.rules.costs import Payment
from atomic_desktop.atlanta.text.descriptions import result_words, sentence, working
from atomic_desktop.core.commands import Command
from atomic_desktop.core.text import counted
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll.controls import DiceResult
from atomic_desktop.ui.atlanta.roll.invoke_list import InvokeList
from atomic_desktop.ui.atlanta.roll.page import DicePage
from atomic_desktop.ui.atlanta.roll.pick_fields import PickFields, name_fault
from atomic_desktop.ui.atlanta.widgets.chips import Chip, Editable, WrappingButton, popup
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.atlanta.widgets.layouts import WidgetList
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label, row

_REROLL_HINT = "Type the new dice, then click what pays. Leave it empty, and the app rolls."


class OpenRollPage(DicePage):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(context)
        self._reroll = False
        self._loaded: Picks | None = None
        """The picks that the fields were last filled from. None while no roll is showing."""
        self._displaying = False
        self._too_long: dict[int, Picks] = {}
        """By roll: picks with a name that the combat cannot hold, kept until it is shortened."""
        self._subtitle, self._result = Paragraph(role="muted"), DiceResult()
        self._for_bonus, self._for_reroll = Chip(), Chip()
        self._reroll_hint = Paragraph(_REROLL_HINT, "muted")
        self._invokes, self._points = InvokeList(self._invoke), label(role="muted")
        other = Editable("Aspect to invoke", "", lambda text: self._invoke(Payment(named(text))))
        another = Chip().display("Another aspect…", help="For a fate point", editable=other)
        self._working, self._fields = Paragraph(role="muted", above=12), PickFields(self.save_picks)
        self._fault, self._chooser = Paragraph(tone="bad"), Paragraph(role="heading", above=4)
        self._accepts = WidgetList(partial(WrappingButton, "primary"), column(spacing=5))
        modes = self._for_bonus, self._for_reroll
        # All that an invoke can resize is below the invokes, so they stay under the pointer.
        self.set_body(
            self._subtitle,
            self._result,
            row(label("Invoke, if they wish", "heading"), None, *modes, spacing=4),
            self.dice,
            self._reroll_hint,
            self._invokes,
            row(self._points, None, another),
            self._working,
            self._fields,
            self._fault,
            self._chooser,
            self._accepts,
        )
        for each in self._fields.lines:
            each.editingFinished.connect(self.save_picks)
        context.picking.connect(self.save_picks)
        context.session.leaving.connect(self._on_leaving)

    def reset(self) -> None:
        self._reroll, self._loaded = False, None
        self._invokes.clear()

    def fields(self) -> list[QLineEdit]:
        return [self.dice, self._fields.threat, self._fields.first]

    def press_default(self) -> None:
        """Takes the result, if there is just one. A reroll first needs paying for."""
        step = self._step()
        if self._reroll and self.dice.hasFocus():
            below = self.dice.mapToGlobal(self.dice.rect().bottomLeft())
            popup(self, self._invokes.fill_reroll_menu, below)
        elif step and step.roll and len(step.roll.options) == 1 and not self.typed_dice():
            self._accept(step.roll, 0)

    def perform(self, command: Command[Combat]) -> bool:
        self.save_picks()
        return super().perform(command)

    def display(self, step: Step, roll: FateRoll) -> None:
        combat, self._displaying = self.context.combat, True
        if step.picks != self._loaded:
            self._loaded = step.picks
            self._fields.load(self._too_long.get(roll.id, step.picks))
        self.show_title(f"{roll.who} → {roll.whom}", step)
        corrected = ", as corrected" if roll.meanwhile else ""
        self._subtitle.display(f"{PURPOSES[roll.purpose]} with {roll.approach}{corrected}")
        self._result.display(roll)
        self._show_invokes(combat, roll)
        self._working.display(sentence(working(roll)))
        self._fields.display(combat, roll, roll.options)
        self._fault.display(name_fault(self._fields.picks()))
        self._show_results(combat, roll)
        self._displaying = False

    def save_picks(self) -> None:
        """Puts what the fields hold in the combat, unless they lost the focus to a refresh."""
        step = self._step()
        if not step or not step.roll or self._displaying or self._loaded is None:
            return
        picks, was_too_long = self._fields.picks(), self._too_long.pop(step.roll.id, None)
        if name_fault(picks):
            self._too_long[step.roll.id] = picks
            self.changed.emit()
        elif picks != step.picks:
            self.context.session.perform(Prepare(step.character, picks))
        elif was_too_long:
            self.changed.emit()

    def keep_text(self) -> str | None:
        self.save_picks()
        if roll := self._roll_with_long_name():
            return f"{roll.who}’s roll: {name_fault(self._too_long[roll.id])}"
        return super().keep_text()

    def show_text(self) -> None:
        super().show_text()
        if roll := self._roll_with_long_name():
            self.context.pick(character=roll.character)

    def _on_leaving(self) -> None:
        self._too_long.clear()
        self.reset()

    def _roll_with_long_name(self) -> FateRoll | None:
        rolls = (step.roll for step in self.context.combat.owed if step.roll)
        return next((roll for roll in rolls if roll.id in self._too_long), None)

    def _step(self) -> Step | None:
        return self.context.combat.step_of(self.context.character)

    def _show_invokes(self, combat: Combat, roll: FateRoll) -> None:
        for chip, text, reroll in (
            (self._for_bonus, "For +2", False),
            (self._for_reroll, "For a reroll", True),
        ):
            chip.display(
                text, checked=reroll == self._reroll, press=partial(self._set_reroll, reroll)
            )
        self.dice.setVisible(self._reroll)
        self._reroll_hint.setVisible(self._reroll)
        self._invokes.display(combat, roll)
        points = combat.characters[roll.character].fate_points
        self._points.setText(f"{counted(points, 'fate point')} left")

    def _show_results(self, combat: Combat, roll: FateRoll) -> None:
        stake, is_choice = at_stake(combat, roll.cause, roll.stake), len(roll.options) > 1
        self._chooser.display(f"{roll.who} chooses" if is_choice else None)
        for at, (button, result) in enumerate(self._accepts.one_for_each(roll.options)):
            does = result_words(result, roll.purpose, roll.target - roll.total, stake)
            button.display(
                sentence(does) if is_choice else f"Take the result: {does}",
                name=f"Choice {at + 1}" if is_choice else "Take the result",
                press=partial(self._accept, roll, at),
            )

    def _accept(self, roll: FateRoll, choice: int) -> None:
        self.save_picks()
        if roll.id not in self._too_long:
            self.perform(Accept(roll.character, self._fields.picks(choice)))

    def _invoke(self, payment: Payment, by_gm: bool = False) -> None:
        if (key := self.context.character) is not None:
            reroll, before = self._reroll and not by_gm, self.context.combat
            self.perform(Invoke(key, payment, reroll, self.typed_dice()))
            if reroll and self.context.combat is not before:
                self._set_reroll(False)

    def _set_reroll(self, reroll: bool) -> None:
        self.dice.clear()
        self._reroll = reroll
        self.changed.emit()
        self.focus_wanted.emit()
