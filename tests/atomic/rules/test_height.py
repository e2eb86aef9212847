"""Flying, climbing, and creatures as cubes."""

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.commands.items import DropItem, PickUp
from atomic_desktop.atomic.commands.move_plan import plan_move, reachable
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, Step
from atomic_desktop.atomic.commands.party import MoveParty
from atomic_desktop.atomic.commands.setup import EditSheet, PlaceTokens
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.board import CHASM, Board, Prop
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.core.dice import Dice
from atomic_desktop.files.encounter.examples import examples
from tests.atomic.scenario import Scenario, effect, power, use
from tests.board.maps import drawn, square, walled

WINGS = {"move_types": ["walk", "fly"]}


def row_of(*heights):
    painted = {(x, 0): height for x, height in enumerate(heights)}
    return Board(width=len(heights), height=1, heights=Layer().painted(painted))


def flier(table, space, altitude, name="Bat", side=None, **fields):
    """In Turn Time, so that the height costs nothing."""
    bat = table.npc(name, space, side, **WINGS | fields)
    table.do(SetAltitude(bat, altitude))
    return bat


def cover(table, attacker, target):
    return table.strike(attack(attacker, target)).defense_total - 10


@pytest.mark.parametrize(
    ("floors", "altitude", "cost", "after"),
    [
        ((0, CHASM, CHASM, 0), 0, 3, 0),
        ((0, 0, CHASM), 0, 2, 0),
        ((3, CHASM, 3), 0, 2, 0),
        ((3, CHASM), 1, 1, 4),
        ((-3, CHASM, -3), 0, 2, 0),
        ((-3, CHASM), 0, 4, 0),
        ((20, 0), 0, 1, 20),
        ((0, 20), 0, 21, 0),
        ((0, 2), 0, 3, 0),
        ((0, 20), 5, 16, 0),
        ((0, 3, 1), 5, 2, 4),
        ((0, 4, 0), 1, 5, 4),
        ((0, 4, 0, 4), 0, 7, 0),
        ((0, 1, 0), 1, 2, 1),
        ((0, 1, 2, 3), 0, 3, 0),
        ((3, 2, 1, 0), 0, 3, 0),
        ((3, 2, 1, 0), 1, 3, 4),
    ],
)
def test_a_flier_keeps_its_height_and_pays_for_rising(floors, altitude, cost, after):
    table, goal = Scenario(row_of(*floors)), (len(floors) - 1, 0)
    bat = flier(table, (0, 0), altitude, speed=30)
    table.start()
    assert reachable(table.state, table[bat])[goal] == cost
    table.do(Move(bat, goal))
    assert (table.state.turn.moved, table[bat].altitude) == (cost, after)
    assert (table[bat].standing, table[bat].hp) == (True, 100)


def test_the_candle_wraith_crosses_the_chasm_and_cannot_be_knocked_in():
    table = Scenario()
    table.state = api.load(examples()[0])
    wraith, hedda = (table.state.named(name).id for name in ("Candle Wraith", "Hedda Stonewake"))
    table.do(PlaceTokens({wraith: (11, 6), hedda: (10, 6)}))
    assert plan_move(table.state, table[wraith], (14, 6)).route.cost == 3
    table.do(attack(hedda, wraith, using="knock_around"), 20, (12, 6))
    assert table[wraith].standing


def test_arrow_keys_keep_a_fliers_height_too():
    table = Scenario(row_of(5, 0, CHASM, 3, 7))
    bat = flier(table, (0, 0), 0, speed=9)
    table.start()
    for altitude, spent in (5, 1), (5, 2), (2, 3), (0, 6):
        table.do(Step(bat, (1, 0)))
        assert (table[bat].altitude, table.state.turn.moved) == (altitude, spent)


@pytest.mark.parametrize("move_type", ["fly", "climb"])
@pytest.mark.parametrize("cliff", [2, 5, 20])
def test_speed_2_does_not_get_up_a_cliff(move_type, cliff):
    table = Scenario(row_of(0, cliff))
    hero = table.pc("Hero", (0, 0), speed=2, move_types=["walk", move_type])
    table.start()
    assert (1, 0) not in reachable(table.state, table[hero])
    for command in Move(hero, (1, 0)), Step(hero, (1, 0)):
        assert table.refused(command).reason.endswith(f"that takes {cliff + 1}")


def test_a_climber_pays_for_each_cliff_and_takes_the_stairs_when_they_are_cheaper():
    table = Scenario(drawn("0404", "####"))
    hero = table.pc("Hero", (0, 0), speed=20, move_types=["climb"])
    table.start()
    assert reachable(table.state, table[hero]) == {(0, 0): 0, (1, 0): 5, (2, 0): 6, (3, 0): 11}
    table = Scenario(drawn("04", "13", "#2"))
    hero = table.pc("Hero", (0, 0), speed=20, move_types=["climb"])
    table.start()
    assert reachable(table.state, table[hero])[1, 0] == 4


def test_followers_and_a_moved_ally_keep_their_height():
    table = Scenario(drawn("33...", "33..."))
    one, two = (flier(table, (0, y), 1, side="Party") for y in (0, 1))
    start = table.state
    table.do(MoveParty((one, two), one, (4, 0)))
    assert (table[one].altitude, table[two].altitude) == (4, 4)
    for kind in "move_ally", "teleport_ally":
        table.state = start
        table.do(use(one, two, using=power(effect(kind, amount=3))), (3, 1))
        assert table[two].altitude == 4


def test_a_power_that_moves_its_user_keeps_its_height():
    table = Scenario(drawn("33..."))
    bat = flier(table, (0, 0), 1)
    swoop = power(effect("move_ally", "self", amount=3), effect("damage", dice="1d4"))
    table.do(use(bat, (3, 0), table.pc("Hero", (4, 0)), using=swoop), 2)
    assert (table[bat].space, table[bat].altitude) == ((3, 0), 4)


def test_a_flier_may_be_put_over_a_chasm_and_falls_once_it_is_down():
    table = Scenario(drawn(".#."))
    bat = flier(table, (0, 0), 0)
    table.do(PlaceTokens({bat: (1, 0)}))
    assert table[bat].standing
    hovering = table.state
    table.set_hp(bat, 0)
    assert table[bat].status == "fallen"
    table.state = hovering
    table.do(EditSheet(bat, table[bat].sheet.but(move_types=("walk",))))
    assert table[bat].space != (1, 0)


def test_a_flier_downed_off_a_cliff_falls_the_whole_way():
    table = Scenario(drawn("60"))
    hero = table.pc("Hero", (0, 0), **WINGS)
    table.do(Move(hero, (1, 0)))
    table.set_hp(hero, 0, Dice())
    assert (table[hero].altitude, table.last("fall").drop) == (0, 6)


@pytest.mark.parametrize(
    ("altitude", "size", "given"), [(0, 1, 1), (1, 1, 0), (30, 1, 0), (0, 2, 1), (1, 2, 0)]
)
def test_only_a_cube_on_the_line_gives_cover(altitude, size, given):
    table = Scenario()
    hero, foe = table.pc("Hero", (0, 0), basic_range=9), table.npc("Foe", (6, 0))
    flier(table, (3, 0), altitude, size=size)
    assert cover(table, hero, foe) == given


def test_cover_follows_a_line_that_climbs_or_crosses_a_pit():
    table = Scenario()
    hero, bat = table.pc("Hero", (0, 0), basic_range=9), flier(table, (6, 0), 6)
    between = flier(table, (3, 0), 0, "Between")
    assert cover(table, hero, bat) == 0
    table.do(SetAltitude(between, 3))
    assert cover(table, hero, bat) == 1
    table = Scenario(drawn("33033"))
    hero, foe = table.pc("Hero", (0, 0), basic_range=9), table.npc("Foe", (4, 0))
    table.npc("In the pit", (2, 0))
    assert cover(table, hero, foe) == 0


@pytest.mark.parametrize("floor", ["......", ".....1"], ids=["flat", "uneven"])
@pytest.mark.parametrize(
    ("altitude", "size", "free"), [(6, 1, True), (1, 1, True), (0, 1, False), (1, 2, False)]
)
def test_a_flier_passes_and_stops_wholly_above_an_enemy(floor, altitude, size, free):
    table = Scenario(drawn(floor, floor))
    bat = flier(table, (0, 0), altitude, speed=9)
    for y in range(0, 2, size):
        table.pc("Hero", (2, y), size=size)
    table.start()
    assert {space in reachable(table.state, table[bat]) for space in ((2, 0), (4, 0))} == {free}
    if free:
        table.do(Move(bat, (4, 0)))
        table.do(Move(bat, (2, 0)))
        assert table.refused(SetAltitude(bat, 0)).rule == "occupied"
    else:
        assert table.refused(Move(bat, (4, 0))).rule == "enemies"
        assert table.refused(Move(bat, (2, 0))).rule == "occupied"


@pytest.mark.parametrize("floor", ["....", "...1"], ids=["flat", "uneven"])
def test_a_walker_passes_stops_and_wakes_under_a_flier(floor):
    table = Scenario(drawn(floor))
    hero, bat = table.pc("Hero", (0, 0)), flier(table, (1, 0), 1)
    table.do(Move(hero, (2, 0)))
    table.do(Step(hero, (-1, 0)))
    table.set_hp(hero, 0)
    table.set_hp(hero, 5)
    assert table[hero].space == table[bat].space
    assert table.asked(attack(hero, bat, using="knock_around")).key == "attack"
    table.do(PlaceTokens({hero: (0, 0)}))
    table.npc("Newcomer", (1, 0))


def test_a_flier_that_follows_the_stairs_down_meets_whoever_stands_there():
    table = Scenario(drawn("32100"))
    bat = flier(table, (0, 0), 0)
    table.pc("Hero", (3, 0))
    assert table.refused(Move(bat, (3, 0))).rule == "occupied"
    assert table.refused(Move(bat, (4, 0))).rule == "enemies"


def test_a_giant_on_a_cliff_overhangs_whoever_is_below():
    table = Scenario(drawn("44..", "44.."))
    giant = table.npc("Giant", (0, 0), size=2)
    hero = table.pc("Hero", (2, 0))
    table.do(Move(giant, (1, 0)))
    table.do(Move(hero, (2, 1)))
    assert table[giant].body.overlaps(table[hero].body)


@pytest.mark.parametrize("floor", ["......", ".....1"], ids=["flat", "uneven"])
def test_whoever_was_put_inside_an_enemy_is_offered_only_stops_that_are_clear_of_it(floor):
    table = Scenario(drawn(floor, floor))
    hero = table.pc("Hero", (0, 0), size=2)
    ogre = table.npc("Ogre", (2, 0), size=2)
    table.do(PlaceTokens({ogre: (0, 0)}).waiving("occupied"))
    table.start()
    assert set(reachable(table.state, table[hero])) == {(0, 0), (2, 0), (3, 0), (4, 0)}


def test_nobody_flies_up_through_an_enemy():
    table = Scenario()
    flier(table, (1, 1), 2)
    hero = table.pc("Hero", (1, 1), **WINGS)
    table.do(SetAltitude(hero, 1))
    assert table.refused(SetAltitude(hero, 2)).rule == "occupied"
    assert table.refused(SetAltitude(hero, 3)).rule == "enemies"


def test_an_item_is_out_of_reach_from_high_above():
    table = Scenario()
    bat = flier(table, (1, 1), 6, items=[Item(power=power(effect("healing")))])
    table.do(DropItem(bat, 0))
    assert table.refused(PickUp(bat, table.state.dropped[0].id)).rule == "range"


@pytest.mark.parametrize("kind", ["table", "crate"])
def test_a_waist_high_prop_is_as_a_low_wall(kind):
    table = Scenario(walled(props=[Prop(outline=square(4.1, 0, 4.9, 12), kind=kind)]))
    hero = table.pc("Hero", (0, 3), basic_range=9)
    near, far = table.npc("Near", (5, 3)), flier(table, (8, 6), 0)
    assert (cover(table, hero, near), cover(table, hero, far)) == (1, 0)
    assert table.refused(Move(hero, (4, 3))).rule == "barrier"
    assert table.refused(Move(hero, (6, 3))).rule == "path"
    table.do(Move(far, (4, 6)))
    table.do(Move(far, (2, 6)))


def test_a_slanting_shot_through_a_doorway_is_no_attack_but_is_offered_at_superior_cover():
    board = walled((4, 0, 4, 3), (4, 4, 4, 9))
    table = Scenario(board)
    hero, foe = table.pc("Hero", (3, 2)), table.npc("Foe", (4, 4))
    refusal = table.refused(attack(hero, foe))
    assert "Superior Cover" in refusal.reason
    assert api.line_of_effect(table.state, (3, 2), (4, 4)).verdict == "blocked"
    table.do(attack(hero, foe).waiving(refusal.rule), 2)
    assert table.last("attack").check.number == 13
    lenient = Scenario(board, openings_give_cover=True)
    assert api.line_of_effect(lenient.state, (3, 2), (4, 4)).verdict == "cover"
