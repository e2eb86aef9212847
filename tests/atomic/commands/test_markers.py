import pytest

from atomic_desktop.atomic.commands.markers import ChangeMarker, PlaceMarker, RemoveMarker
from atomic_desktop.atomic.commands.setup import EditBoard, RemoveTokens
from atomic_desktop.atomic.commands.turns import PassRound
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.board.model.board import Board
from tests.atomic.scenario import Scenario, duel


@pytest.mark.parametrize("turn", [0, 1])
def test_two_rounds_are_two_rounds_from_the_turn_of_placing(turn):
    table, *_ = duel()
    table.skip(turn)
    table.do(PlaceMarker("Fire", (5, 5), rounds=2))
    table.skip(3)
    assert table.state.markers[0].left == 1
    table.end()
    assert (table.state.markers, table.lines[-1]) == ((), "Fire is gone")


def test_the_place_of_someone_removed_goes_on_counting():
    table, hero, _ = duel()
    table.do(PlaceMarker("Fire", (5, 5), rounds=2))
    table.do(RemoveTokens((hero,)))
    table.end()
    assert table.state.markers
    table.end()
    assert not table.state.markers


def test_a_marker_stays_follows_the_map_and_can_be_changed_and_removed():
    table = Scenario()
    table.do(PlaceMarker("Pit", (5, 5), 2, 3, hidden=True))
    table.do(PlaceMarker("Smoke", (0, 0), rounds=1))
    table.do(PassRound())
    table.do(EditBoard(Board(width=32), "Widen", (2, 0)))
    (pit,) = table.state.markers
    assert (pit.space, table.state.log[0].hidden) == ((7, 5), True)
    table.do(ChangeMarker(pit.but(hidden=False)))
    assert not GmViewer().view(table.state).markers[0].hidden
    assert "width" in table.refused(ChangeMarker(pit.but(width=0))).reason
    assert table.refused(PlaceMarker("Far", (40, 0))).reason == "That is off the map"
    table.do(RemoveMarker(pit.id))
    assert not table.state.markers
