"""Handouts from a file or the clipboard, and the list of those that were shown."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QApplication, QMenu

from atomic_desktop.atomic.model.handout import Handout, ShownHandout
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.maps import PICTURE_SUFFIXES, read_bytes
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.importing.flow import PASTED, decoded
from atomic_desktop.ui.importing.job import FileJob, Step
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.pasted import source_in
from atomic_desktop.ui.widgets.text import caption

_ICONS = {
    "picture": "image-outline",
    "portrait": "account-box-outline",
    "text": "format-quote-open",
}
_THUMBNAIL = QSize(48, 48)


class HandoutPictures(QObject):
    _thumbnail_made = Signal(str, QImage)

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._thumbnails: dict[str, QIcon] = {}
        self._listed: list[tuple[str, QAction]] = []
        self._pool = ThreadPoolExecutor(1, "thumbnail")
        self._thumbnail_made.connect(self._on_thumbnail)
        context.session.closing.connect(self._thumbnails.clear)

    def choose_file(self) -> None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_SUFFIXES)})"
        choose_file(self._context.workspace, "Show a picture to the players", kinds, self._load)

    def paste(self) -> None:
        if source := source_in(QApplication.clipboard().mimeData()):
            self._load(source)
        else:
            show_error(self._context.workspace, "Nothing to show", "Copy a picture first.")

    def list_shown(self, menu: QMenu) -> None:
        """The latest comes first."""
        menu.clear()
        self._listed = []
        for shown in reversed(self._context.encounter.handouts):
            handout = shown.handout
            action = menu.addAction(theme.icon(_ICONS[handout.kind]), caption(_name_of(shown)))
            action.triggered.connect(partial(self._show, handout, shown.title))
            if picture := handout.picture:
                self._listed.append((picture.name, action))
                if picture.name not in self._thumbnails:
                    self._thumbnails[picture.name] = action.icon()
                    self._pool.submit(self._make_thumbnail, picture)
                action.setIcon(self._thumbnails[picture.name])
        if menu.isEmpty():
            menu.addAction("Nothing has been shown yet").setEnabled(False)

    def _show(self, handout: Handout, title: str, *_: object) -> None:
        self._context.show_handout.emit(handout, title)

    def _load(self, source: Path | QImage) -> None:
        name = source.name if isinstance(source, Path) else PASTED
        show = partial(self._show, title=name)
        FileJob(self._context.workspace, name, partial(_read, source), show)

    def _make_thumbnail(self, picture: Blob) -> None:
        with suppress(FileError):
            image = pictures.decode(picture.data, 8 if pictures.is_jpeg(picture.data) else 1)
            # Most pixels are skipped first, since scaling holds the GIL.
            fit, smooth = (
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            small = image.scaled(_THUMBNAIL * 4, fit).scaled(_THUMBNAIL, fit, smooth)
            self._thumbnail_made.emit(picture.name, small)

    def _on_thumbnail(self, name: str, image: QImage) -> None:
        self._thumbnails[name] = icon = QIcon(QPixmap.fromImage(image))
        for listed, action in self._listed:
            if listed == name:
                action.setIcon(icon)


def _read(source: Path | QImage, step: Step) -> Handout:
    step("Reading the picture")
    blob = Blob.of(read_bytes(source) if isinstance(source, Path) else pictures.encode(source))
    decoded(blob, step)
    return Handout(picture=blob)


def _name_of(shown: ShownHandout) -> str:
    words = shown.handout.words
    if shown.handout.kind == "text":
        words = f"“{words}”"
    return " · ".join(filter(None, (shown.title, words))) or "A picture"
