"""Undo and redo for everything in one editor."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from atomic_desktop.core.history import History
from atomic_desktop.ui.widgets.actions import new_action
from atomic_desktop.ui.widgets.forms.form import Form, FormLine
from atomic_desktop.ui.widgets.number_box import DecimalBox, NumberBox
from atomic_desktop.ui.widgets.typed_text import REDO_KEYS, UNDO_KEYS, is_key

Field = QLineEdit | QPlainTextEdit | QComboBox | QCheckBox
"""A widget whose contents can be undone. A spin box is tracked by its line edit."""


@dataclass(frozen=True)
class _Snapshot:
    fields: dict[Field, Any]
    """What each field shows, valid or not."""
    forms: dict[Form[Any], Any]


class EditorHistory(QObject):
    """The undo stack of an editor. It finds the fields and forms, none of which may be deleted.

    One gesture is one step, and so is a run of typing in one field.
    """

    restored = Signal()

    def __init__(self, editor: QWidget) -> None:
        super().__init__(editor)
        self._editor = editor
        self._watched: set[QObject] = set()
        self._typing: tuple[Field, int] | None = None
        """The field that the last step changed, and by how many letters."""
        self._gesture = QTimer(self, singleShot=True)
        self._gesture.timeout.connect(self._record)
        self.undo = new_action(editor, "undo", "Undo", self._undo, *UNDO_KEYS, icon="undo")
        self.redo = new_action(editor, "redo", "Redo", self._redo, *REDO_KEYS, icon="redo")
        self._history = History(self._snapshot())
        for box in editor.findChildren(NumberBox) + editor.findChildren(DecimalBox):
            box.installEventFilter(self)
            box.valueChanged.connect(self._changed)
        self._enable()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Stops a text field from taking the Undo and Redo keys for its own stack."""
        offered = event.type() == QEvent.Type.ShortcutOverride
        return offered and is_key(event, UNDO_KEYS + REDO_KEYS)

    def _snapshot(self) -> _Snapshot:
        editor = self._editor
        # An editor that was opened from this one is among its children.
        own = [each for each in editor.findChildren(QWidget) if each.window() is editor]
        fields = [each for each in own if isinstance(each, Field)]
        forms = [it for each in (editor, *own) for it in each.children() if isinstance(it, Form)]
        for each in (*fields, *forms):
            if each not in self._watched:
                self._watch(each)
        return _Snapshot({it: _shown(it) for it in fields}, {it: it.value for it in forms})

    def _watch(self, part: Field | Form[Any]) -> None:
        self._watched.add(part)
        match part:
            case Form():
                part.changed.connect(self._changed)
            case QComboBox():
                part.currentIndexChanged.connect(self._changed)
            case QCheckBox():
                part.toggled.connect(self._changed)
            case _:
                part.textChanged.connect(self._changed)
                part.installEventFilter(self)

    def _changed(self) -> None:
        self._gesture.start()
        self.undo.setEnabled(True)

    def _record(self) -> None:
        self._gesture.stop()
        old, new = self._history.state, self._snapshot()
        fields = [it for it, shown in old.fields.items() if new.fields[it] != shown]
        if fields or any(new.forms[it] != value for it, value in old.forms.items()):
            last, self._typing = self._typing, None
            if len(fields) == 1 and isinstance(text := new.fields[field := fields[0]], str):
                more = len(text) - len(old.fields[field])
                self._typing = field, more
                if last and last[0] is field and (more == 1 or more == last[1] == -1):
                    self._history.undo()
            self._history.push(new, "")
        self._enable()

    def _undo(self) -> None:
        self._record()
        self._history.undo()
        self._restore()

    def _redo(self) -> None:
        self._record()
        self._history.redo()
        self._restore()

    def _restore(self) -> None:
        wanted, self._typing = self._history.state, None
        fields = [it for it, shown in wanted.fields.items() if _shown(it) != shown]
        # Choices go first, because one may fill in a text, as a Trait does its bonus.
        for field, shown in sorted(wanted.fields.items(), key=lambda it: isinstance(it[1], str)):
            if _shown(field) != shown:
                _show(field, shown)
        for form, value in wanted.forms.items():
            form.replace(value)
        if field_in_view := next((each for each in fields if each.isVisible()), None):
            field_in_view.setFocus()
        self._gesture.stop()
        self._enable()
        self.restored.emit()

    def _enable(self) -> None:
        self.undo.setEnabled(self._history.undo_label is not None)
        self.redo.setEnabled(self._history.redo_label is not None)


def _shown(field: Field) -> str | int | bool:
    match field:
        case QLineEdit():
            return field.text()
        case QPlainTextEdit():
            return field.toPlainText()
        case QComboBox():
            return field.currentIndex()
    return field.isChecked()


def _show(field: Field, shown: Any) -> None:
    match field:
        case FormLine():
            field.setText(shown)
            field.check()
        case QLineEdit():
            field.setText(shown)
        case QPlainTextEdit():
            field.setPlainText(shown)
            field.moveCursor(QTextCursor.MoveOperation.End)
        case QComboBox():
            field.setCurrentIndex(shown)
        case QCheckBox():
            field.setChecked(shown)
