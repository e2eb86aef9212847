"""The strips above the map, which take their room from it."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import IconLabel, row, with_role


def put_over_map(context: BattleContext, strip: QWidget) -> None:
    box = (centre := context.canvas.parentWidget()) and centre.layout()
    assert isinstance(box, QBoxLayout)
    # However long its words, it must not squeeze the docks.
    strip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    box.insertWidget(0, strip)
    box.setStretchFactor(context.canvas, 1)


def add_strip(context: BattleContext, icon: str, text: QWidget, *buttons: QWidget) -> QFrame:
    """It is hidden at first."""
    strip = with_role(QFrame(), "strip")
    line = row(IconLabel(theme.icon(icon, theme.current().info), 20), text, *buttons, spacing=6)
    line.setContentsMargins(10, 4, 6, 4)
    line.setStretch(1, 1)
    strip.setLayout(line)
    put_over_map(context, strip)
    strip.hide()
    return strip
