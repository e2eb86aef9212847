from itertools import product

import pytest
from PySide6.QtTest import QTest

from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.dice import Dice
from atomic_desktop.render.paint.screen_marks import tag_box
from atomic_desktop.ui.battle.canvas import overlays
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.ui.battle.play.driver import card, dialog, lines, prompt, tick, ticks
from tests.ui.driver import RIGHT

D6 = Dice.parse("1d6")


def behind_half_a_wall():
    table = Scenario(Board(width=16, height=12, walls=Walls([Wall(4, 0, 4, 3.5)])))
    table.pc("Hero", (1, 3), attack=4, damage=2, basic_range=8)
    foe = table.npc("Foe", (7, 3), defense=14, full_hp=5)
    table.start()
    return table, foe


def test_hover_shows_the_lines_and_the_odds_and_a_click_resolves(gm):
    table, foe = behind_half_a_wall()
    at = gm(table.state)
    at.key("1")
    at.hover((7, 3))
    (strike,) = at.canvas.tool.preview.strikes
    assert sorted(line.impeded for line in strike.sight.lines) == [False, True]
    assert (card(at).chance.text(), card(at).needs.text()) == ("50%", "to hit, on 11 or more")
    assert card(at).outlook.text().replace("\xa0", " ") == "2.3 damage on average · 28% to drop"
    assert ticks(at) == ["Cover: one line impeded"]
    at.dice(11, 3)
    at.click((7, 3))
    assert at.encounter.tokens[foe].hp == 0
    assert lines(at)[-4:-1] == [
        "Hero hits Foe",
        "Foe takes 5 damage from Basic Attack",
        "Foe is out",
    ]
    assert at.workspace.play.bar.action.text() == "○ Action"
    assert not at.workspace.play.card.isVisible()


def test_the_card_stays_for_the_mouse_and_its_ticks_count(gm):
    table, foe = behind_half_a_wall()
    at = gm(table.state)
    at.key("1")
    at.hover((7, 3))
    at.hover((9, 6))
    tick(at, "Cover: one line impeded")
    at.push("More")
    tick(at, "Tactical Advantage")
    assert card(at).chance.text() == "60%"
    at.dice(9, 1)
    at.push("Roll (Enter)")
    assert at.encounter.tokens[foe].hp == 2


def test_an_attack_by_keys_alone(gm):
    table, foe = behind_half_a_wall()
    at = gm(table.state)
    for key in ("1", "Right", "Down", "Space"):
        at.key(key)
    assert card(at).chance.text() == "55%"
    for key in ("Down", "Space", "Up", "Up"):
        at.key(key)
    at.dice(10, 1)
    at.key("Return")
    assert at.encounter.tokens[foe].hp == 2
    assert at.canvas.hasFocus()


def test_a_gm_modifier(gm):
    table, _ = behind_half_a_wall()
    at = gm(table.state)
    at.key("1")
    at.hover((7, 3))
    at.push("More")
    combo = card(at)._gm["gm_attack"]
    combo.setFocus()
    at.key("Right")
    at.key("Right")
    assert (combo.currentText(), card(at).chance.text()) == ("Attack: GM’s Major bonus", "60%")


def test_a_second_attack_is_refused_and_escape_leaves_all_as_it_was(gm):
    table, _, _ = duel()
    at = gm(table.state)
    at.dice(1)
    at.key("1")
    at.click((3, 2))
    spent = at.encounter
    assert not at.button("Basic Attack").usable
    at.push("Basic Attack")
    at.click((3, 2))
    assert prompt(at) == "Hero has used this turn’s Action"
    at.key("Esc")
    at.key("Esc")
    assert at.encounter is spent and at.canvas.tool is at.workspace.play.mover


def test_an_area_shows_whom_it_catches_before_the_click(gm):
    table = Scenario()
    blast = power(effect("damage", "area", count=3, dice=D6), name="Blast", at_will=False)
    hero = table.pc("Hero", (2, 2), powers=(blast,))
    caught = [table.pc("Friend", (7, 5)), table.npc("Foe", (9, 6))]
    spared = table.npc("Far", (11, 6))
    table.start()
    at = gm(table.state)
    at.key("2")
    at.hover((8, 5))
    at.click((8, 5), button=RIGHT)
    at.hover((12, 9))
    preview = at.canvas.tool.preview
    assert len(preview.spaces) == 9 and [s.target.id for s in preview.strikes] == caught
    at.dice(15, 4)
    at.key("Return")
    assert [at.encounter.tokens[each].hp for each in (*caught, spared)] == [96, 96, 100]
    assert (
        at.encounter.tokens[hero].spent == (0,)
        and not at.button("Blast", at.workspace.play.bar).usable
    )


def test_several_targets_then_a_second_aim(gm):
    table = Scenario()
    both = power(effect("damage", count=3, dice=D6), effect("healing", dice=D6))
    table.pc("Hero", (2, 2), powers=(both,))
    friend, one, two = table.pc("Friend", (2, 6)), table.npc("A", (5, 2)), table.npc("B", (5, 4))
    table.npc("Spared", (5, 6))
    table.set_hp(friend, 50)
    table.start()
    at = gm(table.state)
    at.key("2")
    at.click((5, 2))
    at.click((5, 4))
    at.key("Return")
    at.dice(12, 5, 6)
    at.click((2, 6))
    assert [at.encounter.tokens[each].hp for each in (one, two, friend)] == [95, 95, 56]


def test_a_charge_moves_first_and_an_aura_needs_no_target(gm):
    table = Scenario()
    rush = power(effect("move_ally", "self", amount=4), effect("damage", "aura", dice=D6))
    hero, foe = table.pc("Hero", (2, 2), powers=(rush,)), table.npc("Foe", (7, 2))
    table.start()
    at = gm(table.state)
    at.key("2")
    at.dice(12, 5)
    at.click((6, 2))
    assert (at.encounter.tokens[hero].space, at.encounter.tokens[foe].hp) == ((6, 2), 95)
    assert at.encounter.turn.moved == 0


def test_an_item_heals_as_a_free_action_and_may_be_rolled_for_a_critical(gm):
    salve = Item(power=power(effect("healing", dice=D6), name="Salve"), charges=2)
    table, hero, _ = duel(items=(salve,))
    table.set_hp(hero, 10)
    at = gm(table.state)
    at.key("Alt+1")
    at.hover((2, 2))
    assert card(at).needs.text() == "No roll needed"
    tick(at, "Roll, hoping for a Critical")
    at.dice(20)
    at.click((2, 2))
    assert at.encounter.tokens[hero].hp == 16
    assert at.encounter.turn.action and not at.encounter.turn.free_action
    assert at.button("Salve ×1")


def test_a_trap_is_an_other_action_by_nobody(gm):
    table = Scenario()
    hero = table.pc("Hero", (4, 4))
    at = gm(table.state)
    at.key("N")
    form = dialog(at)
    QTest.keyClicks(form.name, "Darts")
    form.damage.setText("1d6+2")
    form.bonus.setValue(5)
    at.key("Return")
    at.dice(5, 4)
    at.click((4, 4))
    assert at.encounter.tokens[hero].hp == 94 and "Darts hits Hero" in lines(at)


def test_amending_changes_target_ticks_and_a_value_and_keeps_the_dice(gm):
    table = Scenario()
    table.pc("Hero", (2, 2))
    first, second = table.npc("A", (3, 2)), table.npc("B", (2, 4), defense=13)
    table.start()
    at = gm(table.state)
    at.dice(12, 3)
    at.key("1")
    at.click((3, 2))
    original = at.encounter
    at.key("A")
    at.key("Esc")
    assert at.context.encounter is original
    at.key("A")
    at.hover((2, 4))
    at.push("More")
    tick(at, "Tactical Advantage")
    at.click((2, 4))
    assert [at.encounter.tokens[each].hp for each in (first, second)] == [100, 97]
    at.key("A")
    field = card(at)._extra.fields[1][1]
    field.setFocus()
    field.selectAll()
    at.type("4")
    assert at.encounter.tokens[second].hp == 96
    assert at.workspace.undo.text() == "Undo: Amend Hero’s Basic Attack"
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert at.encounter is original


@pytest.mark.parametrize(("space", "fewest"), [((3, 4), 0), ((5, 3), 0), ((9, 4), 2)])
def test_the_words_on_the_lines_cover_no_token_or_name(gm, monkeypatch, space, fewest):
    table = Scenario(Board(width=24, height=16))
    table.pc("Hero", (3, 2), basic_range=10)
    table.npc("Foe", space)
    table.start()
    at, tags = gm(table.state), []
    monkeypatch.setattr(overlays, "draw_tag", lambda _, where, word, __: tags.append(where))
    at.key("1")
    at.hover(space)
    tags.clear()
    at.canvas.grab()
    boxes = [tag_box(at.canvas.to_screen(where), "free").toRect() for where in tags]
    named = [
        at.canvas.renderer.camera.area((x + 0.1, y + 0.1, x + 0.9, y + 1.2))
        for x, y in ((3, 2), space)
    ]
    assert len(boxes) >= fewest and not any(a.intersects(b) for a in boxes for b in named)


def test_in_a_crowd_the_card_takes_the_nearest_clear_place(gm):
    table = Scenario(Board(width=40, height=24))
    table.pc("Hero", (20, 12), basic_range=10)
    table.npc("Foe", (21, 12))
    table.start()
    for space in set(product(range(18, 23), range(10, 15))) - {(20, 12), (21, 12)}:
        table.npc("Foe", space)
    at = gm(table.state)
    at.key("1")
    at.hover((21, 12))
    crowd = at.canvas.renderer.camera.area((18, 10, 23, 15))
    assert not card(at).geometry().intersects(crowd)
    assert card(at).geometry().intersects(crowd.adjusted(-70, -70, 70, 70))


def test_a_card_that_speaks_after_the_aim_is_over_changes_nothing(gm):
    table, _ = behind_half_a_wall()
    at = gm(table.state)
    at.key("1")
    at.hover((7, 3))
    late = card(at)
    at.key("Esc")
    late.go.click()
    late.revised.emit(attack(1, 2))
    assert at.encounter is table.state and not late.isVisible()
