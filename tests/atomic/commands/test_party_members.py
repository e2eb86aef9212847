import pytest

from atomic_desktop.atomic.commands.adventure.elsewhere import InScene
from atomic_desktop.atomic.commands.adventure.going import GoTo
from atomic_desktop.atomic.commands.adventure.members import (
    LeaveParty,
    MarkAbsent,
    Rejoin,
    TakeOffMap,
    is_absent,
    member_like,
)
from atomic_desktop.atomic.commands.adventure.place_party import PlaceParty
from atomic_desktop.atomic.commands.adventure.scenes import AddScene, blank_scene
from atomic_desktop.atomic.commands.party import Rest
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.players_view import players_view
from tests.atomic.scenario import Scenario, sheet

ANN, BO, WOLF = 1, 2, 3


@pytest.fixture
def table():
    table = Scenario()
    table.pc("Ann", (1, 1))
    table.pc("Bo", (2, 1))
    table.npc("Wolf", (5, 5))
    table.set_hp(BO, 40)
    return table


def test_the_absent_are_kept_out_of_sight_and_rejoin_beside_the_others(table):
    table.do(MarkAbsent((BO,)))
    assert [it.name for it in players_view(table.state).view.tokens] == ["Ann", "Wolf"]
    table.do(PlaceTokens({ANN: (10, 10)}))
    table.do(Rejoin((BO,)))
    assert table[BO].hp == 40
    assert max(abs(at - 10) for at in table[BO].space) == 1


def test_leaving_in_mid_turn_passes_the_turn_on(table):
    table.start(BO, ANN, WOLF)
    table.do(MarkAbsent((BO,)))
    assert [table.acting, *table.skip(3)] == [ANN, WOLF, ANN, WOLF]


def test_putting_the_party_down_leaves_out_the_absent_unless_all_are(table):
    table.do(MarkAbsent((BO,)))
    table.do(PlaceParty(), (9, 9))
    assert (table[ANN].space, is_absent(table.state, BO)) == ((9, 9), True)
    table.do(MarkAbsent((ANN,)))
    table.do(PlaceParty(), (3, 3))
    assert not table.state.elsewhere


def test_delete_keeps_pcs_and_removes_the_rest(table):
    table.do(TakeOffMap((BO, WOLF)))
    assert list(table.state.tokens) == [ANN]
    assert is_absent(table.state, BO)
    assert member_like(table.state, sheet(" bo", rank="pc")).hp == 40
    assert member_like(table.state, sheet("Bo")) is None


@pytest.mark.parametrize("absent", [(), (BO,)])
def test_leaving_the_party_is_for_good(table, absent):
    table.do(MarkAbsent(absent))
    table.do(LeaveParty(BO))
    assert [it.name for it in table.state.party] == ["Ann"]


def test_one_who_stays_behind_stands_where_they_stood_and_rests_too(table):
    table.do(AddScene(blank_scene("Cave")))
    table.do(GoTo("Cave", space=(8, 8)))
    table.do(InScene(0, Rejoin((BO,))))
    assert list(table.state.tokens) == [ANN]
    table.do(Rest((ANN, BO)))
    left = table.state.elsewhere[BO]
    assert (left.scene, left.token.space, left.token.hp) == (0, (2, 1), 100)
