"""Fliers, climbers and pushes at a ledge."""

import pytest

from atomic_desktop.atomic.commands.movement import SetAltitude
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.forecast.suggested_turn import PlaySuggested
from tests.atomic.scenario import Scenario, effect, power
from tests.board.maps import drawn
from tests.forecast.policy.test_turn import MELEE, facing, kinds, take_turn, turns_to_attack, used

FLIER = {"move_types": ("walk", "fly")}


def cliff(high, *columns):
    heights = {(x, y): high for x in columns for y in range(3)}
    return Board(width=12, height=3, heights=Layer().painted(heights))


def aloft(table, token, altitude):
    tokens = table.state.tokens | {token: table[token].but(altitude=altitude)}
    table.state = table.state.but(tokens=tokens)
    return table


def test_a_flier_crosses_a_chasm_without_rising():
    table = facing(drawn("..###...", "..###..."), (0, 0), (7, 0), **FLIER)
    assert SetAltitude not in kinds(table) and turns_to_attack(table) == 2


def test_a_flier_rises_up_a_high_cliff_over_several_turns():
    table = facing(cliff(20, *range(4, 12)), (3, 1), (6, 1), speed=4, **FLIER)
    assert turns_to_attack(table) == 5


def test_a_flier_goes_over_a_ridge_and_comes_down_behind_it():
    table = facing(cliff(9, 4), (3, 1), (10, 1), speed=4, **FLIER)
    assert turns_to_attack(table) <= 4 and table[1].altitude == 0


def test_a_flier_leaves_a_balcony_and_comes_down_on_its_foe_in_one_turn():
    assert turns_to_attack(facing(cliff(8, 0, 1), (1, 1), (5, 1), **FLIER)) == 1


def test_a_flier_reaches_a_foe_on_a_pillar():
    board = Board(heights=Layer().painted({(6, 6): 7}))
    assert turns_to_attack(facing(board, (4, 6), (6, 6), speed=4, **FLIER)) == 2


def test_a_flier_dives_at_a_walker_and_climbs_to_another_flier():
    assert turns_to_attack(aloft(facing(None, (0, 0), (4, 0), **FLIER), 1, 30)) == 1
    assert turns_to_attack(aloft(facing(None, (0, 0), (1, 0), speed=4, **FLIER), 2, 10)) == 2


def test_a_climber_takes_the_stairs_when_the_cliff_is_too_high_for_a_turn():
    board = drawn("..9999999999", "..0000000009", "..1234567899")
    table = facing(board, (1, 0), (3, 0), speed=3, move_types=("walk", "climb"))
    assert turns_to_attack(table) is not None


def test_a_flier_is_not_knocked_towards_a_chasm():
    table = Scenario(drawn("....#", "....#", "....#"))
    table.npc("Ogre", (2, 1), **MELEE)
    wraith = table.pc("Wraith", (3, 1), **FLIER)
    table.start()
    assert used(table) == [("basic", {wraith})]


def test_it_pushes_over_a_railing():
    table = facing(drawn(*["....#"] * 3, walls=[(4, 0, 4, 3, "low")]), (2, 1), (3, 1))
    assert used(table) == [("knock_around", {2})]
    table.do(PlaySuggested(), 19, 2)
    assert table[2].status == "fallen"


def test_it_pushes_where_there_is_no_railing_if_it_can():
    table = facing(drawn(*["....#"] * 3, walls=[(4, 0, 4, 1.9, "low")]), (2, 1), (3, 1))
    table.do(PlaySuggested(), 19, 2)
    assert table[2].space == (4, 2)


def test_a_friend_whom_its_power_could_move_stays_where_it_is():
    rally = power(effect("damage", dice="4d6"), effect("teleport_ally", "aura", count=2, amount=3))
    table = Scenario()
    table.npc("Mage", (5, 5), powers=[rally], move_types=())
    friend = table.npc("Friend", (6, 5))
    table.pc("Hero", (12, 5))
    table.start()
    take_turn(table)
    assert table[3].hp < 100 and table[friend].space == (6, 5)


@pytest.mark.parametrize("far", [40, 490])
def test_a_teleport_across_the_map_ends_beside_the_foe(far):
    blink = power(effect("teleport_ally", "self", amount=500), effect("damage", reach=1, dice="9"))
    table = facing(Board(width=500, height=500), (0, 0), (far, far), powers=[blink])
    assert turns_to_attack(table) == 1


def test_a_power_that_moves_its_user_twice_is_answered_from_where_it_then_stands():
    hop = effect("teleport_ally", "self", amount=1)
    pounce = power(hop.but(amount=5), effect("damage", reach=1, dice="2d6"), hop)
    assert turns_to_attack(facing(None, (0, 0), (10, 0), powers=[pounce])) == 1
