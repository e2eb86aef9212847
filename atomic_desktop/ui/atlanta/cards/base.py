"""What the cards of characters and opponents share, and the column that holds a side."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atlanta.commands.gm_edits import Add, Remove
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.model.terms import SCALES
from atomic_desktop.ui.atlanta import library
from atomic_desktop.ui.atlanta.context import AtlantaContext, entry, submenu
from atomic_desktop.ui.atlanta.widgets.bits import Bit
from atomic_desktop.ui.atlanta.widgets.panel import STRETCH, BitPanel, BitRow, line, popup, words
from atomic_desktop.ui.widgets.cards import fill_card, scrolling
from atomic_desktop.ui.widgets.text import column


class CombatantCard(BitPanel):
    def __init__(self, context: AtlantaContext, key: int) -> None:
        super().__init__(margin=6, spacing=3)
        self.context, self.key = context, key
        self._shown: object = None
        self._outlined = False
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def piece(self) -> Character | Opponent:
        raise NotImplementedError

    def facts(self) -> object:
        """All that `rows` reads, so that an untouched card costs nothing."""
        raise NotImplementedError

    def rows(self) -> list[BitRow | None]:
        raise NotImplementedError

    def fill_menu(self, menu: QMenu) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.outline(self.key in (self.context.character, self.context.opponent))
        if (facts := self.facts()) != self._shown:
            self._shown = facts
            self.setAccessibleName(self.piece.name)
            self.show_rows(self.rows())

    def outline(self, on: bool) -> None:
        if on != self._outlined:
            self._outlined = on
            self.update()

    def head(self, colour: str, out: bool, *more: Bit | None) -> BitRow:
        piece = self.piece
        return line(
            Bit(look="avatar", icon=piece.icon, colour=colour, struck=out),
            Bit(
                piece.name,
                "strong",
                grow=True,
                struck=out,
                name="Name",
                help=f"{piece.name}\nDouble-click to rename",
                typing=self.context.typing(self.key, "name", "Name"),
            ),
            *more,
            Bit(look="icon", icon="dots-vertical", name="More", help="More", menu=self._whole_menu),
            gap=5,
        )

    def scale(self) -> Bit:
        return Bit(self.piece.scale, "chip", name="Scale", help="Scale", menu=self._scales)

    def _scales(self, menu: QMenu) -> None:
        for scale in SCALES:
            entry(
                menu,
                scale,
                self.context.setter(self.key, "scale", scale),
                scale == self.piece.scale,
            )

    def _whole_menu(self, menu: QMenu) -> None:
        perform = self.context.session.perform
        self.fill_menu(menu)
        menu.addSeparator()
        entry(menu, "Rename", partial(self.type_in, "Name"))
        entry(menu, "Icon…", self._choose_icon)
        self._scales(submenu(menu, "Scale"))
        menu.addSeparator()
        entry(menu, "Duplicate", lambda: perform(Add(self.piece.rested())))
        entry(menu, "Keep in the library", lambda: library.keep(self.context, [self.piece]))
        entry(menu, "Remove", lambda: perform(Remove(self.key)))

    def _choose_icon(self) -> None:
        from atomic_desktop.ui.widgets.forms.icon_picker import IconPicker

        IconPicker(self.context.window, partial(self.context.set, self.key, "icon"))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        popup(self, self._whole_menu, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_card(painter, QRectF(self.rect()), outlined=self._outlined)


class CardColumn(QWidget):
    """A heading with its Add button, over the cards."""

    def __init__(
        self,
        context: AtlantaContext,
        heading: str,
        blank: Character | Opponent,
        keys: Callable[[], Iterable[int]],
        make: Callable[[AtlantaContext, int], CombatantCard],
    ) -> None:
        super().__init__()
        self.cards: dict[int, CombatantCard] = {}
        self._context, self._blank, self._keys, self._make = context, blank, keys, make
        noun = type(blank).__name__.lower()
        top, self._hint = BitPanel(), BitPanel(margin=4)
        fill = partial(library.fill_menu, context, type(blank))
        top.show_rows(
            [
                line(
                    Bit(heading, "heading"),
                    STRETCH,
                    Bit("Add", "chip", icon="plus", name=f"Add {noun}", press=self.add),
                    Bit("Library", "chip", icon="bookshelf", name=f"{heading} library", menu=fill),
                )
            ]
        )
        self._hint.show_rows([words(f"Nobody yet. Add a new {noun}, or one from the library.")])
        self._list = column(self._hint, None, spacing=4)
        self._scroller = scrolling(self._list)
        self.setLayout(column(top, self._scroller, spacing=5, margin=6))
        context.changed.connect(self._refresh)
        self._refresh()

    def add(self) -> None:
        if self._context.session.perform(Add(self._blank)):
            card = self.cards[max(self.cards)]
            card.show()
            if inner := self._scroller.widget():
                inner.resize(inner.width(), max(inner.height(), self._list.sizeHint().height()))
            self._list.activate()
            self._scroller.ensureWidgetVisible(card)
            card.type_in("Name")

    def _refresh(self) -> None:
        keys = list(self._keys())
        if keys != list(self.cards):
            for key in self.cards.keys() - keys:
                self.cards[key].hide()
                self.cards[key].deleteLater()
            self.cards = {
                key: self.cards.get(key) or self._make(self._context, key) for key in keys
            }
            for at, card in enumerate(self.cards.values()):
                self._list.insertWidget(at, card)
        self._hint.setVisible(not keys)
        for card in self.cards.values():
            card.refresh()
