"""The figures of a forecast, laid out."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from atomic_desktop.core.text import percent
from atomic_desktop.forecast.report import rounds_text
from atomic_desktop.forecast.statistics import Forecast
from atomic_desktop.render.paint.colours import side_colour
from atomic_desktop.ui.battle.forecast.charts import Bars, Cell, Results, RoundsPlot
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.text import Elided, Part, column, label, row, tip, with_role


def _card(heading: str, note: QWidget | None, *parts: Part) -> QFrame:
    card, head = with_role(QFrame(), "card"), row(label(heading, "heading"))
    if note:
        head.addWidget(note, 1)
    card.setLayout(column(head, *parts, spacing=6, margin=12))
    return card


def _note(text: str = "") -> Elided:
    note = Elided(text, "muted")
    note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return note


class ForecastSheet(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.results, self.plot, self.rounds = Results(), RoundsPlot(), _note()
        self.fates, self.dealt = Bars("What becomes of the PCs"), Bars("Who deals the damage")
        self.stalled = label(
            "In a stalemate no side can reach or beat the other. Look for locked doors and ledges.",
            "muted",
            wrap=True,
        )
        self.fates.setToolTip(
            tip("Deaths count until the battle is decided. The Dying may die after that.")
        )
        self._pcs = _card("What becomes of the PCs", None, self.fates)
        wins = _card("Who wins", _note("with 95% confidence"), self.results, self.stalled)
        left = column(wins, _card("Rounds", self.rounds, self.plot))
        right = column(
            self._pcs, _card("Who deals the damage", _note("in one battle"), self.dealt, None)
        )
        for layout in left, right:
            layout.setStretch(1, 1)
        # The columns scroll apart, so that a long cast does not push the chart out of sight.
        self._sides = scrolling(left), scrolling(right)
        self.setLayout(row(*self._sides))

    def show_forecast(self, forecast: Forecast | None) -> None:
        for side in self._sides:
            side.setVisible(forecast is not None)
        if forecast is None:
            return
        colours, fates, dealt = theme.current(), forecast.fates, forecast.dealt
        self.results.show_forecast(forecast)
        self.stalled.setVisible(forecast.stalemate.chance > 0)
        self.plot.show_forecast(forecast)
        self.rounds.setText(rounds_text(forecast))
        self._pcs.setVisible(bool(fates))
        shown = 3 if any(fate.falls.chance for fate in fates) else 2
        inks = (colours.accent, colours.bad, colours.info)[:shown]
        self.fates.show_rows(
            ("Goes down", "Dies", "Into a chasm")[:shown],
            [
                (
                    pc.name,
                    [
                        Cell(percent(c.chance), c.chance, ink)
                        for c, ink in zip(chances, inks, strict=False)
                    ],
                )
                for pc, *chances in fates
            ],
        )
        most, thrown = max(each.damage for each in dealt) or 1, max(each.thrown for each in dealt)
        rows = []
        for token, damage, pushed in dealt:
            ink = side_colour(token.side)
            cells = [Cell(f"{damage:.0f}", damage / most, ink)]
            if thrown:
                cells.append(Cell(f"{pushed:.1f}", pushed / max(thrown, 1), ink))
            rows.append((token.name, cells))
        self.dealt.show_rows(("Hit Points", "Foes into a chasm")[: 1 + bool(thrown)], rows)
