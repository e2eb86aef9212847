import pytest

from atomic_desktop.atomic.commands.gm_edits import SetStatus
from atomic_desktop.atomic.commands.initiative import EndBattle, JoinBattle, Reorder, StartBattle
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import RemoveTokens
from atomic_desktop.atomic.commands.turns import Delay, EndTurn, StepIn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.core.history import History
from tests.atomic.scenario import Scenario, duel, effect, play, power, use


def four():
    """A and C are PCs. They stand in a square, and act in the order of the alphabet."""
    table = Scenario()
    tokens = table.pc("A", (1, 1)), table.npc("B", (2, 1))
    tokens += table.pc("C", (1, 2)), table.npc("D", (2, 2))
    table.start()
    return table, *tokens


def test_the_highest_reaction_check_goes_first_and_a_1_is_no_fumble():
    table = Scenario()
    slow, quick = table.pc("Slow", (0, 0)), table.pc("Quick", (1, 0), reaction=15)
    table.do(StartBattle(), 15, 1)
    assert table.order == [quick, slow]
    assert table.skip(4) == [slow, quick, slow, quick]
    assert table.round == 3


def test_ties_go_to_reaction_then_to_pcs_then_to_the_first_added():
    table = Scenario()
    first, second = table.npc("First", (0, 0)), table.npc("Second", (1, 0))
    pc, alert = table.pc("PC", (2, 0)), table.npc("Alert", (3, 0), reaction=2)
    table.do(StartBattle(), 10, 10, 10, 8)
    assert table.order == [alert, pc, first, second]


def test_npcs_can_share_a_roll_or_a_place():
    table = Scenario()
    rat, bat, rat_2 = (table.npc(name, (x, 0)) for x, name in enumerate(["Rat", "Bat", "Rat"]))
    pc, pc_2 = table.pc("PC", (0, 2)), table.pc("PC", (1, 2))
    before = table.state
    table.do(StartBattle(sharing="alike"), 15, 5, 10, 20)
    assert table.order == [pc_2, rat, rat_2, pc, bat]
    table.state = before
    table.do(StartBattle(sharing="all"), 15, 10, 20)
    assert table.order == [pc_2, rat, bat, rat_2, pc]


def test_ambushers_go_first_all_battle_with_no_extra_round():
    table = Scenario()
    pc, pc_2 = table.pc("PC", (0, 0)), table.pc("Other", (1, 0))
    foe, foe_2 = table.npc("Foe", (2, 0)), table.npc("Lurker", (3, 0))
    table.do(StartBattle(ambushers="Foes"), 19, 20, 2, 3)
    assert table.acting == foe_2
    assert table.skip(7) == [foe, pc_2, pc, foe_2, foe, pc_2, pc]


def test_ambushers_have_the_advantage_over_those_who_have_not_had_a_turn():
    table = Scenario()
    foe = table.npc("Foe", (1, 1), level=5)
    early, late = table.pc("Early", (0, 0)), table.pc("Late", (2, 0))
    table.start(ambushers="Foes")
    assert table.strike(attack(foe, early)).attack_total == 2
    assert table.strike(attack(early, foe)).attack_total == 0
    table.do(Delay())
    table.do(StepIn(foe))
    assert [table.strike(attack(foe, pc)).attack_total for pc in (early, late)] == [0, 2]


def test_a_delayer_keeps_the_place_where_it_steps_in():
    table, a, b, c, d = four()
    table.do(Delay())
    table.end()
    table.do(StepIn(a))
    assert table.acting == a
    assert table.skip(5) == [d, b, c, a, d]


def test_the_gm_is_asked_before_a_round_ends_on_a_delayer_who_may_go_last():
    table, a, b, c, d = four()
    table.do(Delay())
    table.skip(2)
    assert table.asked(EndTurn()).options == ("A steps in", "End the round")
    table.end(0)
    assert (table.acting, table.round) == (a, 1)
    assert table.skip(4) == [b, c, d, a]


def test_a_turn_still_delayed_when_the_round_ends_is_lost_and_the_old_place_kept():
    table, a, b, c, d = four()
    table.end()
    table.do(Delay())
    table.end()
    table.end(1)
    assert (table.acting, table.round) == (a, 2)
    assert table.refused(StepIn(b)).rule is None
    assert table.skip(3) == [b, c, d]


def test_delay_comes_before_any_part_of_the_turn():
    table, a, *_ = four()
    table.do(Move(a, (0, 0)))
    assert table.refused(Delay()).rule == "delay"


@pytest.mark.parametrize("choice", [0, 1], ids=["stepping in", "losing the turn"])
def test_a_delayed_turn_has_one_start_and_one_end(choice):
    table, hero, _ = duel()
    table.end()
    table.give(hero, "damage", dice="10", rounds=5)
    table.give(hero, "healing", dice="1", rounds=5)
    table.end()
    table.do(Delay())
    assert table[hero].hp == 90
    table.end(choice)
    if choice == 0:
        assert table[hero].hp == 90
        table.end()
        assert table[hero].hp == 91
    else:
        assert table[hero].hp == 91 - 10, "the next round's turn has begun"


def test_a_benefit_given_to_a_delayer_counts_the_delayed_turn():
    table, a, _, c, _ = four()
    table.do(Delay())
    table.give(a, "attack", c, amount=2, rounds=1)
    table.do(StepIn(a))
    assert table[a].effects
    table.end()
    assert not table[a].effects


@pytest.mark.parametrize(("face", "turns"), [(20, "CDALB"), (18, "CLDAB"), (1, "CDLAB")])
def test_a_latecomer_takes_its_place_and_disturbs_nobody(face, turns):
    table, _, b, *_ = four()
    table.end()
    late = table.npc("L", (9, 9))
    table.do(JoinBattle((late,)), face)
    assert table.acting == b
    assert "".join(table[token].name for token in table.skip(5)) == turns


def test_pitfall_11_removing_the_acting_or_an_earlier_character_skips_nobody():
    table, a, b, c, d = four()
    table.end()
    table.do(RemoveTokens((a,)))
    assert table.acting == b
    table.do(RemoveTokens((b,)))
    assert table.acting == c
    assert table.skip(3) == [d, c, d]
    table.do(RemoveTokens((d,)))
    assert (table.acting, table.round) == (c, 3)


@pytest.mark.parametrize("moved", range(4))
@pytest.mark.parametrize("before", [0, 1, 2, 3, None])
def test_pitfall_12_reordering_in_mid_turn_ticks_nothing_and_gives_one_turn_each(moved, before):
    table, *tokens = four()
    table.give(tokens[1], "damage", dice="1", rounds=9)
    table.end()
    table.do(Move(tokens[1], (3, 1)))
    old = table.state
    table.do(Reorder((tokens[moved],), None if before is None else tokens[before]))
    assert (table.state.turn, table.state.tokens) == (old.turn, old.tokens)
    assert sorted(table.skip(2)) == tokens[2:]
    assert table.skip(4) == table.order


def test_pitfall_13_an_effect_follows_its_character_and_not_a_shared_total():
    table = Scenario()
    twin, hero, foe = table.pc("Twin", (0, 0)), table.pc("Hero", (1, 1)), table.npc("Foe", (2, 1))
    table.do(StartBattle(), 10, 10, 5)
    table.end()
    table.do(attack(hero, foe, using="exploit_weakness"), 10)
    assert table.skip(2) == [foe, twin]
    assert table[foe].effects
    table.end()
    assert not table[foe].effects


@pytest.mark.parametrize("place", [0, 3], ids=["first", "last"])
def test_pitfall_14_one_round_is_one_round_from_either_end_of_the_order(place):
    table, *tokens = four()
    table.skip(place)
    target = tokens[3 - place]
    table.do(attack(tokens[place], target, using="exploit_weakness"), 10)
    table.skip(3)
    assert table[target].effects
    table.end()
    assert not table[target].effects


def test_pitfall_15_exploit_weakness_then_delay_expires_once_and_bleeds_once():
    table, a, b, *_ = four()
    table.do(attack(a, b, using="exploit_weakness"), 10)
    table.give(a, "damage", dice="3", rounds=5)
    table.skip(4)
    table.do(Delay())
    assert not table[b].effects
    table.do(StepIn(a))
    table.end()
    assert table[a].hp == 97
    assert sum(entry.kind == "effect_end" for entry in table.state.log) == 1


def test_pitfall_16_back_a_turn_and_forward_bleeds_once():
    table, _, foe = duel()
    table.give(foe, "damage", dice="1d6", rounds=3)
    history = History(table.state)
    history.push(play(history.state, EndTurn(), 4), "End")
    history.undo()
    assert history.state.tokens[foe].hp == 100
    history.redo()
    assert history.state.tokens[foe].hp == 96
    history.undo()
    assert play(history.state, EndTurn(), 4).tokens[foe].hp == 96


def test_the_battle_waits_while_nobody_can_act_and_then_goes_on():
    table, hero, foe = duel()
    table.do(SetStatus((hero, foe), "surrendered"))
    table.end()
    assert table.acting is None
    table.do(SetStatus((foe,), "fighting"))
    assert table.acting == foe


def test_ending_the_battle_returns_every_spent_power_and_asks_about_effects():
    once = [power(effect("defenses", "self", amount=1, rounds=9), at_will=False)]
    table, hero, _ = duel(powers=once)
    outsider = table.npc("Outsider", (9, 9), powers=once)
    table.do(use(hero))
    table.do(use(outsider).waiving("turn"))
    table.skip(2)
    assert table.refused(use(hero)).rule == "spent"
    assert play(table.state, EndBattle(), 1).tokens[hero].effects
    table.do(EndBattle(), 0)
    assert (table[hero].spent, table[outsider].spent, table[hero].effects) == ((), (), ())
    assert table.state.battle is None
