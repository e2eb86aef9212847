"""What an outscaled failure and a rise in Toughness do, and do again after a correction."""

from itertools import permutations

import pytest

from atomic_desktop.atlanta.commands.corrections import Correct
from atomic_desktop.atlanta.commands.rolling import Act, LetOff
from atomic_desktop.atlanta.commands.triggers import Spring
from atomic_desktop.atlanta.model.opponent import ALL, Consequence, Reaction, Trigger
from atomic_desktop.atlanta.model.roll import Picks
from atomic_desktop.atlanta.text.post import post_text
from tests.atlanta.scenario import ANN, BO, FAIL, STYLE, SUCCEED, TIE, TROLL, CombatScenario

DEFEND, ASPECT = Consequence(), Consequence(kind="aspect")
RISE, TOUGHER = Consequence(kind="raise"), Consequence(kind="raise", stat="toughness")


def table(fight):
    return fight.ann, fight.troll, fight.aspects, fight.owed


@pytest.mark.parametrize("action", ["attack", "overcome"])
@pytest.mark.parametrize(("preset", "once"), [(ASPECT, None), (RISE, None), (DEFEND, ASPECT)])
def test_with_no_defend_the_plus_2_goes_to_the_next_action(action, preset, once):
    fight = CombatScenario(scale="Godlike", consequence=preset)
    fight.roll(action, FAIL, picks=Picks(consequence=once))
    assert "next action has +2" in post_text(fight.reopen().now)
    fight.do(Act(ANN, TROLL, "attack", 1, TIE))
    assert (fight.now.step_of(ANN).roll.target, fight.ann.setback) == (2, 0)


def test_a_defend_put_in_the_place_of_an_aspect_takes_the_plus_2():
    fight = CombatScenario(scale="Godlike", consequence=ASPECT)
    fight.roll("attack", FAIL, picks=Picks(consequence=DEFEND))
    assert (fight.owed, fight.ann.setback) == ([("defend", 2)], 0)


@pytest.mark.parametrize("consequence", [DEFEND, ASPECT, RISE, TOUGHER])
@pytest.mark.parametrize("scale", ["Godlike", "Mundane"])
def test_a_correction_gives_what_the_right_roll_would_have(consequence, scale):
    def played(dice):
        fight = CombatScenario(scale=scale, consequence=consequence, toughness=1)
        return fight, fight.roll("attack", dice, picks=Picks(choice=0))

    for wrong, right in permutations((FAIL, TIE, SUCCEED, STYLE), 2):
        fight, roll = played(wrong)
        fight.do(Correct(roll, right, picks=Picks(choice=0)))
        assert table(fight) == table(played(right)[0]), (wrong, right)


@pytest.mark.parametrize(("first", "then"), list(permutations((DEFEND, ASPECT, RISE), 2)))
def test_a_correction_can_change_the_consequences(first, then):
    fixed, right = (CombatScenario(scale="Godlike", consequence=first) for _ in range(2))
    fixed.do(Correct(fixed.roll("attack", TIE), FAIL, picks=Picks(consequence=then)))
    right.roll("attack", FAIL, picks=Picks(consequence=then))
    assert table(fixed) == table(right)


def test_a_plus_2_that_is_corrected_away_leaves_the_open_roll_and_does_not_come_back():
    fight = CombatScenario(scale="Godlike", consequence=ASPECT)
    failed = fight.roll("attack", FAIL)
    fight.do(Act(ANN, TROLL, "attack", 1, TIE), Correct(failed, TIE))
    assert fight.now.step_of(ANN).roll.target == 0
    assert fight.do(LetOff(ANN)).ann.setback == 0


def test_the_roll_that_eliminates_is_not_undone_by_its_own_consequences():
    fight = CombatScenario(scale="Godlike", consequence=TOUGHER, toughness=1)
    fight.roll("attack", SUCCEED, picks=Picks(choice=0))
    assert fight.troll.status == "eliminated"


def overrun(**reaction):
    """Two rolls of 2 successes against Toughness 3, and a trigger that then adds 1 to it."""
    meaner = Trigger(name="Meaner", successes=3, reaction=Reaction(stat="toughness", **reaction))
    fight = CombatScenario(scale="Mundane", triggers=(meaner,))
    rolls = [fight.roll("attack", SUCCEED, who=who, picks=Picks(choice=0)) for who in (BO, ANN)]
    return fight.do(Spring(fight.now.queue[0].id)).reopen(), rolls


@pytest.mark.parametrize("corrected", [0, 1])
def test_successes_beyond_toughness_do_not_count_once_it_rises(corrected):
    fight, rolls = overrun()
    assert (fight.troll.successes, fight.troll.toughness, fight.troll.fighting) == (3, 4, True)
    for choice in (1, 0):
        fight.do(Correct(rolls[corrected], picks=Picks(choice=choice)))
        assert fight.troll.successes == 3
    assert fight.do(Correct(rolls[corrected], FAIL)).troll.successes == 2


def test_a_success_that_was_lost_as_excess_is_not_negated_again():
    fight, _ = overrun(negate=ALL, unless="power")
    fight.roll("resist", FAIL)
    assert fight.troll.successes == 2
