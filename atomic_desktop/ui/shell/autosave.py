"""Keeps each step of an open encounter in a recovery store."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.recovery.origin import AS_OPENED, Origin
from atomic_desktop.ui.user_data.folders import data_folder

if TYPE_CHECKING:
    from atomic_desktop.files.recovery.recorder import Recorder
    from atomic_desktop.files.recovery.stores import Kind

_AFTER_OPENING = 1500
"""Milliseconds. The first copy is the only whole one, so it waits for the first frame."""


def recovery_folder() -> Path:
    return data_folder() / "recovery"


class Autosaver(QObject):
    error_changed = Signal(str)
    """Why steps are not being kept, or "" once they are again."""

    def __init__(self, as_opened: AnyEncounter, origin: Origin) -> None:
        super().__init__()
        self._first = as_opened, AS_OPENED, origin
        self._recorder: Recorder | None = None
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_OPENING)
        self._timer.timeout.connect(self.recorder)
        self._timer.start()

    def recorder(self) -> "Recorder":
        """The store's writer. The first call makes the store, with the encounter as opened."""
        if self._recorder is None:
            from atomic_desktop.files.recovery.recorder import Recorder

            self._recorder = Recorder(recovery_folder(), self.error_changed.emit)
            self._recorder.keep(*self._first)
        return self._recorder

    def keep(self, encounter: AnyEncounter, label: str, origin: Origin) -> None:
        self.recorder().keep(encounter, label, origin)

    def close(self, kind: "Kind | None") -> None:
        """Files the store under Earlier copies as this kind. With None, deletes it."""
        self._timer.stop()
        if self._recorder or kind:
            self.recorder().close(kind)
