"""Layout helpers for widgets whose number changes with the combat."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy, QWidget

from atomic_desktop.ui.widgets.forms.form import parts_of

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class WidgetList(QWidget, Generic[W]):
    """Any number of widgets of one kind. They are reused, so a refresh does not lose the focus."""

    def __init__(self, make: Callable[[], W], layout: QLayout | None) -> None:
        super().__init__()
        self._make = make
        self._widgets: list[W] = []
        if layout is not None:
            self.setLayout(layout)

    def take(self, count: int) -> list[W]:
        """Shows this many widgets and returns them. With none, the list itself is hidden."""
        for _ in range(len(self._widgets), count):
            self._widgets.append(widget := self._make())
            widget.setParent(self)
            if (layout := self.layout()) is not None:
                layout.addWidget(widget)
        for at, widget in enumerate(self._widgets):
            widget.setVisible(at < count)
        self.setVisible(count > 0)
        return self._widgets[:count]

    def one_for_each(self, items: Sequence[T]) -> Iterator[tuple[W, T]]:
        return zip(self.take(len(items)), items, strict=True)


class FlowList(WidgetList[W]):
    """A list in a row that wraps, after an optional `first` widget. Qt has no such layout.

    It is no `QLayout` subclass because PySide's wrappers of layout items outlive the items.
    """

    def __init__(self, make: Callable[[], W], gap: int = 4, first: QWidget | None = None) -> None:
        super().__init__(make, None)
        self._gap, self._first = gap, [first] if first else []
        if first:
            first.setParent(self)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def take(self, count: int) -> list[W]:
        self.updateGeometry()
        return super().take(count)

    def sizeHint(self) -> QSize:
        return QSize(1, 1)

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for _, box in self._boxes(width)), default=0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            for widget, box in self._boxes(self.width()):
                widget.setGeometry(box)
        return super().event(event)

    def _boxes(self, width: int) -> Iterator[tuple[QWidget, QRect]]:
        widgets: list[QWidget] = [*self._first, *(w for w in self._widgets if not w.isHidden())]
        sizes = [(each, each.sizeHint()) for each in widgets]
        line_height = max((size.height() for _, size in sizes), default=0)
        left = top = 0
        for widget, size in sizes:
            size.setWidth(min(size.width(), width))
            if left and left + size.width() > width:
                left, top = 0, top + line_height + self._gap
            yield widget, QRect(QPoint(left, top + (line_height - size.height()) // 2), size)
            left += size.width() + self._gap


def in_layout_order(parent: QWidget | QLayout) -> Iterator[QWidget]:
    """The visible widgets inside `parent`, in reading order."""
    parts: Sequence[QObject | None]
    if isinstance(parent, QLayout):
        parts = parts_of(parent)
    elif isinstance(parent, QScrollArea):
        parts = [parent.widget()]
    else:
        parts = parent.children() if isinstance(parent, FlowList) else [parent.layout()]
    for part in parts:
        if isinstance(part, QLayout):
            yield from in_layout_order(part)
        elif isinstance(part, QWidget) and part.isVisible():
            yield part
            yield from in_layout_order(part)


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
