"""Asks for one name."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QWidget


def ask_name(
    parent: QWidget, title: str, about: str, name: str, done: Callable[[str], object]
) -> None:
    """`done` is not called with an empty one."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLabelText(f"{about}\nName:")
    dialog.setTextValue(name)
    dialog.textValueSelected.connect(lambda text: text.strip() and done(text.strip()))
    dialog.open()
