from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from atomic_desktop import api
from atomic_desktop.ui.widgets import theme
from tests.files.encounters import mid_turn
from tests.ui.driver import Driver
from tests.ui.shell.driver import ShellDriver


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.apply(qapp)


@pytest.fixture
def gm(qtbot):
    """Opens an encounter in a battle workspace: `at = gm(encounter)`."""
    return lambda encounter, **options: Driver.opening(qtbot, encounter, **options)


@pytest.fixture
def launch(qtbot):
    launched = []

    def start(path=None):
        launched.append(ShellDriver(path))
        return launched[-1]

    yield start
    for each in launched:
        each.leave()


@pytest.fixture
def cellar(tmp_path):
    api.save(mid_turn(), tmp_path / "Cellar.atomic")
    return tmp_path / "Cellar.atomic"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The window's time is `clock.now`. With None it plays as a script does, with no evenings."""
    clock = SimpleNamespace(now=None)
    monkeypatch.setattr("atomic_desktop.ui.session.local_time", lambda: clock.now)
    return clock


@pytest.fixture(autouse=True)
def buttons_released(qapp):
    """QTest remembers a button that an earlier test left down, and adds it to each later move."""
    sink = QWidget()
    for button in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
        QTest.mouseRelease(sink, button)
