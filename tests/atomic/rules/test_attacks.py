"""Rolls, line of effect and modifiers."""

import pytest

from atomic_desktop.atomic.commands.gm_edits import EndEffect, SetHidden, SetStatus
from atomic_desktop.atomic.commands.use_power import Use, attack
from atomic_desktop.atomic.model.character import Trait
from atomic_desktop.atomic.model.modifiers import Ticks, current_attack, current_speed
from atomic_desktop.board.model.board import Prop
from tests.atomic.scenario import Scenario, duel, effect, power, use
from tests.board.maps import drawn, ring, square, walled


def shot(board, start=(1, 5), end=(6, 5), **settings):
    """An archer of Tier 2 and a target of Tier 3, so that the wrong Tier shows."""
    table = Scenario(board, **settings)
    archer = table.pc("Archer", start, level=5, basic_range=20)
    return table, attack(archer, table.npc("Target", end, level=9))


def cover(table, command):
    assert not command.plan(table.state).refusals
    return table.strike(command).defense_total - 10


@pytest.mark.parametrize("trait", ["body", "mind", "spirit"])
@pytest.mark.parametrize(("face", "hp"), [(11, 100), (12, 91)])
def test_an_attack_meets_the_defense_of_its_own_trait(trait, face, hp):
    table, hero, foe = duel(
        powers=[power(effect("damage", dice="7"), trait=trait)],
        foe={"defense": 0, trait: Trait(defense=15)},
        **{trait: Trait(attack=3, damage=2)},
    )
    table.do(use(hero, foe), face)
    assert table[foe].hp == hp


def test_a_1_always_fails_and_a_20_always_hits():
    table, hero, foe = duel(attack=50)
    table.do(attack(hero, foe), 1)
    assert (table.last("attack").check.outcome, table[foe].hp) == ("fumble", 100)
    table, hero, foe = duel(attack=-50)
    table.do(attack(hero, foe), 20)
    assert (table.last("attack").check.outcome, table[foe].hp) == ("critical", 96)


def test_an_impossible_roll_is_refused_with_the_range():
    table, hero, foe = duel()
    assert "1 to 20" in table.refused(attack(hero, foe), 21).reason
    assert "1 to 4" in table.refused(attack(hero, foe), 10, 5).reason


def test_the_table_rolls_for_the_sides_that_are_typed():
    table, hero, foe = duel(attack=3, settings={"typed_sides": ["Party"]})
    roll = table.asked(attack(hero, foe))
    assert (roll.typed, roll.bonus) == (True, 3)
    table.end()
    assert not table.asked(attack(foe, hero)).typed


def test_a_critical_makes_8d6_48_before_modifiers_in_the_first_round_only():
    table, hero, foe = duel(damage=5, powers=[power(effect("damage", dice="8d6", rounds=2))])
    table.give(hero, "damage_bonus", amount=2)
    table.do(use(hero, foe), 20)
    assert table[foe].hp == 100 - 55
    table.end(8)
    assert table[foe].hp == 100 - 55 - 8


@pytest.mark.parametrize("lowered", ["sheet", "power"])
def test_one_roll_serves_all_targets_and_a_lowered_critical_must_also_hit(lowered):
    faces = {"sheet": 20, "power": 20, lowered: 18}
    volley = power(effect("damage", count=2, dice="2d6"), critical=faces["power"])
    table, hero, foe = duel(powers=[volley], critical=faces["sheet"])
    tough = table.npc("Tough", (5, 5), defense=19)
    table.do(use(hero, [foe, tough]), 18)
    assert (table[foe].hp, table[tough].hp) == (88, 100)
    table.skip(2)
    table.do(use(hero, [foe, tough]), 17, 3)
    assert table[foe].hp == 85


def test_damage_is_rolled_once_and_resistance_takes_it_no_lower_than_0():
    table, hero, foe = duel(damage=1, powers=[power(effect("damage", count=3, dice="2d6"))])
    some, all_of_it = table.npc("Some", (5, 5)), table.npc("All", (0, 5))
    table.give(some, "resistance", amount=3)
    table.give(all_of_it, "resistance", amount=30)
    table.do(use(hero, [foe, some, all_of_it]), 15, 7)
    assert [table[each].hp for each in (foe, some, all_of_it)] == [92, 95, 100]


@pytest.mark.parametrize(("face", "hp"), [(None, 56), (9, 50), (1, 50), (10, 56), (20, 65)])
def test_healing_needs_no_roll_but_may_take_one(face, hp):
    table, hero, _ = duel(healing=3, powers=[power(effect("healing", dice="2d6"), at_will=False)])
    ally = table.pc("Ally", (0, 0))
    table.set_hp(ally, 50)
    answers = [face] * bool(face) + [3] * (hp == 56)
    table.do(use(hero, ally, roll_benefits=bool(face)), *answers)
    assert (table[ally].hp, table[hero].spent) == (hp, (0,))


def test_healing_stops_at_full_hp():
    table, hero, _ = duel(powers=[power(effect("healing", "self", dice="30"))])
    table.set_hp(hero, 90)
    table.do(use(hero))
    assert table[hero].hp == 100


@pytest.mark.parametrize("face", [2, 20])
def test_the_price_of_a_power_is_paid_plainly_whatever_the_die_shows(face):
    pact = power(effect("damage", "self", dice="1d6"), effect("speed", "self", amount=2))
    table, hero, _ = duel(damage=5, powers=[pact])
    table.give(hero, "damage_bonus", amount=4)
    table.do(use(hero, roll_benefits=True), face, 2)
    assert table[hero].hp == 98


@pytest.mark.parametrize(
    "wall",
    [(0, 5, 12, 5), (0, 6, 12, 6), (7, 0, 7, 12), (1, 0, 1, 12)],
    ids=["above", "below", "behind the target", "behind the archer"],
)
def test_pitfall_1_a_wall_beside_or_behind_gives_no_cover(wall):
    assert cover(*shot(walled(wall))) == 0


def test_pitfall_2_a_creature_beside_diagonal_neighbours_gives_no_cover():
    table, command = shot(None, (2, 2), (3, 3))
    table.npc("Beside", (3, 2))
    table.pc("Also beside", (2, 3))
    assert cover(table, command) == 0


@pytest.mark.parametrize("tip", [5.2, 5.8], ids=["centres see", "pitfall 3: they do not"])
def test_one_impeded_line_is_cover_at_the_defenders_tier(tip):
    assert cover(*shot(walled((4, 0, 4, tip)))) == 3


@pytest.mark.parametrize(
    "walls",
    [
        ring(*square(0, 0, 4, 4)),
        [(4, 0, 4, 2.5), (4, 2.5, 4, 4), (0, 4, 4, 4), (4, 4, 4, 4)],
        [(4, 0, 4, 3), (4, 1, 4, 6), (0, 4, 6, 4)],
    ],
    ids=["on the border", "meeting, one with no length", "overlapping and crossing"],
)
@pytest.mark.parametrize("outside", [(4, 4), (6, 6), (5, 2), (2, 4)])
def test_pitfall_4_a_sealed_room_stays_sealed(walls, outside):
    for ends in ((2, 2), outside), (outside, (3, 3)):
        table, command = shot(walled(*walls), *ends)
        assert table.refused(command).rule == "line_of_effect"


def test_a_slim_pillar_between_the_lines_is_cover():
    assert cover(*shot(walled(props=[Prop(outline=square(3.4, 5.4, 3.6, 5.6))]))) == 3


def test_an_opening_between_two_impeded_lines_is_cover_only_with_the_setting_on():
    board = walled((4, 0, 4, 5.2), (4, 5.8, 4, 12))
    assert cover(*shot(board, openings_give_cover=True)) == 3
    table, command = shot(board)
    assert table.refused(command).rule == "slit"


def test_the_gm_may_allow_a_shot_through_a_slit_at_superior_cover():
    table, command = shot(walled((4, 0, 4, 5.45), (4, 5.55, 4, 12)))
    table.do(command.waiving(table.refused(command).rule), 18)
    assert table.last("attack").check.number == 10 + 3 * 3


@pytest.mark.parametrize("kind", ["window", "low"])
@pytest.mark.parametrize(("x", "bonus"), [(6, 3), (5.5, 3), (4, 0), (2, 0)])
def test_a_low_wall_or_window_covers_only_whoever_is_close_behind_it(kind, x, bonus):
    assert cover(*shot(walled((x, 0, x, 12, kind)))) == bonus


def test_a_rise_in_the_floor_blocks_a_shot():
    table, command = shot(drawn("00300"), (0, 0), (4, 0))
    assert table.refused(command).rule == "line_of_effect"
    assert cover(*shot(drawn("40304"), (0, 0), (4, 0))) == 0


def test_a_large_target_is_judged_by_its_most_open_space():
    table = Scenario(walled((4, 0, 4, 6)))
    archer = table.pc("Archer", (1, 6), basic_range=9)
    assert cover(table, attack(archer, table.npc("Ogre", (4, 5), size=2))) == 0


def test_a_standing_creature_in_plain_sight_gives_cover_that_can_be_unticked():
    table, command = shot(None)
    screen = table.pc("Screen", (3, 5))
    assert cover(table, command) == 3
    (key,) = (m.key for m in table.strike(command).modifiers if m.counts)
    assert cover(table, Use(1, "basic", command.picks, Ticks().setting(key, False))) == 0
    before = table.state
    for change in SetHidden((screen,), True), SetStatus((screen,), "fled"):
        table.do(change)
        assert cover(table, command) == 0
        table.state = before
    table.set_hp(screen, 0)
    assert cover(table, command) == 0


def test_creature_cover_is_a_setting_and_a_touched_corner_is_none():
    table, command = shot(None, creature_cover=False)
    table.pc("Screen", (3, 5))
    assert cover(table, command) == 0
    table, command = shot(None, (0, 0), (4, 4))
    table.pc("Corner", (2, 1))
    assert cover(table, command) == 0


@pytest.mark.parametrize(
    ("ticks", "bonus", "defense"),
    [
        (Ticks(on={"cover@2", "major_cover@2"}), 0, 16),
        (Ticks(on={"superior_cover@2"}), 0, 19),
        (Ticks(on={"advantage"}), 2, 10),
        (Ticks(on={"disadvantage"}), -2, 10),
        (Ticks(on={"advantage", "disadvantage"}), 0, 10),
        (Ticks(on={"advantage"}, gm_attack=1), 4, 10),
        (Ticks(gm_attack=-2, gm_defenses=3), -4, 19),
    ],
)
def test_the_sizes_of_the_modifiers(ticks, bonus, defense):
    table, hero, foe = duel(level=5, foe={"level": 9})
    strike = table.strike(attack(hero, foe, ticks=ticks))
    assert (strike.attack_total, strike.defense_total) == (bonus, defense)


@pytest.mark.parametrize(
    ("size", "hero", "ally", "flanks"),
    [
        (1, (4, 5), (6, 5), True),
        (1, (4, 4), (6, 6), True),
        (1, (4, 5), (6, 6), False),
        (1, (4, 5), (5, 4), False),
        (1, (4, 5), (7, 5), False),
        (1, (3, 5), (6, 5), False),
        (2, (4, 5), (7, 6), True),
        (2, (4, 4), (7, 7), True),
        (2, (4, 4), (7, 4), False),
        (2, (4, 5), (6, 7), False),
    ],
)
def test_flanking_crosses_opposite_sides_or_corners(size, hero, ally, flanks):
    table = Scenario()
    command = attack(table.pc("Hero", hero, level=5), table.npc("Foe", (5, 5), size=size))
    table.pc("Ally", ally)
    assert table.strike(command).attack_total == 2 * flanks


def test_flanking_helps_against_all_targets_is_one_advantage_and_needs_a_standing_ally():
    table, hero, foe = duel(powers=[power(effect("damage", count=2, dice="1"))])
    ally, far = table.pc("Ally", (4, 2)), table.npc("Far", (2, 8))
    command = use(hero, [far, foe], ticks=Ticks(on={"advantage"}))
    assert [strike.attack_total for strike in command.plan(table.state).strikes] == [1, 1]
    command = use(hero, [far, foe])
    assert [strike.attack_total for strike in command.plan(table.state).strikes] == [1, 1]
    table.set_hp(ally, 0)
    assert table.strike(attack(hero, foe)).attack_total == 0


def test_the_largest_bonus_and_penalty_of_each_type_count_and_the_gms_all_add():
    table, hero, _ = duel()
    given = {"power": (5, 3, -1, -2), "active": (10,), "environmental": (20,), "gm": (100, 100)}
    for kind, amounts in given.items():
        for amount in amounts:
            table.give(hero, "attack", amount=amount, type=kind)
    assert current_attack(table[hero], "body") == 5 - 2 + 10 + 20 + 200
    table.do(EndEffect(hero, table[hero].effects[0].id))
    assert current_attack(table[hero], "body") == 3 - 2 + 10 + 20 + 200
    table.give(hero, "speed", amount=-9)
    assert current_speed(table[hero]) == 0
