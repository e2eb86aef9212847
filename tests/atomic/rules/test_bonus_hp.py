"""Bonus Hit Points of one type are one pool."""

from typing import get_args

import pytest

from atomic_desktop.atomic.commands.gm_edits import ChangeEffect, ChangeHp
from atomic_desktop.atomic.model.modifiers import bonus_hp
from atomic_desktop.atomic.model.powers import ModifierType
from tests.atomic.scenario import duel, effect, power, use


def hit(table, token, *amounts):
    for amount in amounts:
        table.do(ChangeHp((token,), str(amount)))
    return table[token].hp, bonus_hp(table[token])


@pytest.mark.parametrize("kind", get_args(ModifierType))
@pytest.mark.parametrize("grants", [(10, 8), (8, 10), (10, 10), (3, 10, 8)])
def test_a_new_grant_keeps_the_larger(grants, kind):
    table, hero, _ = duel()
    for amount in grants:
        table.give(hero, "bonus_hp", name=f"Ward {amount}", amount=amount, type=kind)
    assert hit(table, hero, 10, 8) == (92, 0)
    assert not table[hero].effects


def test_a_grant_is_compared_with_what_is_left():
    table, hero, _ = duel()
    table.give(hero, "bonus_hp", amount=10)
    hit(table, hero, 7)
    table.give(hero, "bonus_hp", amount=8)
    assert hit(table, hero, 9) == (99, 0)


def test_the_smaller_grant_is_gone_for_good_and_the_log_says_so():
    table, hero, _ = duel()
    table.give(hero, "bonus_hp", hero, amount=10, rounds=1)
    table.give(hero, "bonus_hp", hero, name="Ward", amount=8, rounds=5)
    assert table.lines[-1] == "Hero keeps 10 bonus HP, and gains none from Ward"
    table.skip(3)
    assert bonus_hp(table[hero]) == 0


@pytest.mark.parametrize("rounds", [(1, 4), (4, 1)])
def test_of_equal_grants_the_longer_is_kept(rounds):
    table, hero, _ = duel()
    for each in rounds:
        table.give(hero, "bonus_hp", amount=5, rounds=each)
    assert [each.left for each in table[hero].effects] == [4]


def test_pools_of_different_types_add_up():
    table, hero, _ = duel()
    table.give(hero, "bonus_hp", amount=10)
    table.give(hero, "bonus_hp", amount=8, type="active")
    assert hit(table, hero, 12) == (100, 6)


def test_effects_that_come_to_share_a_type_drain_together():
    table, hero, _ = duel()
    table.give(hero, "bonus_hp", amount=10)
    table.give(hero, "bonus_hp", amount=8, type="active")
    table.do(ChangeEffect(hero, table[hero].effects[1].but(type="power")))
    assert hit(table, hero, 10, 8) == (92, 0)


def warded_by_a_critical():
    ward = power(effect("bonus_hp", "self", amount=10, rounds=3))
    table, hero, _ = duel(level=9, powers=[ward])
    table.do(use(hero, roll_benefits=True), 20)
    return table, hero


@pytest.mark.parametrize(("damage", "later"), [(2, 10), (5, 8), (13, 0)])
def test_the_extra_of_a_critical_is_lost_first(damage, later):
    table, hero = warded_by_a_critical()
    assert hit(table, hero, damage) == (100, 13 - damage)
    table.skip(2)
    assert bonus_hp(table[hero]) == later


def test_the_extra_of_a_critical_is_part_of_the_pool():
    table, hero = warded_by_a_critical()
    table.give(hero, "bonus_hp", amount=12)
    table.do(use(hero).waiving("action"))
    assert bonus_hp(table[hero]) == 13
