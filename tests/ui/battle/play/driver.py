"""What the tests of Play look at and press."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel

from atomic_desktop.atomic.text.log import line_of
from tests.ui.driver import LEFT, PLAIN


def lines(at):
    return [line_of(entry).text for entry in at.encounter.log]


def card(at):
    assert at.workspace.play.card.isVisible()
    return at.workspace.play.card


def prompt(at):
    bar = at.workspace.play.prompt
    return bar.text.text() if bar.isVisible() else None


def tick(at, name):
    box = at.button(name, card(at))
    QTest.mouseClick(box, LEFT, PLAIN, QPoint(7, box.height() // 2))


def ticks(at):
    boxes = card(at).findChildren(QAbstractButton)
    return [box.accessibleName() for box in boxes if box.isVisible() and box.isChecked()]


def dialog(at):
    QApplication.processEvents()
    (found,) = [each for each in at.workspace.findChildren(QDialog) if each.isVisible()]
    assert QTest.qWaitForWindowActive(found)
    return found


def press_row(at, index, *, chip=False):
    order = at.workspace.play.order.list
    box = order.chip_box(index) if chip else order.box(index)
    QTest.mouseClick(order.viewport(), LEFT, PLAIN, box.center())


def said(at):
    return " ".join(it.text() for it in at.canvas.findChildren(QLabel) if it.isVisible())


def hp(at, token):
    return at.encounter.tokens[token].hp


def attack(at, *faces, key="1"):
    at.dice(*faces)
    at.key(key)
    at.click((3, 2))
