import pytest

from atomic_desktop.atlanta.commands.gm_edits import Remove
from atomic_desktop.atlanta.commands.triggers import Dismiss, Fire, Spring
from atomic_desktop.atlanta.model.opponent import ALL, Reaction, Trigger
from atomic_desktop.atlanta.model.roll import Picks
from tests.atlanta.scenario import (
    ANN,
    BO,
    FAIL,
    FORCE,
    IMP,
    INTELLECT,
    SUCCEED,
    TIE,
    TROLL,
    CombatScenario,
)

TWO = {"footing": "higher", "picks": Picks(choice=0)}


def spring(fight, **changes):
    return fight.do(Spring(fight.now.queue[0].id, **changes))


def shrug(**reaction):
    return (Trigger(name="Shrug", kind="approach", reaction=Reaction(**reaction)),)


def test_a_success_trigger_fires_once_even_when_jumped():
    run = Trigger(name="Run", successes=1, reaction=Reaction(leaves="fled", aspect="Smoke"))
    fight = CombatScenario(toughness=5, triggers=(run,))
    fight.roll("attack", SUCCEED, **TWO)
    fight.roll("attack", SUCCEED)
    assert fight.waiting == ["Run"]
    assert (spring(fight).troll.status, fight.aspects) == ("fled", [("bad", 1)])
    fight.roll("attack", SUCCEED, at=IMP)
    assert fight.now.ending == "won"


def test_an_opponent_stands_while_its_trigger_waits():
    fight = CombatScenario(toughness=1, triggers=shrug(negate=ALL))
    fight.roll("attack", SUCCEED, FORCE)
    assert fight.troll.fighting
    assert fight.do(Dismiss(fight.now.queue[0].id)).troll.status == "eliminated"


@pytest.mark.parametrize(("negate", "left"), [(1, 2), (ALL, 1)])
def test_only_the_successes_just_won_are_negated(negate, left):
    fight = CombatScenario(toughness=9, triggers=shrug(negate=negate))
    fight.roll("attack", SUCCEED, FORCE, **TWO)
    fight.roll("attack", SUCCEED, who=BO)
    assert spring(fight).troll.successes == left


@pytest.mark.parametrize(("dice", "status"), [(FAIL, "fighting"), (TIE, "eliminated")])
def test_negation_unless_the_player_passes_a_roll(dice, status):
    fight = CombatScenario(toughness=1, triggers=shrug(negate=ALL, unless="power"))
    fight.roll("attack", SUCCEED, FORCE)
    assert spring(fight).reopen().troll.fighting
    fight.roll("resist", dice, FORCE)
    assert (fight.troll.status, fight.waiting, fight.owed) == (status, [], [])


def test_action_with_approach():
    back = Trigger(
        name="Back",
        kind="approach",
        approach="intellect",
        action="attack",
        reaction=Reaction(face=True),
    )
    fight = CombatScenario(triggers=(back,))
    fight.roll("advantage", SUCCEED, INTELLECT, who=BO)
    fight.roll("attack", SUCCEED, INTELLECT, who=ANN)
    assert fight.waiting == ["Back"]
    assert spring(fight).now.step_of(ANN).kind == "defend"


def test_a_fiction_trigger_waits_for_the_gm_who_can_change_it():
    fire = Trigger(name="Fed", kind="fiction", reaction=Reaction(stat="danger", face=True))
    fight = CombatScenario(triggers=(fire,)).do(Fire(TROLL, 0))
    assert "needs a player" in fight.refused(Spring(fight.now.queue[0].id))
    spring(fight, reaction=Reaction(stat="danger", amount=3))
    assert (fight.troll.danger, fight.troll.triggers) == (3, (fire,))


def test_a_loss_waits_for_the_queue():
    fight = CombatScenario(triggers=shrug()).do(Remove(BO))
    for _ in range(6):
        fight.roll("advantage", TIE)
    assert fight.now.ending is None
    assert spring(fight).now.ending == "spent"
