"""The dialog for correcting a past roll, which shows what would change before it is applied."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QStringListModel, Qt
from PySide6.QtWidgets import QDialog, QListView

from atomic_desktop.atlanta.commands.corrections import Correct, is_open
from atomic_desktop.atlanta.model.ledger import all_rolls
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import OUTCOMES
from atomic_desktop.atlanta.rules.reapply import standing_choice
from atomic_desktop.atlanta.text.descriptions import (
    attempt_words,
    result_words,
    sentence,
)
from atomic_desktop.core.commands import Done, Refusal, resolve
from atomic_desktop.core.history import History
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll import controls
from atomic_desktop.ui.atlanta.roll.correction_parts import ChangePreview, RollFields
from atomic_desktop.ui.atlanta.roll.pick_fields import PickFields, name_fault
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.atlanta.widgets.layouts import sort_tab_order
from atomic_desktop.ui.widgets.actions import new_action
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.text import button, column, label, row
from atomic_desktop.ui.widgets.typed_text import REDO_KEYS, UNDO_KEYS, HoldsText, is_key


class _DialogState(NamedTuple):
    """All that the dialog holds, for its undo."""

    row: int
    command: Correct
    dice: str
    picks: Picks


class CorrectionDialog(QDialog, HoldsText):
    def __init__(self, context: AtlantaContext, roll: int | None) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Correct a roll")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._combat = context, context.combat
        self._rolls = [
            each
            for each in reversed(all_rolls(self._combat).values())
            if each.character in self._combat.characters and each.opponent in self._combat.opponents
        ]
        self.list = QListView(spacing=4)
        self.list.setAccessibleName("Rolls")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedWidth(310)
        names = [f"{r.who}: {OUTCOMES[r.outcome]}\n{attempt_words(r)}" for r in self._rolls]
        self.list.setModel(model := QStringListModel(names, self))
        self.fields = RollFields(self._combat, self._change)
        self.dice, self.preview = self.fields.dice, ChangePreview()
        self._chooser, self._choices = Paragraph(role="heading"), controls.Switch(stacked=True)
        self._picks = PickFields(self._refresh)
        for each in (self.dice, *self._picks.lines):
            each.textEdited.connect(partial(self._on_text_edited, each.accessibleName()))
            each.installEventFilter(self)
        self._history: History[_DialogState] | None = None
        self._changed = False
        new_action(self, "undo", "Undo", partial(self._step, History.undo), *UNDO_KEYS)
        new_action(self, "redo", "Redo", partial(self._step, History.redo), *REDO_KEYS)
        self._apply = button("Apply the correction", self._correct, "primary")
        self._apply.setDefault(True)
        foot = row(label("It goes into the next post.", "muted"), None, self._apply)
        foot.addWidget(button("Cancel", self.reject))
        self._no_rolls = Paragraph("Nobody has rolled yet in this combat.")
        parts = self.fields, self._chooser, self._choices, self._picks
        middle = scrolling(column(self._no_rolls, *parts, None, spacing=5, margin=4))
        middle.setFixedWidth(390)
        rolls = column(label("Rolls, the latest first", "heading"), self.list)
        body = row(rolls, middle, scrolling(column(self.preview, None)), spacing=14)
        self.setLayout(column(body, foot, margin=14))
        self.resize(1100, 560)
        self.list.selectionModel().currentChanged.connect(self._on_current_changed)
        self.list.clicked.connect(lambda: self.dice.setFocus())
        ids = [each.id for each in self._rolls]
        self._no_rolls.setVisible(not ids)
        if ids:
            self.list.setCurrentIndex(model.index(ids.index(roll) if roll in ids else 0))
        else:
            self._apply.setEnabled(False)
            for part in (*parts, self.preview):
                part.hide()
        self.open()
        self.dice.setFocus()

    def keep_text(self) -> str | None:
        return "The correction has not been applied" if self.isVisible() and self._changed else None

    def focusNextPrevChild(self, forward: bool) -> bool:
        sort_tab_order(self)
        return super().focusNextPrevChild(forward)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Stops a text field from taking Undo and Redo, which belong to the whole dialog."""
        return event.type() == QEvent.Type.ShortcutOverride and is_key(event, UNDO_KEYS + REDO_KEYS)

    def _on_current_changed(self) -> None:
        old = self._rolls[at := self.list.currentIndex().row()]
        self._load(_DialogState(at, Correct(old.id), str(old.dice), Picks()))

    def _load(self, state: _DialogState) -> None:
        self._old = self._new = self._rolls[state.row]
        self._command, self._choice = state.command, state.picks.choice
        self._picks.load(state.picks)
        self.dice.setText(state.dice)
        self.dice.selectAll()
        self._refresh()

    def _record(self, field: str) -> None:
        """Adds an undo step. A run of typing in one field is a single step."""
        picks = self._picks.picks(self._choice)
        now = _DialogState(self.list.currentIndex().row(), self._command, self.dice.text(), picks)
        if self._history is None:
            self._history = History(now)
        elif now != self._history.state:
            if field and field == self._history.undo_label:
                self._history.undo()
            self._history.push(now, field)

    def _step(self, move: Callable[[History[_DialogState]], None]) -> None:
        if self._history:
            move(self._history)
            state = self._history.state
            with QSignalBlocker(self.list.selectionModel()):
                self.list.setCurrentIndex(self.list.model().index(state.row, 0))
            self.list.viewport().update()
            self._load(state)

    def _on_text_edited(self, field: str, _text: str) -> None:
        self._refresh(field)

    def _change(self, name: str, value: Any) -> None:
        self._command = replace(self._command, **{name: value})
        self._choice = None
        self._refresh()

    def _choose(self, choice: int | None) -> None:
        self._choice = choice
        self._refresh()

    def _refresh(self, typed_in: str = "") -> None:
        combat, command = self._combat, replace(self._command, dice=self.dice.text())
        amended = command.preview(combat)
        self._new = new = amended or self._new
        choice = self._choice if self._choice in range(len(new.options)) else None
        old = self._old
        self._ready = replace(command, picks=self._picks.picks(choice))
        fault = name_fault(self._ready.picks)
        outcome = Refusal("", fault) if fault else resolve(combat, self._ready)
        self._changed = bool(fault) or not self._ready.changes_nothing(combat, old, amended)
        self._apply.setEnabled(isinstance(outcome, Done))
        self.fields.display(old, new, self._command)
        self._show_choices(old, new, choice)
        self._record(typed_in)
        if not self._changed:
            self.preview.show_unchanged()
        elif isinstance(outcome, Refusal):
            waive = partial(self._change, "waived", self._command.waived | {outcome.rule})
            self.preview.show_refusal(outcome, waive)
        else:
            after = outcome.state if isinstance(outcome, Done) else combat
            self.preview.show_changes(combat, after, old.who)

    def _show_choices(self, old: FateRoll, new: FateRoll, choice: int | None) -> None:
        """Only a finished roll has a result to choose here. An open one has the roll panel."""
        texts: dict[int | None, str] = {}
        results = []
        if not is_open(self._combat, old):
            standing = standing_choice(old, new)
            choice = standing if choice is None else choice
            if len(new.options) > 1:
                texts = {None: "Ask in the next post"} if standing is None else {}
                for at, each in enumerate(new.options):
                    texts[at] = sentence(result_words(each, new.purpose))
            if choice is not None and new.options[choice] != old.result:
                results = [new.options[choice]]
        self._chooser.display(f"{new.who} chooses" if texts else None)
        self._choices.display(texts, choice, self._choose)
        self._picks.display(self._combat, new, results)

    def _correct(self) -> None:
        self._context.session.perform(self._ready)
        self.accept()
