"""No key spends what the GM did not mean it to, and none does nothing in silence."""

import pytest
from PySide6.QtGui import QAction

from atomic_desktop.atomic.model.powers import Specialty
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.ui.battle.play.driver import attack, hp, lines, said


def one_of_two(gm, **settings):
    table = Scenario(**settings)
    two = Specialty(maneuver="head_games", creatures=1)
    table.pc("Hero", (2, 2), specialties=(two,), powers=(power(effect("damage", dice="9")),))
    table.npc("First", (3, 2), defense=15)
    table.npc("Second", (3, 3))
    table.start()
    at = gm(table.state)
    at.key("G")
    at.click((3, 2))
    return at


def affected(at):
    return [token.name for token in at.encounter.tokens.values() if token.effects]


@pytest.mark.parametrize(("key", "hit"), [("C", True), ("F", False), ("R", True)])
def test_a_dice_key_rolls_for_the_targets_chosen_so_far(gm, key, hit):
    at = one_of_two(gm, typed_sides=("Party",))
    at.dice(18)
    at.key(key)
    assert "Head Games" in at.workspace.undo.text()
    assert affected(at) == (["First"] if hit else [])


def test_a_number_is_the_roll_and_not_another_power(gm):
    at = one_of_two(gm, typed_sides=("Party",))
    at.key("2")
    at.type("0")
    assert affected(at) == ["First"] and hp(at, 2) == 100


@pytest.mark.parametrize("key", "CR")
def test_with_the_apps_dice_they_spend_nothing_and_say_so(gm, key):
    at = one_of_two(gm)
    before = at.encounter
    at.key(key)
    assert at.encounter is before and "You are aiming Head Games" in said(at)
    at.key("Esc")
    at.key(key)
    assert affected(at) == ["Hero"]


@pytest.mark.parametrize("key", ["E", "D", "R", "]", "Ctrl+D"])
def test_nothing_else_happens_while_amending(gm, key):
    at = gm(duel()[0].state)
    attack(at, 9)
    at.key("E")
    before = at.encounter
    at.key("A")
    at.key(key)
    assert at.encounter is before and "You are amending" in said(at)


def test_c_while_amending_makes_it_a_natural_20(gm):
    at = gm(duel()[0].state)
    attack(at, 9)
    for key in ("A", "C", "Return"):
        at.key(key)
    assert any("Critical" in line for line in lines(at)) and affected(at) == []


@pytest.mark.parametrize("key", ["Del", "Ctrl+D", "L", "H", "E"])
def test_no_key_throws_away_a_roll_that_waits_for_its_push(gm, key):
    table, _, foe = duel()
    at = gm(table.state)
    at.context.select([foe])
    attack(at, 15, key="K")
    question = at.session.question
    at.key(key)
    assert question and at.session.question is question
    assert "Answer the question on the map first" in said(at)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("B", "A battle is already running"),
        ("I", "Nobody is delaying"),
        ("Z", "a PC who is down"),
        ("O", "no refusal to override"),
        ("7", "Hero has no Power on 7"),
        ("Alt+2", "Hero has no item on Alt+2"),
        ("Del", "needs a selected token"),
        ("Ctrl+Z", "“Undo” has nothing to work on"),
        ("1 Return", "Nothing is chosen yet"),
        ("Ctrl+1 K", "That key is for Play"),
    ],
)
def test_a_key_that_cannot_act_says_why(gm, keys, reason):
    at = gm(duel()[0].state)
    for key in keys.split():
        at.key(key)
    assert reason in said(at)


@pytest.mark.parametrize("mode", ["play", "build"])
def test_every_disabled_command_answers_its_key(gm, mode):
    at = gm(Scenario().state, mode=mode)
    actions = at.workspace.findChildren(QAction)
    live = [keys for each in actions if each.isEnabled() for keys in each.shortcuts()]
    dead = [keys for each in actions for keys in each.shortcuts() if keys not in live]
    assert len(dead) > 20
    for keys in dead:
        at.session.prompted.emit()
        assert not said(at)
        at.key(keys.toString())
        assert said(at), keys.toString()
