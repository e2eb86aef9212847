"""A marker's label, secrecy, duration and trap, typed beside it on the map."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame

from atomic_desktop.atomic.commands.markers import ChangeMarker, PlaceMarker, RemoveMarker
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.markers.trap_fields import TrapFields
from atomic_desktop.ui.widgets.number_box import NumberBox, all_read
from atomic_desktop.ui.widgets.text import button, column, label, named, row, tip, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, TextLine, too_long

NEW = 0
"""The id of a marker that is not placed yet."""
_GAP = 8


class MarkerCard(QFrame, HoldsText):
    """A marker's editor. Enter or a click on the map saves the marker, and Esc cancels."""

    finished = Signal()

    def __init__(self, context: BattleContext, marker: Marker) -> None:
        super().__init__(context.canvas)
        with_role(self, "floating")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._context, self._marker, new = context, marker, marker.id == NEW
        self.text = named(TextLine(marker.label), "Label")
        self.text.setPlaceholderText("Smoke, oil, rubble…")
        self.rounds = named(NumberBox(maximum=max(999, marker.left or 0)), "Rounds")
        self.rounds.setSpecialValueText("No limit")
        self.rounds.setValue(marker.left or 0)
        self.secret = QCheckBox("Hidden")
        self.secret.setChecked(marker.hidden)
        self.secret.setToolTip(tip("The players do not see it until you reveal it."))
        self.trap = TrapFields(context.encounter, marker.trap)
        self.trap.changed.connect(self._on_trap_changed)
        other = button("Cancel", self.finished.emit) if new else button("Remove", self._remove)
        foot = row(None, other, button("Place" if new else "Change", self.keep, "primary"))
        options = row(label("Rounds"), self.rounds, self.secret)
        self._fault = label("", "bad", wrap=True)
        self._fault.hide()
        self.setFocusProxy(self.text)
        self.setLayout(column(self.text, self._fault, options, self.trap, foot, margin=10))
        self.finished.connect(self.put_away)
        self.adjustSize()
        self._place_beside(marker)
        self.show()
        self.text.setFocus()
        self.text.selectAll()

    @property
    def typed(self) -> bool:
        return not self.isHidden() and self.text.text().strip() != self._marker.label

    def put_away(self) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self._context.canvas):
            self._context.canvas.setFocus()
        self.hide()
        self.deleteLater()

    def keep_text(self) -> str | None:
        return self.keep() if self.typed else None

    def keep(self) -> str | None:
        """Saves the marker and closes the card, or returns why the card stays open."""
        if not all_read(self):
            if self.rounds.fault():
                return f"The marker’s rounds: {self.rounds.fault()}."
            return f"The trap’s number to notice: {self.trap.notice.fault()}."
        it, text = self._marker, self.text.text().strip()
        if fault := too_long(text, LONGEST_NAME):
            self._fault.setText(fault)
            self._fault.show()
            self.adjustSize()
            return f"The marker’s label: {fault}."
        hidden, rounds = self.secret.isChecked(), self.rounds.value() or None
        trap = self.trap.value()
        self.finished.emit()
        self._context.session.perform(
            PlaceMarker(text, it.space, it.width, it.height, hidden, rounds, trap)
            if it.id == NEW
            else ChangeMarker(it.but(label=text or it.label, hidden=hidden, left=rounds, trap=trap))
        )
        return None

    def event(self, event: QEvent) -> bool:
        """Keeps letters from being shortcuts while the card is open: E would end the turn."""
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.keep()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()

    def _on_trap_changed(self, old: str, new: str) -> None:
        """A new trap starts hidden, and names a marker that has no label of the GM's own."""
        if self.text.text().strip() in ("", old):
            self.text.setText(new)
        if new and not old and self._marker.id == NEW:
            self.secret.setChecked(True)
        self.adjustSize()
        self._place_beside(self._marker)

    def _remove(self) -> None:
        self.finished.emit()
        self._context.session.perform(RemoveMarker(self._marker.id))

    def _place_beside(self, marker: Marker) -> None:
        canvas, (x, y) = self._context.canvas, marker.space
        corner, beyond = (canvas.to_screen((at, y)).toPoint() for at in (x, x + marker.width))
        room = canvas.size() - self.size()
        left = beyond.x() + _GAP
        if left > room.width():
            left = corner.x() - _GAP - self.width()
        self.move(min(max(left, 0), room.width()), min(max(corner.y(), 0), room.height()))
