"""Asking for a file, and saying why it would not do."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from atomic_desktop.files.errors import FileError
from atomic_desktop.ui.messages import show_error


def choose_file(
    parent: QWidget, title: str, kinds: str, use: Callable[[Path], object], *, save_as: str = ""
) -> None:
    """`use` may raise `FileError`."""

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        try:
            use(path)
        except FileError as error:
            verb = "written" if save_as else "read"
            show_error(parent, f"{path.name} could not be {verb}", str(error))

    dialog = QFileDialog(parent, title, "", f"{kinds};;All files (*)")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix[1:])
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(chosen)
    dialog.open()
