"""Fields for what a result leaves open: names, the threat that ends, and the consequences."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.opponent import Consequence
from atomic_desktop.atlanta.model.outcomes import Result
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import STATS
from atomic_desktop.atlanta.text.descriptions import consequence_words, sentence
from atomic_desktop.core.model import LONGEST_NAME, one_line
from atomic_desktop.ui.atlanta.context import add_action
from atomic_desktop.ui.atlanta.widgets.chips import Chip, chip_flow
from atomic_desktop.ui.atlanta.widgets.labels import text_line
from atomic_desktop.ui.widgets.text import column, row
from atomic_desktop.ui.widgets.typed_text import too_long


def name_fault(picks: Picks) -> str | None:
    reason = too_long(max(picks.threat, picks.boost, *picks.names, key=len), LONGEST_NAME)
    return reason and f"A name is too long. {reason}"


class PickFields(QWidget):
    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self._picks = Picks()
        self.threat, self.first, self.second, self.boost = self.lines = [
            text_line(name, hint)
            for name, hint in (
                ("Threat", "Name the threat that is removed"),
                ("Aspect", "Name the new aspect"),
                ("Second aspect", "Name the second aspect, if there are two"),
                ("Boost", "Name the boost, if you like"),
            )
        ]
        self._threat_chips, self._consequence = chip_flow(), Chip()
        last = row(self._consequence, None)
        self.setLayout(column(self.threat, self._threat_chips, *self.lines[1:], last, spacing=5))

    def load(self, picks: Picks) -> None:
        self._picks = picks
        first, second, *_ = *picks.names, "", ""
        for each, text in zip(self.lines, (picks.threat, first, second, picks.boost), strict=True):
            if each.text() != text:
                each.setText(text)

    def picks(self, choice: int | None = None) -> Picks:
        """Not validated: check them with `name_fault` before they go in a command."""
        threat, first, second, boost = (one_line(each.text()) for each in self.lines)
        names = (first, second) if second else (first,) if first else ()
        return self._picks.but(choice=choice, names=names, boost=boost, threat=threat)

    def display(self, combat: Combat, roll: FateRoll, results: Sequence[Result]) -> None:
        """Shows the fields that any of `results` needs."""
        aspects = max((len(each.aspects) for each in results), default=0)
        threat, face = any(each.threat for each in results), any(each.face for each in results)
        needed = {
            self.threat: threat,
            self._threat_chips: threat,
            self.first: aspects > 0,
            self.second: aspects > 1,
            self.boost: any(each.boost for each in results),
            self._consequence: face,
        }
        for widget, visible in needed.items():
            widget.setVisible(visible)
        if threat:
            self._show_threat(combat, roll)
        if face:
            self._show_consequence(combat.opponents[roll.opponent].consequence)
        self.setVisible(any(needed.values()))

    def _set(self, **changes: Any) -> None:
        self._picks = self._picks.but(**changes)
        self._changed()

    def _show_threat(self, combat: Combat, roll: FateRoll) -> None:
        picks = self._picks
        aspects = {at: each for at, each in combat.aspects.items() if each.kind == "bad"}
        if picks.ends not in aspects:
            self._picks = picks = picks.but(ends=None)
        *ticks, lowered = self._threat_chips.take(len(aspects) + 1)
        for chip, (at, aspect) in zip(ticks, aspects.items(), strict=True):
            end = partial(self._set, ends=None if at == picks.ends else at)
            chip.tick(f"End {aspect.name}", at == picks.ends, end)

        def menu(menu: QMenu) -> None:
            for stat in (None, *STATS):
                text = f"{roll.whom}’s {stat.title()} −1" if stat else "No stat"
                add_action(menu, text, partial(self._set, lowers=stat), stat == picks.lowers)

        lowers = f"Lowers {picks.lowers.title()} by 1" if picks.lowers else "Lowers no stat"
        lowered.display(lowers, icon="menu-down", name="Lower a stat", menu=menu)
        self.threat.setEnabled(picks.ends is None)

    def _show_consequence(self, preset: Consequence) -> None:
        now = self._picks.consequence or preset

        def menu(menu: QMenu) -> None:
            others = [Consequence(), *(Consequence(kind="raise", stat=stat) for stat in STATS)]
            for each in dict.fromkeys([preset, *others, Consequence(kind="aspect")]):
                text = sentence(consequence_words(each))
                add_action(menu, text, partial(self._set, consequence=each), each == now)

        self._consequence.display(
            f"Consequences: {consequence_words(now)}",
            icon="menu-down",
            name="Consequences",
            help="Click to change them this once",
            menu=menu,
        )
