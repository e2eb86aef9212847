"""Save, Save As, and the question before changes are dropped."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from atomic_desktop.files.encounter.archive import SUFFIX
from atomic_desktop.files.errors import FileError
from atomic_desktop.ui.shell.document import Opened
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import ask, waiting
from atomic_desktop.ui.widgets.typed_text import after_keeping_text

MAPS = "*.dd2vtt *.df2vtt *.uvtt *.png *.jpg *.jpeg *.jfif *.webp"
Then = Callable[[], object]
"""What goes on once the encounter is safe. It is not run after Cancel or a failed save."""


def _nothing() -> None:
    pass


def confirm_discard(encounters: Sequence[Opened], then: Then) -> None:
    """Runs `then` once the GM has saved the changes to each, or given them up."""
    if encounters:
        after_keeping_text(_window(encounters[0]), partial(_confirm_each, encounters, then))
    else:
        then()


def _confirm_each(encounters: Sequence[Opened], then: Then) -> None:
    if not encounters:
        then()
        return
    opened, go_on = encounters[0], partial(_confirm_each, encounters[1:], then)
    if not opened.at_risk:
        go_on()
        return
    ask(
        _window(opened),
        f"Save “{opened.name}”?",
        "It has changes that are not saved."
        if opened.modified
        else "Its file has been moved, removed or changed since it was saved.",
        {"Save": lambda: _save(opened, go_on), "Don’t save": go_on},
    )


def save(opened: Opened, then: Then = _nothing) -> None:
    after_keeping_text(_window(opened), partial(_save, opened, then))


def _save(opened: Opened, then: Then) -> None:
    path = opened.path
    if path is None:
        _save_as(opened, then)
    elif opened.changed_by_another:
        ask(
            _window(opened),
            f"“{path.name}” was changed by someone else",
            "It has been written since you opened or saved it. Save under another name to keep "
            "both.",
            {
                "Save As…": lambda: _save_as(opened, then),
                "Replace it": lambda: _write(opened, path, then),
            },
        )
    else:
        _write(opened, path, then)


def save_as(opened: Opened, then: Then = _nothing) -> None:
    after_keeping_text(_window(opened), partial(_save_as, opened, then))


def _save_as(opened: Opened, then: Then) -> None:
    def chosen(name: str) -> None:
        path = Path(name)
        if path.suffix.lower() != SUFFIX:
            # The dialog takes "Level 1.5" to have a suffix, and has not asked about this name.
            path = Path(name + SUFFIX)
            if path.exists():
                choices = {
                    "Save As…": lambda: _save_as(opened, then),
                    "Replace it": lambda: _write(opened, path, then),
                }
                ask(_window(opened), f"“{path.name}” is already there", "Replace it?", choices)
                return
        _write(opened, path, then)

    beside = opened.path.parent if opened.path else None
    folder = beside if beside and beside.is_dir() else None
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", opened.name)[:80].strip() + SUFFIX
    filters = f"Encounters (*{SUFFIX})"
    file_dialog(_window(opened), "Save As", filters, chosen, save_as=name, folder=folder).open()


def _write(opened: Opened, path: Path, then: Then) -> None:
    def retry() -> None:
        if path == opened.path:
            _save(opened, then)  # Whoever held the file may have been writing it.
        else:
            _write(opened, path, then)

    try:
        with waiting():
            opened.save(path)
    except FileError as error:
        ask(
            _window(opened),
            f"“{path.name}” could not be saved",
            f"{error}.\n\nThe encounter is still open, and any file that was there is unchanged.",
            {"Retry": retry, "Save As…": lambda: _save_as(opened, then)},
        )
        return
    recent.remember(path)
    then()


def _window(opened: Opened) -> QWidget:
    return opened.workspace.window()
