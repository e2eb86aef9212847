"""What just happened, shown for a moment over whom it happened to."""

from PySide6.QtCore import QObject, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from atomic_desktop.atomic.entries import Entry
from atomic_desktop.render.colours import GOLD, GREEN, RED
from atomic_desktop.render.marks import INK, PAPER, faded, font, stroke
from atomic_desktop.ui.battle.table import Table

_FLAGS = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
_BRIEF, _SPOKEN = 2200, 7000
_MOST = 24


def _words(entry: Entry) -> tuple[str, str] | None:
    check = entry.check
    match entry.kind:
        case "attack" if check:
            colour = {"critical": GOLD, "hit": GREEN}.get(check.outcome, PAPER)
            return check.outcome.title() + "!" * (check.outcome in ("critical", "fumble")), colour
        case "damage":
            return f"−{entry.amount}", RED
        case "healing":
            return f"+{entry.amount}", GREEN
        case "skill" | "aid" | "plea" if check:
            return ("Success", GREEN) if check.success else ("Failure", PAPER)
        case "ledge" if check:
            return ("Holds on", PAPER) if check.success else ("Falls!", GOLD)
        case "speech":
            return entry.what, INK
    return None


class Callouts(QObject):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table
        self._seen = len(table.encounter.log)
        self.shown: dict[int, tuple[str, str]] = {}
        self._areas: list[QRect] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self._show({}))
        table.changed.connect(self._follow)
        table.canvas.overlays.append(self._paint)

    def _follow(self) -> None:
        log, shown = self._table.encounter.log, dict[int, tuple[str, str]]()
        for entry in (log[index] for index in range(self._seen, len(log))):
            who = entry.target or entry.actor
            if who and (words := _words(entry)) and len(shown) < _MOST:
                before, colour = shown.get(who.id, ("Hit", ""))
                shown[who.id] = words if before == "Hit" else (f"{before} {words[0]}", colour)
        if shown or len(log) < self._seen:
            spoken = any(colour == INK for _, colour in shown.values())
            self._timer.start(_SPOKEN if spoken else _BRIEF)
            self._show(shown)
        elif self.shown:
            self._show(self.shown)
        self._seen = len(log)

    def _show(self, shown: dict[int, tuple[str, str]]) -> None:
        self.shown, old = shown, self._areas
        self._areas = [box for box, _, _ in self._boxes()]
        for box in old + self._areas:
            self._table.canvas.update(box.adjusted(-3, -3, 3, 3))

    def _boxes(self) -> list[tuple[QRect, str, str]]:
        boxes, canvas = [], self._table.canvas
        for key, (text, colour) in self.shown.items():
            if token := self._table.encounter.tokens.get(key):
                metrics = QFontMetrics(font(13 if colour == INK else 17))
                box = metrics.boundingRect(QRect(0, 0, 240, 400), _FLAGS, text).adjusted(
                    -9, -4, 9, 4
                )
                top = canvas.to_screen((token.body.centre[0], token.space[1]))
                # A result sits on its token: above it, it would seem to be the neighbour's.
                lift = box.height() / 2 + 3 if colour == INK else 0
                box.moveCenter((top - QPointF(0, lift)).toPoint())
                box.moveTop(max(box.top(), 2))
                boxes.append((box, text, colour))
        return boxes

    def _paint(self, painter: QPainter) -> None:
        painter.resetTransform()
        boxes = self._boxes()
        self._areas = [box for box, _, _ in boxes]
        for box, text, colour in boxes:
            painter.setPen(stroke(colour, 1.5))
            painter.setBrush(QColor(PAPER) if colour == INK else faded(INK, 235))
            painter.drawRoundedRect(box, 10, 10)
            painter.setFont(font(13 if colour == INK else 17))
            painter.drawText(box.adjusted(8, 0, -8, 0), _FLAGS, text)
