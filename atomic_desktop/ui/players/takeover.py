"""With one display, the players' picture covers the main window, and nothing gets over it."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QToolTip, QWidget
from shiboken6 import isValid

from atomic_desktop.ui.players.surface import Surface
from atomic_desktop.ui.widgets import button

_KEYS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease)
_UNSEEN = Qt.WidgetAttribute.WA_DontShowOnScreen
_BACK = "Back to the GM’s view (Esc)"


class Takeover(QObject):
    pressed = Signal(int)
    """A key. None reaches the GM's own window."""

    def __init__(self, main: QMainWindow, cover: Surface) -> None:
        super().__init__(cover)
        self._main, self._cover = main, cover
        self._state, self._focus = main.windowState(), main.focusWidget()
        self._waiting: list[QWidget] = []
        self._back = button(_BACK, lambda: self.pressed.emit(Qt.Key.Key_Escape), icon="arrow-left")
        self._back.setParent(cover)
        QToolTip.hideText()
        for window in QApplication.topLevelWidgets():
            if window is not main and window.isVisible():
                self._put_off(window)
        # Where the menu bar is the system's, no widget can cover it.
        main.menuBar().setEnabled(False)
        self._fit()
        cover.show()
        cover.setFocus()
        main.setWindowState(self._state | Qt.WindowState.WindowFullScreen)
        self._app = QApplication.instance() or main
        self._app.installEventFilter(self)

    def end(self) -> None:
        self._app.removeEventFilter(self)
        self._main.menuBar().setEnabled(True)
        self._main.setWindowState(self._state)
        if self._focus and isValid(self._focus):
            self._focus.setFocus()
        for window in filter(isValid, self._waiting):
            window.hide()
            window.setAttribute(_UNSEEN, False)
            window.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _KEYS and isinstance(watched, QWidget):
            assert isinstance(event, QKeyEvent)
            event.accept()
            if kind == QEvent.Type.KeyPress and not event.isAutoRepeat():
                self.pressed.emit(event.key())
            return True
        if kind == QEvent.Type.Resize and watched is self._main:
            self._fit()
        elif kind == QEvent.Type.Show and isinstance(watched, QWidget):
            if watched.isWindow() and watched is not self._main:
                # This event comes before the window is on the display.
                watched.setAttribute(_UNSEEN)
                QTimer.singleShot(0, self, lambda: self._intercept(watched))
            else:
                self._cover.raise_()
        return kind == QEvent.Type.ToolTip

    def _intercept(self, window: QWidget) -> None:
        if isValid(window):
            self._put_off(window)
            window.setAttribute(_UNSEEN, False)
            if self._waiting:
                self._back.setText(f"{_BACK}: a message is waiting")
                self._fit()

    def _put_off(self, window: QWidget) -> None:
        if isinstance(window, QMenu) or window.windowType() in (
            Qt.WindowType.Popup,
            Qt.WindowType.ToolTip,
        ):
            window.close()
        elif window.isVisible():
            window.hide()
            self._waiting.append(window)

    def _fit(self) -> None:
        self._cover.setGeometry(self._main.rect())
        self._cover.raise_()
        self._back.adjustSize()
        self._back.move(8, self._cover.height() - self._back.height() - 8)
