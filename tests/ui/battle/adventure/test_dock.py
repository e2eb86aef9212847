import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop import api
from atomic_desktop.atomic.model.encounter import Encounter
from tests.ui.battle.adventure.samples import adventure
from tests.ui.driver import LEFT, Driver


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


@pytest.mark.parametrize("meanwhile", [(), ("Ctrl+1", "Ctrl+2")])
def test_the_log_comes_back_as_tall_as_it_was(qtbot, meanwhile):
    at = Driver.opening(qtbot, Encounter())
    log = at.workspace.docks["log"]
    at.workspace.resizeDocks([log], [333], Qt.Orientation.Vertical)
    showing(at)
    before = log.height()
    for key in ("Ctrl+3", *meanwhile, "Ctrl+3"):
        at.key(key)
        showing(at)
    assert log.height() == before > 250


@pytest.mark.parametrize(("key", "stays"), [("Ctrl+3", False), ("Ctrl+5", True)])
def test_the_scenes_make_way_when_a_battle_starts_and_the_journal_stays(qtbot, key, stays):
    at = Driver.opening(qtbot, adventure())
    at.key(key)
    at.dice(10, 11, 12)
    at.push("Roll Reaction")
    assert at.encounter.battle
    assert showing(at) == ({"order", "adventure"} if stays else {"order", "inspector", "log"})


def test_an_entrance_that_leads_nowhere_has_no_tag_in_a_battle(qtbot):
    at = Driver.opening(qtbot, adventure())
    at.session.perform(api.AddEntrance((15, 5), "Hatch"))
    entrances = at.workspace.adventure.parts.entrances
    tags = [entrances.tag_of(each).toRect() for each in at.encounter.entrances]
    before = [at.canvas.grab(tag).toImage() for tag in tags]
    at.dice(10, 11, 12)
    at.push("Roll Reaction")
    kept = [at.canvas.grab(tag).toImage() == old for tag, old in zip(tags, before, strict=True)]
    assert kept == [True, False]


def test_a_roll_in_the_journal_goes_with_the_next_step(qtbot):
    at = Driver.opening(qtbot, adventure())
    at.session.perform(api.AddPage("Pit", "2d6"))
    at.workspace.context.page_wanted.emit(at.encounter.pages[0].id)
    pane = at.workspace.adventure.parts.journal.pane
    at.dice(3, 4)
    QTest.mouseClick(pane.text.viewport(), LEFT, pos=pane.text.cursorRect().center() + QPoint(8, 0))
    assert pane.status.text() == "2d6 rolls 7"
    at.push("Rest")
    assert not pane.status.isVisible()


def test_the_tags_of_exits_cover_no_token_no_name_and_no_other_tag(qtbot):
    at = Driver.opening(qtbot, adventure())
    for command in (
        api.AddEntrance((13, 10), "The old hatch"),
        api.PlaceTokens({at.encounter.party[0].id: (11, 8)}),
    ):
        assert at.session.perform(command)
    gate, hatch = map(at.workspace.adventure.parts.entrances.tag_of, at.encounter.entrances)
    ann = QRectF(at.canvas.to_screen((11, 8)), at.canvas.to_screen((12, 9.6)))
    assert not (gate.intersects(hatch) or gate.intersects(ann) or hatch.intersects(ann))


def test_a_pin_leaves_the_door_beside_it_its_click(qtbot):
    board = api.Board(width=60, height=40, doors=(api.Door(a=(10, 4), b=(10, 5)),))
    at = Driver.opening(qtbot, Encounter(board=board))
    at.session.perform(api.AddPage("Hall", "Words", at=(10.5, 4.5)))
    at.click((10.05, 4.5))
    assert at.encounter.board.doors[0].open and "adventure" not in showing(at)
    at.click((10, 4))
    assert "adventure" in showing(at)
