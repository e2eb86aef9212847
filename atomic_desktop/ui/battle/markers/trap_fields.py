"""The part of a marker's card that makes it a trap."""

from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.marker import Trap
from atomic_desktop.atomic.model.powers import Power
from atomic_desktop.atomic.model.token import FOES, PARTY
from atomic_desktop.atomic.rules.traps.ready_made import TrapKind, party_tier, ready_trap
from atomic_desktop.atomic.text.descriptions import trap_text
from atomic_desktop.ui.battle.sheets.power_editor import TRIGGER_NAMES, TrapEditor
from atomic_desktop.ui.widgets.forms.form import pick, tick
from atomic_desktop.ui.widgets.number_box import NumberBox
from atomic_desktop.ui.widgets.text import button, column, label, named, row, tip

_KINDS: tuple[TrapKind, ...] = get_args(TrapKind)
_NONE, _OWN = 0, len(_KINDS) + 1
"""The first and last entries of the list of traps."""


class TrapFields(QWidget):
    """One list, until a trap is chosen from it. Then the trap's fields appear."""

    changed = Signal(str, str)
    """The trap is another one. Has the old name and the new, each empty for no trap."""

    def __init__(self, encounter: Encounter, trap: Trap | None) -> None:
        super().__init__()
        self._trap, self._tier, self._chosen = trap, party_tier(encounter), _OWN if trap else _NONE
        names = ("No trap", *(ready_trap(kind).power.name for kind in _KINDS), "Your own…")
        self.kind = pick("Trap", dict(enumerate(names)), self._chosen)
        self.kind.activated.connect(self._choose)
        sides = (
            FOES,
            PARTY,
            *(it.side for it in encounter.tokens.values()),
            trap.side if trap else "",
            "",
        )
        owners = {side: f"Laid by {side}" if side else "Laid by nobody" for side in sides}
        self._sides = list(owners)
        self._side = pick("Laid by", owners, None)
        self._side.setToolTip(tip("That side knows of it, and does not set it off."))
        self._trigger = pick("Trigger", TRIGGER_NAMES, None)
        self._once, self._armed = tick("Only once", False), tick("Armed", True)
        self.notice = named(NumberBox(maximum=1_000_000), "Number to notice")
        self.notice.setSpecialValueText("Never")
        self._words = label("", "accent", wrap=True)
        self._details = QWidget()
        self._details.setLayout(
            column(
                self._words,
                self._trigger,
                row(label("Noticed on"), self.notice, self._once),
                row(self._side, self._armed),
                row(button("Edit the Power…", self._edit), None),
            )
        )
        self.setLayout(column(self.kind, self._details))
        self._fill(trap)

    def value(self) -> Trap | None:
        trap, number = self._trap, self.notice.value()
        return trap and trap.but(
            trigger=list(TRIGGER_NAMES)[self._trigger.currentIndex()],
            once=self._once.isChecked(),
            armed=self._armed.isChecked(),
            notice=number or None,
            side=self._sides[self._side.currentIndex()],
        )

    def _choose(self, index: int) -> None:
        if index == _OWN:
            self.kind.setCurrentIndex(self._chosen)
            self._edit()
        else:
            self._take(ready_trap(_KINDS[index - 1], self._tier) if index else None, index)

    def _edit(self) -> None:
        blank = ready_trap("darts", self._tier).but(power=Power(name="Trap"), once=False)
        TrapEditor(self.window(), self.value() or blank, lambda trap: self._take(trap, _OWN))

    def _take(self, trap: Trap | None, index: int) -> None:
        old, new = (each.power.name if each else "" for each in (self._trap, trap))
        self._chosen = index
        self.kind.setCurrentIndex(index)
        self._fill(trap)
        self.changed.emit(old, new)

    def _fill(self, trap: Trap | None) -> None:
        self._trap = trap
        self._details.setVisible(trap is not None)
        if trap:
            self._words.setText(trap_text(trap)[:200])
            self._trigger.setCurrentIndex(list(TRIGGER_NAMES).index(trap.trigger))
            self._once.setChecked(trap.once)
            self._armed.setChecked(trap.armed)
            self.notice.setValue(0 if trap.notice is None else max(trap.notice, 1))
            self._side.setCurrentIndex(self._sides.index(trap.side))
