"""Message boxes that show plain text and do not block the event loop."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import caption, wrappable


def show_error(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = _box(parent, title, text, theme.current().bad, "alert-circle-outline")
    box.addButton("OK", QMessageBox.ButtonRole.AcceptRole)
    box.open()
    return box


def ask(
    parent: QWidget, title: str, text: str, choices: Mapping[str, Callable[[], object]]
) -> QMessageBox:
    """Runs the choice that is clicked. Enter takes the first, and Esc or Cancel none."""
    box = _box(parent, title, text, theme.current().accent, "help-circle-outline")
    role, runs = QMessageBox.ButtonRole, list(choices.values())
    for at, name in enumerate(choices):
        button = box.addButton(caption(name), role.DestructiveRole if at else role.AcceptRole)
        button.clicked.connect(lambda _=False, run=runs[at]: run())
        if not at:
            box.setDefaultButton(button)
    box.setEscapeButton(box.addButton("Cancel", role.RejectRole))
    box.open()
    return box


def offer_retry(
    parent: QWidget, title: str, error: Exception, retry: Callable[[], object]
) -> QMessageBox:
    """Offers Retry after a failed write, whose cause (a held file, a full disk) may pass."""
    return ask(parent, title, f"{error}.", {"Retry": retry})


@contextmanager
def waiting() -> Iterator[None]:
    """The wait cursor, for work that takes a second on the very largest encounters."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def _box(parent: QWidget | None, title: str, text: str, colour: str, icon: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIconPixmap(theme.icon(icon, colour).pixmap(40))
    box.setWindowTitle(title)
    # macOS shows no title on a message box, so the text repeats it.
    box.setText(wrappable(f"{title}\n\n{text}", 30, 2500))
    return box
