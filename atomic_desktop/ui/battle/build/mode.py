"""Build mode: its tools, its dock and its menu entries."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from atomic_desktop.board.model import Material
from atomic_desktop.ui.battle.build import paint_tools, room_tools, thing_tools, wall_tools
from atomic_desktop.ui.battle.build.options import material_name, swatch
from atomic_desktop.ui.battle.build.palette import Palette
from atomic_desktop.ui.battle.build.ruler import Ruler
from atomic_desktop.ui.battle.build.select_tool import SelectTool
from atomic_desktop.ui.battle.build.selection import MIME_TYPE, Selection
from atomic_desktop.ui.battle.build.tool import BuildTool, Edit
from atomic_desktop.ui.battle.table import Table
from atomic_desktop.ui.battle.tools.base import Tool
from atomic_desktop.ui.widgets import button, row

_BACKDROP = "Map/Ground outside rooms"


class BuildMode(QObject):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table, self._canvas, self._workspace = table, table.canvas, table.workspace
        self.selection = Selection(table)
        self.select = SelectTool(table, self.selection)
        self.ruler = Ruler(table)
        self._tool: BuildTool
        self._palette: Palette | None = None
        self.dock = self._workspace.dock("Tools", QWidget(), Qt.DockWidgetArea.LeftDockWidgetArea)
        self._add_tools()
        self._add_edit_entries()
        self._add_map_entries()
        table.mode_changed.connect(self._show_mode)
        table.selected.connect(self._show_selection)
        self.selection.changed.connect(self._show_selection)
        self._canvas.tool_changed.connect(self._show_tool)
        self._canvas.escaped.connect(self._escape)
        self._canvas.installEventFilter(self)
        self._show_mode()

    def choose(self, tool: BuildTool) -> None:
        if tool is self.ruler:
            self.ruler.toggle()
        else:
            self._tool = tool
            self._canvas.set_tool(tool)
        self._canvas.setFocus()
        self._show_tool()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Del and Ctrl+D belong to the Token menu, except while map things are selected."""
        if isinstance(event, QKeyEvent) and self.selection.things:
            keys = QKeySequence(event.keyCombination()).toString()
            if action := self._borrowed_keys.get(keys):
                if event.type() == QEvent.Type.KeyPress:
                    action.trigger()
                event.accept()
                return True
        return False

    def _add_tools(self) -> None:
        table, board = self._table, self._table.encounter.board
        room = room_tools.RoomTool(table)
        blank = not (table.encounter.tokens or board.rooms or board.walls or board.picture)
        self._tool = room if blank else self.select
        tools = [
            self.select,
            thing_tools.EraseTool(table),
            self.ruler,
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
        self._actions: dict[BuildTool, QAction] = {
            tool: self._workspace.action(
                "Map" if tool is self.ruler else "Map/Tools",
                tool.name,
                partial(self.choose, tool),
                tool.shortcut,
                help=tool.hint,
                icon=tool.icon if tool is self.ruler else "",
                checkable=True,
            )
            for tool in tools
        }
        self._workspace.toolbar.addAction(self._actions[self.ruler])

    def _add_edit_entries(self) -> None:
        selection = self.selection

        def entry(text: str, run: Callable[[], object], help: str, *keys: str) -> QAction:
            return self._workspace.action("Edit", text, run, *keys, help=help)

        cut = entry("Cut", selection.cut, "Copy the selected map things and delete them", "Ctrl+X")
        copy = entry("Copy", selection.copy, "Copy the selected map things", "Ctrl+C")
        entry("Paste", self._paste, "Paste map things at the pointer, or a picture", "Ctrl+V")
        self._borrowed_keys = {
            "Ctrl+D": entry("Duplicate things", selection.duplicate, "Put a copy beside them"),
            "Del": entry("Delete things", selection.delete, "Delete what is selected"),
        }
        for keys, action in self._borrowed_keys.items():
            action.setText(f"{action.text().split()[0]}\t{keys}")
        self._need_things = [cut, copy, *self._borrowed_keys.values()]
        self._all = entry("Select all", self._select_all, "Select all of the map", "Ctrl+A")

    def _add_map_entries(self) -> None:
        self._workspace.action(
            "Map", "Resize map…", self._ask_size, help="Add Spaces to any side, or crop it"
        )
        self._backdrops = {
            material: self._workspace.action(
                _BACKDROP,
                material_name(material) if material else "Bare grid",
                partial(self._set_backdrop, material),
                help="The floor wherever there is no room",
                checkable=True,
            )
            for material in Material
        }
        group = QActionGroup(self)
        for action in self._backdrops.values():
            group.addAction(action)
        self._workspace.menu(_BACKDROP).aboutToShow.connect(self._show_backdrops)

    def _show_mode(self) -> None:
        building = self._table.mode == "build"
        if building and self._palette is None:
            self._palette = Palette(self._actions, self._footer())
            self.dock.setWidget(self._palette)
        self.dock.setVisible(building)
        self.dock.toggleViewAction().setVisible(building)
        self._canvas.building = building
        for tool, action in self._actions.items():
            action.setEnabled(building or tool is self.ruler)
        self._all.setEnabled(building)
        if building:
            self._canvas.set_tool(self._tool)
        elif isinstance(self._canvas.tool, BuildTool):
            self._canvas.set_tool(Tool())
        self._show_tool()
        self._show_selection()
        self._canvas.update()

    def _footer(self) -> QWidget:
        footer = QWidget()
        outside = button("Outside", lambda: None, icon="grass", help="The ground outside the rooms")
        outside.setMenu(self._workspace.menu(_BACKDROP))
        resize = button("Resize", self._ask_size, icon="resize", help="Add Spaces, or crop the map")
        footer.setLayout(row(outside, resize, spacing=4))
        return footer

    def _show_tool(self) -> None:
        current = self._canvas.tool
        for tool, action in self._actions.items():
            action.setChecked(tool is current)
        if current is not self.select or self._table.mode != "build":
            self.selection.set([])
        if self._palette and isinstance(current, BuildTool):
            self._palette.show_tool(current)

    def _show_selection(self) -> None:
        for action in self._need_things:
            action.setEnabled(bool(self.selection.things))
        if self._palette and self._canvas.tool is self.select:
            self._palette.show_tool(self.select)

    def _show_backdrops(self) -> None:
        for material, action in self._backdrops.items():
            action.setChecked(material == self._table.encounter.board.backdrop)
            if material and action.icon().isNull():
                action.setIcon(swatch(material))

    def _escape(self) -> None:
        if self._canvas.tool is self.ruler:
            self.ruler.toggle()
        elif self._canvas.tool is self.select:
            self.selection.clear()
        elif isinstance(self._canvas.tool, BuildTool):
            self.choose(self.select)

    def _select_all(self) -> None:
        self.choose(self.select)
        self.selection.select_all()

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasFormat(MIME_TYPE):
            self._table.set_mode("build")
            self.choose(self.select)
            self.selection.paste(bytes(data.data(MIME_TYPE).data()))
        else:
            self._workspace.paste_other.emit()

    def _set_backdrop(self, material: Material) -> None:
        if material != self._table.encounter.board.backdrop:
            edit = Edit("Change the ground outside", lambda board: board.but(backdrop=material))
            self._table.session.perform(edit)

    def _ask_size(self) -> None:
        from atomic_desktop.ui.battle.build.resize_dialog import ResizeDialog

        ResizeDialog(self._table).open()
