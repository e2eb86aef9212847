"""Widgets that are already showing follow a change of theme."""

from PySide6.QtWidgets import QApplication

from atomic_desktop.ui.widgets import theme
from tests.files.encounters import mid_turn


def test_the_inspectors_numbers_take_the_new_colours(gm, qapp):
    field = gm(mid_turn()).workspace.inspector.panel.numbers.fields["body.defense"]
    assert field.palette().text().color().name() == theme.DARK.accent
    try:
        theme.choose(qapp, light=True)
        QApplication.processEvents()
        assert field.palette().text().color().name() == theme.LIGHT.accent
        assert field.font().pixelSize() == 23
    finally:
        theme.choose(qapp, light=False)
