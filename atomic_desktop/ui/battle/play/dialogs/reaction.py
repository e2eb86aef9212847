"""Who fights, who ambushes, and every Reaction roll in one list."""

from typing import get_args

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from atomic_desktop.atomic.commands.initiative import (
    JoinBattle,
    Sharing,
    StartBattle,
    first_in,
    reaction_rolls,
    waiting,
)
from atomic_desktop.atomic.commands.party import groups_at_hand
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.text import signed
from atomic_desktop.core.typed_roll import expected, read_roll
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.base import PlayDialog
from atomic_desktop.ui.widgets.prompt import call_totals, totals_are_called
from atomic_desktop.ui.widgets.text import (
    Elided,
    caption,
    column,
    label,
    named,
    shortened,
    with_role,
)

_SHARING: tuple[Sharing, ...] = get_args(Sharing)


class ReactionDialog(PlayDialog):
    """The dialog that starts a battle, or brings `latecomers` into the running one."""

    def __init__(self, context: BattleContext, latecomers: tuple[int, ...] = ()) -> None:
        super().__init__(
            context, "Roll Reaction", "Bring them in" if latecomers else "Start the battle"
        )
        encounter, self._late = context.encounter, latecomers
        self._always = latecomers or first_in(encounter)
        self._others = (
            [] if latecomers else [t for t in waiting(encounter) if t.id not in self._always]
        )
        self.groups = {
            group: QCheckBox(caption(shortened(group, 220)))
            for group in dict.fromkeys(t.group for t in self._others)
        }
        selected = {token.group for token in context.selected_tokens} & self.groups.keys()
        for group in selected or groups_at_hand(encounter, self._others):
            self.groups[group].setChecked(True)
        self.ambush = named(QComboBox(), "Ambush")
        self.ambush.addItem("Nobody", None)
        for side in dict.fromkeys(token.side for token in waiting(encounter)):
            self.ambush.addItem(shortened(side, 260), side)
        self.sharing = named(QComboBox(), "NPCs roll")
        self.sharing.addItems(["One by one", "Once for each kind", "Once for the whole side"])
        self.totals = named(QComboBox(), "You type")
        self.totals.addItems(["What the d20 shows", "The total"])
        self.totals.setCurrentIndex(totals_are_called())
        if self.groups:
            self.form.addRow("Groups that fight", column(*self.groups.values(), spacing=2))
        if not latecomers:
            self.form.addRow("Ambushing", self.ambush)
        self.form.addRow("NPCs roll", self.sharing)
        self.form.addRow("You type", self.totals)
        self.fields: dict[str, tuple[Roll, QLineEdit]] = {}
        self._lines: dict[str, QLineEdit] = {}
        """Every roll's field, even if no longer listed, so that a typed roll is not lost."""
        self._list = QScrollArea(widgetResizable=True)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fault = label(
            "Type them in any order. The app rolls those left empty.", "muted", wrap=True
        )
        self.body.insertWidget(1, self._list, 1)
        self.body.insertWidget(2, self.fault)
        for tick in self.groups.values():
            tick.toggled.connect(self._list_rolls)
        self.sharing.currentIndexChanged.connect(self._list_rolls)
        self.totals.currentIndexChanged.connect(self._list_rolls)
        self._list_rolls()
        if first := next((field for roll, field in self.fields.values() if roll.typed), None):
            first.setFocus()
        else:
            (self.sharing if latecomers else self.ambush).setFocus()

    def _tokens(self) -> tuple[int, ...]:
        return (*self._always, *(t.id for t in self._others if self.groups[t.group].isChecked()))

    def _list_rolls(self) -> None:
        for field in self._lines.values():
            field.setParent(self)  # This hides it.
        sharing, totals = _SHARING[self.sharing.currentIndex()], bool(self.totals.currentIndex())
        rolls = reaction_rolls(self.context.encounter, self._tokens(), sharing)
        self.fields, sheet = {}, QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 4, 0)
        for line, (roll, band) in enumerate(sorted(rolls, key=lambda each: not each[0].typed)):
            low, high = expected(roll, as_total=totals)
            if roll.key not in self._lines:
                self._lines[roll.key] = QLineEdit()
                self._lines[roll.key].installEventFilter(self)
            field = named(self._lines[roll.key], roll.prompt)
            field.setPlaceholderText(f"{low} to {high}" if roll.typed else "app rolls")
            field.setFixedWidth(90)
            self.fields[roll.key] = roll, field
            text = f"{roll.prompt} ×{len(band)}" if len(band) > 1 else roll.prompt
            grid.addWidget(Elided(text), line, 0)
            grid.addWidget(label(f"Reaction {signed(roll.bonus)}", "muted"), line, 1)
            grid.addWidget(field, line, 2)
            field.show()
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(len(rolls), 1)
        self._list.setWidget(sheet)
        room = 400 - 24 * min(len(self.groups), 8)
        self._list.setMinimumHeight(min(sheet.sizeHint().height() + 4, room))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter goes on to a player who has not called out yet."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            owed = [f for roll, f in self.fields.values() if roll.typed and not f.text()]
            if (
                event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
                and owed
                and watched not in owed
            ):
                owed[0].setFocus()
                self._list.ensureWidgetVisible(owed[0])
                return True
        return False

    def submit(self) -> None:
        session, totals, answers = self.context.session, bool(self.totals.currentIndex()), {}
        for key, (roll, field) in self.fields.items():
            try:
                text = field.text().strip()
                answers[key] = read_roll(text, roll, as_total=totals) if text else None
            except ValueError as fault:
                with_role(self.fault, "bad").setText(f"{roll.prompt}: {fault}")
                field.setFocus()
                field.selectAll()
                self._list.ensureWidgetVisible(field)
                return
        rolled = {
            key: answer or self.fields[key][0].dice.roll(session.random)
            for key, answer in answers.items()
        }
        call_totals(totals)
        tokens, sharing = self._tokens(), _SHARING[self.sharing.currentIndex()]
        start = StartBattle(tokens, self.ambush.currentData(), sharing)
        self.close_to_map()
        session.perform(JoinBattle(tokens, sharing) if self._late else start, rolled)
