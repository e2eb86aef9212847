"""The attack card: the odds of a roll, and each modifier as a tick."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QEnterEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFrame, QLabel, QWidget

from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.character import TRAITS
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import DEGREES, GM_DEGREES
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.core.text import percent, signed
from atomic_desktop.ui.battle.play.attack.card_text import (
    amount_of,
    effects_of,
    needs_of,
    outlook_of,
)
from atomic_desktop.ui.battle.play.attack.target_selection import AimPreview
from atomic_desktop.ui.widgets.text import (
    Elided,
    button,
    by_tab,
    caption,
    column,
    label,
    named,
    row,
    shortened,
    tip,
    with_role,
)

WIDTH = 286
_APPROACHES = ("Body: intimidate", "Mind: reason", "Spirit: befriend")


class TickRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tick, self.amount = by_tab(QCheckBox()), label()
        self.changed: Callable[[bool], None] = lambda _: None
        self.tick.clicked.connect(lambda ticked: self.changed(ticked))
        self.setLayout(row(self.tick, None, self.amount, spacing=2))

    def fill(self, text: str, ticked: bool, amount: str, role: str) -> None:
        with_role(self.amount, role).setText(amount)
        room = WIDTH - 54 - self.fontMetrics().horizontalAdvance(amount)
        self.tick.setText(
            caption(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
        )
        self.tick.setAccessibleName(text)
        self.tick.setToolTip(tip(text))
        self.tick.setChecked(ticked)
        self.show()


class AttackCard(QFrame):
    revised = Signal(object)
    """The command, with the GM's change."""
    turned = Signal(int)
    """The GM turned the card to another target, whose id this is."""
    entered = Signal()
    confirmed = Signal()
    escaped = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        with_role(self, "floating")
        self.setFixedWidth(WIDTH)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._command: Use | Plead = Use(None, "")
        self.title, self.chance = Elided("", "strong"), label("", "big")
        self.needs, self.effects = label(), label("", "muted", wrap=True)
        self.outlook, self.refusal = label("", "muted", wrap=True), label("", "bad", wrap=True)
        self._attack, self._defense = _Figure(), _Figure()
        self._rows: list[TickRow] = []
        self._ticks = column(spacing=1)
        self.targets = self._combo("Target shown", (), self._turn)
        self.targets.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.allies = label("", "accent", wrap=True)
        self._trait = self._combo("Trait", _APPROACHES, self._set_trait)
        self._gm = {
            "gm_attack": self._degrees("Attack", "gm_attack"),
            "gm_defenses": self._degrees("Defense", "gm_defenses"),
        }
        self._more = button("More", self._revise, help="Other Cover, Advantage, your own modifiers")
        self._more.setCheckable(True)
        self.go = button("Roll (Enter)", self.confirmed.emit, "primary")
        self._extra: QWidget | None = None
        heading = row(self.chance, column(self.needs, self.effects, spacing=0), spacing=10)
        heading.setStretch(1, 1)
        parts = (self.title, heading, self.outlook, self.allies, self.refusal)
        numbers = (self.targets, self._trait, self._attack, self._defense, self._ticks)
        last = row(self._more, self.go)
        self._box = column(*parts, *numbers, *self._gm.values(), last, spacing=4, margin=11)
        self.setLayout(self._box)
        self.hide()

    def fill(
        self,
        encounter: Encounter,
        command: Use | Plead,
        preview: AimPreview,
        strike: Strike,
        *,
        more_aims: bool = False,
    ) -> None:
        self._command, more, rolled = command, self._more.isChecked(), strike.rolled
        odds, others = odds_of(encounter, strike), len({s.target.id for s in preview.strikes}) - 1
        self.title.setText(
            f"{preview.name} → {strike.target.name}" + (f" and {others} more" if others else "")
        )
        likely = "spent" if preview.refusal else "good" if odds.hit >= 0.5 else "accent"
        with_role(self.chance, f"big-{likely}").setText(percent(odds.hit))
        self.chance.setVisible(rolled)
        self.needs.setText(needs_of(strike, odds))
        verb = "Roll" if any(each.rolled for each in preview.strikes) else "Use"
        self.go.setText(f"{'Next' if more_aims else 'Amend' if self._extra else verb} (Enter)")
        _say(self.effects, ", ".join(shortened(each, 400) for each in effects_of(strike)))
        # A line breaks between the facts, never between a chance and what it is of.
        facts = (fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in outlook_of(strike, odds))
        _say(self.outlook, " · ".join(facts))
        _say(self.refusal, "\n".join(each.reason for each in preview.refusals[:3]))
        self._list_targets(preview, strike)
        self._attack.fill(f"{strike.trait.title()} Attack", signed(strike.attack), rolled)
        self._defense.fill(f"{strike.trait.title()} Defense", str(strike.defense), rolled)
        self._trait.setVisible(isinstance(command, Plead))
        self._trait.setCurrentIndex(TRAITS.index(strike.trait))
        for name, combo in self._gm.items():
            degree = getattr(command.ticks, name)
            combo.setCurrentIndex(3 - degree)
            combo.setVisible(rolled and (more or degree != 0))
        self._more.setVisible(rolled)
        self._fill_ticks(preview, strike, more or isinstance(command, Plead))

    def _list_targets(self, preview: AimPreview, shown: Strike) -> None:
        names = {strike.target.id: strike.target.name for strike in preview.strikes}
        self.targets.clear()
        for place, (token, name) in enumerate(names.items(), 1):
            self.targets.addItem(f"{place} of {len(names)}: {name}", token)
        self.targets.setCurrentIndex(self.targets.findData(shown.target.id))
        self.targets.setVisible(len(names) > 1)
        user, hurt = preview.user, [s.target for s in preview.strikes if s.hostile]
        own = [each.name for each in hurt if user and preview.spaces and each.side == user.side]
        more = f" and {len(own) - 3} more" if len(own) > 3 else ""
        _say(self.allies, f"Own side caught: {', '.join(own[:3])}{more}" if own else "")

    def _turn(self, index: int) -> None:
        self.turned.emit(self.targets.itemData(index))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.entered.emit()

    def fit(self) -> None:
        self._box.activate()
        self.resize(WIDTH, max(self.heightForWidth(WIDTH), self.minimumSizeHint().height()))

    def show_extra(self, extra: QWidget | None) -> None:
        if self._extra:
            self._extra.hide()
            self._extra.deleteLater()
        self._extra = extra
        if extra:
            self._box.insertWidget(self._box.count() - 1, extra)
            extra.show()

    def enter_by_key(self) -> None:
        self._stops()[0].setFocus()

    def _fill_ticks(self, preview: AimPreview, strike: Strike, everything: bool) -> None:
        command, used = self._command, 0

        def add(text: str, ticked: bool, changed: Callable[[bool], None], *amount: str) -> None:
            nonlocal used
            if used == len(self._rows):
                self._rows.append(TickRow())
                self._ticks.addWidget(self._rows[-1])
            self._rows[used].fill(text, ticked, *(amount or ("", "")))
            self._rows[used].changed = changed
            used += 1

        given = (e for each in preview.strikes if not each.hostile for e in each.effects)
        if isinstance(command, Use) and any(not effect.harmful for effect in given):
            add("Roll, hoping for a Critical", command.roll_benefits, self._set_roll_benefits)
        for modifier in strike.modifiers:
            applies = (
                strike.rolled if modifier.on in ("attack", "defenses") else strike.has("damage")
            )
            offered = everything or modifier.suggested or modifier.ticked
            if applies and offered and modifier.kind not in GM_DEGREES:
                changed = partial(self._set_tick, modifier.key)
                add(modifier.label, modifier.ticked, changed, *amount_of(modifier))
        for spare in self._rows[used:]:
            spare.hide()

    def _combo(self, name: str, items: tuple[str, ...], chosen: Callable[[int], None]) -> QComboBox:
        combo = by_tab(named(QComboBox(), name))
        combo.addItems(items)
        combo.activated.connect(chosen)
        combo.installEventFilter(self)
        return combo

    def _degrees(self, number: str, field: str) -> QComboBox:
        items = tuple(
            f"{number}: GM’s {DEGREES[abs(n)]} {'bonus' if n > 0 else 'penalty'}"
            if n
            else f"{number}: no GM modifier"
            for n in range(3, -4, -1)
        )

        def chosen(index: int) -> None:
            old = self._command.ticks
            degrees = {"gm_attack": old.gm_attack, "gm_defenses": old.gm_defenses, field: 3 - index}
            self.revised.emit(replace(self._command, ticks=type(old)(old.on, old.off, **degrees)))

        return self._combo(f"GM modifier to {number}", items, chosen)

    def _revise(self) -> None:
        self.revised.emit(self._command)

    def _set_tick(self, key: str, ticked: bool) -> None:
        self.revised.emit(replace(self._command, ticks=self._command.ticks.setting(key, ticked)))

    def _set_roll_benefits(self, roll: bool) -> None:
        if isinstance(self._command, Use):
            self.revised.emit(replace(self._command, roll_benefits=roll))

    def _set_trait(self, index: int) -> None:
        if isinstance(self._command, Plead):
            self.revised.emit(replace(self._command, trait=TRAITS[index]))

    def _stops(self) -> list[QWidget]:
        stops = [each for each in self.findChildren(QWidget) if each.isVisible()]
        stops = [each for each in stops if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        return sorted(
            stops, key=lambda each: each.mapTo(self, each.rect().topLeft()).toTuple()[::-1]
        )

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab and the arrows go round the card, in the order that it reads."""
        stops, focus = self._stops(), QApplication.focusWidget()
        if focus not in stops:
            return False
        stops[(stops.index(focus) + (1 if forward else -1)) % len(stops)].setFocus()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Up and down pass over a list without changing it. Left and right change it."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(watched, QComboBox):
            return False
        assert isinstance(event, QKeyEvent)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            # The GM's modifiers are listed from the largest down.
            onward = (event.key() == Qt.Key.Key_Right) != (watched in self._gm.values())
            index = watched.currentIndex() + (1 if onward else -1)
            watched.activated.emit(max(min(index, watched.count() - 1), 0))
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirmed.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            event.ignore()


class _Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name, self._value = label("", "heading"), label("", "strong")
        self.setLayout(row(self._name, None, self._value))

    def fill(self, name: str, value: str, shown: bool) -> None:
        self._name.setText(name)
        self._value.setText(value)
        self.setVisible(shown)


def _say(line: QLabel, text: str) -> None:
    line.setText(text)
    line.setVisible(bool(text))
