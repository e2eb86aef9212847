"""A script need not say where a target goes when it can go nowhere."""

import pytest

from atomic_desktop import api
from atomic_desktop.core.dice import Dice
from tests.atomic.scenario import Scenario, effect, power


def cornered(**fields):
    walls = api.Walls([api.Wall(0, 1, 9, 1), api.Wall(2, 0, 2, 1)])
    table = Scenario(api.Board(walls=walls))
    hero, foe = table.pc("Hero", (0, 0), **fields), table.npc("Foe", (1, 0))
    table.start()
    return table.state, hero, foe


def test_it_stays_and_the_action_is_spent():
    fight, hero, foe = cornered()
    shove = api.attack(hero, foe, using="knock_around")
    after = api.run(fight, shove, 19)
    assert after.tokens[foe].space == (1, 0)
    with pytest.raises(api.Refused, match="Action"):
        api.run(after, shove, 19)


def test_later_answers_go_to_their_own_questions():
    mend = effect("healing", "self", dice=Dice.parse("1d100"))
    fight, hero, foe = cornered(powers=(power(effect("move_enemy", amount=1), mend),))
    fight = api.run(fight, api.ChangeHp((hero,), "=10"))
    assert api.run(fight, api.attack(hero, foe, using="power:0"), 19, 37).tokens[hero].hp == 47


def test_a_blocked_space_is_refused_and_can_be_overridden():
    fight, hero, foe = cornered()
    shove = api.attack(hero, foe, using="knock_around")
    with pytest.raises(api.Refused, match="a barrier is in the way") as refused:
        api.run(fight, shove, 19, (2, 0))
    assert api.run(fight, shove.waiving(refused.value.rule), 19, (2, 0)).tokens[foe].space == (2, 0)
