"""The map on the GM's screen, which pans and zooms, and hands the left button to a tool."""

from collections.abc import Callable, Iterable
from math import dist

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from atomic_desktop.atomic.views.types import PinView, View
from atomic_desktop.board.editing.segments import gap
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.tokens.pins import pin_box
from atomic_desktop.ui.battle.canvas.overlays import box_of
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.canvas.tool_manager import ToolManager
from atomic_desktop.ui.battle.canvas.viewport import Viewport
from atomic_desktop.ui.widgets.text import tip
from atomic_desktop.ui.widgets.wheel import Wheel, notches

_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_PIN_CORE = 0.2
"""Spaces from a pin's middle within which a click is always the pin's."""
_PANNING = _RIGHT | Qt.MouseButton.MiddleButton
_NOTCH = 1.2


class Canvas(Viewport):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        self.setAccessibleName("Map")
        self.view = View(self.renderer.board)
        self.tools = ToolManager(self)
        self.tools.changed.connect(self._on_tool_changed)
        self.pointer: Pointer | None = None
        self.overlays: list[Callable[[QPainter], None]] = []
        """Painters that draw over the tool. Their unit is one Space."""
        self.pin_tool = Tool()
        """Has the mouse from a press on a pin of the journal until the release."""
        self._on_pin = False
        self._selection: frozenset[int] = frozenset()
        self._preview: Board | None = None
        self._dragging = self._panning = False
        self._pan_from: QPointF | None = None
        self._wheel = Wheel()

    def show_view(self, view: View) -> None:
        if (view.gm, view.picture_only) != (self.view.gm, self.view.picture_only):
            self._repaint(self.renderer.change_look(gm=view.gm, picture_only=view.picture_only))
        self.view = view
        self._show_board()
        self._repaint(self.renderer.show_fog(view.fog))
        self._repaint(self.renderer.show_figures(view, self._selection))

    def show_selection(self, ids: Iterable[int]) -> None:
        self._selection = frozenset(ids)
        self._repaint(self.renderer.show_figures(self.view, self._selection))

    def preview_board(self, board: Board | None) -> None:
        """Draws this board instead of the view's, during a gesture."""
        self._preview, self.renderer.dragged = board, board is not None
        self._show_board()

    @property
    def building(self) -> bool:
        """Whether what matters only in Build is shown, such as lights."""
        return self.renderer.look.building

    @building.setter
    def building(self, building: bool) -> None:
        self._repaint(self.renderer.change_look(building=building))

    def show_grid(self, shown: bool) -> None:
        self._repaint(self.renderer.change_look(grid=shown))

    @property
    def tool(self) -> Tool:
        return self.tools.current

    @property
    def _pointing(self) -> Tool:
        """The tool that has the mouse and paints. A picture has nothing for one to work on."""
        if self._on_pin and self._dragging:
            return self.pin_tool
        return Tool() if self.view.picture_only and not self.tool.on_pictures else self.tool

    def pin_at(self, point: Point) -> PinView | None:
        """The pin that shows there. A token covers any but its own, and a door a pin's rim."""
        x, y = point
        for pin in reversed(self.view.pins):
            near = abs(pin.at[0] - x) < 8 and abs(pin.at[1] - y) < 4
            if near and pin_box(pin, self.scale, open=self.building).contains(x, y):
                covered = any(box_of(each.body).contains(x, y) for each in self.view.tokens)
                if pin.on_token or not (covered or self._is_for_door(point, pin)):
                    return pin
        return None

    def _is_for_door(self, point: Point, pin: PinView) -> bool:
        """A pin grows as the map shrinks, until it lies over the door beside it."""
        if self.building or (away := dist(point, pin.at)) <= _PIN_CORE:
            return False
        return any(gap(door, point) < min(away, 0.5) for door in self.view.board.doors)

    def _is_for_pin(self, pointer: Pointer) -> bool:
        free = self.tool is self.tools.usual and self.tool.leaves_pins
        return free and self.pin_at(pointer.at) is not None

    def _on_tool_changed(self) -> None:
        self.pin_tool.cancel()
        self._dragging = False

    def _repaint(self, region: QRegion) -> None:
        if not region.isEmpty():
            self.update(region)

    def _show_board(self) -> None:
        old, board = self.renderer.board, self._preview or self.view.board
        if board is old:
            return
        self._repaint(self.renderer.show_board(board))
        if not self._preview and (board.width, board.height) != self._framed:
            self._reframe()
        if board.picture is not old.picture and (mipmaps := self.renderer.mipmaps()):
            mipmaps.loaded.connect(self._on_picture_loaded, Qt.ConnectionType.UniqueConnection)
            mipmaps.start()

    def _on_picture_loaded(self) -> None:
        self._repaint(self.renderer.invalidate())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.renderer.paint_map(painter, event.region())
            self._paint_in_spaces(painter, self._pointing.paint_under)
            self.renderer.paint_figures(painter, event.region())
            for paint in (self._pointing.paint, *self.overlays):
                self._paint_in_spaces(painter, paint)
        self._painted()

    def _paint_in_spaces(self, painter: QPainter, paint: Callable[[QPainter], None]) -> None:
        painter.save()
        painter.setTransform(self.renderer.camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            paint(painter)
        finally:
            painter.restore()

    def _point(self, event: QMouseEvent | QWheelEvent) -> Pointer:
        self.pointer = Pointer(self.to_map(event.position()), event.position(), event.modifiers())
        return self.pointer

    def _pass_motion(self, event: QMouseEvent | QWheelEvent) -> None:
        (self._pointing.drag if self._dragging else self._pointing.hover)(self._point(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == _LEFT:
            self._dragging, self._on_pin = True, self._is_for_pin(self._point(event))
            self._pointing.press(self._point(event))
        elif event.button() & _PANNING:
            self._pan_from, self._panning = event.position(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == _LEFT:
            self._dragging, self._on_pin = True, self._is_for_pin(self._point(event))
            self._pointing.double_click(self._point(event))
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is None or not event.buttons() & _PANNING:
            # A menu or a dialog may have taken the release.
            self._dragging &= bool(event.buttons() & _LEFT)
            self._pass_motion(event)
            return
        moved = event.position() - self._pan_from
        if self._panning or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pan_from, self._panning = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan_by(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == _LEFT and self._dragging:
            tool, self._dragging = self._pointing, False
            tool.release(self._point(event))
        elif event.button() & _PANNING and self._pan_from is not None:
            self._pan_from = None
            if self._panning:
                self.setCursor(self.tool.cursor)
            elif event.button() == _RIGHT and not self._dragging:
                pointer = self._point(event)
                (self.pin_tool if self._is_for_pin(pointer) else self._pointing).context_menu(
                    pointer
                )

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.leave()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (step := self._wheel.pan(event)) is not None:
            self.pan_by(step)
        else:
            self.zoom_by(_NOTCH ** notches(event), event.position())
        self._pass_motion(event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self._tooltip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def _tooltip_at(self, screen: QPointF) -> str:
        """The pin and the dropped items under the pointer."""
        pointer, view = Pointer(self.to_map(screen), screen), self.view
        texts = [pin.text] if (pin := self.pin_at(pointer.at)) else []
        return "\n".join(texts + [item.name for item in view.items if item.space == pointer.space])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dragging = False
            if not self.pin_tool.cancel():
                self.tools.escape()
            self.update()
        elif not self.tool.key(event):
            super().keyPressEvent(event)
