"""Puts the parts of the battle workspace together."""

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.history import History
from atomic_desktop.ui.battle.adventure.controls import AdventureControls
from atomic_desktop.ui.battle.build.mode import BuildMode
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.exports import Exports
from atomic_desktop.ui.battle.fog.controls import FogControls
from atomic_desktop.ui.battle.forecast.controls import ForecastControls
from atomic_desktop.ui.battle.inspector.dock import Inspector
from atomic_desktop.ui.battle.library.dock import LibraryDock
from atomic_desktop.ui.battle.markers.controls import Markers
from atomic_desktop.ui.battle.markers.pins import PinMouse
from atomic_desktop.ui.battle.picture.menu import PictureMenu
from atomic_desktop.ui.battle.play.mode import PlayMode
from atomic_desktop.ui.battle.projector.controls import Projector
from atomic_desktop.ui.battle.view_menu import ViewMenu
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.view_state import Mode, ViewState
from atomic_desktop.ui.widgets.text import column, with_role
from atomic_desktop.ui.widgets.typed_text import after_keeping_text
from atomic_desktop.ui.workspace import Workspace


class BattleWorkspace(Workspace):
    menu_titles = Workspace.menu_titles | {
        "file.export": "Export the map",
        "map": "Map",
        "map.tools": "Tools",
        "map.outside": "Ground outside rooms",
        "map.picture": "Picture",
        "map.fog": "Fog",
        "token": "Token",
        "token.library": "Library",
        "token.side": "Side",
        "token.group": "Group",
        "token.status": "Status",
        "token.light": "Carried light",
        "token.dark_sight": "Sight in the dark",
        "battle": "Battle",
        "battle.parley": "Judge the Parley",
        "battle.powers": "Powers and items",
        "battle.maneuvers": "Maneuvers",
        "battle.more": "More actions",
        "battle.dice": "Dice",
        "battle.log": "Log",
        "adventure": "Adventure",
        "adventure.add": "Add a scene",
        "players": "Players",
        "players.shown": "Show again",
        "players.place": "Put it",
        "players.camera": "Camera",
        "players.miniatures": "Miniatures",
    }

    def __init__(self, session: Session[Encounter]) -> None:
        super().__init__(session)
        for id in ("map", "token", "battle", "adventure", "players", "view"):
            self.menu(id)
        self.context = context = BattleContext(self, session)
        self.setCentralWidget(centre := QWidget())
        # Before the parts hide their docks.
        context.mode_changed.connect(self.keep_layout)
        self._add_modes()
        self.toolbar.addActions([self.undo, self.redo])
        self.toolbar.addSeparator()
        self.view_menu = ViewMenu(context)
        self.exports = Exports(context)
        self.build = BuildMode(context)
        self.picture_menu = PictureMenu(context)
        self.library = LibraryDock(context)
        self.inspector = Inspector(context)
        self.play = PlayMode(context, self.inspector)
        self.markers = Markers(context)
        self.pins = PinMouse(context)
        self.fog = FogControls(context)
        self.projector = Projector(context)
        self.forecast = ForecastControls(context)
        self.adventure = AdventureControls(context)
        centre.setLayout(column(context.canvas, self.play.bar, spacing=0))
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.toolbar.addWidget(gap)
        self.toolbar.addWidget(self.adventure.button)
        for button in (self.play.dice, self.forecast.button, self.projector.button):
            self.toolbar.addWidget(button)
        context.mode_changed.connect(self._use_layout_of_mode)
        self._use_layout_of_mode()
        self.setFocusProxy(context.canvas)

    def enter(self, history: History[Encounter], view: ViewState) -> None:
        self.context.set_mode(view.mode)
        self.view_menu.show_grid(True)
        self.projector.pointer_actions.coordinates.setChecked(False)
        super().enter(history, view)
        self.projector.resume()

    def leave(self) -> None:
        self.projector.suspend()
        super().leave()

    def _add_modes(self) -> None:
        context, group = self.context, QActionGroup(self)
        self._modes = {
            "build": self.action(
                "view",
                "mode.build",
                "Build",
                lambda: self._switch("build"),
                "Ctrl+1",
                checkable=True,
            ),
            "play": self.action(
                "view", "mode.play", "Play", lambda: self._switch("play"), "Ctrl+2", checkable=True
            ),
        }
        for action in self._modes.values():
            group.addAction(action)
            switch = with_role(QToolButton(), "mode")
            switch.setDefaultAction(action)
            self.toolbar.addWidget(switch)
        self.toolbar.addSeparator()
        context.mode_changed.connect(self._show_mode)
        self._show_mode()

    def _switch(self, mode: Mode) -> None:
        self._show_mode()
        after_keeping_text(self, lambda: self.context.set_mode(mode))

    def _use_layout_of_mode(self) -> None:
        """Restores the mode's layout: each mode has its own sizes for the docks that both show."""
        self.layout_name = self.context.mode
        self.restore_layout()

    def _show_mode(self) -> None:
        self._modes[self.context.mode].setChecked(True)
