from itertools import product

import pytest

from atomic_desktop.atlanta.commands.corrections import Correct
from atomic_desktop.atlanta.commands.gm_edits import Remove
from atomic_desktop.atlanta.commands.posting import MarkPosted
from atomic_desktop.atlanta.commands.rolling import Absorb, Accept, Act, Invoke, LetOff
from atomic_desktop.atlanta.commands.triggers import Spring
from atomic_desktop.atlanta.model.character import Stunt
from atomic_desktop.atlanta.model.opponent import ALL, Consequence, Reaction, Trigger
from atomic_desktop.atlanta.model.roll import Aspect, Picks
from atomic_desktop.atlanta.rules.costs import Payment
from atomic_desktop.atlanta.text.post import post_text
from tests.atlanta.scenario import (
    ANN,
    BO,
    FAIL,
    FORCE,
    IMP,
    STYLE,
    SUCCEED,
    TIE,
    TROLL,
    CombatScenario,
)


def table(fight):
    return fight.ann, fight.troll, sorted(fight.aspects), fight.owed


def stands(fight):
    return [each.what for each in fight.now.log if each.kind == "stands"]


@pytest.mark.parametrize("action", ["overcome", "attack", "advantage", "defend"])
@pytest.mark.parametrize("scale", ["Mundane", "Supernatural", "Godlike"])
@pytest.mark.parametrize("raises", ["defend", "next_action", "power"])
def test_a_corrected_roll_leaves_the_table_as_the_right_roll_would_have(action, scale, raises):
    def played(dice, last):
        fire = [Aspect(name="Fire", kind="bad")]
        fight = CombatScenario(settings={"raises": raises}, aspects=fire, scale=scale, toughness=2)
        if action == "defend":
            fight.roll("attack", FAIL, footing="equal")
        fight.do(Act(ANN, TROLL, action, 1, dice))
        roll = fight.now.step_of(ANN).roll
        picks = Picks(choice=last * (len(roll.options) - 1), ends=5, lowers="danger")
        return fight.do(Accept(ANN, picks)), roll.id, picks

    ways = [
        (dice, *played(dice, last)) for dice in ("-3", FAIL, TIE, SUCCEED, STYLE) for last in (0, 1)
    ]
    for (was, wrong, roll, _), (dice, right, _, picks) in product(ways, ways):
        if was != dice:
            fixed = CombatScenario()
            fixed.now = wrong.now
            assert table(fixed.do(Correct(roll, dice, picks=picks))) == table(right), (was, dice)
            fixed.now = wrong.now
            fixed.do(Correct(roll, dice, picks=picks.but(choice=None)))
            if ("choice", 0) in fixed.owed:
                assert table(fixed.reopen().do(Accept(ANN, picks))) == table(right), (was, dice)


def test_a_choice_that_a_correction_brings_is_asked_in_the_post():
    fight = CombatScenario(scale="Godlike")
    attack = fight.roll("attack", FAIL)
    fight.roll("defend", "0")
    fight.do(Absorb(ANN, 4), MarkPosted(), Correct(attack, TIE)).reopen()
    assert (fight.ann.stress, fight.owed) == (0, [("choice", 0)])
    assert "Must choose: 1 stress; or +2 to the next action’s target" in post_text(fight.now)
    assert "Choose, or correct" in fight.refused(LetOff(ANN))
    asked = fight.do(MarkPosted()).now
    assert fight.do(Accept(ANN, Picks(choice=1))).ann.setback == 2
    assert "as corrected: tie" in post_text(fight.now) and not fight.owed
    fight.now = asked
    assert not fight.do(Correct(attack, STYLE)).owed


def test_what_either_choice_may_keep_stands_until_the_player_chooses():
    fight = CombatScenario(scale="Godlike", danger=1)
    attack = fight.roll("attack", TIE)
    fight.roll("defend", "0")
    asked = fight.do(Absorb(ANN, 2), Correct(attack, SUCCEED)).now
    assert (fight.ann.stress, fight.troll.successes) == (2, 0)
    assert "Nothing" in fight.refused(Correct(attack, SUCCEED))
    fight.do(Correct(attack, picks=Picks(choice=0)))
    assert (fight.ann.stress, fight.troll.successes, fight.owed) == (2, 1, [])
    fight.now = asked
    fight.do(Accept(ANN, Picks(choice=1)))
    assert (fight.ann.stress, fight.aspects, fight.owed) == (0, [("boost", 1)], [])


def test_a_defend_that_was_never_owed_is_undone_days_later():
    fight = CombatScenario(danger=20)
    roll = fight.roll("attack", "-1", extra=0)
    fight.do(Act(ANN, TROLL, "defend", 0, "+4", extra=9), Invoke(ANN, Payment("Grit")), Accept(ANN))
    fight.do(Absorb(ANN, 1, (0,)), MarkPosted()).reopen().do(Correct(roll, "+1"))
    right = CombatScenario(danger=20)
    right.roll("attack", "+1")
    assert table(fight) == table(right)
    text = post_text(fight.now)
    assert "Correction to Ann’s Attack with Flair against Troll: succeed, not fail" in text
    assert "Taken back: Ann marks 1 stress and In Peril" in text
    assert "no such roll" in fight.refused(Correct(roll + 3, "0"))


def test_a_defend_that_is_still_owed_keeps_its_dice_against_the_right_target():
    fight = CombatScenario(scale="Godlike", danger=1)
    roll = fight.roll("attack", FAIL)
    fight.roll("defend", "0")
    fight.do(Absorb(ANN, 6), Correct(roll, TIE))
    assert (fight.ann.stress, fight.owed) == (0, [("absorb", 2)])


def test_being_taken_out_and_the_end_are_both_undone():
    fight = CombatScenario(danger=17).do(Remove(BO))
    fight.roll("attack", FAIL)
    defend = fight.roll("defend", "0")
    assert fight.now.ending == "spent"
    fight.do(Correct(defend, "+4"))
    assert (fight.now.ending, fight.ann.taken_out, fight.owed) == (None, False, [("absorb", 13)])


def test_a_win_is_taken_back_with_the_stress_that_it_cleared():
    fight = CombatScenario({"stress": 3}, toughness=1).do(Remove(IMP))
    roll = fight.roll("attack", SUCCEED)
    assert fight.ann.stress == 0
    fight.reopen().do(Correct(roll, FAIL))
    assert (fight.now.ending, fight.troll.status, fight.ann.stress) == (None, "fighting", 3)


def test_a_later_roll_that_spent_the_aspect_stands_and_is_named():
    fight = CombatScenario()
    roll = fight.roll("advantage", STYLE, picks=Picks(choice=0, names=("Fog",)))
    (fog,) = fight.now.aspects
    fight.do(Act(BO, TROLL, "attack", 0, TIE), Invoke(BO, Payment(fog, free=True)), Accept(BO))
    assert (fight.do(Correct(roll, SUCCEED)).aspects, stands(fight)) == ([("aspect", 0)], [])
    fight.do(Correct(roll, FAIL))
    assert (fight.aspects, fight.troll.successes) == ([], 1)
    assert stands(fight) == ["Bo’s later Attack against Troll invoked Fog"]
    assert "later" not in post_text(fight.now)


def test_a_later_roll_against_a_raised_stat_is_named_and_can_be_corrected():
    fight = CombatScenario(consequence=Consequence(kind="raise", stat="power"))
    first = fight.roll("attack", FAIL)
    second = fight.roll("overcome", "+1", who=BO)
    fight.do(Correct(first, SUCCEED))
    assert "Bo’s later Overcome" in stands(fight)[0]
    assert fight.do(Correct(second, base=0)).troll.power == 0


def test_forgotten_stunts_invokes_and_approaches():
    fight = CombatScenario({"stunts": (Stunt(name="Slam", bonus=2, approaches=(0,), uses=1),)})
    roll = fight.roll("attack", "-3", 0)
    assert "Nothing" in fight.refused(Correct(roll, "-3"))
    fight.do(Correct(roll, stunts=(0,), added=(Payment("Grit"),)))
    assert (fight.troll.successes, fight.ann.fate_points, fight.ann.stunts[0].left) == (1, 2, 0)
    fight.do(Correct(roll, approach=1, dropped=(0,)))
    assert (fight.troll.successes, fight.ann.fate_points, fight.ann.stunts[0].left) == (0, 3, 1)
    assert fight.ann.approaches_left == (0, 2, 3, 4, 5)


def test_waiting_triggers_follow_the_correction():
    triggers = (Trigger(name="Count", successes=1), Trigger(name="Force", kind="approach"))
    fight = CombatScenario(triggers=triggers)
    roll = fight.roll("attack", SUCCEED, FORCE)
    assert fight.do(Correct(roll, TIE, approach=0)).waiting == []
    assert sorted(fight.do(Correct(roll, SUCCEED, approach=FORCE)).waiting) == ["Count", "Force"]


@pytest.mark.parametrize(("negate", "left"), [(ALL, 0), (1, 1)])
def test_a_negation_takes_its_share_of_the_corrected_successes(negate, left):
    shrug = Trigger(name="Shrug", kind="approach", reaction=Reaction(negate=negate))
    fight = CombatScenario(triggers=(shrug,))
    fight.roll("attack", SUCCEED, who=BO)
    roll = fight.roll("attack", SUCCEED, FORCE)
    fight.do(Spring(fight.now.queue[0].id), Correct(roll, footing="higher", picks=Picks(choice=0)))
    assert fight.troll.successes == 1 + left
    assert fight.do(Correct(roll, FAIL)).troll.successes == 1
