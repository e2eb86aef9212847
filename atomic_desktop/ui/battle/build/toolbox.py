"""The tools of Build mode and their palette, which are made when Build is first entered."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.battle.build import paint_tools, room_tools, thing_tools, wall_tools
from atomic_desktop.ui.battle.build.chest_tool import ChestTool
from atomic_desktop.ui.battle.build.palette import Palette
from atomic_desktop.ui.battle.build.ruler import Ruler
from atomic_desktop.ui.battle.build.select_tool import SelectTool
from atomic_desktop.ui.battle.build.selection import Selection
from atomic_desktop.ui.battle.build.tool import BuildTool
from atomic_desktop.ui.battle.context import BattleContext


class Toolbox(QObject):
    def __init__(
        self, context: BattleContext, menu: str, ruler: Ruler, measure: QAction, footer: QWidget
    ) -> None:
        super().__init__(context)
        self._context, self._canvas = context, context.canvas
        self.selection = Selection(context)
        self.select = SelectTool(context, self.selection)
        self._room = room = room_tools.RoomTool(context)
        self._tool: BuildTool | None = None
        """The last one chosen for this encounter."""
        tools = [
            self.select,
            thing_tools.EraseTool(context),
            ruler,
            room,
            room_tools.CorridorTool(context, room.floor),
            room_tools.RoundTool(context, room.floor),
            room_tools.CaveTool(context),
            wall_tools.WallTool(context),
            wall_tools.DoorTool(context),
            wall_tools.WindowTool(context),
            thing_tools.PropTool(context),
            paint_tools.FloorTool(context),
            paint_tools.GroundTool(context),
            paint_tools.HeightTool(context),
            paint_tools.ChasmTool(context),
            thing_tools.LabelTool(context),
            thing_tools.NoteTool(context),
            thing_tools.LightTool(context),
            ChestTool(context),
        ]
        self._actions = {
            tool: context.workspace.action(
                menu,
                tool.id,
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
        context.session.switched.connect(self._on_switched)
        context.selected.connect(self._show_selection)
        self.selection.changed.connect(self._show_selection)
        self._canvas.tools.changed.connect(self._show_tool)
        self._canvas.tools.escaped.connect(self._on_escaped)

    def choose(self, tool: BuildTool) -> None:
        self._tool = tool
        self._canvas.tools.set_usual(tool)
        self._canvas.setFocus()
        self._show_tool()

    def set_open(self, building: bool) -> None:
        for action in self._actions.values():
            action.setEnabled(building)
        if building:
            self._tool = self._tool or self._first_tool()
            self._canvas.tools.set_usual(self._tool)
        self._show_tool()

    def _first_tool(self) -> BuildTool:
        encounter = self._context.session.state
        board = encounter.board
        blank = not (encounter.tokens or board.rooms or board.walls or board.picture)
        return self._room if blank else self.select

    def _on_switched(self) -> None:
        self.selection.set([])
        self._tool = None
        self.set_open(self._context.mode == "build")

    def _on_escaped(self) -> None:
        if self._canvas.tool is self.select:
            self.selection.clear()
        elif self._canvas.tool in self._actions:
            self.choose(self.select)

    def _show_tool(self) -> None:
        current = self._canvas.tool
        for tool, action in self._actions.items():
            action.setChecked(tool is current)
        if current is not self.select or self._context.mode != "build":
            self.selection.set([])
        if self._context.mode == "build":
            options = self._tool.options() if self._tool and current is self._tool else ()
            self.palette.show_options(options, current.hint)

    def _show_selection(self) -> None:
        if self._canvas.tool is self.select:
            self.palette.show_options(self.select.options(), self.select.hint)
