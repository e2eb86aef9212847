"""The action bar: what is left of the turn, and a button for each ability."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFont,
    QFontMetrics,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy, QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import current_speed
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import cost_refusals, move_left
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import Elided, column, label, row, with_role

_GAP = 5


class ActionButton(QAbstractButton):
    """An ability's button. A greyed one still works, so that its refusal offers the override."""

    def __init__(self, action: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self.action = action
        self._look = "", "", True
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(action.trigger)
        action.toggled.connect(lambda: self.update())

    @property
    def usable(self) -> bool:
        return self._look[2]

    def fill(self, name: str, icon: str, usable: bool) -> None:
        if (name, icon, usable) != self._look:
            self._look = name, icon, usable
            self.setAccessibleName(name)
            self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(self.action.toolTip())
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        (name, icon, usable), colours = self._look, theme.current()
        chosen, box = self.action.isChecked(), self.rect()
        ink = colours.text if usable else colours.faint
        key = self.action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = colours.accent if chosen else colours.muted if self.hasFocus() else "transparent"
            painter.setPen(QColor(edge))
            painter.setBrush(QColor(colours.hover if self.underMouse() else colours.card))
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            font = QFont(self.font())
            font.setPixelSize(10)
            painter.setFont(font)
            painter.setPen(QColor(colours.muted))
            tall = box.height() > 40
            if tall:
                painter.drawText(box.adjusted(7, 4, 0, 0), key)
                place = QRectF(box.center().x() - 11, 7, 24, 24)
                draw_icon(painter, icon, place, colours.accent if chosen else ink)
                room = QRect(3, 32, box.width() - 6, box.height() - 35)
            else:
                painter.drawText(box.adjusted(6, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, key)
                room = box.adjusted(9 + painter.fontMetrics().horizontalAdvance(key), 0, -2, 0)
            for size in (12, 11, 10):
                font.setPixelSize(size)
                painter.setFont(font)
                if painter.fontMetrics().horizontalAdvance(name) <= room.width():
                    break
            painter.setPen(QColor(ink))
            text = _fitted(name, painter.fontMetrics(), room)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)


def _fitted(name: str, metrics: QFontMetrics, room: QRect) -> str:
    """A name wrapped or elided to fit. Its end is kept, since many names start alike."""
    lines, words = [name], name.split()
    if metrics.horizontalAdvance(name) > room.width() and room.height() >= 24 and words[1:]:
        splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        lines = min(splits, key=lambda pair: max(map(metrics.horizontalAdvance, pair)))
    cut = Qt.TextElideMode.ElideMiddle
    return "\n".join(metrics.elidedText(line, cut, room.width()) for line in lines)


class ButtonRow(QWidget):
    """A row of buttons of a fixed height, so that the map never jumps between turns."""

    def __init__(self, height: int, when_empty: str = "") -> None:
        super().__init__()
        self._empty = label(when_empty, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(row(self._empty))
        self.setFixedHeight(height)
        self._known: dict[QAction, ActionButton] = {}
        self._shown: list[ActionButton] = []

    def fill(self, entries: Sequence[tuple[QAction, str, str, bool]]) -> None:
        shown = []
        for action, name, icon, usable in entries:
            if action not in self._known:
                self._known[action] = ActionButton(action, self)
            self._known[action].fill(name, icon, usable)
            shown.append(self._known[action])
        if shown != self._shown:
            self._shown = shown
            self._empty.setVisible(not shown)
            for button in self._known.values():
                button.setVisible(button in shown)
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = len(self._shown)
        tall = self.height() > 40
        rows = 2 if tall and count * 88 > self.width() else 1
        across = max(ceil(count / rows), 1)
        width = (self.width() + _GAP) // across
        width = min(width, 128) if tall and rows == 1 else width
        height = (self.height() + _GAP) // rows
        if not tall and count:
            # Each gets what its name needs, and an equal share of the rest.
            needs = [self.fontMetrics().horizontalAdvance(b.accessibleName()) for b in self._shown]
            share, x = (self.width() + _GAP - sum(needs)) // count, 0
            for button, need in zip(self._shown, needs, strict=True):
                button.setGeometry(x, 0, need + share - _GAP, self.height())
                x += need + share
            return
        for index, button in enumerate(self._shown):
            y, x = divmod(index, across)
            button.setGeometry(x * width, y * height, width - _GAP, height - _GAP)


class ActionBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        with_role(self, "panel")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.name, self.hint = label("", "strong"), Elided("", "muted")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.action, self.move_left, self.free_action = label(), label(), label()
        self.powers = ButtonRow(54, "Click a token to use its Powers, or Roll Reaction to fight.")
        self.maneuvers = ButtonRow(27)
        heading = row(
            self.name, self.action, self.move_left, self.free_action, self.hint, spacing=14
        )
        heading.setStretch(4, 1)
        self.setLayout(column(heading, self.powers, self.maneuvers, spacing=_GAP, margin=9))

    def show_budget(self, encounter: Encounter, actor: Token | None) -> None:
        name = actor.name if actor else "Turn Time"
        self.name.setText(
            self.name.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 150)
        )
        left = move_left(encounter, actor) if actor else None
        if actor is None or left is None:
            with_role(self.action, "muted").setText("No order and no budget")
            self.move_left.clear()
            self.free_action.clear()
            return
        reckless = bool(encounter.turn and encounter.turn.reckless)
        action = not cost_refusals(encounter, actor, "action", reckless=reckless)
        free = not cost_refusals(encounter, actor, "free_action")
        for pip, has, text in (
            (self.action, action, "Reckless attack" if reckless else "Action"),
            (self.move_left, left > 0, f"Move {left} of {current_speed(actor)} left"),
            (self.free_action, free, "Free Action"),
        ):
            with_role(pip, "good" if has else "spent").setText(f"{'●' if has else '○'} {text}")
