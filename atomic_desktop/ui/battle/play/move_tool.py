"""Play's usual tool: select, drag, step, open doors and pick things up."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu

from atomic_desktop.atomic.commands.items import PickUp
from atomic_desktop.atomic.commands.move_plan import MovePlan, plan_move, within_move
from atomic_desktop.atomic.commands.movement import Move, Step, ToggleDoor
from atomic_desktop.atomic.commands.party import MoveParty
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.loot import chest_at
from atomic_desktop.atomic.rules.traps.springing import TrapChoice
from atomic_desktop.board.editing.segments import bounds_of, gap, middle
from atomic_desktop.board.model.board import Door
from atomic_desktop.board.model.space_mask import SpaceMask
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.core.text import counted, listed
from atomic_desktop.render.map.extents import Finder
from atomic_desktop.render.paint.colours import BLUE, GOLD, RED
from atomic_desktop.render.paint.screen_marks import PAPER, draw_tag, faded, fill_spaces, pen
from atomic_desktop.ui.battle.canvas.overlays import (
    KNOB,
    box_of,
    draw_ghost,
    draw_knob,
    draw_path,
    rim_of,
    tiles_of,
)
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.token_menu import token_menu

STEP_KEYS: dict[int, Space] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
    Qt.Key.Key_Home: (-1, -1),
    Qt.Key.Key_PageUp: (1, -1),
    Qt.Key.Key_End: (-1, 1),
    Qt.Key.Key_PageDown: (1, 1),
}
_DOOR_REACH = 0.38
_NOWHERE = SpaceMask.of(())
_MOST_TILES = 5000
"""A greater reach is tinted as one shape."""
_USUAL = "Drag to move · Shift-drag places anyone anywhere"


class MoveTool(Tool):
    hint = _USUAL

    def __init__(self, context: BattleContext, edit_sheet: Callable[[int], object]) -> None:
        self._context, self._edit_sheet = context, edit_sheet
        self._from: Pointer | None = None
        self._to: Pointer | None = None
        """The pointer's position, once the press has become a drag."""
        self._held: Token | None = None
        self._again = False
        """The press was on the token that was already selected."""
        self._plan: MovePlan | None = None
        self._door: Door | None = None
        self._doors = Finder[Door]()
        self._reach = _NOWHERE
        self._tiles: list[QRectF] = []
        self._rim: list[QLineF] = []
        self._knobs: list[Point] = []
        self._at_trap: TrapChoice | None = None
        context.session.prompted.connect(self._on_prompted)

    def _on_prompted(self) -> None:
        """Shows the GM where a hidden trap waits. The players go on seeing the path of the drag."""
        context, question = self._context, self._context.session.question
        at_trap = question if isinstance(question, TrapChoice) else None
        if at_trap is self._at_trap:
            return
        self._at_trap = at_trap
        context.canvas.update()
        match context.session.pending.command if at_trap and context.session.pending else None:
            case Move(token=mover, to=goal) | MoveParty(leader=mover, to=goal):
                context.previewed.emit(Move(mover, goal))
            case None:
                context.previewed.emit(None)

    def refresh(self) -> None:
        """Shows where the acting character can still go."""
        self.cancel()
        self._point_at(None)
        encounter = self._context.encounter
        acting = encounter.acting
        flies = acting and "fly" in acting.sheet.move_types
        self.hint = "Drag to move · ] flies up, [ down" if flies else _USUAL
        stops = within_move(encounter, acting) if acting else _NOWHERE
        reach = stops.covered(acting.sheet.size) if acting and len(stops) > 1 else _NOWHERE
        if (runs := list(reach.runs())) != (before := list(self._reach.runs())):
            for ys, firsts, ends in (zip(*each, strict=True) for each in (runs, before) if each):
                self._context.canvas.update_area((min(firsts), min(ys), max(ends), max(ys) + 1))
            spaces = frozenset(reach if len(reach) <= _MOST_TILES else ())
            self._reach, self._tiles, self._rim = reach, tiles_of(spaces), rim_of(spaces)
        self.mark_doors()

    def mark_doors(self) -> None:
        """Marks each shut door beside the actor on its far side, since token rings hide doors."""
        context, actor, knobs = self._context, self._context.actor, []
        if actor and (doors := context.encounter.board.doors):
            centre, reach = actor.body.centre, actor.sheet.size / 2 + _DOOR_REACH
            for door in self._doors.near(doors, bounds_of([centre], reach)):
                line = QLineF(*centre, *middle(door))
                line.setLength(line.length() + _DOOR_REACH - KNOB)
                at = line.x2(), line.y2()
                beside = not door.open and gap(door, centre) <= reach
                if beside and self._door_under(Pointer(at, QPointF())) == door:
                    knobs.append(at)
        if knobs != self._knobs:
            context.canvas.update_area(bounds_of([*knobs, *self._knobs], 1))
            self._knobs = knobs

    def _stack_under(self, pointer: Pointer) -> list[Token]:
        """The tokens that stand or fly under the pointer, from the top."""
        return [token for token in self._context.tokens_at(pointer.space) if token.takes_room]

    def _token_under(self, pointer: Pointer) -> Token | None:
        selected = (t for t in self._stack_under(pointer) if t.id in self._context.selection)
        return next(selected, None) or self._context.token_at(pointer.space)

    def _door_under(self, pointer: Pointer) -> Door | None:
        """The door near the pointer, unless the pointer is on a token."""
        doors = self._context.encounter.board.doors
        if not doors or self._context.token_at(pointer.space):
            return None
        near = self._doors.near(doors, bounds_of([pointer.at], _DOOR_REACH))
        door = min(near, key=lambda each: gap(each, pointer.at), default=None)
        return door if door and gap(door, pointer.at) <= _DOOR_REACH else None

    def _point_at(self, door: Door | None) -> None:
        if door != self._door:
            self._door = door
            self._context.canvas.setCursor(
                Qt.CursorShape.PointingHandCursor if door else self.cursor
            )
            self._context.canvas.update()

    def hover(self, pointer: Pointer) -> None:
        self._point_at(self._door_under(pointer))

    def leave(self) -> None:
        self._point_at(None)

    def press(self, pointer: Pointer) -> None:
        context = self._context
        if context.session.question:
            return
        context.session.cancel()
        token = self._token_under(pointer)
        self._again = bool(token and context.selection == (token.id,))
        if token and pointer.control:
            context.select(
                each
                for each in (*context.selection, token.id)
                if each != token.id or each not in context.selection
            )
            return
        self._from, self._held = pointer, token
        if token and token.id not in context.selection:
            context.select([token.id])

    def double_click(self, pointer: Pointer) -> None:
        if token := self._token_under(pointer):
            self._edit_sheet(token.id)
        else:
            self.press(pointer)

    def context_menu(self, pointer: Pointer) -> None:
        context = self._context
        if token := self._token_under(pointer):
            if token.id not in context.selection:
                context.select([token.id])
            menu = token_menu(context)
        else:
            menu = QMenu(context.canvas)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for fill in context.ground_menu:
                fill(menu, pointer)
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(context.canvas.mapToGlobal(pointer.screen.toPoint()))

    def drag(self, pointer: Pointer) -> None:
        if self._from is None:
            return
        moved = (pointer.screen - self._from.screen).manhattanLength()
        if self._to is None and moved < QApplication.startDragDistance():
            return
        same = self._to and (self._to.space, self._to.shift) == (pointer.space, pointer.shift)
        self._to = pointer
        if self._held and same:
            return
        if self._held:
            goal = self._goal(self._held)
            walks = not pointer.shift and goal != self._held.space
            self._plan = plan_move(self._context.encounter, self._held, goal) if walks else None
            self._context.previewed.emit(Move(self._held.id, goal) if walks else None)
        self._context.canvas.update()

    def _goal(self, token: Token) -> Space:
        assert self._from and self._to
        (x, y), (x0, y0), (x1, y1) = token.space, self._from.space, self._to.space
        return x + x1 - x0, y + y1 - y0

    def _carried(self) -> list[Token]:
        """The tokens that the drag moves: all the selected, with Shift or outside Battle Time."""
        together = (self._to and self._to.shift) or not self._context.encounter.in_battle_time
        # A key can change the selection in the middle of a drag.
        if together and self._held and self._held.id in self._context.selection:
            return self._context.selected_tokens
        return list(filter(None, [self._held]))

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        start, held, context = self._from, self._held, self._context
        goals = {t.id: self._goal(t) for t in self._carried()} if self._to and held else {}
        dragged = self._to is not None
        self.cancel()
        if start is None:
            return
        if not dragged:
            self._click(pointer, held)
        elif held is None:
            band = QRectF(QPointF(*start.at), QPointF(*pointer.at)).normalized()
            inside = [
                t.id for t in context.encounter.tokens.values() if band.intersects(box_of(t.body))
            ]
            context.select([*context.selection, *inside] if pointer.control else inside)
        elif pointer.shift:
            context.session.perform(PlaceTokens(goals))
        elif len(goals) > 1:
            context.session.perform(MoveParty(tuple(goals), held.id, goals[held.id]))
        else:
            context.session.perform(Move(held.id, goals[held.id]))

    def _click(self, pointer: Pointer, token: Token | None) -> None:
        context = self._context
        item = next(
            (each for each in context.encounter.dropped if each.space == pointer.space), None
        )
        if token:
            if self._again and token in (stack := self._stack_under(pointer)):
                token = stack[(stack.index(token) + 1) % len(stack)]
            context.select([token.id])
        elif door := self._door_under(pointer):
            context.session.perform(ToggleDoor(door))
        elif chest := chest_at(context.encounter, pointer.space):
            context.loot_opened.emit(chest.id)
        elif item and context.actor:
            context.session.perform(PickUp(context.actor.id, item.id))
        else:
            context.select([])

    def key(self, event: QKeyEvent) -> bool:
        direction, actor = STEP_KEYS.get(event.key()), self._context.actor
        if not direction or not actor or self._context.session.question:
            return False
        self._context.session.perform(Step(actor.id, direction))
        self._context.canvas.ensure_visible(self._context.encounter.tokens[actor.id].body)
        return True

    def cancel(self) -> bool:
        dragging = self._to is not None
        self._from = self._to = self._held = self._plan = None
        if dragging:
            self._context.previewed.emit(None)
            self._context.canvas.update()
        return dragging

    def paint_under(self, painter: QPainter) -> None:
        if self._reach and not self._tiles:
            fill_spaces(painter, self._reach, BLUE)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(BLUE, 105 if self._plan else 58))
        painter.drawRects(self._tiles)
        # On water, and on a painted map, the tint alone is lost.
        painter.setPen(pen(faded(PAPER, 170), 1.5))
        painter.drawLines(self._rim)

    def paint(self, painter: QPainter) -> None:
        for at in self._knobs:
            draw_knob(painter, at)
        if (trap := self._at_trap) and (token := self._context.encounter.tokens.get(trap.token)):
            draw_ghost(painter, token, trap.space)
        if self._from and self._to and not self._held:
            painter.setPen(pen(GOLD, 1.5, True))
            painter.setBrush(faded(GOLD, 30))
            painter.drawRect(QRectF(QPointF(*self._from.at), QPointF(*self._to.at)))
        elif self._to and self._held:
            self._paint_move(painter, self._held)
        elif door := self._door:
            line = QLineF(*door.a, *door.b)
            painter.setPen(pen(faded(GOLD, 130), 14))
            painter.drawLine(line)
            text = "Shut" if door.open else "Locked" if door.kind == "locked" else "Open"
            draw_tag(painter, (line.center().x(), line.center().y() - 0.7), text)

    def _paint_move(self, painter: QPainter, token: Token) -> None:
        plan, goal = self._plan, self._goal(token)
        colour = RED if plan and plan.refusals else GOLD if plan and plan.hazards else PAPER
        if plan and plan.route:
            draw_path(painter, token.body, plan.route.spaces, colour)
        for each in self._carried():
            draw_ghost(painter, each, self._goal(each))
        if goal != token.space:
            draw_tag(painter, (token.body.at(goal).centre[0], goal[1] - 0.3), _cost(plan), colour)


def _cost(plan: MovePlan | None) -> str:
    if plan is None:
        return "GM’s hand"
    if plan.refusals or plan.route is None:
        return plan.refusals[0].reason
    cost = plan.route.cost
    text = counted(cost, "Space") + (f" · {plan.left - cost} left" if plan.left is not None else "")
    if plan.hazards:
        text += f" · runs into {listed(dict.fromkeys(it.label[:30] for it in plan.hazards))}"
    return f"{text} · jumps {plan.jump}" if plan.jump else text
