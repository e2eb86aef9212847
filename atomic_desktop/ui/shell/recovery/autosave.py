"""Keeps each step of the open encounter in a recovery store."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from atomic_desktop.ui.shell.document import Opened
from atomic_desktop.ui.user_data.folders import data_folder

if TYPE_CHECKING:
    from atomic_desktop.files.recovery.recorder import Recorder
    from atomic_desktop.files.recovery.stores import Kind

_AFTER_OPENING = 1500
"""Milliseconds. The first copy is the only whole one, so it waits for the first frame."""


def recovery_folder() -> Path:
    return data_folder() / "recovery"


class Autosaver(QObject):
    troubled = Signal(str)
    """Why steps are not being kept, or "" once they are again."""

    def __init__(self, opened: Opened) -> None:
        super().__init__(opened)
        self._opened = opened
        self._first = opened.encounter
        self._opened_unsaved, self._stepped = opened.modified, False
        self._recorder: Recorder | None = None
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_OPENING)
        self._timer.timeout.connect(self.recorder)
        self._timer.start()
        opened.session.committed.connect(self._keep)
        opened.saved.connect(self._keep)

    def recorder(self) -> "Recorder":
        """It starts with the encounter as it was opened."""
        if self._recorder is None:
            from atomic_desktop.files.recovery.recorder import Recorder
            from atomic_desktop.files.recovery.store import AS_OPENED, Origin

            self._recorder = Recorder(recovery_folder(), self.troubled.emit)
            self._recorder.keep(self._first, AS_OPENED, Origin(*self._origin()))
        return self._recorder

    def close(self) -> None:
        self._timer.stop()
        self._opened.session.committed.disconnect(self._keep)
        kind = self._kind()
        if self._recorder or kind:
            self.recorder().close(kind)

    def _kind(self) -> "Kind | None":
        """The GM has been asked about any unsaved work by now."""
        opened = self._opened
        if self._stepped:
            return "saved" if opened.path and not opened.at_risk else "discarded"
        return "unedited" if self._opened_unsaved else None

    def _origin(self) -> tuple[str, str | None, tuple[int, int] | None]:
        opened = self._opened
        return opened.name, str(opened.path) if opened.path else None, opened.stamp

    def _keep(self, label: str | None = None) -> None:
        """A step, or without a label a save."""
        from atomic_desktop.files.recovery.store import SAVED, Origin

        self._stepped = True
        self.recorder().keep(
            self._opened.encounter, SAVED if label is None else label, Origin(*self._origin())
        )
