"""Displays come and go. Qt can fake two only from its start, so test_displays.py runs this."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget, QMessageBox, QToolTip

from atomic_desktop.ui.players import displays
from atomic_desktop.ui.widgets.messages import show_error
from tests.ui.players.driver import skirmish
from tests.ui.shell.driver import process_events

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")
UNCOVER = "Show my view (Ctrl+Shift+O)"


class FakeDisplays:
    def __init__(self, app):
        self.app, self.plugged = app, app.screens()
        self.laptop, self.projector = self.plugged

    def pull(self, display):
        self.plugged.remove(display)
        self.app.screenRemoved.emit(display)

    def plug(self, display):
        self.plugged.append(display)
        self.app.screenAdded.emit(display)
        process_events()


@pytest.fixture
def fake_displays(qapp, monkeypatch):
    fake_displays = FakeDisplays(qapp)
    monkeypatch.setattr(displays, "plugged_in", lambda: list(fake_displays.plugged))
    return fake_displays


@pytest.fixture
def at(open_screen, fake_displays):
    table, *_ = skirmish()
    table.start()
    at = open_screen(table.state.but(title="The traitor"), place=None)
    at.key("F5")
    at.focus()
    assert at.screen.players_window.geometry() == fake_displays.projector.geometry()
    return at


@pytest.fixture
def wayland(monkeypatch):
    """A window is told that it has moved, and stays. Returns the compositor's own way to move."""
    move_to = displays.move_to
    monkeypatch.setattr(displays, "move_to", lambda *_: None)
    return move_to


def exposed(at):
    """The names of the GM's windows, or of the parts of the main one, that can be seen."""
    window = at.window
    others = set(QApplication.topLevelWidgets()) - {window, at.screen.players_window}
    seen = [type(each).__name__ for each in others if each.isVisible()]
    for part in (at.canvas, at.workspace.toolbar, window.menuBar()):
        top = window.childAt(part.mapTo(window, part.rect().center()))
        if top is part or part.isAncestorOf(top):
            seen.append(type(part).__name__)
    return [*seen, "title"] if "traitor" in window.windowTitle() else seen


def test_all_of_the_gms_windows_are_covered_at_once_and_come_back(at, fake_displays, qtbot):
    dock = next(each for each in at.workspace.findChildren(QDockWidget) if each.isVisible())
    dock.setFloating(True)
    at.choose("Forecast…")
    show_error(at.window, "The dragon", "is a lich")
    process_events()
    windows = [dock, at.workspace.forecast.panel, at.window.findChild(QMessageBox)]
    at.workspace.menu("token").popup(QPoint(50, 50))
    QToolTip.showText(QPoint(90, 90), "A trap", at.canvas)
    fake_displays.pull(fake_displays.projector)
    assert exposed(at) == []
    qtbot.waitUntil(at.button(UNCOVER, at.window).isEnabled)
    at.push(UNCOVER, at.window)
    assert all(each.isVisible() for each in windows)
    assert {"Canvas", "title"} <= set(exposed(at))
    windows[-1].close()


def test_neither_typing_nor_a_click_under_way_uncovers_it(at, fake_displays):
    before = at.encounter
    fake_displays.pull(fake_displays.projector)
    for key in ("Esc", "Return", "Tab", "Space", "Y", "O", "Shift+O", "Ctrl+O", "F6", "F5", "Esc"):
        at.key(key)
        assert exposed(at) == []
    at.push(UNCOVER, at.window)
    assert exposed(at) == []
    assert at.encounter is before
    at.key("Ctrl+Shift+O")
    assert "Canvas" in exposed(at)


def test_the_players_get_their_picture_back_while_the_gm_stays_covered(at, fake_displays):
    before = at.seen()
    fake_displays.pull(fake_displays.projector)
    fake_displays.plug(fake_displays.projector)
    assert at.screen.players_window.isVisible()
    assert (at.seen() == before).all()
    assert exposed(at) == []


@pytest.mark.parametrize("place", ["window", "main"])
def test_wherever_their_screen_is_a_lost_display_covers(at, fake_displays, place):
    at.projector.open(place)
    at.focus()
    fake_displays.pull(fake_displays.projector)
    at.key("Esc")
    assert exposed(at) == []


def test_with_their_screen_closed_nothing_is_covered(at, fake_displays):
    at.key("Shift+F5")
    fake_displays.pull(fake_displays.projector)
    assert "Canvas" in exposed(at)


def test_a_window_that_will_not_move_is_covered_and_left_within_reach(at, fake_displays, wayland):
    at.projector.open("display", fake_displays.laptop)
    process_events()
    assert at.screen.players_window is None
    assert exposed(at) == []
    wayland(at.window, fake_displays.projector)
    process_events()
    process_events()
    assert at.screen.players_window.geometry() == fake_displays.laptop.geometry()
    assert exposed(at) == []
    at.key("Ctrl+Shift+O")
    assert "Canvas" in exposed(at)


def test_a_window_left_on_the_projector_by_a_lost_laptop_stays_covered(at, fake_displays, wayland):
    fake_displays.pull(fake_displays.laptop)
    wayland(at.window, fake_displays.projector)
    process_events()
    assert exposed(at) == []
    fake_displays.plug(fake_displays.laptop)
    assert at.window.screen() is fake_displays.projector
    assert exposed(at) == []


def test_the_gms_own_display_is_never_taken_for_the_projector(at, fake_displays):
    fake_displays.pull(fake_displays.projector)
    fake_displays.pull(fake_displays.laptop)
    fake_displays.plug(fake_displays.laptop)
    fake_displays.plug(fake_displays.projector)
    assert at.screen.players_window.geometry() == fake_displays.projector.geometry()


def test_a_floating_panel_is_not_left_on_the_projector(at, fake_displays):
    at.key("Shift+F5")
    dock = next(each for each in at.workspace.findChildren(QDockWidget) if each.isVisible())
    dock.setFloating(True)
    dock.move(fake_displays.projector.geometry().center())
    at.projector.open()
    QTest.keyClick(at.window, Qt.Key.Key_O, Qt.ControlModifier | Qt.ShiftModifier)
    assert dock.isVisible()
    assert not dock.geometry().intersects(fake_displays.projector.geometry())
