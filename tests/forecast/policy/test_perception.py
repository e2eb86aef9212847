"""What the policy knows, and what it does when it cannot see."""

import pytest

from atomic_desktop.atomic.commands.initiative import StartBattle
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.board.model.board import Board, Light
from atomic_desktop.forecast.policy.turn import suggest
from atomic_desktop.forecast.simulation import outcome_of, set_up
from tests.atomic.scenario import Scenario, effect, power
from tests.board.maps import walled
from tests.forecast.battlefields import DARK
from tests.forecast.policy.test_turn import MELEE, kinds, take_turn, turns_to_attack, used, why


def archers_in_the_dark(board=None, light=0, **fields):
    table = Scenario(board)
    table.npc("Archer", (1, 1), basic_range=12, **fields)
    table.pc("Hero", (11, 11), basic_range=12)
    table.start()
    table.state = table.state.but(
        fog=DARK, tokens=table.state.tokens | {1: table[1].but(light=light)}
    )
    return table


@pytest.mark.parametrize(
    ("fields", "turns"), [({}, 2), ({"dark_sight": 6}, 1), ({"light": 9}, 1), ({"light": 3}, 2)]
)
def test_an_archer_comes_near_enough_to_see(fields, turns):
    assert turns_to_attack(archers_in_the_dark(**fields)) == turns


def test_a_lit_foe_is_shot_from_afar():
    table = archers_in_the_dark(Board(lights=(Light(at=(11.5, 11.5), range=1),)))
    assert used(table) == [("basic", {2})] and Move not in kinds(table)


def test_a_forecast_keeps_the_dark_and_does_not_stall_in_it():
    setup = set_up(archers_in_the_dark(full_hp=5).state)
    assert setup.encounter.fog.is_dark
    assert not any(outcome_of(setup, 1, number).stalemate for number in range(3))


def test_a_turn_of_the_party_tells_nothing_of_a_foe_whom_the_players_do_not_see():
    table = Scenario(walled((6, 0, 6, 10)))
    table.pc("Mage", (2, 2), powers=[power(effect("damage", "area", count=3, dice="4d6"))])
    foe = table.npc("Ghoul", (9, 1))
    table.start()
    table.state = table.state.but(fog=Fog(mode="sight"))
    turn = suggest(table.state)
    assert why(table) == "It has noticed no enemy" and Move not in kinds(table)
    table.do(PlaceTokens({foe: (11, 3)}))
    assert suggest(table.state) == turn
    assert not outcome_of(set_up(table.state), 1, 0).stalemate


@pytest.mark.parametrize("crowd", [8, 26])
def test_a_crowd_behind_a_wall_does_not_hide_the_foe_that_it_can_get_at(crowd):
    table = Scenario(walled((6, 0, 6, 30), size=30))
    table.npc("Ghoul", (5, 2), **MELEE)
    for n in range(crowd):
        table.npc("Guard", (6 + n % 5, n // 5), "Party", move_types=())
    table.npc("Hero", (5, 14), "Party")
    table.do(StartBattle(tuple(table.state.tokens)), *[10] * (crowd + 2))
    take_turn(table)
    assert table[1].space[1] == 7


def test_a_range_of_more_than_30_is_used():
    table = Scenario(Board(width=60, height=5))
    table.npc("Ballista", (0, 2), basic_range=50, move_types=())
    hero = table.pc("Hero", (45, 2))
    table.start()
    assert used(table) == [("basic", {hero})]
