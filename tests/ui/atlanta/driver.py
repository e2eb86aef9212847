"""A GM's hands on an Atlanta Files combat in the real window."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
)

from atomic_desktop.ui.atlanta.roll.odds import OddsRow
from tests.ui.actions import titled

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def _texts(widget):
    if isinstance(widget, OddsRow):
        yield f"{widget.chance.text()} {widget.outcome.text()}\n{widget.effect.text()}"
    elif isinstance(widget, QAbstractButton | QLabel) and widget.text():
        yield widget.text()
    else:
        for child in widget.children():
            if child.isWidgetType() and child.isVisible():
                yield from _texts(child)


class AtlantaDriver:
    def __init__(self, window):
        self.window = window

    @property
    def space(self):
        return self.window.workspace

    @property
    def combat(self):
        return self.space.session.state

    @property
    def dialog(self):
        QApplication.processEvents()
        return QApplication.activeModalWidget()

    def card(self, name):
        cards = (*self.space.players.cards.values(), *self.space.opponents.cards.values())
        (found,) = (card for card in cards if card.piece.name == name)
        return found

    def find(self, name, within=None, kind=QAbstractButton):
        QApplication.processEvents()
        found = [
            each
            for each in (within or self.dialog or self.space).findChildren(kind)
            if each.isVisible()
            and name in (each.accessibleName(), kind is QAbstractButton and each.text())
        ]
        assert len(found) == 1, f"{len(found)} of {name}"
        return found[0]

    def push(self, name, within=None):
        QTest.mouseClick(self.find(name, within), LEFT)

    def press(self, *names):
        """Buttons of the roll panel."""
        for name in names:
            self.push(name, self.space.roll)

    def shown(self, within):
        QApplication.processEvents()
        return " | ".join(filter(None, _texts(within)))

    def fill(self, name, text):
        field = self.find(name, kind=QLineEdit)
        field.selectAll()
        QTest.keyClicks(field, text)
        return field

    def enter(self, name, text):
        QTest.keyClick(self.fill(name, text), Qt.Key.Key_Return)

    def write(self, name, text):
        QTest.keyClicks(self.find(name, kind=QPlainTextEdit), text)

    def select(self, name, text):
        box = self.find(name, kind=QComboBox)
        assert box.findText(text) >= 0
        box.setCurrentText(text)

    def choose(self, *path):
        """In the menu that is open."""
        top = menu = QApplication.activePopupWidget()
        for text in path:
            (action,) = (each for each in menu.actions() if each.text() == text)
            menu = action.menu()
        action.trigger()
        top.close()
        self.window.activateWindow()

    def command(self, text):
        titled(self.window, text).trigger()

    def click_card(self, name):
        QTest.mouseClick(self.card(name), LEFT, pos=QPoint(3, 10))

    def drag(self, who, onto, by="Name"):
        source, target = self.find(by, self.card(who)), self.card(onto)
        end = target.mapToGlobal(target.rect().center())
        at = source.mapFromGlobal(end)
        QTest.mousePress(source, LEFT)
        move = QMouseEvent(
            QEvent.Type.MouseMove, QPointF(at), QPointF(end), Qt.MouseButton.NoButton, LEFT, PLAIN
        )
        QApplication.sendEvent(source, move)
        QTest.mouseRelease(source, LEFT, pos=at)

    def roll(self, dice, *buttons, then="Take the result"):
        self.press(*buttons)
        self.enter("Dice", dice)
        self.press(then)
