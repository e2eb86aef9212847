"""The aspects that an open roll can invoke. A spent way to pay keeps its place, struck out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.rules.costs import Payment, payments
from atomic_desktop.atlanta.text.descriptions import payment_words
from atomic_desktop.ui.atlanta.context import entry
from atomic_desktop.ui.atlanta.widgets.bits import Bit
from atomic_desktop.ui.atlanta.widgets.panel import BitRow, line


class InvokeList:
    def __init__(self, invoke: Callable[[Payment, bool], object]) -> None:
        self._invoke = invoke
        self._names: dict[int | str, str] = {}
        self._chips: dict[Payment, Bit] = {}

    def clear(self) -> None:
        self._names, self._chips = {}, {}

    def rows(self, combat: Combat, roll: FateRoll) -> list[BitRow]:
        chips = {way: replace(c, struck=True, press=None) for way, c in self._chips.items()}
        for name, ways in payments(combat, roll):
            self._names[ways[0].aspect] = name
            chips |= {way: self._chip(combat, name, way) for way in ways}
        self._chips = chips
        return [
            line(
                Bit(name, grow=True, help=name),
                *(chips.get(Payment(aspect, free)) for free in (True, False)),
            )
            for aspect, name in self._names.items()
        ]

    def fill_menu(self, menu: QMenu) -> None:
        """The ways to pay for a reroll."""
        for way, chip in self._chips.items():
            if chip.press and chip.colour != "bad":
                entry(
                    menu, f"Reroll: {payment_words(self._names[way.aspect], way.free)}", chip.press
                )
        if menu.isEmpty():
            menu.addAction("Nothing listed can pay for a reroll").setEnabled(False)

    def _chip(self, combat: Combat, name: str, way: Payment) -> Bit:
        aspect = combat.aspects[way.aspect] if isinstance(way.aspect, int) else None
        text, colour, paid = "Fate point", "", "fate point"
        if way.free and aspect and aspect.kind == "bad":
            text, colour, paid = "GM: target +2", "bad", "GM"
        elif way.free and aspect:
            text, colour, paid = f"Free ×{aspect.free_uses}", "good", "free"
        press = partial(self._invoke, way, paid == "GM")
        return Bit(text, "chip", colour=colour, name=f"{name}: {paid}", press=press)
