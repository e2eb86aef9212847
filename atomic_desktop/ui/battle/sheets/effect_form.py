"""The form for one effect. Only the fields that its kind uses are shown, or saved."""

from typing import Generic, TypeVar, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from atomic_desktop.atomic.model.powers import MODIFIERS, Effect, EffectKind, ModifierType, Targets
from atomic_desktop.atomic.model.token import Ongoing
from atomic_desktop.atomic.rules.use_plan import for_this_power_alone
from atomic_desktop.atomic.text.descriptions import EFFECTS
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.numbers import whole
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import icon_button
from atomic_desktop.ui.widgets.forms.form import Form, Pick, Titled
from atomic_desktop.ui.widgets.text import column, row, tip, with_role

E = TypeVar("E", Effect, Ongoing)
_ROLLED = ("damage", "healing")
_MOVES = ("move_enemy", "move_ally", "teleport_ally")
_COUNTED = (*_MOVES, *MODIFIERS)
LASTING = tuple(kind for kind in EFFECTS if kind not in (*_MOVES, "raise_dead"))
_TYPES = {each: "GM" if each == "gm" else each.title() for each in get_args(ModifierType)}
_TARGETS = {
    "creatures": "Creatures",
    "self": "Self",
    "area": "Square area",
    "spaces": "Chosen Spaces",
    "aura": "Aura",
}
_COUNTS = {"creatures": "How many", "area": "Side", "spaces": "How many", "aura": "Reach"}
_WHO = {"all": "Friend and foe", "allies": "Allies", "enemies": "Enemies"}


def kind_pick(form: Form[Effect], kinds: tuple[EffectKind, ...]) -> Pick:
    box = form.pick("kind", "Effect", {kind: EFFECTS[kind][0] for kind in kinds})
    for at, kind in enumerate(kinds):
        box.setItemIcon(at, theme.icon(EFFECTS[kind][1]))
    return box


class Strength(Generic[E]):
    """The fields for an effect's size: its dice, amount or note, and the type that it stacks by."""

    def __init__(self, form: Form[E], *, new: bool) -> None:
        self._form: Form[E] = form
        dice, amount = form.line("dice", "Dice", Dice.parse), form.number("amount", "Amount")
        dice.setPlaceholderText("such as 2d6")
        if form.value.dice == Dice() and (new or form.value.kind not in _ROLLED):
            dice.clear()
        if not form.value.amount:
            amount.clear()
        self.dice = Titled(dice, help="Leave out the Trait’s bonus: the app adds it.")
        self.amount = Titled(amount, help="A penalty has a minus sign.")
        self.text = Titled(form.line("text", "Note"))
        self.type = Titled(
            form.pick("type", "Type", _TYPES),
            help="Of each type, only the largest bonus and the largest penalty count.",
        )
        self.fields = (self.dice, self.amount, self.text)

    def show(self) -> None:
        kind = self._form.value.kind
        self.dice.setVisible(kind in _ROLLED)
        self.amount.setVisible(kind in _COUNTED)
        self.amount.rename("Spaces" if kind in _MOVES else "Amount, + or −")
        self.text.setVisible(kind == "note")
        self.type.setVisible(kind in MODIFIERS)

    def value(self) -> E:
        effect = self._form.value
        kind = effect.kind
        return effect.but(
            dice=effect.dice if kind in _ROLLED else Dice(),
            amount=effect.amount if kind in _COUNTED else 0,
            text=effect.text if kind == "note" else "",
        )


def effect_fault(effect: Effect | Ongoing) -> str | None:
    """The reason why a valid effect cannot be what the GM meant, or None."""
    name = EFFECTS[effect.kind][0]
    if effect.kind in (*_MOVES, "bonus_hp") and effect.amount < 1:
        return f"{name}: Use 1 or more"
    if effect.kind in MODIFIERS and not effect.amount:
        return f"{name}: Give a bonus, or a penalty such as −2"
    return None


class EffectForm(QFrame):
    """One effect of a Power, with its targets unless it is not `aimed`, as a trap is not."""

    changed = Signal()
    removed = Signal()
    raised = Signal()

    def __init__(self, effect: Effect, *, new: bool, aimed: bool = True) -> None:
        super().__init__()
        with_role(self, "card")
        self._form = form = Form(effect, self)
        self._aimed = aimed
        self.kind = kind_pick(form, tuple(EFFECTS))
        self._strength = strength = Strength(form, new=new)
        rounds = form.line("rounds", "Rounds", lambda text: whole(text.strip() or "0"))
        rounds.setText(str(effect.rounds or ""))
        self._rounds_line = rounds
        self._rounds = Titled(rounds, 84)
        self._count = Titled(form.number("targets.count", "How many"), 84)
        self._range = Titled(form.number("targets.range", "Range"), 84)
        self._who = Titled(form.pick("targets.who", "Catches", _WHO))
        targets = Titled(form.pick("targets.kind", "Targets", _TARGETS), 170)
        self._on_hit = form.tick("only_on_hit", "Only on a hit")
        self._on_hit.setToolTip(tip("It happens only if the Power hits someone that it attacks."))
        up = icon_button("arrow-up", "Move up", self.raised.emit)
        remove = icon_button("close", "Remove effect", self.removed.emit)
        for field in (strength.dice, strength.amount):
            field.setFixedWidth(110)
        what = row(Titled(self.kind, 170), *strength.fields, self._rounds, strength.type, None)
        what.setStretchFactor(strength.text, 100)
        self._aim = QWidget()
        self._aim.setLayout(row(targets, self._count, self._range, self._who))
        where = row(self._aim, None, up, remove)
        self.setLayout(column(what, where, self._on_hit, spacing=6, margin=10))
        form.changed.connect(self._show)
        self._show()

    def value(self) -> Effect:
        effect = self._strength.value()
        targets, plain = effect.targets, Targets()
        return effect.but(
            rounds=effect.rounds if effect.kind in LASTING else 0,
            only_on_hit=effect.only_on_hit and not self._on_hit.isHidden(),
            targets=targets.but(
                count=plain.count if self._count.isHidden() else targets.count,
                range=plain.range if self._range.isHidden() else targets.range,
                who=plain.who if self._who.isHidden() else targets.who,
            ),
        )

    def _show(self) -> None:
        effect = self._form.value
        kind = effect.targets.kind
        self._strength.show()
        self._rounds.setVisible(effect.kind in LASTING)
        instant = effect.kind in _ROLLED or for_this_power_alone(effect.but(rounds=0))
        self._rounds_line.setPlaceholderText("instant" if instant else "1")
        self._aim.setHidden(not self._aimed)
        self._count.setVisible(kind != "self")
        self._count.rename(_COUNTS.get(kind, ""))
        self._range.setVisible(kind not in ("self", "aura"))
        self._who.setVisible(kind not in ("self", "creatures"))
        # Harm to others needs a hit anyway, and a bonus to this Power alone comes before the roll.
        own_side = kind == "self" or not effect.harmful
        self._on_hit.setVisible(self._aimed and own_side and not for_this_power_alone(effect))
        self.changed.emit()
