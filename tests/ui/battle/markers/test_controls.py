import pytest
from PySide6.QtCore import Qt

from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.atomic.rules.traps.ready_made import ready_trap
from atomic_desktop.ui.battle.markers.card import MarkerCard
from atomic_desktop.ui.battle.sheets.power_editor import TrapEditor
from tests.atomic.scenario import duel
from tests.ui.battle.menus import pick
from tests.ui.driver import RIGHT


def markers(at):
    return [(m.label, m.space, m.width, m.height, m.hidden, m.left) for m in at.encounter.markers]


def idle(at):
    cards = [card for card in at.canvas.findChildren(MarkerCard) if card.isVisible()]
    return not cards and at.canvas.tool is at.workspace.play.mover and at.canvas.hasFocus()


@pytest.fixture
def at(gm):
    table, _, _ = duel()
    table.do(PlaceMarker("Pit", (10, 10), 2, 2, hidden=True))
    return gm(table.state)


def test_an_area_is_dragged_out_labelled_and_burns_out(at):
    turn = at.encounter.turn
    at.key("L")
    at.drag((8, 6), (6, 5))
    for key in ("f", "Tab", "Up", "Tab", "e", "Space", "Return"):
        at.key(key)
    assert markers(at)[1] == ("f", (6, 5), 3, 2, True, 1)
    assert idle(at) and at.encounter.turn == turn
    at.key("E")
    assert len(markers(at)) == 2
    at.key("E")
    assert len(markers(at)) == 1


def test_a_right_click_reveals_changes_moves_and_removes(at):
    def menu(space, entry):
        at.click(space, button=RIGHT)
        pick(entry)

    menu((11, 11), "Reveal Pit")
    menu((11, 11), "Change Pit…")
    at.type("Spikes")
    menu((11, 11), "Move Spikes")
    at.click((13, 12))
    assert markers(at) == [("Spikes", (12, 11), 2, 2, False, None)] and idle(at)
    menu((12, 11), "Remove Spikes")
    menu((5, 5), "Place a marker here…")
    at.type("Oil")
    assert markers(at) == [("Oil", (5, 5), 1, 1, False, None)]


def test_the_tool_moves_one_and_with_shift_starts_another_on_top(at):
    at.key("L")
    at.drag((10, 10), (2, 2))
    at.key("L")
    at.click((2, 2), Qt.KeyboardModifier.ShiftModifier)
    at.type("Rope")
    at.key("L")
    at.click((3, 3))
    at.push("Remove")
    assert markers(at) == [("Rope", (2, 2), 1, 1, False, None)] and idle(at)


@pytest.mark.parametrize("before", [(), ("1",), ("M",), ("L", "M")])
def test_escape_places_nothing_and_gives_the_map_back(at, before):
    state = at.encounter
    for key in (*before, "L"):
        at.key(key)
    at.click((5, 5))
    at.key("Esc")
    assert at.encounter is state and idle(at)


def test_a_trap_can_be_laid_in_build(at):
    at.key("Ctrl+1")
    tool = at.canvas.tool
    at.push("Marker")
    at.click((5, 5))
    at.type("Wire")
    assert markers(at)[1][:2] == ("Wire", (5, 5)) and at.canvas.tool is tool


def test_a_ready_trap_is_chosen_on_the_card_edited_disarmed_and_reset(at):
    at.key("L")
    at.click((5, 5))
    for key in ("Tab", "Tab", "Tab", "s"):
        at.key(key)
    at.push("Edit the Power…")
    editor = at.workspace.window().findChild(TrapEditor)
    assert editor.summary.text() == "+5 against Mind: Cannot Move for 1 round"
    editor.accept()
    at.push("Place")
    laid = at.encounter.markers[1]
    assert (laid.label, laid.hidden, laid.trap) == ("Snare", True, ready_trap("snare"))
    for entry, armed in ("Disarm Snare", False), ("Reset Snare", True):
        at.click((5, 5), button=RIGHT)
        pick(entry)
        assert at.encounter.markers[1].trap.armed is armed


def test_one_key_lets_them_pass_or_springs_it_as_one_step(gm):
    table, hero, _ = duel()
    table.do(PlaceMarker("Darts", (0, 4), 9, 1, hidden=True, trap=ready_trap("darts")))
    at = gm(table.state)
    at.workspace.session.random.faces.append(1)
    for key, end, hidden in ("P", 6, True), ("S", 4, False):
        at.drag((2, 2), (2, 6))
        assert at.encounter is table.state
        at.key(key)
        assert (at.encounter.tokens[hero].space, at.encounter.markers[0].hidden) == (
            (2, end),
            hidden,
        )
        at.key("Ctrl+Z")
    assert at.encounter is table.state
