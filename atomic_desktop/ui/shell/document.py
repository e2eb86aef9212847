"""An open encounter: its history, its file and its recovery copies. It has no widgets."""

from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from atomic_desktop.core.history import History
from atomic_desktop.files.atomic_write import Stamp, stamp_of
from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery.origin import AS_OPENED, SAVED, Origin
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.shell.autosave import Autosaver
from atomic_desktop.ui.view_state import ViewState

if TYPE_CHECKING:
    from atomic_desktop.files.recovery.stores import Kind


class _Save(Thread):
    """Writes one step to a file. States are frozen, so play can go on meanwhile."""

    def __init__(self, history: History[Any], path: Path, on_end: Callable[[], object]) -> None:
        super().__init__(name="save")
        self._encounter, self.revision = history.state, history.step.revision
        self.path, self._on_end = path, on_end
        self.stamp: Stamp | None = None
        self.error: Exception | None = None
        self.ended = False

    def run(self) -> None:
        try:
            write_encounter(self._encounter, self.path)
            self.stamp = stamp_of(self.path)
        except Exception as error:  # The window's thread reports it.
            self.error = error
        self.ended = True
        self._on_end()


class Document(QObject):
    changed = Signal()
    """After a command, an undo or a redo, and when a save begins or ends."""
    _save_ended = Signal()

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
        self._save: _Save | None = None
        self._on_failure: Callable[[FileError], object] | None = None
        self._after_saving: list[Callable[[], object]] = []
        self._save_ended.connect(self._on_save_ended)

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

    @property
    def saving(self) -> bool:
        return self._save is not None

    def save(self, path: Path, on_failure: Callable[[FileError], object] | None = None) -> None:
        """Starts to save the present step, and returns at once. One save runs at a time."""
        self.finish_saving()
        self._save, self._on_failure = _Save(self.history, path, self._save_ended.emit), on_failure
        self._save.start()
        self.changed.emit()

    def after_saving(self, then: Callable[[], object]) -> None:
        """Runs `then` once no save is running. It is dropped if a save fails, or on `close`."""
        if self._save:
            self._after_saving.append(then)
        else:
            then()

    def finish_saving(self) -> None:
        """Blocks until no save is running."""
        while self._save:
            self._save.join()
            self._on_save_ended()

    def close(self) -> None:
        """Moves its recovery store to Earlier copies. Ask the GM about unsaved work first."""
        self._after_saving.clear()
        self.finish_saving()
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

    def _on_save_ended(self) -> None:
        save = self._save
        if save is None or not save.ended:  # `finish_saving` came before the signal.
            return
        save.join()
        self._save = None
        if save.error:
            self._after_saving.clear()
            self.changed.emit()
            if not (self._on_failure and isinstance(save.error, FileError)):
                raise save.error
            self._on_failure(save.error)
            return
        self.path, self.stamp, self._on_disk = save.path, save.stamp, save.revision
        # A step that was made during the save is not in the file, but recovery needs the new stamp.
        self._autosave((self.history.step.label or AS_OPENED) if self.modified else SAVED)
        while self._after_saving and not self._save:
            self._after_saving.pop(0)()

    def _autosave(self, label: str) -> None:
        self._edited = True
        self.autosaver.keep(self.encounter, label, self._origin)
        self.changed.emit()
