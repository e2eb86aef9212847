"""The players' screen of one main window. It outlives any encounter."""

from contextlib import ExitStack
from typing import Literal

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen
from PySide6.QtWidgets import QMainWindow, QPushButton

from atomic_desktop.ui.players import NAME, displays, gm_cover, inhibit_sleep
from atomic_desktop.ui.players.displays import DisplaySetup
from atomic_desktop.ui.players.idle_controls import IdleControls
from atomic_desktop.ui.players.overlay_state import OverlayState
from atomic_desktop.ui.players.single_display import SingleDisplay, other_windows
from atomic_desktop.ui.players.viewport import PlayersViewport
from atomic_desktop.ui.players.window import PlayersWindow
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets.text import button, column, row

Place = Literal["display", "window", "main"]
_CHOSEN = "players/display"
_SETTLING = 300
"""Milliseconds. A window manager undoes a move while it is still arranging the displays."""
_PROJECTED = (
    Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)


class PlayersScreen(QObject):
    changed = Signal()
    """Its state, its place or its lens."""

    def __init__(self, main: QMainWindow) -> None:
        super().__init__(main)
        self.setObjectName(NAME)
        self.main, self.stage = main, OverlayState(self)
        self.place: Place | None = None
        """Where the GM wants it. None when it is closed."""
        self.surface: PlayersWindow | None = None
        """None also while its display is unplugged, or the GM has the main window back."""
        self.black = self.frozen = self.held = False
        self.fed: QObject | None = None
        """By what, while the main window holds a map."""
        self.setup = DisplaySetup()
        self._wanted = ""
        self._asked = False
        self._gms: set[str] = set()
        """The other displays, when the projector was chosen."""
        self._cover: gm_cover.PrivacyCover | None = None
        """Until the GM says that it is safe. The players' picture may lie over it."""
        self._back: QPushButton | None = None
        """On the surface, while that lies over the main window."""
        self._takeover: SingleDisplay | None = None
        self._awake = ExitStack()
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._plugged)
        app.screenRemoved.connect(self._unplugged)
        for display in displays.plugged_in():
            display.geometryChanged.connect(self._displays_moved)
        main.windowHandle().screenChanged.connect(self._main_moved)
        main.installEventFilter(self)
        IdleControls(self)

    @property
    def live(self) -> bool:
        """Whether the picture keeps up with the game, even if that is behind a blackout."""
        return self.place is not None and not (self.frozen or self.held)

    @property
    def state(self) -> Literal["Live", "Frozen", "Black"]:
        return "Black" if self.black else "Live" if self.live else "Frozen"

    @property
    def _projector(self) -> QScreen | None:
        return next((d for d in displays.plugged_in() if displays.key_of(d) == self._wanted), None)

    @property
    def display(self) -> QScreen | None:
        """None while it is unplugged."""
        if self.place == "display" and not self._back:
            return self._projector
        # Not `surface.screen()`: PySide would take that display for the widget's own, to delete.
        middle = self.surface and self.surface.mapToGlobal(self.surface.rect().center())
        return (middle and QGuiApplication.screenAt(middle)) or self.main.screen()

    def open(self) -> None:
        """Where it was last, or on a display that the GM is not using, or else over the GM."""
        if self.surface:
            return
        free, last = displays.apart_from(self.main.screen()), settings.text(_CHOSEN)
        if self.place == "display" and self._projector and free:
            self._arrange()
        elif last == "window":
            self.put("window")
        elif free:
            self.put("display", max(free, key=lambda each: displays.key_of(each) == last))
        elif self.place == "display":
            self._take_over()  # Until the projector is back.
        else:
            self.put("main")

    def put(self, place: Place, display: QScreen | None = None) -> None:
        if self.place is None:
            self._awake.enter_context(inhibit_sleep.awake())
        self._take_down()
        self.place, self._wanted = place, displays.key_of(display) if display else ""
        self._gms = set(map(displays.key_of, displays.plugged_in())) - {self._wanted}
        if place != "main":
            settings.put(_CHOSEN, self._wanted or place)
        if place == "display":
            self._arrange()
        elif place == "window":
            self._put_up(None)
        else:
            self._take_over()

    def close(self) -> None:
        self._take_down()
        self._cover_main()
        self._awake.close()
        self.place = None
        self.black = self.frozen = self.held = False
        self.stage.clear()
        self.changed.emit()

    def black_out(self, black: bool) -> None:
        self.black = black
        self._reshape()

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        self.changed.emit()

    def hold(self) -> None:
        """A freeze that only `show` ends."""
        self.held = True
        self.changed.emit()

    def show(self) -> None:
        self.frozen = self.held = False
        self.black_out(False)

    def set_up(self, setup: DisplaySetup) -> None:
        if display := self.display:
            displays.remember(display, setup)
        self._reshape()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and self._back:
            self._give_back()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
            self._uncover()
        return False

    def _plugged(self, display: QScreen) -> None:
        display.geometryChanged.connect(self._displays_moved)
        key = displays.key_of(display)
        if self.place == "display" and not self._projector and key not in self._gms:
            # Another socket gives the same projector another name.
            self._wanted = key
        self._displays_moved()

    def _unplugged(self) -> None:
        """Windows and macOS report a switch to mirroring in just this way."""
        if self.place:
            self._cover_up(gm_cover.DISPLAYS_CHANGED)
        self._arrange()

    def _displays_moved(self) -> None:
        self._asked = False
        if self.place == "display" and not self.extended:
            self._cover_up(gm_cover.DISPLAYS_CHANGED)
        self._arrange()

    @property
    def extended(self) -> bool:
        """Whether the projector is there, and the GM has a display apart from it."""
        return bool((display := self._projector) and displays.apart_from(display))

    def _main_moved(self) -> None:
        if self.place == "display" and self.extended:
            if self.main.screen() is self._projector:
                self._cover_up(gm_cover.ON_THEIR_DISPLAY)
            QTimer.singleShot(0, self, self._arrange)

    def _arrange(self) -> None:
        if self.place != "display":
            return
        display = self._projector
        if display is None:
            # At once, or the system would move it over the GM's view.
            if not self._back:
                self._give_back()
        elif others := displays.apart_from(display):
            self._project(display, others)
        elif not self._back:
            # Mirrored, or the last one left: it would show the GM's view.
            self._take_down()
            self._take_over()

    def _project(self, display: QScreen, others: list[QScreen]) -> None:
        strays = [each for each in other_windows(self.main) if displays.holds(display, each)]
        in_the_way = self.main.screen() not in others
        if strays or in_the_way:
            self._cover_up(gm_cover.ON_THEIR_DISPLAY)
        for window in strays:
            displays.move_to(window, others[0])
        if in_the_way:
            # The surface would bury a window that did not move, so it waits for `_main_moved`.
            self._give_back()
            QTimer.singleShot(_SETTLING, self, self._ask_to_move)
        elif not self.surface or self._back or self.surface.geometry() != display.geometry():
            self._take_down()
            self._put_up(display)

    def _ask_to_move(self) -> None:
        """Once, or it would fight a window manager that refuses."""
        display = self._projector
        others = displays.apart_from(display) if display else []
        if others and self.main.screen() not in others and not self._asked:
            self._asked = True
            displays.move_to(self.main, others[0])

    def _new_surface(self, parent: QMainWindow | None) -> PlayersWindow:
        self.surface = surface = PlayersWindow(self.stage.picture, parent)
        surface.reshaped.connect(self._reshape)
        surface.closed.connect(self.close)
        return surface

    def _put_up(self, display: QScreen | None) -> None:
        surface = self._new_surface(None)
        surface.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        if display:
            surface.setWindowFlags(_PROJECTED)
            surface.setCursor(Qt.CursorShape.BlankCursor)
            # Wayland goes by the screen, and the others by the position.
            surface.setScreen(display)
            surface.setGeometry(display.geometry())
            surface.setWindowState(Qt.WindowState.WindowFullScreen)
            surface.show()
        else:
            surface.resize(960, 540)
            surface.show()
        self._cover_main()
        self._reshape()

    def _take_over(self) -> None:
        surface = self._new_surface(self.main)
        self._back = button("Back to the GM’s view (Esc)", self._give_back, icon="arrow-left")
        surface.setLayout(column(None, row(self._back, None), margin=8))
        self._cover_main()
        self._reshape()

    def _cover_up(self, reason: str) -> None:
        if self._cover is None:
            self._cover = gm_cover.PrivacyCover(self.main)
            self._cover.dismissed.connect(self._uncover)
        self._cover.reason.setText(reason)
        self._cover_main()

    def _uncover(self) -> None:
        cover, self._cover, self._asked = self._cover, None, False
        if cover:
            cover.hide()
            cover.deleteLater()
        self._cover_main()

    def _cover_main(self) -> None:
        """With the players' picture, or else the privacy cover, or else nothing."""
        if not self._takeover and (self._back or self._cover):
            self._takeover = SingleDisplay(self.main)
            self._takeover.pressed.connect(self._pressed)
        if takeover := self._takeover:
            if self.surface and self._back:
                if self._cover:
                    self._cover.hide()
                takeover.show(self.surface, self._back, full_screen=True)
            elif self._cover:
                takeover.show(self._cover, self._cover.button, full_screen=False)
            else:
                self._takeover = None
                takeover.end()

    def _pressed(self, keys: QKeyCombination) -> None:
        key = keys.key()
        if self._back and key in (Qt.Key.Key_Escape, Qt.Key.Key_F5):
            self._give_back()
        elif not self._back and QKeySequence(keys) == gm_cover.UNCOVER_KEY:
            self._uncover()
        elif key == Qt.Key.Key_F5:
            self.open()
        elif key == Qt.Key.Key_F9:
            self.black_out(not self.black)
        elif key == Qt.Key.Key_F6:
            self.show()

    def _give_back(self) -> None:
        self._take_down()
        self._cover_main()
        self.changed.emit()

    def _take_down(self) -> None:
        """`_cover_main` must follow, before the next frame."""
        surface, self.surface, self._back = self.surface, None, None
        if surface:
            surface.blockSignals(True)
            surface.hide()
            surface.deleteLater()

    def _reshape(self) -> None:
        if display := self.display:
            self.setup = setup = displays.setup_of(display)
            size, exact = self.stage.picture.rect.size(), None
            if surface := self.surface:
                surface.turns, surface.black = setup.turns, self.black
                surface.update()
                size = surface.pixels
            if setup.miniatures and setup.inches:
                exact = displays.pixels_across(display) / setup.inches * setup.space
            self.stage.resize(PlayersViewport(size.width(), size.height(), exact))
        self.changed.emit()
