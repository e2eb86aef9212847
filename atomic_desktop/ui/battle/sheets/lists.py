"""A sheet's Powers, items and Specialties as cards that open their editors."""

from collections.abc import Callable
from typing import Any, Literal

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.ui.battle.sheets import power_editor as editors
from atomic_desktop.ui.battle.sheets.rows import item_row, power_row, specialty_row
from atomic_desktop.ui.widgets.cards import CardRow, Cards

ListName = Literal["powers", "items", "specialties"]
_LISTS: dict[ListName, tuple[str, Callable[[Any], CardRow]]] = {
    "powers": ("Add Power", power_row),
    "items": ("Add item", item_row),
    "specialties": ("Add Specialty", specialty_row),
}


class SheetList(Cards):
    def __init__(
        self,
        name: ListName,
        sheet: Callable[[], Character],
        save: Callable[[Character], str | None],
    ) -> None:
        super().__init__(name.title(), _LISTS[name][0])
        self.name, self._sheet, self._save = name, sheet, save
        self.added.connect(lambda: self._edit(len(self._all())))
        self.opened.connect(self._edit)

    def plain_rows(self) -> list[CardRow]:
        return [_LISTS[self.name][1](each) for each in self._all()]

    def remove(self, at: int) -> None:
        self._splice(at, at + 1)

    def move_up(self, at: int) -> None:
        if at:
            self._splice(at - 1, at + 1, *reversed(self._all()[at - 1 : at + 1]))

    def _all(self) -> tuple[Any, ...]:
        return tuple(getattr(self._sheet(), self.name))

    def _splice(self, start: int, end: int, *new: Any) -> str | None:
        old = self._all()
        return self._save(self._sheet().but(**{self.name: (*old[:start], *new, *old[end:])}))

    def _edit(self, at: int) -> None:
        editor = {
            "powers": editors.PowerEditor,
            "items": editors.ItemEditor,
            "specialties": editors.SpecialtyEditor,
        }[self.name]
        old = next(iter(self._all()[at:]), None)
        editor(self.window(), old, lambda new: self._splice(at, at + 1, new))
