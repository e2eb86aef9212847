"""What the list shows of each scene. It is made in idle time, and only for rows that show."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from atomic_desktop.atomic.model.scene import Scene, SceneContent
from atomic_desktop.board.model.board import Board, Picture
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.render.map.painter import SURROUND, MapPainter
from atomic_desktop.render.paint.map_area import Look
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.idle import IdleWork

THUMBNAIL = QSize(84, 56)
_PIXELS = THUMBNAIL * 2
"""Sharp on a display of twice the density."""
_PAUSE, _POLL = 120, 30
"""Milliseconds."""
_STRIP = 2
"""Rows of pixels that are drawn in one step."""


@dataclass(frozen=True)
class ScenePreview:
    image: QImage = field(default_factory=QImage)
    size: tuple[int, int] | None = None
    """None until the scene has been read."""
    others: int = 0
    """How many tokens are not of the party."""
    round: int | None = None
    damage: str = ""
    picture_fault: str = ""


class ScenePreviews(QObject):
    changed = Signal()

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._previews: dict[int, ScenePreview] = {}
        self._read: dict[int, object] = {}
        """By scene id, the state or stored scene that its preview tells of."""
        self._drawn: dict[int, object] = {}
        """By scene id, the board or picture that its image shows."""
        self._wanted: dict[int, None] = {}
        self._job: Iterator[None] | None = None
        self._decoder = ThreadPoolExecutor(1, "thumbnails")
        self._decoding: dict[int, Future[QImage]] = {}
        self._idle = IdleWork(self, self._work)
        context.session.closing.connect(self._forget)

    @property
    def busy(self) -> bool:
        return bool(self._wanted or self._job or self._decoding)

    def of(self, scene: Scene) -> ScenePreview:
        """Returns at once. If the preview is out of date, `changed` follows."""
        if self._read.get(scene.id) is not self._source(scene):
            self._wanted[scene.id] = None
            if not self._idle.isActive():
                self._idle.start(_PAUSE)
        return self._previews.get(scene.id, ScenePreview())

    def _source(self, scene: Scene) -> object:
        return scene.stored or self._context.session.state

    def _forget(self) -> None:
        for future in self._decoding.values():
            future.cancel()
        self._previews, self._read, self._drawn, self._wanted, self._decoding = {}, {}, {}, {}, {}
        self._job = None

    def _work(self) -> Iterator[None]:
        while self._job or self._wanted:
            if self._job is None:
                del self._wanted[id := next(iter(self._wanted))]
                self._job = self._update(id)
            for _ in self._job:  # `yield from` would close the job at the end of each slice.
                yield
            self._job = None
        for id, future in list(self._decoding.items()):
            if future.done():
                del self._decoding[id]
                try:
                    self._set(id, image=future.result(), picture_fault="")
                except (FileError, MemoryError) as error:
                    self._set(id, picture_fault=str(error) or "There is not enough memory")
        if self._decoding:
            self._idle.start(_POLL)

    def _set(self, id: int, **changes: object) -> None:
        self._previews[id] = replace(self._previews.get(id, ScenePreview()), **changes)  # type: ignore[arg-type]
        self.changed.emit()

    def _update(self, id: int) -> Iterator[None]:
        state = self._context.session.state
        if not (scene := next((each for each in state.scenes if each.id == id), None)):
            return
        self._read[id] = self._source(scene)
        content: SceneContent = scene.stored.content if scene.stored else state
        board = content.board
        self._set(
            id,
            size=(board.width, board.height),
            others=sum(not token.in_party for token in content.tokens.values()),
            round=content.battle.round if content.battle else None,
            damage=content.damaged.cause if content.damaged else "",
        )
        yield
        shown = board.picture.blob if board.picture else board
        if self._drawn.get(id) is shown:
            return
        self._drawn[id] = shown
        if old := self._decoding.pop(id, None):
            old.cancel()
        if board.picture:
            self._decoding[id] = self._decoder.submit(_small_picture, board.picture)
        else:
            image = QImage(_PIXELS, QImage.Format.Format_RGB32)
            yield from _draw_map(image, board)
            self._set(id, image=image, picture_fault="")


def _fitted(size: QSizeF, mode: Qt.AspectRatioMode) -> QRectF:
    box = QRectF(QPointF(), size.scaled(QSizeF(_PIXELS), mode))
    box.moveCenter(QRectF(QPointF(), QSizeF(_PIXELS)).center())
    return box


def _small_picture(picture: Picture) -> QImage:
    """Runs on a thread. A JPEG is never decoded at its full size."""
    shrink = min(picture.width // _PIXELS.width(), picture.height // _PIXELS.height())
    small = pictures.decode(picture.blob.data, max(shrink, 1))
    image = QImage(_PIXELS, QImage.Format.Format_RGB32)
    image.fill(SURROUND)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        cover = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        painter.drawImage(_fitted(QSizeF(small.size()), cover), small)
    return image


def _draw_map(image: QImage, board: Board) -> Iterator[None]:
    image.fill(SURROUND)
    box = _fitted(QSizeF(board.width, board.height), Qt.AspectRatioMode.KeepAspectRatio)
    scale, ground = box.width() / board.width, MapPainter(board.but(labels=()), Look())
    yield from ground.prepare_floors(scale, (0, 0, board.width, board.height))
    for top in range(0, image.height(), _STRIP):
        with QPainter(image) as painter:
            painter.setClipRect(0, top, image.width(), _STRIP)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(box.topLeft())
            painter.scale(scale, scale)
            first, last = ((y - box.top()) / scale for y in (top, top + _STRIP))
            if last > 0 and first < board.height:
                ground.paint(painter, (0, max(first, 0), board.width, min(last, board.height)))
        yield
