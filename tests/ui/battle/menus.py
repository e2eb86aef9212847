"""A GM's hands on pop-up menus, and on the map of whichever encounter a window shows."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import Driver, ScriptedDice
from tests.ui.shell.driver import process_events


def pick(*path):
    """Goes through the menu that is open."""
    for text in path:
        process_events()
        menu = QApplication.activePopupWidget()
        (entry,) = [each for each in menu.actions() if each.text() == text]
        assert entry.isEnabled()
        menu.setActiveAction(entry)
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Return)
    process_events()


def on_map(gm):
    """Of the encounter that the window shows now, with loaded dice."""
    gm.window.activateWindow()
    process_events()
    gm.window.workspace.session.random = ScriptedDice()
    return Driver(gm.window.workspace)


def from_menu(gm, menu, *path):
    """By the menu bar, since a tool button's menu would wait for a real user."""
    bar = gm.window.menuBar()
    (entry,) = [each for each in bar.actions() if each.text().replace("&", "") == menu]
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.actionGeometry(entry).center())
    pick(*path)
