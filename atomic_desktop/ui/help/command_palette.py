"""Every command in the menus, with its key, and what the workspace holds, found by typing."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QMainWindow,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
)

from atomic_desktop.ui.widgets.search_source import SearchHit, SearchSource
from atomic_desktop.ui.widgets.text import column, label, named, shortened

_ROLE = Qt.ItemDataRole.UserRole
_MOST_FOUND = 200
_TO_THE_LIST = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _plain(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def _commands(actions: list[QAction], path: str) -> Iterator[tuple[str, QAction]]:
    for action in actions:
        if isinstance(menu := action.menu(), QMenu):
            if action.isEnabled():
                menu.aboutToShow.emit()  # Some menus fill themselves when they open.
            inner = " › ".join(filter(None, (path, _plain(action.text()))))
            yield from _commands(menu.actions(), inner)
        elif action.isVisible() and action.text() and not action.isSeparator():
            yield path, action


class CommandPalette(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Commands and keys")
        self.resize(680, 480)
        self.search = named(QLineEdit(placeholderText="Type a few letters, then Enter"), "Search")
        self.list = QTreeWidget()
        self.list.setHeaderLabels(["Name", "Key", "Where"])
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.help = label("", "muted", wrap=True)
        self.help.setMinimumHeight(34)
        self._commands = list(_commands(window.menuBar().actions(), ""))
        self._sources = [it for it in window.findChildren(SearchSource) if it.owner.isVisible()]
        self._found: list[SearchHit] = []
        self.setLayout(column(self.search, self.list, self.help, margin=12))
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._run)
        self.list.itemActivated.connect(self._run)
        self.list.currentItemChanged.connect(self._explain)
        self._filter()

    def _filter(self) -> None:
        words, found = self.search.text().casefold().split(), []
        for index, (path, action) in enumerate(self._commands):
            name = _plain(action.text())
            key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            if all(word in f"{name} {key} {path} {_help(action)}".casefold() for word in words):
                item = QTreeWidgetItem([name, key, path])
                item.setData(0, _ROLE, index)
                if not action.isEnabled():
                    for cell in range(3):
                        item.setForeground(cell, self.palette().placeholderText())
                in_name = all(word in name.casefold() for word in words)
                found.append((not in_name, bool(words) and not action.isEnabled(), index, item))
        things = (each for source in self._sources if words for each in source.find(words))
        self._found = list(islice(things, _MOST_FOUND))
        for index, each in enumerate(self._found, len(self._commands)):
            item = QTreeWidgetItem([shortened(each.name, 380), "", shortened(each.where, 200)])
            item.setData(0, _ROLE, index)
            found.append(
                (not all(word in each.name.casefold() for word in words), False, index, item)
            )
        self.list.clear()
        self.list.addTopLevelItems([each[-1] for each in sorted(found)])
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self._explain()

    def _chosen(self) -> QAction | SearchHit | None:
        item = self.list.currentItem()
        listed: list[QAction | SearchHit] = [
            *(action for _, action in self._commands),
            *self._found,
        ]
        chosen: QAction | SearchHit | None = listed[item.data(0, _ROLE)] if item else None
        return chosen

    def _explain(self) -> None:
        if (chosen := self._chosen()) is None:
            self.help.setText("Nothing has those words.")
        elif isinstance(chosen, SearchHit):
            self.help.setText(chosen.help)
        else:
            self.help.setText(_help(chosen) if chosen.isEnabled() else "Not available now.")

    def _run(self) -> None:
        if isinstance(chosen := self._chosen(), SearchHit):
            self.accept()
            chosen.run()
        elif chosen and chosen.isEnabled():
            self.accept()
            chosen.trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _TO_THE_LIST:
            return QApplication.sendEvent(self.list, event)
        return False


def _help(action: QAction) -> str:
    """An action's tooltip, without the first line, which only names the action."""
    if not action.toolTip().startswith("<qt>"):
        return ""
    return " ".join(QTextDocumentFragment.fromHtml(action.toolTip()).toPlainText().splitlines()[1:])
