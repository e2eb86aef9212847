"""Correcting a past roll: the GM sees all that would change, and then says so."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QStringListModel, Qt
from PySide6.QtWidgets import QDialog, QListView, QMenu

from atomic_desktop.atlanta.commands.corrections import UNCHANGED, Correct
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.ledger import all_rolls
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import OUTCOMES
from atomic_desktop.atlanta.rules.costs import payments
from atomic_desktop.atlanta.rules.reapply import standing_choice
from atomic_desktop.atlanta.text.descriptions import (
    attempt_words,
    invoke_words,
    payment_words,
    result_words,
    sentence,
    step_words,
)
from atomic_desktop.atlanta.text.log import worded
from atomic_desktop.core.commands import Done, Refusal, resolve
from atomic_desktop.core.history import History
from atomic_desktop.ui.atlanta.context import AtlantaContext, entry
from atomic_desktop.ui.atlanta.roll import rows as parts
from atomic_desktop.ui.atlanta.widgets.bits import Bit
from atomic_desktop.ui.atlanta.widgets.panel import BitPanel, BitRow, line, text_line, words
from atomic_desktop.ui.widgets.actions import new_action
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.text import button, column, label, row
from atomic_desktop.ui.widgets.typed_text import REDO_KEYS, UNDO_KEYS, HoldsText, is_key


class _Entered(NamedTuple):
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
        self.fields, self.preview = BitPanel(margin=4, spacing=5), BitPanel(margin=4, spacing=3)
        self.dice = text_line(self.fields, "Dice")
        self._picks = parts.PickFields(self.fields, self._refresh)
        for each in (self.dice, *self._picks.lines):
            each.textEdited.connect(partial(self._typed, each.accessibleName()))
            each.installEventFilter(self)
        self._history: History[_Entered] | None = None
        self._changed = False
        new_action(self, "undo", "Undo", partial(self._step, History.undo), *UNDO_KEYS)
        new_action(self, "redo", "Redo", partial(self._step, History.redo), *REDO_KEYS)
        self._apply = button("Apply the correction", self._correct, "primary")
        self._apply.setDefault(True)
        foot = row(label("It goes into the next post.", "muted"), None, self._apply)
        foot.addWidget(button("Cancel", self.reject))
        middle = scrolling(column(self.fields, None))
        middle.setFixedWidth(390)
        rolls = column(label("Rolls, the latest first", "heading"), self.list)
        body = row(rolls, middle, scrolling(column(self.preview, None)), spacing=14)
        self.setLayout(column(body, foot, margin=14))
        self.resize(1100, 560)
        self.list.selectionModel().currentChanged.connect(self._start)
        self.list.clicked.connect(lambda: self.dice.setFocus())
        ids = [each.id for each in self._rolls]
        if ids:
            self.list.setCurrentIndex(model.index(ids.index(roll) if roll in ids else 0))
        else:
            self._apply.setEnabled(False)
            self.fields.show_rows([words("Nobody has rolled yet in this combat.", "text")])
        self.open()
        self.dice.setFocus()

    def keep_text(self) -> str | None:
        return "The correction has not been applied" if self.isVisible() and self._changed else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field would keep Undo and Redo for itself."""
        return event.type() == QEvent.Type.ShortcutOverride and is_key(event, UNDO_KEYS + REDO_KEYS)

    def _start(self) -> None:
        old = self._rolls[at := self.list.currentIndex().row()]
        self._load(_Entered(at, Correct(old.id), str(old.dice), Picks()))

    def _load(self, entered: _Entered) -> None:
        self._old = self._new = self._rolls[entered.row]
        self._command, self._choice = entered.command, entered.picks.choice
        self._picks.load(entered.picks)
        self.dice.setText(entered.dice)
        self.dice.selectAll()
        self._refresh()

    def _record(self, field: str) -> None:
        """A run of typing in one field is one step."""
        picks = self._picks.picks(self._choice)
        now = _Entered(self.list.currentIndex().row(), self._command, self.dice.text(), picks)
        if self._history is None:
            self._history = History(now)
        elif now != self._history.state:
            if field and field == self._history.undo_label:
                self._history.undo()
            self._history.push(now, field)

    def _step(self, move: Callable[[History[_Entered]], None]) -> None:
        if self._history:
            move(self._history)
            entered = self._history.state
            with QSignalBlocker(self.list.selectionModel()):
                self.list.setCurrentIndex(self.list.model().index(entered.row, 0))
            self.list.viewport().update()
            self._load(entered)

    def _typed(self, field: str, _text: str) -> None:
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
        fault = parts.name_fault(self._ready.picks)
        outcome = Refusal("", fault) if fault else resolve(combat, self._ready)
        self._changed = not (isinstance(outcome, Refusal) and outcome.reason == UNCHANGED)
        self._apply.setEnabled(isinstance(outcome, Done))
        rows = self._field_rows(new)
        if not any(step.roll is old and step.kind != "choice" for step in combat.steps):
            standing = standing_choice(old, new)
            choice = standing if choice is None else choice
            if len(new.options) > 1:
                rows += self._options(new, choice, may_wait=standing is None)
            if choice is not None and new.options[choice] != old.result:
                rows += self._picks.rows(combat, new, [new.options[choice]])
        self.fields.show_rows(rows)
        self._record(typed_in)
        self.preview.show_rows([words("What changes", "heading"), *self._outcome_rows(outcome)])

    def _options(self, roll: FateRoll, choice: int | None, *, may_wait: bool) -> list[BitRow]:
        texts: dict[int | None, str] = {None: "Ask in the next post"} if may_wait else {}
        for at, each in enumerate(roll.options):
            texts[at] = sentence(result_words(each, roll.purpose))
        buttons = parts.switch(texts, choice, self._choose)
        return [words(f"{roll.who} chooses", "heading", above=6), *map(line, buttons)]

    def _field_rows(self, new: FateRoll) -> list[BitRow]:
        old, command, change = self._old, self._command, self._change
        who = self._combat.characters[old.character]
        ticked = tuple(at for at, each in enumerate(who.stunts) if each.name in dict(new.stunts))
        invokes = [
            parts.tick_bit(
                invoke_words(each),
                at not in command.dropped,
                partial(change, "dropped", parts.toggled(command.dropped, at)),
            )
            for at, each in enumerate(old.invokes)
        ]
        added = new.invokes[len(old.invokes) - len(command.dropped) :]
        for at, each in enumerate(added):
            rest = (*command.added[:at], *command.added[at + 1 :])
            invokes.append(parts.tick_bit(invoke_words(each), True, partial(change, "added", rest)))
        actions = parts.switch(parts.ACTION_NAMES, new.purpose, partial(change, "action"))
        return [
            words(f"{old.who} → {old.whom}", "title"),
            BitRow(actions if old.purpose in parts.ACTION_NAMES else []),
            parts.approach_row(who, new.slot, False, partial(change, "approach")),
            parts.stunt_row(who, new, ticked, partial(change, "stunts")),
            line(*invokes, Bit("Invoke", "chip", icon="plus", menu=self._fill_invokes)),
            line(
                parts.footing_bit(new, partial(change, "footing")),
                parts.number_bit(new, "extra", "Modifier", partial(change, "extra")),
                parts.number_bit(new, "base", new.stat.title(), partial(change, "base")),
                parts.number_bit(new, "raised", "Raised by", partial(change, "raised"))
                if old.raised
                else None,
            ),
            line(Bit("Dice", "heading"), self.dice, above=4, gap=8),
            *parts.thrown_rows(new),
            parts.working_row(new),
        ]

    def _fill_invokes(self, menu: QMenu) -> None:
        for name, ways in payments(self._combat, self._new):
            for way in ways:
                text = payment_words(name, way.free)
                entry(menu, text, partial(self._change, "added", (*self._command.added, way)))
        if menu.isEmpty():
            menu.addAction("There is nothing to invoke").setEnabled(False)

    def _outcome_rows(self, outcome: object) -> list[BitRow]:
        match outcome:
            case Refusal(reason=reason) if reason == UNCHANGED:
                return [words("Nothing yet. Change the dice, or anything else about the roll.")]
            case Refusal(rule=rule, reason=reason):
                waive = partial(self._change, "waived", self._command.waived | {rule})
                allow = Bit("Allow it", "button", press=waive) if rule else None
                return [words(reason, "text", colour="bad"), line(allow)]
            case Done(state=Combat(log=log) as after):
                rows = []
                for each in (log[at] for at in range(len(self._combat.log), len(log))):
                    text, detail = worded(each)
                    if each.kind == "stands":
                        rows.append(words(f"{text}. {detail}.", "text", colour="accent", above=3))
                    elif each.kind != "negated" or each.amount:
                        look = "strong" if each.kind == "corrected" else "text"
                        rows.append(words(text, look, above=3))
                for step in after.owed:
                    if step.kind == "choice" and step not in self._combat.steps:
                        owes = f"{self._old.who} must {step_words(after, step)}. The post asks."
                        rows.append(words(owes, "text", colour="accent", above=3))
                return rows
        return []

    def _correct(self) -> None:
        self._context.session.perform(self._ready)
        self.accept()
