"""The scene's aspects, and the chip that shows any aspect."""

from functools import partial

from PySide6.QtWidgets import QMenu

from atomic_desktop.atlanta.commands.gm_edits import Add, Remove
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.atlanta.model.terms import MOST
from atomic_desktop.atlanta.text.descriptions import FREE, FREE_EXPLAINED
from atomic_desktop.core.text import counted
from atomic_desktop.ui.atlanta.context import AtlantaContext, entry
from atomic_desktop.ui.atlanta.widgets.bits import Bit, Typing
from atomic_desktop.ui.atlanta.widgets.panel import STRETCH, BitPanel, BitRow, line, words
from atomic_desktop.ui.widgets.forms.values import named, with_value

ICONS = {"aspect": "tag-outline", "boost": "arrow-up-bold", "bad": "alert-decagram-outline"}


def aspect_chip(context: AtlantaContext, key: int, aspect: Aspect) -> Bit:
    uses = aspect.free_uses

    def menu(menu: QMenu) -> None:
        if aspect.kind != "boost":
            entry(menu, f"One more {FREE}", context.setter(key, "free_uses", min(uses + 1, MOST)))
            entry(menu, f"One {FREE} fewer", context.setter(key, "free_uses", max(uses - 1, 0)))
            flip = context.setter(key, "kind", "aspect" if aspect.kind == "bad" else "bad")
            entry(menu, "A threat: its free compels are the GM’s", flip, aspect.kind == "bad")
        entry(menu, "Remove", partial(context.session.perform, Remove(key)))

    what = {
        "aspect": f"An aspect with {counted(uses, FREE)}",
        "boost": "A boost: one free use, and then it is gone",
        "bad": f"A threat, with {counted(uses, FREE)} for the GM",
    }[aspect.kind]
    return Bit(
        aspect.name + (f" ×{uses}" if uses and aspect.kind != "boost" else ""),
        "chip",
        icon=ICONS[aspect.kind],
        colour="bad" if aspect.kind == "bad" else "good" if uses else "",
        name=aspect.name,
        help=f"{what}\nClick to rename. Right-click for more",
        typing=context.typing(key, "name", "Aspect"),
        menu=menu,
    )


class SceneAspects(BitPanel):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(spacing=3)
        self._context = context
        self._shown: dict[int, Aspect] | None = None
        context.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        aspects = {
            at: each for at, each in self._context.combat.aspects.items() if each.holder is None
        }
        if aspects == self._shown:
            return
        self._shown = aspects
        adds = (
            Bit(
                text,
                "chip",
                icon="plus",
                name=name,
                typing=Typing(name, "", partial(self._add, blank)),
            )
            for text, name, blank in (
                ("Aspect", "New aspect", Aspect(name="")),
                ("Threat", "New threat", Aspect(name="", kind="bad")),
            )
        )
        heading = line(Bit("Scene", "heading"), STRETCH, *adds)
        rows = [self._row(*each) for each in aspects.items()]
        self.show_rows(
            [heading, *rows, words(FREE_EXPLAINED if rows else "No aspects yet.", above=2)]
        )

    def _row(self, key: int, aspect: Aspect) -> BitRow:
        context, chip = self._context, aspect_chip(self._context, key, aspect)
        return line(
            Bit(
                aspect.name,
                icon=chip.icon,
                colour=chip.colour,
                grow=True,
                help=f"{aspect.name}\nDouble-click to rename. Right-click for more",
                typing=chip.typing,
                menu=chip.menu,
            ),
            Bit(
                f"{aspect.free_uses} {'GM' if aspect.kind == 'bad' else 'free'}",
                "chip",
                name=f"Free compels of {aspect.name}",
                help=chip.help.partition("\n")[0] + ". Click to change",
                typing=context.typing(key, "free_uses", "Free compels"),
            ),
            Bit(
                look="icon",
                icon="close",
                name=f"Remove {aspect.name}",
                help="Remove",
                press=partial(context.session.perform, Remove(key)),
            ),
            gap=3,
        )

    def _add(self, blank: Aspect, text: str) -> None:
        self._context.session.perform(Add(with_value(blank, "name", named(text))))
