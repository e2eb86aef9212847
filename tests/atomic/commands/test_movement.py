import pytest

from atomic_desktop.atomic.commands.move_plan import plan_move, reachable
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, Step, ToggleDoor
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.rules.action_costs import move_left
from atomic_desktop.board.model.board import Board, Door, Prop
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.history import History
from tests.atomic.scenario import Scenario, duel, play
from tests.board.maps import drawn, ring, square, walled


def alone(board, space=(0, 0), settings=None, **fields):
    table = Scenario(board, **settings or {})
    hero = table.pc("Hero", space, **{"speed": 10} | fields)
    table.start()
    return table, hero


def spent(table):
    return table.state.turn.moved


def test_allies_are_passed_and_enemies_are_not_and_nobody_is_stopped_on():
    table, hero = alone(drawn("......"))
    table.pc("Ally", (1, 0))
    foe = table.npc("Foe", (3, 0))
    assert reachable(table.state, table[hero]) == {(0, 0): 0, (2, 0): 2}
    assert table.refused(Move(hero, (1, 0))).rule == "occupied"
    assert table.refused(Move(hero, (4, 0))).rule == "enemies"
    table.do(Step(hero, (1, 0)))
    assert (table[hero].space, spent(table)) == ((2, 0), 2)
    table.set_hp(foe, 0)
    table.do(Move(hero, (3, 0)))


def test_leaving_an_enemy_draws_no_attack():
    table, hero, _ = duel()
    table.do(Move(hero, (0, 0)))
    assert (table[hero].hp, table.state.log[-1].kind) == (100, "move")


@pytest.mark.parametrize(("alternate", "costs"), [(False, [1, 2, 3, 4]), (True, [1, 3, 4, 6])])
def test_diagonals_keep_their_count_across_a_split_move(alternate, costs):
    table, hero = alone(Board(), settings={"alternate_diagonals": alternate})
    for index, cost in enumerate(costs, 1):
        table.do(Step(hero, (1, 1)) if index % 2 else Move(hero, (index, index)))
        assert spent(table) == cost


@pytest.mark.parametrize(
    ("types", "altitude", "cost"),
    [(["walk"], 0, 6), (["walk", "swim"], 0, 5), (["walk", "fly"], 0, 4), (["fly"], 2, 4 + 2)],
)
def test_ground_costs(types, altitude, cost):
    table, hero = alone(drawn(".^.~."), move_types=types)
    table.do(SetAltitude(hero, altitude))
    table.do(Move(hero, (4, 0)))
    table.do(SetAltitude(hero, 0))
    assert spent(table) == cost


def test_altitude_takes_fly_and_the_move():
    table, hero = alone(Board())
    assert table.refused(SetAltitude(hero, 1)).rule == "move_type"
    table, hero = alone(Board(), move_types=["fly"])
    assert table.refused(SetAltitude(hero, 11)).rule == "move"


def test_what_only_swims_keeps_to_the_water_all_the_way():
    table, fish = alone(drawn("~.~.~", "~.~..", "~~~.."), move_types=["swim"])
    assert (4, 0) not in reachable(table.state, table[fish])
    assert table.refused(Move(fish, (4, 0))).rule == "move_type"
    assert table.refused(Move(fish, (1, 0))).rule == "move_type"
    table.do(Move(fish, (2, 0)))
    assert spent(table) == 4


@pytest.mark.parametrize(
    ("kind", "walker", "flier"),
    [("wall", False, False), ("window", False, False), ("low", False, True)],
)
def test_barriers_stop_movement(kind, walker, flier):
    table, hero = alone(walled((1, 0, 1, 12, kind)), move_types=["walk"])
    assert ((1, 0) in reachable(table.state, table[hero])) == walker
    table, hero = alone(walled((1, 0, 1, 12, kind)), move_types=["walk", "fly"])
    assert ((1, 0) in reachable(table.state, table[hero])) == flier


@pytest.mark.parametrize("kind", ["plain", "secret", "locked"])
def test_a_shut_door_stops_steps_and_attacks_and_an_open_one_does_not(kind):
    door = Door(a=(1, 0), b=(1, 1), kind=kind)
    table, hero = alone(walled((1, 1, 1, 12), doors=[door]))
    foe = table.npc("Foe", (2, 0))
    assert table.refused(Step(hero, (1, 0))).rule == "path"
    assert table.refused(attack(hero, foe)).rule == "line_of_effect"
    if kind == "locked":
        assert table.refused(ToggleDoor(door)).rule == "locked"
    table.do(ToggleDoor(door).waiving("locked"))
    assert table.strike(attack(hero, foe)).defense_total == 10
    table.do(Step(hero, (1, 0)))


def test_nobody_stands_in_a_solid_prop():
    table, hero = alone(walled(props=[Prop(outline=square(2.2, 2.2, 2.8, 2.8))]))
    assert table.refused(Move(hero, (2, 2))).rule == "barrier"
    assert table.refused(PlaceTokens({hero: (2, 2)})).rule == "barrier"


@pytest.mark.parametrize(("start", "way"), [((3, 3), 1), ((4, 4), -1)])
def test_pitfall_6_a_walls_corner_is_never_cut(start, way):
    table, hero = alone(walled((4, 0, 4, 4)), start)
    goal = start[0] + way, start[1] + way
    assert table.refused(Step(hero, (way, way))).rule == "path"
    assert plan_move(table.state, table[hero], goal).route.cost == 2
    foe = table.npc("Foe", (start[0] - way, start[1] - way))
    assert (
        goal not in table.asked(attack(foe, hero, using="knock_around").waiving("turn"), 15).options
    )


def test_pitfall_7_a_large_token_fits_a_corridor_at_one_cost_both_ways():
    table, hero = alone(walled((2, 3, 8, 3), (2, 5, 8, 5)), (0, 3), size=2, speed=20)
    table.do(Move(hero, (8, 3)))
    assert spent(table) == 8
    table.do(Move(hero, (0, 3)))
    assert spent(table) == 16


def test_pitfall_8_steps_and_pushes_end_on_the_last_whole_legal_space():
    table, hero, foe = duel(walled((6.4, 0, 6.4, 12)), level=20)
    options = table.asked(attack(hero, foe, using="knock_around"), 10).options
    assert max(x for x, _ in options) == 5
    table.end()
    table.do(Step(foe, (1, 0)))
    table.do(Step(foe, (1, 0)))
    table.refused(Step(foe, (1, 0)))
    assert table[foe].space == (5, 2)


@pytest.mark.parametrize(("start", "goal"), [((5, 5), (400, 400)), ((400, 400), (5, 5))])
def test_pitfall_9_a_sealed_room_on_a_huge_map_has_no_path(start, goal):
    table, hero = alone(Board(width=500, height=500, walls=Walls(ring(*square(3, 3, 8, 8)))), start)
    assert table.refused(Move(hero, goal)).reason == "No path"


def test_pitfall_17_undoing_a_move_returns_the_place_and_the_move():
    table, hero, _ = duel()
    history = History(table.state)
    history.push(play(table.state, Move(hero, (2, 5))), "Move")
    history.undo()
    token = history.state.tokens[hero]
    assert (token.space, move_left(history.state, token)) == ((2, 2), 4)


def test_a_difference_of_1_is_a_step_and_a_ledge_takes_climb_fly_or_leave():
    board = drawn("0124")
    table, hero = alone(board)
    assert max(reachable(table.state, table[hero])) == (2, 0)
    assert table.refused(Move(hero, (3, 0))).rule == "ledge"
    table.do(Move(hero, (3, 0)).waiving("ledge"))
    assert spent(table) == 3 + 2
    for move_type in "climb", "fly":
        table, hero = alone(board, move_types=["walk", move_type])
        table.do(Move(hero, (3, 0)))
        table.do(Move(hero, (0, 0)))


def test_a_walker_goes_round_a_ledge_if_it_can():
    table, hero = alone(drawn("20", "21"))
    table.do(Move(hero, (1, 0)))
    assert (spent(table), table[hero].hp) == (2, 100)


@pytest.mark.parametrize(("height", "dice"), [(2, "1d6"), (3, "1d6"), (4, "2d6"), (9, "4d6")])
def test_a_jump_is_on_purpose_and_the_gm_may_change_its_damage(height, dice):
    table, hero = alone(drawn(f"{height}0"))
    jump = Move(hero, (1, 0))
    assert play(table.state, jump, 1).tokens[hero].space == (0, 0)
    assert str(table.asked(jump, 0).dice) == dice
    assert play(table.state, jump, 0, Dice()).tokens[hero].hp == 100
    table.do(jump, 0, Dice.parse("1d20"), 17)
    assert (table[hero].space, table[hero].hp) == ((1, 0), 83)


def test_falling_damage_is_a_setting():
    table, hero = alone(drawn("40"), settings={"falling_dice": "1d10+1"})
    assert str(table.asked(Move(hero, (1, 0)), 0).dice) == "2d10+2"
    table, hero = alone(drawn("40"), settings={"falling_dice": None})
    table.do(Move(hero, (1, 0)), 0)
    assert table[hero].hp == 100


def test_whoever_falls_into_a_chasm_is_out_until_the_gm_puts_it_back():
    table, hero = alone(drawn(".#."))
    table.do(Move(hero, (1, 0)), 0)
    assert not table[hero].standing
    table.end()
    assert table.acting is None
    table.do(PlaceTokens({hero: (2, 0)}))
    assert table.acting == hero


def test_a_large_character_falls_only_when_none_of_it_is_on_the_ledge():
    table, hero = alone(drawn("4400", "4400"), size=2)
    table.do(Step(hero, (1, 0)))
    table.do(Step(hero, (1, 0)), 0, Dice(plus=5))
    assert (table.last("fall").drop, table[hero].hp) == (4, 95)


def test_distance_counts_height_and_a_character_is_as_tall_as_it_is_wide():
    table = Scenario()
    bat, hero = table.npc("Bat", (3, 3), move_types=["fly"]), table.pc("Hero", (3, 4))
    giant = table.pc("Giant", (4, 2), size=3)
    table.do(SetAltitude(bat, 3))
    assert table.refused(attack(hero, bat)).reason.startswith("Bat is 3 Spaces away")
    table.do(attack(giant, bat, using="knock_around"), 2)


def test_overriding_one_rule_of_a_move_leaves_its_path_cost_and_fall():
    table, fish = alone(drawn("~..#..", walls=[(5, 0, 5, 1)]), move_types=["swim"])
    table.npc("Foe", (2, 0))
    assert table.refused(Move(fish, (5, 0)).waiving("move_type")).rule == "path"
    table.do(Move(fish, (2, 0)).waiving("move_type", "occupied"))
    assert spent(table) == 2
    table.do(Move(fish, (3, 0)).waiving("move_type"), 0)
    assert table[fish].status == "fallen"
