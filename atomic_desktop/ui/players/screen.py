"""The players' screen of one main window: where it is shown, and whether it is live."""

from contextlib import ExitStack
from typing import Literal

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen
from PySide6.QtWidgets import QMainWindow, QPushButton

from atomic_desktop.ui.players import NAME, displays, gm_cover, inhibit_sleep
from atomic_desktop.ui.players.displays import DisplaySetup
from atomic_desktop.ui.players.overlay_state import OverlayState
from atomic_desktop.ui.players.single_display import SingleDisplay, other_windows
from atomic_desktop.ui.players.viewport import PlayersViewport
from atomic_desktop.ui.players.window import PlayersWindow
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets.text import button, column, row

Place = Literal["display", "window", "main"]
_CHOSEN = "players/display"
_MOVE_DELAY_MS = 300
"""Milliseconds to wait: a window manager undoes a move while it is arranging the displays."""
_PROJECTED = (
    Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)


class PlayersScreen(QObject):
    changed = Signal()
    """Emitted when the state, the place or the viewport changes."""

    def __init__(self, main: QMainWindow) -> None:
        super().__init__(main)
        self.setObjectName(NAME)
        self.main, self.overlay_state = main, OverlayState(self)
        self.place: Place | None = None
        """Where the GM wants the screen, or None when it is closed."""
        self.players_window: PlayersWindow | None = None
        """None when closed, while the display is unplugged, or while the GM has taken the view
        back.
        """
        self.black = self.frozen = self.held = False
        self.fed: QObject | None = None
        """The object that supplies the picture, while the main window holds a map."""
        self.setup = DisplaySetup()
        self._wanted = ""
        self._asked = False
        self._gm_displays: set[str] = set()
        """The keys of the other displays, as they were when the projector was chosen."""
        self._cover: gm_cover.PrivacyCover | None = None
        """Stays until the GM dismisses it. The players' picture may lie over it."""
        self._back_button: QPushButton | None = None
        """The button back to the GM's view, while the players' picture covers the main window."""
        self._single_display: SingleDisplay | None = None
        self._sleep_inhibitor = ExitStack()
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._on_screen_added)
        app.screenRemoved.connect(self._on_screen_removed)
        for display in displays.plugged_in():
            display.geometryChanged.connect(self._on_displays_moved)
        main.windowHandle().screenChanged.connect(self._on_main_moved)
        main.installEventFilter(self)
        self.overlay_state.handout.changed.connect(self.changed)

    @property
    def live(self) -> bool:
        """Whether the picture keeps up with the game, even if that is behind a blackout."""
        return self.place is not None and not (self.frozen or self.held)

    @property
    def state(self) -> Literal["Live", "Frozen", "Black", "Handout"]:
        if self.overlay_state.handout.handout and not self.black:
            return "Handout"
        return "Black" if self.black else "Live" if self.live else "Frozen"

    @property
    def _projector(self) -> QScreen | None:
        return next((d for d in displays.plugged_in() if displays.key_of(d) == self._wanted), None)

    @property
    def display(self) -> QScreen | None:
        """The display that shows the picture, or None while the projector is unplugged."""
        if self.place == "display" and not self._back_button:
            return self._projector
        # Not `QWidget.screen()`: PySide would treat the display as its child, and delete it.
        middle = self.players_window and self.players_window.mapToGlobal(
            self.players_window.rect().center()
        )
        return (middle and QGuiApplication.screenAt(middle)) or self.main.screen()

    def open(self) -> None:
        """Opens the screen where it last was, on a free display, or else over the main window."""
        if self.players_window:
            return
        free, last = displays.apart_from(self.main.screen()), settings.text(_CHOSEN)
        if self.place == "display" and self._projector and free:
            self._arrange()
        elif last == "window":
            self.put("window")
        elif free:
            self.put("display", max(free, key=lambda each: displays.key_of(each) == last))
        elif self.place == "display":
            self._show_over_main()  # Until the projector is back.
        else:
            self.put("main")

    def put(self, place: Place, display: QScreen | None = None) -> None:
        if self.place is None:
            self._sleep_inhibitor.enter_context(inhibit_sleep.awake())
        self._close_window()
        self.place, self._wanted = place, displays.key_of(display) if display else ""
        self._gm_displays = set(map(displays.key_of, displays.plugged_in())) - {self._wanted}
        if place != "main":
            settings.put(_CHOSEN, self._wanted or place)
        if place == "display":
            self._arrange()
        elif place == "window":
            self._open_window(None)
        else:
            self._show_over_main()

    def close(self) -> None:
        self._close_window()
        self._cover_main()
        self._sleep_inhibitor.close()
        self.place = None
        self.black = self.frozen = self.held = False
        self.overlay_state.clear()
        self.overlay_state.handout.show(None)
        self.changed.emit()

    def black_out(self, black: bool) -> None:
        self.black = black
        self._reshape()

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        self.changed.emit()

    def hold(self) -> None:
        """Freezes the picture until `show` is called."""
        self.held = True
        self.changed.emit()

    def show(self) -> None:
        self.frozen = self.held = False
        self.overlay_state.handout.show(None)
        self.black_out(False)

    def set_up(self, setup: DisplaySetup) -> None:
        if display := self.display:
            displays.remember(display, setup)
        self._reshape()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and self._back_button:
            self._restore_gm_view()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
            self._uncover()
        return False

    def _on_screen_added(self, display: QScreen) -> None:
        display.geometryChanged.connect(self._on_displays_moved)
        key = displays.key_of(display)
        if self.place == "display" and not self._projector and key not in self._gm_displays:
            # Another socket gives the same projector another name.
            self._wanted = key
        self._on_displays_moved()

    def _on_screen_removed(self) -> None:
        """Covers the GM's view: Windows and macOS report mirroring as an unplugged display."""
        if self.place:
            self._show_privacy_cover(gm_cover.DISPLAYS_CHANGED)
        self._arrange()

    def _on_displays_moved(self) -> None:
        self._asked = False
        if self.place == "display" and not self.extended:
            self._show_privacy_cover(gm_cover.DISPLAYS_CHANGED)
        self._arrange()

    @property
    def extended(self) -> bool:
        """Whether the projector is there, and the GM has a display apart from it."""
        return bool((display := self._projector) and displays.apart_from(display))

    def _on_main_moved(self) -> None:
        if self.place == "display" and self.extended:
            if self.main.screen() is self._projector:
                self._show_privacy_cover(gm_cover.ON_THEIR_DISPLAY)
            QTimer.singleShot(0, self, self._arrange)

    def _arrange(self) -> None:
        if self.place != "display":
            return
        display = self._projector
        if display is None:
            # Close at once, or the system would move the picture over the GM's view.
            if not self._back_button:
                self._restore_gm_view()
        elif others := displays.apart_from(display):
            self._project(display, others)
        elif not self._back_button:
            # The projector is mirrored, or the only display left, so it would show the GM's view.
            self._close_window()
            self._show_over_main()

    def _project(self, display: QScreen, others: list[QScreen]) -> None:
        strays = [each for each in other_windows(self.main) if displays.holds(display, each)]
        in_the_way = self.main.screen() not in others
        if strays or in_the_way:
            self._show_privacy_cover(gm_cover.ON_THEIR_DISPLAY)
        for window in strays:
            displays.move_to(window, others[0])
        if in_the_way:
            # The picture would bury a window that did not move, so wait for `_on_main_moved`.
            self._restore_gm_view()
            QTimer.singleShot(_MOVE_DELAY_MS, self, self._ask_to_move)
        elif (
            not self.players_window
            or self._back_button
            or self.players_window.geometry() != display.geometry()
        ):
            self._close_window()
            self._open_window(display)

    def _ask_to_move(self) -> None:
        """Moves the main window off the projector. Tried once, as a window manager may refuse."""
        display = self._projector
        others = displays.apart_from(display) if display else []
        if others and self.main.screen() not in others and not self._asked:
            self._asked = True
            displays.move_to(self.main, others[0])

    def _new_window(self, parent: QMainWindow | None) -> PlayersWindow:
        self.players_window = players_window = PlayersWindow(self.overlay_state.framebuffer, parent)
        players_window.reshaped.connect(self._reshape)
        players_window.closed.connect(self.close)
        return players_window

    def _open_window(self, display: QScreen | None) -> None:
        players_window = self._new_window(None)
        players_window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        if display:
            players_window.setWindowFlags(_PROJECTED)
            players_window.setCursor(Qt.CursorShape.BlankCursor)
            # Wayland goes by the screen, and the others by the position.
            players_window.setScreen(display)
            players_window.setGeometry(display.geometry())
            players_window.setWindowState(Qt.WindowState.WindowFullScreen)
            players_window.show()
        else:
            players_window.resize(960, 540)
            players_window.show()
        self._cover_main()
        self._reshape()

    def _show_over_main(self) -> None:
        players_window = self._new_window(self.main)
        self._back_button = button(
            "Back to the GM’s view (Esc)", self._turn_to_gm, icon="arrow-left"
        )
        players_window.setLayout(column(None, row(self._back_button, None), margin=8))
        self._cover_main()
        self._reshape()

    def _show_privacy_cover(self, reason: str) -> None:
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
        """Covers the main window with the players' picture or the privacy cover, or uncovers it."""
        if not self._single_display and (self._back_button or self._cover):
            self._single_display = SingleDisplay(self.main)
            self._single_display.pressed.connect(self._on_key_pressed)
        if single_display := self._single_display:
            if self.players_window and self._back_button:
                if self._cover:
                    self._cover.hide()
                single_display.show(self.players_window, self._back_button, full_screen=True)
            elif self._cover:
                single_display.show(self._cover, self._cover.button, full_screen=False)
            else:
                self._single_display = None
                single_display.end()

    def _on_key_pressed(self, keys: QKeyCombination) -> None:
        key = keys.key()
        if self._back_button and key in (Qt.Key.Key_Escape, Qt.Key.Key_F5):
            self._turn_to_gm()
        elif not self._back_button and QKeySequence(keys) == gm_cover.UNCOVER_KEY:
            self._uncover()
        elif key == Qt.Key.Key_F5:
            self.open()
        elif key == Qt.Key.Key_F9:
            self.black_out(not self.black)
        elif key == Qt.Key.Key_F6:
            self.show()
        elif key == Qt.Key.Key_F7:
            self.overlay_state.handout.show(None)
        elif key == Qt.Key.Key_F8:
            back = keys.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
            self.overlay_state.handout.turn(-1 if back else 1)

    def _turn_to_gm(self) -> None:
        """On a shared display that ends a handout, so that the next F5 shows the map."""
        self._restore_gm_view()
        self.overlay_state.handout.show(None)

    def _restore_gm_view(self) -> None:
        self._close_window()
        self._cover_main()
        self.changed.emit()

    def _close_window(self) -> None:
        """Destroys the players' window. `_cover_main` must follow before the next frame."""
        players_window, self.players_window, self._back_button = self.players_window, None, None
        if players_window:
            players_window.blockSignals(True)
            players_window.hide()
            players_window.deleteLater()

    def _reshape(self) -> None:
        if display := self.display:
            self.setup = setup = displays.setup_of(display)
            size, exact = self.overlay_state.framebuffer.rect.size(), None
            if players_window := self.players_window:
                players_window.turns, players_window.black = setup.turns, self.black
                players_window.update()
                size = players_window.pixels
            if setup.miniatures and setup.inches:
                exact = displays.pixels_across(display) / setup.inches * setup.space
            self.overlay_state.resize(PlayersViewport(size.width(), size.height(), exact))
        self.changed.emit()
