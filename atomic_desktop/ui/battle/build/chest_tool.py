"""The Build tool that places, moves and opens chests."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.commands.adventure.chests import ChangeChest, PlaceChest
from atomic_desktop.atomic.rules.loot import chest_at
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import faded, pen
from atomic_desktop.ui.battle.build.tool import BuildTool
from atomic_desktop.ui.battle.canvas.tool import Pointer


class ChestTool(BuildTool):
    id, name, icon, shortcut = "tool.chest", "Chest", "treasure-chest", "S"
    hint = "Click to place a chest and fill it. Click one to open it, or drag it."

    def finish(self, start: Pointer, end: Pointer) -> None:
        context = self.context
        chest = chest_at(context.encounter, start.space)
        if chest and end.space != start.space:
            context.session.perform(ChangeChest(chest.id, end.space))
        elif chest or context.session.perform(PlaceChest(end.space)):
            context.loot_opened.emit((chest or context.encounter.chests[-1]).id)

    def mark(self, painter: QPainter, start: Pointer | None, end: Pointer) -> None:
        painter.setPen(pen(GOLD, 2, True))
        painter.setBrush(faded(GOLD, 45))
        painter.drawRect(QRectF(*end.space, 1, 1))
