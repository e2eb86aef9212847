"""Amending the last action, and reversing an older one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QScrollArea, QWidget

from atomic_desktop.atomic.commands.amending import last_action
from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.reversal import Reverse, reversal_text
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.core.amend import LastAction
from atomic_desktop.core.dice import D20
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.text import counted
from atomic_desktop.core.typed_roll import read_roll
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.attack.aim_tool import AimTool
from atomic_desktop.ui.battle.play.dialogs.base import PlayDialog
from atomic_desktop.ui.widgets.actions import disable_for
from atomic_desktop.ui.widgets.log_view import LogView
from atomic_desktop.ui.widgets.text import Elided, caption, column, label, named, row
from atomic_desktop.ui.widgets.typed_text import TextLine

_TALLEST = 480
_ROLLS = {"attack": "Attack roll", "damage": "Damage", "healing": "Healing"}
"""The card already says whose they are."""


class KeptDice(QWidget):
    """What each roll showed. A value that was typed wrong can be put right."""

    def __init__(self, last: LastAction[Encounter]) -> None:
        super().__init__()
        self.fields: list[tuple[Roll, QLineEdit]] = []
        lines = column(label("Amending, with the same dice", "accent"), spacing=3)
        for roll, value in last.rolls():
            field = named(TextLine(str(value)), roll.prompt)
            field.setFixedWidth(56)
            self.fields.append((roll, field))
            what = _ROLLS.get(roll.key.partition(":")[0], roll.prompt)
            lines.addLayout(row(Elided(f"{roll.dice} · {what}", "muted"), field))
        if last.later:
            more = f" and {counted(len(last.later) - 1, 'more step')}" if last.later[1:] else ""
            again = f"Then again: {last.later[0].label}{more}"
            lines.addWidget(label(again, "muted", wrap=True))
        self.fault = label("", "bad", wrap=True)
        self.fault.hide()
        lines.addWidget(self.fault)
        self.setLayout(lines)

    def start_typing(self, digit: str) -> bool:
        """Types a digit over the first roll. Returns whether there is a roll."""
        for _, field in self.fields[:1]:
            field.setFocus()
            field.selectAll()
            field.insert(digit)
        return bool(self.fields)

    def set_natural(self, face: int) -> bool:
        """Sets the first roll to `face`. Returns False, and does nothing, unless it is a d20."""
        fields = [field for roll, field in self.fields[:1] if roll.dice == D20]
        for field in fields:
            field.setText(str(face))
        return bool(fields)

    def answers(self) -> dict[str, Any] | None:
        answers = {}
        for roll, field in self.fields:
            try:
                answers[roll.key] = read_roll(field.text(), roll, as_total=False)
            except ValueError as fault:
                self.fault.setText(str(fault))
                self.fault.show()
                field.setFocus()
                return None
        return answers


class DiceDialog(PlayDialog):
    def __init__(self, context: BattleContext, last: LastAction[Encounter]) -> None:
        super().__init__(context, "Amend the last action", "Amend")
        self._last, self.dice = last, KeptDice(last)
        rolls = self._rolls = QScrollArea(widgetResizable=True)
        rolls.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rolls.setWidget(self.dice)
        rolls.setMinimumHeight(min(self.dice.sizeHint().height() + 4, _TALLEST))
        self.form.addRow(rolls)
        self.form.addRow(self.dice.fault)

    def submit(self) -> None:
        if (answers := self.dice.answers()) is not None:
            last = self._last
            self.close_to_map()
            self.context.session.perform(last.amended(last.command), {**last.answers, **answers})
        else:
            self._rolls.ensureWidgetVisible(self.dice.focusWidget())


class AmendActions:
    def __init__(
        self,
        context: BattleContext,
        log: LogView,
        aim: Callable[[Use | Plead, Encounter, tuple[Picked, ...], QWidget], AimTool],
    ) -> None:
        self._context, self._aim = context, aim
        self.amend = context.workspace.action(
            "edit",
            "amend_last_action",
            "Amend the last action",
            self._amend,
            "A",
            icon="pencil",
            help="Change its target, its ticks or a typed value, and keep its dice.",
        )
        log.menu_opening.connect(self._offer)

    def refresh(self) -> None:
        free = self._context.mode == "play" and not self._context.session.question
        disable_for(self.amend, None if free else "Amending is for Play (Ctrl+2)")

    def _amend(self) -> None:
        session = self._context.session
        last = last_action(session.history)
        if isinstance(last, str):
            self._context.noticed.emit(f"Cannot amend. {last}")
            return
        self._context.open_scene(last.before.open_scene)
        command = last.command
        if not isinstance(command, Use | Plead):
            DiceDialog(self._context, last).open()
            return
        picks = command.picks if isinstance(command, Use) else (Picked((command.listener,)),)
        dice = KeptDice(last)

        def perform(changed: Use | Plead) -> None:
            if (answers := dice.answers()) is not None:
                session.perform(last.amended(changed), last.later_answers | answers)

        self._aim(command, last.before, picks, dice).perform = perform

    def _offer(self, menu: QMenu, index: int) -> None:
        session = self._context.session
        if text := reversal_text(session.state, index):
            menu.addAction(caption(text), lambda: session.perform(Reverse(index)))
        menu.addAction(self.amend)
