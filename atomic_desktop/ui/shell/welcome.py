"""The page that a launch without a file shows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from atomic_desktop.files.encounter.archive import SUFFIX, read_encounter
from atomic_desktop.files.encounter.examples import examples
from atomic_desktop.files.errors import FileError
from atomic_desktop.ui import games
from atomic_desktop.ui.shell.thumbnail import Thumbnail
from atomic_desktop.ui.user_data.recent import recent_files
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import Elided, IconLabel, column, label, row, tip


class _Card(QPushButton):
    """A button with widgets on it."""

    def __init__(self, name: str, face: QHBoxLayout | QVBoxLayout, run: Callable[[], object]):
        super().__init__()
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(face)
        self.clicked.connect(lambda: run())
        self._face = face

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Welcome(QScrollArea):
    def __init__(
        self,
        starts: Sequence[QAction],
        open_example: Callable[[Path], object],
        open_file: Callable[[Path], object],
    ) -> None:
        """Each of `starts` becomes a card, with its status tip as the second line."""
        super().__init__(widgetResizable=True)
        self._undrawn: list[tuple[Path, Thumbnail, QLabel]] = []
        self._drawing = QTimer(self, singleShot=True, interval=20)
        self._drawing.timeout.connect(self._draw_next)

        cards = [self._example_card(path, open_example) for path in examples()]
        gallery = QGridLayout()
        gallery.setSpacing(14)
        across = min(len(cards), 5)
        for at, card in enumerate(cards):
            gallery.addWidget(card, *divmod(at, across))
        own = [_line_card(it.icon(), it.iconText(), it.statusTip(), it.trigger) for it in starts]
        recent = [_recent_card(path, open_file) for path in recent_files()[: len(own)]]
        nothing = label("The encounters that you open or save will be here.", "muted", wrap=True)
        below = row(
            column(label("Start your own", "heading"), *own, None),
            column(label("Carry on", "heading"), *(recent if recent else (nothing,)), None),
            spacing=14,
        )
        below.setStretch(0, 1)
        below.setStretch(1, 1)
        body = column(_masthead(), spacing=10)
        body.addSpacing(10)
        body.addWidget(label("Play an example", "heading"))
        body.addLayout(gallery)
        body.addSpacing(10)
        body.addLayout(below)
        content = QWidget(maximumWidth=1320)
        content.setLayout(body)
        middle = row(None, content, None, margin=20)
        middle.setStretch(1, 100)
        page = QWidget()
        page.setLayout(column(None, middle, None, spacing=0))
        self.setWidget(page)
        self.setFocusProxy((recent + cards + own)[0])

    def _draw_soon(self) -> None:
        if self._undrawn and not self._drawing.isActive():
            self._drawing.start()

    def _example_card(self, path: Path, open_example: Callable[[Path], object]) -> _Card:
        preview, summary = Thumbnail(cropped=True), Elided(" ", "muted")
        preview.setMinimumSize(150, 210)
        preview.painted.connect(self._draw_soon)
        self._undrawn.append((path, preview, summary))
        words = column(Elided(path.stem, "strong"), summary, spacing=2, margin=6)
        face = column(preview, words, spacing=4, margin=8)
        return _Card(path.stem, face, lambda: open_example(path))

    def _draw_next(self) -> None:
        """Draws one example's thumbnail, so that a click need not wait for them all."""
        path, preview, summary = self._undrawn.pop(0)
        with suppress(FileError):  # A click on it will say what is wrong.
            encounter = read_encounter(path)
            summary.setText(games.summary(encounter))
            preview.show_encounter(encounter)
        self._draw_soon()


def _masthead() -> QHBoxLayout:
    mark = IconLabel(theme.icon("dice-d20", theme.current().accent), 56)
    words = column(
        label("Atomic Desktop", "big"),
        label("Battle maps and combat for a Game Master at the table", "heading"),
        spacing=2,
    )
    return row(mark, words, None, spacing=14)


def _recent_card(path: Path, open_file: Callable[[Path], object]) -> _Card:
    saved = path.suffix.lower() == SUFFIX
    mark = theme.icon("sword-cross" if saved else "map-plus", theme.current().muted)
    name = path.stem if saved else f"Start again from the map {path.name}"
    card = _line_card(mark, name, str(path.parent), lambda: open_file(path))
    card.setToolTip(tip(str(path)))
    return card


def _line_card(icon: QIcon, name: str, detail: str, run: Callable[[], object]) -> _Card:
    mark = IconLabel(icon, 26)
    words = column(Elided(name, "strong"), Elided(detail, "muted"), spacing=1)
    face = row(mark, words, spacing=12, margin=11)
    face.setStretch(1, 1)
    return _Card(name, face, run)
