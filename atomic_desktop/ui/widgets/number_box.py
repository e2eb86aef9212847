"""Spin boxes that read through `core.numbers`. Qt's own drop keys, and so make 122 of `12/2`."""

from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QToolTip, QWidget

from atomic_desktop.core.numbers import decimal, whole
from atomic_desktop.ui.widgets.text import tip, with_role

_Box: Any = object
"""PySide allows only one Qt base class, so the mixin that both boxes share has none."""


class _ParsingMixin(_Box):  # type: ignore[misc]
    """A spin box mixin. Invalid text stays in the box, marked, and the value stays as it was."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.setLocale(QLocale.c())
        self._before: Any = None
        self._marked = False
        self.lineEdit().textChanged.connect(self._unmark)

    def _parse(self, text: str) -> Any:
        raise NotImplementedError

    def _read(self, text: str) -> Any:
        bare = text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()
        if self.specialValueText() and bare.lower() in ("", self.specialValueText().lower()):
            return self.minimum()
        value = self._parse(bare.removesuffix(self.suffix().strip()))
        if not self.minimum() <= value <= self.maximum():
            low, high = self.minimum(), self.maximum()
            raise ValueError(f"Use {low:,.10g} to {high:,.10g}, not {value:,.10g}")
        return value

    def fault(self) -> str:
        try:
            self._read(self.text())
        except ValueError as error:
            return str(error)
        return ""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            self._read(text)
        except ValueError:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> Any:
        try:
            return self._read(text)
        except ValueError:
            return self.value()

    def fixup(self, text: str) -> str:
        """Leaves the text alone. Qt's default would remove the commas."""
        return text

    def refuse(self) -> bool:
        """Whether the text is invalid. If so, marks it and shows the reason."""
        if not (fault := self.fault()):
            self._before = None
            return False
        typed = self.text()
        if self._before is not None:
            self.setValue(self._before)
        self.lineEdit().setText(typed)
        self._marked = True
        with_role(self.lineEdit(), "bad-text")
        self.setAccessibleDescription(fault)
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(fault), self)
        return True

    def _unmark(self) -> None:
        if self._marked:
            self._marked = False
            with_role(self.lineEdit(), "")
            self.setAccessibleDescription("")

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self._before = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._before is None:
                self._before = self.value()
            super().keyPressEvent(event)
        elif not self.refuse():
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        typed = self.text()
        super().focusOutEvent(event)
        if self.validate(typed, 0) == (QValidator.State.Intermediate, typed, 0):
            self.lineEdit().setText(typed)
        self.refuse()


class NumberBox(_ParsingMixin, QSpinBox):
    def _parse(self, text: str) -> int:
        return whole(text)


class DecimalBox(_ParsingMixin, QDoubleSpinBox):
    def _parse(self, text: str) -> float:
        return round(decimal(text), self.decimals()) if self.decimals() else whole(text)


def all_read(form: QWidget) -> bool:
    """Whether all spin boxes are valid.

    If not, the first invalid one takes the focus and says why.
    """
    for box in form.findChildren(QWidget):
        if isinstance(box, _ParsingMixin) and box.isEnabled() and box.isVisibleTo(form):
            if box.fault():
                box.setFocus()
                return not box.refuse()
            box.interpretText()
    return True
