"""Tells the GM, in one message, which scenes and pictures of a file could not be read."""

from contextlib import suppress
from threading import Thread

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from atomic_desktop.files.encounter.archive import READ_AFTER
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.ui.widgets.messages import show_error

_MOST_LINES = 6


class DamageNotice(QObject):
    """Checks on another thread, since that waits until every picture has been read."""

    _found = Signal(str, list)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._due: tuple[str, AnyEncounter] | None = None
        self._timer = QTimer(self, singleShot=True, interval=int(READ_AFTER * 1000))
        self._timer.timeout.connect(self._start)
        self._found.connect(self._show)

    def check(self, name: str, encounter: AnyEncounter) -> None:
        self._due = name, encounter
        self._timer.start()

    def cancel(self) -> None:
        self._due = None

    def _start(self) -> None:
        if self._due:
            Thread(target=self._find, args=self._due, name="damage", daemon=True).start()
        self._due = None

    def _find(self, name: str, encounter: AnyEncounter) -> None:
        if lines := damage_in(encounter):
            with suppress(RuntimeError):  # The window has closed.
                self._found.emit(name, lines)

    def _show(self, name: str, lines: list[str]) -> None:
        if (more := len(lines) - _MOST_LINES) > 1:
            lines = [*lines[:_MOST_LINES], f"{more} more are damaged or missing"]
        rest = "Everything else is here. What is left of the damaged parts is kept when you save"
        text = "\n\n".join(f"{line}." for line in (*lines, rest))
        show_error(self._window, f"Part of “{name}” could not be read", text)
