"""The foot of the loot view: the fields that fill, name and hide the chosen holder."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from atomic_desktop.atomic.commands.adventure.chests import AddLoot, ChangeChest
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.rules.loot import STASH, Holder
from atomic_desktop.core.commands import Refusal
from atomic_desktop.files.library.starter import open_library
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.sheets.rows import item_row
from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.inline_edit import InlineEditor, InlineField
from atomic_desktop.ui.widgets.number_box import NumberBox
from atomic_desktop.ui.widgets.text import (
    button,
    by_tab,
    caption,
    column,
    label,
    named,
    row,
    shortened,
    tip,
)


def library_items() -> tuple[Item, ...]:
    """One of each item that the library's characters have, by name."""
    sheets = open_library(data_folder() / "library").entries.values()
    items = sorted((it for sheet in sheets for it in sheet.items), key=lambda it: it.charges or 0)
    fullest = {item.power.name.casefold(): item for item in items}
    return tuple(fullest[name] for name in sorted(fullest))


class HolderFields(QWidget):
    left = Signal()
    """The keys can go back to the lists."""
    refused = Signal(str)

    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        self._context = context
        self._holder: int | None = STASH
        self.line = InlineField("Add loot", self._add_line)
        self.line.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.name = InlineEditor("Name of the chest", self._rename)
        self.name.setToolTip(tip("Your name for it. The players see only a chest."))
        self.name.setFixedWidth(130)
        self.hidden = by_tab(QCheckBox("Hidden"))
        self.hidden.clicked.connect(self._hide)
        self.amount = named(NumberBox(minimum=1), "How many")
        self.amount.setFixedWidth(96)
        self.amount.editingFinished.connect(self._on_amount_entered)
        self._amount_name = label("How many", "muted")
        self._menu = QMenu(self, toolTipsVisible=True)
        self._menu.aboutToShow.connect(self._list_items)
        self.pick = button("Item ▾", lambda: None, help="Add an item from the library’s sheets.")
        self.pick.setMenu(self._menu)
        for field in (self.line, self.name):
            field.left.connect(self.left)
            field.refused.connect(self.refused)
        fields = self.line, self.pick, self.name, self.hidden, self._amount_name, self.amount
        self.setLayout(column(row(*fields, spacing=6)))

    def show_holder(self, holder: Holder, most: int) -> None:
        """`most` is how many the chosen coins or things are, or 0 if they cannot be divided."""
        chest = next((it for it in self._context.encounter.chests if it.id == holder.id), None)
        if holder.id != self._holder:
            self.name.setModified(False)
        self._holder = holder.id
        self.line.setEnabled(holder.kind != "floor")
        self.pick.setEnabled(holder.kind != "floor")
        self.line.setPlaceholderText(
            f"Add to {shortened(holder.name, 150)}: 2d6 x 10 gp, a silver ring"
        )
        for each in (self.name, self.hidden):
            each.setVisible(bool(chest) and not most)
        for part in (self._amount_name, self.amount):
            part.setVisible(bool(most))
        if chest:
            self.name.show_value(chest.name)
            self.hidden.setChecked(chest.hidden)
        self.amount.setMaximum(max(most, 1))
        self.amount.setValue(most)

    def _perform(self, command: AtomicCommand) -> None:
        """Raises `ValueError` if it is refused, so that the field keeps its text."""
        session = self._context.session
        if session.question:
            raise ValueError("Answer the question on the map first")
        if not session.perform(command) and isinstance(refusal := session.refusal, Refusal):
            session.cancel()
            raise ValueError(refusal.reason)

    def _add_line(self, text: str) -> None:
        self._perform(AddLoot(self._holder, text, library_items()))
        if not self._context.session.question:
            self.line.setFocus()

    def _rename(self, name: str) -> None:
        if self._holder is not None:
            self._perform(ChangeChest(self._holder, name=name))

    def _hide(self, hidden: bool) -> None:
        if self._holder is not None:
            self._context.session.perform(ChangeChest(self._holder, hidden=hidden))

    def _on_amount_entered(self) -> None:
        if self.amount.hasFocus():
            self.left.emit()

    def _list_items(self) -> None:
        self._menu.clear()
        perform: Callable[[AddLoot], object] = self._context.session.perform
        for item in library_items():
            shown, add = item_row(item), partial(perform, AddLoot(self._holder, item))
            entry = self._menu.addAction(theme.icon(shown.icon), caption(shown.title))
            entry.setToolTip(tip(shown.detail))
            entry.triggered.connect(lambda _=False, add=add: add())
        if self._menu.isEmpty():
            self._menu.addAction("Nobody in the library has an item").setEnabled(False)
