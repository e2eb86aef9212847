import pytest

from atomic_desktop.atlanta.commands.gm_edits import Add, Edit, GiveUp, NextCombat, Remove
from atomic_desktop.atlanta.commands.posting import MarkPosted
from atomic_desktop.atlanta.commands.rolling import (
    Absorb,
    Accept,
    Act,
    Invoke,
    LetOff,
    cheapest_absorption,
)
from atomic_desktop.atlanta.model.character import Stunt
from atomic_desktop.atlanta.model.opponent import Consequence
from atomic_desktop.atlanta.model.roll import Aspect, Picks
from atomic_desktop.atlanta.rules.costs import Payment
from tests.atlanta.scenario import ANN, BO, FAIL, FORCE, IMP, SUCCEED, TIE, TROLL, CombatScenario


def open_roll(fight, who=ANN):
    return fight.now.step_of(who).roll


def test_each_approach_is_used_once_but_any_can_defend():
    fight = CombatScenario()
    fight.roll("attack", FAIL, FORCE)
    fight.roll("defend", TIE, FORCE)
    assert "already used Force" in fight.refused(Act(ANN, TROLL, "attack", FORCE, TIE))
    assert "owes no Defend" in fight.refused(Act(ANN, TROLL, "defend", 0, TIE))


def test_defend_can_be_set_to_spend_and_then_rolls_at_zero():
    fight = CombatScenario(settings={"defend_spends": True}, toughness=9)
    fight.roll("attack", SUCCEED)
    for _ in range(2):
        fight.roll("attack", FAIL)
        assert "Choose an approach" in fight.refused(Act(ANN, TROLL, "defend", None, TIE))
        fight.roll("defend", TIE)
    fight.roll("attack", FAIL)
    assert not fight.ann.approaches_left
    assert open_roll(fight.do(Act(ANN, TROLL, "defend", None, "+1"))).total == 1


def test_an_owed_step_survives_reopening_and_holds_up_one_player():
    fight = CombatScenario()
    fight.roll("attack", FAIL)
    assert "must first Defend" in fight.reopen().refused(Act(ANN, IMP, "attack", 1, TIE))
    fight.roll("attack", SUCCEED, who=BO)
    assert (fight.owed, fight.troll.successes) == ([("defend", 0)], 1)


def test_invokes():
    fight = CombatScenario({"fate_points": 2}, aspects=[Aspect(name="Fog", free_uses=2)])
    fight.do(Act(BO, TROLL, "attack", 0, "-4"), Invoke(BO, Payment(5, free=True)))
    fight.do(Act(ANN, TROLL, "attack", 0, "-4"), Invoke(ANN, Payment(5, free=True)))
    assert "no free uses" in fight.refused(Invoke(ANN, Payment(5, free=True)))
    fight.do(Invoke(ANN, Payment(5)))
    assert open_roll(fight).total == 0
    assert "already been invoked" in fight.refused(Invoke(ANN, Payment(" fog")))
    fight.do(Invoke(ANN, Payment("Stubborn"), reroll=True, dice="+ + 0 0"))
    assert (open_roll(fight).total, fight.ann.fate_points) == (6, 0)
    assert "no fate point" in fight.refused(Invoke(ANN, Payment("Lucky")))
    fight.do(LetOff(ANN))
    assert (fight.ann, fight.aspects) == (CombatScenario({"fate_points": 2}).ann, [("aspect", 1)])


def test_a_boost_helps_the_defend_of_its_own_roll_and_vanishes():
    fight = CombatScenario()
    fight.roll("attack", TIE)
    (boost,) = fight.now.aspects
    fight.do(Act(ANN, TROLL, "defend", 0, FAIL))
    assert "fate point cannot" in fight.refused(Invoke(ANN, Payment(boost)))
    fight.do(Invoke(ANN, Payment(boost, free=True)), Accept(ANN))
    assert not fight.owed and not fight.aspects


def test_stunts_fit_and_run_out():
    stunt = Stunt(name="Slam", bonus=2, actions=("attack",), approaches=(0, 1), uses=1)
    fight = CombatScenario({"stunts": (stunt,)})
    assert "does not fit" in fight.refused(Act(ANN, TROLL, "overcome", 0, TIE, (0,)))
    assert "counts once" in fight.refused(Act(ANN, TROLL, "attack", 0, TIE, (0, 0)))
    fight.roll("attack", TIE, stunts=(0,))
    assert fight.troll.successes == 1
    assert "no uses left" in fight.refused(Act(ANN, TROLL, "attack", 1, TIE, (0,)))


def test_other_consequences():
    fight = CombatScenario(consequence=Consequence(kind="raise", stat="power", amount=2))
    fight.roll("attack", FAIL)
    assert (fight.troll.power, fight.owed, fight.troll.rested().power) == (2, [], 0)
    fight.roll("attack", FAIL, picks=Picks(consequence=Consequence(kind="aspect")))
    (bad,) = fight.now.aspects
    fight.do(Act(ANN, TROLL, "attack", 5, TIE), Invoke(ANN, Payment(bad, free=True)))
    assert (open_roll(fight).total, open_roll(fight).target, fight.aspects) == (0, 4, [("bad", 0)])


@pytest.mark.parametrize(
    ("raises", "targets"), [("defend", [2, 0, 0]), ("next_action", [0, 2, 0]), ("power", [0, 2, 2])]
)
def test_which_target_an_outscaled_failure_raises(raises, targets):
    fight, seen = CombatScenario(settings={"raises": raises}, scale="Godlike"), []
    fight.roll("attack", FAIL)
    for purpose, approach in (("defend", 1), ("overcome", 1), ("overcome", 2)):
        seen.append(open_roll(fight.do(Act(ANN, TROLL, purpose, approach, "+4", extra=5))).target)
        fight.do(Accept(ANN))
    assert seen == targets


def test_removing_a_threat_can_soften_the_defend_that_follows():
    fight = CombatScenario(danger=3)
    fight.roll("overcome", TIE, picks=Picks(threat="Its club", lowers="danger"))
    assert open_roll(fight.do(Act(ANN, TROLL, "defend", 0, TIE))).target == 2


def hit(danger, **troll):
    fight = CombatScenario(danger=danger, **troll)
    fight.roll("attack", FAIL)
    fight.roll("defend", "0")
    return fight


def test_the_player_picks_what_absorbs():
    fight = hit(7)
    assert cheapest_absorption(fight.ann, 7) == (3, (0,))
    assert "1 shift of the hit unabsorbed" in fight.refused(Absorb(ANN, 6))
    assert "6 stress left" in fight.refused(Absorb(ANN, 7))
    assert "already marked" in fight.refused(Absorb(ANN, 0, (0, 0)))
    fight.do(Absorb(ANN, 1, (1,)))
    assert (fight.ann.stress, [c.marked for c in fight.ann.conditions]) == (1, [False, True])


def test_whoever_cannot_absorb_it_all_is_taken_out():
    assert hit(16).owed == [("absorb", 16)]
    fight = hit(17)
    assert fight.ann.taken_out and not fight.owed
    assert "taken out" in fight.refused(Act(ANN, TROLL, "attack", 1, TIE))


def test_the_winning_blow_is_still_defended_and_then_stress_clears():
    fight = hit(5, toughness=1).do(Absorb(ANN, 1, (0,)), Remove(IMP))
    fight.do(Act(ANN, TROLL, "attack", 1, "-1", footing="lower"), Invoke(ANN, Payment("Grit")))
    fight.do(Accept(ANN, Picks(choice=0)))
    assert (fight.now.ending, fight.owed, fight.ann.stress) == ("won", [("defend", 0)], 1)
    fight.roll("defend", "+4")
    fight.do(Absorb(ANN, 1))
    assert fight.ann.stress == 0
    assert "has not been posted" in fight.refused(NextCombat())
    fight.do(MarkPosted(), NextCombat())
    ann = fight.ann
    assert (ann.fate_points, ann.conditions[0].marked, len(ann.approaches_left)) == (2, True, 6)
    assert not fight.now.opponents and not fight.now.ending


def test_a_loss_waits_for_what_is_owed():
    fight = CombatScenario().do(Edit(BO, CombatScenario().now.characters[BO].but(taken_out=True)))
    for _ in range(5):
        fight.roll("advantage", TIE)
    fight.roll("attack", FAIL)
    assert fight.now.ending is None
    fight.roll("defend", TIE)
    assert fight.now.ending == "spent"


def test_a_win_is_checked_first():
    fight = CombatScenario(toughness=6).do(Remove(BO), Remove(IMP))
    for _ in range(6):
        fight.roll("attack", SUCCEED)
    assert fight.now.ending == "won"


def test_giving_up():
    fight = hit(2)
    assert "still waiting" in fight.refused(GiveUp())
    fight.do(Absorb(ANN, 2), GiveUp())
    assert (fight.now.ending, fight.ann.stress) == ("gave_up", 0)
    assert "over" in fight.refused(Act(BO, TROLL, "attack", 0, TIE))
    assert fight.do(GiveUp(False)).ann.stress == 2


def test_excess_successes_are_lost():
    fight = CombatScenario(toughness=1, scale="Mundane")
    fight.roll("attack", SUCCEED, picks=Picks(choice=0))
    assert fight.now.opponents[IMP].successes == 0
    fight.do(Edit(TROLL, fight.troll.but(toughness=2)))
    assert (fight.troll.status, fight.troll.successes) == ("fighting", 1)


def test_copies_number_themselves():
    fight = CombatScenario()
    fight.do(Add(fight.troll), Add(fight.troll))
    assert [each.name for each in fight.now.opponents.values()][2:] == ["Troll 2", "Troll 3"]
