"""The dock of Build mode: the tools, the chosen tool's options, and a hint."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QToolButton, QWidget

from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.battle.build.options import ToolOption
from atomic_desktop.ui.battle.build.tool import BuildTool
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import column, label, with_role

_COLUMNS = 3


class ToolButton(QToolButton):
    """An icon over a name, with the key in the corner."""

    def __init__(self, tool: BuildTool, action: QAction) -> None:
        super().__init__()
        self._tool = tool
        with_role(self, "card")
        self.setDefaultAction(action)
        self.setAccessibleName(f"{tool.name} tool")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(42)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = theme.current(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        ink = colours.accent if self.isChecked() else colours.text
        lit = self.isChecked() or self.underMouse()
        rim = colours.accent if self.isChecked() else colours.muted if self.hasFocus() else None
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(rim or Qt.GlobalColor.transparent))
            painter.setBrush(QColor(colours.hover if lit else colours.card))
            painter.drawRoundedRect(box, 7, 7)
            draw_icon(painter, self._tool.icon, QRectF(box.center().x() - 10, 4, 20, 20), ink)
            font = painter.font()
            for text, size, colour, place, align in (
                (
                    self._tool.name,
                    12,
                    ink,
                    box.adjusted(0, 23, 0, -1),
                    Qt.AlignmentFlag.AlignCenter,
                ),
                (self._tool.shortcut, 10, colours.muted, box.adjusted(6, 3, 0, 0), 0),
            ):
                font.setPixelSize(size)
                painter.setFont(font)
                painter.setPen(QColor(colour))
                painter.drawText(place, align, text)


class Palette(QWidget):
    def __init__(self, actions: Mapping[BuildTool, QAction], footer: QWidget) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, (tool, action) in enumerate(actions.items()):
            grid.addWidget(ToolButton(tool, action), *divmod(index, _COLUMNS))
        self._options = QScrollArea(widgetResizable=True)
        self._options.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._options.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(layout := column(self._options, footer, spacing=10, margin=10))
        layout.insertLayout(0, grid)
        self.setMinimumWidth(228)

    def sizeHint(self) -> QSize:
        return QSize(232, 600)

    def show_options(self, options: Sequence[ToolOption[Any]], hint: str) -> None:
        page = QWidget()
        widgets = [option.widget() for option in options]
        page.setLayout(column(*widgets, label(hint, "muted", wrap=True), None))
        # Later, since one of its own buttons may be why the options changed.
        if old := self._options.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self._options.setWidget(page)
