"""Filling in dialogs and menus with real events."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.commands import resolve
from atomic_desktop.files.library.starter import starter_characters

READY = {sheet.name: sheet for sheet in starter_characters()}
LEFT = Qt.MouseButton.LeftButton


def cast(*names):
    """Their ids count from 1, and they stand in a row from (2, 2), two Spaces apart."""
    encounter = Encounter()
    for at, name in enumerate(names):
        encounter = resolve(encounter, AddToken(READY[name], (2 + 2 * at, 2))).state
    return encounter


def activate(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def dialog():
    QApplication.processEvents()
    return activate(QApplication.activeModalWidget())


def no_dialog():
    return QApplication.activeModalWidget() is None


def field(within, name, at=-1):
    return fields(within, name)[at]


def fields(within, name):
    QApplication.processEvents()
    widgets = within.findChildren(QWidget)
    return [each for each in widgets if each.accessibleName() == name and each.isVisible()]


def fill(within, values):
    """Lines are typed over. In a list of choices, typing picks one."""
    for name, text in values.items():
        widget = field(within, name)
        widget.setFocus()
        if isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClick(widget, Qt.Key.Key_Delete)
        QTest.keyClicks(widget, str(text))


def keys(*texts):
    """Types each text and then Tab."""
    for text in texts:
        if text:
            QTest.keyClicks(QApplication.focusWidget(), text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)


def click(within, name, at=-1):
    QTest.mouseClick(field(within, name, at), LEFT)


def pick_entry(text):
    menu = QApplication.activePopupWidget()
    (entry,) = [each for each in menu.actions() if each.text() == text]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())


def give_file(path):
    box = dialog()
    assert isinstance(box, QFileDialog)
    line = box.findChild(QLineEdit, "fileNameEdit")
    line.setText(str(path))
    QTest.keyClick(line, Qt.Key.Key_Return)
