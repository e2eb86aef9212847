"""Sharing one display between the GM and the players."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QPushButton, QWidget
from shiboken6 import isValid

from atomic_desktop.ui.players.window import PlayersWindow

_KEYS = (
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.KeyRelease,
    QEvent.Type.InputMethod,
)
_UNSEEN = Qt.WidgetAttribute.WA_DontShowOnScreen
_TITLE = "[*]Atomic Desktop"
_WAITING = ": a message is waiting"


def other_windows(main: QWidget) -> list[QWidget]:
    """The GM's dialogs, menus, tooltips and floating panels that are showing."""
    windows = QApplication.topLevelWidgets()
    return [each for each in windows if each.isVisible() and _is_other(each, main)]


def _is_other(widget: QWidget, main: QWidget) -> bool:
    return widget.isWindow() and widget is not main and not isinstance(widget, PlayersWindow)


class SingleDisplay(QObject):
    """Covers the main window with a widget, and blocks the GM's keys, menus and other windows.

    The focus stays where it is, so that a half-typed field is neither entered nor lost.
    """

    pressed = Signal(object)
    """Emitted with each `QKeyCombination` pressed. No key reaches the GM's own window."""

    def __init__(self, main: QMainWindow) -> None:
        super().__init__(main)
        self._main = main
        self._top: QWidget | None = None
        self._exit_button: QPushButton | None = None
        self._state: Qt.WindowState | None = None
        """The main window's state to restore, while it is forced to full screen."""
        self._title = ""
        self._waiting: list[QWidget] = []
        for window in other_windows(main):
            self._defer(window)
        # Where the menu bar is the system's, no widget can cover it.
        main.menuBar().setEnabled(False)
        self._hide_title()
        self._app = QApplication.instance() or main
        self._app.installEventFilter(self)

    def show(self, top: QWidget, exit_button: QPushButton, *, full_screen: bool) -> None:
        self._top, self._exit_button = top, exit_button
        self._fit()
        top.show()
        top.repaint()
        self._fill_display(full_screen)

    def end(self) -> None:
        self._app.removeEventFilter(self)
        self.deleteLater()
        self._main.menuBar().setEnabled(True)
        self._main.setWindowTitle(self._title)
        self._fill_display(False)
        for window in filter(isValid, self._waiting):
            window.hide()
            window.setAttribute(_UNSEEN, False)
            window.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _KEYS and isinstance(watched, QWidget):
            event.accept()
            press = kind == QEvent.Type.KeyPress
            if press and isinstance(event, QKeyEvent) and not event.isAutoRepeat():
                self.pressed.emit(event.keyCombination())
            return True
        if kind == QEvent.Type.Resize and watched is self._main:
            self._fit()
        elif kind == QEvent.Type.WindowTitleChange and watched is self._main:
            self._hide_title()
        elif kind == QEvent.Type.Show and isinstance(watched, QWidget):
            if _is_other(watched, self._main):
                # Qt would keep an unseen message box in its list of modal windows, and crash once
                # it is deleted. The box's own `setWindowModality` would give it a new parent.
                modality = watched.windowModality()
                QWidget.setWindowModality(watched, Qt.WindowModality.NonModal)
                # This event comes before the window is on the display.
                watched.setAttribute(_UNSEEN)
                QTimer.singleShot(0, self, lambda: self._intercept(watched, modality))
            elif self._top:
                self._top.raise_()
        return kind == QEvent.Type.ToolTip

    def _hide_title(self) -> None:
        """Replaces the window's title, which names the encounter."""
        if (title := self._main.windowTitle()) != _TITLE:
            self._title = title
            self._main.setWindowTitle(_TITLE)

    def _fill_display(self, fill: bool) -> None:
        if fill and self._state is None:
            self._state = self._main.windowState()
            self._main.setWindowState(self._state | Qt.WindowState.WindowFullScreen)
        elif not fill and self._state is not None:
            self._main.setWindowState(self._state)
            self._state = None

    def _intercept(self, window: QWidget, modality: Qt.WindowModality) -> None:
        if isValid(window):
            self._defer(window)
            window.setAttribute(_UNSEEN, False)
            QWidget.setWindowModality(window, modality)
            if window in self._waiting and (exit_button := self._exit_button):
                exit_button.setText(exit_button.text().removesuffix(_WAITING) + _WAITING)

    def _defer(self, window: QWidget) -> None:
        if isinstance(window, QMenu) or window.windowType() in (
            Qt.WindowType.Popup,
            Qt.WindowType.ToolTip,
        ):
            window.close()
        elif window.isVisible():
            window.hide()
            self._waiting.append(window)

    def _fit(self) -> None:
        if self._top:
            self._top.setGeometry(self._main.rect())
            self._top.raise_()
