"""A skill check for the whole party, in one list that then shows who passed."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QPushButton, QScrollArea

from atomic_desktop.atomic.commands.adventure.elsewhere import InScene
from atomic_desktop.atomic.commands.adventure.group_check import (
    GroupCheck,
    able_to_check,
    group_roll,
    party_level,
)
from atomic_desktop.atomic.commands.skills import difficulties, skill_chance, skill_parts
from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.events.base import Check
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import check_outcome
from atomic_desktop.atomic.rules.perception import passive_perception
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.atomic.text.party import passed_text
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.text import percent, signed
from atomic_desktop.core.typed_roll import expected, read_roll
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.base import PlayDialog, number_box
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.forms.form import pick, tab_in_layout_order, tick
from atomic_desktop.ui.widgets.prompt import call_totals, totals_are_called
from atomic_desktop.ui.widgets.text import (
    button,
    caption,
    label,
    named,
    row,
    shortened,
    tip,
    with_role,
)
from atomic_desktop.ui.widgets.typed_text import TextLine

_SKILLS: tuple[Skill, ...] = get_args(Skill)
_HINT = "Enter goes down the list. The app rolls those left empty."
_VERDICTS = {"hit": "passes", "miss": "fails", "fumble": "Fumble"}


class RollerRow:
    def __init__(self, token: Token) -> None:
        self.token = token
        self.joins = tick(token.name, True)
        self.joins.setText(caption(shortened(token.name, 170)))
        self.joins.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.bonus, self.passive, self.result = label(), label(), label()
        self.field = named(TextLine(), f"{token.name}’s roll")
        self.field.setFixedWidth(84)
        self.result.setMinimumWidth(96)

    def show_numbers(self, skill: Skill, number: int, natural: int | None) -> None:
        """With no roll yet, the result is the chance."""
        token, joins = self.token, self.joins.isChecked()
        check = Check(natural=natural or 0, parts=skill_parts(token, skill))
        bonus, passive = check.total - check.natural, passive_perception(token)
        self.bonus.setText(signed(bonus))
        self.bonus.setToolTip(tip(", ".join(f"{name} {signed(n)}" for name, n in check.parts)))
        with_role(self.passive, "good" if passive >= number else "").setText(str(passive))
        self.passive.setVisible(skill == "perception")
        self.field.setEnabled(joins)
        if not joins or natural is None:
            chance = percent(skill_chance(token, skill, number))
            with_role(self.result, "muted").setText(f"{chance} chance" if joins else "")
        else:
            outcome = check_outcome(natural, bonus, number)
            with_role(self.result, "good" if outcome == "hit" else "bad")
            self.result.setText(f"{check.total} · {_VERDICTS[outcome]}")


class GroupCheckDialog(PlayDialog):
    """At least one member must be `able_to_check`. `number` is Medium by default."""

    def __init__(self, context: BattleContext, skill: Skill, number: int | None = None) -> None:
        super().__init__(context, "Group check", "Roll")
        self.setMinimumWidth(480)
        self._encounter = encounter = at_the_party(context.session.state)
        members, self._rolled = able_to_check(encounter), False
        self._numbers = difficulties(party_level(members))
        self.skill = pick("Skill", {each: each.title() for each in _SKILLS}, skill)
        usual = self._numbers["Medium"] if number is None else number
        self.number = number_box("Number", min(usual, -99), max(usual, 999), usual)
        self._levels = {each: self._level_button(*each) for each in self._numbers.items()}
        ways = {False: "What the d20 shows", True: "The total"}
        self.totals = pick("You type", ways, totals_are_called())
        self.form.addRow("Skill", self.skill)
        self.form.addRow("Number", row(self.number, *self._levels.values(), spacing=4))
        self.form.addRow("You type", self.totals)
        self.rows = [RollerRow(token) for token in members]
        self._passive = label("Passive", "muted")
        self._list = self._new_list()
        private = " The players see nothing of it." if encounter.secrecy.private != "none" else ""
        self._hint = _HINT + private
        self.status = label("", "muted", wrap=True)
        self.body.insertWidget(1, self._list, 1)
        self.body.insertWidget(2, self.status)
        for each in self.rows:
            each.field.textChanged.connect(self._refresh)
            each.joins.toggled.connect(self._refresh)
        self.skill.currentIndexChanged.connect(self._refresh)
        self.totals.currentIndexChanged.connect(self._refresh)
        self.number.valueChanged.connect(self._refresh)
        self._refresh()
        tab_in_layout_order(self)
        self.skill.installEventFilter(self)
        self.skill.setFocus()

    def _level_button(self, name: str, number: int) -> QPushButton:
        result = button(f"{name} {number}", partial(self._choose_number, number))
        result.setCheckable(True)
        return result

    def _choose_number(self, number: int) -> None:
        self.number.setValue(number)
        self._refresh()

    def _new_list(self) -> QScrollArea:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(0, 1)
        for x, title in enumerate((label("Bonus", "muted"), self._passive, label("Roll", "muted"))):
            grid.addWidget(title, 0, x + 1)
        for y, each in enumerate(self.rows, 1):
            for x, part in enumerate(
                (each.joins, each.bonus, each.passive, each.field, each.result)
            ):
                grid.addWidget(part, y, x)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setRowStretch(len(self.rows) + 1, 1)
        area = scrolling(grid)
        area.setMinimumHeight(min(grid.sizeHint().height() + 4, 380))
        return area

    @property
    def _skill(self) -> Skill:
        return _SKILLS[self.skill.currentIndex()]

    @property
    def _joining(self) -> list[RollerRow]:
        return [each for each in self.rows if each.joins.isChecked()]

    def _roll(self, each: RollerRow) -> Roll:
        return group_roll(self._encounter, each.token, self._skill)

    def _is_typed(self, each: RollerRow) -> bool:
        return self._roll(each).typed != self.context.session.other_dice

    def _natural(self, each: RollerRow) -> int | None:
        """None for an empty field. Raises `ValueError`."""
        text, totals = each.field.text().strip(), bool(self.totals.currentIndex())
        return read_roll(text, self._roll(each), as_total=totals) if text else None

    def _refresh(self) -> None:
        if self._rolled:
            return
        number = self.number.value()
        for (_, value), level in self._levels.items():
            level.setChecked(value == number)
        self._passive.setVisible(self._skill == "perception")
        for each in self.rows:
            low, high = expected(self._roll(each), as_total=bool(self.totals.currentIndex()))
            each.field.setPlaceholderText(
                f"{low} to {high}" if self._is_typed(each) else "app rolls"
            )
            try:
                each.show_numbers(self._skill, number, self._natural(each))
            except ValueError:  # It is half typed. Enter says what is wrong.
                each.show_numbers(self._skill, number, None)
        with_role(self.status, "muted").setText(self._hint)
        self.go.setEnabled(bool(self._joining))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A digit typed on the skill is the first roll. Lost, Enter would have the app roll it."""
        key = event.text() if isinstance(event, QKeyEvent) else ""
        if event.type() == QEvent.Type.KeyPress and key.isdigit() and (rows := self._joining):
            first = next((it for it in rows if not it.field.text()), rows[0])
            self._go_to(first)
            first.field.insert(key)
            return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on to the next player who has not called out, and after the last, rolls."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self._rolled:
            rows = self._joining
            at = next((at for at, it in enumerate(rows) if it.field is self.focusWidget()), -1)
            if at >= 0 and not self._is_read(rows[at]):
                return
            # Whoever types one roll is likely to type the next.
            typing = at >= 0 and bool(rows[at].field.text())
            owed = (it for it in rows[at + 1 :] if typing or self._is_typed(it))
            if following := next((it for it in owed if not it.field.text()), None):
                self._go_to(following)
                return
        super().keyPressEvent(event)

    def _go_to(self, each: RollerRow) -> None:
        each.field.setFocus()
        each.field.selectAll()
        self._list.ensureWidgetVisible(each.field)

    def _is_read(self, each: RollerRow) -> bool:
        try:
            self._natural(each)
        except ValueError as fault:
            with_role(self.status, "bad").setText(f"{each.token.name}: {fault}")
            self._go_to(each)
            return False
        return True

    def submit(self) -> None:
        if self._rolled:
            self.close_to_map()
            return
        rows, session = self._joining, self.context.session
        if not all(map(self._is_read, rows)):
            return
        naturals = {
            it: self._natural(it) or self._roll(it).dice.roll(session.random) for it in rows
        }
        call_totals(bool(self.totals.currentIndex()))
        check = GroupCheck(self._skill, self.number.value(), tuple(it.token.id for it in rows))
        answers = {self._roll(each).key: natural for each, natural in naturals.items()}
        if session.perform(InScene(session.state.party_scene, check), answers):
            self._show_result(naturals)
        else:
            self.close_to_map()

    def _show_result(self, naturals: dict[RollerRow, int]) -> None:
        self._rolled = True
        for each, natural in naturals.items():
            each.show_numbers(self._skill, self.number.value(), natural)
            each.field.setText(each.field.text() or f"d20 {natural}")
        for part in (self.skill, self.number, self.totals, *self._levels.values()):
            part.setEnabled(False)
        for each in self.rows:
            each.field.setReadOnly(True)
            each.joins.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        log = self.context.session.state.log
        entries = (log[at] for at in reversed(range(len(log))))
        result = next(entry for entry in entries if entry.kind == "group_check")
        with_role(self.status, "title").setText(passed_text(result.passed, result.rollers))
        for box in self.findChildren(QDialogButtonBox):
            box.button(QDialogButtonBox.StandardButton.Cancel).hide()
        self.go.setText("Close")
        self.go.setFocus()
