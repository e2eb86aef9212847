"""The correction dialog's fields for a roll, and its preview of what would change."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from atomic_desktop.atlanta.commands.corrections import Correct
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.rules.costs import payments
from atomic_desktop.atlanta.text.descriptions import (
    invoke_words,
    payment_words,
    sentence,
    step_words,
    working,
)
from atomic_desktop.atlanta.text.log import worded
from atomic_desktop.core.commands import Refusal
from atomic_desktop.ui.atlanta.context import add_action
from atomic_desktop.ui.atlanta.roll import controls
from atomic_desktop.ui.atlanta.widgets.chips import Chip, chip_flow
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph, Tone, text_line
from atomic_desktop.ui.atlanta.widgets.layouts import WidgetList
from atomic_desktop.ui.widgets.text import column, label, row, with_role


class RollFields(QFrame):
    def __init__(self, combat: Combat, change: Callable[[str, Any], object]) -> None:
        """`change` takes the name of a field of `Correct`, and its new value."""
        super().__init__()
        self._combat, self._change = combat, change
        self._title, self._actions = Paragraph(role="title"), controls.Switch()
        self._approaches, self._stunts = controls.ApproachTiles(), controls.StuntChips()
        self._invokes, self._numbers = chip_flow(), chip_flow()
        self.dice, self._result = text_line("Dice"), controls.DiceResult()
        self._working = Paragraph(role="muted")
        above = self._title, self._actions, self._approaches, self._stunts, self._invokes
        dice = row(label("Dice", "heading"), self.dice)
        self.setLayout(column(*above, self._numbers, dice, self._result, self._working, spacing=5))

    def display(self, old: FateRoll, new: FateRoll, command: Correct) -> None:
        who, change = self._combat.characters[old.character], self._change
        ticked = tuple(at for at, each in enumerate(who.stunts) if each.name in dict(new.stunts))
        actions = controls.ACTION_NAMES if old.purpose in controls.ACTION_NAMES else {}
        self._title.display(f"{old.who} → {old.whom}")
        self._actions.display(actions, new.purpose, partial(change, "action"))
        self._approaches.display(who, new.slot, False, partial(change, "approach"))
        self._stunts.display(who, new, ticked, partial(change, "stunts"))
        self._show_invokes(old, new, command)
        numbers = {"extra": "Modifier", "base": new.stat.title()}
        if old.raised:
            numbers["raised"] = "Raised by"
        footing, *chips = self._numbers.take(1 + len(numbers))
        controls.show_footing(footing, new, partial(change, "footing"))
        for chip, (field, name) in zip(chips, numbers.items(), strict=True):
            controls.show_number(chip, new, field, name, partial(change, field))
        self._result.display(new)
        self._working.display(sentence(working(new)))

    def _show_invokes(self, old: FateRoll, new: FateRoll, command: Correct) -> None:
        added = new.invokes[len(old.invokes) - len(command.dropped) :]
        chips = iter(self._invokes.take(len(old.invokes) + len(added) + 1))
        for at, each in enumerate(old.invokes):
            toggle = partial(self._change, "dropped", controls.toggled(command.dropped, at))
            next(chips).tick(invoke_words(each), at not in command.dropped, toggle)
        for at, each in enumerate(added):
            rest = (*command.added[:at], *command.added[at + 1 :])
            next(chips).tick(invoke_words(each), True, partial(self._change, "added", rest))
        next(chips).display("Invoke", icon="plus", menu=partial(self._fill_invokes, new, command))

    def _fill_invokes(self, roll: FateRoll, command: Correct, menu: QMenu) -> None:
        for name, ways in payments(self._combat, roll):
            for way in ways:
                add = partial(self._change, "added", (*command.added, way))
                add_action(menu, payment_words(name, way.free), add)
        if menu.isEmpty():
            menu.addAction("There is nothing to invoke").setEnabled(False)


class _PreviewLine(NamedTuple):
    text: str
    role: str = ""
    tone: Tone = ""


class ChangePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines, self._allow = WidgetList(Paragraph, column(spacing=6)), Chip("outlined")
        heading = label("What changes", "heading")
        self.setLayout(column(heading, self._lines, row(self._allow, None), spacing=6, margin=4))

    def show_unchanged(self) -> None:
        hint = "Nothing yet. Change the dice, or anything else about the roll."
        self._show([_PreviewLine(hint, "muted")])

    def show_refusal(self, refusal: Refusal, waive: Callable[[], object]) -> None:
        self._show([_PreviewLine(refusal.reason, tone="bad")])
        self._allow.display("Allow it", press=waive).setVisible(bool(refusal.rule))

    def show_changes(self, before: Combat, after: Combat, who: str) -> None:
        lines = []
        for _, entry in after.log.since(len(before.log)):
            text, detail = worded(entry)
            if entry.kind == "stands":
                lines.append(_PreviewLine(f"{text}. {detail}.", tone="accent"))
            elif entry.kind != "negated" or entry.amount:
                lines.append(_PreviewLine(text, "strong" if entry.kind == "corrected" else ""))
        for step in after.owed:
            if step.kind == "choice" and step not in before.steps:
                owes = f"{who} must {step_words(after, step)}. The post asks."
                lines.append(_PreviewLine(owes, tone="accent"))
        self._show(lines)

    def _show(self, lines: list[_PreviewLine]) -> None:
        self._allow.hide()
        for paragraph, line in self._lines.one_for_each(lines):
            with_role(paragraph, line.role).display(line.text, line.tone)
