from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.powers import LastingArea
from atomic_desktop.atomic.rules.traps.ready_made import ready_trap
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import resolve
from atomic_desktop.core.dice import Dice
from atomic_desktop.forecast.policy.answers import answering
from atomic_desktop.forecast.policy.turn import suggest
from atomic_desktop.forecast.suggested_turn import PlaySuggested
from tests.atomic.scenario import Scenario, duel, effect, power


def apart(height, *, hidden=False, kind="fire"):
    """Two fighters, with a trap between them that runs from the top of a map 9 Spaces high."""
    table = Scenario(Board(width=16, height=9))
    hero = table.pc("Hero", (2, 1), speed=6, basic_range=1)
    table.npc("Foe", (8, 1))
    table.start()
    plain = table.state
    table.do(PlaceMarker("Trap", (5, 0), 1, height, hidden, trap=ready_trap(kind)))
    return table, hero, plain


def played(table):
    oracle = answering(table.state, lambda dice: dice.highest)
    table.state = resolve(table.state, PlaySuggested(), oracle=oracle).state


def test_a_turn_goes_the_long_way_round_a_known_hazard():
    table, hero, _ = apart(7)
    for _ in range(3):
        played(table)
        table.end()
    assert table[hero].hp == 100 and table.last("attack").actor.id == hero


def test_it_crosses_one_that_bars_the_only_way():
    table, _, _ = apart(9)
    played(table)
    assert [entry.power for entry in table.state.log if entry.kind == "attack"] == [
        "Trap",
        "Basic Attack",
    ]


def test_it_walks_into_one_it_does_not_know_and_plans_again():
    table, hero, plain = apart(7, hidden=True, kind="darts")
    assert suggest(table.state) == suggest(plain)
    played(table)
    assert table[hero].hp == 88 and table.last("attack").actor.id == hero


def test_it_steps_out_of_a_fire():
    table, hero, _ = duel()
    table.do(PlaceMarker("Fire", (2, 2), trap=ready_trap("fire")))
    assert isinstance(suggest(table.state)[0], Move)
    played(table)
    assert table[hero].space != (2, 2)


def test_it_pushes_a_foe_into_a_trap_only_if_it_knows_of_it():
    for side, pushes in ("Party", True), ("", False):
        table, _, foe = duel()
        trap = ready_trap("pit", 3).but(side=side, notice=None)
        table.do(PlaceMarker("Pit", (3, 3), hidden=True, trap=trap))
        played(table)
        assert (table[foe].space == (3, 3)) == pushes


def test_an_area_that_stays_is_worth_more():
    blast = power(effect("damage", "area", dice=Dice.parse("3d6")))
    wall = power(effect("damage", "area", dice=Dice.parse("2d8")), leaves=LastingArea())
    table, _, _ = duel(powers=(blast, wall))
    assert [it.ability for it in suggest(table.state) if isinstance(it, Use)] == ["power:1"]
