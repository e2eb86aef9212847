"""The Fog button and its menu."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QToolButton

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog
from atomic_desktop.atomic.model.fog import FogMode
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.fog.secrets import Secrets
from atomic_desktop.ui.battle.fog.tools import Brush, FogTool, Rectangle, WholeRoom
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import by_tab, named, tip, with_role

_MODES: dict[FogMode, tuple[str, str, str]] = {
    "none": ("No fog", "off", "The players see the whole map."),
    "hand": ("Fog by hand", "by hand", "The players see what you reveal."),
    "sight": ("Fog by sight", "by sight", "The players see what the party sees, and remember it."),
}


class FogControls(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, workspace, perform = context, context.workspace, context.session.perform
        menu, action = workspace.menu("map.fog"), partial(workspace.action, "map.fog")
        self._modes = {
            mode: action(
                f"fog_mode.{mode}", text, partial(self._set_mode, mode), help=help, checkable=True
            )
            for mode, (text, _, help) in _MODES.items()
        }
        kinds = QActionGroup(self)
        for each in self._modes.values():
            kinds.addAction(each)
        menu.addSeparator()
        self._dark = action(
            "dark_map",
            "Dark map",
            self._toggle_dark,
            help="The party sees only what is lit, or within its sight in the dark.",
            checkable=True,
        )
        menu.addSeparator()
        self._tools: dict[FogTool, QAction] = {}
        for id, kind, key in (
            ("tool.fog_room", WholeRoom, "Ctrl+Shift+L"),
            ("tool.fog_rectangle", Rectangle, "Ctrl+Shift+R"),
            ("tool.fog_brush", Brush, "Ctrl+Shift+B"),
        ):
            tool = kind(context)
            self._tools[tool] = action(
                id, tool.name, partial(self._toggle_tool, tool), key, icon=tool.icon, help=tool.hint
            )
        self._covers = action(
            "fog_tools_cover",
            "The tools cover",
            self._on_covers_toggled,
            help="Then they reveal while Ctrl is held.",
            checkable=True,
        )
        action(
            "reveal_all",
            "Reveal all",
            lambda: perform(PaintFog(None, True)),
            icon="eye",
            help="The whole map.",
        )
        action(
            "cover_all",
            "Cover all",
            lambda: perform(PaintFog(None, False)),
            icon="eye-off",
            help="The players forget all that the party does not see now.",
        )
        menu.addSeparator()
        self.secrets = Secrets(context)

        self.button = button = by_tab(named(with_role(QToolButton(), "card"), "Fog"))
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setIcon(theme.icon("weather-fog"))
        button.setToolTip(tip("Fog, darkness, and what the players are told."))
        workspace.toolbar.addWidget(button)
        for signal in (context.changed, context.mode_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        encounter = self._context.encounter
        fog = encounter.fog
        dark = fog.dark and fog.mode == "sight"
        for mode, action in self._modes.items():
            action.setChecked(mode == fog.mode)
        self._dark.setChecked(dark)
        for action in (*self._tools.values(), self._covers):
            action.setEnabled(self._context.mode == "play")
        private = {"next": "Private roll", "all": "Private rolls"}.get(encounter.secrecy.private)
        state = "dark" if dark else _MODES[fog.mode][1]
        self.button.setText(private or f"Fog: {state}")

    def _set_mode(self, mode: FogMode) -> None:
        self._context.session.perform(SetFog(mode, self._context.encounter.fog.dark))
        self._refresh()

    def _toggle_dark(self) -> None:
        self._context.session.perform(SetFog("sight", self._dark.isChecked()))
        self._refresh()

    def _toggle_tool(self, tool: FogTool) -> None:
        canvas = self._context.canvas
        if canvas.tool is tool:
            canvas.tools.put_away(tool)
            return
        self._context.session.cancel()
        if canvas.tool not in self._tools:
            canvas.tools.dismiss()
        canvas.tools.take_up(tool)
        if canvas.pointer and canvas.underMouse():
            tool.hover(canvas.pointer)

    def _on_covers_toggled(self) -> None:
        for tool in self._tools:
            tool.covers = self._covers.isChecked()
        self._context.canvas.tools.changed.emit()
