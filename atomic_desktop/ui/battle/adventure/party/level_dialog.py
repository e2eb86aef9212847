"""A level for the whole group: the members down the left, and a page for each."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from atomic_desktop.atomic.commands.adventure.members import is_absent
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.ui.battle.adventure.party.level_page import LevelPage
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import Card, CardRow, scrolling
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import FormLine, tick
from atomic_desktop.ui.widgets.text import column, label, named, row

Sheets = dict[int, Character]


class LevelEntry:
    """A member in the list. PCs are ticked, absent or not, unless they are dead."""

    def __init__(self, token: Token, *, absent: bool) -> None:
        self.token, self._absent = token, absent
        self.levels = named(
            tick("", token.sheet.is_pc and not token.dead), f"Level up {token.name}"
        )
        self.card, self.page = Card(), LevelPage(token.sheet)
        self.card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.card.setCheckable(True)
        self.levels.setFixedWidth(20)
        self.levels.toggled.connect(lambda: self._refresh())
        self.page.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        levels, left = self.levels.isChecked(), self.page.unspent
        name = f"Absent: {self.token.name}" if self._absent else self.token.name
        self.page.setEnabled(levels)
        if not levels:
            shown = CardRow("minus", name, f"Stays at level {self.token.sheet.level}", faded=True)
        elif left:
            shown = CardRow("circle-outline", name, f"To do: {left}")
        else:
            shown = CardRow("check-circle", name, "Ready", theme.current().good)
        self.card.show_row(shown)


class LevelUpDialog(FormDialog[Sheets]):
    def __init__(self, parent: QWidget, encounter: Encounter, done: Done[Sheets]) -> None:
        super().__init__(parent, "Level up", done)
        self.entries = [
            LevelEntry(it, absent=is_absent(encounter, it.id)) for it in encounter.party
        ]
        self._pages = QStackedWidget()
        for entry in self.entries:
            self._pages.addWidget(entry.page)
            entry.card.clicked.connect(partial(self._turn_to, entry))
        rows = (row(entry.levels, entry.card, spacing=2) for entry in self.entries)
        members = scrolling(column(*rows, None, spacing=4))
        about = "Enter goes on to the next member."
        side = QWidget()
        side.setLayout(column(members, label(about, "muted", wrap=True)))
        side.setFixedWidth(300)
        self.present(column(row(side, self._pages, spacing=18)), "Level up")
        self._turn_to(next((it for it in self.entries if it.levels.isChecked()), self.entries[0]))

    def value(self) -> Sheets:
        return {it.token.id: it.page.sheet for it in self.entries if it.levels.isChecked()}

    def objection(self, value: Sheets) -> str | None:
        return None if value else "Tick at least one member"

    def accept(self) -> None:
        """A form checks only the fields that show, so this first turns to a page that is wrong."""
        for entry in self.entries:
            if entry.levels.isChecked() and _refused(entry):
                self._turn_to(entry)
                break
        super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self._pages.currentIndex()
        following = next((it for it in self.entries[at + 1 :] if it.levels.isChecked()), None)
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not following:
            super().keyPressEvent(event)
        elif not _refused(self.entries[at]):
            self._turn_to(following)

    def _turn_to(self, entry: LevelEntry, *_: object) -> None:
        self._pages.setCurrentWidget(entry.page)
        for each in self.entries:
            each.card.setChecked(each is entry)
        entry.page.lines["full_hp"].setFocus()
        entry.page.lines["full_hp"].selectAll()
        self.judge()


def _refused(entry: LevelEntry) -> bool:
    return any(line.refuses() for line in entry.page.findChildren(FormLine))
