import pytest

from atomic_desktop.atomic.commands.gm_edits import ChangeHp, SetStatus
from atomic_desktop.atomic.commands.movement import Move, SetAltitude
from atomic_desktop.atomic.commands.turns import ReviveCheck
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.character import Trait, quick_npc, tier_of
from tests.atomic.scenario import Scenario, duel, effect, power, sheet, use
from tests.board.maps import drawn, walled


def test_tier_is_a_quarter_of_the_level_rounded_up():
    assert [tier_of(level) for level in range(1, 21)] == sorted([1, 2, 3, 4, 5] * 4)


def test_a_quick_npc_comes_from_level_traits_and_one_bonus():
    npc = quick_npc("Warlord", 10, (5, 2, 3), 8, 600, "champion")
    assert npc.body == Trait(attack=13, defense=23, damage=13, healing=13)
    assert (npc.mind.defense, npc.spirit.attack, npc.reaction, npc.speed) == (20, 11, 5, 7)


@pytest.mark.parametrize(
    ("level", "dice", "reach"),
    [(1, "1d4", 2), (5, "2d6", 4), (9, "3d8", 6), (13, "4d10", 8), (17, "5d12", 10)],
)
def test_the_basic_attack_grows_with_tier(level, dice, reach):
    table = Scenario()
    hero = table.pc("Hero", (0, 0), level=level)
    near, far = table.npc("Near", (reach, 0)), table.npc("Far", (0, reach + 1))
    assert str(table.asked(attack(hero, near), 10).dice) == dice
    assert table.refused(attack(hero, far)).rule == "range"


def test_the_basic_attack_can_be_edited_and_can_use_mind():
    table, hero, foe = duel(
        basic_trait="mind",
        basic_dice="3d4",
        basic_range=1,
        mind=Trait(attack=4, damage=2),
        foe={"mind": Trait(defense=14), "body": Trait(defense=30)},
    )
    table.do(attack(hero, foe), 10, 12)
    assert table[foe].hp == 86


@pytest.mark.parametrize("status", ["bystander", "surrendered", "fled"])
def test_whoever_is_out_of_the_fight_is_on_no_side_and_takes_no_turns(status):
    table, hero, foe = duel()
    table.do(SetStatus((foe,), status))
    assert not table[hero].is_enemy(table[foe])
    assert not table[foe].standing
    assert table.skip(2) == [hero, hero]


def test_every_other_side_is_an_enemy():
    table, hero, foe = duel()
    wolf = table.npc("Wolf", (9, 9), "Wolves")
    assert table[wolf].is_enemy(table[hero])
    assert table[wolf].is_enemy(table[foe])


def test_a_minion_falls_to_one_hit_that_does_damage():
    table, hero, foe = duel(damage=-1, foe={"rank": "minion"})
    table.do(attack(hero, foe), 10, 1)
    assert table[foe].standing
    table.skip(2)
    table.do(attack(hero, foe), 10, 2)
    assert table[foe].dead
    assert table.last("victory").side == "Party"


@pytest.mark.parametrize(
    ("full", "rate", "limit", "revived"),
    [(30, 3, -10, 7), (38, 3, -12, 9), (9, 1, -3, 2), (3, 1, -1, 1)],
)
def test_the_numbers_of_dying_round_toward_zero(full, rate, limit, revived):
    pc = sheet("Hero", full_hp=full)
    assert (pc.loses_when_dying, pc.dies_below, pc.wakes_with) == (rate, limit, revived)


@pytest.mark.parametrize(
    ("damage", "line"),
    [(30, "is unconscious"), (31, "is Dying"), (40, "is Dying"), (41, "is dead")],
)
def test_a_pc_is_unconscious_then_dying_then_dead(damage, line):
    table, hero, foe = duel(full_hp=30)
    table.do(ChangeHp((hero,), str(damage)))
    assert f"Hero {line}" in table.lines
    assert table.refused(attack(hero, foe)).rule == "down"
    assert table.refused(Move(hero, (1, 1))).rule == "down"


def test_an_npc_is_out_at_0_and_loses_its_turns():
    table, hero, foe = duel()
    table.do(ChangeHp((foe,), "-500"))
    assert table[foe].hp == 0
    assert table.skip(2) == [hero, hero]


def dying(hp=-4, **settings):
    table, hero, foe = duel(full_hp=30, settings=settings)
    table.end()
    table.set_hp(hero, hp)
    table.end()
    assert table.acting == hero
    return table, hero, foe


@pytest.mark.parametrize(("face", "hp"), [(1, -7), (9, -7), (10, -4), (19, -4), (20, 7)])
def test_the_turn_of_the_dying_is_a_revive_check(face, hp):
    table, hero, foe = dying()
    table.end(face)
    assert (table[hero].hp, table.acting) == (hp, foe)


def test_a_revive_check_takes_the_whole_turn_and_is_made_once():
    table, hero, foe = dying()
    table.do(ReviveCheck(), 20)
    assert table.refused(attack(hero, foe)).rule == "revive"
    assert table.refused(Move(hero, (1, 1))).rule == "revive"
    table, hero, _ = dying()
    table.do(ReviveCheck(), 5)
    assert table.refused(ReviveCheck()).rule == "revive"
    table.end()
    assert table[hero].hp == -7


def test_at_exactly_0_the_revive_check_is_a_choice():
    table, hero, _ = dying(0)
    table.skip(2)
    assert table[hero].hp == 0
    table.do(ReviveCheck(), 9)
    assert table[hero].hp == -3


def test_only_the_dead_are_left_out():
    table, hero, foe = dying(-9)
    table.end(2)
    assert table[hero].dead
    assert table.skip(2) == [foe, foe]


@pytest.mark.parametrize(("face", "hp"), [(4, -7), (5, -4), (15, 7)])
def test_the_revive_faces_are_a_setting(face, hp):
    table, hero, _ = dying(revive_holds_from=5, revive_wakes_from=15)
    table.end(face)
    assert table[hero].hp == hp


def test_healing_the_downed_counts_up_from_0_and_they_wake_on_a_free_space():
    table = Scenario()
    healer = table.pc("Healer", (1, 1), powers=[power(effect("healing", dice="1d6"))])
    hurt, foe = table.pc("Hurt", (3, 3)), table.npc("Foe", (4, 3))
    table.set_hp(hurt, -20)
    table.do(Move(foe, (3, 3)))
    table.do(use(healer, hurt), 4)
    x, y = table[hurt].space
    assert (table[hurt].hp, max(abs(x - 3), abs(y - 3))) == (4, 1)


def test_only_raise_the_dead_helps_the_dead_and_it_gives_the_revived_hp():
    table = Scenario()
    powers = [power(effect("healing", dice="5")), power(effect("raise_dead"))]
    priest, dead = table.pc("Priest", (1, 1), powers=powers), table.pc("Dead", (3, 3), full_hp=30)
    table.set_hp(dead, -11)
    assert table.refused(use(priest, dead)).rule == "dead"
    table.do(use(priest, dead, using="power:1"))
    assert table[dead].hp == 7


def test_a_power_that_kills_does_not_also_heal():
    blast = power(effect("damage", dice="200"), effect("healing", "aura", count=2, dice="5"))
    table, hero, foe = duel(powers=[blast])
    table.do(use(hero, foe), 10)
    assert table[foe].dead


def test_the_downed_are_attacked_and_pushed_at_their_usual_defenses():
    table, hero, foe = duel(foe={"defense": 15})
    table.end()
    table.set_hp(hero, 0)
    assert table.strike(attack(foe, hero)).defense_total == 10
    table.do(attack(foe, hero, using="knock_around"), 10, (1, 2))
    assert table[hero].space == (1, 2)


def test_a_downed_flier_falls():
    table = Scenario(drawn("...#"))
    over_floor = table.pc("Owl", (0, 0), move_types=["fly"])
    over_chasm = table.npc("Bat", (2, 0), move_types=["fly"])
    table.do(SetAltitude(over_floor, 5))
    table.do(SetAltitude(over_chasm, 1))
    table.do(Move(over_chasm, (3, 0)))
    offer = table.asked(ChangeHp((over_floor,), "100"))
    assert str(offer.dice) == "2d6"
    table.do(ChangeHp((over_floor, over_chasm), "100"), offer.dice, 7)
    assert (table[over_floor].hp, table[over_floor].altitude) == (-7, 0)
    assert table[over_chasm].status == "fallen"


def test_a_downed_flier_does_not_land_inside_a_low_wall():
    table = Scenario(walled((3.5, 0, 3.5, 12, "low")))
    bat = table.npc("Bat", (2, 2), move_types=["fly"])
    table.do(SetAltitude(bat, 1))
    table.do(Move(bat, (3, 2)))
    table.set_hp(bat, 0)
    assert table[bat].space[0] in (2, 4)


@pytest.mark.parametrize("full", [6, 9, 19])
def test_a_bad_revive_check_always_costs_something(full):
    table, hero, _ = duel(full_hp=full)
    table.end()
    table.set_hp(hero, -1)
    table.end()
    table.end(1)
    assert table[hero].hp == -2
