"""Random mouse and key events, sent through the window system as a person's are."""

import gc
import sys
from random import Random

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QWidget,
    QWidgetItem,
)
from shiboken6 import Shiboken, isValid

from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.files.encounter.examples import examples
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.shell.window import Window
from tests.ui.battle.adventure.samples import adventure

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
MODIFIERS = [Qt.KeyboardModifier.NoModifier] * 6 + [
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
]
KEYS = [
    *"ABCDEEEEFGHIJKLMNOPRSTUVWXYZ1112345+-",
    *["Return", "Esc", "Space", "Left", "Right", "Up", "Down"] * 3,
    *["Tab", "Del", "Backspace", "PgUp", "Alt+1", "Alt+Left", "Shift+Space", "Shift+B"],
    *(f"Ctrl+{key}" for key in "ZZZY12223345ACVDLKEB"),
    *(f"Ctrl+Shift+{key}" for key in "LRBPMG"),
    *["F2", "F5", "F6", "F9", "F10"],
]
TEXTS = ["7", "15", "-12", "+5", "2d6", "0", "999999999999", "<b>x</b> &amp;", "+-0+", "d", " "]


def process_events():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def item_wrappers():
    """PySide can hand one of these back for a later object at the same address."""
    return [it for it in Shiboken.getAllValidWrappers() if type(it) is QWidgetItem]


def live_widgets():
    for _ in range(3):
        gc.collect()
        process_events()
    return len(QApplication.allWidgets())


class Monkey:
    def __init__(self, seed):
        self.random, self.events, self.steps, self.faults = Random(seed), 0, 0, []
        self.window = Window()
        self.window.start()
        self.window.showNormal()
        self.window.resize(1366, 768)
        self._in_front = None, 0
        self._sessions = []
        # A button's menu runs an event loop of its own, inside the click that opened it.
        self._nested = QTimer(self.window, interval=5)
        self._nested.timeout.connect(lambda: QThread.currentThread().loopLevel() and self._act())
        self._nested.start()

    def play(self, events, *, each=400):
        """Goes round the examples, with `each` events in one. Every other visit is an adventure."""
        hook, sys.excepthook = sys.excepthook, lambda *fault: self.faults.append(fault)
        try:
            for visit, start in enumerate(range(self.events, self.events + events, each)):
                self._open(None if visit % 2 else examples()[visit // 2 % len(examples())])
                while self.events < start + each and not self.faults:
                    self._act()
                    process_events()
                    assert not item_wrappers()
                    self._check_scenes()
                if self.faults:
                    raise self.faults[0][1]
            self.go_home()
        finally:
            sys.excepthook = hook

    def go_home(self):
        while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            front.hide()
            front.close()
            process_events()
        for other in QApplication.topLevelWidgets():
            if other is not self.window and other.isVisible():
                other.close()
        self.window.show_welcome()
        self.window.show()
        process_events()

    def _open(self, example):
        self.go_home()
        if example:
            self.window.open_example(example)
        else:
            self.window.open_encounter(adventure())
            self.window.workspace.adventure.parts.dock.show_tab("scenes")
            self.window.workspace.projector.open("window")
        session = self.window.workspace.session
        session.random.seed(self.random.random())
        if session not in self._sessions:
            self._sessions.append(session)
            session.committed.connect(self._count)
        process_events()

    def _check_scenes(self):
        """The GM's map is the open scene, and a live players' screen has the party's."""
        table = getattr(self.window.workspace, "context", None)
        if not isinstance(table, BattleContext):
            return
        state, feed = table.session.state, self.window.workspace.projector.feed
        assert table.encounter.open_scene == state.open_scene
        if feed and feed.running and feed.screen.live and not state.party_is_here:
            feed.update()
            shown, there = feed.screen.overlay_state.showing, at_the_party(state)
            assert {token.id for token in shown.players.view.tokens} <= set(there.tokens)
            assert shown.players.view.board.width == there.board.width and shown.plan is None

    def _count(self):
        self.steps += 1

    def _act(self):
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        last, stay = self._in_front
        self._in_front = front, stay + 1 if front is last else 0
        # It must not wander through the folders or the printers of whoever runs the tests.
        outside = isinstance(front, QFileDialog) or front.inherits("QPrintDialog")
        if isinstance(front, QDialog) and (outside or self._in_front[1] > 12):
            front.reject()
            self.events += 1
            return
        if not front.isVisible():
            front.show()
        if not isinstance(front, QMenu):
            front.activateWindow()
        acts = [self._key, self._click, self._drag, self._type, self._wheel]
        self.random.choices(acts, [36, 42, 14, 5, 3])[0](front)

    def _somewhere(self, front):
        """Mostly on something that answers: a token, a button, a field or a menu entry."""
        random = self.random
        table = getattr(self.window.workspace, "context", None)
        if front is self.window and isinstance(table, BattleContext) and random.random() < 0.62:
            board, tokens = table.encounter.board, list(table.encounter.tokens.values())
            point = random.uniform(0, board.width), random.uniform(0, board.height)
            if tokens and random.random() < 0.65:
                point = random.choice([table.encounter.acting or tokens[0], *tokens]).body.centre
            elif (entrances := table.encounter.entrances) and random.random() < 0.5:
                x, y = random.choice(entrances).space
                point = x + 0.5, y + random.uniform(-0.5, 1)
            return table.canvas.mapTo(front, table.canvas.to_screen(point).toPoint())
        kinds = QAbstractButton | QAbstractScrollArea | QComboBox | QLineEdit | QMenuBar
        parts = [
            each
            for each in front.findChildren(QWidget)
            if isinstance(each, kinds) and each.isVisible() and each.window() is front
        ]
        part = random.choice([front, *parts])
        width = min(part.width(), 480) if isinstance(part, QMenuBar) else part.width()
        point = QPoint(random.randrange(width + 1), random.randrange(part.height() + 1))
        return part.mapTo(front, point)

    def _mouse(self, send, front, *arguments):
        self.events += 1
        # A menu deletes itself when it closes, which may be in the middle of a gesture.
        if isValid(front) and front.windowHandle():
            send(front.windowHandle(), *arguments)

    def _click(self, front):
        at, button = self._somewhere(front), self.random.choices([LEFT, RIGHT], [9, 1])[0]
        self._mouse(QTest.mouseMove, front, at)
        keys = self.random.choice(MODIFIERS)
        self._mouse(QTest.mousePress, front, button, keys, at)
        self._mouse(QTest.mouseRelease, front, button, keys, at)

    def _drag(self, front):
        at, keys = self._somewhere(front), self.random.choice(MODIFIERS)
        self._mouse(QTest.mousePress, front, LEFT, keys, at)
        for _ in range(2):
            at += QPoint(self.random.randint(-70, 70), self.random.randint(-70, 70))
            self._mouse(QTest.mouseMove, front, at)
            if front is self.window and self.random.random() < 0.08:
                self._key(front)
        self._mouse(QTest.mouseRelease, front, LEFT, keys, at)

    def _wheel(self, front):
        turn = QPoint(0, self.random.choice([-120, 120]))
        self._mouse(QTest.wheelEvent, front, QPointF(self._somewhere(front)), turn)

    def _key(self, front):
        self.events += 1
        # To a widget, since QTest would send the release to a window that the press had closed.
        key = QKeySequence(self.random.choice(KEYS))[0]
        target = QApplication.activePopupWidget() or front.focusWidget() or front
        QTest.keyClick(target, key.key(), key.keyboardModifiers())

    def _type(self, front):
        if isinstance(field := QApplication.focusWidget(), QLineEdit):
            text = self.random.choice(TEXTS)
            QTest.keyClicks(field, text)
            QTest.keyClick(field, Qt.Key.Key_Return)
            self.events += len(text) + 1
