"""The widgets that show an encounter. Each game has one workspace, for all its encounters."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QDialog, QDockWidget, QMainWindow, QMenu, QToolBar, QWidget

from atomic_desktop.core.history import History
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.user_data.layouts import save_layout, saved_layout
from atomic_desktop.ui.view_state import ViewState
from atomic_desktop.ui.widgets.actions import find_action, new_action
from atomic_desktop.ui.widgets.text import caption, tip


class FileRequest(NamedTuple):
    """Another encounter to open in this one's place, once the GM has been asked about saving."""

    source: Any
    """A file's `Path`, or an encounter that has none."""
    objection: Callable[[object], str | None]
    """Why the file's encounter will not do."""
    then: Callable[[], object]


class Workspace(QMainWindow):
    """It has its own docks and toolbar, and hands its menus to the window.

    To show another encounter, call `leave` and then `enter`. A part that holds anything of an
    encounter from one change to the next drops it on `Session.leaving`.
    """

    file_wanted = Signal(FileRequest)
    paste_other = Signal()
    """Paste was pressed with nothing of the workspace's own on the clipboard."""

    menu_titles: ClassVar[dict[str, str]] = {
        "file": "File",
        "edit": "Edit",
        "view": "View",
        "help": "Help",
        "view.panels": "Panels",
    }
    """By id. "view.panels" is a submenu of "view". Each game adds its own."""

    def __init__(self, session: Session[Any]) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.session = session
        self._menus: dict[str, QMenu] = {}
        self.docks: dict[str, QDockWidget] = {}
        """By id."""
        self.layout_name = type(self).__name__
        self._layout_due = True
        self._floating: list[QDockWidget] = []
        self._unlock: QAction | None = None
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(20, 20))
        self.toolbar.setObjectName("tools")
        self.addToolBar(self.toolbar)
        self.undo = self.action("edit", "undo", "Undo", session.undo, "Ctrl+Z", icon="undo")
        self.redo = self.action(
            "edit", "redo", "Redo", session.redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo"
        )
        self.menu("edit").addSeparator()
        session.changed.connect(self._update_undo_redo)
        session.prompted.connect(self._update_undo_redo)
        self._update_undo_redo()

    def blank(self) -> Any:
        """A new, empty encounter of this workspace's game."""
        return type(self.session.state)()

    def enter(self, history: History[Any], view: ViewState) -> None:
        """Shows the encounter of `history`, as `view` describes."""
        self.session.switch_to(history)

    def leave(self) -> None:
        """Lets go of the encounter and shows a blank one."""
        self.keep_layout()
        self.setFocus()  # A field gives its text to this encounter, and not to the next.
        for menu in self.findChildren(QMenu):
            menu.hide()
        for dialog in self.findChildren(QDialog):
            dialog.hide()
            dialog.deleteLater()
        self.session.switch_to(History(self.blank()))

    def set_visible_with_docks(self, visible: bool) -> None:
        """A floating dock is a window of its own, which `setVisible` would leave as it is."""
        if not visible:
            docks = self.docks.values()
            self._floating = [dock for dock in docks if dock.isFloating() and dock.isVisible()]
        for each in (*self._floating, self):
            each.setVisible(visible)

    def menu(self, id: str) -> QMenu:
        """A menu of `menu_titles`, made on first use."""
        if id not in self._menus:
            outer = id.rpartition(".")[0]
            parent = self.menu(outer) if outer else self
            self._menus[id] = menu = QMenu(self.menu_titles[id], parent, toolTipsVisible=True)
            menu.setObjectName(id)
            if isinstance(parent, QMenu):
                parent.addMenu(menu)
        return self._menus[id]

    @property
    def menus(self) -> dict[str, QMenu]:
        """The menu bar's menus, by id. The window folds "file" and "help" into its own."""
        return {id: menu for id, menu in self._menus.items() if "." not in id}

    def action_by_id(self, id: str) -> QAction:
        if action := find_action(self, id):
            return action
        raise KeyError(id)

    def action(
        self,
        menu: str,
        id: str,
        text: str,
        run: Callable[[], object],
        *keys: str,
        icon: str = "",
        help: str = "",
        checkable: bool = False,
    ) -> QAction:
        """A command with its entry in the menu whose id is `menu`."""
        action = new_action(self, id, text, run, *keys, icon=icon, help=help)
        action.setCheckable(checkable)
        self.menu(menu).addAction(action)
        return action

    def dock(self, id: str, title: str, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        """A dock without a title bar, since its content has a heading."""
        if id in self.docks:
            raise ValueError(f"The dock id {id!r} is used twice")
        self.docks[id] = dock = QDockWidget(title, self)
        dock.setObjectName(id)
        dock.setTitleBarWidget(QWidget(dock))
        dock.setWidget(widget)
        self.addDockWidget(area, dock)
        if self._unlock is None:
            self._unlock = self.action(
                "view.panels",
                "unlock_panels",
                "Let the panels be moved",
                self._show_title_bars,
                help="Shows their title bars, to drag them to another side or another display.",
                checkable=True,
            )
            self.menu("view.panels").addSeparator()
        self.menu("view.panels").addAction(dock.toggleViewAction())
        return dock

    def restore_layout(self) -> None:
        """Puts the docks where they last were under `layout_name`, once the workspace shows."""
        # Until then it has not the size that the docks' sizes were kept for.
        self._layout_due = not self.isVisible()
        if not self._layout_due and (saved := saved_layout(self.layout_name)):
            docks = {dock: dock.isHidden() for dock in self.docks.values()}
            self.restoreState(saved)
            # Which docks show is for the mode to say.
            for dock, hidden in docks.items():
                dock.setHidden(hidden)

    def showEvent(self, event: QShowEvent) -> None:
        if self._layout_due:
            self.restore_layout()

    def keep_layout(self) -> None:
        if self.isVisible():
            save_layout(self.layout_name, self.saveState())

    def _show_title_bars(self) -> None:
        for dock in self.docks.values():
            if blank := dock.titleBarWidget():
                blank.deleteLater()
            movable = self._unlock and self._unlock.isChecked()
            dock.setTitleBarWidget(None if movable else QWidget(dock))  # type: ignore[arg-type]

    def _update_undo_redo(self) -> None:
        history = self.session.history
        for action, verb, step in (
            (self.undo, "Undo", history.undo_label),
            (self.redo, "Redo", history.redo_label),
        ):
            text = f"{verb}: {step}" if step else verb
            action.setText(caption(text))
            action.setToolTip(tip(text))
            action.setEnabled(step is not None)
