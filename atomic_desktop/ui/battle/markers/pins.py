"""What the mouse does on a pin of the journal, and the field in which a note is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QMenu

from atomic_desktop.atomic.commands.adventure.journal import (
    AddPage,
    EditPage,
    PinPage,
    RemovePages,
    UnpinPage,
)
from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.atomic.views.types import PinView
from atomic_desktop.board.editing.snapping import on_map
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.markdown import as_paragraphs, plain_lines
from atomic_desktop.render.tokens.pins import draw_page_pin
from atomic_desktop.ui.battle.canvas.map_field import MapField
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext


def write_note(context: BattleContext, at: Point, page: Page | None = None) -> None:
    """Types a new note on the map, or changes one. A page that is more than a note opens."""
    old = "\n".join(plain_lines(page.text)) if page else ""
    if page and (page.title or as_paragraphs(old) != page.text):
        context.page_wanted.emit(page.id)
        return

    def keep(text: str) -> None:
        if page is None:
            context.session.perform(AddPage(text=as_paragraphs(text), at=at))
        elif text:
            context.session.perform(EditPage(page.id, text=as_paragraphs(text)))
        else:
            context.session.perform(RemovePages((page.id,)))

    MapField(context.canvas, at, old, keep, noun="note", hint="A note for you alone", width=360)


class PinMouse(Tool):
    """Has the mouse from a press on a pin until the release: a click opens, and a drag moves."""

    def __init__(self, context: BattleContext) -> None:
        self._context, self._canvas = context, context.canvas
        self._held: tuple[PinView, Pointer] | None = None
        self._to: Point | None = None
        self._canvas.pin_tool = self
        self._canvas.overlays.append(self.paint)
        context.ground_menu.append(self._offer_note)

    def press(self, pointer: Pointer) -> None:
        pin = self._canvas.pin_at(pointer.at)
        self._held, self._to = (pin, pointer) if pin else None, None

    def drag(self, pointer: Pointer) -> None:
        if self._held is None:
            return
        pin, start = self._held
        far = (pointer.screen - start.screen).manhattanLength() >= QApplication.startDragDistance()
        if far or self._to:
            x, y = (pin.at[axis] + pointer.at[axis] - start.at[axis] for axis in (0, 1))
            self._to = on_map(self._context.encounter.board, (round(x, 2), round(y, 2)))
            self._canvas.update()

    def release(self, pointer: Pointer) -> None:
        held, to, context = self._held, self._to, self._context
        self.cancel()
        if held and to:
            room = any(pin.room for pin in context.encounter.pins if pin.page == held[0].page)
            context.session.perform(PinPage(held[0].page, to, room=room))
        elif held:
            context.page_wanted.emit(held[0].page)

    def cancel(self) -> bool:
        busy, self._held, self._to = self._held is not None, None, None
        self._canvas.update()
        return busy

    def context_menu(self, pointer: Pointer) -> None:
        if (pin := self._canvas.pin_at(pointer.at)) is None:
            return
        context, menu = self._context, QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        perform, noun = context.session.perform, "note" if pin.note else "page"
        menu.addAction(f"Open the {noun}", lambda: context.page_wanted.emit(pin.page))
        menu.addAction("Unpin it", lambda: perform(UnpinPage(pin.page)))
        menu.addAction(f"Delete the {noun}", lambda: perform(RemovePages((pin.page,))))
        menu.popup(self._canvas.mapToGlobal(pointer.screen.toPoint()))

    def paint(self, painter: QPainter) -> None:
        if self._held and self._to:
            pin = self._held[0]
            painter.setOpacity(0.75)
            painter.translate(self._to[0] - pin.at[0], self._to[1] - pin.at[1])
            draw_page_pin(painter, pin, self._canvas.scale, open=self._canvas.building)

    def _offer_note(self, menu: QMenu, pointer: Pointer) -> None:
        if on_map(self._context.encounter.board, pointer.at) == pointer.at:
            at = pointer.space[0] + 0.5, pointer.space[1] + 0.5
            menu.addAction("Write a note here…", lambda: write_note(self._context, at))
