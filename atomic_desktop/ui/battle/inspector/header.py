"""The top of the inspector: the token's name, its HP, and the field to harm or heal it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from atomic_desktop.atomic.model.modifiers import bonus_hp, current_speed
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.text.descriptions import hp_text, state_of
from atomic_desktop.atomic.views.gm import token_view
from atomic_desktop.core.text import listed
from atomic_desktop.render.paint.colours import side_colour
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import attempt, subject_ids
from atomic_desktop.ui.battle.sheets.rows import Portrait, standing_text
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import icon_button, sized
from atomic_desktop.ui.widgets.inline_edit import InlineField
from atomic_desktop.ui.widgets.text import Elided, column, label, row, tip

HP_HELP = "Type 12, −12 or 2d6 to harm, +5 or +2d6 to heal, or =20 to set, then Enter."


class HpBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("HP")
        self.setFixedHeight(30)
        self.text, self._share, self._colour = "", 0.0, ""

    def show_hp(self, text: str, share: float, colour: str) -> None:
        if (text, colour) != (self.text, self._colour):
            self.text, self._share, self._colour = text, min(max(share, 0), 1), colour
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, colours = QRectF(self.rect()), theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(box, 7, 7)
            painter.setClipRect(QRectF(0, 0, box.width() * self._share, box.height()))
            fill = QColor(self._colour)
            fill.setAlpha(140)
            painter.setBrush(fill)
            painter.drawRoundedRect(box, 7, 7)
            painter.setClipping(False)
            painter.setPen(QColor(colours.text))
            for pixels in (14, 12, 10):
                painter.setFont(sized(self.font(), pixels, bold=True))
                if painter.fontMetrics().horizontalAdvance(self.text) < box.width() - 6:
                    break
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.text)


class InspectorHeader(QWidget):
    def __init__(self, context: BattleContext, edit: Callable[[], object]) -> None:
        super().__init__()
        self._context = context
        self._portrait = Portrait(52)
        self.name, self.detail = Elided("", "title"), Elided("", "muted")
        self._edit = icon_button("pencil", "Edit sheet", edit)
        self.bar = HpBar()
        self.field = InlineField("Harm or heal", self._change_hp)
        self.field.setPlaceholderText("−12, +5, 2d6")
        self.field.setToolTip(tip(f"Harm or heal (H, in Play)\n{HP_HELP}"))
        self.field.setFixedSize(116, 30)
        self.fault = label("", "bad", wrap=True)
        self.fault.hide()
        words = column(None, row(self.name, self._edit), self.detail, None, spacing=0)
        top = row(self._portrait, words, spacing=10)
        self.setLayout(column(top, row(self.bar, self.field, spacing=6), self.fault))

    def show_fault(self, fault: str) -> None:
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def show_tokens(self, tokens: list[Token]) -> None:
        first, alone = tokens[0], len(tokens) == 1
        self._portrait.show_views(*map(token_view, tokens[:3]))
        self._edit.setVisible(alone)
        if alone:
            state = state_of(first)
            name = first.name
            detail = f"{standing_text(first.sheet)} · Speed {current_speed(first)}"
            detail = f"{state.title()} · {detail}" if state else detail
        else:
            name, detail = f"{len(tokens)} tokens", listed(token.name for token in tokens[:12])
        self.name.setText(name)
        self.detail.setText(detail)
        self._portrait.setToolTip(tip(f"{name}\n{detail}"))
        hp = first.hp if alone else sum(max(token.hp, 0) for token in tokens)
        full = sum(token.sheet.full_hp for token in tokens)
        extra = sum(map(bonus_hp, tokens))
        text = f"{hp_text(hp, full)} HP" + (f" +{extra}" if extra else "")
        self.bar.show_hp(text, hp / full, side_colour(first.side))

    def _change_hp(self, text: str) -> None:
        context = self._context
        if text.strip() and (fault := attempt(context, ChangeHp(subject_ids(context), text))):
            raise ValueError(fault)
