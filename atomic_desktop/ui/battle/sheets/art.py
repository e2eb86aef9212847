"""A token's face: an icon, or any picture made small."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import MOST_PIXELS
from atomic_desktop.ui.battle.sheets.rows import Portrait, sheet_view
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.forms.form import Form
from atomic_desktop.ui.widgets.forms.icon_picker import IconPicker
from atomic_desktop.ui.widgets.text import button, column, row

SIDE = 320


def read_art(path: Path) -> Blob:
    """The middle square of a picture, at most `SIDE` pixels wide. Raises `FileError`."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise FileError(f"A picture can have {MOST_PIXELS // 10**6} megapixels at most")
    if min(size.width(), size.height()) > SIDE:
        fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        reader.setScaledSize(size.scaled(QSize(SIDE, SIDE), fill))
    image = reader.read()
    if image.isNull():
        raise FileError(f"It could not be read as a picture ({reader.errorString()})")
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(square)
    return Blob.of(bytes(buffer.data().data()))


class ArtField(QWidget):
    def __init__(self, form: Form[Character]) -> None:
        super().__init__()
        self._form = form
        self._portrait = Portrait(64)
        icon = button("Icon…", lambda: IconPicker(self, self._use_icon))
        picture = button("Picture…", self._choose, help="Its middle square is kept in the sheet.")
        self.setLayout(row(self._portrait, column(icon, picture, spacing=4)))
        form.changed.connect(self._show)
        self._show()

    def _use_icon(self, name: str) -> None:
        self._form.set("icon", name)
        self._form.set("art", None)

    def _choose(self) -> None:
        kinds = (bytes(kind.data()).decode() for kind in QImageReader.supportedImageFormats())
        pictures = f"Pictures ({' '.join(f'*.{kind}' for kind in kinds)})"
        choose_file(self, "Use a picture", pictures, lambda at: self._form.set("art", read_art(at)))

    def _show(self) -> None:
        self._portrait.show_views(sheet_view(self._form.value))
