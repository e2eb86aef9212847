"""While a roll or a push waits for its answer, nothing loses it or makes it stale."""

import pytest

from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.ui.battle.play.popup_placement import area_of
from tests.atomic.scenario import Scenario, duel
from tests.ui.battle.play.driver import card, press_row, prompt, tick

TYPED = {"typed_sides": ("Party",)}


@pytest.mark.parametrize("stray", [lambda at: at.click((8, 8)), lambda at: press_row(at, 0)])
def test_a_stray_click_leaves_the_keys_with_the_roll(gm, stray):
    table, _, foe = duel(settings=TYPED)
    at = gm(table.state)
    at.key("1")
    at.click((3, 2))
    stray(at)
    for key in ("1", "5", "Return", "3", "Return"):
        at.key(key)
    assert at.encounter.tokens[foe].hp == 97


def test_no_other_command_throws_away_a_push(gm):
    table, hero, foe = duel()
    at = gm(table.state)
    at.dice(15)
    at.key("K")
    at.click((3, 2))
    asked = prompt(at)
    for key in ("E", "D", "1", "C", "S", "]"):
        at.key(key)
    at.push("End turn")
    at.push("Basic Attack")
    assert (prompt(at), at.encounter.acting.id) == (asked, hero)
    at.click((4, 2))
    at.key("E")
    assert (at.encounter.acting.id, at.encounter.acting.space) == (foe, (4, 2))


def test_a_tick_counts_while_the_die_is_awaited(gm):
    table, _, foe = duel(settings=TYPED)
    at = gm(table.state)
    at.key("1")
    at.click((3, 2))
    assert not card(at).go.isEnabled()
    at.push("More")
    tick(at, "Tactical Advantage")
    at.type("9")
    at.type("4")
    assert at.encounter.tokens[foe].hp == 96


def test_an_override_never_uses_ticks_that_the_card_no_longer_shows(gm):
    table = Scenario()
    table.pc("Hero", (2, 2))
    foe = table.npc("Foe", (8, 2))
    table.start()
    at = gm(table.state)
    at.key("1")
    at.click((8, 2))
    at.push("More")
    tick(at, "Tactical Advantage")
    at.dice(9, 4)
    for key in ("O", "Return", "O"):
        at.key(key)
    assert at.encounter.tokens[foe].hp == 96


@pytest.mark.parametrize("y", [1, 10])
def test_the_bar_leaves_the_spaces_of_a_push_in_sight(gm, y):
    table = Scenario(Board(width=16, height=12))
    table.pc("Hero", (7, y))
    table.npc("Foe", (8, y))
    table.start()
    at = gm(table.state)
    at.dice(15)
    for key in ("K", "Right", "Return"):
        at.key(key)
    bar = at.workspace.play.prompt.geometry()
    spaces = at.session.question.options
    assert not any(bar.intersects(area_of(at.canvas, Body(*space))) for space in spaces)
