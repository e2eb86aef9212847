"""The file or the picture in what was pasted or dropped."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def source_in(data: QMimeData | None) -> Path | QImage | None:
    if data is None:
        return None
    if files := files_in(data):
        return files[0]
    image = data.imageData() if data.hasImage() else None
    return image if isinstance(image, QImage) and not image.isNull() else None
