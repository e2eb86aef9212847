"""Tools that reveal and cover ground."""

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from atomic_desktop.atomic.commands.fog import Outline, PaintFog
from atomic_desktop.board.geometry.room_at import enclosure
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, draw_tag, faded, pen
from atomic_desktop.render.paint.shapes import polygons
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext

_COVER = "#a79cff"
_RADII = (0.5, 1, 1.5, 2.5, 4, 6)


class FogTool(Tool):
    """A tool that marks out a shape, and on release reveals it, or with Ctrl covers it."""

    cursor = Qt.CursorShape.CrossCursor
    name = icon = help = ""

    def __init__(self, context: BattleContext) -> None:
        self.context = context
        self.covers = False
        """Whether a plain gesture covers, and one with Ctrl reveals."""
        self._points: list[Point] = []
        self._pointer: Pointer | None = None
        self._outlines: tuple[Outline, ...] = ()

    @property
    def hint(self) -> str:  # type: ignore[override]
        plain, other = ("cover", "reveals") if self.covers else ("reveal", "covers")
        return f"{self.help.format(plain)} · Ctrl {other} · Esc when done"

    def outlines(self, points: list[Point]) -> tuple[Outline, ...]:
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._outlines = self.outlines(self._points or [pointer.at])
        self.context.canvas.update()

    def press(self, pointer: Pointer) -> None:
        self._points = [pointer.at]
        self.hover(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._points:
            self._points.append(pointer.at)
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._points:
            self.drag(pointer)
            self.context.session.perform(PaintFog(self._outlines, self._reveals(pointer)))
            self._points = []
            self.hover(pointer)

    def leave(self) -> None:
        if not self._points:
            self.cancel()
            self.context.canvas.update()

    def context_menu(self, pointer: Pointer) -> None:
        self.context.canvas.tools.put_away(self)

    def cancel(self) -> bool:
        drawing = bool(self._points)
        self._points, self._outlines, self._pointer = [], (), None
        return drawing

    def _reveals(self, pointer: Pointer) -> bool:
        return pointer.control == self.covers

    def paint(self, painter: QPainter) -> None:
        if pointer := self._pointer:
            reveals = self._reveals(pointer)
            colour = GOLD if reveals else _COVER
            for rings in self._outlines:
                shape = polygons(rings)
                painter.fillPath(shape, faded(colour, 60))
                painter.strokePath(shape, pen(INK, 4))
                painter.strokePath(shape, pen(colour, 2, dashed=not reveals))
            above = pointer.at[0], pointer.at[1] - 26 / self.context.canvas.scale
            draw_tag(painter, above, "Reveal" if reveals else "Cover", colour)


class Brush(FogTool):
    name, icon, help = (
        "Reveal or cover with a brush",
        "brush",
        "Drag to {} · [ and ] change the size",
    )
    _size = 2

    def outlines(self, points: list[Point]) -> tuple[Outline, ...]:
        stroke = shapely.LineString([points[0], *points]).simplify(0.05)
        area = stroke.buffer(_RADII[self._size])
        return (tuple(tuple(ring.coords) for ring in shapely.get_rings(area)),)

    def key(self, event: QKeyEvent) -> bool:
        step = {"[": -1, "]": 1}.get(event.text(), 0)
        self._size = min(max(self._size + step, 0), len(_RADII) - 1)
        if step and self._pointer:
            self.hover(self._pointer)
        return bool(step)


class Rectangle(FogTool):
    name, icon, help = "Reveal or cover a rectangle", "selection-drag", "Drag over the Spaces to {}"

    def outlines(self, points: list[Point]) -> tuple[Outline, ...]:
        (left, right), (top, bottom) = (
            sorted((start // 1, end // 1)) for start, end in zip(points[0], points[-1], strict=True)
        )
        return ((((left, top), (right + 1, top), (right + 1, bottom + 1), (left, bottom + 1)),),)


class WholeRoom(FogTool):
    name, icon, help = "Reveal or cover a room", "floor-plan", "Click in a room to {} it"

    def outlines(self, points: list[Point]) -> tuple[Outline, ...]:
        rings = enclosure(self.context.encounter.board, points[-1])
        return (tuple(tuple(map(tuple, ring.tolist())) for ring in rings),) if rings else ()
