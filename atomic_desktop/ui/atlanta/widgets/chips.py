"""The push buttons of the Atlanta table. Their roles and tones are styled in `theme`."""

from collections.abc import Callable
from typing import NamedTuple, Self

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph, Tone, set_tone, tone_colour
from atomic_desktop.ui.atlanta.widgets.layouts import FlowList, WidgetList, in_layout_order
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.inline_edit import OverlayEditor
from atomic_desktop.ui.widgets.text import Elided, by_tab, caption, column, tip, with_role
from atomic_desktop.ui.widgets.typed_text import too_long

_SECOND_CLICK_MS = 1000
_REPEATING_ROLES = ("chip-icon", "chip-box")
"""Buttons for which a double click is two clicks."""


class Editable(NamedTuple):
    """A value that a chip edits in place. `take` raises `ValueError` to refuse the text."""

    name: str
    text: str
    take: Callable[[str], object]
    numeric: bool = False


def popup(parent: QWidget, fill: Callable[[QMenu], object], at: QPoint) -> None:
    menu = QMenu(parent, toolTipsVisible=True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # The menu takes the pointer, so the button that opened it would never hear it leave.
    parent.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    parent.update()
    fill(menu)
    menu.popup(at)


class Chip(QPushButton):
    """A button. A click runs `press`, or else edits `editable`, or else opens the menu.

    A double click always edits, and a right click always opens the menu. Mouse events go on
    to the parent as well, so that a card can be dragged by any of its chips.
    """

    def __init__(self, role: str = "chip") -> None:
        super().__init__()
        self.press: Callable[[], object] | None = None
        self.editable: Editable | None = None
        self.fill_menu: Callable[[QMenu], object] | None = None
        self._look: object = None
        self.setAutoDefault(False)
        self.setIconSize(QSize(14, 14))
        self.setMinimumWidth(1)
        by_tab(with_role(self, role))
        self.clicked.connect(self._on_clicked)

    def display(
        self,
        text: str = "",
        *,
        icon: str = "",
        tone: Tone = "",
        checked: bool | None = None,
        name: str = "",
        help: str = "",
        press: Callable[[], object] | None = None,
        editable: Editable | None = None,
        menu: Callable[[QMenu], object] | None = None,
    ) -> Self:
        """`name` is for screen readers, where the text alone does not say what the chip is."""
        self.press, self.editable, self.fill_menu = press, editable, menu
        if (look := (text, icon, tone, checked, name, help, self.property("role"))) != self._look:
            self._look = look
            set_tone(self, tone)
            self._show_label(text, icon, tone)
            self.setCheckable(checked is not None)
            self.setChecked(bool(checked))
            self.setAccessibleName(name or text)
            self.setAccessibleDescription(text if name else "")
            self.setToolTip(tip(help))
        return self

    def tick(
        self,
        text: str,
        checked: bool,
        press: Callable[[], object],
        *,
        tone: Tone = "",
        name: str = "",
        help: str = "",
    ) -> Self:
        """Displays the chip as a check box."""
        icon = "checkbox-marked" if checked else "checkbox-blank-outline"
        return self.display(
            text, icon=icon, tone=tone, checked=checked, name=name, help=help, press=press
        )

    def edit(self) -> OverlayEditor | None:
        if not (editable := self.editable):
            return None

        def take(text: str) -> None:
            try:
                if fault := too_long(text, LONGEST_NAME):
                    raise ValueError(fault)
                editable.take(text)
            except ValueError as error:
                raise ValueError(f"{editable.name}: {error}") from error

        width = 56 if editable.numeric else 220
        editor = OverlayEditor(self, editable.name, editable.text, take, width)
        editor.tabbed.connect(self._on_tabbed)
        return editor

    def nextCheckState(self) -> None:
        """The combat decides what is checked, and may refuse a click."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """Elides text that does not fit, where Qt would clip both ends."""
        if (excess := self.sizeHint().width() - self.width()) <= 0 or not self.text():
            super().paintEvent(event)
            return
        option, metrics = QStyleOptionButton(), self.fontMetrics()
        self.initStyleOption(option)
        flags = Qt.TextFlag.TextShowMnemonic
        room = metrics.size(flags, self.text()).width() - excess
        option.text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room, flags)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def hitButton(self, pos: QPoint) -> bool:
        return self.rect().contains(pos)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._is_stray_second_click(event):
            super().mousePressEvent(event)
        event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.editable and event.button() == Qt.MouseButton.LeftButton:
            self.edit()
        elif self.property("role") in _REPEATING_ROLES:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()  # Outside a dialog, Qt's buttons answer only to Space.
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.fill_menu:
            popup(self, self.fill_menu, event.globalPos())
        else:
            event.ignore()

    def _show_label(self, text: str, icon: str, tone: Tone) -> None:
        self.setText(caption(text))
        self.setIcon(theme.icon(icon, self._icon_colour(tone)) if icon else QIcon())

    def _icon_colour(self, tone: Tone) -> str:
        if self.property("role") in ("primary", "chip-box"):
            return theme.current().on_accent
        if self.property("role") == "chip-avatar" and tone != "spent":
            return theme.current().text
        return tone_colour(tone)

    def _is_stray_second_click(self, event: QMouseEvent) -> bool:
        """Whether this click was meant for another chip, which a click just before replaced."""
        window, name = self.window(), self.accessibleName()
        at, now = self.mapTo(window, event.position().toPoint()), event.timestamp()
        last = window.property("last_chip_click")
        window.setProperty("last_chip_click", [name, at, now])
        if not last or self.property("role") == "chip-icon":
            return False
        last_name, last_at, then = last
        soon = 0 <= now - then < _SECOND_CLICK_MS
        return bool(soon and (last_at - at).manhattanLength() < 4 and last_name != name)

    def _on_clicked(self) -> None:
        if self.press:
            self.press()
        elif self.editable:
            self.edit()
        elif self.fill_menu:
            popup(self, self.fill_menu, self.mapToGlobal(self.rect().bottomLeft()))

    def _on_tabbed(self, backwards: bool) -> None:
        """Edits the next number in the same scroll area, going round at the end."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if not isinstance(area, QScrollArea) or not self.isVisible():
            return
        chips = [each for each in in_layout_order(area) if isinstance(each, Chip)]
        if backwards:
            chips.reverse()
        at = chips.index(self)
        for chip in (*chips[at + 1 :], *chips[:at]):
            if chip.editable and chip.editable.numeric and (editor := chip.edit()):
                area.ensureWidgetVisible(editor)
                return


def chip_flow(spacing: int = 4) -> WidgetList[Chip]:
    return FlowList(Chip, spacing)


class _CompoundChip(Chip):
    """A chip whose face is other widgets."""

    def _hold(self, *parts: QWidget, margins: tuple[int, int, int, int]) -> None:
        self._layout = column(*parts, spacing=0)
        self._layout.setContentsMargins(*margins)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in parts:
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)


class Tile(_CompoundChip):
    """A number over its name, for an approach or a stat. An icon goes in the top right corner."""

    def __init__(self, role: str = "strong", height: int = 31) -> None:
        super().__init__("chip-tile")
        self.value, self.title = Elided(role=role), Elided(role="caption")
        for each, share in ((self.value, height - 15), (self.title, 13)):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setFixedHeight(share)
        self._hold(self.value, self.title, margins=(1, 1, 1, 1))
        self._badge: QIcon | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._badge:
            with QPainter(self) as painter:
                self._badge.paint(painter, self.width() - 16, 4, 12, 12)

    def _show_label(self, text: str, icon: str, tone: Tone) -> None:
        self.value.setText(text)
        set_tone(self.value, tone)
        set_tone(self.title, "spent" if tone == "spent" else "")
        self._badge = theme.icon(icon, tone_colour(tone)) if icon else None
        self.update()


class ProgressChip(_CompoundChip):
    def __init__(self) -> None:
        super().__init__("chip-tile")
        self.bar = with_role(QProgressBar(), "successes")
        self.bar.setFixedHeight(18)
        self._hold(self.bar, margins=(1, 1, 1, 1))

    def _show_label(self, text: str, icon: str, tone: Tone) -> None:
        self.bar.setFormat(text)


class WrappingButton(_CompoundChip):
    """A button as wide as its column, for a sentence."""

    def __init__(self, role: str = "outlined") -> None:
        super().__init__(role)
        self.label = Paragraph(role="on-primary" if role == "primary" else "")
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hold(self.label, margins=(8, 7, 8, 7))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _show_label(self, text: str, icon: str, tone: Tone) -> None:
        self.label.setText(text)


class NameChip(Chip):
    """A name that looks like plain text, and takes what is left of its row."""

    def __init__(self, role: str = "chip-text") -> None:
        super().__init__(role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
