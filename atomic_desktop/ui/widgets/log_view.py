"""The log view of either game. Only the visible entries are put into words and laid out."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from math import ceil
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QMenu, QToolTip

from atomic_desktop.core.log import Log
from atomic_desktop.core.log_line import Line, Section, plain_text, with_headings
from atomic_desktop.files.atomic_write import replacing
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import offer_retry
from atomic_desktop.ui.widgets.text import tip, wrappable


class _Row(NamedTuple):
    """A laid-out entry, cached because each new entry repaints the whole page."""

    entry: object
    height: int
    texts: list[tuple[QTextLayout, QColor]]
    rules: list[int]
    """The height of the line over each heading of a section."""


class LogView(QAbstractScrollArea):
    """A virtual list of entries. The scroll bar's value is the index of the last one shown."""

    menu_opening = Signal(QMenu, int)
    """Emitted with the context menu and the entry's index, so that a game can add actions."""
    divided = Signal()
    """`sections` changed."""

    def __init__(
        self,
        session: Session[Any],
        log_of: Callable[[Any], Log[Any]],
        line_of: Callable[[Any], Line],
        public_text: Callable[[Any], str],
        sections_of: Callable[[Any], list[Section]] = lambda _: [],
    ) -> None:
        super().__init__()
        self._laid_out: dict[int, _Row] = {}
        self.setAccessibleName("Log")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self._session, self._log_of, self._line_of = session, log_of, line_of
        self._public_text, self._sections_of = public_text, sections_of
        self.sections: list[Section] = []
        self._log: Log[Any] = Log()
        self._opened: int | None = None
        session.leaving.connect(self._on_leaving)
        session.changed.connect(self._on_changed)
        self._on_changed()

    def text(self) -> str:
        lines = with_headings(list(self._log), self.sections, partial(map, self._line_of))
        return plain_text(lines)

    def jump_to(self, index: int) -> None:
        """Scrolls until this entry is the highest that shows whole."""
        last, room = index, self.viewport().height() - 4
        while last < len(self._log) and (room := room - self._row(last).height) >= 0:
            last += 1
        self.verticalScrollBar().setValue(max(last - 1, index))

    def show_latest(self) -> None:
        self.verticalScrollBar().setValue(len(self._log))

    @property
    def commands(self) -> list[tuple[str, str, Callable[[], None], str]]:
        """Each with its id, its name and its help."""
        safe, full = "Only what the players may know.", "All of it, with your secrets."
        return [
            ("copy_log", "Copy the log", self.copy, safe),
            ("save_log", "Save the log as text…", self.save, safe),
            ("copy_gm_log", "Copy the GM’s log", partial(self.copy, secrets=True), full),
            ("save_gm_log", "Save the GM’s log as text…", partial(self.save, secrets=True), full),
        ]

    def copy(self, *, secrets: bool = False) -> None:
        QApplication.clipboard().setText(self._exported(secrets))

    def save(self, *, secrets: bool = False) -> None:
        name, write = "GM log.txt" if secrets else "log.txt", partial(self.save_to, secrets=secrets)
        file_dialog(self, "Save the log", "Text (*.txt)", write, save_as=name).open()

    def save_to(self, name: str, *, secrets: bool = False) -> None:
        try:
            with worded(writing=True), replacing(Path(name)) as file:
                file.write(self._exported(secrets).encode())
        except FileError as error:
            retry = partial(self.save_to, name, secrets=secrets)
            offer_retry(self, f"{Path(name).name} could not be written", error, retry)

    def _exported(self, secrets: bool) -> str:
        return self.text() if secrets else self._public_text(self._session.state)

    def rows(self) -> list[tuple[int, QRect]]:
        """The index and the rectangle of each visible entry."""
        found, area = [], self.viewport().rect()
        bottom = area.height() - 4
        for index in range(min(self.verticalScrollBar().value(), len(self._log) - 1), -1, -1):
            height = self._row(index).height
            bottom -= height
            found.append((index, QRect(0, bottom, area.width(), height)))
            if bottom <= 0:
                return found
        return [(index, box.translated(0, -bottom)) for index, box in found]

    def _on_changed(self) -> None:
        log = self._log_of(self._session.state)
        sections = self._sections_of(self._session.state)
        if redivided := sections != self.sections:
            self.sections = sections
            self._laid_out.clear()
            self.divided.emit()
        if redivided or log is not self._log:
            # An evening with no entry yet has its heading under the last one.
            self._laid_out.pop(len(self._log) - 1, None)
            self._laid_out.pop(len(log) - 1, None)
            self._log = log
            self._fit_bar()
            self.show_latest()
            self.viewport().update()

    def _on_leaving(self) -> None:
        self._opened = None
        self._laid_out.clear()

    def _fit_bar(self) -> None:
        """Sets the scroll range to start at the first full page, so that no page is part empty."""
        fitting, room, count = 0, self.viewport().height() - 4, len(self._log)
        while fitting < count and (room := room - self._row(fitting).height) >= 0:
            fitting += 1
        bar = self.verticalScrollBar()
        bar.setRange(max(fitting - 1, 0), max(count - 1, 0))
        bar.setEnabled(bar.minimum() < bar.maximum())

    def _row(self, index: int) -> _Row:
        known = self._laid_out.get(index)
        if known is None or known.entry is not self._log[index]:
            if len(self._laid_out) > 300:
                self._laid_out.clear()
            known = self._laid_out[index] = self._lay_out(index)
        return known

    def _sections_at(self, index: int) -> list[Section]:
        start = attrgetter("start")
        first = bisect_left(self.sections, index, key=start)
        return self.sections[first : bisect_right(self.sections, index, key=start)]

    def _lay_out(self, index: int) -> _Row:
        line, starting = self._line_of(self._log[index]), self._sections_at(index)
        colours, small, strong = theme.current(), QFont(self.font()), QFont(self.font())
        small.setPixelSize(12)
        strong.setWeight(QFont.Weight.DemiBold)
        large = QFont(strong)
        large.setPixelSize(17)
        shaped, rules, top = [], [], 0

        def write(whole: str, face: QFont, ink: str, indent: int = 0) -> None:
            nonlocal top
            if text := wrappable(whole, 20, 1500, 8):
                layout = _wrapped(text, face, self.viewport().width() - indent)
                layout.setPosition(QPointF(indent, top))
                top += ceil(layout.boundingRect().height()) + 1
                shaped.append((layout, QColor(ink)))

        def head(sections: list[Section]) -> None:
            nonlocal top
            for section in sections:
                rules.append(top + 10)
                top += 16
                write(section.title, strong if section.inner else large, colours.accent)
                write(section.detail, small, colours.muted)

        font, colour, indent, gap = {
            "heading": (strong, colours.accent, 0, 9),
            "action": (strong, colours.text, 0, 7),
            "gm": (self.font(), colours.info, 0, 7),
            "aside": (small, colours.muted, 0, 4),
            "result": (small, colours.text, 10, 1),
        }[line.tone]
        head(starting)
        if not any(section.inner for section in starting):
            top += gap
            write(line.text, font, colour, indent)
        write(line.detail, small, colours.muted, indent)
        if index == self._opened:
            write(line.working, small, colours.accent, indent)
        if index == len(self._log) - 1:
            head(self._sections_at(index + 1))
        return _Row(self._log[index], top, shaped, rules)

    def _index_at(self, point: QPoint) -> int | None:
        return next((index for index, box in self.rows() if box.contains(point)), None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._laid_out.clear()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._laid_out.clear()
        self._fit_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not len(self._log):
                painter.setPen(QColor(theme.current().faint))
                wrap = Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), wrap, "Every roll will be shown here.")
            for index, box in self.rows():
                painter.setPen(QColor(theme.current().faint))
                for height in self._row(index).rules:
                    painter.drawLine(0, box.top() + height, box.width() - 6, box.top() + height)
                for layout, colour in self._row(index).texts:
                    painter.setPen(colour)
                    layout.draw(painter, QPointF(box.topLeft()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            index = self._index_at(event.position().toPoint())
            self._opened = None if index == self._opened else index
            self._laid_out.clear()
            self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = self._index_at(event.pos())
            working = "" if index is None else self._line_of(self._log[index]).working
            QToolTip.showText(event.globalPos(), tip(working), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (index := self._index_at(event.pos())) is not None:
            self.menu_opening.emit(menu, index)
        menu.addSeparator()
        for _, text, run, _ in self.commands:
            menu.addAction(text, run)
        menu.popup(event.globalPos())


def _wrapped(text: str, font: QFont, width: int) -> QTextLayout:
    text = text.replace("\n", "\N{LINE SEPARATOR}").replace("\t", " ")
    layout, option, top = QTextLayout(text, font), QTextOption(), 0
    # A line that starts with a right-to-left name is still an English sentence.
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += ceil(line.height())
    layout.endLayout()
    return layout
