"""The Adventure dock. While it shows, it takes the place of the other docks on its side."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QDockWidget, QTabWidget, QWidget

from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import by_tab, column

_ONE_PLACE = ("library", "inspector")
"""The docks that settle between themselves which of them shows."""


class AdventureDock(QTabWidget):
    opened = Signal(bool)

    def __init__(self, context: BattleContext) -> None:
        super().__init__(documentMode=True)
        self._context, workspace = context, context.workspace
        self._ids: list[str] = []
        self._unmade: dict[QWidget, Callable[[], QWidget]] = {}
        self._covered: list[QDockWidget] = []
        self._heights: dict[str, dict[QDockWidget, int]] = {}
        """Those of the docks that it covered, by mode. Qt shrinks a dock that comes back."""
        by_tab(self.tabBar()).setDrawBase(False)
        self.tabBar().setExpanding(True)
        # A change of mode or scene shows docks too, but they are covered again before this fires.
        self._yield_soon = QTimer(self, singleShot=True)
        self._yield_soon.timeout.connect(self._make_way)
        for other in workspace.docks.values():
            other.visibilityChanged.connect(lambda: self._yield_soon.start())
        right = Qt.DockWidgetArea.RightDockWidgetArea
        self._dock = workspace.dock("adventure", "Adventure", self, right)
        self._dock.hide()
        self._dock.toggleViewAction().triggered.connect(self.set_open)
        self.currentChanged.connect(self._make_tab)
        context.mode_changed.connect(self._on_mode_changed)
        context.session.switched.connect(self._cover)
        context.session.committed.connect(self._on_committed)
        context.session.closing.connect(lambda: self.set_open(False))

    def sizeHint(self) -> QSize:
        return QSize(290, 600)

    def minimumSizeHint(self) -> QSize:
        return QSize(290, 170)

    @property
    def tab(self) -> str | None:
        """The id of the tab that shows. None while the dock is closed."""
        return None if self._dock.isHidden() else self._ids[self.currentIndex()]

    def add_tab(self, id: str, title: str, make: Callable[[], QWidget]) -> None:
        """`make` is called when the tab first shows."""
        self._ids.append(id)
        self._unmade[page := QWidget()] = make
        self.addTab(page, title)

    def show_tab(self, id: str) -> None:
        self.setCurrentIndex(self._ids.index(id))
        self.set_open(True)

    def toggle_tab(self, id: str) -> None:
        if self.tab == id:
            self.set_open(False)
        else:
            self.show_tab(id)

    def set_open(self, shown: bool) -> None:
        if not shown and (held := self.window().focusWidget()) and self.isAncestorOf(held):
            self._context.canvas.setFocus()
        if shown and not self._covered:
            heights = {dock: dock.height() for dock in self._on_its_side()}
            self._heights = {self._context.mode: heights}
        self._dock.setVisible(shown)
        if shown:
            self._make_tab()
            self._cover()
        else:
            self._uncover()
        self.opened.emit(shown)

    def _make_tab(self) -> None:
        page = self.currentWidget()
        if self.tab and (make := self._unmade.pop(page, None)):
            page.setLayout(column(make()))

    def _neighbours(self) -> list[QDockWidget]:
        return [] if self._dock.isHidden() else self._on_its_side()

    def _on_its_side(self) -> list[QDockWidget]:
        """The other docks that show there."""
        workspace = self._context.workspace
        if self._dock.isFloating():
            return []
        return [
            dock
            for dock in workspace.docks.values()
            if dock is not self._dock and not dock.isHidden() and not dock.isFloating()
            if workspace.dockWidgetArea(dock) == workspace.dockWidgetArea(self._dock)
        ]

    def _cover(self) -> None:
        for dock in self._neighbours():
            dock.hide()
            if dock not in self._covered:
                self._covered.append(dock)

    def _uncover(self) -> None:
        covered, self._covered = self._covered, []
        for dock in covered:
            dock.show()
        if covered:
            kept, docks = self._heights.get(self._context.mode, {}), self._on_its_side()
            heights = [kept.get(dock) or dock.sizeHint().height() for dock in docks]
            self._context.workspace.resizeDocks(docks, heights, Qt.Orientation.Vertical)

    def _on_committed(self) -> None:
        """A battle that starts needs the sheet and the log more than the list of scenes."""
        history = self._context.session.history
        before, after = history.step.before, history.step.state
        if self.tab != "scenes" or not self._covered or not before or history.next_step:
            return
        if any(entry.kind == "battle" for entry in after.log.added_since(before.log)):
            self.set_open(False)

    def _on_mode_changed(self) -> None:
        self._covered = []
        self._cover()

    def _make_way(self) -> None:
        """Closes if the GM has asked for a dock that it covered."""
        if wanted := self._neighbours():
            if any(dock.objectName() in _ONE_PLACE for dock in wanted):
                self._covered = [it for it in self._covered if it.objectName() not in _ONE_PLACE]
            self.set_open(False)
