"""The frame round a form: Save, Cancel, Undo, the reason for a refusal and a guard on closing."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QToolButton, QVBoxLayout, QWidget

from atomic_desktop.ui.widgets.forms.form import FormLine, Judge, tab_in_layout_order
from atomic_desktop.ui.widgets.forms.undo import EditorHistory
from atomic_desktop.ui.widgets.messages import ask
from atomic_desktop.ui.widgets.text import column, label, row
from atomic_desktop.ui.widgets.typed_text import HoldsText

V = TypeVar("V")
Done = Callable[[V], str | None]
"""The callback for a dialog's result. If it returns a reason, the dialog shows that and stays."""


class FormDialog(QDialog, Judge, HoldsText, Generic[V]):
    guarded = True
    """Whether closing the dialog asks before changes are thrown away."""

    def __init__(self, parent: QWidget, title: str, done: Done[V]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._done = done
        self.fault = label("", "bad", wrap=True)

    def value(self) -> V:
        raise NotImplementedError

    def objection(self, value: V) -> str | None:
        """The reason to refuse the whole value, when each field is valid by itself."""
        return None

    def present(self, body: QVBoxLayout, verb: str = "Save") -> None:
        buttons = QDialogButtonBox()
        save = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        foot = row(self.fault, buttons)
        foot.setStretch(0, 1)
        self.setLayout(column(body, foot, spacing=12, margin=16))
        history = EditorHistory(self)
        history.restored.connect(self._restored)
        for at, action in enumerate((history.undo, history.redo)):
            foot.insertWidget(at, _tool(action))
        save.setDefault(True)
        tab_in_layout_order(self)
        self._first = self.value()
        self.open()
        if lines := self._lines():
            lines[0].setFocus()
            lines[0].selectAll()

    def judge(self) -> None:
        self.fault.setText(next((line.fault for line in self._lines() if line.fault), ""))

    def accept(self) -> None:
        for line in self._lines():
            line.check()
            if line.fault:
                line.setFocus()
                line.selectAll()
                self.judge()
                return
        value = self.value()
        if fault := self.objection(value) or self._done(value):
            self.fault.setText(fault)
        else:
            super().accept()

    def reject(self) -> None:
        if self.guarded and self._changed():
            choices = {"Save": self.accept, "Discard": super().reject}
            ask(self, "Keep your changes?", "They have not been saved.", choices)
        else:
            super().reject()

    def keep_text(self) -> str | None:
        unsaved = self.isVisible() and self._changed()
        return f"“{self.windowTitle()}” is open, with changes." if unsaved else None

    def _changed(self) -> bool:
        """Whether closing would lose anything, including invalid text that is not in the value."""
        refused = any(line.isModified() and line.refuses() for line in self._lines())
        return refused or self.value() != self._first

    def _restored(self) -> None:
        tab_in_layout_order(self)
        self.judge()

    def _lines(self) -> list[FormLine]:
        return [line for line in self.findChildren(FormLine) if line.isVisibleTo(self)]


def _tool(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
