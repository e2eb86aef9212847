"""After a crash or a power cut, offers each encounter as it stood."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QMainWindow

from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery import stores
from atomic_desktop.files.recovery.store import Copy
from atomic_desktop.ui.shell import saving
from atomic_desktop.ui.shell.autosave import recovery_folder
from atomic_desktop.ui.shell.document import Document
from atomic_desktop.ui.widgets.banner import Banner
from atomic_desktop.ui.widgets.messages import ask
from atomic_desktop.ui.widgets.text import shortened


def when(time: float) -> str:
    moment, locale = QDateTime.fromSecsSinceEpoch(int(time)), QLocale()
    clock = locale.toString(moment.time(), QLocale.FormatType.ShortFormat)
    days = moment.daysTo(QDateTime.currentDateTime())
    day = {0: "today", 1: "yesterday"}.get(days) or locale.toString(moment.date(), "d MMMM yyyy")
    return f"{day} at {clock}"


class RecoveryOffer:
    """Banners for the stores that were never closed, one after another."""

    def __init__(
        self,
        window: QMainWindow,
        current: Callable[[], Document | None],
        show: Callable[[Document], None],
        browse_copies: Callable[[], object],
    ) -> None:
        self._window, self._current, self._show = window, current, show
        self._browse_copies = browse_copies
        self._copies: list[Copy] = []

    def start(self) -> None:
        for copy in stores.unfinished(recovery_folder()):
            if self._is_showing(copy):
                stores.put_away(copy.store, "saved")
            else:
                self._copies.append(copy)
        self._offer_next()
        if damaged := stores.unreadable(recovery_folder(), "open"):
            _report_damaged(self._window, damaged)

    def _is_showing(self, copy: Copy) -> bool:
        """Whether the app stopped with nothing unsaved, and has been started on that same file."""
        document = self._current()
        if not document or not document.path or str(document.path) != copy.origin.path:
            return False
        try:
            return stores.read_copy(copy) == document.encounter
        except FileError:
            return False

    def _offer_next(self) -> None:
        if not self._copies:
            return
        copy = self._copies.pop(0)
        choices = {
            "Recover": partial(self._recover, copy),
            "Leave in Earlier copies": partial(self._decline, copy),
        }
        text = (
            f"“{shortened(copy.origin.name, 400)}” was still open when the app stopped. It is kept "
            f"as it stood {when(copy.time)} ({shortened(copy.label, 400)})."
        )
        banner = Banner(self._window, "backup-restore", text, choices)
        if not self._current():
            # Or Enter would open the newest file, as it was last saved.
            banner.setFocus()

    def _decline(self, copy: Copy) -> None:
        stores.put_away(copy.store)
        self._offer_next()

    def _recover(self, copy: Copy) -> None:
        try:
            encounter = stores.read_copy(copy)
        except FileError as error:
            title = f"The last step of “{copy.origin.name}” could not be recovered"
            ask(self._window, title, f"{error}.", {"Earlier copies…": self._browse_copies})
            self._offer_next()
            return

        def open_it() -> None:
            self._show(document := Document.recovered(encounter, copy.origin))
            # The old store is on offer until the new one holds the encounter.
            if document.autosaver.recorder().flush():
                stores.put_away(copy.store, "discarded")
            self._offer_next()

        saving.confirm_discard(self._window, self._current(), open_it)


def _report_damaged(window: QMainWindow, damaged: dict[Path, FileError]) -> None:
    def set_aside() -> None:
        for path in damaged:
            stores.put_away(path)

    causes = " ".join(f"{path.name}: {why}." for path, why in damaged.items())
    text = (
        "The app stopped with an encounter open, and its recovery copy cannot be read. "
        f"Your saved files are not affected. {causes}"
    )
    Banner(window, "alert", text, {"Set it aside": set_aside})
