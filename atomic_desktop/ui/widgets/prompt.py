"""The bar that shows a refusal, or takes the answer to a question, without a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QLineEdit, QPushButton, QWidget
from shiboken6 import isValid

from atomic_desktop.atomic.rules.odds import damage_odds
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.dice import D20, Dice
from atomic_desktop.core.questions import Choice, Offer, Question, Roll
from atomic_desktop.core.text import percent, signed
from atomic_desktop.core.typed_roll import TypedRolls, expected, read_answer, read_rolls
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets.text import button, column, label, named, row, with_role

_BUTTONS_PER_ROW = 5


def totals_are_called() -> bool:
    """Whether this table's players call out totals, or what the dice show."""
    return settings.flag("dice/totals")


def call_totals(totals: bool) -> None:
    settings.put("dice/totals", totals)


def _offer_odds(offer: Offer, typed: str) -> str:
    try:
        average, drop = damage_odds(Dice.parse(typed), 0, offer.drops_at or 0)
    except ValueError:
        return ""
    falls = f", {percent(drop)} to drop" if offer.drops_at and drop is not None else ""
    return f"{round(average, 1):g} on average{falls}. "


class PromptBar(QFrame):
    reshaped = Signal()
    noticed = Signal(str)
    """Part of a typed line was not used."""

    def __init__(self, session: Session[Any]) -> None:
        super().__init__()
        with_role(self, "floating")
        self._session = session
        self._showing: Question[Any] | Refusal | None = None
        self._keys: dict[Qt.Key, Callable[[], object]] = {}
        self._buttons: list[QPushButton] = []
        self._return_to: QWidget | None = None
        self.text, self.detail = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self.field = named(QLineEdit(), "Answer")
        self.field.setFixedWidth(130)
        self.field.installEventFilter(self)
        self.field.textEdited.connect(self._show_offer_odds)
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        answers = row(self.field, spacing=6)
        answers.addLayout(self._grid)
        answers.addStretch()
        self.setLayout(column(self.text, self.detail, answers, spacing=6, margin=12))
        self.hide()
        session.prompted.connect(self._on_prompted)

    def take_focus(self) -> None:
        """Takes the focus, if the open question is one that is answered in this bar."""
        if isinstance(self._showing, Roll | Offer):
            self.field.setFocus()
        elif isinstance(self._showing, Choice):
            self._buttons[0].setFocus()

    def _on_prompted(self) -> None:
        now = self._session.question or self._session.refusal
        if now is self._showing:
            return
        self._showing, focus = now, QApplication.focusWidget()
        if not self.isAncestorOf(focus or self.window()):
            self._return_to = focus
        elif self._return_to and isValid(self._return_to):
            self._return_to.setFocus()
        self._rebuild()

    def _rebuild(self) -> None:
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons, self._keys, now = [], {}, self._showing
        self.setVisible(now is not None)
        if now is None:
            return
        self._explain("")
        self.field.setVisible(isinstance(now, Roll | Offer))
        self.field.setText("")  # Unlike `clear`, it leaves nothing for the field's own undo.
        if isinstance(now, Refusal):
            with_role(self.text, "bad").setText(now.reason)
            if now.rule:
                self._add("Override (O)", self._session.override, help="The log will say so.")
            self._add("Leave it (Esc)" if now.rule else "OK (Esc)", self._session.cancel)
        else:
            with_role(self.text, "strong").setText(now.prompt)
            self._ask(now)
            self._add("Cancel (Esc)", self._session.cancel)
            self.take_focus()
        self.reshaped.emit()

    def _ask(self, question: Question[Any]) -> None:
        answer = self._session.answer
        match question:
            case Choice(options=options):
                for index, option in enumerate(options):
                    run, letter = partial(answer, index), question.keys[index : index + 1]
                    text = f"{option[:40]} ({letter})" if letter else option[:40]
                    self._add(text, run, "" if index else "primary")
                    if letter:
                        self._keys[Qt.Key(ord(letter))] = run
            case Offer(dice=dice):
                self.field.setText(str(dice))
                self._show_offer_odds()
                self.field.selectAll()
                self._add("OK", self._enter, "primary")
            case Roll():
                self._ask_roll(question)
        for text, value in question.buttons().items():
            self._add(text, partial(answer, value))

    def _show_offer_odds(self) -> None:
        if isinstance(offer := self._showing, Offer):
            odds = _offer_odds(offer, self.field.text())
            self._explain(f"{odds}Enter takes these dice. Type others, or 0 for none.")
            self.reshaped.emit()

    def _ask_roll(self, roll: Roll) -> None:
        totals, answer = totals_are_called(), self._session.answer
        low, high = expected(roll, as_total=totals)
        bonus = signed(roll.bonus)
        adds = " and ".join(filter(None, (bonus if roll.bonus and not totals else "", roll.note)))
        wanted = f"the total, {roll.dice} {bonus}" if totals else f"what {roll.dice} shows"
        odds = "" if roll.chance is None else f"{percent(roll.chance)} to succeed. "
        damage = " and ".join(str(it.dice) for it in roll.ahead().rolls) if roll.ahead else ""
        then = f"\nThe damage, {damage}, can follow after a space." if damage else ""
        self._explain(f"{odds}Type {wanted}. The app adds {adds or 'nothing'}.{then}")
        self.field.setPlaceholderText(f"{low} to {high}")
        keys: list[tuple[str, Qt.Key, Callable[[], object]]] = [
            ("Roll it (R)", Qt.Key.Key_R, lambda: answer(roll.dice.roll(self._session.random))),
            ("Type dice (T)" if totals else "Type totals (T)", Qt.Key.Key_T, self._switch),
        ]
        if roll.dice == D20:
            keys.insert(0, ("Natural 1 (F)", Qt.Key.Key_F, lambda: answer(1)))
            keys.insert(1, ("Natural 20 (C)", Qt.Key.Key_C, lambda: answer(20)))
        for text, key, run in keys:
            self._add(text, run)
            self._keys[key] = run

    def _switch(self) -> None:
        call_totals(not totals_are_called())
        self.field.setFocus()
        self._rebuild()

    def _add(self, text: str, run: Callable[[], object], role: str = "", help: str = "") -> None:
        added = button(text, run, role, help=help)
        self._grid.addWidget(added, *divmod(len(self._buttons), _BUTTONS_PER_ROW))
        self._buttons.append(added)
        added.installEventFilter(self)
        added.show()

    def _explain(self, text: str, role: str = "muted") -> None:
        with_role(self.detail, role).setText(text)
        self.detail.setVisible(bool(text))

    def _enter(self) -> None:
        if not isinstance(question := self._showing, Question):
            return
        text, answer = self.field.text(), self._session.answer
        run: Callable[[], object]
        try:
            if isinstance(question, Roll):
                run = partial(
                    self._answer_rolls, read_rolls(text, question, as_total=totals_are_called())
                )
            else:
                run = partial(answer, read_answer(text, question))
        except ValueError as fault:
            self._explain(str(fault), "bad")
            self.field.selectAll()
            self.reshaped.emit()
        else:
            run()

    def _answer_rolls(self, rolls: TypedRolls) -> None:
        self._session.answer(rolls.first, rolls.later)
        if rolls.note:
            self.noticed.emit(rolls.note)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes Enter at the field or a button, so that it cannot answer the next question too."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # A letter that answers must not run its usual command.
            if answers := event.key() in self._keys and not event.modifiers():
                event.accept()
            return answers
        key = Qt.Key(event.key())
        # After a digit a letter is text: the F of "12 fire" is no natural 1.
        begun = watched is self.field and self.field.text() != self.field.selectedText()
        typing = begun or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if key == Qt.Key.Key_Escape:
            self._session.cancel()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (watched.click if isinstance(watched, QPushButton) else self._enter)()
        elif event.matches(QKeySequence.StandardKey.Undo) and not self.field.isUndoAvailable():
            self._session.undo()
        elif key in self._keys and not typing:
            self._keys[key]()
        else:
            return False
        return True
