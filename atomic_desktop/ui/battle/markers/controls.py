"""Labelled areas in play: a fire, a trap, a cloud. The tool that places them, and their menu."""

from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from atomic_desktop.atomic.commands.markers import ChangeMarker, RemoveMarker
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import draw_tag, faded, pen
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.markers.card import NEW, MarkerCard
from atomic_desktop.ui.widgets.text import caption


def markers_at(context: BattleContext, space: Space) -> list[Marker]:
    """The markers that cover a Space, the smallest first."""
    here = [each for each in context.encounter.markers if each.holds(Body(*space))]
    return sorted(here, key=lambda each: each.width * each.height)


def offer_reveal(context: BattleContext, menu: QMenu) -> None:
    """Adds Reveal to a token's menu for each hidden marker under it, and Disarm for each trap."""
    spaces = (space for token in context.selected_tokens for space in token.body.spaces)
    for marker in dict.fromkeys(each for space in spaces for each in markers_at(context, space)):
        if marker.hidden:
            _add_reveal(context, menu, marker)
        _add_disarm(context, menu, marker)


def _add_reveal(context: BattleContext, menu: QMenu, marker: Marker) -> None:
    text = f"{'Reveal' if marker.hidden else 'Hide'} {caption(marker.label[:30])}"
    command = ChangeMarker(marker.but(hidden=not marker.hidden))
    menu.addAction(text, lambda: context.session.perform(command))


def _add_disarm(context: BattleContext, menu: QMenu, marker: Marker) -> None:
    if trap := marker.trap:
        text = f"{'Disarm' if trap.armed else 'Reset'} {caption(marker.label[:30])}"
        command = ChangeMarker(marker.but(trap=trap.but(armed=not trap.armed)))
        menu.addAction(text, lambda: context.session.perform(command))


class MarkerTool(Tool):
    hint = "Click or drag out a marker · Drag one to move it, click to change it"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._from: Space | None = None
        self._held: Marker | None = None
        self._outline: Marker | None = None
        self._card: MarkerCard | None = None

    def put_away(self) -> None:
        canvas = self._context.canvas
        if canvas.tool is self:
            canvas.setFocus()
        canvas.tools.put_away(self)

    def edit(self, marker: Marker) -> None:
        self._card = MarkerCard(self._context, marker)
        self._card.finished.connect(self.put_away)
        self._show(marker)

    def carry(self, marker: Marker, by: Space) -> None:
        """Makes the marker follow the pointer until the next click."""
        self._from, self._held = by, marker
        self._show(marker)

    def hover(self, pointer: Pointer) -> None:
        if self._card is None:
            self._show(self._under(pointer) if self._from is None else self._dragged(pointer))

    drag = hover

    def leave(self) -> None:
        if self._card is None and self._from is None:
            self._show(None)

    def press(self, pointer: Pointer) -> None:
        if self._card:
            self._card.keep()
        elif self._from is None:
            marker = self._under(pointer)
            self._from, self._held = self._space(pointer), None if marker.id == NEW else marker

    def release(self, pointer: Pointer) -> None:
        if self._from is None:
            return
        marker, held = self._dragged(pointer), self._held
        self._from = self._held = None
        if held and marker != held:
            self._context.session.perform(ChangeMarker(marker))
        else:
            self.edit(marker)

    def context_menu(self, pointer: Pointer) -> None:
        self.put_away()
        self._context.canvas.tool.context_menu(pointer)

    def cancel(self) -> bool:
        """Esc always goes on to put the tool away."""
        # A label that is half typed stays, for its own Enter or Esc.
        if self._card and not self._card.typed:
            self._card.put_away()
        self._from = self._held = self._card = None
        self._show(None)
        return False

    def paint(self, painter: QPainter) -> None:
        if it := self._outline:
            box = QRectF(*it.space, it.width, it.height)
            painter.setPen(pen(GOLD, 2, True))
            painter.setBrush(faded(GOLD, 45))
            painter.drawRect(box)
            if it.id == NEW and it.width * it.height > 1:
                draw_tag(painter, (box.center().x(), box.center().y()), f"{it.width} × {it.height}")

    def _show(self, outline: Marker | None) -> None:
        if outline != self._outline:
            self._outline = outline
            self._context.canvas.update()

    def _space(self, pointer: Pointer) -> Space:
        (x, y), board = pointer.space, self._context.encounter.board
        return min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)

    def _under(self, pointer: Pointer) -> Marker:
        """The marker under the pointer, or a new one if there is none or Shift is held."""
        space = self._space(pointer)
        here = [] if pointer.shift else markers_at(self._context, space)
        return here[0] if here else Marker(id=NEW, label="", space=space)

    def _dragged(self, pointer: Pointer) -> Marker:
        assert self._from
        (x0, y0), (x1, y1) = self._from, self._space(pointer)
        if held := self._held:
            return held.but(space=(held.space[0] + x1 - x0, held.space[1] + y1 - y0))
        corner, width, height = (min(x0, x1), min(y0, y1)), abs(x1 - x0) + 1, abs(y1 - y0) + 1
        return Marker(id=NEW, label="", space=corner, width=width, height=height)


class Markers(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, self._canvas = context, context.canvas
        self._tool = MarkerTool(context)
        self._action = context.workspace.action(
            "map",
            "tool.marker",
            "Marker",
            partial(self._canvas.tools.toggle, self._tool),
            "L",
            icon="map-marker-radius",
            help="Label a Space or an area, or lay a trap there.",
            checkable=True,
        )
        context.workspace.toolbar.addAction(self._action)
        context.ground_menu.append(self._add_to_menu)
        context.mode_changed.connect(self._on_mode_changed)
        # Undo may take away the marker that is in hand.
        context.changed.connect(lambda: self._tool.put_away())
        self._canvas.tools.changed.connect(self._on_tool_changed)
        self._on_mode_changed()

    def _on_tool_changed(self) -> None:
        self._action.setChecked(self._canvas.tool is self._tool)

    def _on_mode_changed(self) -> None:
        """Gives the action its key in Play only: in Build the letters choose drawing tools."""
        self._action.setShortcut("L" if self._context.mode == "play" else "")

    def _add_to_menu(self, menu: QMenu, pointer: Pointer) -> None:
        perform, (x, y) = self._context.session.perform, pointer.space
        for marker in markers_at(self._context, pointer.space):
            _add_reveal(self._context, menu, marker)
            _add_disarm(self._context, menu, marker)
            name = caption(marker.label[:30])
            for text, run in (
                (f"Change {name}…", partial(self._edit, marker)),
                (f"Move {name}", partial(self._carry, marker, pointer.space)),
                (f"Remove {name}", partial(perform, RemoveMarker(marker.id))),
            ):
                menu.addAction(text).triggered.connect(lambda _=False, run=run: run())
            menu.addSeparator()
        board = self._context.encounter.board
        if 0 <= x < board.width and 0 <= y < board.height:
            new = Marker(id=NEW, label="", space=(x, y))
            menu.addAction(self._action.icon(), "Place a marker here…", lambda: self._edit(new))

    def _edit(self, marker: Marker) -> None:
        self._canvas.tools.take_up(self._tool)
        self._tool.edit(marker)

    def _carry(self, marker: Marker, by: Space) -> None:
        self._canvas.tools.take_up(self._tool)
        self._tool.carry(marker, by)
