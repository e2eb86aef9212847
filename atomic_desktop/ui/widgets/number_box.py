"""Spin boxes that read through `core.numbers`. Qt's own drop keys, and so make 122 of `12/2`."""

from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QToolTip, QWidget

from atomic_desktop.core.numbers import decimal, whole
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import tip

_Box: Any = object
"""PySide allows one Qt base, so the part that both boxes share is a plain class."""


class _Reading(_Box):  # type: ignore[misc]
    """Text that is refused stays in the box, marked, and the value is the one from before it."""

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
        """Qt's would take out the commas."""
        return text

    def refuse(self) -> bool:
        """Says why the text cannot be taken, if it cannot."""
        if not (fault := self.fault()):
            self._before = None
            return False
        typed = self.text()
        if self._before is not None:
            self.setValue(self._before)
        self.lineEdit().setText(typed)
        self._marked = True
        self.lineEdit().setStyleSheet(f"color: {theme.current().bad}")
        self.setAccessibleDescription(fault)
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(fault), self)
        return True

    def _unmark(self) -> None:
        if self._marked:
            self._marked = False
            self.lineEdit().setStyleSheet("")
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


class NumberBox(_Reading, QSpinBox):
    def _parse(self, text: str) -> int:
        return whole(text)


class DecimalBox(_Reading, QDoubleSpinBox):
    def _parse(self, text: str) -> float:
        return round(decimal(text), self.decimals()) if self.decimals() else whole(text)


def all_read(form: QWidget) -> bool:
    """Call before using a form's values. The first box at fault takes the focus and says why."""
    for box in form.findChildren(QWidget):
        if isinstance(box, _Reading) and box.isEnabled() and box.isVisibleTo(form):
            if box.fault():
                box.setFocus()
                return not box.refuse()
            box.interpretText()
    return True
