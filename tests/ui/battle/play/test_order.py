from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.commands.gm_edits import SetGroup
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.core.dice import Dice
from atomic_desktop.ui.battle.play.order.order_rows import order_rows
from atomic_desktop.ui.widgets.log_view import LogView
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.ui.battle.play.driver import card, dialog, lines, press_row, prompt, ticks
from tests.ui.driver import LEFT, PLAIN


def trio():
    table = Scenario()
    tokens = table.pc("A", (2, 2)), table.npc("B", (5, 2)), table.npc("C", (5, 5))
    table.start()
    return table, *tokens


def order(at):
    return [place.token for place in at.encounter.battle.order]


def test_the_party_is_listed_together_whenever_each_was_placed():
    table = Scenario()
    table.pc("A", (2, 2)), table.npc("B", (5, 2)), table.pc("C", (5, 5))
    assert [row.tokens[0].name for row in order_rows(table.state, ())] == ["A", "C", "B"]


def test_an_effect_that_runs_out_is_an_aside_in_the_log(gm):
    at = gm(trio()[0].state)
    for key in "CEEEE":
        at.key(key)
    ends = [line_of(entry) for entry in at.encounter.log if entry.kind == "effect_end"]
    assert {line.tone for line in ends} == {"aside"}


def test_the_log_scrolls_only_as_far_as_its_first_full_page(gm):
    at = gm(trio()[0].state)
    log = at.workspace.findChild(LogView)
    bar = log.verticalScrollBar()
    assert not bar.isEnabled()
    for key in "CE" * 12:
        at.key(key)
    bar.setValue(0)
    (_, last), *_, (index, first) = log.rows()
    assert bar.isEnabled() and (index, first.top()) == (0, 0)
    assert last.bottom() > log.viewport().height() - 60


def test_delay_and_stepping_in(gm):
    table, a, b, c = trio()
    at = gm(table.state)
    at.key("D")
    press_row(at, 0, chip=True)
    assert (at.encounter.acting.id, order(at)) == (a, [b, a, c])


def test_the_gm_is_asked_before_a_round_ends_on_a_delayer(gm):
    table, a, _, _ = trio()
    at = gm(table.state)
    for key in "DEE":
        at.key(key)
    assert prompt(at) == "The round is ending, and A is delaying"
    at.push("End the round")
    assert (at.workspace.play.order.title.text(), at.encounter.acting.id) == ("Round 2", a)


def test_dragging_a_row_reorders_without_changing_who_acts(gm):
    table, a, b, c = trio()
    at = gm(table.state)
    rows = at.workspace.play.order.list
    QTest.mousePress(rows.viewport(), LEFT, PLAIN, rows.box(2).center())
    QTest.mouseMove(rows.viewport(), rows.box(0).topLeft() + QPoint(40, 2))
    QTest.mouseRelease(rows.viewport(), LEFT, PLAIN, rows.box(0).topLeft() + QPoint(40, 2))
    assert (order(at), at.encounter.acting.id) == ([c, a, b], a)


def test_an_ambush_by_npcs_who_share_a_roll_then_latecomers(gm):
    table = Scenario()
    hero = table.pc("Hero", (2, 2))
    rats = [table.npc("Rat", (3, y)) for y in (2, 4, 6)]
    bats = [table.npc("Bat", (9, y)) for y in (2, 4)]
    table.do(SetGroup(tuple(bats), "Belfry"))
    at = gm(table.state)
    at.push("Ambush…")
    form = dialog(at)
    assert form.groups["Belfry"].isChecked()
    form.groups["Belfry"].click()
    QTest.keyClicks(form.ambush, "Foes")
    QTest.keyClicks(form.sharing, "Once")
    at.dice(20, 2)
    at.push("Start the battle", form)
    assert order(at) == [*rats, hero]
    rows = at.workspace.play.order.list
    assert [(row.kind, row.ids) for row in rows.rows] == [
        ("band", tuple(rats)),
        ("token", (rats[0],)),
        ("token", (hero,)),
        ("group", tuple(bats)),
    ]
    at.key("1")
    at.hover((2, 2))
    assert ticks(at) == ["Ambush"]
    at.dice(7)
    press_row(at, 3, chip=True)
    assert order(at) == [*rats, hero, *bats]


def test_a_dying_pcs_turn_is_a_revive_check(gm):
    table, hero, _ = duel()
    table.pc("Friend", (8, 8))
    table.set_hp(hero, -5)
    at = gm(table.state)
    at.dice(20)
    at.push("Revive Check")
    assert at.encounter.tokens[hero].hp == 25


def test_ending_the_battle_asks_once_about_effects_and_rest_restores(gm):
    table, hero, foe = duel()
    table.give(hero, "speed", amount=-1, rounds=5)
    table.set_hp(hero, 40)
    table.set_hp(foe, 0)
    at = gm(table.state)
    at.push("End the battle")
    at.push("Keep them running")
    assert at.encounter.battle is None and at.encounter.tokens[hero].effects
    at.push("Rest")
    assert (at.encounter.tokens[hero].hp, at.encounter.tokens[hero].effects) == (100, ())


def test_a_full_sheet_and_a_long_order_fit_a_small_laptop(gm):
    hit = effect("damage", dice=Dice.parse("1d6"))
    powers = tuple(power(hit, name=f"Power {n}", at_will=False) for n in range(12))
    items = tuple(Item(power=power(hit, name=f"Item {n}")) for n in range(5))
    table = Scenario()
    for n in range(19):
        table.npc(f"Foe{n}", (5, n))
    table.pc("Hero", (4, 4), powers=powers, items=items)
    table.start()
    at = gm(table.state, size=(1366, 700))
    height, rows = at.canvas.height(), at.workspace.play.order.list
    for _ in range(19):
        at.key("E")
    assert rows.viewport().rect().contains(rows.box(19))
    assert (at.workspace.width(), at.workspace.height(), at.canvas.height()) == (1366, 700, height)
    shelf = at.workspace.play.bar.powers
    buttons = [at.button(name, shelf) for name in ("Power 0", "Power 11", "Item 4 ×1")]
    assert all(shelf.rect().contains(b.geometry()) and b.width() >= 80 for b in buttons)
    at.dice(1)
    at.key("2")
    at.click((5, 4))
    at.key("U")
    at.hover((5, 5))
    assert card(at).title.text() == "Power 11 → Foe5"


def test_aid_another_a_skill_check_hiding_and_searching(gm):
    table = Scenario()
    hero = table.pc("Hero", (2, 2), skills={"athletics": 3})
    table.pc("Friend", (2, 4))
    table.npc("Foe", (4, 2))
    at = gm(table.state)

    def skill(space, *faces):
        at.workspace.activateWindow()
        at.click(space)
        at.key("S")
        at.dice(*faces)
        return dialog(at)

    form = skill((2, 4), 19)
    QTest.keyClicks(form.aids, "Hero")
    at.push("Roll", form)
    form = skill((2, 2), 3)
    at.push("Easy", form)
    assert form.chance.text() == "90% to succeed, with Athletics +3, Aid (Friend) +1"
    at.push("Roll", form)
    assert lines(at)[-1] == "Hero succeeds at Athletics"
    at.push("Hide", skill((2, 2), 15))
    at.click((4, 2))
    at.key("1")
    at.click((2, 2))
    assert prompt(at) == "Foe has not noticed Hero"
    at.key("Esc")
    at.key("Esc")
    at.push("Search", skill((4, 2), 15))
    assert at.encounter.tokens[hero].hiding is None


def test_speech_shows_its_limit_and_a_bubble(gm):
    table, *_ = duel()
    at = gm(table.state)
    at.key("V")
    form = dialog(at)
    QTest.keyClicks(form.words, "Hold the <b>line")
    assert form.count.text() == "3 of 25 words"
    at.key("Return")
    assert at.workspace.play.callouts.speech[0][1] == "Hold the <b>line"


def test_the_log_is_copied_and_saved_as_text(gm, tmp_path):
    table, _, _ = duel()
    at = gm(table.state)
    at.key("Down")
    at.choose("Copy the log")
    text = QApplication.clipboard().text()
    assert text.endswith("Round 1\nHero moves 1 Space\n")
    at.workspace.play.log.save_to(str(tmp_path / "log.txt"))
    assert (tmp_path / "log.txt").read_text(encoding="utf-8") == text


def test_every_command_has_a_menu_entry_and_no_key_is_taken_twice(gm):
    table, _, _ = duel()
    at = gm(table.state)
    for mode in ("play", "build"):
        at.context.set_mode(mode)
        live = [action for action in at.workspace.actions() if action.isEnabled()]
        keys = [key.toString() for action in live for key in action.shortcuts()]
        assert [key for key in keys if keys.count(key) > 1] == []
        assert all(len(action.associatedObjects()) > 1 and action.toolTip() for action in live)


def test_a_group_named_out_does_not_unfold_with_the_beaten(gm):
    table, _, *beaten = trio()
    table.do(SetGroup((table.npc("D", (8, 8)),), "Out"))
    tokens = {id: t.but(hp=0) if id in beaten else t for id, t in table.state.tokens.items()}
    at = gm(table.state.but(tokens=tokens))
    rows = at.workspace.play.order.list
    assert [row.title for row in rows.rows] == ["", "Out", "Out"]
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.box(1).center())
    assert [row.title for row in rows.rows] == ["", "Out", "", "", "Out"]
