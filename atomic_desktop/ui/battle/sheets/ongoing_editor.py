"""The GM's own effects on tokens: a new one, or a change to one that is running."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Ongoing, Token
from atomic_desktop.atomic.text.descriptions import EFFECTS
from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.ui.battle.sheets.effect_form import LASTING, Strength, effect_fault, kind_pick
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, FormLine, Titled, pick
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, row
from atomic_desktop.ui.widgets.typed_text import too_long


class NewEffect(NamedTuple):
    effect: Effect
    name: str
    source: int | None


def _check_name(text: str) -> None:
    if fault := too_long(text.strip(), LONGEST_NAME):
        raise ValueError(fault)


class AddEffectDialog(FormDialog[NewEffect]):
    guarded = False

    def __init__(
        self, parent: QWidget, to: str, sources: Iterable[Token], done: Done[NewEffect]
    ) -> None:
        super().__init__(parent, f"Add an effect to {to}", done)
        form = Form(Effect(kind="note", rounds=1, type="gm"), self)
        self._strength = strength = Strength(form, new=True)
        self._name = FormLine("Name", "", _check_name)
        self._name.setPlaceholderText("Blessed, On fire, Prone…")
        self._sources = {None: "Nobody"} | {token.id: token.name[:24] for token in sources}
        self._source = pick("From", self._sources, None)
        source = Titled(self._source, help="A penalty counts its rounds by its source’s turns.")
        kind = Titled(kind_pick(form, LASTING), 160)
        rounds = Titled(form.number("rounds", "Rounds"), 70)
        what = row(kind, *strength.fields, rounds, strength.type)
        body = column(row(Titled(self._name), source), what)
        form.changed.connect(strength.show)
        self.resize(520, 0)
        self.present(body, "Add")
        strength.show()

    def value(self) -> NewEffect:
        effect = self._strength.value()
        name = self._name.text().strip() or EFFECTS[effect.kind][0]
        return NewEffect(effect, name, list(self._sources)[self._source.currentIndex()])

    def objection(self, value: NewEffect) -> str | None:
        return effect_fault(value.effect) if value.effect.rounds else "Rounds: Use 1 or more"


class ChangeEffectDialog(FormDialog[Ongoing]):
    guarded = False

    def __init__(self, parent: QWidget, effect: Ongoing, done: Done[Ongoing]) -> None:
        super().__init__(parent, f"Change effect: {EFFECTS[effect.kind][0]}", done)
        self._form = form = Form(effect, self)
        strength = Strength(form, new=False)
        left = form.number("left", "Rounds left")
        name = Titled(form.line("name", "Name", named))
        self.resize(420, 0)
        self.present(column(name, row(Titled(left), *strength.fields, strength.type)))
        strength.show()
        left.setFocus()
        left.selectAll()

    def value(self) -> Ongoing:
        return self._form.value

    def objection(self, value: Ongoing) -> str | None:
        return effect_fault(value)
