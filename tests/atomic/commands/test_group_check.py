import pytest

from atomic_desktop.atomic.commands.adventure.group_check import GroupCheck, party_level
from atomic_desktop.atomic.commands.adventure.members import MarkAbsent
from atomic_desktop.atomic.commands.fog import SetSecrecy
from atomic_desktop.atomic.commands.skills import AidAnother
from atomic_desktop.atomic.model.fog import Secrecy
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.atomic.views.step_summary import report
from tests.atomic.scenario import Scenario


@pytest.fixture
def table():
    table = Scenario()
    for x, (name, bonus) in enumerate((("Ann", 5), ("Bo", 0), ("Cy", 20))):
        table.pc(name, (x, 0), skills={"nature": bonus}, level=x + 1)
    table.npc("Wolf", (5, 5))
    return table


def test_each_meets_the_number_or_not_and_a_fumble_fails(table):
    table.do(GroupCheck("nature", 15), 10, 14, 1)
    assert table.lines == [
        "Group check: Nature",
        "Ann succeeds at Nature",
        "Bo fails at Nature",
        "Cy fails at Nature",
    ]
    assert (table.last("group_check").passed, table.last("group_check").rollers) == (1, 3)


def test_the_players_get_one_summary(table):
    table.do(GroupCheck("nature", 15), 10, 14, 2)
    summary = report(public_lines(table.state.log))
    assert (summary.words, summary.title) == (("2 of 3 pass",), "Group check: Nature")
    assert summary.rows == ("Pass: Ann 15, Cy 22", "Fail: Bo 14")


@pytest.mark.parametrize("private", ["next", "all"])
def test_private_rolls_tell_the_players_nothing(table, private):
    table.do(SetSecrecy(Secrecy(private=private)))
    table.do(GroupCheck("nature", 15), 10, 14, 2)
    assert public_lines(table.state.log) == []


def test_the_absent_and_the_downed_do_not_roll(table):
    table.do(MarkAbsent((1,)))
    table.set_hp(2, 0)
    table.do(GroupCheck("nature", 15), 2)
    assert table.lines[-2:] == ["Group check: Nature", "Cy succeeds at Nature"]
    table.do(MarkAbsent((3,)))
    assert "Nobody" in table.refused(GroupCheck("nature", 15)).reason


def test_it_uses_up_aid_and_costs_no_action(table):
    table.do(AidAnother(1, 2, "nature", 5), 10)
    table.start()
    table.do(GroupCheck("nature", 15, (1, 2)), 2, 14)
    assert table.last("skill").check.total == 15
    assert table[2].aids == ()
    assert table.state.turn.action


def test_the_difficulty_follows_the_pcs_average_level(table):
    table.npc("Giant", (7, 7), "Party", level=20)
    assert party_level(table.state.party) == 2
