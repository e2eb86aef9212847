"""Chests, the loot view and the offer at the end of a battle, with real mouse and key events."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.scenes import picture_scene
from atomic_desktop.atomic.rules.loot import STASH
from atomic_desktop.ui.widgets.banner import Banner
from tests.atomic.commands.test_loot import POTION, chest, held
from tests.atomic.scenario import Scenario
from tests.ui.battle.play.driver import lines, prompt, said
from tests.ui.driver import LEFT, PLAIN, RIGHT

ANN, BO, GHOUL = 1, 2, 3


def crypt():
    table = Scenario()
    table.pc("Ann", (1, 1), items=(POTION,))
    table.pc("Bo", (2, 1))
    table.npc("Ghoul", (5, 5), coins=7, items=(POTION,))
    return table


def panel(at):
    return at.workspace.adventure.loot.panel


def has(at, holder):
    return held(at.session, holder)


def point_of(rows, text):
    QApplication.processEvents()
    return rows.visualItemRect(rows.item([it.text for it in rows.rows].index(text))).center()


def choose(rows, text):
    QTest.mouseClick(rows.viewport(), LEFT, PLAIN, point_of(rows, text))


def from_menu(text):
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    (entry,) = [each for each in menu.actions() if each.text() == text]
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())
    QApplication.processEvents()


def strips(at):
    QApplication.processEvents()
    return [each.text.text() for each in at.workspace.findChildren(Banner) if each.isVisible()]


def test_a_chest_is_placed_from_the_floors_menu_and_filled_by_typing(gm):
    at = gm(crypt().state)
    at.click((3, 3), button=RIGHT)
    from_menu("Place a chest here…")
    at.workspace.activateWindow()
    assert QTest.qWaitForWindowActive(at.workspace)
    box = at.encounter.chests[0].id
    at.dice(3, 4)
    at.type("2d6 x 10 coins")
    at.type("a silver ring")
    assert has(at, box) == (["a silver ring"], 70)
    at.type("2d6+1 x 10 gp")
    assert "Use brackets" in said(at) and panel(at).fields.line.text() == "2d6+1 x 10 gp"
    assert has(at, box) == (["a silver ring"], 70) and prompt(at) is None


def test_an_item_of_the_library_is_picked_or_named(gm):
    table = crypt()
    box = chest(table, (3, 3))
    at = gm(table.state)
    at.click((3, 3))
    name = "Barrier Belt"
    at.type(name.lower())
    panel(at).fields.pick.menu().popup(at.canvas.pos())
    from_menu(name)
    first, second = at.encounter.chests[0].loot.items
    assert first == second and first.power.effects and has(at, box)[0] == [name, name]


def test_build_places_moves_and_erases_a_chest(gm):
    at = gm(crypt().state, mode="build")
    at.key("S")
    at.click((3, 3))
    at.type("40 gp")
    at.key("Esc")
    at.key("Esc")
    assert not panel(at).isVisible()
    at.drag((3, 3), (4, 4))
    assert [(it.space, it.loot.coins) for it in at.encounter.chests] == [((4, 4), 40)]
    at.key("E")
    at.click((4, 4))
    assert at.encounter.chests == ()


def test_one_key_hands_over_each_thing_and_one_undo_takes_it_back(gm):
    table = crypt()
    box = chest(table, (3, 3), "9 gp, a ring, a map")
    at = gm(table.state)
    at.click((3, 3))
    for key in "0217":
        at.key(key)
    assert lines(at)[3:] == [
        "The party puts 9 coins in the stash",
        "Bo takes a ring",
        "Ann takes a map",
    ]
    assert "Nobody has the number 7" in said(at)
    at.key("Ctrl+Z")
    assert has(at, box) == (["a map"], 0) and has(at, ANN) == (["Potion"], 0)


def test_a_drag_gives_from_one_pc_to_another_and_some_coins_come_from_the_stash(gm):
    table = crypt()
    table.do(api.AddLoot(STASH, "50 gp"))
    at = gm(table.state)
    at.key("Ctrl+6")
    party = panel(at).party
    start, end = point_of(party, "Potion"), point_of(party, "Bo")
    QTest.mousePress(party.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(party.viewport(), end)
    QTest.mouseRelease(party.viewport(), LEFT, PLAIN, end)
    assert lines(at)[-1] == "Ann gives Potion to Bo"
    choose(party, "50 coins")
    amount = panel(at).fields.amount
    amount.setFocus()
    amount.selectAll()
    at.type("15")
    at.key("1")
    assert (has(at, ANN), has(at, STASH)) == (([], 15), ([], 35))
    at.key("S")
    assert [has(at, it)[1] for it in (ANN, BO, STASH)] == [32, 17, 1]


def test_torches_are_divided_between_pcs(gm):
    table = crypt()
    table.do(api.AddLoot(STASH, "5 torches"))
    at = gm(table.state)
    at.key("Ctrl+6")
    choose(panel(at).party, "5 torches")
    panel(at).fields.amount.setFocus()
    panel(at).fields.amount.selectAll()
    at.type("2")
    at.key("1")
    at.key("2")
    assert [has(at, it)[0] for it in (ANN, BO, STASH)] == [
        ["Potion", "2 torches"],
        ["3 torches"],
        [],
    ]


def test_the_end_of_a_battle_offers_the_loot_in_a_strip(gm):
    table = crypt()
    table.start()
    table.set_hp(GHOUL, 0)
    at = gm(table.state)
    at.session.perform(api.EndBattle())
    assert strips(at) == ["The battle is over. The party finds Potion and 7 coins."]
    at.key("Ctrl+Z")
    assert strips(at) == []
    at.session.redo()
    at.push("Hand it out (Ctrl+6)")
    at.key("S")
    at.key("A")
    assert [has(at, it) for it in (BO, STASH, GHOUL)] == [([], 3), (["Potion"], 1), ([], 0)]
    assert strips(at) == []


def test_a_battle_with_nothing_to_take_offers_nothing(gm):
    table = crypt()
    table.start()
    at = gm(table.state)
    at.session.perform(api.EndBattle())
    assert strips(at) == [] and panel(at) is None


def test_it_opens_from_a_fallen_token(gm):
    table = crypt()
    table.set_hp(GHOUL, 0)
    at = gm(table.state)
    at.click((5, 5), button=RIGHT)
    from_menu("Loot and giving")
    assert panel(at).here.current.text == "7 coins"


def test_with_a_pc_selected_the_loot_is_chosen_and_not_her_own_things(gm):
    table = crypt()
    table.set_hp(GHOUL, 0)
    at = gm(table.state)
    at.click((1, 1))
    at.key("Ctrl+6")
    at.key("2")
    assert lines(at)[-1] == "Bo takes 7 coins"


def test_a_key_too_many_does_not_hand_over_the_whole_stash(gm):
    table = crypt()
    table.set_hp(GHOUL, 0)
    at = gm(table.state)
    at.key("Ctrl+6")
    for key in "001":
        at.key(key)
    assert has(at, STASH) == (["Potion"], 7) and prompt(at) == "Choose an item or some coins"


def test_a_typed_name_stays_text(gm):
    odd, table = "<b>R&D</b>", crypt()
    chest(table, (3, 3), odd, name=odd)
    at = gm(table.state)
    at.click((3, 3))
    assert "&lt;b&gt;R&amp;D" in panel(at).here.item(1).toolTip()
    at.key("1")
    assert panel(at).status.text() == f"Ann takes {odd}"
    at.key("Esc")
    at.click((3, 3), button=RIGHT)
    from_menu("Remove <b>R&&D</b>")
    assert at.encounter.chests == ()


def test_things_change_hands_in_a_town_and_the_party_tab_shows_the_stash(gm):
    table = crypt()
    table.do(api.AddLoot(STASH, "50 gp, a map"))
    table.do(api.AddScene(picture_scene(api.Encounter()), "Town"))
    at = gm(table.state)
    at.key("Ctrl+6")
    at.session.perform(api.GoTo("Town"))
    at.key("Ctrl+4")
    at.push("Stash: 50 coins")
    at.key("S")
    at.key("2")
    assert has(at, BO) == (["a map"], 25)
    assert at.button("Stash: 0 coins").row.detail == "No items\nCoins: Ann\xa025 · Bo\xa025"


def test_giving_out_of_turn_is_refused_and_can_be_overridden(gm):
    table = crypt()
    table.start(BO, ANN, GHOUL)
    at = gm(table.state)
    at.key("Ctrl+6")
    choose(panel(at).party, "Potion")
    at.key("2")
    assert prompt(at) == "It is Bo’s turn, not Ann’s"
    at.key("O")
    assert has(at, BO) == (["Potion"], 0)


def test_del_removes_the_chosen_thing_and_never_the_selected_token(gm):
    at = gm(crypt().state)
    at.click((1, 1))
    at.key("Ctrl+6")
    for _ in range(2):
        at.key("Del")
    assert has(at, ANN) == ([], 0)
