"""The base of character and opponent cards, and the column that holds one side's cards."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from atomic_desktop.atlanta.commands.gm_edits import Add, Remove
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.model.terms import SCALES
from atomic_desktop.ui.atlanta import library
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action, submenu
from atomic_desktop.ui.atlanta.widgets.chips import Chip, NameChip, popup
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph, Tone
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.forms.icon_picker import IconPicker
from atomic_desktop.ui.widgets.text import Part, column, label, row, with_role


class CombatantCard(QFrame):
    def __init__(self, context: AtlantaContext, key: int) -> None:
        super().__init__()
        self.context, self.key = context, key
        self._shown: object = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.name, self.status = NameChip("chip-text-strong"), Chip()
        self._avatar = Chip("chip-avatar")
        self._avatar.setFixedSize(24, 24)
        self._avatar.setIconSize(QSize(15, 15))
        self._avatar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        more = Chip("chip-icon").display(
            icon="dots-vertical", tone="muted", name="More", help="More", menu=self._fill_whole_menu
        )
        self.header = row(self._avatar, self.name, self.status, more, spacing=5)
        self.header.setStretch(1, 1)

    @property
    def piece(self) -> Character | Opponent:
        raise NotImplementedError

    def shown_state(self) -> object:
        """Everything that `display` reads. While it stays the same, a refresh skips the card."""
        raise NotImplementedError

    def display(self) -> None:
        raise NotImplementedError

    def pick(self) -> None:
        raise NotImplementedError

    def fill_menu(self, menu: QMenu) -> None:
        raise NotImplementedError

    def set_body(self, *parts: Part) -> None:
        self.setLayout(column(self.header, *parts, spacing=3, margin=5))

    def refresh(self) -> None:
        self.outline(self.key in (self.context.character, self.context.opponent))
        if (state := self.shown_state()) != self._shown:
            self._shown = state
            self.setAccessibleName(self.piece.name)
            self.display()

    def outline(self, on: bool) -> None:
        with_role(self, "card-outlined" if on else "card-plain")

    def show_name(self, side: Tone, out: bool) -> None:
        piece = self.piece
        self._avatar.display(
            icon=piece.icon, tone="spent" if out else side, name="Portrait", press=self.pick
        )
        self.name.display(
            piece.name,
            tone="spent" if out else "",
            name="Name",
            help=f"{piece.name}\nDouble-click to rename",
            press=self.pick,
            editable=self.context.editable(self.key, "name", "Name"),
        )

    def show_scale(self) -> None:
        self.status.display(self.piece.scale, name="Scale", help="Scale", menu=self._fill_scales)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_chip = isinstance(self.childAt(event.position().toPoint()), Chip)
        if event.button() == Qt.MouseButton.LeftButton and not on_chip:
            self.pick()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        popup(self, self._fill_whole_menu, event.globalPos())

    def _fill_scales(self, menu: QMenu) -> None:
        for scale in SCALES:
            choose = self.context.setter(self.key, "scale", scale)
            add_action(menu, scale, choose, scale == self.piece.scale)

    def _fill_whole_menu(self, menu: QMenu) -> None:
        context, perform = self.context, self.context.session.perform
        self.fill_menu(menu)
        menu.addSeparator()
        add_action(menu, "Rename", self.name.edit)
        add_action(menu, "Icon…", self._choose_icon)
        self._fill_scales(submenu(menu, "Scale"))
        menu.addSeparator()
        add_action(menu, "Duplicate", lambda: perform(Add(self.piece.rested())))
        add_action(menu, "Keep in the library", lambda: library.keep(context, [self.piece]))
        add_action(menu, "Remove", lambda: perform(Remove(self.key)))

    def _choose_icon(self) -> None:
        IconPicker(self.context.window, partial(self.context.set, self.key, "icon"))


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
        fill = partial(library.fill_menu, context, type(blank))
        top = row(
            label(heading, "heading"),
            None,
            Chip().display("Add", icon="plus", name=f"Add {noun}", press=self.add),
            Chip().display("Library", icon="bookshelf", name=f"{heading} library", menu=fill),
            spacing=4,
        )
        self._hint = Paragraph(f"Nobody yet. Add a new {noun}, or one from the library.", "muted")
        self._hint.setMargin(4)
        self._list = column(self._hint, None, spacing=4)
        self._scroller = scrolling(self._list)
        self.setLayout(column(top, self._scroller, spacing=5, margin=6))
        context.changed.connect(self._refresh)
        self._refresh()

    def add(self) -> None:
        if self._context.session.perform(Add(self._blank)):
            card = self.cards[max(self.cards)]
            # The editor goes over the name, so the card must be laid out now.
            card.show()
            if inner := self._scroller.widget():
                height = self._list.heightForWidth(inner.width())
                inner.resize(inner.width(), max(inner.height(), height))
            self._list.activate()
            self._scroller.ensureWidgetVisible(card)
            card.name.edit()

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
