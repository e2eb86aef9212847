"""Keeping characters and opponents in the library, and bringing them to another combat."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu

from atomic_desktop.atlanta.commands.gm_edits import Add
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.core.macro import Macro
from atomic_desktop.core.text import counted, listed
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.library.atlanta import Kept, keep_in, library_of, read_either
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action, submenu
from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.messages import offer_retry, show_error

_MOST_REMOVED = 20
_KINDS = "Characters and opponents (*.json)"


def _guarded(context: AtlantaContext, run: Callable[[], object]) -> None:
    try:
        run()
    except FileError as error:
        retry = partial(_guarded, context, run)
        offer_retry(context.window.window(), "The library could not be used", error, retry)


def keep(context: AtlantaContext, pieces: Iterable[Kept]) -> None:
    def write() -> None:
        keep_in(data_folder() / "library", kept)
        context.told.emit(f"Kept in the library: {listed(each.name for each in kept)}")

    if kept := list(pieces):
        _guarded(context, write)


def import_file(context: AtlantaContext) -> None:
    def read(path: Path) -> None:
        found = read_either(path)
        kind, pieces = type(found.characters[0]), [each.rested() for each in found.characters]

        def add() -> None:
            new = len(library_of(data_folder() / "library", kind).add_new(pieces))
            known = f"; {len(pieces) - new} already there" if new < len(pieces) else ""
            context.told.emit(
                f"Imported {counted(new, kind.__name__.lower())} to the library{known}"
            )
            if found.faults:
                title = f"Not all of {path.name} could be read"
                show_error(context.window.window(), title, "\n".join(found.faults[:10]))

        _guarded(context, add)

    choose_file(context.window, "Import characters or opponents", _KINDS, read)


def export(context: AtlantaContext, kind: type[Kept]) -> None:
    """Writes all the characters, or all the opponents, of the library to a file."""
    noun = kind.__name__.lower()

    def ask() -> None:
        library = library_of(data_folder() / "library", kind)

        def write(path: Path) -> None:
            library.file.write(library.entries.values(), path)
            context.told.emit(f"Exported {counted(len(library.entries), noun)} to {path.name}")

        if library.entries:
            choose_file(context.window, f"Export {noun}s", _KINDS, write, save_as=f"{noun}s.json")
        else:
            context.told.emit(f"The library has no {noun}s to export. Keep some in it first")

    _guarded(context, ask)


def fill_menu(context: AtlantaContext, kind: type[Kept], menu: QMenu) -> None:
    try:
        _fill(context, kind, menu)
    except FileError as error:
        show_error(context.window.window(), "The library could not be read", f"{error}.")


def _fill(context: AtlantaContext, kind: type[Kept], menu: QMenu) -> None:
    library, perform = library_of(data_folder() / "library", kind), context.session.perform
    entries = sorted(library.entries.items(), key=lambda each: each[1].name.casefold())
    for _, piece in entries:
        add_action(menu, piece.name, partial(perform, Add(piece)))
    if not entries:
        menu.addAction("The library is empty").setEnabled(False)
    for path, fault in library.damaged.items():
        menu.addAction(f"{path.name} cannot be read: {fault}"[:120]).setEnabled(False)
    menu.addSeparator()
    combat = context.combat
    here: dict[int, Any] = combat.opponents if kind is Opponent else combat.characters
    if kind is Character and len(entries) > 1:
        adds = tuple(Add(piece) for _, piece in entries)
        add_action(menu, "Add them all", lambda: perform(Macro(adds, "Add the characters")))
    if here:
        add_action(menu, "Keep all of these in the library", lambda: keep(context, here.values()))
    for title, found, run in (
        ("Delete from the library", entries, library.remove),
        ("Bring back", list(library.removed(_MOST_REMOVED).items()), library.restore),
    ):
        if found:
            inner = submenu(menu, title)
            for key, piece in found:
                add_action(inner, piece.name, partial(_guarded, context, partial(run, key)))
    menu.addSeparator()
    add_action(menu, "Import…", partial(import_file, context))
    if entries:
        add_action(menu, "Export…", partial(export, context, kind))
