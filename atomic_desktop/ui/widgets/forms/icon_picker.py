"""Choosing one of some 7,000 icons by typing a word."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from atomic_desktop.render.paint.icons import draw_icon, icon_codes
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import Index, fill_card
from atomic_desktop.ui.widgets.text import button, column, label, row, with_role

_USUAL = """
account wizard-hat shield-sword ninja pirate crown chess-knight chess-rook hands-pray incognito
skull skull-crossbones ghost bone coffin emoticon-devil alien robot robot-angry quadcopter
spider snake bat bird dog-side cat horse rodent bug fish shark owl paw unicorn tree mushroom
sword sword-cross axe-battle bow-arrow spear mace knife-military hammer pistol bomb magic-staff
shield fire snowflake lightning-bolt water weather-windy white-balance-sunny creation eye
heart-plus bottle-tonic flask bandage run-fast bullhorn spider-web crosshairs
"""


class _IconTile(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(52, 52)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = QRectF(option.rect).adjusted(2, 2, -2, -2)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        fill_card(painter, box, outlined=chosen)
        draw_icon(painter, index.data(), box.adjusted(9, 9, -9, -9), theme.current().text)


class IconPicker(QDialog):
    def __init__(self, parent: QWidget, done: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose an icon")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._done = done
        self.names = QStringListModel(self)
        self._search = QLineEdit(placeholderText="Search: skull, fire, robot…")
        self._search.installEventFilter(self)
        self._search.textChanged.connect(self._find)
        self._search.returnPressed.connect(self._choose)
        self.grid = grid = with_role(QListView(uniformItemSizes=True, isWrapping=True), "plain")
        grid.setFlow(QListView.Flow.LeftToRight)
        grid.setResizeMode(QListView.ResizeMode.Adjust)
        grid.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        grid.setItemDelegate(_IconTile(self))
        grid.setModel(self.names)
        grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        grid.clicked.connect(self._choose)
        self._name = label("", "muted")
        grid.selectionModel().currentChanged.connect(self._name_current)
        foot = row(self._name, None, button("Cancel", self.reject))
        self.setLayout(column(self._search, grid, foot, margin=14))
        self.resize(566, 470)
        self._find("")
        self.open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrows = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return event.key() in arrows and QApplication.sendEvent(self.grid, event)
        return False

    def _find(self, text: str) -> None:
        words = text.lower().replace("-", " ").split()
        found = [name for name in icon_codes() if all(word in name for word in words)]
        # Whole words come first, so that "bat" is not lost among the batteries.
        found.sort(key=lambda name: (not set(words) <= set(name.split("-")), len(name)))
        self.names.setStringList(found if words else _USUAL.split())
        self.grid.setCurrentIndex(self.names.index(0))
        self._name_current()

    def _name_current(self) -> None:
        self._name.setText(self.grid.currentIndex().data() or "No icon has that in its name")

    def _choose(self) -> None:
        if name := self.grid.currentIndex().data():
            self._done(name)
            self.accept()
