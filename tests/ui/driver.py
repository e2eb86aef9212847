"""A GM's hands: real mouse and key events on a workspace, aimed in Spaces."""

from random import Random

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from atomic_desktop.ui.battle.workspace import BattleWorkspace
from atomic_desktop.ui.session import Session
from tests.ui.actions import titled

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
FREE = Qt.MouseButton.NoButton, PLAIN


class ScriptedDice(Random):
    """Dice that show the faces in `faces`, in order, and fail when those run out."""

    def __init__(self):
        super().__init__(0)
        self.faces = []

    def randint(self, low, high):
        face = self.faces.pop(0)
        assert low <= face <= high
        return face


class Driver:
    _held = FREE

    def __init__(self, workspace):
        self.workspace, self.session = workspace, workspace.session
        self.context, self.canvas = workspace.context, workspace.context.canvas

    @classmethod
    def opening(cls, qtbot, encounter, mode="play", size=(1366, 720)):
        workspace = BattleWorkspace(Session(encounter, ScriptedDice()))
        qtbot.addWidget(workspace)
        workspace.context.set_mode(mode)
        workspace.resize(*size)
        with qtbot.waitActive(workspace):
            workspace.show()
            workspace.activateWindow()
        workspace.setFocus()
        return cls(workspace)

    @property
    def encounter(self):
        return self.session.state

    def dice(self, *faces):
        self.session.random.faces.extend(faces)

    def _pixel(self, point):
        """Whole numbers name a Space, and mean its centre. Floats are exact."""
        QApplication.processEvents()
        exact = tuple(v + 0.5 if isinstance(v, int) else v for v in point)
        return self.canvas.to_screen(exact).toPoint()

    def hover(self, point):
        # QTest moves the cursor instead, and so sends nothing if it is there already.
        at = QPointF(self._pixel(point))
        where = at, self.canvas.mapToGlobal(at)
        move = QMouseEvent(QEvent.Type.MouseMove, *where, Qt.MouseButton.NoButton, *self._held)
        QApplication.sendEvent(self.canvas, move)

    def press(self, point, keys=PLAIN, button=LEFT):
        self.hover(point)
        self._held = button, keys
        QTest.mousePress(self.canvas, button, keys, self._pixel(point))

    def release(self, point, keys=PLAIN, button=LEFT):
        self._held = FREE
        QTest.mouseRelease(self.canvas, button, keys, self._pixel(point))

    def click(self, point, keys=PLAIN, button=LEFT):
        self.press(point, keys, button)
        self.release(point, keys, button)

    def drag(self, *points, keys=PLAIN):
        self.press(points[0], keys)
        for point in points[1:]:
            self.hover(point)
        self.release(points[-1], keys)

    def key(self, keys):
        QApplication.processEvents()
        QTest.keySequence(QApplication.focusWidget() or self.canvas, QKeySequence(keys))

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.key("Return")

    def button(self, text, within=None):
        QApplication.processEvents()
        (found,) = [
            button
            for button in (within or self.workspace).findChildren(QAbstractButton)
            if button.isVisible() and text in (button.text(), button.accessibleName())
        ]
        return found

    def push(self, text, within=None):
        QTest.mouseClick(self.button(text, within), LEFT)

    def choose(self, text):
        """A menu entry."""
        action = titled(self.workspace, text)
        assert action.isEnabled()
        action.trigger()
