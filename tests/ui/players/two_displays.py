"""A laptop and a projector, which Qt can fake only from its start. Run by test_displays.py."""

import sys

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.ui.players import displays
from atomic_desktop.ui.players.calibration import Calibration
from atomic_desktop.ui.widgets import theme
from tests.ui.players.driver import PlayersDriver, skirmish
from tests.ui.shell.driver import process_events


def calibrate(at):
    """The projector's 1920 pixels are 40 inches wide: 48 to the inch."""
    at.choose("The display lies under miniatures")
    process_events()
    dialog = at.window.findChild(Calibration)
    gold = (at.seen() & 0xFFFFFF) == 0xF2B84B
    dialog.bar.selectAll()
    dialog.activateWindow()
    process_events()
    at.type(f"{gold.sum(axis=1).max() / 48:.2f}")
    at.focus()
    assert at.screen.setup.inches == pytest.approx(40, abs=0.06)


def grid_lines(at):
    """Where the lines fall along a row of the display, with and without which it is drawn."""
    lined = at.seen()
    at.choose("Grid on their screen")
    lines = (at.seen() != lined).mean(axis=0) > 0.6
    at.choose("Grid on their screen")
    return np.flatnonzero(lines[1:] & ~lines[:-1])


def under_miniatures(at, hero):
    lines = grid_lines(at)
    assert len(lines) > 30
    assert np.diff(lines).mean() == pytest.approx(48, abs=0.1)
    frame = at.frame
    at.session.perform(EndTurn())
    at.canvas.zoom_by(1.2)
    assert at.frame == frame
    at.pull(at.projector.frame.tab, 1.7, 0.4)
    at.key("Ctrl+Shift+Down")
    assert (at.frame.center() - frame.center()).toTuple() == pytest.approx((2, 1))
    assert abs(grid_lines(at)[:20] - lines[:20]).max() <= 1

    with_token = at.seen()
    at.context.select([hero])
    at.choose("Has a miniature")
    rows, columns = np.nonzero(at.seen() != with_token)
    middle = (np.array([30.5, 25.5]) - at.frame.topLeft().toTuple()) * 48
    assert (columns.mean(), rows.mean()) == pytest.approx(middle, abs=14)

    upright = at.seen()
    at.choose("Turn by a quarter")
    assert at.overlay_state.framebuffer.rect.size().toTuple() == (1080, 1920)
    assert np.diff(grid_lines(at)).mean() == pytest.approx(48, abs=0.1)
    sideways = at.seen()
    at.choose("Turn by a quarter")
    assert (at.seen() == np.rot90(upright, 2)).all()
    at.choose("Turn by a quarter")
    assert (at.seen() == np.rot90(sideways, 2)).all()

    setup = at.screen.setup
    at.choose("Calibrate…")
    at.window.findChild(Calibration).accept()
    assert at.screen.setup == setup
    at.focus()


def unplug(at, app, laptop, projector):
    frame = at.frame
    at.projector.open("main")
    at.projector.open("display", projector)
    at.focus()
    assert at.frame == frame
    at.key("F10")
    before, players_window = at.seen(), at.screen.players_window
    displays.plugged_in = lambda: [laptop]
    app.screenRemoved.emit(projector)
    assert not players_window.isVisible()
    assert at.projector.preview.note.text() == "Its display is unplugged"
    at.session.perform(EndTurn())
    at.key("Ctrl+Shift+O")
    at.key("F5")
    assert at.screen.players_window.parentWidget() is at.window
    at.key("Esc")
    # Some systems hand the main window to a display that has just come.
    displays.move_to(at.window, projector)
    process_events()
    displays.plugged_in = app.screens
    app.screenAdded.emit(projector)
    for _ in range(250):
        if at.screen.players_window is None:
            QTest.qWait(20)
    assert at.screen.players_window.geometry() == projector.geometry()
    assert at.window.screen() is laptop
    assert at.screen.state == "Frozen"
    assert (at.seen() == before).all()

    displays.plugged_in = lambda: [projector]
    app.screenRemoved.emit(laptop)
    assert at.screen.players_window.parentWidget() is at.window
    displays.plugged_in = app.screens
    app.screenAdded.emit(laptop)
    process_events()
    assert at.screen.players_window.isWindow()


def main():
    app = QApplication([])
    theme.apply(app)
    laptop, projector = app.screens()
    assert projector.devicePixelRatio() == float(sys.argv[1])
    table, hero, foe = skirmish(60, 50)
    table.state = table.state.but(tokens={hero: table[hero].but(space=(30, 25)), foe: table[foe]})
    table.start()
    at = PlayersDriver(table.state, place=None)
    at.key("F5")
    at.focus()
    assert at.screen.players_window.geometry() == projector.geometry()
    assert at.screen.players_window.isFullScreen()
    assert at.seen().shape == (1080, 1920)
    calibrate(at)
    under_miniatures(at, hero)
    assert displays.setup_of(laptop).inches is None
    unplug(at, app, laptop, projector)
    at.leave()


if __name__ == "__main__":
    main()
