"""The list of the scene's aspects, and the chip for an aspect that a character holds."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from atomic_desktop.atlanta.commands.gm_edits import Add, Remove
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.atlanta.model.terms import MOST
from atomic_desktop.atlanta.text.descriptions import FREE, FREE_EXPLAINED
from atomic_desktop.core.text import counted
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action
from atomic_desktop.ui.atlanta.widgets.chips import Chip, Editable, NameChip
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph, Tone
from atomic_desktop.ui.atlanta.widgets.layouts import WidgetList
from atomic_desktop.ui.widgets.forms.values import named, with_value
from atomic_desktop.ui.widgets.text import column, label, row

ICONS = {"aspect": "tag-outline", "boost": "arrow-up-bold", "bad": "alert-decagram-outline"}


def show_held_aspect(chip: Chip, context: AtlantaContext, key: int, aspect: Aspect) -> None:
    uses = f" ×{aspect.free_uses}" if aspect.free_uses and aspect.kind != "boost" else ""
    chip.display(
        aspect.name + uses,
        icon=ICONS[aspect.kind],
        tone=_tone(aspect),
        name=aspect.name,
        help=f"{_explanation(aspect)}\nClick to rename. Right-click for more",
        editable=context.editable(key, "name", "Aspect"),
        menu=partial(_fill_menu, context, key, aspect),
    )


def _tone(aspect: Aspect) -> Tone:
    return "bad" if aspect.kind == "bad" else "good" if aspect.free_uses else ""


def _explanation(aspect: Aspect) -> str:
    uses = counted(aspect.free_uses, FREE)
    return {
        "aspect": f"An aspect with {uses}",
        "boost": "A boost: one free use, and then it is gone",
        "bad": f"A threat, with {uses} for the GM",
    }[aspect.kind]


def _fill_menu(context: AtlantaContext, key: int, aspect: Aspect, menu: QMenu) -> None:
    uses, setter = aspect.free_uses, partial(context.setter, key)
    if aspect.kind != "boost":
        add_action(menu, f"One more {FREE}", setter("free_uses", min(uses + 1, MOST)))
        add_action(menu, f"One {FREE} fewer", setter("free_uses", max(uses - 1, 0)))
        flip = setter("kind", "aspect" if aspect.kind == "bad" else "bad")
        add_action(menu, "A threat: its free compels are the GM’s", flip, aspect.kind == "bad")
    add_action(menu, "Remove", partial(context.session.perform, Remove(key)))


class _AspectRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name, self._uses, self._remove = NameChip(), Chip(), Chip("chip-icon")
        self.setLayout(layout := row(self._name, self._uses, self._remove, spacing=3))
        layout.setStretch(0, 1)

    def display(self, context: AtlantaContext, key: int, aspect: Aspect) -> None:
        self._name.display(
            aspect.name,
            icon=ICONS[aspect.kind],
            tone=_tone(aspect),
            help=f"{aspect.name}\nClick to rename. Right-click for more",
            editable=context.editable(key, "name", "Aspect"),
            menu=partial(_fill_menu, context, key, aspect),
        )
        self._uses.display(
            f"{aspect.free_uses} {'GM' if aspect.kind == 'bad' else 'free'}",
            name=f"Free compels of {aspect.name}",
            help=f"{_explanation(aspect)}. Click to change",
            editable=context.editable(key, "free_uses", "Free compels"),
        )
        self._remove.display(
            icon="close",
            tone="muted",
            name=f"Remove {aspect.name}",
            help="Remove",
            press=partial(context.session.perform, Remove(key)),
        )


class SceneAspects(QFrame):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__()
        self._context = context
        self._shown: dict[int, Aspect] | None = None
        adds = (
            Chip().display(
                text, icon="plus", name=name, editable=Editable(name, "", partial(self._add, blank))
            )
            for text, name, blank in (
                ("Aspect", "New aspect", Aspect(name="")),
                ("Threat", "New threat", Aspect(name="", kind="bad")),
            )
        )
        heading = row(label("Scene", "heading"), None, *adds, spacing=4)
        self._rows = WidgetList(_AspectRow, column(spacing=3))
        self._hint = Paragraph(role="muted", above=2)
        self.setLayout(column(heading, self._rows, self._hint, spacing=3))
        context.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        aspects = {
            at: each for at, each in self._context.combat.aspects.items() if each.holder is None
        }
        if aspects != self._shown:
            self._shown = aspects
            for line, (key, aspect) in self._rows.one_for_each(list(aspects.items())):
                line.display(self._context, key, aspect)
            self._hint.display(FREE_EXPLAINED if aspects else "No aspects yet.")

    def _add(self, blank: Aspect, text: str) -> None:
        self._context.session.perform(Add(with_value(blank, "name", named(text))))
