"""The list that opens at the cursor, to link to a page, a scene or a fight."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QListWidget, QListWidgetItem

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.ui.battle.adventure.journal.editor import PageEditor
from atomic_desktop.ui.battle.adventure.journal.links import link_choices
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import column, named, with_role
from atomic_desktop.ui.widgets.typed_text import TextLine

_ICONS = {"page": "book-open-variant", "scene": "map-outline", "fight": "sword-cross"}
_ROLE = Qt.ItemDataRole.UserRole


class LinkPicker(QFrame):
    def __init__(self, editor: PageEditor, encounter: Encounter) -> None:
        super().__init__(editor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editor, self._choices = editor, list(link_choices(encounter))
        self.search = named(TextLine(hint="A page, a scene, a fight or https://…"), "Link to")
        self.list = with_role(QListWidget(), "plain")
        self.list.setIconSize(QSize(16, 16))
        self.list.setSpacing(2)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        with_role(self, "floating").setLayout(column(self.search, self.list, spacing=4, margin=6))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose)
        self.list.itemClicked.connect(self._choose)
        self._filter()
        self.resize(380, 240)
        at, screen = (
            editor.mapToGlobal(editor.cursorRect().bottomLeft()),
            editor.screen().geometry(),
        )
        above = at.y() + self.height() > screen.bottom()
        self.move(
            min(at.x(), screen.right() - self.width()),
            at.y() - self.height() - 24 if above else at.y() + 4,
        )
        self.show()
        self.search.setFocus()

    def _filter(self) -> None:
        typed, selection = self.search.text().strip(), self._editor.textCursor()
        self.list.clear()
        if typed.startswith(("http://", "https://")):
            self._add("web", typed, typed, typed)
        elif not typed and selection.hasSelection() and selection.charFormat().anchorHref():
            self._add("link-off", "No link", "", "")
        start = typed.casefold()
        ranked = sorted(self._choices, key=lambda it: not it[0].casefold().startswith(start))
        for words, kind, link in ranked:
            if all(word in f"{words} {kind}".casefold() for word in typed.casefold().split()):
                self._add(_ICONS[link.kind], f"{words}  ·  {kind}", words, str(link))
        self.list.setCurrentRow(0)

    def _add(self, icon: str, text: str, words: str, address: str) -> None:
        item = QListWidgetItem(theme.icon(icon), text, self.list)
        item.setData(_ROLE, (words, address))

    def _choose(self) -> None:
        if item := self.list.currentItem():
            self.close()
            self._editor.insert_link(*item.data(_ROLE))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.list, event)
            event.accept()
