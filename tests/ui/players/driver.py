"""A GM at the whole window with the players' screen open, and a player looking at it."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop.board.model.board import Board
from atomic_desktop.files.pictures import pixels
from atomic_desktop.ui.shell.window import Window
from tests.atomic.scenario import Scenario
from tests.ui.driver import LEFT, PLAIN, Driver, ScriptedDice
from tests.ui.shell.driver import process_events


def skirmish(width=24, height=16):
    table = Scenario(Board(width=width, height=height))
    hero = table.pc("Hero", (3, 3), basic_range=10)
    foe = table.npc("Foe", (8, 3))
    return table, hero, foe


def array(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(pixels(image))


class PlayersDriver(Driver):
    def __init__(self, encounter, place="window"):
        self.window = Window()
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 768)
        self.host(encounter)
        self.window.show()
        process_events()
        if place:
            self.projector.open(place)
        self.focus()

    def host(self, encounter, **options):
        self.window.open_encounter(encounter, **options)
        super().__init__(self.window.workspace)
        self.session.random = ScriptedDice()
        self.projector = self.workspace.projector
        if self.window.isVisible():
            self.focus()

    def focus(self):
        process_events()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    @property
    def screen(self):
        return self.projector.screen

    @property
    def overlay_state(self):
        process_events()
        return self.screen.overlay_state

    @property
    def frame(self):
        return self.overlay_state.viewport.frame(self.overlay_state.showing.shot)

    def seen(self):
        """The pixels on the players' display."""
        self.overlay_state.flush()
        return array(self.screen.players_window.grab())

    def words(self):
        """All that is written over the players' map."""
        return repr([overlay.details for overlay in self.overlay_state.framebuffer.overlays])

    def pull(self, grip, dx, dy):
        """By so many Spaces."""
        process_events()
        start = QPointF(grip.rect().center())
        end = start + QPointF(dx, dy) * self.canvas.scale
        QTest.mousePress(grip, LEFT, PLAIN, start.toPoint())
        where = end, grip.mapToGlobal(end)
        move = QMouseEvent(QEvent.Type.MouseMove, *where, Qt.MouseButton.NoButton, LEFT, PLAIN)
        QApplication.sendEvent(grip, move)
        QTest.mouseRelease(grip, LEFT, PLAIN)

    def leave(self):
        self.window.show_welcome()
        self.window.close()
        self.window.deleteLater()
        process_events()
