"""A, once the turn has ended and when there is nothing to amend."""

from PySide6.QtWidgets import QLineEdit

from atomic_desktop.atomic.commands.gm_edits import SetSide
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.ui.battle.play.driver import attack, card, hp, prompt, said, tick

BLEED = power(effect("damage", dice="1d6", rounds=2, count=2))


def enter(at, number):
    """Each key goes to wherever the focus is by then."""
    for key in (*number, "Return"):
        at.key(key)


def with_advantage(at):
    at.key("A")
    at.push("More")
    tick(at, "Tactical Advantage")


def test_a_miss_is_amended_after_the_turn_has_ended_as_one_step(gm):
    table, _, foe = duel()
    at = gm(table.state)
    attack(at, 9)
    at.key("E")
    ended = at.encounter
    with_advantage(at)
    assert "Then again: End Hero’s turn" in said(at)
    at.dice(4)
    at.key("Return")
    assert hp(at, foe) == 96 and at.encounter.acting.id == foe
    assert at.context.encounter is at.encounter
    at.key("Ctrl+Z")
    assert at.encounter is ended


def test_it_comes_out_as_if_it_had_been_played_so(gm):
    def played(*faces):
        table, hero, foe = duel()
        table.give(foe, "damage", hero, dice="1d6", rounds=3)
        table.give(hero, "damage", foe, dice="1d8", rounds=3)
        at = gm(table.state)
        attack(at, *faces)
        at.dice(5)
        at.key("E")
        at.key("Right")
        assert hp(at, hero) < 100 or hp(at, foe) <= 95
        return at

    right = played(15, 4).encounter
    at = played(9)
    at.key("A")
    at.dice(4)
    enter(at, "15")
    assert at.encounter == right


def test_a_tick_keeps_its_die_when_another_target_is_now_hit(gm):
    table = Scenario(typed_sides=("Party",))
    table.pc("Hero", (2, 2), powers=(BLEED,))
    hard, easy = table.npc("Hard", (3, 2), defense=15), table.npc("Easy", (3, 3))
    table.start(1, easy, hard)
    at = gm(table.state)
    at.key("2")
    at.click((3, 2))
    at.click((3, 3))
    enter(at, "12")
    while at.session.question:
        enter(at, "2")
    at.key("E")
    while at.session.question:
        enter(at, "6")
    was = hp(at, easy)
    assert was < 100 and hp(at, hard) == 100
    at.key("A")
    enter(at, "16")
    while at.session.question:
        assert "Easy" not in prompt(at)
        enter(at, "1")
    assert hp(at, easy) == was and at.encounter.tokens[hard].effects


def test_whoever_the_amended_hit_drops_loses_the_turn_that_had_begun(gm):
    table = Scenario()
    table.pc("Hero", (2, 2))
    table.npc("Weak", (3, 2), full_hp=2)
    other = table.npc("Other", (8, 8))
    table.start()
    at = gm(table.state)
    attack(at, 9)
    at.key("E")
    at.key("E")
    twice = at.encounter
    at.key("A")
    at.dice(4)
    enter(at, "15")
    assert at.encounter is twice
    assert prompt(at) == (
        "“End Weak’s turn” could not follow that: it would be Other’s turn. Undo it first"
    )
    for key in ("Esc", "Esc", "Ctrl+Z", "A"):
        at.key(key)
    at.dice(4)
    enter(at, "15")
    assert at.encounter.acting.id == other


def test_an_amended_action_can_be_amended_again(gm):
    table, _, foe = duel()
    at = gm(table.state)
    attack(at, 15, 4)
    at.key("E")
    for face, left in (("2", 100), ("15", 97)):
        at.key("A")
        at.session.random.faces[:] = [3]
        enter(at, face)
        assert hp(at, foe) == left and at.encounter.acting.id == foe


def test_it_says_why_there_is_nothing_to_amend(gm):
    table, _, foe = duel()
    at = gm(table.state)
    at.key("A")
    assert "No action has been aimed or rolled" in said(at)
    attack(at, 9)
    at.session.perform(SetSide((foe,), "Rebels"))
    at.key("A")
    assert "came after “Hero’s Basic Attack”" in said(at)


def test_the_area_stays_while_the_pointer_goes_to_the_damage(gm):
    table, _, foe = duel(powers=(power(effect("damage", "area", count=1, dice="2d6")),))
    at = gm(table.state)
    attack(at, 15, 2, 2, key="2")
    at.key("A")
    place = card(at).geometry()
    for space in ((4, 2), (6, 3), (2, 2)):
        at.hover(space)
        assert card(at).geometry() == place
    damage = card(at).findChildren(QLineEdit)[-1]
    damage.setFocus()
    damage.selectAll()
    enter(at, "11")
    assert hp(at, foe) == 89


def test_the_target_stays_while_the_pointer_crosses_another(gm):
    at = gm(duel()[0].state)
    attack(at, 15, 4)
    at.key("A")
    at.hover((2, 2))
    assert card(at).title.text() == "Basic Attack → Foe"
