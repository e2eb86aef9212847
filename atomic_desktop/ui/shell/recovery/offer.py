"""After a crash or a power cut, offers each encounter as it stood."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery import stores
from atomic_desktop.files.recovery.store import Copy
from atomic_desktop.ui.shell.recovery.autosave import Autosaver, recovery_folder
from atomic_desktop.ui.widgets.banner import Banner
from atomic_desktop.ui.widgets.messages import ask
from atomic_desktop.ui.widgets.text import shortened

if TYPE_CHECKING:
    from atomic_desktop.ui.shell.window import Window


def when(time: float) -> str:
    moment, locale = QDateTime.fromSecsSinceEpoch(int(time)), QLocale()
    clock = locale.toString(moment.time(), QLocale.FormatType.ShortFormat)
    days = moment.daysTo(QDateTime.currentDateTime())
    day = {0: "today", 1: "yesterday"}.get(days) or locale.toString(moment.date(), "d MMMM yyyy")
    return f"{day} at {clock}"


def offer_recovery(window: "Window") -> None:
    copies = []
    for copy in stores.unfinished(recovery_folder()):
        if _is_showing(window, copy):
            stores.put_away(copy.store, "saved")
        else:
            copies.append(copy)
    _offer(window, copies)
    if damaged := stores.unreadable(recovery_folder(), "open"):
        _report(window, damaged)


def _report(window: "Window", damaged: dict[Path, FileError]) -> None:
    def set_aside() -> None:
        for path in damaged:
            stores.put_away(path)

    causes = " ".join(f"{path.name}: {why}." for path, why in damaged.items())
    text = (
        "The app stopped with an encounter open, and its recovery copy cannot be read. "
        f"Your saved files are not affected. {causes}"
    )
    Banner(window, "alert", text, {"Set it aside": set_aside})


def _is_showing(window: "Window", copy: Copy) -> bool:
    """The app stopped with nothing unsaved, and has been started on that same file."""
    opened = window.opened
    if not opened or not opened.path or str(opened.path) != copy.origin.path:
        return False
    try:
        return stores.read_copy(copy) == opened.encounter
    except FileError:
        return False


def _offer(window: "Window", copies: list[Copy], *, after_another: bool = False) -> None:
    if not copies:
        return
    copy, *others = copies

    def recover(*, behind: bool = False) -> None:
        try:
            encounter = stores.read_copy(copy)
        except FileError as error:
            title = f"The last step of “{copy.origin.name}” could not be recovered"
            choices = {"Earlier copies…": window.browse_copies}
            ask(window, title, f"{error}.", choices)
            _offer(window, others, after_another=after_another)
            return
        path = Path(copy.origin.path) if copy.origin.path else None
        showing = window.opened.encounter if window.opened else None
        if behind and isinstance(showing, Encounter) and isinstance(encounter, Encounter):
            stop = window.new_stop(encounter, path, copy.origin.stamp, unsaved=True)
            window.journey.came_from(stop)
            window.travelled.emit()
            done(stop.autosaver)
        else:
            window.confirm_discard(partial(show, encounter, path))

    def show(encounter: AnyEncounter, path: Path | None) -> None:
        window.host(encounter, path, copy.origin.stamp, unsaved=True)
        assert window.autosaver
        done(window.autosaver)

    def done(autosaver: Autosaver) -> None:
        # The old store is on offer until the new one holds the encounter.
        if autosaver.recorder().flush():
            stores.put_away(copy.store, "discarded")
        _offer(window, others, after_another=True)

    def pass_over() -> None:
        stores.put_away(copy.store)
        _offer(window, others, after_another=after_another)

    # The app may have stopped while the party was away from this one.
    way_back = {"Recover as the way Back": partial(recover, behind=True)} if after_another else {}
    banner = Banner(
        window,
        "backup-restore",
        f"“{shortened(copy.origin.name, 400)}” was still open when the app stopped. It is kept as "
        f"it stood {when(copy.time)} ({shortened(copy.label, 400)}).",
        {**way_back, "Recover": recover, "Leave in Earlier copies": pass_over},
    )
    if not window.opened:
        # Or Enter would open the newest file, as it was last saved.
        banner.setFocus()
