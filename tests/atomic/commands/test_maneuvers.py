import pytest

from atomic_desktop.atomic.commands.movement import Move, SetAltitude
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.character import TRAITS, Trait
from atomic_desktop.atomic.model.modifiers import current_attack, current_defense, current_speed
from atomic_desktop.atomic.model.powers import Item, Specialty
from atomic_desktop.atomic.rules.action_costs import move_left
from atomic_desktop.core.dice import Dice
from tests.atomic.scenario import Scenario, duel, effect, power, use
from tests.board.maps import drawn, walled


def knock(*tokens):
    return attack(*tokens, using="knock_around")


def in_a_row(row, **foe):
    """A Tier 3 pusher with Attack +4 at the left end, and its target beside it."""
    table = Scenario(drawn(row))
    hero = table.pc("Hero", (0, 0), level=9, attack=4)
    return table, hero, table.npc("Foe", (1, 0), **foe)


def numbers(token):
    return current_speed(token), current_attack(token, "mind"), current_defense(token, "spirit")


@pytest.mark.parametrize(
    ("key", "trait"),
    [("knock_around", "body"), ("exploit_weakness", "mind"), ("head_games", "spirit")],
)
def test_each_trait_maneuver_is_an_attack_on_one_target_that_is_never_used_up(key, trait):
    table, hero, foe = duel(**{trait: Trait(attack=3)}, foe={trait: Trait(defense=17)})
    other = table.npc("Other", (2, 3))
    assert table.refused(attack(hero, foe, other, using=key)).rule == "count"
    for _ in range(2):
        table.do(attack(hero, foe, using=key), 13)
        check = table.last("attack").check
        assert (check.total, check.number, table[foe].effects) == (16, 17, ())
        table.skip(2)


def test_knock_around_needs_an_adjacent_target_and_the_others_use_the_basic_range():
    table, hero, foe = duel(walled((3, 0, 3, 12, "window")), basic_range=5)
    near, far = table.npc("Near", (2, 7)), table.npc("Far", (2, 8))
    assert table.refused(knock(hero, foe)).rule == "adjacent"
    assert table.refused(knock(hero, near)).rule == "range"
    for key in "exploit_weakness", "head_games":
        table.asked(attack(hero, near, using=key))
        assert table.refused(attack(hero, far, using=key)).rule == "range"


@pytest.mark.parametrize(
    ("face", "longer", "limit"), [(10, False, 3), (20, False, 3), (10, True, 4)]
)
def test_a_push_is_a_straight_line_of_up_to_tier_even_on_a_critical(face, longer, limit):
    table = Scenario(longer_knock_around=longer)
    hero, foe = table.pc("Hero", (9, 10), level=9), table.npc("Foe", (10, 10))
    ways = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if (x, y) != (-1, 0)]
    expected = {(10 + x * n, 10 + y * n) for x, y in ways for n in range(limit + 1)}
    assert set(table.asked(knock(hero, foe), face).options) == expected
    table.refused(knock(hero, foe), face, (12, 11))


@pytest.mark.parametrize(
    ("own", "size", "penalty"),
    [(1, 2, -5), (1, 3, -10), (1, 4, -15), (2, 4, -10), (3, 1, 0), (2, 2, 0)],
)
def test_each_size_larger_is_minus_5_and_pitfall_10_edge_to_edge_is_adjacent(own, size, penalty):
    table = Scenario()
    hero, foe = table.pc("Hero", (0, 0), size=own), table.npc("Foe", (own, 0), size=size)
    table.give(hero, "attack", amount=-1, type="combat")
    table.do(knock(hero, foe), 2)
    assert table.last("attack").check.total == 2 - 1 + penalty


@pytest.mark.parametrize(("row", "last"), [("..^~^.", 4), ("..1200", 4), ("...2..", 2)])
def test_bad_ground_and_steps_do_not_stop_a_push_but_a_ledge_going_up_does(row, last):
    table, hero, foe = in_a_row(row, move_types=["walk", "climb", "swim"])
    assert max(table.asked(knock(hero, foe), 10).options) == (last, 0)


def test_anyone_standing_stops_a_push():
    table, hero, foe = in_a_row("......")
    friend = table.npc("Friend", (3, 0))
    assert max(table.asked(knock(hero, foe), 10).options) == (2, 0)
    table.set_hp(friend, 0)
    assert max(table.asked(knock(hero, foe), 10).options) == (4, 0)


@pytest.mark.parametrize(
    ("reaction", "face", "falls"), [(2, 12, False), (2, 11, True), (30, 1, True), (-6, 19, True)]
)
def test_at_a_ledge_reaction_must_meet_the_total_of_the_push(reaction, face, falls):
    table, hero, foe = in_a_row("444000", reaction=reaction)
    assert max(table.asked(knock(hero, foe), 10).options) == (3, 0), "a fall ends the push"
    table.do(knock(hero, foe), 10, (3, 0), face, *[Dice.parse("2d6"), 8] * falls)
    assert (table[foe].space, table[foe].hp) == (((3, 0), 92) if falls else ((2, 0), 100))


def test_a_flier_is_pushed_but_does_not_fall():
    table, hero, foe = in_a_row("..####", move_types=["fly"])
    table.do(SetAltitude(foe, 1))
    table.do(knock(hero, foe), 10, (4, 0))
    assert (table[foe].space, table[foe].standing) == ((4, 0), True)


ENHANCED = Specialty(maneuver="knock_around", creatures=1, amount=1)


@pytest.mark.parametrize(
    "has",
    [
        {"specialties": [ENHANCED]},
        {"powers": [power(enhances=ENHANCED)]},
        {"items": [Item(power=power(enhances=ENHANCED), kind="magic")]},
    ],
)
def test_lesser_enhanced_knock_around_at_level_10_pushes_two_creatures_4_spaces_in_order(has):
    table, hero, foe = duel(level=10, **has)
    other = table.npc("Other", (3, 3))
    assert max(table.asked(knock(hero, foe, other), 10).options)[0] == 3 + 4
    table.refused(knock(hero, foe, other), 10, (3, 6))
    table.do(knock(hero, other, foe), 10, (3, 7), (3, 6))
    assert (table[other].space, table[foe].space) == ((3, 7), (3, 6))


def test_a_specialty_adds_creatures_range_and_size():
    table, hero, foe = duel(
        specialties=[Specialty(maneuver="exploit_weakness", creatures=2, range=3, amount=2)]
    )
    foes = [foe, table.npc("B", (2, 7)), table.npc("C", (0, 0)), table.npc("D", (1, 0))]
    assert table.refused(attack(hero, *foes, using="exploit_weakness")).rule == "count"
    table.do(attack(hero, *foes[:3], using="exploit_weakness"), 15)
    assert [current_defense(table[each], "body") for each in foes] == [7, 7, 7, 10]


@pytest.mark.parametrize(("face", "defense"), [(10, 6), (20, 2)])
def test_exploit_weakness_at_tier_4_is_a_power_penalty_of_4(face, defense):
    table, hero, foe = duel(level=13)
    table.do(attack(hero, foe, using="exploit_weakness"), face)
    table.give(foe, "defenses", hero, amount=-1)
    table.end()
    assert [current_defense(table[foe], trait) for trait in TRAITS] == [defense] * 3
    table.end()
    assert current_defense(table[foe], "body") == 10


def test_head_games_spares_attacks_that_include_its_source():
    table, hero, foe = duel(level=9, foe={"powers": [power(effect("damage", count=2, dice="1"))]})
    ally = table.pc("Ally", (3, 3))
    table.do(attack(hero, foe, using="head_games"), 10)
    table.end()

    def bonuses(*targets):
        return [each.attack_total for each in use(foe, list(targets)).plan(table.state).strikes]

    assert (bonuses(ally), bonuses(hero), bonuses(ally, hero)) == ([-3], [0], [0, 0])
    table.give(foe, "attack", hero, amount=-1)
    assert (bonuses(ally), bonuses(hero)) == ([-3], [-1]), "dropped before stacking"
    table.end()
    assert bonuses(ally) == [0]


def test_reckless_offense_at_tier_2_lasts_until_the_next_turn_and_adds_to_powers():
    table, hero, foe = duel(level=5, items=[Item(power=power(effect("healing", dice="1")))])
    table.do(TakeStance(hero, "reckless_offense"))
    assert numbers(table[hero]) == (6, 2, 8)
    table.give(hero, "attack", amount=1)
    table.do(Move(hero, (3, 1)))
    table.do(use(hero, hero, using="item:0"))
    table.do(attack(hero, foe), 7, 5)
    assert (table[foe].hp, move_left(table.state, table[hero])) == (95, 5)
    assert table.refused(attack(hero, foe)).rule == "action"
    table.end()
    assert numbers(table[hero]) == (6, 3, 8)
    table.end()
    assert numbers(table[hero]) == (4, 1, 10)


def test_the_reckless_attack_is_at_will_and_is_lost_if_unmade():
    zap = power(effect("damage", dice="1"))
    table, hero, foe = duel(powers=[zap, zap.but(at_will=False)], items=[Item(power=zap)])
    table.do(TakeStance(hero, "reckless_offense"))
    for key in "basic", "power:0", "knock_around", "exploit_weakness", "head_games":
        table.asked(attack(hero, foe, using=key))
    for key in "power:1", "item:0":
        assert table.refused(attack(hero, foe, using=key)).rule == "action"
    assert table.refused(TakeStance(hero, "careful_defense")).rule == "action"
    table.skip(2)
    table.do(attack(hero, foe), 2)
    table.refused(attack(hero, foe))


def test_careful_defense_at_tier_5():
    table, hero, foe = duel(level=17)
    table.do(TakeStance(hero, "careful_defense"))
    assert (move_left(table.state, table[hero]), table.state.turn.free_action) == (9, True)
    assert table.refused(attack(hero, foe)).rule == "action"
    table.end()
    assert numbers(table[hero]) == (9, 0, 15)
    table.end()
    assert numbers(table[hero]) == (4, 0, 10)


def test_the_push_says_how_the_roll_went():
    table, hero, foe = in_a_row("....")
    assert table.asked(knock(hero, foe), 19).prompt == "A hit, with 23. Where does Foe go?"
    assert table.asked(knock(hero, foe), 20).prompt.startswith("A Critical, with 24.")


def test_the_log_tells_of_a_stances_end_once():
    table, hero, _ = duel()
    table.do(TakeStance(hero, "reckless_offense"))
    table.skip(2)
    assert [line for line in table.lines if "ends" in line] == ["Hero’s Reckless Offense ends"]
    assert table[hero].effects == ()
