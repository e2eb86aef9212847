"""The frame round a form: Save and Cancel, the reason for a refusal, and a guard on closing."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from atomic_desktop.ui.forms.form import Judge, Line, tab_in_layout_order
from atomic_desktop.ui.messages import ask
from atomic_desktop.ui.widgets import column, label, row

V = TypeVar("V")
Done = Callable[[V], str | None]
"""Takes the result. If it returns a reason, the dialog shows that and stays open."""


class FormDialog(QDialog, Judge, Generic[V]):
    guarded = True
    """Whether closing it asks before changes are thrown away."""

    def __init__(self, parent: QWidget, title: str, done: Done[V]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._done = done
        self.fault = label("", "bad", wrap=True)

    def value(self) -> V:
        raise NotImplementedError

    def objection(self, value: V) -> str | None:
        """What is wrong with the whole, when each field is right by itself."""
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
        if self.guarded and self.value() != self._first:
            choices = {"Save": self.accept, "Discard": super().reject}
            ask(self, "Keep your changes?", "They have not been saved.", choices)
        else:
            super().reject()

    def _lines(self) -> list[Line]:
        return [line for line in self.findChildren(Line) if line.isVisibleTo(self)]
