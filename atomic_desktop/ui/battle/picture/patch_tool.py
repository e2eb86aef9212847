"""Covers a trap or a secret door that is printed on the picture with a clean part of it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.board.model.board import Patch, Picture
from atomic_desktop.render.cache.mipmaps import mipmaps_of
from atomic_desktop.render.paint import colours
from atomic_desktop.render.paint.screen_marks import draw_tag, pen
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext

_LEAST_DRAG = 5


class PatchTool(Tool):
    hint = (
        "Drag over what to hide, then click a clean part of the picture to cover it with. "
        "Click a patch to remove it. Esc ends."
    )
    cursor = Qt.CursorShape.CrossCursor
    suspends = True

    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._pointer: Pointer | None = None
        self._pressed: Pointer | None = None
        self._secret: QRectF | None = None
        """The area to hide, while the GM chooses its cover."""

    @property
    def _picture(self) -> Picture:
        picture = self._context.encounter.board.picture
        assert picture, "PictureMenu puts the tool away with the picture"
        return picture

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer
        self.hover(pointer)

    def hover(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._context.canvas.update()

    drag = hover

    def leave(self) -> None:
        self._pointer = None
        self._context.canvas.update()

    def release(self, pointer: Pointer) -> None:
        if not self._pressed:
            return
        self.hover(pointer)
        box, self._pressed = self._dragged(pointer), None
        patches = self._picture.patches
        if self._secret is not None:
            secret, source = self._secret, self._source(self._secret, pointer)
            if source != secret:
                self._secret = None
                at, size = (secret.x(), secret.y()), (secret.width(), secret.height())
                patch = Patch(at=at, size=size, source=(source.x(), source.y()))
                self._edit((*patches, patch), "Patch the picture")
        elif box is None and (found := self._patch_at(pointer)):
            self._edit(tuple(each for each in patches if each != found), "Remove a patch")
        else:
            box = QRectF(*pointer.space, 1, 1) if box is None else box
            box = box.intersected(_extent(self._picture))
            self._secret = None if box.isEmpty() else box

    def cancel(self) -> bool:
        busy = self._pressed is not None or self._secret is not None
        self._pointer = self._pressed = self._secret = None
        return busy

    def _edit(self, patches: tuple[Patch, ...], what: str) -> None:
        board = self._context.encounter.board.but(picture=self._picture.but(patches=patches))
        self._context.session.perform(EditBoard(board, what))

    def _dragged(self, pointer: Pointer) -> QRectF | None:
        start = self._pressed
        if not start or (pointer.screen - start.screen).manhattanLength() < _LEAST_DRAG:
            return None
        return QRectF(QPointF(*start.at), QPointF(*pointer.at)).normalized()

    def _patch_at(self, pointer: Pointer) -> Patch | None:
        patches = reversed(self._picture.patches)
        return next((each for each in patches if _box(each).contains(*pointer.at)), None)

    def _source(self, secret: QRectF, pointer: Pointer) -> QRectF:
        """The area to copy: whole Spaces away unless Alt is held, so a printed grid lines up."""
        extent = _extent(self._picture)
        wish = QPointF(*pointer.at) - secret.center()
        least, most = (
            extent.topLeft() - secret.topLeft(),
            extent.bottomRight() - secret.bottomRight(),
        )

        def within(step: float, low: float, high: float) -> float:
            if pointer.alt:
                return max(low, min(step, high))
            return max(int(low - 1e-9), min(round(step), int(high + 1e-9)))

        return secret.translated(
            within(wish.x(), least.x(), most.x()), within(wish.y(), least.y(), most.y())
        )

    def paint_under(self, painter: QPainter) -> None:
        if self._secret is not None and self._pointer:
            shift = self._secret.topLeft() - self._source(self._secret, self._pointer).topLeft()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            whole = _extent(self._picture).translated(shift)
            mipmaps_of(self._picture.blob).draw(painter, whole, self._secret)

    def paint(self, painter: QPainter) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(colours.GOLD, 1.5, dashed=True))
        for patch in self._picture.patches:
            painter.drawRect(_box(patch))
        painter.setPen(pen(colours.GOLD, 2))
        if self._secret is not None:
            painter.drawRect(self._secret)
        if not (pointer := self._pointer):
            return
        if self._secret is not None:
            box = self._source(self._secret, pointer)
            painter.setPen(pen(colours.GREEN, 2, dashed=True))
            text = "Click a clean part to cover it with"
        elif (dragged := self._dragged(pointer)) is not None:
            box, text = dragged, "Hide this"
        elif found := self._patch_at(pointer):
            box, text = _box(found), "Click to remove this patch"
            painter.setPen(pen(colours.RED, 2))
        else:
            box, text = QRectF(*pointer.space, 1, 1), "Click or drag over what to hide"
        painter.drawRect(box)
        draw_tag(painter, (box.center().x(), box.bottom() + 20 / self._context.canvas.scale), text)


def _box(patch: Patch) -> QRectF:
    return QRectF(*patch.at, *patch.size)


def _extent(picture: Picture) -> QRectF:
    size = QSizeF(picture.width, picture.height) / picture.pixels_per_space
    return QRectF(QPointF(*picture.origin), size)
