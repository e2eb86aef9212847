"""A usual turn with real dice: a drag, a key, one typed line and E."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.atomic.scenario import Scenario, effect, power
from tests.ui.battle.play.driver import card, hp, lines, prompt, said, tick, ticks

FOE = (5, 2)
FLAME = power(effect("damage", dice="2d6"), effect("damage", dice="1d6+1"), name="Flame")
DRAIN = power(effect("damage", dice="1d6"), effect("healing", "self", dice="1d6"), name="Drain")


def table_with(gm, start=(4, 2), typed=("Party",)):
    table = Scenario(typed_sides=typed)
    table.pc("Hero", start, attack=7, damage=3, level=5, powers=(FLAME, DRAIN))
    table.npc("Foe", FOE, defense=15)
    table.pc("Ally", (6, 2))
    table.start()
    at = gm(table.state)
    at.canvas.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    return at


def key_at(at, space, key):
    at.hover(space)
    at.key(key)


def line(at, text):
    """Each key goes wherever the focus is by then."""
    for letter in text:
        at.key({" ": "Space"}.get(letter, letter))
    at.key("Return")


def test_a_usual_turn_takes_four_gestures(gm):
    at = table_with(gm, start=(1, 2))
    gestures = [
        lambda: at.drag((1, 2), (3, 2), (4, 2)),
        lambda: key_at(at, FOE, "1"),
        lambda: line(at, "17 9"),
        lambda: at.key("E"),
    ]
    for gesture in gestures:
        gesture()
    assert lines(at)[-3:] == [
        "Hero moves 3 Spaces", "Hero hits Foe", "Foe takes 12 damage from Basic Attack",
    ]  # fmt: skip
    assert at.encounter.acting.name == "Foe" and prompt(at) is None


@pytest.mark.parametrize(
    ("key", "typed", "damage", "note"),
    [
        ("1", "17 4 5", 12, ""),
        ("1", "17, 9", 12, ""),
        ("1", "17+7 9+3", 12, ""),
        ("1", "2 9", 0, "A miss, so “9” was not needed"),
        ("1", "20 4 5", 15, "A Critical does the most damage, so “4 5” was not used"),
        ("2", "17 9 3", 16, ""),
        ("2", "17 4 5 3", 16, ""),
        ("2", "17; 4; 5", 13, ""),
    ],
)
def test_one_line_answers_the_attack_and_its_damage(gm, key, typed, damage, note):
    at = table_with(gm)
    before = at.encounter
    key_at(at, FOE, key)
    line(at, typed)
    assert hp(at, 2) == 100 - damage and prompt(at) is None and said(at) == note
    at.key("Ctrl+Z")
    assert at.encounter is before


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("1", "17 13", "The damage: 2d6 can be 2 to 12, not 13"),
        ("1", "17 7 1", "A d6 gives 1 to 6, not 7"),
        ("1", "17 1 2 3", "That is 3 dice"),
        ("1", "21 9", "1d20 can be 1 to 20, not 21"),
        ("1", "2 9 q", "“q” is not a number"),
        ("2", "17 4 5", "could be read in two ways"),
        ("2", "17 9 7", "2d6, then 1d6, which cannot give “9 7”"),
        ("K", "17 9", "That is 2 dice, and the roll is 1d20"),
    ],
)
def test_a_line_that_is_not_plain_is_refused_whole(gm, key, typed, cause):
    at = table_with(gm)
    before = at.encounter
    key_at(at, FOE, key)
    line(at, typed)
    assert cause in said(at)
    assert at.encounter is before and at.session.pending.answers == {}


def test_totals_follow_the_tables_setting(gm):
    at = table_with(gm)
    key_at(at, FOE, "2")
    at.key("Return")
    at.key("T")
    line(at, "24 12 7")
    assert hp(at, 2) == 81


def test_a_roll_that_is_left_out_is_asked_for(gm):
    at = table_with(gm)
    key_at(at, FOE, "2")
    line(at, "17 9")
    line(at, "3")
    assert hp(at, 2) == 84


def test_the_damage_of_a_miss_never_answers_another_roll(gm):
    at = table_with(gm)
    key_at(at, FOE, "3")
    line(at, "2 5")
    assert prompt(at) == "Hero: Drain healing"


@pytest.mark.parametrize(
    ("typed", "space"), [((), FOE), (("Party",), (4, 2)), (("Party",), (6, 2))]
)
def test_with_the_apps_dice_or_no_target_a_key_only_aims(gm, typed, space):
    at = table_with(gm, typed=typed)
    before = at.encounter
    key_at(at, space, "1")
    at.key("2")
    assert at.encounter is before and prompt(at) is None
    assert at.canvas.tool.preview.name == "Flame"


def test_a_key_that_is_held_down_types_no_roll(gm):
    at = table_with(gm)
    key_at(at, FOE, "1")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1", True)
    QApplication.sendEvent(at.canvas, held)
    assert prompt(at) is None


def test_the_card_and_its_ticks_stay_within_reach(gm):
    at = table_with(gm)
    key_at(at, FOE, "1")
    assert card(at).chance.text() == "75%" and "17 9" in at.workspace.play.bar.hint.text()
    tick(at, ticks(at)[0])
    assert card(at).chance.text() == "65%"
    line(at, "7 9")
    assert lines(at)[-1] == "Hero misses Foe"
