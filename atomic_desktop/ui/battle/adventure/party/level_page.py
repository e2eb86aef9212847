"""One member's page of the level-up: each number as it was, beside the field for the new one."""

from typing import get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from atomic_desktop.atomic.commands.adventure.level_up import (
    next_level,
    skill_points_left,
    with_points,
)
from atomic_desktop.atomic.model.character import TRAITS, Character, Skill, Trait
from atomic_desktop.atomic.model.powers import Specialty, TraitName
from atomic_desktop.core.text import counted, listed
from atomic_desktop.ui.battle.sheets.power_editor import SpecialtyEditor
from atomic_desktop.ui.battle.sheets.sheet_editor import SheetEditor
from atomic_desktop.ui.widgets.forms.form import Form, FormLine, tick
from atomic_desktop.ui.widgets.forms.values import value_at, with_value
from atomic_desktop.ui.widgets.text import Elided, button, column, label, row, with_role

_USUAL = {"basic_dice": "basic_damage", "basic_range": "basic_reach"}
"""The fields that may be empty, with the property that gives their value."""
_SKILLS: tuple[Skill, ...] = get_args(Skill)


class LevelPage(QWidget):
    changed = Signal()

    def __init__(self, old: Character) -> None:
        super().__init__()
        self._old = old
        self._form = Form(next_level(old), self)
        self.lines: dict[str, FormLine] = {}
        """By the path of the sheet's field."""
        self.points = {trait: tick(trait.title(), False) for trait in TRAITS}
        self._tier, self._skill_points = label("", "accent"), label("", "muted")
        self._added = Elided("", "muted")
        self.specialty = FormLine("Specialty", "", self._check_room)
        self.specialty.setPlaceholderText("Its name and what it does, for the sheet’s notes")
        basics = {"level": "Level", "full_hp": "Full HP", "speed": "Speed", "reaction": "Reaction"}
        attack = {"basic_dice": "Basic Attack dice", "basic_range": "Basic Attack range"}
        skills = {f"skills.{skill}": skill.title() for skill in _SKILLS}
        maneuver = button("For a Maneuver…", self._add_specialty, help="The app applies those.")
        head = row(Elided(old.name, "title"), self._tier, button("Whole sheet…", self._edit_all))
        head.setStretch(0, 1)
        self.setLayout(
            column(
                head,
                self._titled(basics | attack),
                row(
                    label("Trait Point", "heading"),
                    label("Tick the Trait that gets it", "muted"),
                    None,
                ),
                self._traits(),
                row(label("Skills", "heading"), self._skill_points, None),
                self._titled(skills),
                row(label("Specialty", "heading"), self._added),
                row(self.specialty, maneuver),
                None,
                spacing=7,
            )
        )
        for trait, box in self.points.items():
            box.clicked.connect(lambda on, trait=trait: self._spend(trait, on))
        self._form.changed.connect(self._refresh)
        self.specialty.textChanged.connect(self.changed)
        self._refresh()

    @property
    def sheet(self) -> Character:
        return self._form.value if self.specialty.refuses() else self._noted(self._form.value)

    @property
    def unspent(self) -> str:
        """What the level gives that is not on the new sheet yet."""
        old, new = self._old, self.sheet
        skills = skill_points_left(old, new)
        same = {
            "HP": new.full_hp == old.full_hp,
            "Trait": all(new.trait(each) == old.trait(each) for each in TRAITS),
            "skills": skills > 0,
            "Specialty": (new.specialties, new.notes) == (old.specialties, old.notes),
        }
        return ", ".join(name for name, left in same.items() if left)

    def _check_room(self, text: str) -> None:
        self._noted(self._form.value)

    def _noted(self, sheet: Character) -> Character:
        """Raises `ValueError` if the notes have no room."""
        if not (text := self.specialty.text().strip()):
            return sheet
        notes = f"{sheet.notes}\nLevel {sheet.level} Specialty: {text}".lstrip("\n")
        return with_value(sheet, "notes", notes)

    def _pair(self, path: str, name: str) -> QHBoxLayout:
        form, usual = self._form, _USUAL.get(path)
        if path == "basic_dice":
            line = form.dice(path, name, empty="")
        else:
            line = form.number(path, name, empty="0" if usual or "skills" in path else None)
        self.lines[path] = line
        was = label(f"{value_at(self._old, usual or path) or 0} →", "muted")
        was.setMinimumWidth(38)
        was.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        line.setFixedWidth(72)
        return row(was, line, None, spacing=4)

    def _grid(self) -> tuple[QWidget, QGridLayout]:
        grid = QGridLayout(table := QWidget())
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setVerticalSpacing(3)
        return table, grid

    def _titled(self, names: dict[str, str]) -> QWidget:
        table, grid = self._grid()
        for at, (path, name) in enumerate(names.items()):
            y, x = divmod(at, 4)
            grid.addWidget(label(name, "muted"), 2 * y, x)
            grid.addLayout(self._pair(path, name), 2 * y + 1, x)
            grid.setColumnStretch(x, 1)
        return table

    def _traits(self) -> QWidget:
        table, grid = self._grid()
        for y, (trait, box) in enumerate(self.points.items(), 1):
            grid.addWidget(box, y, 0)
            for x, name in enumerate(Trait.model_fields, 1):
                grid.addLayout(self._pair(f"{trait}.{name}", f"{trait} {name}".title()), y, x)
        for x, name in enumerate(Trait.model_fields, 1):
            grid.addWidget(label(name.title(), "muted"), 0, x)
        return table

    def _spend(self, chosen: TraitName, on: bool) -> None:
        """The point moves from any other Trait that had it."""
        sheet = self._form.value
        points = {chosen: 1 if on else -1}
        for trait, box in self.points.items():
            if on and trait != chosen and box.isChecked():
                box.setChecked(False)
                points[trait] = -1
        self._take(sheet.but(**{it: with_points(sheet.trait(it), n) for it, n in points.items()}))

    def _take(self, sheet: Character) -> None:
        before = self._form.value
        self._form.replace(sheet)
        for path, line in self.lines.items():
            if (value := value_at(sheet, path)) != value_at(before, path):
                line.setText("" if value is None else str(value))
                line.check()

    def _add_specialty(self) -> None:
        def add(specialty: Specialty) -> None:
            sheet = self._form.value
            self._take(sheet.but(specialties=(*sheet.specialties, specialty)))

        SpecialtyEditor(self.window(), None, add)

    def _edit_all(self) -> None:
        SheetEditor(self.window(), self._form.value, self._take)

    def _refresh(self) -> None:
        old, new = self._old, self._form.value
        self._tier.setText("" if new.tier == old.tier else f"New Tier: {new.tier}")
        for path, usual in _USUAL.items():
            self.lines[path].setPlaceholderText(str(getattr(new, usual)))
        for path, line in self.lines.items():
            shown = _USUAL.get(path, path)
            differs = (value_at(new, shown) or 0) != (value_at(old, shown) or 0)
            if not line.fault:
                with_role(line, "changed" if differs else "")
        left = skill_points_left(old, new)
        points = f"{counted(abs(left), 'point')} {'too many' if left < 0 else 'left'}"
        with_role(self._skill_points, "bad" if left < 0 else "muted").setText(points)
        added = (it.name or "one for a Maneuver" for it in new.specialties[len(old.specialties) :])
        self._added.setText(listed(added))
        self.changed.emit()
