"""A small copy of the players' screen for the GM, which says Live, Frozen, Black or Handout."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolButton, QWidget

from atomic_desktop.ui.battle.projector.handouts import HandoutActions
from atomic_desktop.ui.players.screen import PlayersScreen
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import Elided, button, by_tab, column, label, named, row

_PAUSE = 120
"""Milliseconds between copies, so that the preview never slows the game."""


def _look(screen: PlayersScreen) -> tuple[str, str]:
    """The icon's name and the colour that stand for the screen's state."""
    colours = theme.current()
    if screen.black:
        return "eye-off", colours.bad
    if screen.state == "Handout":
        return "image-text", colours.accent
    return ("projector", colours.good) if screen.live else ("snowflake", colours.info)


def _switch(action: QAction) -> QToolButton:
    switch = by_tab(QToolButton())
    switch.setDefaultAction(action)
    return switch


class ScreenPreview(QWidget):
    def __init__(
        self, screen: PlayersScreen, handouts: HandoutActions, show: QAction, *switches: QAction
    ) -> None:
        super().__init__()
        self._screen = screen
        self.copy, self._mark = _Copy(screen), QLabel()
        self.state, self.note = label("", "strong"), Elided("", "muted")
        self._show = button("Show", show.trigger, "primary")
        self._show.setToolTip(show.toolTip())
        self._back = button("Map", handouts.back.trigger, "primary")
        self._back.setToolTip(handouts.back.toolTip())
        heading = row(self._mark, self.state, None, self._show, self._back, spacing=3)
        for action in switches:
            heading.addWidget(_switch(action))
        self.page, self._pager = label("", "muted"), QWidget()
        earlier, later = _switch(handouts.previous_page), _switch(handouts.next_page)
        self._pager.setLayout(row(earlier, None, self.page, None, later, spacing=0))
        self.setLayout(column(heading, self.copy, self._pager, self.note, spacing=4, margin=8))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        screen.changed.connect(self._refresh)
        self._refresh()

    def state_icon(self) -> QIcon:
        return theme.icon(*_look(self._screen))

    def _refresh(self) -> None:
        screen = self._screen
        self._mark.setPixmap(self.state_icon().pixmap(18))
        self.state.setText(screen.state)
        shown = screen.overlay_state.handout
        self._show.setVisible(not shown.handout and (screen.black or not screen.live))
        self._back.setVisible(shown.handout is not None)
        self._pager.setVisible(len(shown.pages) > 1)
        self.page.setText(f"Page {shown.page + 1} of {len(shown.pages)}")
        away = "F5 turns to the players" if screen.display else "Its display is unplugged"
        if screen.extended:
            away = "Move this window off its display"
        waiting = "A handout waits: F9" if screen.black and shown.handout else ""
        note = (shown.fault or waiting) if screen.players_window else away
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.copy.update()


class _Copy(QWidget):
    def __init__(self, screen: PlayersScreen) -> None:
        super().__init__()
        named(self, "What the players see")
        self.setMinimumHeight(48)
        self.setMaximumHeight(self.sizeHint().height())
        self._screen, self._image = screen, QImage()
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._invalidate)
        screen.overlay_state.framebuffer.changed.connect(self._on_picture_changed)

    def sizeHint(self) -> QSize:
        return QSize(200, 120)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._invalidate()

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, box = self._screen.overlay_state.framebuffer, QRect()
        box.setSize(picture.rect.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        box.moveTopLeft(QPoint(self.width() - box.width(), self.height() - box.height()) / 2)
        if self._image.isNull():
            size = box.size() * self.devicePixelRatioF()
            # Most pixels are skipped first: averaging all of a 4K picture is slow.
            smooth = Qt.TransformationMode.SmoothTransformation
            self._image = picture.image().scaled(size * 3).scaled(size, mode=smooth)
        with QPainter(self) as painter:
            if self._screen.black:
                painter.fillRect(box, Qt.GlobalColor.black)
            else:
                painter.drawImage(box, self._image)
            painter.setPen(_look(self._screen)[1])
            painter.drawRect(box.adjusted(0, 0, -1, -1))

    def _on_picture_changed(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _invalidate(self) -> None:
        self._image = QImage()
        self.update()
