"""Selects map things and tokens, and moves and reshapes them."""

from collections.abc import Sequence
from math import dist
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from atomic_desktop.atomic.rules.loot import chest_at
from atomic_desktop.board.editing.objects import Thing, shifted, things_in
from atomic_desktop.board.editing.segments import bounds_of, rounded
from atomic_desktop.board.editing.selection import kept_on_map, moved
from atomic_desktop.board.editing.shapes import rectangle
from atomic_desktop.board.model.board import Board, Label, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.text import signed
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.battle.build import drawing
from atomic_desktop.ui.battle.build.grips import Corner, Slide, carried, handles, slide_of
from atomic_desktop.ui.battle.build.label_field import LabelField
from atomic_desktop.ui.battle.build.options import ToolOption
from atomic_desktop.ui.battle.build.properties import properties
from atomic_desktop.ui.battle.build.selection import Selection
from atomic_desktop.ui.battle.build.tool import BuildTool, is_free
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.token_menu import token_menu

_MOST_PREVIEWED = 300
"""More things than this are dragged as outlines."""
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class SelectTool(BuildTool):
    id, name, icon, shortcut = "tool.select", "Select", "cursor-default", "V"
    hint = "Click a thing or drag a box; Shift adds. Drag to move it, or drag a dot to reshape it."
    cursor = Qt.CursorShape.ArrowCursor
    leaves_pins = True

    def __init__(self, context: BattleContext, selection: Selection) -> None:
        super().__init__(context)
        self.selection = selection
        self._grip: Corner | Slide | None = None
        self._carried: Sequence[Thing] | None = None
        """The things that a drag moves. With none, and no grip, the drag selects by a box."""

    def options(self) -> Sequence[ToolOption[Any]]:
        return properties(self.selection)

    def press(self, pointer: Pointer) -> None:
        self._grip = self._carried = None
        things = self.selection.things
        corner = min(handles(things), key=lambda point: dist(point, pointer.at), default=None)
        if corner and dist(corner, pointer.at) <= min(self.reach, 0.25):
            self._grip = Corner(things, corner)
        elif self._grab(pointer):
            things = self.selection.things
            self._grip = None if self.context.selection else slide_of(self.board, things)
            self._carried = None if self._grip else carried(self.board, things)
        super().press(pointer)

    def aim(self, start: Pointer, end: Pointer) -> object:
        if self.dragged and self._grip:
            return self._grip.aim(self.board, end.at, self.reach, is_free(end))
        shown = self.dragged and 0 < len(self._carried or ()) <= _MOST_PREVIEWED
        return self._shift(start, end) if shown else None

    def change(self, board: Board, start: Pointer, end: Pointer) -> Board:
        if grip := self._grip:
            free = is_free(end)
            return grip.change(board, grip.aim(board, end.at, self.reach, free), free)[0]
        return moved(board, self._carried or (), self._shift(start, end))[0]

    def finish(self, start: Pointer, end: Pointer) -> None:
        if not self.dragged:
            self._click(start)
        elif grip := self._grip:
            to = grip.aim(self.board, end.at, self.reach, is_free(end))
            self.selection.edit(grip.what, lambda board: grip.change(board, to, is_free(end)))
        elif self._carried is not None:
            self.selection.move(self._carried, self._shift(start, end))
        else:
            self._select_in_box(start, end)

    def double_click(self, pointer: Pointer) -> None:
        thing = self.thing_under(pointer)
        if isinstance(thing, Label):
            LabelField(self.context, thing)
        elif chest := chest_at(self.context.encounter, pointer.space):
            self.context.loot_opened.emit(chest.id)
        else:
            self.press(pointer)

    def context_menu(self, pointer: Pointer) -> None:
        at = self.canvas.mapToGlobal(pointer.screen.toPoint())
        if not self._grab(pointer):
            self._click(pointer)
        if self.context.token_at(pointer.space):
            token_menu(self.context).popup(at)
        else:
            self.context.workspace.menu("edit").popup(at)

    def key(self, event: QKeyEvent) -> bool:
        if self.start or not (self.selection.things or self.context.selection):
            return False
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.selection.delete()
        elif by := _ARROWS.get(event.key()):
            things = carried(self.board, self.selection.things)
            self.selection.move(things, self._clamped(things, by))
        else:
            return False
        return True

    def paint(self, painter: QPainter) -> None:
        start, end, things = self.start, self.pointer, self.selection.things
        if not (start and end and self.dragged):
            drawing.things(painter, things)
            drawing.handles(painter, handles(things))
        elif isinstance(self._grip, Corner):
            drawing.handles(painter, [self._grip.aim(self.board, end.at, self.reach, is_free(end))])
        elif self._carried is not None:
            self._paint_carried(painter, self._shift(start, end), end)
        elif not self._grip:
            drawing.things(painter, things)
            drawing.box(painter, bounds_of([start.at, end.at]))

    def _paint_carried(self, painter: QPainter, by: Point, end: Pointer) -> None:
        drawing.things(painter, shifted(self._carried or (), by))
        places = self.selection.token_places(by)
        painter.setOpacity(0.75)
        for token in self.context.view.tokens:
            if token.id in places:
                size = token.body.size
                draw_token(painter, token, QRectF(*places[token.id], size, size))
        painter.setOpacity(1)
        drawing.tag_above(painter, end.at, f"{signed(round(by[0]))}, {signed(round(by[1]))}")

    def _grab(self, pointer: Pointer) -> bool:
        """Grabs what is under the pointer, and says whether it did. A floor must be selected."""
        token = self.context.token_at(pointer.space)
        thing = None if token else self.thing_under(pointer)
        if token.id in self.context.selection if token else thing in self.selection.things:
            return True
        if _adds(pointer) or (not token and (thing is None or isinstance(thing, Room))):
            return False
        self._click(pointer)
        return True

    def _click(self, pointer: Pointer) -> None:
        token = self.context.token_at(pointer.space)
        tokens = [token.id] if token else []
        things = [] if token else list(filter(None, [self.thing_under(pointer)]))
        if _adds(pointer):
            old_tokens, old_things = self.context.selection, self.selection.things
            tokens = [t for t in (*old_tokens, *tokens) if (t in tokens) != (t in old_tokens)]
            things = [t for t in old_things if t not in things] + [
                t for t in things if t not in old_things
            ]
        self.selection.set(things)
        self.context.select(tokens)

    def _select_in_box(self, start: Pointer, end: Pointer) -> None:
        left, top, right, bottom = box = bounds_of([start.at, end.at])
        tokens = [
            token.id
            for token in self.context.view.tokens
            if left <= token.body.centre[0] <= right and top <= token.body.centre[1] <= bottom
        ]
        things = things_in(self.board, rectangle(box))
        self.selection.set([*self.selection.things, *things] if _adds(start) else things)
        self.context.select([*self.context.selection, *tokens] if _adds(start) else tokens)

    def _shift(self, start: Pointer, end: Pointer) -> Point:
        by = rounded((end.at[0] - start.at[0], end.at[1] - start.at[1]))
        if self.context.selection and not self._carried:
            by = end.space[0] - start.space[0], end.space[1] - start.space[1]
        elif self.context.selection or not is_free(end):
            by = round(by[0]), round(by[1])
        return self._clamped(self._carried or (), by)

    def _clamped(self, things: Sequence[Thing], by: Point) -> Point:
        """As much of the shift as keeps the tokens and the things on the map."""
        board, (dx, dy) = self.board, by
        for token in self.context.selected_tokens:
            x, y, size, _ = token.body
            dx = max(min(dx, board.width - size - x), -x)
            dy = max(min(dy, board.height - size - y), -y)
        return kept_on_map(board, things, (dx, dy))


def _adds(pointer: Pointer) -> bool:
    return pointer.shift or pointer.control
