"""The Action, the Move, the Free Action, skills, items and speech."""

import pytest

from atomic_desktop.atomic.commands.gm_edits import EndEffect, SetHidden, SetStatus
from atomic_desktop.atomic.commands.items import DropItem, PickUp
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.skills import (
    AidAnother,
    Hide,
    Search,
    SkillCheck,
    Speak,
    difficulties,
)
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.turns import Delay, StepIn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.rules.action_costs import move_left
from tests.atomic.scenario import Scenario, duel, effect, power, use

POTION = Item(power=power(effect("healing", dice="5", reach=1), name="Potion"), charges=2)


def every_action(hero, foe):
    return [
        *(attack(hero, foe, using=key) for key in ("basic", "power:0", "item:0")),
        *(attack(hero, foe, using=k) for k in ("knock_around", "exploit_weakness", "head_games")),
        TakeStance(hero, "reckless_offense"),
        TakeStance(hero, "careful_defense"),
        Plead(hero, foe),
        SkillCheck(hero, "nature", 10),
        Hide(hero),
        Search(hero),
    ]


def armed():
    zap = power(effect("damage", dice="1"))
    return duel(powers=[zap], items=[Item(power=zap, kind="magic")])


@pytest.mark.parametrize("first", range(12))
def test_each_action_takes_the_one_action(first):
    table, hero, foe = armed()
    action = every_action(hero, foe)[first]
    table.do(action, *[] if isinstance(action, TakeStance) else [1])
    assert table.refused(SkillCheck(hero, "nature", 10)).rule == "action"
    assert table.state.turn.free_action
    assert move_left(table.state, table[hero]) >= 4


def test_whoever_cannot_take_an_action_cannot_use_a_maneuver():
    table, hero, foe = armed()
    table.give(hero, "no_actions")
    assert {table.refused(each).rule for each in every_action(hero, foe)} == {"no_actions"}
    table.do(Move(hero, (0, 0)))


def test_nobody_acts_out_of_turn_unless_the_gm_allows_it():
    table, hero, foe = duel()
    refusal = table.refused(attack(foe, hero))
    assert refusal.rule == table.refused(Move(foe, (5, 5))).rule == "turn"
    table.do(attack(foe, hero).waiving("turn"), 10, 3)
    assert (table[hero].hp, table.state.turn.action) == (97, True)
    assert table.last("override").reason == refusal.reason


def test_speed_8_is_move_2_heal_move_3_give_a_potion_move_3():
    table = Scenario()
    mend = power(effect("healing", dice="7", reach=1))
    hero = table.pc("Hero", (0, 0), speed=8, powers=[mend], items=[POTION])
    first, second = table.pc("First", (2, 1)), table.pc("Second", (5, 1))
    table.set_hp(first, 10)
    table.set_hp(second, 10)
    table.start()
    table.do(Move(hero, (2, 0)))
    table.do(use(hero, first))
    table.do(Move(hero, (5, 0)))
    table.do(use(hero, second, using="item:0"))
    table.do(Move(hero, (8, 0)))
    assert (table[first].hp, table[second].hp) == (17, 15)
    assert table.refused(Move(hero, (9, 0))).rule == "move"


def test_nothing_carries_over():
    table, hero, foe = duel()
    table.skip(2)
    assert move_left(table.state, table[hero]) == 4
    table.do(attack(hero, foe), 2)
    assert table.refused(attack(hero, foe)).rule == "action"


def test_a_powers_movement_leaves_the_move_untouched():
    charge = power(effect("move_ally", "self", amount=5), effect("damage", dice="4", reach=1))
    table, hero, _ = duel(powers=[charge])
    far = table.npc("Far", (2, 8))
    assert table.refused(use(hero, (2, 6), far)).rule == "range"
    table.do(use(hero, (2, 7), far), 10)
    assert (table[hero].space, table[far].hp) == ((2, 7), 96)
    assert move_left(table.state, table[hero]) == 4


def test_the_move_left_follows_the_current_speed_and_stops_at_0():
    table, hero, _ = duel()
    table.do(Move(hero, (2, 5)))
    table.give(hero, "speed", amount=-9)
    assert move_left(table.state, table[hero]) == 0
    table.do(EndEffect(hero, table[hero].effects[0].id))
    table.give(hero, "speed", amount=2)
    assert move_left(table.state, table[hero]) == 3
    table.give(hero, "no_move")
    assert table.refused(Move(hero, (2, 6))).rule == "no_move"


@pytest.mark.parametrize("first", range(3))
def test_there_is_one_free_action_and_speech_does_not_take_it(first):
    table, hero, _ = duel(items=[POTION, POTION])
    ally = table.pc("Ally", (1, 1))
    free = [use(hero, hero, using="item:0"), DropItem(hero, 0), AidAnother(hero, ally, "nature", 5)]
    table.do(Speak(hero, "Watch this"))
    table.do(free[first], *[10] * (first == 2))
    assert {table.refused(each).rule for each in free} == {"free_action"}
    assert table.state.turn.action


def test_turn_time_has_no_order_or_budgets():
    table = Scenario()
    hero, foe = table.pc("Hero", (0, 0)), table.npc("Foe", (20, 0))
    table.do(Move(hero, (19, 0)))
    for attacker, target in (hero, foe), (hero, foe), (foe, hero):
        table.do(attack(attacker, target), 10, 1)
    assert (table[hero].hp, table[foe].hp) == (99, 98)


@pytest.mark.parametrize(("settings", "limit"), [({}, 25), ({"speech_words": 3}, 3)])
def test_speech_has_a_limit(settings, limit):
    table, hero, _ = duel(settings=settings)
    assert table.refused(Speak(hero, "word " * (limit + 1))).rule == "speech"
    table.do(Speak(hero, "word – " * limit))


@pytest.mark.parametrize("speeches", [(25,), (10, 10, 5), (1,) * 25])
def test_the_limit_is_on_all_that_one_speaker_says_in_one_turn(speeches):
    table, hero, foe = duel()
    table.skip(2)
    for _ in range(2):
        for speaker in hero, foe:
            for words in speeches:
                table.do(Speak(speaker, "word " * words))
            assert table.refused(Speak(speaker, "more")).rule == "speech"
        table.end()


def test_a_delayed_turn_keeps_its_count_of_words():
    table, hero, _ = duel()
    table.do(Speak(hero, "word " * 20))
    table.do(Delay())
    table.do(StepIn(hero))
    assert table.refused(Speak(hero, "word " * 6)).rule == "speech"
    table.skip(2)
    table.do(Speak(hero, "word " * 25))


def test_turn_time_counts_no_words():
    table = Scenario()
    hero = table.pc("Hero", (0, 0))
    for _ in range(2):
        table.do(Speak(hero, "word " * 30))
    assert [entry.kind for entry in table.state.log][-2:] == ["speech", "speech"]


def test_speech_out_of_turn_waits_until_the_speaker_has_acted():
    table, hero, foe = duel()
    assert table.refused(Speak(foe, "Halt")).rule == "turn"
    table.end()
    table.do(Speak(hero, "Never"))


def test_easy_medium_and_hard():
    assert difficulties(6) == {"Easy": 13, "Medium": 23, "Hard": 33}


@pytest.mark.parametrize(
    ("face", "number", "success"), [(7, 12, True), (6, 12, False), (1, 2, False), (20, 26, False)]
)
def test_a_skill_check_meets_its_number(face, number, success):
    table, hero, _ = duel(skills={"nature": 5})
    table.do(SkillCheck(hero, "nature", number), face)
    assert table.last("skill").check.success == success


@pytest.mark.parametrize(("face", "total"), [(12, 13), (11, 7)])
def test_aid_another_gives_or_takes_tier_once(face, total):
    table = Scenario()
    roller, helper = (
        table.pc("Roller", (0, 0)),
        table.pc("Aide", (1, 0), level=9, skills={"nature": 3}),
    )
    table.do(AidAnother(helper, roller, "nature", 15), face)
    for skill, expected in ("social", 10), ("nature", total), ("nature", 10):
        table.do(SkillCheck(roller, skill, 15), 10)
        assert table.last("skill").check.total == expected


def test_a_defensive_item_reaches_an_ally_in_range_and_runs_out():
    table = Scenario()
    hero = table.pc("Hero", (0, 0), items=[POTION])
    near, far, foe = table.pc("Near", (1, 1)), table.pc("Far", (2, 0)), table.npc("Foe", (0, 1))
    assert table.refused(use(hero, far, using="item:0")).rule == "range"
    assert table.refused(use(hero, foe, using="item:0")).rule == "ally"
    table.do(use(hero, near, using="item:0"))
    table.do(use(hero, hero, using="item:0"))
    assert table.refused(use(hero, hero, using="item:0")).rule == "charges"


@pytest.mark.parametrize(
    "does", [effect("speed", amount=-2, rounds=1), effect("note", who="enemies", text="Blind")]
)
def test_an_offensive_item_takes_the_action_and_a_roll_and_lasts_tier_rounds(does):
    table, hero, foe = duel(level=9, items=[Item(power=power(does))])
    table.do(use(hero, foe, using="item:0"), 10)
    assert (table.state.turn.action, table.state.turn.free_action) == (False, True)
    assert table[foe].effects[0].left == 3


def test_a_dropped_item_lies_on_the_map_until_a_neighbour_picks_it_up():
    table, hero, foe = duel(items=[POTION])
    table.do(DropItem(hero, 0))
    (dropped,) = table.state.dropped
    assert (dropped.space, table[hero].sheet.items) == ((2, 2), ())
    table.end()
    table.do(Move(foe, (4, 2)))
    assert table.refused(PickUp(foe, dropped.id)).rule == "range"
    table.do(Move(foe, (3, 2)))
    table.do(PickUp(foe, dropped.id))
    assert (table.state.dropped, table[foe].sheet.items) == ((), (POTION,))


@pytest.mark.parametrize(("face", "noticed"), [(9, True), (10, False)])
def test_passive_perception_is_skill_plus_10(face, noticed):
    table, hero, foe = duel(skills={"subterfuge": 4}, foe={"skills": {"perception": 3}})
    table.do(Hide(hero), face)
    table.end()
    rules = [refusal.rule for refusal in attack(foe, hero).plan(table.state).refusals]
    assert rules == ([] if noticed else ["hidden"])


@pytest.mark.parametrize(("face", "found"), [(14, False), (15, True)])
def test_a_search_meets_the_subterfuge_roll(face, found):
    table, hero, foe = duel(foe={"skills": {"perception": 3}})
    table.do(Hide(hero), 18)
    table.end()
    table.do(Search(foe), face)
    assert (table[hero].hiding is None) == found


def test_an_area_hits_the_hidden_and_attacking_reveals():
    table, hero, foe = duel(powers=[power(effect("damage", "area", dice="5"))])
    table.do(SetHidden((hero, foe), True))
    assert table.refused(attack(hero, foe)).rule == "hidden"
    table.do(use(hero, (3, 2)), 10)
    assert (table[foe].hp, table[hero].hiding) == (95, None)
    assert table[foe].hiding


def test_whoever_surrenders_in_its_own_turn_has_no_action_left():
    table, hero, foe = duel()
    table.do(SetStatus((hero,), "surrendered"))
    assert table.refused(attack(hero, foe)).reason == "Hero is not in the battle"
