"""The documents that one window has open while the party travels between them."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from atomic_desktop.ui.shell.document import Document


class OpenDocuments(QObject):
    changed = Signal()
    """`current` or `back` is another document."""
    autosave_error_changed = Signal(str)
    """Why a document's steps are not being kept, or ""."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.all: list[Document] = []
        """One that the party has come back from stays open, so that nothing is lost."""
        self._trail: list[Document] = []
        self._travellers: dict[Document, dict[int, object]] = {}
        """By token id, a key that all copies of one character share, whatever they are named."""

    @property
    def current(self) -> Document | None:
        return self._trail[-1] if self._trail else None

    @property
    def back(self) -> Document | None:
        """Where Back takes the party."""
        return self._trail[-2] if len(self._trail) > 1 else None

    @property
    def others(self) -> list[Document]:
        return [each for each in self.all if each is not self.current]

    @property
    def current_first(self) -> list[Document]:
        return [*self._trail[-1:], *self.others]

    def with_path(self, path: Path) -> Document | None:
        for each in self.all:
            if each.path and each.path.resolve() == path.resolve():
                return each
        return None

    def replace_all(self, document: Document | None) -> None:
        """Closes every document, without asking, and makes this one current."""
        closed, self.all, self._trail, self._travellers = self.all, [], [], {}
        for each in closed:
            each.close()
        self.autosave_error_changed.emit("")
        if document:
            self.go_to(document)
        else:
            self.changed.emit()

    def go_to(self, document: Document) -> None:
        """Makes it current. If the party came through it, the trail is cut back to there."""
        if document not in self.all:
            self._add(document, len(self.all))
        if document in self._trail:
            del self._trail[self._trail.index(document) :]
        self._trail.append(document)
        self.changed.emit()

    def add_first(self, document: Document) -> None:
        """Opens it out of sight, as the place that the party first came from."""
        self._add(document, 0)
        self._trail.insert(0, document)
        self.changed.emit()

    def copies(self, source: Document, target: Document) -> dict[int, int]:
        """For each token that has travelled, its id in `source` and its id in `target`."""
        there = {key: token for token, key in self._travellers[target].items()}
        here = self._travellers[source]
        return {token: there[key] for token, key in here.items() if key in there}

    def record_copies(self, source: Document, target: Document, ids: dict[int, int]) -> None:
        """`ids` is as `copies` returns it."""
        here, there = self._travellers[source], self._travellers[target]
        keys = {ids[token]: here.setdefault(token, object()) for token in ids}
        kept = {token: key for token, key in there.items() if key not in keys.values()}
        self._travellers[target] = kept | keys

    def _add(self, document: Document, at: int) -> None:
        self.all.insert(at, document)
        self._travellers[document] = {}
        document.autosaver.error_changed.connect(self.autosave_error_changed)
