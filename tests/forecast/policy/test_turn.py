"""What the policy does, one situation at a time."""

import pytest

from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.movement import Move, ToggleDoor
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.commands.skills import Search
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.turns import EndTurn, ReviveCheck
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.board import Door
from atomic_desktop.board.sight.line_of_effect import line_of_effect
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.forecast.policy.turn import suggest
from atomic_desktop.forecast.suggested_turn import PlaySuggested, TurnRun
from atomic_desktop.forecast.turn_preview import previews
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.board.maps import drawn, walled

MELEE = {"basic_range": 1}
POTION = Item(power=power(effect("healing", dice="20", reach=1), name="Potion"))


def kinds(table):
    return [type(command) for command in suggest(table.state)]


def shown(encounter, whole_run=False):
    return list(filter(None, previews(encounter, TurnRun(encounter, whole_run))))


def used(table):
    """The keys of what it uses, each with those whom it lands on."""
    (turn,) = shown(table.state)
    return [(p.ability.key, {strike.target.id for strike in p.strikes}) for p in turn.plans]


def why(table):
    return shown(table.state)[0].words.why


def take_turn(table, face=10):
    def roll(question):
        return min(face, question.dice.highest) if hasattr(question, "typed") else question.dice

    outcome = resolve(table.state, PlaySuggested(), oracle=roll)
    assert isinstance(outcome, Done), outcome
    table.state = outcome.state


def turns_to_attack(table, most=8):
    """The first in the order takes suggested turns, while the second stands still."""
    for turns in range(1, most + 1):
        take_turn(table)
        if any(entry.kind == "attack" for entry in table.state.log):
            return turns
        table.end()
    return None


def facing(board, here, there, **fields):
    table = Scenario(board)
    table.npc("Ghoul", here, **MELEE | fields)
    table.pc("Hero", there, **MELEE)
    table.start()
    return table


def test_it_walks_away_from_its_foe_to_get_round_a_wall():
    table = facing(walled((6, 0, 6, 10)), (5, 1), (6, 1))
    assert why(table) == "No enemy is in reach yet, so it closes in"
    assert turns_to_attack(table) == 4


def test_it_walks_up_to_a_door_opens_it_and_attacks_in_one_turn():
    door = Door(a=(6, 5), b=(6, 6))
    table = facing(walled((6, 0, 6, 5), (6, 6, 6, 12), doors=[door]), (3, 5), (7, 5))
    commands = [each for each in suggest(table.state) if not isinstance(each, TakeStance)]
    assert commands[:3] == [Move(1, (5, 5)), ToggleDoor(door), Move(1, (6, 5))]
    assert turns_to_attack(table) == 1


def test_a_large_one_opens_both_leaves_of_a_double_door():
    doors = [Door(a=(6, 5), b=(6, 6)), Door(a=(6, 6), b=(6, 7))]
    table = facing(walled((6, 0, 6, 5), (6, 7, 6, 12), doors=doors), (1, 1), (11, 0), size=2)
    assert turns_to_attack(table) <= 3


@pytest.mark.parametrize("kind", ["locked", "secret"])
def test_locked_and_secret_doors_stay_shut(kind):
    door = Door(a=(6, 5), b=(6, 6), kind=kind)
    table = facing(walled((6, 0, 6, 5), (6, 6, 6, 12), doors=[door]), (5, 5), (7, 5))
    assert why(table).startswith("It cannot get at any enemy")
    assert turns_to_attack(table, 2) is None and table.state.board.doors == (door,)


def test_one_who_cannot_get_at_an_archer_takes_shelter():
    table = Scenario(drawn(*["....##......"] * 6, walls=[(2, 0, 2, 3)]))
    table.npc("Ghoul", (2, 4), **MELEE)
    table.pc("Archer", (8, 2), basic_range=10)
    table.start()
    assert why(table) == "It cannot get at any enemy, so it takes shelter"
    take_turn(table)
    assert line_of_effect(table.state.board, table[2].body, table[1].body).verdict == "blocked"


def test_with_no_other_way_it_jumps_down_but_never_into_a_chasm():
    assert turns_to_attack(facing(drawn("33......", "33......"), (0, 0), (5, 0))) <= 2
    table = facing(drawn("..##....", "..##...."), (0, 0), (4, 0))
    assert turns_to_attack(table, 2) is None and table[1].standing


def test_it_goes_round_to_flank():
    table = Scenario()
    ghoul, friend = table.npc("Ghoul", (5, 8), **MELEE), table.npc("Friend", (5, 6), **MELEE)
    table.pc("Wren", (5, 5), **MELEE)
    table.start(ghoul, friend, 3)
    assert Move(ghoul, (5, 4)) in suggest(table.state)
    assert why(table).startswith("Flanks Wren; ")


def test_it_shoots_from_behind_a_low_wall():
    table = Scenario(walled((3, 7, 3, 10, "low")))
    archer = table.npc("Archer", (2, 4), basic_range=10)
    foe = table.pc("Foe", (11, 8), basic_range=10)
    table.start()
    assert "ends in Cover from Foe" in why(table)
    take_turn(table)
    board, a, b = table.state.board, table[archer].body, table[foe].body
    assert line_of_effect(board, b, a).verdict == "cover"
    assert line_of_effect(board, a, b).verdict == "clear"


def test_it_shoots_and_steps_back_out_of_sight():
    table = Scenario(walled((3, 0, 3, 6)))
    table.npc("Archer", (2, 4), basic_range=10, speed=6)
    table.pc("Foe", (10, 6), basic_range=10)
    table.start()
    assert kinds(table)[-3:] == [Use, Move, EndTurn]
    assert why(table).endswith("ends out of every enemy’s sight")


def test_an_area_catches_the_most_foes_and_no_friend():
    table = Scenario()
    table.npc("Mage", (0, 5), powers=[power(effect("damage", "area", count=3, dice="4d6"))])
    near = [table.pc(name, space) for name, space in (("A", (8, 4)), ("B", (8, 6)))]
    table.pc("C", (10, 5))
    table.start()
    assert used(table) == [("power:0", {*near, 4})]
    table.npc("Friend", (9, 5))
    table.state = table.state.but(battle=None)
    table.start()
    assert used(table) == [("power:0", set(near))]
    assert why(table).startswith("Catches 2 enemies and no friend")


def test_it_heals_a_friend_who_needs_it_and_otherwise_attacks():
    table = Scenario()
    table.npc("Priest", (2, 2), powers=[power(effect("healing", dice="3d6"))])
    friend, foe = table.npc("Friend", (4, 2)), table.pc("Foe", (3, 4))
    table.start()
    table.set_hp(friend, 95)
    assert used(table) == [("basic", {foe})]
    table.set_hp(friend, 20)
    assert used(table) == [("power:0", {friend})]
    assert why(table).startswith("Heals Friend, at 20 of 100 HP")


def test_it_takes_a_potion_to_a_downed_friend_and_still_attacks():
    table = Scenario()
    table.pc("Hero", (2, 2), items=[POTION])
    friend, foe = table.pc("Friend", (6, 2)), table.npc("Foe", (7, 2))
    table.start()
    assert used(table) == [("basic", {foe})]
    table.set_hp(friend, -3)
    assert used(table) == [("item:0", {friend}), ("basic", {foe})]
    take_turn(table)
    assert table[friend].hp == 20


def test_it_knocks_a_foe_into_the_chasm_and_picks_the_direction():
    table = facing(drawn("....#", "....#", "....#"), (2, 1), (3, 1))
    assert used(table) == [("knock_around", {2})]
    assert "to push Hero into the chasm" in why(table)
    table.do(PlaySuggested(), 19, 2)
    assert table[2].status == "fallen"


def test_it_exploits_a_weakness_when_its_friends_hit_much_harder():
    table = Scenario()
    table.npc("Imp", (2, 2), level=9, basic_dice="1")
    for y in 1, 2, 3:
        table.npc("Ogre", (5, y), basic_dice="4d10")
    foe = table.pc("Hero", (4, 2), full_hp=400, basic_dice="1d4")
    table.start()
    assert used(table) == [("exploit_weakness", {foe})]


def test_stances_give_the_speed_to_charge_or_cover_a_long_walk():
    assert suggest(facing(None, (0, 0), (6, 0)).state)[0] == TakeStance(1, "reckless_offense")
    assert suggest(facing(None, (0, 0), (20, 0)).state) == (
        TakeStance(1, "careful_defense"),
        Move(1, (5, 0)),
        EndTurn(),
    )


def test_a_powers_own_movement_covers_the_last_stretch():
    pounce = power(effect("teleport_ally", "self", amount=5), effect("damage", reach=1, dice="2d6"))
    assert turns_to_attack(facing(None, (0, 0), (10, 0), powers=[pounce])) == 1


def test_a_leap_counts_the_diagonal_of_the_walk_before_it():
    pounce = power(effect("move_ally", "self", amount=1), effect("damage", reach=1, dice="2d6"))
    table = Scenario(alternate_diagonals=True)
    table.npc("Cat", (0, 0), powers=[pounce], speed=1, **MELEE)
    table.pc("Hero", (3, 3), **MELEE)
    table.start()
    assert turns_to_attack(table) == 2


def test_where_a_hidden_enemy_stands_changes_nothing():
    table = Scenario()
    table.npc("Ghoul", (0, 5), **MELEE)
    lurker = table.pc("Lurker", (1, 7), full_hp=1)
    table.pc("Hero", (20, 5))
    table.start()
    assert used(table) == [("basic", {lurker})]
    table.do(SetHidden((lurker,), True))
    turn = suggest(table.state)
    table.do(PlaceTokens({lurker: (25, 19)}))
    assert suggest(table.state) == turn and not used(table)


def test_a_hidden_enemy_in_the_way_gets_no_command_refused():
    table = Scenario(drawn("............"))
    table.npc("Ghoul", (0, 0), **MELEE)
    lurker = table.pc("Lurker", (3, 0))
    table.pc("Hero", (11, 0))
    table.start()
    table.do(SetHidden((lurker,), True))
    take_turn(table)
    assert table[1].space[0] < 3 and table[lurker].hp == 100


def test_it_searches_when_it_has_noticed_nobody():
    table, _, foe = duel()
    table.do(SetHidden((foe,), True))
    assert kinds(table) == [Search, EndTurn]


def test_those_who_are_not_in_the_battle_are_left_alone():
    table = facing(None, (0, 0), (20, 0))
    table.pc("Latecomer", (1, 0), full_hp=1)
    assert not used(table)


def test_it_uses_only_what_is_left_of_the_turn():
    table, hero, _ = duel()
    table.do(TakeStance(hero, "reckless_offense"))
    assert [kind for kind in kinds(table) if kind is not Move] == [Use, EndTurn]
    table, hero, _ = duel()
    table.give(hero, "no_actions", rounds=2)
    table.give(hero, "no_move", rounds=2)
    assert kinds(table) == [EndTurn]


def test_the_unconscious_try_to_wake():
    table, hero, _ = duel()
    table.set_hp(hero, 0)
    assert kinds(table) == [ReviveCheck, EndTurn]


def test_a_run_is_the_npcs_of_one_side_who_come_next():
    table = Scenario()
    rats = [table.npc("Rat", (x, 0)) for x in range(3)]
    hero = table.pc("Hero", (1, 1))
    table.start(*rats[:2], hero, rats[2])
    assert [turn.actor.id for turn in shown(table.state, whole_run=True)] == rats[:2]
    table.do(PlaySuggested(whole_run=True), 15, 3, 16, 4)
    assert table.acting == hero and table[hero].hp == 93


def test_it_keeps_clear_of_a_ledge_that_it_could_be_pushed_over():
    table = facing(drawn("#######", ".......", ".......", "......."), (0, 1), (3, 2))
    (move,) = (each for each in suggest(table.state) if isinstance(each, Move))
    assert move.to == (2, 2)


@pytest.mark.parametrize(("only_on_hit", "chosen"), [(False, "power:0"), (True, "power:1")])
def test_healing_that_needs_a_hit_is_worth_only_its_chance(only_on_hit, chosen):
    best_damage = effect("damage", dice="1d6")
    drain = power(best_damage, effect("healing", "self", dice="20", only_on_hit=only_on_hit))
    mend = power(effect("healing", "self", dice="12"))
    table = Scenario()
    leech = table.npc("Leech", (2, 2), powers=[drain, mend])
    table.pc("Knight", (3, 2), defense=19)
    table.start()
    table.set_hp(leech, 20)
    assert [key for key, _ in used(table)] == [chosen]


def test_a_fumble_of_a_power_that_moves_or_heals_its_user_gets_no_command_refused():
    dash = power(effect("damage", dice="4d6"), effect("speed", "self", amount=5, rounds=1))
    table = facing(None, (0, 0), (8, 0), powers=[dash])
    take_turn(table, face=1)
    assert table.acting == 2 and table[2].hp == 100


def test_a_wand_heals_at_its_own_range():
    wand = Item(power=power(effect("healing", dice="20", reach=6), name="Wand"))
    table = Scenario()
    table.pc("Hero", (2, 2), items=[wand], move_types=())
    friend = table.pc("Friend", (8, 2))
    table.npc("Foe", (20, 2))
    table.start()
    table.set_hp(friend, -3)
    assert used(table) == [("item:0", {friend})]


@pytest.mark.parametrize(("held", "uses"), [("power", False), ("active", True)])
def test_bonus_hp_are_worth_only_what_they_add_to_their_pool(held, uses):
    ward = Item(power=power(effect("bonus_hp", "self", amount=30, rounds=3), name="Ward"))
    table = Scenario()
    hero = table.pc("Hero", (2, 2), items=[ward], full_hp=20)
    table.npc("Ogre", (3, 2), basic_dice="4d10")
    table.start()
    table.give(hero, "bonus_hp", amount=28, rounds=3, type=held)
    assert (("item:0", {hero}) in used(table)) == uses
