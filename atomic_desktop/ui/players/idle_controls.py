"""Controls for the players' screen while the main window has no map, and so no Players menu."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow
from shiboken6 import isValid

from atomic_desktop.ui.players.screen import PlayersScreen
from atomic_desktop.ui.widgets.banner import Banner


def new_screen(main: QMainWindow) -> PlayersScreen:
    """The players' screen of a main window, with its idle controls."""
    screen = PlayersScreen(main)
    IdleControls(screen)
    return screen


class IdleControls(QObject):
    def __init__(self, screen: PlayersScreen) -> None:
        super().__init__(screen)
        self._screen = screen
        self._banner: Banner | None = None
        self._keys = []
        for key, run in (("F9", self._toggle_blackout), ("Shift+F5", screen.close)):
            shortcut = QShortcut(QKeySequence(key), screen.main)
            shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
            shortcut.setEnabled(False)
            shortcut.activated.connect(run)
            self._keys.append(shortcut)
        # Delayed, so that the banner does not flash up between two maps.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._refresh)
        screen.changed.connect(self._on_screen_changed)

    def _toggle_blackout(self) -> None:
        self._screen.black_out(not self._screen.black)

    @property
    def _needed(self) -> bool:
        return self._screen.players_window is not None and not self._screen.fed

    def _on_screen_changed(self) -> None:
        for key in self._keys:
            key.setEnabled(self._needed)
        self._soon.start()

    def _refresh(self) -> None:
        screen = self._screen
        if self._banner and isValid(self._banner):
            self._banner.remove()
        self._banner = None
        if self._needed:
            text = f"The players’ screen is {screen.state}. Open a map and press Show to go on."
            choices = {
                "End the blackout" if screen.black else "Black out": self._toggle_blackout,
                "Close it": screen.close,
            }
            self._banner = Banner(screen.main, "projector", text, choices)
