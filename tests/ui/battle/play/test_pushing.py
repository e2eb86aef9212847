import pytest
from PySide6.QtCore import Qt

from atomic_desktop.atomic.commands.movement import SetAltitude
from atomic_desktop.board.model.board import Board
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.board.maps import drawn
from tests.ui.battle.play.driver import lines, press_row, prompt

WINGS = {"move_types": ("walk", "fly")}


def knocked(gm, table, space):
    at = gm(table.state)
    at.key("K")
    at.dice(15)
    at.click(space)
    return at


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_flier_pushes_a_flier_up(gm, by_keys):
    table, _, foe = duel(level=9, **WINGS, foe=WINGS)
    at = knocked(gm, table, (3, 2))
    if by_keys:
        for key in "[", "]", "]", "]", "]", "[", "Return":
            at.key(key)
    else:
        at.push("Up 2")
    assert (at.encounter.tokens[foe].space, at.encounter.tokens[foe].altitude) == ((3, 2), 2)
    assert "Foe is pushed 2 Spaces" in lines(at)


def test_a_push_that_can_go_nowhere_says_why_and_shift_overrides_it(gm):
    table = Scenario(drawn(".....", walls=[(2, 0, 2, 1, "low")]))
    table.pc("Hero", (0, 0))
    foe = table.npc("Foe", (1, 0))
    table.start()
    at = knocked(gm, table, (1, 0))
    assert "Foe cannot be pushed: a low wall" in prompt(at)
    at.click((2, 0))
    assert at.session.question, "a plain click must not lose the hit"
    at.click((2, 0), Qt.KeyboardModifier.ShiftModifier)
    assert at.encounter.tokens[foe].space == (2, 0)
    assert at.encounter.log[-3].kind == "override"


@pytest.mark.parametrize("kind", ["teleport_ally", "move_ally"])
def test_an_ally_is_sent_far_across_a_huge_map(gm, kind):
    table = Scenario(Board(width=500, height=500))
    table.pc("Hero", (2, 2), powers=[power(effect(kind, amount=500))])
    ally = table.pc("Ally", (3, 2))
    table.start()
    at = gm(table.state)
    at.key("2")
    press_row(at, 1)
    at.click((300, 400))
    assert at.encounter.tokens[ally].space == pytest.approx((300, 400), abs=1), "to a pixel"


def test_clicks_take_turns_between_two_in_one_space_and_a_drag_takes_the_selected(gm):
    table = Scenario()
    bat = table.npc("Bat", (3, 3), **WINGS)
    table.do(SetAltitude(bat, 2))
    hero = table.pc("Hero", (3, 3))
    at = gm(table.state)
    for token in bat, hero, bat, hero:
        at.click((3, 3))
        assert at.context.selection == (token,)
    at.drag((3, 3), (5, 3))
    assert [at.encounter.tokens[each].space for each in (bat, hero)] == [(3, 3), (5, 3)]
