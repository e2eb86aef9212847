import pytest
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.model.encounter import Encounter
from tests.ui.driver import Driver


def showing(at):
    QApplication.processEvents()
    QApplication.processEvents()
    return {id for id, dock in at.workspace.docks.items() if dock.isVisible()}


@pytest.mark.parametrize("mode", ["play", "build"])
def test_it_takes_the_place_of_the_right_column_and_gives_it_back(qtbot, mode):
    at = Driver.opening(qtbot, Encounter(), mode)
    before, width = showing(at), at.canvas.width()
    at.push("Adventure")
    assert showing(at) == before - {"inspector", "library", "log"} | {"adventure"}
    assert at.canvas.width() >= width
    at.key("Ctrl+3")
    assert showing(at) == before and not at.button("Adventure").isChecked()


def test_it_stays_through_a_change_of_mode_and_makes_way_for_the_library(qtbot):
    at = Driver.opening(qtbot, Encounter(), "build")
    at.key("Ctrl+4")
    at.key("Ctrl+2")
    assert showing(at) == {"order", "adventure"}
    at.key("Ctrl+L")
    assert showing(at) == {"order", "library", "log"}
