"""The GM's hand, and preparing an encounter."""

import pytest

from atomic_desktop.atomic.commands.gm_edits import ChangeEffect, ChangeHp, SetSide, SetSpent
from atomic_desktop.atomic.commands.setup import AddToken, EditBoard, EditSheet, PlaceTokens
from atomic_desktop.atomic.commands.turns import PassRound
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.text.log import line_of, log_text
from atomic_desktop.board.model.board import Board
from tests.atomic.scenario import Scenario, duel, effect, power, sheet, use
from tests.board.maps import drawn, walled


@pytest.mark.parametrize(
    ("text", "rolls", "hp"),
    [
        ("-12", [], 38),
        ("−12", [], 38),
        (" 12 ", [], 38),
        ("+5", [], 55),
        ("2d6", [7], 43),
        ("+2d6+1", [7], 58),
        ("=20", [], 20),
        ("=999", [], 100),
    ],
)
def test_typed_hit_points_apply_to_all_with_one_roll(text, rolls, hp):
    table, *both = duel()
    table.do(ChangeHp(tuple(both), "=50"))
    table.do(ChangeHp(tuple(both), text), *rolls)
    assert [table[each].hp for each in both] == [hp, hp]


@pytest.mark.parametrize("text", ["", "-", "ouch", "2d", "1d0", "5 5"])
def test_other_text_is_refused_with_an_example(text):
    table, hero, _ = duel()
    assert "-12" in table.refused(ChangeHp((hero,), text)).reason


def test_copies_number_themselves_and_find_a_free_space():
    table = Scenario()
    for _ in range(3):
        table.do(AddToken(sheet("Rat"), (4, 4)))
    rats = table.state.tokens.values()
    assert [rat.name for rat in rats] == ["Rat 1", "Rat 2", "Rat 3"]
    assert len({rat.space for rat in rats}) == 3


def test_a_name_too_long_to_save_is_refused():
    table, hero, _ = duel()
    long = "x" * 201
    rat = sheet("Rat")
    for each in (
        AddToken(rat, (0, 0), long),
        AddToken(rat, (0, 0), group=long),
        SetSide((hero,), long),
    ):
        assert "200" in table.refused(each).reason


def test_placing_needs_no_path_costs_nothing_and_can_swap():
    table, hero, foe = duel(walled((3, 0, 3, 12)))
    table.do(PlaceTokens({hero: (3, 2), foe: (2, 2)}))
    assert (table[hero].space, table.state.turn.moved) == ((3, 2), 0)
    assert table.refused(PlaceTokens({hero: (12, 0)})).rule is None


def test_editing_the_map_moves_only_those_who_lose_their_footing():
    table = Scenario(drawn("....", "...."))
    stays, goes = table.pc("Stays", (0, 0)), table.pc("Goes", (3, 0))
    table.do(EditBoard(drawn("...#", "...#"), "Dig"))
    assert (table[stays].space, table[goes].space) == ((0, 0), (2, 0))


@pytest.mark.parametrize(("shift", "kept", "cut"), [((0, 0), 4, 9), ((-5, 0), 5, 0)])
def test_whoever_a_smaller_map_cuts_off_finds_a_free_space(shift, kept, cut):
    table = Scenario()
    stays, goes = table.pc("Stays", (kept, 0)), table.pc("Goes", (cut, 0))
    table.do(EditBoard(Board(width=5), "Crop", shift))
    assert table[stays].space == (kept + shift[0], 0) != table[goes].space


def test_editing_a_sheet_keeps_wounds_and_spent_powers_and_makes_room():
    once = power(effect("speed", "self", amount=1), name="Once", at_will=False)
    table, hero, foe = duel(powers=[once])
    table.do(use(hero))
    table.set_hp(hero, 60)
    edited = table[hero].sheet.edited(powers=[power(name="New"), once], size=2, full_hp=200)
    table.do(EditSheet(hero, edited))
    assert (table[hero].hp, table[hero].spent) == (60, (1,))
    assert not table[hero].body.overlaps(table[foe].body)
    table.do(SetSpent(hero, 1, False))
    assert table[hero].spent == ()


def test_an_effect_changed_into_another_kind_keeps_that_kinds_time():
    table, hero, foe = duel()
    table.give(foe, "speed", hero, amount=-1, rounds=2)
    table.do(ChangeEffect(foe, table[foe].effects[0].edited(kind="damage", dice="4")))
    table.end()
    assert table[foe].hp == 96


def test_in_turn_time_the_gm_lets_rounds_pass():
    table = Scenario()
    hero, foe = table.pc("Hero", (0, 0)), table.npc("Foe", (5, 5))
    for kind, amount in ("defenses", 1), ("attack", 1), ("speed", -1):
        table.give(hero, kind, foe, amount=amount, rounds=2)
    table.do(PassRound())
    assert [each.left for each in table[hero].effects] == [1, 1, 1]
    table.do(PassRound())
    assert not table[hero].effects


def test_the_log_shows_the_working():
    table, hero, foe = duel(attack=3, damage=2)
    table.do(attack(hero, foe), 12, 4)
    assert log_text(table.state.log).splitlines()[-2:] == [
        "Hero hits Foe (Basic Attack · d20 12 + 3 = 15 against 10)",
        "  Foe takes 6 damage from Basic Attack",
    ]
    working = line_of(table.last("attack")).working
    assert working == "d20 12, Body Attack +3\nagainst Body Defense 10"
