import pytest

from atomic_desktop.ui.shell.window import Window
from tests.atlanta.test_whole_combats import example
from tests.ui.atlanta.driver import AtlantaDriver


@pytest.fixture
def at(qtbot):
    """The shipped example, in a window of a small laptop's size."""
    window = Window()
    qtbot.addWidget(window, before_close_func=lambda each: each.show_welcome())
    window.open_encounter(example())
    with qtbot.waitActive(window):
        window.showNormal()
        window.resize(1366, 740)
        window.activateWindow()
    return AtlantaDriver(window)
