"""Measures a display once, so that a Space on it has a real size."""

from math import hypot

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout

from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import INK, stroke
from atomic_desktop.ui.players.displays import key_of, name_of, pixels_across
from atomic_desktop.ui.players.overlays import CENTRE, Overlay, write
from atomic_desktop.ui.players.screen import PlayersScreen
from atomic_desktop.ui.widgets.number_box import DecimalBox, all_read
from atomic_desktop.ui.widgets.text import column, label, named

_UNITS = {"inches": 1.0, "centimetres": 2.54}
_BAR = 0.8
"""The length of the gold bar, as a share of the picture's short side."""


class Calibration(QDialog):
    """The calibration dialog. Its values are kept unrounded, so that OK alone changes nothing."""

    def __init__(self, screen: PlayersScreen) -> None:
        super().__init__(screen.main)
        self.setWindowTitle("Calibrate for miniatures")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        display = screen.display
        assert display
        self._screen, self._display = screen, key_of(display)
        self._pixels = pixels_across(display)
        told = min(max(display.physicalSize().width() / 25.4, 5), 500)
        self._inches, self._space = screen.setup.inches or told, screen.setup.space
        self._slant = hypot(1, display.size().height() / display.size().width())
        self.unit = named(QComboBox(), "Unit")
        self.unit.addItems(list(_UNITS))
        self.bar, self.diagonal, self.space = boxes = [
            named(DecimalBox(decimals=2, singleStep=0.05), name)
            for name in ("Gold bar", "Diagonal", "Space")
        ]
        form = QFormLayout()
        form.addRow("Measure in", self.unit)
        captions = "The gold bar is", "Or the display’s diagonal is", "A Space should be"
        for text, box in zip(captions, boxes, strict=True):
            form.addRow(text, box)
            box.setKeyboardTracking(False)
            box.valueChanged.connect(lambda _, box=box: self._take(box))
        self.unit.currentIndexChanged.connect(self._refresh)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._confirm)
        buttons.rejected.connect(self.reject)
        how = "Hold a ruler to the gold bar on the players’ screen, and type its length. "
        how += "Then stand a miniature on the squares to check."
        heading = label(name_of(display), "strong")
        layout = column(heading, label(how, wrap=True), buttons, spacing=12, margin=16)
        layout.insertLayout(2, form)
        self.setLayout(layout)
        self.finished.connect(self._finish)
        screen.changed.connect(self._refresh)
        self._refresh()
        self.bar.setFocus()
        self.bar.selectAll()

    @property
    def _bar_share(self) -> float:
        return _BAR * self._screen.overlay_state.viewport.short / self._pixels

    def _confirm(self) -> None:
        if all_read(self):
            self.accept()

    def _take(self, box: DecimalBox) -> None:
        inches = box.value() / _UNITS[self.unit.currentText()]
        if box is self.space:
            self._space = min(max(inches, 0.1), 12)
        else:
            self._inches = inches / (self._bar_share if box is self.bar else self._slant)
        self._refresh()

    def _refresh(self) -> None:
        if not (display := self._screen.display) or key_of(display) != self._display:
            self.reject()
            return
        unit, viewport = _UNITS[self.unit.currentText()], self._screen.overlay_state.viewport
        for box, times, value, low, high in (
            (self.bar, self._bar_share, self._inches, 5, 500),
            (self.diagonal, self._slant, self._inches, 5, 500),
            (self.space, 1, self._space, 0.1, 12),
        ):
            box.blockSignals(True)
            box.setRange(low * times * unit, high * times * unit)
            box.setValue(value * times * unit)
            box.blockSignals(False)
        square = self._pixels / self._inches * self._space / viewport.unit
        self._screen.overlay_state.show_pattern(Overlay(viewport.page, _draw_pattern, (square,)))

    def _finish(self, accepted: int) -> None:
        screen = self._screen
        screen.changed.disconnect(self._refresh)
        screen.overlay_state.show_pattern(None)
        if accepted:
            screen.set_up(screen.setup.but(inches=self._inches, space=self._space, miniatures=True))
        else:
            screen.changed.emit()


def _draw_pattern(painter: QPainter, box: QRectF, square: float) -> None:
    painter.fillRect(box, QColor(INK))
    middle, many = box.center(), int(max(box.width(), box.height()) / square / 2) + 1
    painter.setPen(stroke("#77809a", 1.5))
    for step in range(-many, many + 1):
        x, y = middle.x() + step * square, middle.y() + step * square
        painter.drawLines([QLineF(x, 0, x, box.bottom()), QLineF(0, y, box.right(), y)])
    half = _BAR * min(box.width(), box.height()) / 2
    painter.fillRect(QRectF(middle.x() - half, middle.y() - 30, 2 * half, 60), QColor(GOLD))
    words = QRectF(middle.x() - half, middle.y() - 30, 2 * half, 60)
    write(painter, words, "Measure this bar from end to end", 34, INK, CENTRE)
