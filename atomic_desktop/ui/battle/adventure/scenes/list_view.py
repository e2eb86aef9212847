"""The list of scenes. A row that is dragged is followed with plain mouse events."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListView

from atomic_desktop.render.paint.screen_marks import pen
from atomic_desktop.ui.battle.adventure.scenes.rows import SceneDelegate, SceneModel
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.pasted import files_in
from atomic_desktop.ui.widgets.text import with_role

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_OWN_KEYS = (*_STEPS, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Delete, Qt.Key.Key_Escape)


class SceneList(QListView):
    """Its signals give a scene's id."""

    picked = Signal(int)
    confirmed = Signal(int)
    renaming = Signal(int)
    deleted = Signal(int)
    moved = Signal(int, int)
    """With its new row."""
    dismissed = Signal()
    files_dropped = Signal(list, QPoint)

    def __init__(self, model: SceneModel) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Scenes")
        with_role(self, "plain")
        self._model = model
        self._held: tuple[int, QPoint] | None = None
        self._gap: int | None = None
        """The row that the dragged one would go before."""
        self.setModel(model)
        self.setItemDelegate(SceneDelegate(model))
        self.setAcceptDrops(True)
        # A click leaves the keys with the map.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def scene_at(self, point: QPoint) -> int | None:
        index = self.indexAt(point)
        return self._model.ids[index.row()] if index.isValid() else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_drag()
        at = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (scene := self.scene_at(at)) is not None:
            self._held = scene, at

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        scene = self.scene_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and scene is not None:
            self.renaming.emit(scene)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if not self._held or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        far = (at - self._held[1]).manhattanLength() >= QApplication.startDragDistance()
        if far or self._gap is not None:
            rows, height = self._model.rowCount(), self.sizeHintForRow(0)
            self._gap = min(max(round((at.y() + self.verticalOffset()) / height), 0), rows)
            if not 0 <= at.y() < self.viewport().height():
                self.scrollTo(self._model.index(min(self._gap, rows - 1)))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, gap, ids = self._held, self._gap, self._model.ids
        self._end_drag()
        if not held or (scene := held[0]) not in ids:
            return
        if gap is None:
            self.picked.emit(scene)
        else:
            self.moved.emit(scene, gap - 1 if gap > ids.index(scene) else gap)

    def _end_drag(self) -> None:
        self._held = self._gap = None
        self.viewport().unsetCursor()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            y = max(self._gap * self.sizeHintForRow(0) - self.verticalOffset() - 2, 1)
            with QPainter(self.viewport()) as painter:
                painter.setPen(pen(theme.current().accent, 3))
                painter.drawLine(4, y, self.viewport().width() - 6, y)

    def event(self, event: QEvent) -> bool:
        # Del must not remove a token, nor an arrow move one.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.hasFocus() and event.key() in _OWN_KEYS)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ids, row, key = self._model.ids, self.currentIndex().row(), Qt.Key(event.key())
        if not self.hasFocus():
            return
        if step := _STEPS.get(key):
            to = min(max(row + step, 0), len(ids) - 1)
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self.moved.emit(ids[row], to)
            else:
                self.picked.emit(ids[to])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirmed.emit(ids[row])
        elif key == Qt.Key.Key_Delete:
            self.deleted.emit(ids[row])
        elif key == Qt.Key.Key_Escape:
            self.dismissed.emit()

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        # Never a move, which would let the file manager delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(bool(files_in(event.mimeData())))

    dragMoveEvent = dragEnterEvent

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        at = self.viewport().mapToGlobal(event.position().toPoint())
        self.files_dropped.emit(files_in(event.mimeData()), at)
