"""What one roll does to the effects that do not roll for themselves."""

import pytest

from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.text.descriptions import power_text
from tests.atomic.scenario import Scenario, duel, effect, power, use

HARM = effect("damage", dice="4")
FOLLOWERS = [
    effect("healing", "self", dice="5"),
    effect("healing", "aura", dice="5", who="allies"),
    effect("damage", "self", dice="5"),
    effect("defenses", "self", amount=2, rounds=2),
    effect("defenses", "self", amount=-2, rounds=2),
    effect("attack", "self", amount=2, rounds=2),
    effect("bonus_hp", "aura", amount=6, rounds=1, who="allies"),
    effect("note", "self", text="Glows"),
]


def wounded(*effects, **fields):
    table, hero, foe = duel(powers=[power(*effects, at_will=False)], **fields)
    ally = table.pc("Ally", (1, 2))
    for token in hero, ally:
        table.set_hp(token, 50)
    return table, hero, foe, ally


def changes_own_side(does, face, *, first=False):
    table, hero, foe, ally = wounded(*((does, HARM) if first else (HARM, does)))
    table.do(use(hero, foe), face)
    assert table[hero].spent == (0,)
    return any(table[each].hp != 50 or table[each].effects for each in (hero, ally))


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("does", FOLLOWERS)
def test_a_fumble_fails_every_effect_and_a_miss_only_the_attack(does, first):
    seen = [changes_own_side(does, face, first=first) for face in (1, 2, 15)]
    assert seen == [False, True, True]


@pytest.mark.parametrize("does", FOLLOWERS)
def test_only_on_a_hit(does):
    marked = does.but(only_on_hit=True)
    seen = [changes_own_side(marked, face) for face in (1, 9, 10, 20)]
    assert seen == [False, False, True, True]


def test_a_fumble_keeps_the_move_before_the_roll_and_not_the_one_after():
    step = effect("move_ally", "self", amount=2)
    table, hero, foe, _ = wounded(step, HARM, step.but(amount=3))
    table.do(use(hero, (2, 4), foe), 1)
    assert table[hero].space == (2, 4)


def test_a_fumble_leaves_the_earlier_use_running():
    table = Scenario()
    hero = table.pc("Hero", (0, 0), powers=[power(HARM, FOLLOWERS[3])])
    foe = table.npc("Foe", (1, 0))
    table.do(use(hero, foe), 15)
    running = table[hero].effects
    table.do(use(hero, foe), 1)
    assert table[hero].effects == running != ()


def test_a_fumbled_item_and_a_fumbled_roll_for_a_benefit_do_nothing_to_their_user():
    table, hero, foe, _ = wounded(HARM, items=[Item(power=power(HARM, FOLLOWERS[0]))])
    table.do(use(hero, foe, using="item:0"), 1)
    assert table[hero].hp == 50
    table, hero, _, ally = wounded(effect("healing", dice="5"), FOLLOWERS[2])
    table.do(use(hero, ally, roll_benefits=True), 1)
    assert (table[hero].hp, table[ally].hp) == (50, 50)


def test_a_miss_gives_the_unmarked_effects_alone():
    table, hero, foe, _ = wounded(HARM, FOLLOWERS[0].but(only_on_hit=True), FOLLOWERS[3])
    table.do(use(hero, foe), 2)
    assert (table[hero].hp, len(table[hero].effects)) == (50, 1)


@pytest.mark.parametrize(("face", "hp"), [(9, 50), (10, 55), (19, 55)])
def test_one_hit_among_several_targets_is_enough_and_counts_once(face, hp):
    drain = effect("damage", count=2, dice="4"), FOLLOWERS[0].but(only_on_hit=True)
    table, hero, foe, _ = wounded(*drain)
    table.do(use(hero, [table.npc("Knight", (2, 3), defense=18), foe]), face)
    assert table[hero].hp == hp


def test_an_attack_on_empty_ground_hits_nobody():
    blast = effect("damage", "area", dice="4")
    table, hero, _, _ = wounded(blast, FOLLOWERS[0].but(only_on_hit=True))
    table.do(use(hero, (6, 6)))
    assert table[hero].hp == 50


def test_a_roll_that_reaches_the_user_is_no_hit_on_the_foe():
    table, hero, foe, _ = wounded(HARM, FOLLOWERS[0].but(only_on_hit=True), defense=2)
    table.do(use(hero, foe, roll_benefits=True), 5)
    assert table[hero].hp == 50


def test_the_mark_holds_back_nothing_in_a_power_that_needs_no_roll():
    table, hero, _, _ = wounded(FOLLOWERS[0].but(only_on_hit=True))
    table.do(use(hero))
    assert table[hero].hp == 55


def test_the_mark_is_in_the_description():
    drain = power(HARM, FOLLOWERS[0].but(only_on_hit=True))
    assert power_text(drain) == "4 damage · range 10; 5 healing only on a hit · self"


@pytest.mark.parametrize("modifier_type", ["power", "gm"])
@pytest.mark.parametrize(("marked", "totals"), [(False, [2, 2]), (True, [0, 2])])
def test_a_lasting_bonus_counts_once_in_its_own_roll_unless_a_hit_earns_it(
    modifier_type, marked, totals
):
    table, hero, foe, _ = wounded(HARM, FOLLOWERS[5].but(type=modifier_type, only_on_hit=marked))
    first = table.strike(use(hero, foe)).attack_total
    table.do(use(hero, foe), 15)
    assert [first, table.strike(use(hero, foe)).attack_total] == totals


def test_a_move_that_needs_a_hit_waits_for_the_roll():
    table, hero, foe, _ = wounded(effect("move_ally", "self", amount=2, only_on_hit=True), HARM)
    assert table.asked(use(hero, foe), 15).token == hero
    table.do(use(hero, foe), 2)
    assert table[hero].space == (2, 2)
