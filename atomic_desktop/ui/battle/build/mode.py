"""Build mode: its dock and its menu entries."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from atomic_desktop.board.model.board import Material
from atomic_desktop.ui.battle.build import MIME_TYPE
from atomic_desktop.ui.battle.build.options import material_name, swatch
from atomic_desktop.ui.battle.build.resize_dialog import ResizeDialog
from atomic_desktop.ui.battle.build.ruler import Ruler
from atomic_desktop.ui.battle.build.tool import Edit
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import button, row

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.build.toolbox import Toolbox

_TOOLS_MENU, _OUTSIDE_MENU = "map.tools", "map.outside"


class BuildMode(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, self._canvas, self._workspace = context, context.canvas, context.workspace
        self._toolbox: Toolbox | None = None
        self.dock = self._workspace.dock(
            "build_tools", "Tools", QWidget(), Qt.DockWidgetArea.LeftDockWidgetArea
        )
        self._tools_menu = self._workspace.menu(_TOOLS_MENU)
        self.ruler = ruler = Ruler(context)
        self._measure = self._workspace.action(
            "map",
            ruler.id,
            ruler.name,
            partial(self._canvas.tools.toggle, ruler),
            ruler.shortcut,
            help=ruler.hint,
            icon=ruler.icon,
            checkable=True,
        )
        self._workspace.toolbar.addAction(self._measure)
        self._add_edit_entries()
        self._add_map_entries()
        context.mode_changed.connect(self._on_mode_changed)
        self._canvas.tools.changed.connect(self._on_tool_changed)
        self._canvas.installEventFilter(self)
        self._on_mode_changed()

    @property
    def toolbox(self) -> "Toolbox":
        if self._toolbox is None:
            # A launch into Play does without the tools.
            from atomic_desktop.ui.battle.build.toolbox import Toolbox

            self._toolbox = Toolbox(
                self._context, _TOOLS_MENU, self.ruler, self._measure, self._footer()
            )
            self._toolbox.selection.changed.connect(self._show_selection)
            self.dock.setWidget(self._toolbox.palette)
        return self._toolbox

    @property
    def _has_things(self) -> bool:
        return bool(self._toolbox and self._toolbox.selection.things)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Del and Ctrl+D belong to the Token menu, except while map things are selected."""
        if isinstance(event, QKeyEvent) and self._has_things:
            keys = QKeySequence(event.keyCombination()).toString()
            if action := self._shared_keys.get(keys):
                if event.type() == QEvent.Type.KeyPress:
                    action.trigger()
                event.accept()
                return True
        return False

    def _add_edit_entries(self) -> None:
        def entry(id: str, text: str, run: Callable[[], object], help: str, *keys: str) -> QAction:
            return self._workspace.action("edit", id, text, run, *keys, help=help)

        def on_things(command: str) -> Callable[[], object]:
            return lambda: getattr(self.toolbox.selection, command)()

        cut = entry(
            "cut", "Cut", on_things("cut"), "Copy the selected map things and delete them", "Ctrl+X"
        )
        copy = entry("copy", "Copy", on_things("copy"), "Copy the selected map things", "Ctrl+C")
        entry(
            "paste", "Paste", self._paste, "Paste map things at the pointer, or a picture", "Ctrl+V"
        )
        self._shared_keys = {
            "Ctrl+D": entry(
                "duplicate_things", "Duplicate", on_things("duplicate"), "Put a copy beside them"
            ),
            "Del": entry("delete_things", "Delete", on_things("delete"), "Delete what is selected"),
        }
        for keys, action in self._shared_keys.items():
            action.setText(f"{action.text()}\t{keys}")
        self._need_things = [cut, copy, *self._shared_keys.values()]
        self._all = entry(
            "select_all", "Select all", self._select_all, "Select all of the map", "Ctrl+A"
        )

    def _add_map_entries(self) -> None:
        self._workspace.action(
            "map",
            "resize_map",
            "Resize map…",
            self._ask_size,
            help="Add Spaces to any side, or crop it",
        )
        self._backdrops = {
            material: self._workspace.action(
                _OUTSIDE_MENU,
                f"outside.{material.name.lower()}",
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
        self._workspace.menu(_OUTSIDE_MENU).aboutToShow.connect(self._show_backdrops)

    def _on_mode_changed(self) -> None:
        building = self._context.mode == "build"
        if building or self._toolbox:
            self.toolbox.set_open(building)
        self.dock.setVisible(building)
        self.dock.toggleViewAction().setVisible(building)
        self._canvas.building = building
        self._tools_menu.setEnabled(building)
        self._all.setEnabled(building)
        self._show_selection()
        self._canvas.update()

    def _footer(self) -> QWidget:
        footer = QWidget()
        outside = button("Outside", lambda: None, icon="grass", help="The ground outside the rooms")
        outside.setMenu(self._workspace.menu(_OUTSIDE_MENU))
        resize = button("Resize", self._ask_size, icon="resize", help="Add Spaces, or crop the map")
        footer.setLayout(row(outside, resize, spacing=4))
        return footer

    def _on_tool_changed(self) -> None:
        self._measure.setChecked(self._canvas.tool is self.ruler)

    def _show_selection(self) -> None:
        for action in self._need_things:
            action.setEnabled(self._has_things)

    def _show_backdrops(self) -> None:
        for material, action in self._backdrops.items():
            action.setChecked(material == self._context.encounter.board.backdrop)
            if material and action.icon().isNull():
                action.setIcon(swatch(material))

    def _select_all(self) -> None:
        self.toolbox.choose(self.toolbox.select)
        self.toolbox.selection.select_all()

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasFormat(MIME_TYPE):
            self._context.set_mode("build")
            self.toolbox.choose(self.toolbox.select)
            self.toolbox.selection.paste(bytes(data.data(MIME_TYPE).data()))
        else:
            self._workspace.paste_other.emit()

    def _set_backdrop(self, material: Material) -> None:
        if material != self._context.encounter.board.backdrop:
            edit = Edit("Change the ground outside", lambda board: board.but(backdrop=material))
            self._context.session.perform(edit)

    def _ask_size(self) -> None:
        ResizeDialog(self._context).open()
