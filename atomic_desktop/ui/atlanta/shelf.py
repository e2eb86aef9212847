"""Keeping characters and opponents in the library, and bringing them to another combat."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from atomic_desktop.atlanta.character import Character
from atomic_desktop.atlanta.hand import Add
from atomic_desktop.atlanta.opponent import Opponent
from atomic_desktop.core.together import Together
from atomic_desktop.core.words import listed
from atomic_desktop.files.atlanta_library import Kept, keep_in, library_of
from atomic_desktop.files.errors import FileError
from atomic_desktop.ui.atlanta.table import Table, entry, submenu
from atomic_desktop.ui.folders import data_folder
from atomic_desktop.ui.messages import show_error
from atomic_desktop.ui.widgets import tip

_MOST_REMOVED = 20


def _guarded(parent: QWidget, run: Callable[[], object]) -> bool:
    try:
        run()
    except FileError as error:
        show_error(parent.window(), "The library could not be used", f"{error}.")
        return False
    return True


def keep(parent: QWidget, pieces: Iterable[Kept]) -> None:
    kept = list(pieces)
    if kept and _guarded(parent, lambda: keep_in(data_folder() / "library", kept)):
        names = listed(each.name for each in kept)
        QToolTip.showText(QCursor.pos(), tip(f"Kept in the library: {names}"))


def fill_menu(table: Table, kind: type[Kept], menu: QMenu) -> None:
    _guarded(table.window, lambda: _fill(table, kind, menu))


def _fill(table: Table, kind: type[Kept], menu: QMenu) -> None:
    library, perform = library_of(data_folder() / "library", kind), table.session.perform
    entries = sorted(library.entries.items(), key=lambda each: each[1].name.casefold())
    for _, piece in entries:
        entry(menu, piece.name, partial(perform, Add(piece)))
    if not entries:
        menu.addAction("The library is empty").setEnabled(False)
    for path, fault in library.damaged.items():
        menu.addAction(f"{path.name} cannot be read: {fault}"[:120]).setEnabled(False)
    menu.addSeparator()
    combat = table.combat
    here: dict[int, Any] = combat.opponents if kind is Opponent else combat.characters
    if kind is Character and len(entries) > 1:
        adds = tuple(Add(piece) for _, piece in entries)
        entry(menu, "Add them all", lambda: perform(Together(adds, "Add the characters")))
    if here:
        entry(menu, "Keep all of these in the library", lambda: keep(table.window, here.values()))
    for title, found, run in (
        ("Delete from the library", entries, library.remove),
        ("Bring back", list(library.removed(_MOST_REMOVED).items()), library.restore),
    ):
        if found:
            inner = submenu(menu, title)
            for key, piece in found:
                entry(inner, piece.name, partial(_guarded, table.window, partial(run, key)))
