"""Evenings in the log view, and the recap, through the window."""

from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtWidgets import QApplication

from atomic_desktop import api
from atomic_desktop.atomic.model.evening import Evening
from atomic_desktop.atomic.model.events.battle import BattleStarted, RoundStarted
from atomic_desktop.core.log import Log
from tests.atomic.views.test_recap import evening
from tests.ui.players.driver import PlayersDriver, skirmish
from tests.ui.shell.driver import process_events

FRIDAY = datetime(2027, 1, 8, 20, tzinfo=UTC)


@pytest.fixture
def opened(qtbot):
    drivers = []
    yield lambda state: drivers.append(PlayersDriver(state, place=None)) or drivers[-1]
    for each in drivers:
        each.leave()


def test_an_evening_starts_within_the_first_step_of_play(opened, clock):
    clock.now = FRIDAY
    at = opened(state := evening())
    assert not at.window.document.modified
    at.session.perform(api.Speak(1, "On"))
    assert [each.date for each in at.encounter.evenings] == [None, FRIDAY.date()]
    assert "Evening 2 (Friday 8 January 2027)\nAna says" in at.workspace.play.log.text()
    at.key("Ctrl+Z")
    assert at.encounter is state
    assert not at.window.document.modified


def test_one_fight_shows_nothing_new_until_the_gm_starts_an_evening(opened, clock):
    table, hero, _ = skirmish()
    table.start()
    at = opened(table.state)
    for days in (0, 7):
        clock.now = FRIDAY + timedelta(days)
        at.session.perform(api.Speak(hero, "On"))
    play = at.workspace.play
    assert at.workspace.adventure.handouts.offer.strip is None
    assert play.log.text() == api.log_text(at.encounter.log)
    assert not play.log_jump.isVisible()
    at.choose("Start a new evening")
    assert play.log_jump.isVisible()
    assert play.log._row(len(at.encounter.log) - 1).rules


def test_a_long_log_jumps_to_a_battle_and_lays_out_only_what_shows(gm):
    log = Log([BattleStarted(), *[RoundStarted(round=1)] * 499] * 300)
    evenings = tuple(Evening(start=start) for start in range(0, len(log), 1500))
    at = gm(skirmish()[0].state.but(log=log, evenings=evenings))
    view, jump = at.workspace.play.log, at.workspace.play.log_jump
    at.push("Jump to")
    entries = {action.text(): action for action in jump.list.actions()}
    jump.list.close()
    for name, start in (("Battle 101", 50_000), ("Evening 3", 3000)):
        entries[name].trigger()
        assert min(index for index, box in view.rows() if box.top() >= 0) == start
    assert len(view._laid_out) < 200


def test_an_adventure_offers_its_recap_and_only_the_safe_version_goes_out(opened):
    at = opened(state := evening())
    at.push("Read the recap")
    strip = at.workspace.adventure.parts.recap
    assert "Wraith" in strip.text.text()
    assert QApplication.activeModalWidget() is None
    at.push("Copy for the players")
    copied = QApplication.clipboard().text()
    assert "Monk fled" in copied
    assert copied == strip.text.text() + "\n"
    at.push("Show on their screen")
    assert at.overlay_state.handout.handout.text == f"Last time\n{copied.strip()}"
    assert not any(secret in copied for secret in ("Wraith", "ampire"))
    assert at.encounter is state


def test_the_offer_goes_when_play_goes_on(opened):
    at = opened(evening())
    offer = at.workspace.adventure.handouts.offer
    assert offer.strip.isVisible()
    at.session.perform(api.Speak(1, "On"))
    process_events()
    assert offer.strip is None
