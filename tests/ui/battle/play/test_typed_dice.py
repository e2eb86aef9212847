from PySide6.QtTest import QTest

from tests.atomic.scenario import Scenario, duel
from tests.ui.battle.play.driver import dialog, lines, prompt
from tests.ui.driver import LEFT, PLAIN


def typed_duel(gm):
    table, _, foe = duel(attack=7, damage=3, level=5, settings={"typed_sides": ("Party",)})
    at = gm(table.state)
    at.key("1")
    at.click((3, 2))
    return at, foe, at.workspace.play.prompt


def test_the_field_says_what_it_expects_and_refuses_the_impossible(gm):
    at, foe, bar = typed_duel(gm)
    assert bar.detail.text() == (
        "90% to succeed. Type what 1d20 shows. The app adds +7.\n"
        "The damage, 2d6, can follow after a space."
    )
    at.type("21")
    assert bar.detail.text() == "1d20 can be 1 to 20, not 21"
    at.type("3")
    assert prompt(at) == "A hit, with 10. Hero: Basic Attack damage"
    at.type("6 2")
    assert at.encounter.tokens[foe].hp == 89 and at.canvas.hasFocus()


def test_totals_as_the_player_calls_them(gm):
    at, foe, bar = typed_duel(gm)
    at.key("T")
    assert "Type the total, 1d20 +7. The app adds nothing." in bar.detail.text()
    at.type("10")
    at.type("11")
    assert at.encounter.tokens[foe].hp == 89


def test_keys_for_a_natural_20_and_1_and_for_the_apps_dice(gm):
    at, foe, _ = typed_duel(gm)
    at.key("C")
    assert at.encounter.tokens[foe].hp == 85
    for key, faces, hp in (("F", (), 100), ("R", (2,), 100)):
        at.key("Ctrl+Z")
        at.key("1")
        at.click((3, 2))
        at.dice(*faces)
        at.key(key)
        assert at.encounter.tokens[foe].hp == hp and lines(at)[-1] == "Hero misses Foe"


def test_escape_drops_a_half_made_attack(gm):
    at, _, _ = typed_duel(gm)
    before = at.encounter
    at.type("15")
    at.key("Esc")
    assert prompt(at) is None and at.encounter is before and at.canvas.hasFocus()


def test_one_roll_can_go_the_other_way(gm):
    table, _, foe = duel()
    at = gm(table.state)
    at.key("T")
    at.key("1")
    at.click((3, 2))
    at.type("15")
    at.type("4")
    assert at.encounter.tokens[foe].hp == 96 and not at.session.other_dice


def test_reaction_is_typed_in_one_list_in_any_order(gm):
    table = Scenario()
    a, b, foe = table.pc("A", (1, 1)), table.pc("B", (1, 3)), table.npc("Foe", (5, 5))
    at = gm(table.state)
    menu = at.workspace.play.dice.menu()
    menu.popup(at.canvas.pos())
    (party,) = [each for each in menu.actions() if each.text() == "The table rolls for Party"]
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(party).center())
    assert at.workspace.play.dice.text() == "Dice: Party typed"
    at.push("Roll Reaction")
    form = dialog(at)
    form.fields[f"reaction:{b}"][1].setFocus()
    at.type("17")
    at.type("40")
    assert form.fault.text() == "A: 1d20 can be 1 to 20, not 40"
    at.dice(9)
    at.type("4")
    assert [place.token for place in at.encounter.battle.order] == [b, foe, a]


def test_a_kind_of_damage_after_a_number_is_text_and_not_a_key(gm):
    at, foe, _ = typed_duel(gm)
    at.type("15")
    at.type("8 fire")
    assert at.encounter.tokens[foe].hp == 89
