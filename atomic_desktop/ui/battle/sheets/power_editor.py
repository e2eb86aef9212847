"""The editors for a Power, an item, a trap and a Specialty."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QWidget

from atomic_desktop.atomic.model.character import TRAITS
from atomic_desktop.atomic.model.marker import Trap
from atomic_desktop.atomic.model.powers import Effect, Item, LastingArea, Maneuver, Power, Specialty
from atomic_desktop.atomic.text.descriptions import TRIGGERS, trap_text
from atomic_desktop.core.model import Frozen, one_line
from atomic_desktop.ui.battle.sheets.effect_form import EffectForm, effect_fault
from atomic_desktop.ui.battle.sheets.rows import item_row, maneuver_name, power_row
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import CardRow, scrolling
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog, V
from atomic_desktop.ui.widgets.forms.form import Form, Titled, tab_in_layout_order, tick
from atomic_desktop.ui.widgets.forms.icon_picker import IconPicker
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import Part, button, column, label, row

_MOST_EFFECTS = 20
TRIGGER_NAMES = {trigger: words.capitalize() for trigger, words in TRIGGERS.items()}


class _Order(Frozen):
    shown: tuple[int, ...] = ()


def _specialty_fields(form: Form[Specialty]) -> QHBoxLayout:
    maneuvers = {each: maneuver_name(each) for each in get_args(Maneuver)}
    return row(
        Titled(form.pick("maneuver", "Maneuver", maneuvers)),
        Titled(form.number("creatures", "More creatures")),
        Titled(form.number("range", "More range")),
        Titled(
            form.number("amount", "More Spaces or size"),
            help="Added to the Spaces of Knock Around, or to a bonus or penalty.",
        ),
    )


class SpecialtyEditor(FormDialog[Specialty]):
    def __init__(self, parent: QWidget, specialty: Specialty | None, done: Done[Specialty]) -> None:
        super().__init__(parent, "Specialty", done)
        self._form = form = Form(specialty or Specialty(), self)
        self.present(column(Titled(form.line("name", "Name")), _specialty_fields(form)))

    def value(self) -> Specialty:
        return self._form.value


class _EffectsEditor(FormDialog[V]):
    """The base of the editors for a Power, an item and a trap."""

    aimed = True

    def build(self, form: Form[Power], *use: Part, new: bool, hint: str = "") -> None:
        self._form, power = form, form.value
        self._made: list[EffectForm] = []
        """Every effect's form. A removed one is only hidden, so that Undo can bring it back."""
        self._order = Form(_Order(), self)
        self._list = column(spacing=6)
        self._add = button("Add effect (Ctrl+N)", self._add_another, icon="plus")
        QShortcut(QKeySequence("Ctrl+N"), self).activated.connect(self._add.click)
        note = label(hint, "muted", wrap=True)
        self._scroll = scrolling(column(self._list, row(self._add, None), note, None, spacing=6))
        self._icon = button("", lambda: IconPicker(self, partial(form.set, "icon")), help="Icon")
        self._icon.setAccessibleName("Icon")
        self._icon.setFixedHeight(28)
        self._specialty = Form(power.enhances or Specialty(), self)
        self._enhances = tick("Enhances a Maneuver", power.enhances is not None)
        self._extra = QWidget()
        self._extra.setLayout(_specialty_fields(self._specialty))
        self._area = Form(power.leaves or LastingArea(), self)
        self._leaves = tick("Leaves its area behind", power.leaves is not None)
        self._lasting = QWidget()
        rounds = Titled(self._area.number("rounds", "Stays for rounds"), 120)
        self._lasting.setLayout(
            row(rounds, Titled(self._area.pick("trigger", "Acts again", TRIGGER_NAMES)), None)
        )
        self.summary = label("", "accent", wrap=True)
        head = row(
            Titled(form.line("name", "Name", named)),
            Titled(form.pick("trait", "Trait", {each: each.title() for each in TRAITS})),
            *use,
            Titled(form.number("critical", "Critical on"), 72),
            Titled(self._icon),
        )
        head.setStretch(0, 1)
        self._order.changed.connect(self._arrange)
        for changed in (
            form.changed,
            self._specialty.changed,
            self._enhances.toggled,
            self._area.changed,
            self._leaves.toggled,
        ):
            changed.connect(self.refresh)
        self.resize(680, 530)
        body = column(
            head,
            self._scroll,
            self._leaves,
            self._lasting,
            self._enhances,
            self._extra,
            self.summary,
        )
        body.setStretch(1, 1)
        effects = [Effect()] if new else power.effects
        self._order.set("shown", tuple(self._make(each, new=new) for each in effects))
        self.present(body)
        self.refresh()

    @property
    def _effects(self) -> list[EffectForm]:
        return [self._made[at] for at in self._order.value.shown]

    def power(self) -> Power:
        return self._form.value.but(
            effects=tuple(each.value() for each in self._effects),
            enhances=self._specialty.value if self._enhances.isChecked() else None,
            leaves=self._area.value if self._leaves.isChecked() and self._has_area else None,
        )

    @property
    def _has_area(self) -> bool:
        return self.aimed and any(each.value().targets.on_the_ground for each in self._effects)

    def row(self) -> CardRow:
        raise NotImplementedError

    def objection(self, value: V) -> str | None:
        power = self.power()
        if not power.effects and not power.enhances:
            return "Add an effect, or let it enhance a Maneuver" if self.aimed else "Add an effect"
        return next(filter(None, map(effect_fault, power.effects)), None)

    def refresh(self) -> None:
        shown = self.row()
        self.summary.setText(one_line(shown.detail[:400]))
        self._icon.setIcon(theme.icon(shown.icon))
        self._extra.setVisible(self._enhances.isChecked())
        self._enhances.setVisible(self.aimed)
        self._leaves.setVisible(self._has_area)
        self._lasting.setVisible(self._has_area and self._leaves.isChecked())
        self._add.setEnabled(len(self._effects) < _MOST_EFFECTS)
        self.judge()

    def _make(self, effect: Effect, *, new: bool) -> int:
        form, number = EffectForm(effect, new=new, aimed=self.aimed), len(self._made)
        form.changed.connect(self.refresh)
        form.removed.connect(lambda: self._remove(number))
        form.raised.connect(lambda: self._raise(number))
        self._made.append(form)
        return number

    def _add_another(self) -> None:
        """Adds an effect with the same targets as the last, as most Powers have."""
        effect = Effect(targets=self._effects[-1].value().targets) if self._effects else Effect()
        self._order.set("shown", (*self._order.value.shown, self._make(effect, new=True)))
        form = self._effects[-1]
        form.kind.setFocus()
        QTimer.singleShot(0, form, lambda: self._scroll.ensureWidgetVisible(form))

    def _remove(self, number: int) -> None:
        self._order.set("shown", tuple(each for each in self._order.value.shown if each != number))

    def _raise(self, number: int) -> None:
        shown = list(self._order.value.shown)
        at = shown.index(number)
        shown.insert(max(at - 1, 0), shown.pop(at))
        self._order.set("shown", tuple(shown))

    def _arrange(self) -> None:
        shown = self._effects
        for at, form in enumerate(shown):
            self._list.insertWidget(at, form)
        for form in self._made:
            form.setVisible(form in shown)
        tab_in_layout_order(self)
        self.refresh()


class PowerEditor(_EffectsEditor[Power]):
    def __init__(self, parent: QWidget, power: Power | None, done: Done[Power]) -> None:
        super().__init__(parent, "Power", done)
        form = Form(power or Power(name=""), self)
        use = form.pick("at_will", "Use", {True: "At-Will", False: "Once a battle"})
        self.build(form, Titled(use), new=power is None)

    def value(self) -> Power:
        return self.power()

    def row(self) -> CardRow:
        return power_row(self.value())


class TrapEditor(_EffectsEditor[Trap]):
    aimed = False

    def __init__(self, parent: QWidget, trap: Trap, done: Done[Trap]) -> None:
        super().__init__(parent, "Trap", done)
        self._trap = form = Form(trap, self)
        self.build(
            Form(trap.power, self),
            Titled(form.number("attack", "Attack"), 72),
            Titled(form.number("damage", "Damage bonus"), 100),
            new=not trap.power.effects,
            hint="It is aimed at whoever sets it off.",
        )
        form.changed.connect(self.refresh)

    def value(self) -> Trap:
        return self._trap.value.but(power=self.power())

    def row(self) -> CardRow:
        return CardRow(self.power().icon or "alert", self.power().name, trap_text(self.value()))


class ItemEditor(_EffectsEditor[Item]):
    def __init__(self, parent: QWidget, item: Item | None, done: Done[Item]) -> None:
        super().__init__(parent, "Item", done)
        self._item = form = Form(item or Item(power=Power(name="")), self)
        self.build(
            Form(form.value.power, self),
            Titled(form.pick("kind", "Kind", {"disposable": "Disposable", "magic": "Magic"})),
            Titled(form.number("charges", "Charges", empty="endless"), 76),
            new=item is None,
            hint="Whatever a Disposable does that lasts, lasts its user’s Tier in rounds. One that"
            " only helps takes the Free Action.",
        )
        form.changed.connect(self.refresh)

    def value(self) -> Item:
        return self._item.value.but(power=self.power())

    def row(self) -> CardRow:
        return item_row(self.value())
