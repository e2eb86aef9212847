"""The aspects that an open roll can invoke. A spent way to pay keeps its place, struck out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.rules.costs import Payment, payments
from atomic_desktop.atlanta.text.descriptions import payment_words
from atomic_desktop.ui.atlanta.context import add_action
from atomic_desktop.ui.atlanta.widgets.chips import Chip
from atomic_desktop.ui.atlanta.widgets.labels import Tone
from atomic_desktop.ui.atlanta.widgets.layouts import WidgetList
from atomic_desktop.ui.widgets.text import Elided, column, row, tip


class _Offer(NamedTuple):
    text: str
    payer: str
    tone: Tone = ""
    by_gm: bool = False


def _offer(combat: Combat, payment: Payment) -> _Offer:
    if not payment.free or not isinstance(payment.aspect, int):
        return _Offer("Fate point", "fate point")
    aspect = combat.aspects[payment.aspect]
    if aspect.kind == "bad":
        return _Offer("GM: target +2", "GM", "bad", by_gm=True)
    return _Offer(f"Free ×{aspect.free_uses}", "free", "good")


class _InvokeRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.free, self.fate = Elided(), Chip(), Chip()
        self.setLayout(layout := row(self.name, self.free, self.fate, spacing=4))
        layout.setStretch(0, 1)


class InvokeList(WidgetList[_InvokeRow]):
    def __init__(self, invoke: Callable[[Payment, bool], object]) -> None:
        """`invoke` takes the payment, and whether it is the GM's."""
        super().__init__(_InvokeRow, column(spacing=5))
        self._invoke = invoke
        self._names: dict[int | str, str] = {}
        self._offers: dict[Payment, _Offer] = {}
        """Every payment that has been possible on this roll."""
        self._possible: set[Payment] = set()

    def clear(self) -> None:
        self._names, self._offers = {}, {}

    def display(self, combat: Combat, roll: FateRoll) -> None:
        self._possible = set()
        for name, ways in payments(combat, roll):
            self._names[ways[0].aspect] = name
            self._offers |= {way: _offer(combat, way) for way in ways}
            self._possible.update(ways)
        for line, (aspect, name) in self.one_for_each(list(self._names.items())):
            line.name.setText(name)
            line.name.setToolTip(tip(name))
            self._show_payment(line.free, Payment(aspect, free=True))
            self._show_payment(line.fate, Payment(aspect))

    def fill_reroll_menu(self, menu: QMenu) -> None:
        for way, offer in self._offers.items():
            if way in self._possible and not offer.by_gm:
                text = f"Reroll: {payment_words(self._names[way.aspect], way.free)}"
                add_action(menu, text, partial(self._invoke, way, False))
        if menu.isEmpty():
            menu.addAction("Nothing listed can pay for a reroll").setEnabled(False)

    def _show_payment(self, chip: Chip, way: Payment) -> None:
        chip.setVisible(way in self._offers)
        if offer := self._offers.get(way):
            chip.setEnabled(way in self._possible)
            chip.display(
                offer.text,
                tone=offer.tone if way in self._possible else "spent",
                name=f"{self._names[way.aspect]}: {offer.payer}",
                press=partial(self._invoke, way, offer.by_gm),
            )
