"""The encounters that one window holds while the party goes from one to another."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtWidgets import QDockWidget

from atomic_desktop.ui.shell.document import Opened
from atomic_desktop.ui.shell.recovery.autosave import Autosaver


@dataclass(eq=False)
class OpenDocument:
    """It keeps its own history, file and recovery store while the party is away."""

    opened: Opened
    autosaver: Autosaver
    travellers: dict[int, object] = field(default_factory=dict)
    """By token id, a mark that all copies of one character share, whatever they are named."""
    _afloat: list[QDockWidget] = field(default_factory=list)

    def hide(self) -> None:
        """A floating panel is a window of its own, and would stay."""
        workspace = self.opened.workspace
        docks = workspace.findChildren(QDockWidget)
        self._afloat = [dock for dock in docks if dock.isFloating() and dock.isVisible()]
        for each in (*self._afloat, workspace):
            each.hide()

    def show(self) -> None:
        for each in (self.opened.workspace, *self._afloat):
            each.show()

    def copies_in(self, other: "OpenDocument") -> dict[int, int]:
        there = {mark: token for token, mark in other.travellers.items()}
        return {token: there[mark] for token, mark in self.travellers.items() if mark in there}

    def sent(self, other: "OpenDocument", ids: dict[int, int]) -> None:
        marks = {ids[token]: self.travellers.setdefault(token, object()) for token in ids}
        kept = {k: mark for k, mark in other.travellers.items() if mark not in marks.values()}
        other.travellers = kept | marks


class OpenDocuments:
    def __init__(self) -> None:
        self.stops: list[OpenDocument] = []
        """All that are open. One that the party has come back from stays, so nothing is lost."""
        self._trail: list[OpenDocument] = []

    @property
    def here(self) -> OpenDocument | None:
        return self._trail[-1] if self._trail else None

    @property
    def back(self) -> OpenDocument | None:
        return self._trail[-2] if len(self._trail) > 1 else None

    @property
    def elsewhere(self) -> list[OpenDocument]:
        return [stop for stop in self.stops if stop is not self.here]

    def holding(self, path: Path) -> OpenDocument | None:
        for stop in self.stops:
            if stop.opened.path and stop.opened.path.resolve() == path.resolve():
                return stop
        return None

    def go(self, stop: OpenDocument) -> None:
        """To go to a stop on the way here is to go back to it."""
        if stop not in self.stops:
            self.stops.append(stop)
        if stop in self._trail:
            del self._trail[self._trail.index(stop) :]
        self._trail.append(stop)

    def came_from(self, stop: OpenDocument) -> None:
        """Puts a stop at the start of the way here."""
        self.stops.insert(0, stop)
        self._trail.insert(0, stop)

    def end(self) -> None:
        for stop in self.stops:
            stop.autosaver.close()
            stop.opened.workspace.close()
            stop.opened.workspace.deleteLater()
        self.stops, self._trail = [], []
