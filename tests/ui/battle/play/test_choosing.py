"""Choosing several targets, and choosing from the order."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from atomic_desktop.core.dice import Dice
from tests.atomic.scenario import Scenario, effect, power
from tests.ui.battle.play.driver import card, press_row, ticks

D6 = Dice.parse("1d6")


def three_foes(*effects):
    table = Scenario()
    table.pc("Hero", (2, 2), powers=(power(*effects),))
    foes = [table.npc(f"Foe {n}", space) for n, space in enumerate(((5, 2), (6, 2), (5, 5)), 1)]
    table.start()
    return table, foes


def wounds(at, tokens):
    return [100 - at.encounter.tokens[each].hp for each in tokens]


def test_one_that_the_pointer_passed_over_is_no_target(gm):
    table, foes = three_foes(effect("damage", dice=D6, count=3))
    at = gm(table.state)
    at.key("2")
    at.click((5, 2))
    at.hover((5, 5))
    at.hover((7, 7))
    at.dice(15, 4)
    at.push("Roll (Enter)")
    assert wounds(at, foes) == [4, 0, 0]


def test_backspace_takes_a_target_back(gm):
    table, foes = three_foes(effect("damage", dice=D6, count=3))
    at = gm(table.state)
    at.key("2")
    at.click((5, 2))
    at.click((5, 5))
    at.key("Backspace")
    at.click((6, 2))
    at.dice(15, 4)
    at.key("Return")
    assert wounds(at, foes) == [4, 4, 0]


def test_the_card_turns_to_each_one_in_an_area_and_names_allies(gm):
    table, foes = three_foes(effect("damage", "area", dice=D6, count=5))
    at = gm(table.state)
    at.key("2")
    at.hover((4, 2))
    assert card(at).allies.text() == "Own side caught: Hero"
    assert card(at).targets.currentText() == "2 of 3: Foe 1"
    for key in ("Down", "Right"):
        at.key(key)
    assert card(at).targets.currentText() == "3 of 3: Foe 2"
    assert ticks(at) == ["Cover: behind Foe 1"]
    at.key("Down")
    at.key("Space")
    at.dice(10, 4)
    at.key("Return")
    assert wounds(at, foes) == [4, 4, 0]


def test_a_row_of_the_order_is_a_target(gm):
    table, foes = three_foes(effect("damage", dice=D6))
    at = gm(table.state)
    at.key("2")
    order = at.workspace.play.order.list
    QTest.mouseMove(order.viewport(), order.box(2).center())
    QTest.mouseMove(order.viewport(), order.box(3).center())
    assert card(at).title.text() == "Power → Foe 3"
    at.dice(15, 4)
    press_row(at, 3)
    assert wounds(at, foes) == [0, 0, 4]


def test_a_powers_own_step_and_bonus_do_not_make_its_user_a_target(gm):
    step, keen = effect("move_ally", "self", amount=3), effect("attack", "self", amount=2)
    table, _ = three_foes(step, keen, effect("damage", dice=D6))
    at = gm(table.state)
    at.key("2")
    at.hover((4, 4))
    assert not at.workspace.play.card.isVisible()
    at.click((4, 4))
    at.hover((5, 5))
    boxes = [box.text() for box in card(at).findChildren(QCheckBox) if box.isVisible()]
    assert (card(at).title.text(), boxes) == ("Power → Foe 3", ["Power"])


def test_why_a_power_cannot_be_used_is_said_before_it_is_aimed(gm):
    table, _ = three_foes(effect("damage", dice=D6))
    at = gm(table.state)
    at.key("C")
    at.key("2")
    assert at.workspace.play.bar.hint.text() == "Hero has used this turn’s Action"


def test_a_power_with_two_choices_says_what_each_is_for_and_how_long_it_lasts(gm):
    table, _ = three_foes(effect("damage", dice=D6), effect("bonus_hp", amount=5, rounds=2))
    at = gm(table.state)
    hint = at.workspace.play.bar.hint
    at.key("2")
    at.hover((5, 2))
    assert (hint.text()[:11], card(at).go.text()) == ("1d6 damage:", "Next (Enter)")
    at.click((5, 2))
    at.hover((2, 2))
    assert (hint.text()[:11], card(at).go.text()) == ("Bonus HP 5:", "Roll (Enter)")
    assert card(at).effects.text() == "Bonus HP 5 for 2 rounds"
