"""Layout helpers for widgets whose number changes with the combat."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QScrollArea, QStackedWidget, QWidget

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class FlowLayout(QLayout):
    """A row that wraps, as in Qt's flow layout example."""

    def __init__(self, spacing: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(1, 1)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in self._boxes(rect.width()):
            item.setGeometry(box.translated(rect.topLeft()))

    def _boxes(self, width: int) -> Iterator[tuple[QLayoutItem, QRect]]:
        sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        line_height = max((size.height() for _, size in sizes), default=0)
        left, top, gap = 0, 0, self.spacing()
        for item, size in sizes:
            size.setWidth(min(size.width(), width))
            if left and left + size.width() > width:
                left, top = 0, top + line_height + gap
            yield item, QRect(QPoint(left, top + (line_height - size.height()) // 2), size)
            left += size.width() + gap


class WidgetList(QWidget, Generic[W]):
    """Any number of widgets of one kind. They are reused, so a refresh does not lose the focus."""

    def __init__(self, make: Callable[[], W], layout: QLayout) -> None:
        super().__init__()
        self._make, self._layout = make, layout
        self._widgets: list[W] = []
        self.setLayout(layout)

    def take(self, count: int) -> list[W]:
        """Shows this many widgets and returns them. With none, the list itself is hidden."""
        for _ in range(len(self._widgets), count):
            self._widgets.append(widget := self._make())
            self._layout.addWidget(widget)
        for at, widget in enumerate(self._widgets):
            widget.setVisible(at < count)
        self.setVisible(count > 0)
        return self._widgets[:count]

    def one_for_each(self, items: Sequence[T]) -> Iterator[tuple[W, T]]:
        return zip(self.take(len(items)), items, strict=True)


def in_layout_order(parent: QWidget | QLayout) -> Iterator[QWidget]:
    """The visible widgets inside `parent`, in reading order."""
    if isinstance(parent, QScrollArea | QStackedWidget):
        inner = parent.widget() if isinstance(parent, QScrollArea) else parent.currentWidget()
        yield from (inner, *in_layout_order(inner)) if inner else ()
    elif isinstance(parent, QWidget):
        layout = parent.layout()
        yield from in_layout_order(layout) if layout is not None else ()
    else:
        for item in filter(None, map(parent.itemAt, range(parent.count()))):
            if (widget := item.widget()) and widget.isVisible():
                yield widget
                yield from in_layout_order(widget)
            elif (layout := item.layout()) is not None:
                yield from in_layout_order(layout)


def sort_tab_order(parent: QWidget) -> None:
    """Qt's tab order is that of creation, which would put every new chip last in the window."""
    by_tab, widgets = Qt.FocusPolicy.TabFocus, list(in_layout_order(parent))
    # A panel that holds the focus is no tab stop, but Tab must go on from its place.
    panels = [each for each in widgets if each.hasFocus() and not each.focusPolicy().value]
    for panel in panels:
        panel.setFocusPolicy(by_tab)
    stops = (each for each in widgets if each.focusPolicy().value & by_tab.value)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    for panel in panels:
        panel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
