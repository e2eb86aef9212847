"""The inspector's content. Its widgets are made once, and then only updated."""

from operator import is_

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from atomic_desktop.atomic.commands.gm_edits import SetSpent
from atomic_desktop.atomic.commands.items import DropItem
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import ability_of
from atomic_desktop.core.text import signed
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.effects import Effects
from atomic_desktop.ui.battle.inspector.header import InspectorHeader
from atomic_desktop.ui.battle.inspector.numbers import Numbers
from atomic_desktop.ui.battle.inspector.target import save_sheet, subjects
from atomic_desktop.ui.battle.inspector.token_menu import STATUSES, TokenCommands
from atomic_desktop.ui.battle.sheets.lists import SheetList
from atomic_desktop.ui.battle.sheets.rows import item_row, power_row
from atomic_desktop.ui.widgets.cards import CardRow, scrolling
from atomic_desktop.ui.widgets.text import caption, column, label, row, tip, with_role


class InspectorPanel(QWidget):
    def __init__(self, context: BattleContext, commands: TokenCommands) -> None:
        super().__init__()
        self._context = context
        self._shown: list[Token] = []
        self.head = head = InspectorHeader(context, commands.edit.trigger)
        self.numbers, self.effects = Numbers(context), Effects(context)
        for field in (head.field, *self.numbers.fields.values()):
            field.left.connect(context.canvas.setFocus)
            field.refused.connect(head.show_fault)
        self._side = _chip("Side", commands.sides)
        self._status = _chip("Status", commands.statuses)
        self._hidden = _chip("Hidden")
        self._hidden.setCheckable(True)
        self._hidden.clicked.connect(commands.hide.trigger)
        self.powers = SheetList("powers", self._sheet, self._save)
        self.powers.tool_pressed.connect(lambda at, _: self._spend(at))
        self.items = SheetList("items", self._sheet, self._save)
        self.items.tool_pressed.connect(lambda at, _: self._drop(at))
        self.specialties = SheetList("specialties", self._sheet, self._save)
        self.rest = label("", "muted", wrap=True)
        self.rest.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        below = self.powers, self.numbers.lesser, self.items, self.specialties, self.rest
        self._of_one = self.numbers, *below
        chips = row(self._side, self._status, self._hidden, spacing=5)
        body = column(self.numbers, chips, self.effects, *below, None, spacing=5)
        body.setContentsMargins(12, 0, 3, 8)
        scroll = scrolling(body)
        # The scroll bar serves as the right margin, so the cards keep their width.
        scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = scroll.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        bar.setEnabled(False)
        head.setContentsMargins(12, 10, 12, 0)
        self.setLayout(box := column(head, scroll))
        box.setStretch(1, 1)

    def refresh(self) -> None:
        old, tokens = self._shown, subjects(self._context)
        if not tokens or (len(old) == len(tokens) and all(map(is_, old, tokens))):
            return
        self._shown = tokens
        token, alone = tokens[0], len(tokens) == 1
        if [each.id for each in old] != [each.id for each in tokens]:
            self.head.field.rest()
            self.head.field.mark("")
        self.head.show_tokens(tokens)
        self.effects.show_tokens(tokens)
        self._name(self._side, {each.side for each in tokens})
        self._name(self._status, {STATUSES[each.status] for each in tokens})
        hidden = all(each.hiding for each in tokens)
        self._hidden.setChecked(hidden)
        self._hidden.setText("Hidden" if hidden else "In view")
        for part in self._of_one:
            part.setVisible(alone)
        if alone:
            self.numbers.show_token(token)
            if len(old) != 1 or old[0].sheet is not token.sheet or old[0].spent != token.spent:
                self._show_sheet(token)

    def _name(self, chip: QToolButton, values: set[str]) -> None:
        text = values.pop() if len(values) == 1 else "Mixed"
        short = chip.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 84)
        chip.setText(f"{caption(short)} ▾")

    def _show_sheet(self, token: Token) -> None:
        sheet = token.sheet
        self.powers.show_rows([_power_row(token, at) for at in range(len(sheet.powers))])
        self.items.show_rows([self._item_row(token, at) for at in range(len(sheet.items))])
        self.specialties.show_rows(self.specialties.plain_rows())
        skills = ", ".join(f"{name.title()}\xa0{signed(n)}" for name, n in sheet.skills.items())
        lines = (
            f"Basic Attack: {sheet.basic_trait.title()}, {sheet.basic_damage},"
            f" range {sheet.basic_reach}",
            f"Moves: {', '.join(sheet.move_types) or 'not at all'}",
            f"Coins: {sheet.coins:,}" if sheet.coins else "",
            skills and f"Skills: {skills}",
            sheet.notes[:2000],
        )
        self.rest.setText("\n".join(filter(None, lines)))

    def _item_row(self, token: Token, at: int) -> CardRow:
        """An item's row as this token would use the item: a Disposable lasts its user's Tier."""
        item = token.sheet.items[at]
        used = ability_of(token, self._context.encounter.settings, f"item:{at}")
        shown = item_row(item.but(power=used.power) if used else item)
        return shown._replace(tools=(("tray-arrow-down", "Drop item"),))

    def _sheet(self) -> Character:
        return self._shown[0].sheet

    def _save(self, sheet: Character) -> str | None:
        return save_sheet(self._context, self._shown[0].id, sheet)

    def _spend(self, power: int) -> None:
        token = self._shown[0]
        self._context.session.perform(SetSpent(token.id, power, power not in token.spent))

    def _drop(self, item: int) -> None:
        self._context.session.perform(DropItem(self._shown[0].id, item))


def _chip(name: str, menu: QMenu | None = None) -> QToolButton:
    chip = with_role(QToolButton(), "card")
    chip.setAccessibleName(name)
    chip.setToolTip(tip(name))
    chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    chip.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    chip.setMinimumWidth(56)
    if menu:
        chip.clicked.connect(lambda: menu.popup(chip.mapToGlobal(chip.rect().bottomLeft())))
    return chip


def _power_row(token: Token, at: int) -> CardRow:
    power = token.sheet.powers[at]
    if at in token.spent:
        return power_row(power, "Spent")._replace(faded=True, tools=(("restore", "Give back"),))
    spend = () if power.at_will else (("check-circle-outline", "Mark as spent"),)
    return power_row(power)._replace(tools=spend)
