"""An NPC from a level, three Traits and one bonus."""

from typing import Annotated

from pydantic import Field
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.character import RANK_NAMES, TRAITS, Character, quick_npc
from atomic_desktop.core.model import Frozen
from atomic_desktop.core.text import signed
from atomic_desktop.ui.battle.sheets.art import ArtField
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled, tick
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label, row

Small = Annotated[int, Field(ge=-1000, le=1000)]


class _Traits(Frozen):
    body: Small = 4
    mind: Small = 2
    spirit: Small = 2
    bonus: Small = 2


class QuickNpc(FormDialog[Character]):
    guarded = False

    def __init__(self, parent: QWidget, done: Done[Character]) -> None:
        super().__init__(parent, "Quick NPC", done)
        self._sheet = sheet = Form(Character(name="Stranger", level=2, full_hp=19), self)
        self._traits = traits = Form(_Traits(), self)
        self.summary = label("", "accent", wrap=True)
        self.place = tick("Put one on the map", True)
        self.keep = tick("Keep it in the library", True)
        ranks = {rank: name for rank, name in RANK_NAMES.items() if rank != "pc"}
        head = row(
            Titled(sheet.line("name", "Name", named)), Titled(sheet.pick("rank", "Rank", ranks))
        )
        head.setStretch(0, 1)
        numbers = row(
            Titled(sheet.number("level", "Level")),
            Titled(sheet.number("full_hp", "Full HP")),
            *(Titled(traits.number(name, name.title())) for name in TRAITS),
            Titled(traits.number("bonus", "Bonus"), help="Added to every Attack and Defense."),
        )
        for form in (sheet, traits):
            form.changed.connect(self._show)
        self._show()
        self.resize(500, 0)
        foot = row(ArtField(sheet), None, column(self.place, self.keep))
        self.present(column(head, numbers, self.summary, foot, spacing=12), "Create")

    def value(self) -> Character:
        sheet, given = self._sheet.value, self._traits.value
        traits = given.body, given.mind, given.spirit
        npc = quick_npc(sheet.name, sheet.level, traits, given.bonus, sheet.full_hp, sheet.rank)
        return npc.but(icon=sheet.icon, art=sheet.art)

    def objection(self, value: Character) -> str | None:
        wanted = self.place.isChecked() or self.keep.isChecked()
        return None if wanted else "Tick the map, the library or both"

    def _show(self) -> None:
        npc = self.value()
        defenses = " / ".join(str(npc.trait(name).defense) for name in TRAITS)
        attacks = " / ".join(signed(npc.trait(name).attack) for name in TRAITS)
        self.summary.setText(
            f"Defenses {defenses} · Attacks {attacks}\nTier {npc.tier} · Speed {npc.speed}"
            f" · Basic Attack {npc.basic_damage}, range {npc.basic_reach}"
        )
