"""Awkward names in every text field, and a walk that finds where they would do harm."""

from itertools import count

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QGroupBox,
    QLabel,
    QMenu,
    QTabBar,
    QTextEdit,
    QToolTip,
    QWidget,
)

from atomic_desktop.atomic.model.token import PARTY
from atomic_desktop.ui.battle.canvas.canvas import Canvas
from tests.files.odd_encounters import EncounterJson

MARKUP = "<b>Q&A</b><img src=x>"
SCRIPTS = "&amp; [*] %1 %s {0} {x} \\1 [b]\tمرحبا 龍の巣 🐉 "
TAIL = SCRIPTS + "\nl" * 12 + "W" * 400 + "\nline" * 100
SCREEN = 1366, 768
WIDEST_MENU = 700


def renamed(encounter):
    """Texts that were equal stay equal, so sides and groups hold together."""
    numbers, names = count(), {PARTY: PARTY}

    def words(old, most):
        if old not in names:
            names[old] = f"{MARKUP}{next(numbers)} {TAIL}"
        return names[old][:most]

    return EncounterJson(encounter).reword(words).read()


def harm(top):
    """What is wrong in a window, a dialog or a menu, each as a line."""
    for widget in (top, *top.findChildren(QWidget)):
        if widget is top or (widget.window() is top and widget.isVisibleTo(top)):
            for what in _harm(widget):
                yield f"{_route(widget)}: {what}"
    width, height = top.minimumSizeHint().toTuple()
    if isinstance(top, QMenu):
        if top.sizeHint().width() > WIDEST_MENU:
            yield f"{_route(top)}: the menu is too wide"
        if any("\n" in action.text() for action in top.actions()):
            yield f"{_route(top)}: an entry has several lines"
    elif max(width, top.width()) > SCREEN[0] or max(height, top.height()) > SCREEN[1]:
        yield f"{_route(top)}: it needs {max(width, top.width())} x {max(height, top.height())}"


def _route(widget):
    own = []
    while widget is not None and len(own) < 3:
        if not own or type(widget).__module__.startswith("atomic_desktop"):
            own.append(type(widget).__name__)
        widget = widget.parentWidget()
    return " in ".join(own)


def _harm(widget):
    rich, captions = [widget.toolTip()], []
    if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
        rich.append(widget.text())
    elif isinstance(widget, QAbstractButton):
        captions.append(widget.text())
    elif isinstance(widget, QGroupBox):
        captions.append(widget.title())
    elif isinstance(widget, QTabBar):
        captions += map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QMenu):
        captions += [action.text() for action in widget.actions()]
        # One that was never set is made from the text, and is not shown.
        rich += [it.toolTip() for it in widget.actions() if it.toolTip() != it.iconText()]
    elif isinstance(widget, QTextEdit) and "<img" in widget.toHtml():
        yield "it draws a picture"
    elif isinstance(widget, QComboBox | QAbstractItemView) and (model := widget.model()):
        tips = (model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole) for row in range(30))
        rich += filter(None, tips)
    if isinstance(widget, QAbstractScrollArea) and not isinstance(widget, QTextEdit):
        rich += _tips_over(widget.viewport())
    if any("<b>Q" in text for text in rich):
        yield "markup is rendered"
    if any("Q&A" in text for text in captions):
        yield "& marks a shortcut"
    if any(text.count("<br>") > 40 or len(text) > 4000 for text in rich):
        yield "a tooltip is larger than the screen"
    area = widget.parentWidget()
    if isinstance(area, Canvas) and widget.height() > area.height():
        yield "it is taller than the map that it lies on"
    if isinstance(area and area.parentWidget(), QAbstractScrollArea) and (
        area is area.parentWidget().viewport() and widget.width() > area.width()
    ):
        yield "it is wider than its scroll area"


def _tips_over(widget):
    for y in range(10, min(widget.height(), 200), 45):
        at = QPoint(widget.width() // 2, y)
        QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
        yield QToolTip.text()
    QToolTip.hideText()


def in_front(window):
    """Menus, dialogs and other windows, but not the system's own."""
    return [
        each
        for each in QApplication.topLevelWidgets()
        if each.isVisible() and each is not window and not each.inherits("QTipLabel")
        if not (isinstance(each, QFileDialog) or each.inherits("QPrintDialog"))
    ]
