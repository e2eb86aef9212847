"""The encounter that a window has open, and the file that it belongs to."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from atomic_desktop.files.atomic_write import Stamp, stamp_of
from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.ui.workspace import Workspace


class Opened(QObject):
    saved = Signal()

    def __init__(
        self,
        workspace: Workspace,
        path: Path | None = None,
        stamp: Stamp | None = None,
        *,
        unsaved: bool = False,
    ) -> None:
        super().__init__(workspace)
        self.workspace, self.session = workspace, workspace.session
        self.session.setParent(workspace)  # So that its connections go when the workspace does.
        self.path, self.stamp = path, stamp
        self._on_disk: AnyEncounter | None = None if unsaved else self.encounter

    @property
    def encounter(self) -> AnyEncounter:
        encounter: AnyEncounter = self.session.state
        return encounter

    @property
    def name(self) -> str:
        return self.path.stem if self.path else self.encounter.title or "Untitled"

    @property
    def modified(self) -> bool:
        """Undoing back to the step that was saved makes it False again."""
        return self.encounter is not self._on_disk

    @property
    def changed_by_another(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in (self.stamp, None)

    @property
    def at_risk(self) -> bool:
        """Whether closing would lose anything: its file may have gone or been written over."""
        return self.modified or (self.path is not None and stamp_of(self.path) != self.stamp)

    def save(self, path: Path) -> None:
        """Raises `FileError`."""
        write_encounter(self.encounter, path)
        self.path, self.stamp, self._on_disk = path, stamp_of(path), self.encounter
        self.saved.emit()
