"""An open encounter: its history, its file and its recovery copies. It has no widgets."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from atomic_desktop.core.history import History
from atomic_desktop.files.atomic_write import Stamp, stamp_of
from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.recovery.origin import SAVED, Origin
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.shell.autosave import Autosaver
from atomic_desktop.ui.view_state import ViewState

if TYPE_CHECKING:
    from atomic_desktop.files.recovery.stores import Kind


class Document(QObject):
    changed = Signal()
    """After a command, an undo, a redo or a save."""

    def __init__(
        self,
        encounter: AnyEncounter,
        path: Path | None = None,
        stamp: Stamp | None = None,
        *,
        unsaved: bool = False,
        building: bool = False,
    ) -> None:
        """`unsaved` says that no file holds `encounter`. `building` opens it in Build."""
        super().__init__()
        self.history: History[Any] = History(encounter)
        self.path, self.stamp = path, stamp
        self.view = ViewState(mode="build" if building else "play")
        self.autosaver = Autosaver(encounter, self._origin)
        self._on_disk = None if unsaved else self.history.step.revision
        self._opened_unsaved, self._edited = unsaved, False
        self._session: Session[Any] | None = None

    @classmethod
    def recovered(cls, encounter: AnyEncounter, origin: Origin) -> "Document":
        """From a recovery copy. Save writes to the file that the copy came from."""
        return cls(
            encounter, Path(origin.path) if origin.path else None, origin.stamp, unsaved=True
        )

    @property
    def encounter(self) -> AnyEncounter:
        encounter: AnyEncounter = self.history.state
        return encounter

    @property
    def name(self) -> str:
        return self.path.stem if self.path else self.encounter.title or "Untitled"

    @property
    def modified(self) -> bool:
        """Undoing back to the step that was saved makes it False again."""
        return self.history.step.revision is not self._on_disk

    @property
    def changed_by_another(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in (self.stamp, None)

    @property
    def at_risk(self) -> bool:
        """Whether closing would lose anything: its file may have gone or been written over."""
        return self.modified or (self.path is not None and stamp_of(self.path) != self.stamp)

    def attach(self, session: Session[Any]) -> None:
        """Has `session` play this document, whose steps are then autosaved, until `detach`."""
        self.detach()
        self._session = session
        if session.history is not self.history:
            session.switch_to(self.history)
        session.committed.connect(self._autosave)

    def detach(self) -> None:
        if self._session:
            self._session.committed.disconnect(self._autosave)
            self._session = None

    def save(self, path: Path) -> None:
        """Raises `FileError`."""
        write_encounter(self.encounter, path)
        self.path, self.stamp, self._on_disk = path, stamp_of(path), self.history.step.revision
        self._autosave(SAVED)

    def close(self) -> None:
        """Moves its recovery store to Earlier copies. Ask the GM about unsaved work first."""
        self.detach()
        self.autosaver.close(self._closed_as)

    @property
    def _closed_as(self) -> "Kind | None":
        if self._edited:
            return "saved" if self.path and not self.at_risk else "discarded"
        return "unedited" if self._opened_unsaved else None

    @property
    def _origin(self) -> Origin:
        return Origin(self.name, str(self.path) if self.path else None, self.stamp)

    def _autosave(self, label: str) -> None:
        self._edited = True
        self.autosaver.keep(self.encounter, label, self._origin)
        self.changed.emit()
