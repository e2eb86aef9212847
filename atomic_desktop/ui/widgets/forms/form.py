"""Widgets that are each bound to one value of a model."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any, Generic

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QScrollArea, QWidget

from atomic_desktop.core.dice import Dice
from atomic_desktop.core.numbers import whole
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import draw_line, fill_card
from atomic_desktop.ui.widgets.forms.values import M, value_at, with_value
from atomic_desktop.ui.widgets.text import caption, column, label, shortened, tip, with_role
from atomic_desktop.ui.widgets.typed_text import TextLine

_HEIGHT = 28


class FormLine(TextLine):
    """A validated line edit.

    Valid text is taken as typed, and invalid text is marked on leaving.
    """

    def __init__(self, name: str, text: str, take: Callable[[str], None]) -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self._take = take
        self.setFixedHeight(_HEIGHT)
        self.fault = ""
        self._mark: QAction | None = None
        self.setCursorPosition(0)
        self.textEdited.connect(self._typed)
        self.editingFinished.connect(self.check)

    def check(self) -> None:
        self._show(self._attempt())

    def refuses(self) -> bool:
        return bool(self._attempt())

    def _attempt(self) -> str:
        try:
            self._take(self.text())
        except ValueError as error:
            return f"{self.accessibleName()}: {error}"
        return ""

    def _typed(self) -> None:
        if not (fault := self._attempt()) or self.fault:
            self._show(fault)

    def _show(self, fault: str) -> None:
        if fault == self.fault:
            return
        self.fault = fault
        if not self._mark:
            icon = theme.icon("alert-circle", theme.current().bad)
            self._mark = self.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        self._mark.setVisible(bool(fault))
        self._mark.setToolTip(tip(fault))
        with_role(self, "bad" if fault else "")
        if isinstance(window := self.window(), Judge):
            window.judge()


class Judge:
    """A mixin for a window that shows the validation errors of its `FormLine`s."""

    def judge(self) -> None:
        raise NotImplementedError


class NumberLine(FormLine):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if step is None:
            super().keyPressEvent(event)
            return
        try:
            stepped = str(whole(self.text() or self.placeholderText()) + step)
            self._take(stepped)
        except ValueError:
            return
        self.setText(stepped)
        self.check()


class Pick(QComboBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints a flat box, to match the line edits. A style sheet would need picture files."""
        colours, box = theme.current(), self.rect()
        with QPainter(self) as painter:
            fill_card(painter, QRectF(box), outlined=self.hasFocus(), lit=True)
            arrow = QRectF(box.width() - 22, box.height() / 2 - 8, 16, 16)
            draw_icon(painter, "chevron-down", arrow, colours.muted)
            icon = self.itemIcon(self.currentIndex())
            icon.paint(painter, 8, box.height() // 2 - 8, 16, 16)
            words = box.adjusted(8 if icon.isNull() else 29, 0, -22, 0)
            draw_line(painter, words, self.currentText(), self.font(), colours.text)

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width() + 8, _HEIGHT)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel, so that scrolling the form does not change the choice."""
        event.ignore()


class Form(QObject, Generic[M]):
    """Makes fields bound to a model. `value` holds the last valid entry from each field."""

    changed = Signal()

    def __init__(self, value: M, parent: QObject) -> None:
        super().__init__(parent)
        self.value = value

    def set(self, path: str, value: Any) -> None:
        if value != value_at(self.value, path):
            self.replace(with_value(self.value, path, value))

    def replace(self, value: M) -> None:
        if value is not self.value:
            self.value = value
            self.changed.emit()

    def line(
        self,
        path: str,
        name: str,
        parse: Callable[[str], Any] = str.strip,
        *,
        empty: str | None = None,
        kind: type[FormLine] = FormLine,
    ) -> FormLine:
        """With `empty`, the line may be left blank for None, and then shows that text."""

        def take(text: str) -> None:
            self.set(path, parse(text) if empty is None or text.strip() else None)

        value = value_at(self.value, path)
        line = kind(name, "" if value is None else str(value), take)
        line.setPlaceholderText(empty or "")
        return line

    def number(self, path: str, name: str, *, empty: str | None = None) -> FormLine:
        line = self.line(path, name, whole, empty=empty, kind=NumberLine)
        line.setMinimumWidth(56)
        return line

    def dice(self, path: str, name: str, *, empty: str) -> FormLine:
        return self.line(path, name, Dice.parse, empty=empty)

    def pick(self, path: str, name: str, options: Mapping[Any, str]) -> Pick:
        values = list(options)
        box = pick(name, options, value_at(self.value, path))
        box.currentIndexChanged.connect(lambda at: self.set(path, values[at]))
        return box

    def tick(self, path: str, text: str) -> QCheckBox:
        box = tick(text, value_at(self.value, path))
        box.toggled.connect(lambda on: self.set(path, on))
        return box


def tick(text: str, on: bool) -> QCheckBox:
    box = QCheckBox(caption(text))
    box.setAccessibleName(text)
    box.setChecked(on)
    return box


def pick(name: str, options: Mapping[Any, str], value: Any) -> Pick:
    box = Pick(maxVisibleItems=20)
    box.setAccessibleName(name)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setFixedHeight(_HEIGHT)
    box.addItems([shortened(text, 420) for text in options.values()])
    box.setCurrentIndex(list(options).index(value) if value in options else -1)
    return box


class Titled(QWidget):
    """A field under its name."""

    def __init__(self, field: QWidget, width: int = 0, *, help: str = "") -> None:
        super().__init__()
        self.field = field
        self._title = label(field.accessibleName(), "muted")
        self.setLayout(column(self._title, field, spacing=3))
        self.setToolTip(tip(help))
        if width:
            self.setFixedWidth(width)

    def rename(self, name: str) -> None:
        self._title.setText(name)
        self.field.setAccessibleName(name)


def tab_in_layout_order(window: QWidget) -> None:
    """Sets the tab order from the layout. Qt's default is the order of creation."""
    for first, second in pairwise(_stops(window)):
        QWidget.setTabOrder(first, second)


def parts_of(layout: QLayout) -> list[QWidget | QLayout]:
    """The widgets and inner layouts of a layout, in order."""
    # Not through `itemAt`: its wrappers outlive the items, and then stand for other objects.
    owner = layout.parentWidget()
    near = (*(owner.children() if owner else ()), *layout.children())
    places = {layout.indexOf(it): it for it in near if isinstance(it, QWidget | QLayout)}
    return [places[at] for at in sorted(places.keys() - {-1})]


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for each in parts_of(part):
            yield from _stops(each)
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _stops(part.layout())
