"""Save, Save As, and the question before changes are dropped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from atomic_desktop.files.encounter.archive import SUFFIX
from atomic_desktop.files.errors import FileError
from atomic_desktop.ui.shell.document import Document
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets.file_dialog import file_dialog, file_name
from atomic_desktop.ui.widgets.messages import ask
from atomic_desktop.ui.widgets.typed_text import after_keeping_text

Then = Callable[[], object]
"""A callback for once the document is saved or given up. It is not run if the GM cancels."""


def _nothing() -> None:
    pass


def confirm_discard(window: QWidget, document: Document | None, then: Then) -> None:
    """Runs `then` once the GM has saved the changes, or given them up."""
    if document:
        after_keeping_text(window, partial(_confirm_discard, window, document, then))
    else:
        then()


def _confirm_discard(window: QWidget, document: Document, then: Then) -> None:
    # Play goes on during a save, so there may be more to save after it.
    ask_again = partial(confirm_discard, window, document, then)
    if document.saving:
        document.after_saving(ask_again)
        return
    if not document.at_risk:
        then()
        return
    ask(
        window,
        f"Save “{document.name}”?",
        "It has changes that are not saved."
        if document.modified
        else "Its file has been moved, removed or changed since it was saved.",
        {"Save": lambda: _save(window, document, ask_again), "Don’t save": then},
    )


def save(window: QWidget, document: Document, then: Then = _nothing) -> None:
    after_keeping_text(window, partial(_save, window, document, then))


def _save(window: QWidget, document: Document, then: Then) -> None:
    path = document.path
    if document.saving:
        document.after_saving(lambda: _save(window, document, then) if document.at_risk else then())
    elif path is None:
        _save_as(window, document, then)
    elif document.changed_by_another:
        ask(
            window,
            f"“{path.name}” was changed by someone else",
            "It has been written since you opened or saved it. Save under another name to keep "
            "both.",
            {
                "Save As…": lambda: _save_as(window, document, then),
                "Replace it": lambda: _write(window, document, path, then),
            },
        )
    else:
        _write(window, document, path, then)


def save_as(window: QWidget, document: Document, then: Then = _nothing) -> None:
    after_keeping_text(window, partial(_save_as, window, document, then))


def _save_as(window: QWidget, document: Document, then: Then) -> None:
    def chosen(name: str) -> None:
        path = Path(name)
        if path.suffix.lower() != SUFFIX:
            # The dialog takes "Level 1.5" to have a suffix, and has not asked about this name.
            path = Path(name + SUFFIX)
            if path.exists():
                choices = {
                    "Save As…": lambda: _save_as(window, document, then),
                    "Replace it": lambda: _write(window, document, path, then),
                }
                ask(window, f"“{path.name}” is already there", "Replace it?", choices)
                return
        _write(window, document, path, then)

    beside = document.path.parent if document.path else None
    folder = beside if beside and beside.is_dir() else None
    name = file_name(document.name, SUFFIX)
    filters = f"Encounters (*{SUFFIX})"
    file_dialog(window, "Save As", filters, chosen, save_as=name, folder=folder).open()


def _write(window: QWidget, document: Document, path: Path, then: Then) -> None:
    def retry() -> None:
        if path == document.path:
            _save(window, document, then)  # Whoever held the file may have been writing it.
        else:
            _write(window, document, path, then)

    def failed(error: FileError) -> None:
        ask(
            window,
            f"“{path.name}” could not be saved",
            f"{error}.\n\nThe encounter is still open, and any file that was there is unchanged.",
            {"Retry": retry, "Save As…": lambda: _save_as(window, document, then)},
        )

    def saved() -> None:
        recent.remember(path)
        then()

    def start() -> None:
        document.save(path, failed)
        document.after_saving(saved)

    document.after_saving(start)
