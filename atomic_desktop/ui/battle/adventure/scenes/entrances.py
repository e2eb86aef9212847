"""Entrances on the GM's map: how they are drawn, dragged and clicked."""

from itertools import product, takewhile
from math import ceil, floor
from operator import itemgetter

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu

from atomic_desktop.atomic.commands.adventure.entrances import AddEntrance, ChangeEntrance
from atomic_desktop.atomic.model.scene import Entrance
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.render.paint.colours import BLUE, GOLD
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, draw_tag, faded, pen, tag_box
from atomic_desktop.ui.battle.adventure.scenes.entrance_menu import EntranceMenu, entrance_name
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.adventure.scenes.travel import PartyTravel
from atomic_desktop.ui.battle.build.select_tool import SelectTool
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.move_tool import MoveTool
from atomic_desktop.ui.widgets.text import shortened

_TAG_RISE = 12
"""Pixels from the edge of an entrance's Space to the middle of its tag."""


def _draw_mark(painter: QPainter, space: Space, colour: str, *, filled: bool = True) -> None:
    box = QRectF(*space, 1, 1).adjusted(0.05, 0.05, -0.05, -0.05)
    painter.setPen(pen(colour, 2))
    painter.setBrush(faded(INK, 170 if filled else 0))
    painter.drawRoundedRect(box, 0.14, 0.14)
    if filled:
        draw_icon(painter, "location-enter", box.adjusted(0.13, 0.13, -0.13, -0.13), colour)


class Entrances(QObject):
    def __init__(self, context: BattleContext, travel: PartyTravel) -> None:
        super().__init__(context)
        self._context, self._canvas, self._travel = context, context.canvas, travel
        self.menu = EntranceMenu(context, travel)
        self._lit: int | None = None
        """The exit whose tag is under the pointer."""
        self._drawn: object = None
        self._canvas.overlays.append(self._paint)
        self._canvas.installEventFilter(self)
        context.ground_menu.append(self._add_to_menu)
        context.changed.connect(self._on_changed)
        context.mode_changed.connect(self._on_changed)
        self._on_changed()

    def place(self) -> None:
        """Lets the GM point at the place for a new entrance."""
        if self._context.view.picture_only:
            self._context.noticed.emit("A picture needs no entrance")
        else:
            self._context.session.cancel()
            self._canvas.tools.take_up(EntranceTool(self._context, self, None))

    def clicked(self, entrance: Entrance, pointer: Pointer) -> None:
        """An exit's tag leads on. In a battle or in Build a stray click must not move the party."""
        context, link = self._context, entrance.leads_to
        if not link or not self.tag_of(entrance).contains(pointer.screen):
            self.open_menu(entrance, pointer.screen)
        elif not context.encounter.party_is_here or context.mode == "build":
            self._travel.look_at(link.scene)
        elif context.encounter.in_battle_time:
            self.open_menu(entrance, pointer.screen)
        else:
            self._travel.leave_by(entrance.id)

    def open_menu(self, entrance: Entrance, screen: QPointF) -> None:
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menu.fill(menu, entrance)
        menu.popup(self._canvas.mapToGlobal(screen.toPoint()))

    def tag_of(self, entrance: Entrance) -> QRectF:
        """In the canvas's pixels."""
        return tag_box(self._canvas.to_screen(self._tag_at(entrance)), self._text(entrance))

    @property
    def _shown(self) -> tuple[Entrance, ...]:
        return () if self._context.view.picture_only else self._context.encounter.entrances

    def _has_tag(self, entrance: Entrance) -> bool:
        """In a battle a tag would cover names and markers, so only an exit keeps its own."""
        fighting = self._context.mode == "play" and self._context.encounter.in_battle_time
        return bool(entrance.leads_to) or not fighting

    def _tag_at(self, entrance: Entrance) -> Point:
        used: set[Space] = set()
        for earlier in takewhile(lambda it: it.id != entrance.id, self._shown):
            if self._has_tag(earlier) and abs(earlier.space[1] - entrance.space[1]) <= 4:
                used |= self._place_tag(earlier, used)[1]
        return self._place_tag(entrance, used)[0]

    def _place_tag(self, entrance: Entrance, used: set[Space]) -> tuple[Point, set[Space]]:
        """The place that hides the fewest tokens, names and `used` Spaces, and its own Spaces."""
        (x, y), scale, taken = entrance.space, self._canvas.scale, self._context.token_at
        half = tag_box(QPointF(), self._text(entrance)).width() / 2 / scale
        aside, rise = max(half - 0.5, 0), _TAG_RISE / scale
        rows = {y - 1: y - rise, y + 1: y + 1 + rise, y - 2: y - 1 - rise, y + 2: y + 2 + rise}
        places: list[tuple[int, Point, set[Space]]] = []
        for row, middle in product(rows, (x + 0.5, x + 0.5 - aside, x + 0.5 + aside)):
            spaces = {(at, row) for at in range(floor(middle - half), ceil(middle + half))}
            # A name hangs in the Space below its token.
            hidden = sum(2 * bool(taken(it)) + bool(taken((it[0], row - 1))) for it in spaces)
            places.append((hidden + 2 * len(spaces & used), (middle, rows[row]), spaces))
            if not places[-1][0]:
                break
        return min(places, key=itemgetter(0))[1:]

    def _text(self, entrance: Entrance) -> str:
        state = self._context.encounter
        if not (link := entrance.leads_to):
            return shortened(entrance_name(state.entrances, entrance), 160)
        name, title = shortened(entrance.name, 120), shortened(scene_title(state, link.scene), 160)
        return f"{name} → {title}".strip()

    def _under(self, screen: QPointF) -> Entrance | None:
        """The entrance that a click would reach. Any other tool, and a token, come first."""
        context, tools = self._context, self._canvas.tools
        if not isinstance(tools.current, MoveTool | SelectTool) or context.session.question:
            return None
        space = Pointer(self._canvas.to_map(screen), screen).space
        for entrance in reversed(self._shown):
            on_tag = self._has_tag(entrance) and self.tag_of(entrance).contains(screen)
            if (entrance.space == space or on_tag) and not context.token_at(space):
                return entrance
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not self._shown:
            return False
        at, kind = event.position(), event.type()
        entrance = self._under(at)
        if kind == QEvent.Type.MouseMove:
            self._light(entrance.id if entrance and not event.buttons() else None)
        elif entrance and kind == QEvent.Type.MouseButtonPress:
            if event.button() == Qt.MouseButton.RightButton:
                self.open_menu(entrance, at)
                return True
            if event.button() == Qt.MouseButton.LeftButton:
                # The canvas goes on to hand this press to the tool.
                self._canvas.tools.take_up(EntranceTool(self._context, self, entrance))
        return False

    def _light(self, entrance: int | None) -> None:
        if entrance != self._lit:
            self._lit, hand = entrance, Qt.CursorShape.PointingHandCursor
            self._canvas.setCursor(hand if entrance else self._canvas.tool.cursor)
            self._canvas.update()

    def _add_to_menu(self, menu: QMenu, pointer: Pointer) -> None:
        state, (x, y) = self._context.encounter, pointer.space
        if len(state.scenes) > 1 and 0 <= x < state.board.width and 0 <= y < state.board.height:
            add = AddEntrance(pointer.space)
            menu.addAction("Place an entrance here", lambda: self._context.session.perform(add))

    def _on_changed(self) -> None:
        tools, taken = self._canvas.tools, self._context.token_at
        if isinstance(tools.current, EntranceTool):
            tools.put_away(tools.current)  # Undo may have taken away the entrance in hand.
        drawn = [
            (it, self._has_tag(it) and (self._text(it), self._tag_at(it)), not taken(it.space))
            for it in self._shown
        ]
        if drawn != self._drawn:
            self._drawn = drawn
            self._canvas.update()

    def _paint(self, painter: QPainter) -> None:
        for entrance in self._shown:
            colour = GOLD if entrance.id == self._lit else BLUE
            free = self._context.token_at(entrance.space) is None
            _draw_mark(painter, entrance.space, colour, filled=free)
            if self._has_tag(entrance):
                draw_tag(painter, self._tag_at(entrance), self._text(entrance), colour)


class EntranceTool(Tool):
    """One gesture: it places a new entrance, or clicks or drags `held`."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, context: BattleContext, owner: Entrances, held: Entrance | None) -> None:
        self._context, self._owner, self._held = context, owner, held
        self._from: Pointer | None = None
        self._to: Space | None = None
        self.hint = "Drag to move the entrance" if held else "Click where the entrance is"

    def hover(self, pointer: Pointer) -> None:
        self._to = pointer.space
        self._context.canvas.update()

    def press(self, pointer: Pointer) -> None:
        self._from = pointer

    def drag(self, pointer: Pointer) -> None:
        moved = (pointer.screen - (self._from or pointer).screen).manhattanLength()
        if self._to or moved >= QApplication.startDragDistance():
            self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        context, held = self._context, self._held
        context.canvas.tools.put_away(self)
        if held and self._to:
            context.session.perform(ChangeEntrance(held.id, pointer.space))
        elif held:
            self._owner.clicked(held, pointer)
        else:
            context.session.perform(AddEntrance(pointer.space))

    def paint(self, painter: QPainter) -> None:
        if self._to:
            _draw_mark(painter, self._to, GOLD)
