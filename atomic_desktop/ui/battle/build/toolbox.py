"""The tools of Build mode and their palette. None of it is loaded until Build is first entered."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.battle.build import paint_tools, room_tools, thing_tools, wall_tools
from atomic_desktop.ui.battle.build.palette import Palette
from atomic_desktop.ui.battle.build.ruler import Ruler
from atomic_desktop.ui.battle.build.select_tool import SelectTool
from atomic_desktop.ui.battle.build.selection import Selection
from atomic_desktop.ui.battle.build.tool import BuildTool
from atomic_desktop.ui.battle.context import Table


class Toolbox(QObject):
    def __init__(
        self, table: Table, menu: str, ruler: Ruler, measure: QAction, footer: QWidget
    ) -> None:
        super().__init__(table)
        self._table, self._canvas = table, table.canvas
        self.selection = Selection(table)
        self.select = SelectTool(table, self.selection)
        room, board = room_tools.RoomTool(table), table.encounter.board
        blank = not (table.encounter.tokens or board.rooms or board.walls or board.picture)
        self._tool: BuildTool = room if blank else self.select
        tools = [
            self.select,
            thing_tools.EraseTool(table),
            ruler,
            room,
            room_tools.CorridorTool(table, room.floor),
            room_tools.RoundTool(table, room.floor),
            room_tools.CaveTool(table),
            wall_tools.WallTool(table),
            wall_tools.DoorTool(table),
            wall_tools.WindowTool(table),
            thing_tools.PropTool(table),
            paint_tools.FloorTool(table),
            paint_tools.GroundTool(table),
            paint_tools.HeightTool(table),
            paint_tools.ChasmTool(table),
            thing_tools.LabelTool(table),
            thing_tools.NoteTool(table),
            thing_tools.LightTool(table),
        ]
        self._actions = {
            tool: table.workspace.action(
                menu,
                tool.name,
                partial(self.choose, tool),
                tool.shortcut,
                help=tool.hint,
                checkable=True,
            )
            for tool in tools
            if tool is not ruler
        }
        self.palette = Palette({tool: self._actions.get(tool, measure) for tool in tools}, footer)
        table.selected.connect(self._show_selection)
        self.selection.changed.connect(self._show_selection)
        self._canvas.tool_changed.connect(self._show_tool)

    def choose(self, tool: BuildTool) -> None:
        self._tool = tool
        self._canvas.set_tool(tool)
        self._canvas.setFocus()
        self._show_tool()

    def set_open(self, building: bool) -> None:
        for action in self._actions.values():
            action.setEnabled(building)
        if building:
            self._canvas.set_tool(self._tool)
        self._show_tool()

    def escape(self) -> None:
        if self._canvas.tool is self.select:
            self.selection.clear()
        elif isinstance(self._canvas.tool, BuildTool):
            self.choose(self.select)

    def _show_tool(self) -> None:
        current = self._canvas.tool
        for tool, action in self._actions.items():
            action.setChecked(tool is current)
        if current is not self.select or self._table.mode != "build":
            self.selection.set([])
        if self._table.mode == "build":
            self.palette.show_tool(current)

    def _show_selection(self) -> None:
        if self._canvas.tool is self.select:
            self.palette.show_tool(self.select)
