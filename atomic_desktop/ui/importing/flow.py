"""From a file or a pasted picture to a map, with progress, the grid dialog and errors."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMessageBox, QWidget

from atomic_desktop.board.model.board import Board
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.grid import Size
from atomic_desktop.files.importing.grid_detect import Finding, find_grid
from atomic_desktop.files.importing.maps import is_uvtt, read_bytes
from atomic_desktop.files.importing.uvtt import Imported, read_uvtt
from atomic_desktop.render.cache.mipmaps import Mipmaps, mipmaps_of
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from atomic_desktop.ui.importing.job import FileJob, Step
from atomic_desktop.ui.widgets import theme

PASTED = "Pasted picture"


class Loaded(NamedTuple):
    blob: Blob
    size: Size
    finding: Finding


def import_map(
    parent: QWidget,
    source: Path | QImage,
    done: Callable[[Board, str], None],
    confirm_discard: Callable[[Callable[[], None]], None] = lambda then: then(),
    *,
    failed: Callable[[], None] = lambda: None,
    cancelled: Callable[[], None] = lambda: None,
) -> None:
    """Starts an import in the background. Calls `done(board, title)` if the GM confirms the map.

    Calls `failed` once the GM has read why it could not be opened.
    """
    name, title = (source.name, source.stem[:200]) if isinstance(source, Path) else (PASTED, PASTED)

    def finish(imported: Imported) -> None:
        def show() -> None:
            done(imported.board, title)
            if imported.notes:
                _show_notes(parent.window(), name, imported.notes)

        confirm_discard(show)

    def ask(loaded: Loaded) -> None:
        dialog = GridDialog(parent, *loaded)
        dialog.chosen.connect(
            lambda grid: finish(Imported(grid.board(loaded.blob, loaded.size), ()))
        )
        dialog.rejected.connect(cancelled)
        dialog.open()

    job: FileJob[Imported] | FileJob[Loaded]
    if isinstance(source, Path) and is_uvtt(source):
        job = FileJob(parent, name, partial(_load_uvtt, source), finish)
    else:
        job = FileJob(parent, name, partial(load_picture, source), ask)
    job.rejected.connect(cancelled)
    job.failed.connect(lambda box: box.finished.connect(lambda _: failed()))


def load_picture(source: Path | QImage, step: Step) -> Loaded:
    """Loads a picture and looks for its grid, in a `FileJob`.

    From Universal VTT, just the picture.
    """
    if isinstance(source, QImage):
        step("Storing the picture")
        blob = Blob.of(pictures.encode(source))
    elif is_uvtt(source):
        picture = _load_uvtt(source, step).board.picture
        if not picture:
            raise FileError("There is no picture in this file")
        blob = picture.blob
    else:
        step("Reading the file")
        blob = Blob.of(read_bytes(source))
    image = decoded(blob, step).image()
    step("Looking for the grid")
    finding = find_grid(image, source.stem if isinstance(source, Path) else "")
    return Loaded(blob, (image.width(), image.height()), finding)


def _load_uvtt(path: Path, step: Step) -> Imported:
    step("Reading the walls")
    imported = read_uvtt(read_bytes(path))
    if imported.board.picture:
        decoded(imported.board.picture.blob, step)
    return imported


def decoded(blob: Blob, step: Step) -> Mipmaps:
    width, height = pictures.measure(blob.data)
    step(f"Decoding {width:,} × {height:,} pixels")
    mipmaps = mipmaps_of(blob)
    mipmaps.load()
    if mipmaps.fault:
        raise FileError(mipmaps.fault)
    return mipmaps


def _show_notes(parent: QWidget, name: str, notes: tuple[str, ...]) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIconPixmap(theme.icon("information-outline", theme.current().info).pixmap(40))
    box.setWindowTitle(name)
    box.setText("\n\n".join(notes))
    box.open()
