"""Every change to the library, with its dialog and its report."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import base_name
from atomic_desktop.core.history import History, HistoryStep
from atomic_desktop.core.text import counted
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.library.character_file import Found
from atomic_desktop.files.library.starter import CHARACTERS, open_library
from atomic_desktop.ui.battle.sheets.quick_npc import QuickNpc
from atomic_desktop.ui.battle.sheets.sheet_editor import SheetEditor
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.messages import offer_retry, show_error

_KINDS = "Characters (*.json)"
_UNCHANGED = "The library could not be changed"


def _restocked(sheet: Character, kept: Character) -> Character:
    """The sheet with the library's charges, so that one NPC's use does not drain later copies."""
    stock = {item.power.name: item.charges or 0 for item in kept.items}
    items = (
        it if it.charges is None else it.but(charges=max(it.charges, stock.get(it.power.name, 0)))
        for it in sheet.items
    )
    return sheet.but(items=tuple(items))


@dataclass
class _Change:
    """A change to the library. It is a step in the encounter's history, so that Ctrl+Z works."""

    step: HistoryStep[Encounter]
    removed: Sequence[str]
    added: Sequence[str]
    undone: bool = False


class LibraryActions(QObject):
    told = Signal(str, list)
    """Emitted when the library changes, with a message and the keys to select."""
    wanted = Signal(object)
    """Emitted with a sheet to put on the map."""

    def __init__(self, window: QWidget, session: Session[Encounter]) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._changes = WeakKeyDictionary[History[Encounter], list[_Change]]()
        session.changed.connect(self._on_session_changed)
        self.library = open_library(data_folder() / "library")
        self.undo: Callable[[], None] | None = None
        """Takes back the last change, if that removed or replaced anything."""

    def new(self) -> None:
        self._open_editor(Character(name="", rank="pc", full_hp=30), None)

    def edit(self, key: str) -> None:
        self._open_editor(self.library.entries[key], key)

    def duplicate(self, key: str) -> None:
        sheet = self.library.entries[key]
        self._open_editor(sheet.but(name=f"{sheet.name[:190]} copy"), None)

    def quick_npc(self) -> None:
        def done(sheet: Character) -> str | None:
            fault = self._keep(None, sheet) if dialog.keep.isChecked() else None
            if not fault and dialog.place.isChecked():
                self.wanted.emit(sheet)
            return fault

        dialog = QuickNpc(self._window, done)

    def update_from(self, sheet: Character) -> None:
        """Saves a token's sheet: "Moor Wolf 2" updates "Moor Wolf"; an unknown name is added."""
        self.library.refresh()
        by_name = {each.name: key for key, each in self.library.entries.items()}
        name = sheet.name if sheet.name in by_name else base_name(sheet.name)
        key = by_name.get(name)
        if key and not sheet.is_pc:
            sheet = _restocked(sheet, self.library.entries[key])
        try:
            self._write(key, sheet if sheet.is_pc and not key else sheet.but(name=name))
        except FileError as error:
            offer_retry(self._window, _UNCHANGED, error, partial(self.update_from, sheet))

    def delete(self, keys: Sequence[str]) -> None:
        what = self._names(keys)

        def done() -> None:
            self._record(f"Delete {what} from the library", keys, ())
            self._report(f"Deleted {what}", [], partial(self.restore, keys))

        self._change(keys, (), done)

    def restore(self, keys: Sequence[str], instead_of: Sequence[str] = ()) -> None:
        def done() -> None:
            self._record(f"Restore {self._names(keys)} to the library", instead_of, keys)
            self._report(f"Restored {self._names(keys)}", keys)

        self._change(instead_of, keys, done)

    def import_file(self) -> None:
        choose_file(self._window, "Import characters", _KINDS, self._import)

    def export(self, keys: Sequence[str] = ()) -> None:
        """Exports the characters with these keys, or all of them."""
        entries = self.library.entries
        sheets = [entries[key] for key in keys or entries]
        name = re.sub(r"[^\w -]", "", sheets[0].name).strip() if len(sheets) == 1 else ""

        def write(path: Path) -> None:
            CHARACTERS.write(sheets, path)
            self._report(f"Exported {counted(len(sheets), 'character')} to {path.name}", keys)

        save_as = f"{name[:60] or 'Characters'}.json"
        choose_file(self._window, "Export characters", _KINDS, write, save_as=save_as)

    def _import(self, path: Path) -> None:
        self._add_found(CHARACTERS.read(path), path)

    def _add_found(self, found: Found[Character], path: Path) -> None:
        try:
            keys = self.library.add_new(found.characters)
        except FileError as error:
            self._report("The import stopped early", [])
            offer_retry(self._window, _UNCHANGED, error, partial(self._add_found, found, path))
            return
        if keys:
            self._record(f"Import {self._names(keys)}", (), keys)
        known = len(found.characters) - len(keys)
        already = f"; {known} already here" if known else ""
        self._report(f"Imported {counted(len(keys), 'character')}{already}", keys)
        if found.faults:
            title = f"{counted(len(found.faults), 'character')} in {path.name} could not be read"
            show_error(self._window, title, "\n".join(found.faults[:10]))

    def _open_editor(self, sheet: Character, key: str | None) -> None:
        SheetEditor(self._window, sheet, partial(self._keep, key))

    def _keep(self, old: str | None, sheet: Character) -> str | None:
        try:
            self._write(old, sheet)
        except FileError as error:
            return f"{_UNCHANGED}: {error}"
        return None

    def _write(self, old: str | None, sheet: Character) -> None:
        new = self.library.replace(old, sheet) if old else self.library.add(sheet)
        if new == old:
            self._report(f"{sheet.name} is up to date", [new])
        elif old:
            self._record(f"Update {sheet.name} in the library", [old], [new])
            self._report(f"Updated {sheet.name}", [new], partial(self.restore, [old], [new]))
        else:
            self._record(f"Add {sheet.name} to the library", (), [new])
            self._report(f"{sheet.name} is in the library", [new])

    def _record(self, label: str, removed: Sequence[str], added: Sequence[str]) -> None:
        history = self._session.history
        history.push(history.state, label)
        self._changes.setdefault(history, []).append(_Change(history.step, removed, added))
        self._session.prompted.emit()  # Refreshes the Undo action's text.

    def _on_session_changed(self) -> None:
        history = self._session.history
        for change in self._changes.get(history, ()):
            if change.step is (history.step if change.undone else history.next_step):
                change.undone = not change.undone
                out, back = change.removed, change.added
                if change.undone:
                    out, back = back, out
                text = f"{'Undone' if change.undone else 'Redone'}: {change.step.label}"
                self._change(out, back, partial(self._report, text, back))

    def _change(
        self, remove: Sequence[str], restore: Sequence[str], done: Callable[[], None]
    ) -> None:
        try:
            for key in restore:
                self.library.restore(key)
            for key in remove:
                self.library.remove(key)
        except FileError as error:
            self._report("", [])
            offer_retry(
                self._window, _UNCHANGED, error, partial(self._change, remove, restore, done)
            )
        else:
            done()

    def _names(self, keys: Sequence[str]) -> str:
        only = self.library.entries.get(keys[0]) if len(keys) == 1 else None
        return only.name if only else counted(len(keys), "character")

    def _report(
        self, text: str, keys: Sequence[str], undo: Callable[[], None] | None = None
    ) -> None:
        self.undo = undo
        self.told.emit(text, list(keys))
