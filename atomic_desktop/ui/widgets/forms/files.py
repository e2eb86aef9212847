"""Asking for a file, and saying why it would not do."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from atomic_desktop.files.errors import FileError
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import offer_retry, show_error


def choose_file(
    parent: QWidget, title: str, kinds: str, use: Callable[[Path], object], *, save_as: str = ""
) -> None:
    """Asks for a file and passes it to `use`. A `FileError` from `use` is shown to the GM."""

    def chosen(name: str) -> None:
        path = Path(name)
        try:
            use(path)
        except FileError as error:
            if save_as:
                offer_retry(
                    parent, f"{path.name} could not be written", error, lambda: chosen(name)
                )
            else:
                show_error(parent, f"{path.name} could not be read", str(error))

    file_dialog(parent, title, f"{kinds};;All files (*)", chosen, save_as=save_as).open()
