"""The button that jumps to an evening or a battle of the log."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QMenu, QToolButton

from atomic_desktop.core.log_line import Section
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.log_view import LogView
from atomic_desktop.ui.widgets.text import by_tab, caption, tip


class LogJump(QToolButton):
    """Hidden while the log has no sections."""

    def __init__(self, log: LogView) -> None:
        super().__init__()
        self._log = log
        self.setText("Jump to")
        self.setIcon(theme.icon("format-list-bulleted"))
        self.setToolTip(tip("Jump to an evening or a battle."))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setStyleSheet("QToolButton { padding: 0 4px } QMenu { menu-scrollable: 1 }")
        self.list = QMenu(self)
        self.clicked.connect(self._open)
        by_tab(self)
        log.divided.connect(self.refresh)

    def refresh(self) -> None:
        """Call it once the button is in a layout."""
        self.setVisible(bool(self._log.sections))

    def _open(self) -> None:
        """The latest evening comes first, and its latest battle."""
        menu, strong = self.list, QFont(self.font())
        strong.setWeight(QFont.Weight.DemiBold)
        menu.clear()
        menu.addAction("The latest entry", self._log.show_latest)
        battles: list[Section] = []
        for section in reversed(self._log.sections):
            if section.inner:
                battles.append(section)
                continue
            menu.addSeparator()
            for each in (section, *battles):
                self._add(each, strong)
            battles = []
        for each in battles:
            self._add(each, strong)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _add(self, section: Section, strong: QFont) -> None:
        text = caption(" · ".join(filter(None, (section.title, section.detail))))
        action = self.list.addAction(text, partial(self._log.jump_to, section.start))
        if section.inner:
            action.setIcon(theme.icon("sword-cross"))
        else:
            action.setFont(strong)
