"""The small things that a character does, and the odds of the rolls that have no card."""

from PySide6.QtTest import QTest

from atomic_desktop.atomic.commands.skills import Hide
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.board import Board, Door
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.ui.battle.play.driver import dialog, prompt
from tests.ui.driver import LEFT, PLAIN


def test_keys_fly_up_and_down(gm):
    table, hero, _ = duel(move_types=("walk", "fly"), speed=2)
    at = gm(table.state)
    assert "] flies up" in at.workspace.play.bar.hint.text()
    for key in "]][]":
        at.key(key)
    assert at.encounter.tokens[hero].altitude == 1
    assert prompt(at) == "Hero has no Move left, and that takes 1"


def test_an_item_underfoot_can_be_picked_up_again(gm):
    rope = Item(power=power(effect("note"), name="Rope"))
    table, hero, _ = duel(items=(rope,))
    at = gm(table.state)
    menu = at.workspace.play.ability_actions.minor_actions.drop
    menu.popup(at.canvas.pos())
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[0]).center())
    assert [each.space for each in at.encounter.dropped] == [(2, 2)]
    at.choose("Pick up an item")
    at.push("Override (O)")
    assert (at.encounter.dropped, at.encounter.tokens[hero].sheet.items) == ((), (rope,))


def test_the_nearest_door_opens_from_the_menu(gm):
    table, _, _ = duel(Board(doors=(Door(a=(9, 2), b=(9, 3)), Door(a=(1, 2), b=(1, 3)))))
    at = gm(table.state)
    at.choose("Open or shut the nearest door")
    assert [door.open for door in at.encounter.board.doors] == [False, True]


def test_hiding_and_searching_show_their_odds(gm):
    table, hero, foe = duel(skills={"subterfuge": 4}, foe={"skills": {"perception": 2}})
    table.do(Hide(foe).waiving("turn"), 16)
    at = gm(table.state)
    at.key("S")
    asked = dialog(at)
    assert asked.hiding.text() == "60% that no enemy notices"
    assert asked.finding.text() == "25% to find Foe"
    at.dice(9)
    at.push("Hide", asked)
    assert at.encounter.tokens[hero].hiding.number == 13


def test_a_revive_check_shows_its_odds(gm):
    table, hero, _ = duel()
    table.end()
    table.set_hp(hero, -1)
    at = gm(table.state)
    at.key("E")
    assert (
        at.workspace.play.order.news.text()
        == "5% to wake with 25 HP\n45% to lose 10 HP\nDies below −33 HP"
    )


def test_the_ambush_list_has_the_keys_when_no_roll_is_typed(gm):
    table = Scenario()
    table.pc("Hero", (2, 2))
    foe = table.npc("Foe", (5, 2))
    at = gm(table.state)
    at.key("Shift+B")
    dialog(at)
    at.dice(20, 1)
    for key in ("Down", "Down", "Return"):
        at.key(key)
    assert at.encounter.acting.id == foe
