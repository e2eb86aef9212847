"""Who has tried in a Parley, what it needs, and the GM's yes or no."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from atomic_desktop.atomic.commands.parley import JudgeParley
from atomic_desktop.atomic.rules.parley import tally
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import Elided, button, column, label, row, with_role

_MARKS = {"succeeded": "✓", "failed": "✗", "withheld": "–", "waiting": "…"}
_MOST_LISTED = 8


class ParleyPanel(QFrame):
    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        with_role(self, "floating")
        self._context = context
        self.title, self.members = Elided("", "strong"), label("", "muted", wrap=True)
        self.count = label("", "accent", wrap=True)
        self.yes = button("Yes", lambda: self._judge(True), help="The battle pauses: Turn Time.")
        self.no = button("No", lambda: self._judge(False), help="The battle goes on.")
        buttons = row(self.no, self.yes, spacing=6)
        self.setLayout(column(self.title, self.members, self.count, buttons, spacing=4, margin=9))
        self.hide()

    def _judge(self, yes: bool) -> None:
        self._context.session.perform(JudgeParley(yes))

    def refresh(self) -> None:
        encounter = self._context.encounter
        parley, count = encounter.battle and encounter.battle.parley, tally(encounter)
        self.setVisible(count is not None)
        if not parley or not count:
            return
        agreed = parley.stage == "agreed"
        self.title.setText(f"Parley by {parley.side}")
        cut = self.fontMetrics().elidedText
        lines = [
            f"{_MARKS[result]} {cut(token.name, Qt.TextElideMode.ElideRight, 104)}: {result}"
            for token, result in count.members
        ]
        if len(lines) > _MOST_LISTED:
            lines[_MOST_LISTED:] = [f"and {len(lines) - _MOST_LISTED} more"]
        self.members.setText("\n".join(lines))
        self.members.setVisible(not agreed)
        score = f"{count.successes} succeeded, {count.needed} needed."
        self.count.setText(
            {
                "open": f"{score} An attack by this side ends it.",
                "judging": f"{score} Do they agree?",
                "agreed": "It holds. Any attack breaks it, and the battle goes on where it was.",
            }[parley.stage]
        )
        with_role(self.yes, "primary" if parley.stage == "judging" else "").setVisible(not agreed)
        early = parley.stage == "open"
        self.yes.setText("Agree now" if early else "Yes")
        self.no.setText("Resume the battle" if agreed else "End it" if early else "No")
