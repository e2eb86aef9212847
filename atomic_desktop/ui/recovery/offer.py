"""After a crash or a power cut, offers each encounter as it stood."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale

from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery import shelf
from atomic_desktop.files.recovery.store import Copy
from atomic_desktop.ui.banner import Banner
from atomic_desktop.ui.messages import ask
from atomic_desktop.ui.recovery.keeper import recovery_folder
from atomic_desktop.ui.saving import settle

if TYPE_CHECKING:
    from atomic_desktop.ui.window import Window


def when(time: float) -> str:
    moment, locale = QDateTime.fromSecsSinceEpoch(int(time)), QLocale()
    clock = locale.toString(moment.time(), QLocale.FormatType.ShortFormat)
    days = moment.daysTo(QDateTime.currentDateTime())
    day = {0: "today", 1: "yesterday"}.get(days) or locale.toString(moment.date(), "d MMMM yyyy")
    return f"{day} at {clock}"


def offer_recovery(window: "Window") -> None:
    _offer(window, shelf.unfinished(recovery_folder()))


def _offer(window: "Window", copies: list[Copy]) -> None:
    if not copies:
        return
    copy, *others = copies

    def recover() -> None:
        try:
            encounter = shelf.read_copy(copy)
        except FileError as error:
            title = f"The last step of “{copy.origin.name}” could not be recovered"
            ask(window, title, f"{error}.", {"Earlier copies…": window.browse_copies})
            return
        path = Path(copy.origin.path) if copy.origin.path else None
        window.host(encounter, path, copy.origin.stamp, unsaved=True)
        # The old store is on offer until the new one holds the encounter.
        assert window.keeper
        if window.keeper.recorder().flush():
            shelf.put_away(copy.store)
        _offer(window, others)

    def pass_over() -> None:
        shelf.put_away(copy.store)
        _offer(window, others)

    Banner(
        window,
        "backup-restore",
        f"“{copy.origin.name}” was still open when the app stopped. It is kept as it stood "
        f"{when(copy.time)} ({copy.label}).",
        {"Recover": lambda: settle(window.opened, recover), "Leave in Earlier copies": pass_over},
    )
