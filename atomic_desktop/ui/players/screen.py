"""The players' screen of one main window. It outlives any encounter."""

from contextlib import ExitStack
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMainWindow

from atomic_desktop.ui.players import NAME, awake, displays
from atomic_desktop.ui.players.displays import Setup
from atomic_desktop.ui.players.lens import Lens
from atomic_desktop.ui.players.stage import Stage
from atomic_desktop.ui.players.standby import Standby
from atomic_desktop.ui.players.surface import Surface
from atomic_desktop.ui.players.takeover import Takeover
from atomic_desktop.ui.settings import settings

Place = Literal["display", "window", "main"]
_CHOSEN = "players/display"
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
        self.main, self.stage = main, Stage(self)
        self.place: Place | None = None
        """Where the GM wants it. None when it is closed."""
        self.surface: Surface | None = None
        """None also while its display is unplugged, or the GM has the main window back."""
        self.black = self.frozen = self.held = False
        self.fed: QObject | None = None
        """By what, while the main window holds a map."""
        self.setup = Setup()
        self._wanted = ""
        self._takeover: Takeover | None = None
        self._awake = ExitStack()
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._plugged)
        app.screenRemoved.connect(self._arrange)
        for display in displays.plugged_in():
            display.geometryChanged.connect(self._arrange)
        main.windowHandle().screenChanged.connect(self._main_moved)
        main.installEventFilter(self)
        Standby(self)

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
        if self.place == "display" and not self._takeover:
            return self._projector
        # Not `surface.screen()`: PySide would take that display for the widget's own, to delete.
        middle = self.surface and self.surface.mapToGlobal(self.surface.rect().center())
        return (middle and QGuiApplication.screenAt(middle)) or self.main.screen()

    def open(self) -> None:
        """Where it was last, or on a display that the GM is not using, or else over the GM."""
        if self.surface:
            return
        free, last = displays.apart_from(self.main.screen()), settings.text(_CHOSEN)
        if last == "window":
            self.put("window")
        elif free:
            self.put("display", max(free, key=lambda each: displays.key_of(each) == last))
        elif self.place == "display":
            self._take_over()  # Until the projector is back.
        else:
            self.put("main")

    def put(self, place: Place, display: QScreen | None = None) -> None:
        if self.place is None:
            self._awake.enter_context(awake.awake())
        self._take_down()
        self.place, self._wanted = place, displays.key_of(display) if display else ""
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

    def set_up(self, setup: Setup) -> None:
        if display := self.display:
            displays.remember(display, setup)
        self._reshape()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and self._takeover:
            self._give_back()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        return False

    def _plugged(self, display: QScreen) -> None:
        display.geometryChanged.connect(self._arrange)
        if self.place == "display" and not self._projector:
            # Another socket gives the same projector another name.
            self._wanted = displays.key_of(display)
        self._arrange()

    def _main_moved(self) -> None:
        if self.place == "display" and self.main.screen() is self.display and not self._takeover:
            QTimer.singleShot(0, self, self._arrange)

    def _arrange(self) -> None:
        if self.place != "display":
            return
        display = self._projector
        if display is None:
            # At once, or the system would move it over the GM's view.
            if not self._takeover:
                self._give_back()
        elif not (others := displays.apart_from(display)):
            # Mirrored, or the last one left: it would show the GM's view.
            if not self._takeover:
                self._take_down()
                self._take_over()
        else:
            surface = self.surface
            if not surface or self._takeover or surface.geometry() != display.geometry():
                self._take_down()
                self._put_up(display)
            if self.main.screen() not in others:
                displays.move_to(self.main, others[0])

    def _new_surface(self, parent: QMainWindow | None) -> Surface:
        self.surface = surface = Surface(self.stage.picture, parent)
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
        self._reshape()

    def _take_over(self) -> None:
        self._takeover = Takeover(self.main, self._new_surface(self.main))
        self._takeover.pressed.connect(self._pressed)
        self._reshape()

    def _pressed(self, key: int) -> None:
        if key in (Qt.Key.Key_Escape, Qt.Key.Key_F5):
            self._give_back()
        elif key == Qt.Key.Key_F9:
            self.black_out(not self.black)
        elif key == Qt.Key.Key_F6:
            self.show()

    def _give_back(self) -> None:
        self._take_down()
        self.changed.emit()

    def _take_down(self) -> None:
        surface, takeover, self.surface, self._takeover = self.surface, self._takeover, None, None
        if surface:
            surface.blockSignals(True)
            surface.hide()
            surface.deleteLater()
        if takeover:
            takeover.end()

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
            self.stage.resize(Lens(size.width(), size.height(), exact))
        self.changed.emit()
