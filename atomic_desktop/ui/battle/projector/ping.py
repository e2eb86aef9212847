"""Ways to point at the map that work with or without the players' screen."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.tokens.coordinates import draw_coordinates
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.projector.line_test_tool import LineTester
from atomic_desktop.ui.players.pings import Ping, draw_ping, ping_box

_PING_PIXELS = 56


class PointerActions(QObject):
    pinged = Signal(object)

    def __init__(self, context: BattleContext, menu: str) -> None:
        super().__init__(context)
        self._context, action = context, context.workspace.action
        self._ping: Ping | None = None
        self._pinged_at: Point = 0, 0
        self._tester: LineTester | None = None
        self._pings = action(
            menu, "ping", "Ping at the pointer", self._ping_pointer, "J",
            help="Rings spread from there on both screens.",
        )  # fmt: skip
        self._tests = action(
            menu, "tool.line_test", "Test a line", self._toggle_tester, "Y", icon="vector-line",
            checkable=True,
            help="Any Space against any other. It changes nothing, and only you see it.",
        )  # fmt: skip
        self._shows = action(
            menu, "show_line", "Show the line to the players", self._show_line, "Shift+Y",
            help="The line that you are testing, until you test another. Again takes it back.",
        )  # fmt: skip
        self._shows.setAutoRepeat(False)
        self.coordinates = action(
            menu, "grid_coordinates", "Grid coordinates", context.canvas.update, checkable=True,
            help="Letters across and numbers down, on both screens.",
        )  # fmt: skip
        context.workspace.toolbar.addAction(self._tests)
        context.ground_menu.append(self._add_to_menu)
        context.canvas.overlays.append(self._paint)
        context.canvas.tools.changed.connect(self._show_tool)
        context.changed.connect(self._on_changed)
        context.session.leaving.connect(self._on_leaving)
        context.mode_changed.connect(self._show_tool)
        self._show_tool()

    def ping(self, at: Point) -> None:
        if self._ping is None:
            self._ping = Ping(self)
            self._ping.changed.connect(self._repaint_ping)
        self._ping.end()
        self._pinged_at = at
        self._ping.start(at)
        self.pinged.emit(at)

    @property
    def _testing(self) -> LineTester | None:
        return self._tester if self._context.canvas.tool is self._tester else None

    def _ping_pointer(self) -> None:
        canvas = self._context.canvas
        if canvas.pointer:
            self.ping(canvas.to_map(canvas.pointer.screen))

    def _add_to_menu(self, menu: QMenu, pointer: Pointer) -> None:
        def test() -> None:
            self._toggle_tester()
            self._context.canvas.tool.press(pointer)

        menu.addAction("Ping here\tJ", lambda: self.ping(pointer.at))
        menu.addAction("Test a line from here\tY", test)

    def _toggle_tester(self) -> None:
        context = self._context
        if self._testing:
            context.canvas.tools.put_away(self._tester)
            return
        context.session.cancel()
        context.canvas.tools.dismiss()
        self._tester = LineTester(context)
        context.canvas.tools.take_up(self._tester)

    def _show_line(self) -> None:
        if self._testing:
            self._testing.toggle_shown()

    def _on_changed(self) -> None:
        if self._testing:
            self._testing.refresh()

    def _show_tool(self) -> None:
        self._tests.setChecked(self._testing is not None)
        self._shows.setEnabled(self._testing is not None)
        for action in (self._pings, self._tests):
            action.setEnabled(self._context.mode == "play")

    def _on_leaving(self) -> None:
        self._tester = None
        if self._ping:
            self._ping.end()

    def _repaint_ping(self) -> None:
        (x, y), reach = self._pinged_at, _PING_PIXELS / self._context.canvas.scale
        self._context.canvas.update_area((x - reach, y - reach, x + reach, y + reach))

    def _paint(self, painter: QPainter) -> None:
        canvas = self._context.canvas
        if self._ping and self._ping.at:
            box = ping_box(QPointF(*self._ping.at), _PING_PIXELS / canvas.scale)
            draw_ping(painter, box, self._ping.phase)
        if self.coordinates.isChecked():
            spaces, board = painter.worldTransform(), canvas.view.board
            painter.resetTransform()
            draw_coordinates(
                painter, QRectF(canvas.rect()), spaces, (board.width, board.height), 12
            )
