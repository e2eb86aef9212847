from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from atomic_desktop.atomic.commands.items import DropItem
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from tests.atomic.scenario import Scenario, duel, effect, power
from tests.ui.battle.play.driver import lines, prompt

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def gated(kind="plain"):
    walls = Walls([Wall(6, 0, 6, 2), Wall(6, 3, 6, 12)])
    return Board(width=16, height=12, walls=walls, doors=(Door(a=(6, 2), b=(6, 3), kind=kind),))


def test_a_move_splits_and_the_bar_counts_it(gm):
    table, hero, _ = duel(speed=5)
    at = gm(table.state)
    at.drag((2, 2), (2, 3), (2, 4))
    assert "Move 3 of 5 left" in at.workspace.play.bar.move_left.text()
    at.key("Down")
    at.key("PgDown")
    assert at.encounter.tokens[hero].space == (3, 6)
    assert "Move 1 of 5 left" in at.workspace.play.bar.move_left.text()
    at.key("Ctrl+Z")
    assert at.encounter.tokens[hero].space == (2, 5)
    assert "Move 2 of 5 left" in at.workspace.play.bar.move_left.text()


def test_too_far_says_why_and_can_be_overridden(gm):
    table, hero, _ = duel(speed=2)
    at = gm(table.state)
    at.drag((2, 2), (2, 7))
    assert prompt(at) == "Hero has 2 Spaces of Move left, and that takes 5"
    assert at.encounter is table.state
    at.key("O")
    assert at.encounter.tokens[hero].space == (2, 7)
    assert "GM overrides" in lines(at)
    assert prompt(at) is None


def test_escape_aborts_a_drag(gm):
    table, _, _ = duel()
    at = gm(table.state)
    at.press((2, 2))
    at.hover((2, 4))
    at.key("Esc")
    at.release((2, 4))
    assert at.encounter is table.state


def test_the_gms_hand_places_anyone_through_walls_for_nothing(gm):
    table, _, foe = duel(gated())
    at = gm(table.state)
    at.drag((3, 2), (4, 4))
    assert prompt(at) == "It is Hero’s turn, not Foe’s"
    at.drag((3, 2), (12, 9), keys=SHIFT)
    assert at.encounter.tokens[foe].space == (12, 9)
    assert at.encounter.turn.moved == 0


def test_a_door_opens_with_a_click_but_not_one_on_a_token(gm):
    table = Scenario(gated())
    hero = table.pc("Hero", (5, 2))
    at = gm(table.state)
    at.click((5.9, 2.5))
    assert at.context.selection == (hero,)
    at.key("Right")
    assert prompt(at) == "A shut door is in the way"
    at.key("Esc")
    at.click((6.1, 2.5))
    assert at.encounter.board.doors[0].open
    at.key("Right")
    assert at.encounter.tokens[hero].space == (6, 2)


def test_a_locked_door_needs_the_override(gm):
    at = gm(Scenario(gated("locked")).state)
    at.click((6.0, 2.5))
    assert prompt(at) == "The door is locked"
    at.push("Override (O)")
    assert at.encounter.board.doors[0].open


def test_falling_damage_shows_the_odds_of_the_dice_in_the_field(gm):
    heights = Layer().painted({(x, y): 4 for x in range(4) for y in range(4)})
    at = gm(duel(Board(heights=heights))[0].state)
    bar = at.workspace.play.prompt
    at.drag((2, 2), (2, 4))
    at.key("Return")
    assert bar.detail.text().startswith("7 on average, 0% to drop. ")
    QTest.keyClicks(bar.field, "1d4+")
    assert bar.detail.text().startswith("Enter takes")
    QTest.keyClicks(bar.field, "97")
    assert bar.detail.text().startswith("99.5 on average, 50% to drop. ")


def test_a_jump_is_on_purpose_and_its_damage_can_be_changed(gm):
    heights = Layer().painted({(x, y): 4 for x in range(4) for y in range(4)})
    table, hero, _ = duel(Board(heights=heights))
    at = gm(table.state)
    at.drag((2, 2), (2, 4))
    assert prompt(at) == "Hero jumps down 4 Spaces?"
    at.key("Return")
    assert at.workspace.play.prompt.field.text() == "2d6"
    at.dice(3)
    at.type("1d4")
    assert (at.encounter.tokens[hero].space, at.encounter.tokens[hero].hp) == ((2, 4), 97)
    assert at.canvas.hasFocus()


def test_one_drag_takes_the_selected_party_through_a_door(gm):
    board = gated()
    table = Scenario(board.but(doors=(board.doors[0].but(open=True),)))
    party = [table.pc(name, space) for name, space in (("A", (1, 7)), ("B", (2, 7)), ("C", (1, 8)))]
    at = gm(table.state)
    at.drag((0.2, 6.2), (3.5, 9.5))
    assert at.context.selection == tuple(party)
    at.drag((2, 7), (7, 7))
    spaces = [at.encounter.tokens[each].space for each in party]
    assert spaces[1] == (7, 7) and len(set(spaces)) == 3
    assert all(x >= 6 and abs(x - 7) + abs(y - 7) <= 3 for x, y in spaces)
    at.key("Ctrl+Z")
    assert at.encounter is table.state
    at.click((1, 8), CONTROL)
    assert at.context.selection == tuple(party[:2])


def test_a_dropped_item_is_picked_up_with_a_click(gm):
    table = Scenario()
    hero = table.pc("Hero", (2, 2), items=(Item(power=power(effect("healing"), name="Salve")),))
    table.do(DropItem(hero, 0))
    at = gm(table.state)
    at.drag((2, 2), (3, 2))
    at.click((2, 2))
    assert not at.encounter.dropped and lines(at)[-1] == "Hero picks up Salve"


def test_a_drag_outlives_its_selection(gm):
    table = Scenario()
    hero = table.pc("Hero", (2, 2))
    at = gm(table.state)
    at.press((2, 2))
    at.hover((4, 4))
    at.context.select([])
    at.release((4, 4))
    assert at.encounter.tokens[hero].space == (4, 4)
