"""What the window shows for one encounter. Each game has its own kind."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QToolBar, QWidget

from atomic_desktop.ui.session import Session
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets.actions import new_action
from atomic_desktop.ui.widgets.text import caption, tip


class Workspace(QMainWindow):
    """It has its own docks and toolbar, and hands its menus to the window."""

    paste_other = Signal()
    """Paste was pressed with nothing of the workspace's own on the clipboard."""

    def __init__(self, session: Session[Any]) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.session = session
        self.menus: dict[str, QMenu] = {}
        """By title. The window folds "File" and "Help" into its own."""
        self.layout_name = type(self).__name__
        self._shown = False
        self._unlock: QAction | None = None
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(20, 20))
        self.toolbar.setObjectName("tools")
        self.addToolBar(self.toolbar)
        self.undo = self.action("Edit", "Undo", session.undo, "Ctrl+Z", icon="undo")
        self.redo = self.action("Edit", "Redo", session.redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo")
        self.menu("Edit").addSeparator()
        session.changed.connect(self._name_steps)
        session.prompted.connect(self._name_steps)
        self._name_steps()

    def menu(self, path: str) -> QMenu:
        """The menu "Battle", or the submenu "Battle/Maneuvers". It is made on first use."""
        title, _, inner = path.partition("/")
        if title not in self.menus:
            self.menus[title] = QMenu(title, self, toolTipsVisible=True)
        menu = self.menus[title]
        if not inner:
            return menu
        found = menu.findChild(QMenu, inner)
        if found is None:
            found = QMenu(inner, menu, toolTipsVisible=True)
            found.setObjectName(inner)
            menu.addMenu(found)
        return found

    def action(
        self,
        menu: str,
        text: str,
        run: Callable[[], object],
        *keys: str,
        icon: str = "",
        help: str = "",
        checkable: bool = False,
    ) -> QAction:
        """A command with its menu entry."""
        action = new_action(self, text, run, *keys, icon=icon, help=help)
        action.setCheckable(checkable)
        self.menu(menu).addAction(action)
        return action

    def dock(self, title: str, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        """A dock without a title bar, since its content has a heading."""
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setTitleBarWidget(QWidget(dock))
        dock.setWidget(widget)
        self.addDockWidget(area, dock)
        if self._unlock is None:
            self._unlock = self.action(
                "View/Panels",
                "Let the panels be moved",
                self._show_title_bars,
                help="Shows their title bars, to drag them to another side or another display.",
                checkable=True,
            )
            self.menu("View/Panels").addSeparator()
        self.menu("View/Panels").addAction(dock.toggleViewAction())
        return dock

    def restore_layout(self) -> None:
        """Puts the docks where they last were under `layout_name`."""
        if saved := settings.data(f"layout/{self.layout_name}"):
            docks = {dock: dock.isHidden() for dock in self.findChildren(QDockWidget)}
            self.restoreState(saved)
            # Which docks show is for the mode to say.
            for dock, hidden in docks.items():
                dock.setHidden(hidden)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._shown:
            self._shown = True
            # Only now has it the size that the docks' sizes were kept for.
            QTimer.singleShot(0, self, self.restore_layout)

    def keep_layout(self) -> None:
        if self.isVisible():
            settings.put(f"layout/{self.layout_name}", self.saveState())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.keep_layout()

    def _show_title_bars(self) -> None:
        for dock in self.findChildren(QDockWidget):
            if blank := dock.titleBarWidget():
                blank.deleteLater()
            movable = self._unlock and self._unlock.isChecked()
            dock.setTitleBarWidget(None if movable else QWidget(dock))  # type: ignore[arg-type]

    def _name_steps(self) -> None:
        history = self.session.history
        for action, verb, step in (
            (self.undo, "Undo", history.undo_label),
            (self.redo, "Redo", history.redo_label),
        ):
            text = f"{verb}: {step}" if step else verb
            action.setText(caption(text))
            action.setToolTip(tip(text))
            action.setEnabled(step is not None)
