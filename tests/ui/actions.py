"""Finds a command as a GM does: by the words of its menu entry."""

from PySide6.QtGui import QAction

from atomic_desktop.ui.widgets.actions import title_of


def titled(within, text):
    return next(each for each in within.findChildren(QAction) if title_of(each) == text)
