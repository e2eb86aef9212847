"""One member in the Party tab."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from atomic_desktop.atomic.model.character import TRAITS
from atomic_desktop.atomic.model.modifiers import bonus_hp, current_defense
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.perception import passive_perception
from atomic_desktop.atomic.text.descriptions import effect_text, hp_text, state_of, time_left
from atomic_desktop.atomic.views.gm import token_view
from atomic_desktop.ui.battle.inspector.header import HP_HELP
from atomic_desktop.ui.battle.sheets.rows import Portrait, standing_text
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import fill_card, icon_button
from atomic_desktop.ui.widgets.inline_edit import LabelEditor
from atomic_desktop.ui.widgets.text import Elided, button, column, label, row, tip, with_role

_COLUMNS = (*(trait.title() for trait in TRAITS), "Perc.")


class MemberCard(QFrame):
    clicked = Signal()
    opened = Signal()
    rejoin_pressed = Signal()
    menu_wanted = Signal(QPoint)

    def __init__(self, change_hp: Callable[[str], None]) -> None:
        super().__init__()
        self._shown: tuple[Token, str] | None = None
        self._selected = False
        self._portrait = Portrait(32)
        self.name, self.note = Elided("", "strong"), Elided("", "small")
        self.hp = LabelEditor("Harm or heal", change_hp, 14)
        self.hp.setPlaceholderText("−12, +5")
        self.hp.setToolTip(tip(f"Hit Points\nClick to harm or heal. {HP_HELP}"))
        self.numbers = [label("", "strong") for _ in _COLUMNS]
        self.rejoin = button("Rejoin", self.rejoin_pressed.emit, "chip", help="Beside the others.")
        more = icon_button("dots-vertical", "More", lambda: self._offer_menu(more.pos()))
        more.setFixedSize(20, 22)
        more.setStyleSheet("QToolButton { padding: 0; }")
        numbers = row(spacing=3)
        for name, number in zip(_COLUMNS, self.numbers, strict=True):
            numbers.addWidget(label(name, "small"))
            numbers.addWidget(number, 1)
        notes = row(self.note, self.rejoin)
        notes.setStretch(0, 1)
        words = column(row(self.name, self.hp, more, spacing=0), numbers, notes, spacing=2)
        box = row(self._portrait, words, spacing=6)
        box.setContentsMargins(6, 4, 5, 10)
        self.setLayout(box)

    def show_member(self, token: Token, whereabouts: str, *, selected: bool) -> None:
        """`whereabouts` is empty for a member who is with the party."""
        if selected != self._selected:
            self._selected = selected
            self.update()
        if self._shown == (token, whereabouts):
            return
        self._shown, sheet, extra = (token, whereabouts), token.sheet, bonus_hp(token)
        self.setAccessibleName(token.name)
        self.name.setText(token.name)
        self._portrait.show_views(token_view(token))
        hp = hp_text(token.hp, sheet.full_hp) + (f" +{extra}" if extra else "")
        self.hp.show_value("", hp)
        self.hp.setFixedWidth(min(max(9 * len(hp), 68), 130))
        for trait, number in zip(TRAITS, self.numbers, strict=False):
            own, now = sheet.trait(trait).defense, current_defense(token, trait)
            number.setText(str(now))
            with_role(number, "strong" if now == own else "good" if now > own else "bad")
            number.setToolTip(tip(f"{trait.title()} Defense\nThe sheet has {own}."))
        self.numbers[-1].setText(str(passive_perception(token)))
        self.numbers[-1].setToolTip(tip("Passive Perception"))
        states = [each for each in (whereabouts, state_of(token).title()) if each]
        self.note.setText(" · ".join([*states, *map(effect_text, token.effects)]))
        with_role(self.note, "accent" if states else "small").setVisible(bool(self.note.text()))
        self.rejoin.setVisible(bool(whereabouts))
        effects = (f"{it.name}: {effect_text(it)}. {time_left(it, token)}" for it in token.effects)
        self.setToolTip(tip("\n".join([token.name, standing_text(sheet), *states, *effects])))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._offer_menu(event.pos())

    def _offer_menu(self, at: QPoint) -> None:
        self.menu_wanted.emit(self.mapToGlobal(at))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shown:
            return
        colours, token = theme.current(), self._shown[0]
        share = max(token.hp / token.sheet.full_hp, 0)
        health = colours.good if share > 0.5 else colours.accent if share > 0.25 else colours.bad
        with QPainter(self) as painter:
            fill_card(painter, QRectF(self.rect()), outlined=self._selected)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, part in ((colours.line, 1), (health, share)):
                painter.setBrush(QColor(colour))
                bar = QRectF(8, self.height() - 6, (self.width() - 16) * part, 3)
                painter.drawRoundedRect(bar, 1.5, 1.5)
