"""Earlier copies of this encounter and of others, to look through and restore."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QDateTime, Qt, QTimer
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery import stores
from atomic_desktop.files.recovery.recorder import Recorder
from atomic_desktop.files.recovery.store import Copy
from atomic_desktop.ui import games
from atomic_desktop.ui.shell.autosave import recovery_folder
from atomic_desktop.ui.shell.recovery.offer import when
from atomic_desktop.ui.shell.thumbnail import Thumbnail
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.messages import ask, offer_retry
from atomic_desktop.ui.widgets.text import button, column, label, row

_COPY, _STORE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class CopyBrowser(QDialog):
    def __init__(
        self, parent: QWidget, own: Recorder | None, restore: Callable[[AnyEncounter], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Earlier copies")
        self._read = own.read if own else stores.read_copy
        self._restore = restore
        self._shown: tuple[Copy, AnyEncounter] | None = None
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.setStyleSheet("QTreeView::item { padding: 4px 6px; }")
        self._preview = Thumbnail()
        self._preview.setFixedSize(400, 280)
        self._summary = label("No copies are kept yet.", "strong", wrap=True)
        self._button = button("Open this copy", self._choose, "primary")
        self._button.setDefault(True)
        self._delete = button("Delete these copies…", self._ask_to_delete)
        self._delete.setAutoDefault(False)
        self._own = own.path if own else None
        note = "A copy opens as an untitled encounter, so no file changes until you save it."
        side = column(
            self._preview,
            self._summary,
            label(note, "muted", wrap=True),
            None,
            row(self._delete, None, button("Close", self.reject), self._button),
        )
        layout = row(self.tree, side, spacing=16, margin=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize(920, 500)

        # Holding an arrow key must not read every copy on the way.
        pause = QTimer(self, singleShot=True, interval=80)
        pause.timeout.connect(self._preview_current)
        self.tree.currentItemChanged.connect(lambda: pause.start())
        self.tree.itemDoubleClicked.connect(lambda item: self._choose() if item.parent() else None)
        with suppress(FileError):
            self._add_store(own.copies() if own else [], "open now")
        for copies in stores.earlier(recovery_folder()):
            self._add_store(copies, when(copies[0].time))
        for path, why in stores.unreadable(recovery_folder(), "open", "closed").items():
            item = QTreeWidgetItem(self.tree, [f"{path.name} cannot be read. {why}"])
            item.setFirstColumnSpanned(True)
            item.setData(0, _STORE, path)
        self.tree.currentItemChanged.connect(self._enable_buttons)
        self._enable_buttons()
        if first := self.tree.topLevelItem(0):
            first.setExpanded(True)
            self.tree.setCurrentItem(first.child(0) or first)

    def _add_store(self, copies: list[Copy], note: str) -> None:
        if not copies:
            return
        group = QTreeWidgetItem(self.tree, [f"{copies[0].origin.name} · {note}"])
        group.setFirstColumnSpanned(True)
        group.setData(0, _COPY, copies[0])
        group.setData(0, _STORE, copies[0].store)
        for copy in copies:
            clock = QDateTime.fromSecsSinceEpoch(int(copy.time)).toString("ddd HH:mm:ss")
            item = QTreeWidgetItem(group, [clock, copy.label])
            item.setData(0, _COPY, copy)
            if copy.before_loss:
                item.setText(1, f"{copy.label} · before much was removed")
                item.setIcon(1, theme.icon("pin", theme.current().accent))

    def _enable_buttons(self) -> None:
        item = self.tree.currentItem()
        self._button.setEnabled(bool(item and item.data(0, _COPY)))
        self._delete.setEnabled(bool(item and (item.parent() or item).data(0, _STORE) != self._own))

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            try:
                stores.delete(group.data(0, _STORE))
            except FileError as error:
                offer_retry(self, "The copies could not be deleted", error, delete)
            else:
                self.tree.takeTopLevelItem(self.tree.indexOfTopLevelItem(group))
                self._enable_buttons()

        if item := self.tree.currentItem():
            group = item.parent() or item
            text = f"{group.text(0)}\n\nThis cannot be undone."
            box = ask(self, "Delete all of these copies?", text, {"Delete": delete})
            box.escapeButton().setFocus()

    def _preview_current(self) -> None:
        item = self.tree.currentItem()
        copy: Copy | None = item.data(0, _COPY) if item else None
        if copy is None:
            self._shown = None
            self._summary.setText("")
            self._preview.show_encounter(None)
            return
        if self._shown and self._shown[0] == copy:
            return
        try:
            encounter = self._read(copy)
        except FileError as error:
            self._shown = None
            self._summary.setText(f"{error}.")
            self._preview.show_encounter(None)
        else:
            self._shown = copy, encounter
            self._summary.setText(games.summary(encounter))
            self._preview.show_encounter(encounter)

    def _choose(self) -> None:
        self._preview_current()
        if self._shown:
            self.accept()
            self._restore(self._shown[1])
