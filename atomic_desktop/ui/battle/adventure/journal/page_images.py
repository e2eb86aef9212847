"""A page's pictures as images. Each is decoded on a thread, behind a grey box of its size."""

from collections.abc import Container
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError

_LONGEST_SIDE = 1400
_TALLEST_SHOWN = 420
_UNREADABLE = 48, 32


class PageImages(QObject):
    decoded = Signal(str)
    """Has the picture's address."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sizes: dict[str, tuple[int, int]] = {}
        self._images: dict[str, QImage] = {}
        self._decoding: dict[str, Future[QImage]] = {}
        self._decoder = ThreadPoolExecutor(1, "page")
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)

    @property
    def addresses(self) -> list[str]:
        return list(self._sizes)

    def keep_only(self, addresses: Container[str]) -> None:
        for address in [each for each in self._sizes if each not in addresses]:
            del self._sizes[address]
            self._images.pop(address, None)
            if future := self._decoding.pop(address, None):
                future.cancel()

    def fitted(self, address: str, blob: Blob | None, room: int, ratio: float) -> QImage:
        """Returns at once, and never a null image. After a grey box, `decoded` follows."""
        if blob and address not in self._sizes:
            self._start(address, blob)
        width, height = self._sizes.get(address, _UNREADABLE)
        scale = min(1, room / width, _TALLEST_SHOWN / height) * ratio
        size = QSize(round(width * scale), round(height * scale)).expandedTo(QSize(1, 1))
        if address in self._images:
            smooth = Qt.TransformationMode.SmoothTransformation
            image = self._images[address].scaled(size, mode=smooth)
        else:
            image = QImage(size, QImage.Format.Format_RGB32)
            image.fill(Qt.GlobalColor.gray)
        image.setDevicePixelRatio(ratio)
        return image

    def _start(self, address: str, blob: Blob) -> None:
        with suppress(FileError):
            self._sizes[address] = size = pictures.measure(blob.data)
            shrink = max(max(size) // _LONGEST_SIDE, 1)
            self._decoding[address] = self._decoder.submit(pictures.decode, blob.data, shrink)
            self._timer.start()

    def _poll(self) -> None:
        for address in [key for key, future in self._decoding.items() if future.done()]:
            with suppress(FileError, MemoryError):
                self._images[address] = self._decoding.pop(address).result()
                self.decoded.emit(address)
        if not self._decoding:
            self._timer.stop()
