"""Reads an encounter or a map for the GM, with any error shown in a message."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.files.encounter.archive import read_encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.open_any import on_board
from atomic_desktop.ui.widgets.messages import show_error, waiting


def read_or_report(window: QWidget, path: Path) -> AnyEncounter | None:
    try:
        with waiting():
            return read_encounter(path, wait=False)
    except FileError as error:
        show_error(window, f"“{path.name}” could not be opened", f"{error}.")
        return None


def import_as_encounter(
    window: QWidget,
    source: Path | QImage,
    done: Callable[[Encounter], None],
    confirm_discard: Callable[[Callable[[], None]], None] = lambda then: then(),
) -> None:
    """Returns at once. Calls `done` if the map is read and the GM confirms its grid."""
    from atomic_desktop.ui.importing.flow import import_map

    import_map(window, source, lambda board, title: done(on_board(board, title)), confirm_discard)
