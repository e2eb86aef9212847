"""Suggested turns and the forecast's window, by keys and clicks."""

from collections import Counter
from multiprocessing import active_children
from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from atomic_desktop.atomic.commands.gm_edits import SetGroup
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.board.movement.dijkstra import PathSearch
from tests.atomic.scenario import Scenario
from tests.board.maps import drawn
from tests.forecast.battlefields import horde
from tests.ui.players.driver import PlayersDriver
from tests.ui.shell.driver import process_events

SURE = {"attack": 20, "basic_range": 1}
WAIT = {"timeout": 60_000}


def pack(**settings):
    """Two rats and then a hero."""
    table = Scenario(**settings)
    for space in (2, 2), (2, 4):
        table.npc("Rat", space, full_hp=4, **SURE)
    table.pc("<b>Hero", (5, 3), full_hp=12, **SURE)
    table.start()
    return table.state


def finish(at):
    process_events()
    while at.workspace.forecast.suggestion.busy:
        process_events()


def card_text(at):
    finish(at)
    card = at.workspace.forecast.suggestion.card
    return card and "\n".join(label.text() for label in card.findChildren(QLabel))


def test_space_shows_a_turn_and_space_plays_it_as_one_undo_step(gm):
    at = gm(before := pack())
    bare = at.canvas.grab().toImage()
    at.key("Space")
    assert "Rat 1: Moves 2, then Basic Attack on <b>Hero" in card_text(at)
    assert "95% to hit <b>Hero" in card_text(at)
    assert at.encounter is before and at.canvas.grab().toImage() != bare
    at.dice(10, 3)
    at.key("Space")
    finish(at)
    assert at.encounter.tokens[3].hp == 9 and at.encounter.acting.id == 2 and not card_text(at)
    at.key("Ctrl+Z")
    assert at.encounter is before


def test_escape_or_any_change_takes_the_suggestion_away(gm):
    at = gm(before := pack())
    at.key("Space")
    at.key("Esc")
    at.key("Return")
    assert not card_text(at) and at.encounter is before
    at.key("Space")
    at.drag((2, 2), (1, 1))
    assert not card_text(at) and at.encounter.tokens[1].space == (1, 1)


def test_shift_space_plays_the_run_of_npcs_with_typed_dice(gm):
    at = gm(before := pack(typed_sides=("Foes",)))
    at.key("Shift+Space")
    assert "1. Rat 1" in card_text(at) and "2. Rat 2" in card_text(at)
    at.key("Return")
    for who, number in ("Rat 1", "12"), ("Rat 1", "2"), ("Rat 2", "15"), ("Rat 2", "4"):
        assert f"{who}: Basic Attack" in at.session.question.prompt
        at.type(number)
        finish(at)
    assert at.encounter.tokens[3].hp == 6 and at.encounter.acting.id == 3
    at.key("Shift+Space")
    assert not card_text(at)
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert at.encounter is before


@pytest.fixture
def between_events(monkeypatch):
    """Counts what is done in each pass of the event loop: turns begun, and Spaces searched."""
    passes = [Counter()]
    timer = QTimer(interval=0)
    timer.timeout.connect(lambda: passes.append(Counter()))
    timer.start()
    end_turn, spread = EndTurn.run, PathSearch._spread

    def count_turn(command, draft):
        passes[-1]["turns"] += 1
        end_turn(command, draft)

    def count_spaces(search):
        passes[-1]["spaces"] += len(search.waves[search.known])
        spread(search)

    monkeypatch.setattr(EndTurn, "run", count_turn)
    monkeypatch.setattr(PathSearch, "_spread", count_spaces)
    yield passes
    timer.stop()


def most(passes, what):
    return max(each[what] for each in passes)


def test_events_are_handled_while_200_turns_are_shown_and_played(gm, between_events):
    at = gm(before := horde(200))
    at.session.random = Random(1)
    at.key("Shift+Space")
    assert most(between_events, "turns") <= 8
    assert "And 196 more turns" in card_text(at)
    at.key("Space")
    finish(at)
    assert at.encounter.acting.sheet.is_pc and most(between_events, "turns") <= 8
    at.key("Ctrl+Z")
    assert at.encounter is before


def test_the_way_to_a_far_foe_is_found_in_slices_and_once_for_a_run(gm, between_events):
    at = gm(horde(6, 500, apart=True))
    at.key("Shift+Space")
    assert most(between_events, "spaces") < 500 * 500 * 0.7
    assert "closes in" in card_text(at)
    assert 500 * 500 * 0.9 < sum(each["spaces"] for each in between_events) < 500 * 500 * 1.5
    at.key("Space")
    finish(at)
    assert at.encounter.acting.sheet.is_pc and most(between_events, "spaces") < 500 * 500 * 0.7


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("way", ["Esc", "button", "change", "build"])
def test_a_long_run_shows_progress_and_is_dropped_whole(gm, monkeypatch, playing, way):
    monkeypatch.setattr("atomic_desktop.ui.battle.forecast.job._SHOWN_AFTER", 0)
    at = gm(expected := horde(40, 30))
    at.session.random = Random(1)
    at.key("Shift+Space")
    if playing:
        finish(at)
        at.key("Space")
    texts = [each.text() for each in at.canvas.findChildren(QLabel) if each.isVisible()]
    assert any(text.endswith(" of 40…" if playing else " of 20…") for text in texts)
    if way == "button":
        at.push("Cancel (Esc)")
    elif way == "change":
        at.choose("End turn")
        expected = at.encounter
    else:
        at.key("Esc" if way == "Esc" else "Ctrl+1")
    assert not at.workspace.forecast.suggestion.busy
    assert not card_text(at) and at.encounter is expected and not at.session.pending


def test_a_question_in_a_run_keeps_the_turns_before_it_and_its_own_dice(gm):
    table = Scenario(drawn(*["....#....."] * 3), typed_sides=("Party",))
    table.npc("Statue", (0, 0), move_types=(), **SURE)
    table.npc("Ogre", (2, 1), attack=5, basic_range=1)
    table.npc("Idol", (0, 2), move_types=(), **SURE)
    hero = table.pc("Hero", (3, 1), reaction=0)
    table.pc("Far", (9, 0))
    table.start()
    at = gm(table.state)
    at.key("Shift+Space")
    finish(at)
    at.dice(12)
    at.key("Space")
    finish(at)
    assert "Reaction at the ledge, against 18" in at.session.question.prompt
    assert at.session.state.acting.name == "Ogre"
    at.type("1")
    finish(at)
    assert at.encounter.tokens[hero].status == "fallen" and not at.session.question
    assert at.encounter.acting.name == "Far"


@pytest.mark.usefixtures("qtbot")
def test_the_players_screen_shows_nothing_of_a_suggestion():
    at = PlayersDriver(pack())
    try:
        before, words = at.seen(), at.words()
        at.key("Shift+Space")
        assert "2. Rat 2" in card_text(at)
        assert (at.seen() == before).all() and at.words() == words
    finally:
        at.leave()


def test_the_policy_picks_the_push(gm):
    table = Scenario(drawn("....#", "....#", "....#"))
    table.npc("Ogre", (2, 1), **SURE)
    hero = table.pc("Hero", (3, 1))
    table.start()
    at = gm(table.state)
    at.key("Space")
    at.dice(10, 5)
    at.push("Play it (Space)")
    assert at.encounter.tokens[hero].status == "fallen"


def test_space_is_left_alone_while_aiming_and_in_build(gm):
    at = gm(pack())
    for keys in "1", "Ctrl+1":
        at.key(keys)
        at.key("Space")
        assert at.workspace.forecast.suggestion is None


def opened(at):
    at.push("Forecast")
    panel = at.workspace.forecast.panel
    assert panel.isVisible() and not panel.isModal()
    return panel


def test_a_forecast_sharpens_can_be_cancelled_and_its_battles_read(gm, qtbot):
    at = gm(before := pack())
    panel = opened(at)
    qtbot.waitUntil(lambda: panel.run.forecast.fights > 3, **WAIT)
    assert " of 500 battles, from round 1" in panel.status.text()
    at.push("Cancel", panel)
    assert panel.status.text().endswith("stopped") and not active_children()
    wins = panel.run.forecast.wins("Party")
    assert f"Win for Party: {wins}" in panel.sheet.results.accessibleDescription()
    assert "<b>Hero: Goes down" in panel.sheet.fates.accessibleDescription()
    assert not panel.grab().isNull() and at.encounter is before
    for view in panel.typical, panel.worst:
        panel.tabs.setCurrentWidget(view)
        qtbot.waitUntil(lambda view=view: view.finished, **WAIT)
        assert "Last side standing" in view.toPlainText() and "<b>Hero" in view.toPlainText()
        assert view.toPlainText().startswith("Win for ")
        assert not view.textCursor().hasSelection() and not view.verticalScrollBar().value()
    at.choose("End turn")
    assert panel.status.text() == "The encounter has changed since."


def test_the_workers_go_with_the_panel_and_with_the_workspace(gm):
    at = gm(pack())
    panel = opened(at)
    assert active_children()
    panel.reject()
    assert not active_children()
    assert opened(at).running
    at.workspace.close()
    assert not active_children() and not panel.isVisible()


def test_groups_are_chosen_and_one_side_alone_is_explained(gm):
    table = Scenario()
    table.pc("Hero", (0, 0))
    for x, group in enumerate(("Crypt", "Gate"), 1):
        table.do(SetGroup((table.npc(group, (x, 0)),), group))
    at = gm(table.state)
    at.click((2, 0))
    panel = opened(at)
    assert [token.name for token in panel.run.setup.cast] == ["Hero", "Gate"]
    panel.groups.menu().actions()[1].trigger()
    assert "two sides" in panel.fault.text() and panel.run is None and not active_children()
