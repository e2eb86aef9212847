"""The Players menu and button. The players' screen is imported and made when first opened."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QApplication, QMainWindow, QToolButton

from atomic_desktop.atomic.commands.miniatures import SetMiniature
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.projector.handouts import HandoutActions
from atomic_desktop.ui.battle.projector.ping import PointerActions
from atomic_desktop.ui.players import NAME, displays
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import by_tab, caption, named, tip, with_role

if TYPE_CHECKING:
    from PySide6.QtGui import QScreen

    from atomic_desktop.ui.battle.projector.feed import Feed
    from atomic_desktop.ui.players.auto_camera import Mode
    from atomic_desktop.ui.players.screen import Place, PlayersScreen

_MENU, _WHERE, _CAMERA, _MINIATURES = (
    "players",
    "players.place",
    "players.camera",
    "players.miniatures",
)
_CAMERAS: "dict[Mode, tuple[str, str]]" = {
    "fit": ("Fits the map", "All that the players know of it."),
    "follow": ("Follows the action", "Closer, and to whoever they see move or act."),
    "mirror": ("Mirrors my map", "It pans and zooms as you do."),
    "locked": ("Locked", "It moves only when you drag its frame on your map."),
}
_NO_GRID, _NO_BAR = "players/no_grid", "players/no_turn_bar"
_PANS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Projector(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, self._workspace = context, context.workspace
        self.feed: Feed | None = None
        self._when_open: list[QAction] = []
        self._add_switches()
        self.handouts = HandoutActions(context, lambda: self.screen, self.open)
        self._workspace.menu(_MENU).addSeparator()
        self._add_camera()
        self._workspace.menu(_MENU).addSeparator()
        self.pointer_actions = PointerActions(context, _MENU)
        self.pointer_actions.coordinates.toggled.connect(self._pass_options)
        self._grid = self._workspace.action(
            _MENU, "players_grid", "Grid on their screen", self._keep_options, checkable=True,
            help="Turn it off over a mat or a picture that has its own.",
        )  # fmt: skip
        self._bar = self._workspace.action(
            _MENU, "players_turn_bar", "Turn bar on their screen", self._keep_options,
            checkable=True,
            help="Turn it off to give the map all of the display, as under miniatures.",
        )  # fmt: skip
        self._grid.setChecked(not settings.flag(_NO_GRID))
        self._bar.setChecked(not settings.flag(_NO_BAR))
        self._miniature = self._workspace.action(
            "token", "has_miniature", "Has a miniature", self._set_miniature, checkable=True,
            help="A display that lies under miniatures leaves this token out.",
        )  # fmt: skip
        context.token_actions.append(self._miniature)
        self.button = by_tab(named(with_role(QToolButton(), "card"), "Players’ screen"))
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setToolTip(self._open.toolTip())
        self.button.clicked.connect(self._on_clicked)
        context.selected.connect(self._show_selection)
        context.changed.connect(self._show_selection)
        self._workspace.installEventFilter(self)
        self._show_selection()
        self._refresh()

    @property
    def screen(self) -> "PlayersScreen":
        return self._feed.screen

    def open(self, place: "Place | None" = None, display: "QScreen | None" = None) -> None:
        screen = self.screen
        if screen.place is None and self._feed.party_scene_in_build:
            screen.hold()
        if place:
            screen.put(place, display)
        else:
            screen.open()

    def suspend(self) -> None:
        """Holds the players' picture while another file is opened."""
        if self.feed:
            self.feed.forget_adventure()

    def resume(self) -> None:
        """Feeds the screen from the new file, which the players see only after Show."""
        if self.feed:
            self.feed.forget_adventure()
            if self._workspace.isVisible():
                self.feed.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The screen is fed only while the workspace is in the window."""
        kind = event.type()
        if kind == QEvent.Type.Show and not event.spontaneous() and self._existing_screen():
            self._feed.start()
            self._refresh()
        elif kind == QEvent.Type.Hide and not event.spontaneous() and self.feed:
            self.feed.stop()
        return False

    def _existing_screen(self) -> "PlayersScreen | None":
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        return cast(
            "PlayersScreen | None", self._workspace.window().findChild(QObject, NAME, direct)
        )

    @property
    def _feed(self) -> "Feed":
        if self.feed is None:
            from atomic_desktop.ui.battle.projector import feed, frame, preview
            from atomic_desktop.ui.players.idle_controls import new_screen

            screen = self._existing_screen() or new_screen(
                cast(QMainWindow, self._workspace.window())
            )
            self.feed = feed.Feed(self._context, screen)
            self.frame = frame.Frame(self._context.canvas, self.feed)
            self.preview = preview.ScreenPreview(
                screen, self.handouts, self._show, self._freeze, self._black
            )
            left = Qt.DockWidgetArea.LeftDockWidgetArea
            self._dock = self._workspace.dock(
                "players_preview", "Players’ preview", self.preview, left
            )
            self._dock.hide()
            self._was_open = False
            self.pointer_actions.pinged.connect(self.feed.ping)
            self.feed.aimed.connect(self._show_camera)
            screen.changed.connect(self._refresh)
            cast(QApplication, QApplication.instance()).focusChanged.connect(self._on_focus_changed)
            self._pass_options()
            self.feed.start()
        return self.feed

    def _action(
        self,
        menu: str,
        id: str,
        text: str,
        run: Callable[[], object],
        help: str,
        key: str = "",
        icon: str = "",
    ) -> QAction:
        """An action that needs the screen open. Its key also works in the app's other windows."""
        action = self._workspace.action(
            menu, id, text, run, *filter(None, [key]), help=help, icon=icon
        )
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self._when_open.append(action)
        return action

    def _add_switches(self) -> None:
        self._open = self._workspace.action(
            _MENU, "open_players_screen", "Open the players’ screen", self.open, "F5",
            help="On the projector, or over this window if there is none.",
        )  # fmt: skip
        self._workspace.menu(_WHERE).aboutToShow.connect(self._list_places)
        self._action(
            _MENU, "close_players_screen", "Close the players’ screen", lambda: self.screen.close(),
            "Its display shows the desktop again.", "Shift+F5",
        )  # fmt: skip
        self._workspace.menu(_MENU).addSeparator()
        self._show = self._action(
            _MENU,
            "show_players",
            "Show",
            lambda: self.screen.show(),
            "The players see the game as it is now.",
            "F6",
        )
        self._black = self._action(
            _MENU, "black_out", "Black out", lambda: self.screen.black_out(not self.screen.black),
            "The players see nothing.", "F9", "eye-off",
        )  # fmt: skip
        self._freeze = self._action(
            _MENU, "freeze", "Freeze", lambda: self.screen.freeze(not self.screen.frozen),
            "The players keep this picture while you prepare.", "F10", "snowflake",
        )  # fmt: skip
        for action in (self._black, self._freeze):
            action.setCheckable(True)
            action.setAutoRepeat(False)
        self._workspace.menu(_MENU).addSeparator()

    def _add_camera(self) -> None:
        group, self._cameras = QActionGroup(self), dict["Mode", QAction]()
        for mode, (text, help) in _CAMERAS.items():
            action = self._action(
                _CAMERA, f"camera.{mode}", text, partial(self._choose, mode), help
            )
            action.setCheckable(True)
            self._cameras[mode] = group.addAction(action)
        self._workspace.menu(_CAMERA).addSeparator()
        for way, step in _PANS.items():
            run = partial(self._pan, *step)
            id, text = f"pan.{way.lower()}", f"Pan {way.lower()}"
            self._action(_CAMERA, id, text, run, "By one Space.", f"Ctrl+Shift+{way}")
        self._under = self._action(
            _MINIATURES, "under_miniatures", "The display lies under miniatures",
            self._toggle_miniatures,
            "A Space has its real size, and the camera never moves by itself.",
        )  # fmt: skip
        self._under.setCheckable(True)
        self._action(
            _MINIATURES, "calibrate", "Calibrate…", self._calibrate, "Measure this display, once."
        )
        self._action(
            _MINIATURES,
            "rotate_display",
            "Turn by a quarter",
            self._turn,
            "Clockwise, words and all.",
        )

    def _on_focus_changed(self) -> None:
        """Gives a modal dialog the keys that hide things, since it blocks all but its own."""
        if (dialog := QApplication.activeModalWidget()) and self._workspace.isVisible():
            dialog.addActions([self._black, self._freeze, self.handouts.back])

    def _list_places(self) -> None:
        menu, screen = self._workspace.menu(_WHERE), self.screen
        places: list[tuple[str, Place, QScreen | None]] = [
            (f"On {displays.name_of(display)}", "display", display)
            for display in displays.plugged_in()
            if displays.apart_from(display)
        ]
        places += [
            ("Over this window", "main", None),
            ("In a window, to share or cast", "window", None),
        ]
        menu.clear()
        for text, place, display in places:
            action = menu.addAction(caption(text))
            action.setCheckable(True)
            action.setChecked(place == screen.place and display in (None, screen.display))
            action.triggered.connect(lambda _=False, at=(place, display): self.open(*at))
            if display is screen.main.screen():
                action.setToolTip(tip("Their screen opens once this window is on another display."))

    def _on_clicked(self) -> None:
        if self.feed and self.screen.players_window:
            self._workspace.menu(_MENU).popup(
                self.button.mapToGlobal(self.button.rect().bottomLeft())
            )
        else:
            self.open()

    def _choose(self, mode: "Mode") -> None:
        self._feed.choose(mode)

    def _pan(self, dx: int, dy: int) -> None:
        self._feed.pan(dx, dy)

    def _turn(self) -> None:
        setup = self.screen.setup
        self.screen.set_up(setup.but(turns=(setup.turns + 1) % 4))

    def _toggle_miniatures(self) -> None:
        setup = self.screen.setup
        if setup.inches:
            self.screen.set_up(setup.but(miniatures=not setup.miniatures))
        else:
            self._calibrate()

    def _calibrate(self) -> None:
        from atomic_desktop.ui.players.calibration import Calibration

        if self.screen.display:
            Calibration(self.screen).open()

    def _set_miniature(self) -> None:
        self._context.session.perform(
            SetMiniature(self._context.selection, self._miniature.isChecked())
        )

    def _keep_options(self) -> None:
        settings.put(_NO_GRID, not self._grid.isChecked())
        settings.put(_NO_BAR, not self._bar.isChecked())
        self._pass_options()

    def _pass_options(self) -> None:
        if feed := self.feed:
            feed.grid, feed.turn_bar = self._grid.isChecked(), self._bar.isChecked()
            feed.coordinates = self.pointer_actions.coordinates.isChecked()
            feed.update()

    def _show_selection(self) -> None:
        tokens = self._context.selected_tokens
        self._miniature.setEnabled(bool(tokens))
        self._miniature.setChecked(bool(tokens) and all(token.miniature for token in tokens))

    def _show_camera(self) -> None:
        exact = bool(self.screen.overlay_state.viewport.exact)
        self._cameras["locked" if exact else self._feed.auto_camera.mode].setChecked(True)
        for action in self._cameras.values():
            action.setEnabled(not exact)

    def _refresh(self) -> None:
        screen = self.feed and self.feed.screen
        is_open = bool(screen and screen.place)
        for action in self._when_open:
            action.setEnabled(is_open)
        self._open.setEnabled(not (screen and screen.players_window))
        text, icon = "Players’ screen", theme.icon("projector")
        if screen:
            self.handouts.refresh(screen)
            self._black.setChecked(screen.black)
            self._freeze.setChecked(screen.frozen or screen.held)
            # Only Show ends a hold, so that the key to be safe with never reveals anything.
            self._freeze.setEnabled(is_open and not screen.held)
            self._under.setChecked(screen.setup.miniatures)
            if is_open != self._was_open:
                self._dock.setVisible(is_open)
            self._dock.toggleViewAction().setVisible(is_open)
            self._was_open = is_open
            if is_open:
                self._show_camera()
                text, icon = f"Players: {screen.state}", self.preview.state_icon()
        self.button.setText(text)
        self.button.setIcon(icon)
