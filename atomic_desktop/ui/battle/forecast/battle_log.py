"""The log of one battle of a forecast, played again from its seed."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.core.log_line import Line
from atomic_desktop.core.text import listed
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.turn import Turn, suggest
from atomic_desktop.forecast.simulation import BattleSetup, play, standing_sides
from atomic_desktop.forecast.statistics import result_name
from atomic_desktop.ui.widgets import theme


def _battle(setup: BattleSetup, seed: int, number: int) -> Iterator[Encounter | None]:
    """Like `play`, but also yields None for each pause in a long turn."""
    searches = Searches()
    turn: Turn = ()

    def planned(_: Encounter) -> Turn:
        return turn

    for state in play(setup, seed, number, planned):
        yield state
        turn = yield from searches.in_slices(partial(suggest, state, searches), None)


class BattleLogView(QPlainTextEdit):
    """A view that replays its battle a turn at a time between events, so the window stays live."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(name)
        self._battle_key: tuple[BattleSetup, int, int] | None = None
        self._turns: Iterator[Encounter | None] = iter(())
        self._last: Encounter | None = None
        self._over = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._play_next_turn)

    @property
    def finished(self) -> bool:
        return self._battle_key is not None and not self._timer.isActive()

    def replay(self, setup: BattleSetup, seed: int, number: int) -> None:
        old = self._battle_key
        if old is None or old[0] is not setup or old[1:] != (seed, number):
            self.forget()
            self._battle_key, self._turns = (setup, seed, number), _battle(setup, seed, number)
            self._timer.start()

    def forget(self) -> None:
        self._timer.stop()
        self._battle_key = self._last = None
        self._over = False
        self.clear()

    def _play_next_turn(self) -> None:
        last = self._last
        try:
            state = next(self._turns)
        except StopIteration:
            assert last
            self._insert_result(last)
            return
        if state:
            for entry in islice(state.log, len(last.log) if last else 0, None):
                if self._over and entry.kind == "round":
                    break
                self._over |= entry.kind == "victory"
                self._write(line_of(entry))
            self._last = state
        self._timer.start()

    def _insert_result(self, end: Encounter) -> None:
        """Puts the result at the top, since the log is long."""
        sides = standing_sides(end)
        result = result_name(min(sides, default=None))
        result = "Stalemate: no side can finish the other" if len(sides) > 1 else result
        lost = [t.name for t in end.tokens.values() if t.sheet.is_pc and not t.standing]
        ink = QTextCharFormat()
        ink.setFontWeight(QFont.Weight.Bold)
        down = f". Down at the end: {listed(lost)}" if lost else ""
        QTextCursor(self.document()).insertText(f"{result}{down}\n\n", ink)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _write(self, line: Line) -> None:
        colours, cursor = theme.current(), QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        ink, lead = QTextCharFormat(), {"heading": "\n", "result": "      "}.get(line.tone, "")
        ink.setForeground(QColor(colours.accent if line.tone == "heading" else colours.text))
        ink.setFontWeight(QFont.Weight.Normal if line.tone == "result" else QFont.Weight.DemiBold)
        cursor.insertText(("" if cursor.atStart() else "\n" + lead) + line.text, ink)
        if line.detail:
            ink.setForeground(QColor(colours.muted))
            ink.setFontWeight(QFont.Weight.Normal)
            cursor.insertText(f"   {line.detail}", ink)
