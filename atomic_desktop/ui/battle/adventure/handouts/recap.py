"""The strip over the map that tells an evening again, for the GM or for the players."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QTabBar, QToolButton

from atomic_desktop.atomic.model.handout import LONGEST_HANDOUT, Handout, Span
from atomic_desktop.atomic.rules.evenings import evenings_of, last_played_evening
from atomic_desktop.atomic.views.log_sections import evening_title
from atomic_desktop.atomic.views.recap import gm_recap, players_recap
from atomic_desktop.ui.battle.adventure.strip import put_over_map
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import (
    Elided,
    button,
    by_tab,
    column,
    label,
    named,
    row,
    tip,
    with_role,
)

_TALLEST = 190
_HEADING = "Last time"


class RecapStrip(QFrame):
    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        with_role(self, "floating")
        self._context, self._evening = context, 0
        self.title, self.text = Elided("", "strong"), label()
        self.text.setWordWrap(True)  # Not `wrap`, which cuts a long text short.
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._earlier = _tool("chevron-left", "The evening before", lambda: self._turn(-1))
        self._later = _tool("chevron-right", "The evening after", lambda: self._turn(1))
        self.version = by_tab(named(QTabBar(drawBase=False, expanding=False), "Version"))
        self.version.addTab("Yours")
        self.version.addTab("The players’")
        self.version.currentChanged.connect(self._refresh)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self.text)
        self._scroll.viewport().setAutoFillBackground(False)
        self.text.setAutoFillBackground(False)
        safe = "Always the players’ version, which holds only what they know."
        copy = button("Copy for the players", self._copy, icon="content-copy", help=safe)
        show = button("Show on their screen", self._show, icon="projector", help=safe)
        close = _tool("close", "Close the recap", self.hide)
        heading = row(self.title, self._earlier, self._later, close, spacing=2)
        heading.setStretch(0, 1)
        foot = row(self.version, None, copy, show)
        self.setLayout(column(heading, self._scroll, foot, spacing=4, margin=10))
        put_over_map(context, self)
        context.session.closing.connect(self.hide)
        context.session.committed.connect(self._on_committed)

    def open(self) -> None:
        if (evening := last_played_evening(self._context.session.state)) is None:
            self.hide()
            self._context.noticed.emit("Nothing has been played yet")
        else:
            self._evening = evening
            self.show()
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        height = self.text.heightForWidth(self.width() - 40)
        self._scroll.setFixedHeight(min(height + 4, _TALLEST))

    def _turn(self, by: int) -> None:
        self._evening += by
        self._refresh()

    def _on_committed(self) -> None:
        if not self.isHidden():
            self._refresh()

    def _refresh(self) -> None:
        state = self._context.session.state
        if (last := last_played_evening(state)) is None:
            self.hide()
            return
        self._evening = evening = min(self._evening, last)
        recap = players_recap if self.version.currentIndex() else gm_recap
        self.title.setText(evening_title(evening + 1, evenings_of(state)[evening]))
        self.text.setText("\n".join(recap(state, evening)))
        self._earlier.setEnabled(evening > 0)
        self._later.setEnabled(evening < last)
        self._fit()

    def _for_players(self) -> str:
        """Also turns to that version, so that the GM sees what goes out."""
        self.version.setCurrentIndex(1)
        return "\n".join(players_recap(self._context.session.state, self._evening))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._for_players() + "\n")

    def _show(self) -> None:
        story = Handout.of_text(self._for_players()[:LONGEST_HANDOUT])
        heading = (Span(text=_HEADING, bold=True),)
        self._context.show_unlisted.emit(story.but(paragraphs=(heading, *story.paragraphs)))


def _tool(icon: str, name: str, run: Callable[[], object]) -> QToolButton:
    tool = by_tab(named(QToolButton(), name))
    tool.setIcon(theme.icon(icon))
    tool.setToolTip(tip(name))
    tool.clicked.connect(lambda: run())
    return tool
