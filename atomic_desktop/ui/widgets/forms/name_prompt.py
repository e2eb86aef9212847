"""Asks for one name."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from atomic_desktop.core.model import Frozen, Name
from atomic_desktop.ui.widgets.forms.dialog import FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label


class _Named(Frozen):
    name: Name


class NamePrompt(FormDialog[str]):
    guarded = False

    def __init__(
        self, parent: QWidget, title: str, about: str, name: str, done: Callable[[str], None]
    ) -> None:
        super().__init__(parent, title, done)
        self._form = Form(_Named(name=name), self)
        field = Titled(self._form.line("name", "Name", named))
        self.present(column(label(about, "muted"), field), "OK")

    def value(self) -> str:
        return self._form.value.name
