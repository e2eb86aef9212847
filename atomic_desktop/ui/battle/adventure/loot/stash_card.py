"""The stash and everyone's coins, at the foot of the Party tab."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from atomic_desktop.atomic.rules.loot import STASH
from atomic_desktop.atomic.text.loot import coins_text
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import Card, CardRow
from atomic_desktop.ui.widgets.text import tip


class StashCard(Card):
    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        self._context = context
        self.clicked.connect(lambda: context.loot_opened.emit(STASH))
        context.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        encounter = self._context.encounter
        stash, rich = encounter.stash, [it for it in encounter.party if it.sheet.coins]
        items = ", ".join(item.power.name for item in stash.items) or "No items"
        purses = " · ".join(f"{it.name}\xa0{it.sheet.coins:,}" for it in rich)
        short = self.fontMetrics().elidedText(items, Qt.TextElideMode.ElideRight, 230)
        detail = short + (f"\nCoins: {purses}" if purses else "")
        title = f"Stash: {coins_text(stash.coins)}"
        self.show_row(CardRow("sack", title, detail, theme.current().accent))
        self.setToolTip(tip(f"{title}\n{items}\n{purses}\nClick to give and take (Ctrl+6)"))
