import pytest

from atomic_desktop.atomic.commands.initiative import EndBattle
from atomic_desktop.atomic.commands.markers import ChangeMarker, PlaceMarker
from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, Step
from atomic_desktop.atomic.commands.party import MoveParty
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.commands.skills import Search
from atomic_desktop.atomic.commands.turns import EndTurn, PassRound
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.model.marker import Trap
from atomic_desktop.atomic.model.powers import LastingArea
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.rules.traps.springing import LET_ALL_PASS, LET_PASS, SPRING
from atomic_desktop.atomic.text.descriptions import power_text
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.atomic.views.public_previews import public_path
from atomic_desktop.board.model.board import Board, Ground
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.questions import Choice
from tests.atomic.scenario import Scenario, duel, effect, play, power, use

D6 = Dice.parse("1d6")
DARTS = power(effect("damage", dice=D6))


def lay(table, space, width=1, height=1, *, hidden=True, does=DARTS, **fields):
    trap = Trap(power=does, attack=3, **fields)
    table.do(PlaceMarker("Darts", space, width, height, hidden, trap=trap))


def walker(board=None, **fields):
    """A PC at (2, 2) with Speed 8, whose turn it is."""
    table = Scenario(board)
    hero, foe = table.pc("Hero", (2, 2), speed=8, **fields), table.npc("Foe", (12, 12))
    table.start()
    return table, hero, foe


def test_springing_ends_the_move_there_and_keeps_the_rest():
    table, hero, _ = walker(Board(ground=Layer().painted({(3, 2): Ground.DIFFICULT})))
    table.state = table.state.but(
        board=table.state.board.but(walls=Walls([Wall(0, 2, 9, 2), Wall(0, 3, 9, 3)]))
    )
    lay(table, (5, 2), once=True)
    question = table.asked(Move(hero, (8, 2)))
    assert isinstance(question, Choice) and question.prompt == "Hero enters Darts"
    table.do(Move(hero, (8, 2)), SPRING, 7, 4)
    assert (table[hero].space, table[hero].hp, table.state.turn.moved) == ((5, 2), 96, 4)
    assert [line.text for line in public_lines(table.state.log)][-4:] == [
        "Hero moves 4 Spaces", "Hero sets off Darts", "Darts hits Hero", "Hero takes 4 damage",
    ]  # fmt: skip
    assert not table.state.markers[0].hidden
    table.do(Move(hero, (4, 2)))
    table.do(Move(hero, (6, 2)))
    marker = table.state.markers[0]
    table.do(ChangeMarker(marker.but(trap=marker.trap.but(armed=True))))
    table.do(Step(hero, (-1, 0)), 6)
    assert table.lines[-1] == "Darts misses Hero"


@pytest.mark.parametrize("mode", ["none", "sight"])
def test_a_trap_that_is_passed_leaves_no_trace(mode):
    table, hero, _ = walker()
    plain = table.state = table.state.but(fog=Fog(mode=mode))
    lay(table, (4, 0), 1, 6)
    assert public_path(table.state, hero, (8, 2)) == public_path(plain, hero, (8, 2))
    table.do(Move(hero, (8, 2)), LET_PASS)
    plain = play(plain, Move(hero, (8, 2)))
    assert players_view(table.state) == players_view(plain)
    assert (table.state.fog, table.state.turn) == (plain.fog, plain.turn)


def test_a_shown_area_hits_once_and_the_move_goes_on_unless_it_holds():
    table, hero, _ = walker()
    lay(table, (4, 0), 3, 9, hidden=False)
    start = table.state
    table.do(Move(hero, (8, 2)), 15, 5)
    assert (table[hero].space, table[hero].hp, table.state.turn.moved) == ((8, 2), 95, 6)
    table.state = start
    lay(table, (3, 0), 1, 9, hidden=False, does=power(effect("no_move")))
    table.do(Move(hero, (8, 2)), 15)
    assert table[hero].space == (3, 2)


def test_one_who_is_passing_through_an_ally_stops_on_the_last_free_space():
    table, hero, _ = walker(Board(walls=Walls([Wall(0, 2, 9, 2), Wall(0, 3, 9, 3)])))
    table.pc("Friend", (5, 2))
    lay(table, (5, 2))
    table.do(Move(hero, (8, 2)), SPRING, 15, 2)
    assert (table[hero].space, table[hero].hp) == ((4, 2), 98)


def test_the_large_enter_by_any_space_and_fliers_only_by_landing():
    table, hero, _ = walker(size=2, move_types=("fly",))
    lay(table, (4, 3))
    assert table.asked(Step(hero, (1, 0))).space == (3, 2)
    table.do(SetAltitude(hero, 1))
    table.do(Step(hero, (1, 0)))
    table.do(SetAltitude(hero, 0), SPRING, 15, 1)
    assert table[hero].hp == 99


def test_its_own_side_and_the_gms_hand_do_not_set_it_off():
    table, hero, foe = walker()
    lay(table, (11, 12))
    table.end()
    table.do(Step(foe, (-1, 0)))
    table.do(Step(foe, (-1, 0)))
    table.do(PlaceTokens({hero: (11, 12)}))
    assert table.state.markers[0].hidden


def test_starting_a_turn_there_in_battle_and_as_a_round_passes():
    table, hero, _ = walker()
    lay(table, (3, 2), trigger="start")
    table.do(Step(hero, (1, 0)))
    table.end()
    table.end(SPRING, 15, 3)
    table.do(EndBattle())
    table.do(PassRound(), 20)
    assert table[hero].hp == 100 - 3 - 6


def test_a_push_stops_at_a_trap_whose_dice_are_its_own():
    table, hero, foe = duel(level=12)
    lay(table, (5, 2), side="")
    table.do(use(hero, foe, using="knock_around"), 15, (6, 2), SPRING, 12, 4)
    assert (table[foe].space, table[foe].hp, table.last("attack").check.total) == ((5, 2), 96, 15)


def test_two_traps_that_push_into_each_other_go_off_once_each():
    table, hero, _ = walker()
    for x in 3, 5:
        lay(table, (x, 2), hidden=False, does=power(effect("move_enemy", amount=2)))
    table.do(Step(hero, (1, 0)), 15, (5, 2), 15, (3, 2))
    assert table[hero].space == (3, 2)


@pytest.mark.parametrize(("kind", "end"), [("teleport_ally", (6, 2)), ("move_ally", (4, 2))])
def test_a_teleport_meets_only_what_it_lands_in(kind, end):
    table, hero, _ = walker(powers=(power(effect(kind, "self", amount=5)),))
    lay(table, (4, 0), 1, 9)
    lay(table, (6, 2))
    table.do(use(hero), (6, 2), SPRING, 15, 2)
    assert (table[hero].space, table[hero].hp) == (end, 98)


def test_a_party_stops_with_its_leader_and_followers_meet_traps_too():
    table = Scenario()
    first, second = table.pc("First", (3, 2)), table.pc("Second", (3, 3))
    start, march = table.state, MoveParty((first, second), first, (10, 2))
    lay(table, (6, 3))
    table.do(march, SPRING, 15, 2)
    assert [(it.space, it.hp) for it in table.state.party] == [((10, 2), 100), ((6, 3), 98)]
    table.state = start
    lay(table, (6, 0), 1, 20)
    assert play(table.state, march, LET_ALL_PASS).tokens[second].space == (10, 3)
    table.do(march, SPRING, 15, 2)
    assert table[first].space == (6, 2) and table[second].space[0] == 5


@pytest.mark.parametrize(("perception", "dark", "end"), [(5, False, 5), (5, True, 6)])
def test_passive_perception_stops_the_move_before_it(perception, dark, end):
    table, hero, _ = walker(skills={"perception": perception})
    lay(table, (7, 2), notice=16)
    assert table.asked(Move(hero, (9, 2)))
    lay(table, (7, 2), notice=15)
    table.state = table.state.but(fog=Fog(mode="sight", dark=dark))
    table.do(Move(hero, (9, 2)))
    assert table[hero].space == (end, 2)
    assert [marker.hidden for marker in table.state.markers] == [True, False]


def test_a_search_finds_only_what_is_near_and_in_sight():
    table, hero, _ = walker(Board(walls=Walls([Wall(0, 4, 20, 4)])))
    for space, notice in ((6, 2), 14), ((6, 1), 15), ((2, 5), 5), ((9, 2), 5), ((3, 2), None):
        lay(table, space, notice=notice)
    table.do(Search(hero), 14)
    assert [it.space for it in table.state.markers if not it.hidden] == [(6, 2)]


def test_what_a_foe_finds_it_goes_round_unknown_to_the_players():
    table, _, foe = walker()
    lay(table, (10, 12), notice=5, side="")
    table.end()
    table.do(Search(foe), 10)
    assert (10, 12) not in plan_move(table.state, table[foe], (8, 12)).route.spaces
    assert (10, 12) in public_path(table.state, foe, (8, 12)).spaces
    assert "Darts" not in repr(players_view(table.state))


def test_a_path_goes_round_a_known_hazard_only_at_no_cost():
    table, hero, _ = walker()
    lay(table, (4, 2), hidden=False)
    plan = plan_move(table.state, table[hero], (6, 2))
    assert (plan.route.cost, plan.hazards) == (4, ()) and (4, 2) not in plan.route.spaces
    lay(table, (5, 0), 1, 5, hidden=False)
    plan = plan_move(table.state, table[hero], (6, 2))
    assert (plan.route.cost, plan.hazards) == (4, table.state.markers[1:])
    plan = plan_move(table.state, table[hero], (6, 2), careful=True)
    assert (plan.route.cost, plan.hazards) == (6, ())


def test_a_power_leaves_its_spaces_with_its_users_numbers_for_its_users_turns():
    wall = power(effect("damage", "spaces", count=3, dice=D6), name="Wall", leaves=LastingArea())
    assert power_text(wall).endswith(
        "the area stays 2 rounds, and acts again on entering or starting a turn there"
    )
    table, hero, foe = duel(powers=(wall,), attack=4, damage=10)
    table.do(use(hero, Picked(spaces=((3, 2), (4, 3)))), 6, 1)
    assert table.state.markers[0].spaces == {(3, 2), (4, 3)}
    table.end(6, 2)
    assert (table[foe].hp, table.last("damage").actor.id) == (77, hero)
    table.do(Step(foe, (1, 0)))
    table.end()
    table.do(Step(hero, (1, 0)), 5)
    assert table.lines[-1] == "Wall misses Hero"
    assert play(table.state, EndBattle(), 0).markers == ()
    assert len(play(table.state, use(hero, (8, 8))).markers) == 1
    table.end()
    table.do(EndTurn())
    assert table.state.markers == ()
