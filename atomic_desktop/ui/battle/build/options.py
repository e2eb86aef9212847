"""A tool's settings. Each holds its value, and makes its widget when the palette first shows it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from atomic_desktop.board.model.board import Material
from atomic_desktop.render.map import floors
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.number_box import NumberBox
from atomic_desktop.ui.widgets.text import Elided, column, label, row, tip, with_role

V = TypeVar("V")


class ChoiceEntry(NamedTuple, Generic[V]):
    value: V
    name: str
    icon: str = ""
    """The name of an icon, or a colour such as #ffd9a0."""


class ToolOption(Generic[V]):
    def __init__(self, title: str, value: V, changed: Callable[[V], object] | None = None) -> None:
        self.title, self.value, self._changed = title, value, changed

    def set(self, value: V) -> None:
        self.value = value
        if self._changed:
            self._changed(value)

    def widget(self) -> QWidget:
        raise NotImplementedError


class ChoiceOption(ToolOption[V]):
    """Buttons with names, or with `compact`, icons alone and the chosen name above them."""

    def __init__(
        self,
        title: str,
        entries: Sequence[ChoiceEntry[V]],
        value: V,
        changed: Callable[[V], object] | None = None,
        *,
        columns: int = 3,
        compact: bool = False,
    ) -> None:
        super().__init__(title, value, changed)
        self._entries, self._columns, self._compact = entries, columns, compact

    def widget(self) -> QWidget:
        box, grid, chosen = QWidget(), QGridLayout(), Elided()
        grid.setSpacing(3)
        group = QButtonGroup(box)
        for index, entry in enumerate(self._entries):
            button = self._button(entry)
            group.addButton(button, index)
            grid.addWidget(button, *divmod(index, self._columns))
            if entry.value == self.value:
                button.setChecked(True)
                chosen.setText(entry.name)
        for index in range(self._columns):
            grid.setColumnStretch(index, 1)

        def pick(index: int) -> None:
            chosen.setText(self._entries[index].name)
            self.set(self._entries[index].value)

        group.idClicked.connect(pick)
        heading = row(label(self.title, "heading"), chosen)
        heading.setStretch(1, 1)
        box.setLayout(layout := column(heading, spacing=4))
        layout.addLayout(grid)
        chosen.setVisible(self._compact)
        return box

    def _button(self, entry: ChoiceEntry[V]) -> QToolButton:
        button = with_role(QToolButton(), "card")
        button.setCheckable(True)
        button.setAccessibleName(entry.name)
        button.setToolTip(tip(entry.name))
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setStyleSheet("QToolButton { padding: 0; font-size: 12px; }")
        button.setFixedHeight(32 if self._compact else 26)
        if self._compact:
            button.setIcon(_icon(entry))
            button.setIconSize(QSize(26, 26) if not entry.icon else QSize(20, 20))
        else:
            button.setText(entry.name)
        return button


class NumberOption(ToolOption[int]):
    def __init__(
        self,
        title: str,
        value: int,
        low: int,
        high: int,
        changed: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(title, value, changed)
        self._range = low, high

    def widget(self) -> QWidget:
        box, spin = QWidget(), NumberBox()
        spin.setKeyboardTracking(False)
        spin.setAccessibleName(self.title)
        spin.setRange(*self._range)
        spin.setValue(self.value)
        spin.setFixedWidth(68)
        # A lambda keeps the option alive as long as its widget. A bound method would not.
        spin.valueChanged.connect(lambda value: self.set(value))
        box.setLayout(row(label(self.title, "heading"), None, spin))
        return box


class FlagOption(ToolOption[bool]):
    def widget(self) -> QWidget:
        box = QCheckBox(self.title)
        box.setChecked(self.value)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        box.toggled.connect(lambda on: self.set(on))
        return box


def material_name(material: Material) -> str:
    return material.name.capitalize()


def materials(
    value: Material, changed: Callable[[Material], object] | None = None
) -> ChoiceOption[Material]:
    entries = [ChoiceEntry(each, material_name(each)) for each in Material if each]
    return ChoiceOption("Floor", entries, value, changed, columns=6, compact=True)


@cache
def swatch(material: Material) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(floors.swatch(material).scaled(pixmap.size()))
        painter.drawRoundedRect(pixmap.rect(), 10, 10)
    return QIcon(pixmap)


def _icon(entry: ChoiceEntry[V]) -> QIcon:
    if isinstance(entry.value, Material):
        return swatch(entry.value)
    if entry.icon.startswith("#"):
        pixmap = QPixmap(40, 40)
        pixmap.fill(QColor(entry.icon))
        return QIcon(pixmap)
    return theme.icon(entry.icon)
