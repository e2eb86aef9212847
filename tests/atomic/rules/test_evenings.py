from datetime import date, datetime, timedelta, timezone

from atomic_desktop import api
from atomic_desktop.atomic.rules.evenings import evenings_of, last_played_evening
from atomic_desktop.atomic.views.log_sections import LogSections
from atomic_desktop.atomic.views.players_log import players_log
from atomic_desktop.core.commands import CommandContext, resolve
from tests.atomic.scenario import Scenario

FRIDAY = datetime(2027, 1, 8, 20, tzinfo=timezone(timedelta(hours=-8)))


def at(hours, state, command, **context):
    now = FRIDAY + timedelta(hours=hours)
    return resolve(state, command, context=CommandContext(now=now, **context)).state


def party():
    table = Scenario()
    return table, table.pc("Ana", (1, 1)), table.npc("Rat 1", (5, 5))


def marks(state):
    return [(evening.start, evening.date) for evening in evenings_of(state)]


def test_play_past_midnight_is_one_evening_and_a_long_pause_starts_another():
    table, ana, _ = party()
    state = table.state
    for hours in (0, 3, 7, 12.9):
        state = at(hours, state, api.Speak(ana, "On"))
    assert marks(state) == [(0, date(2027, 1, 8))]
    length = len(state.log)
    state = at(19, state, api.Move(ana, (2, 2)))
    assert marks(state) == [(0, date(2027, 1, 8)), (length, date(2027, 1, 9))]
    state = at(20, state, api.Speak(ana, "Here"))
    assert "Evening 2 (Saturday 9 January 2027)\nAna says" in players_log(state)


def test_preparing_is_no_evening():
    table, ana, rat = party()
    assert marks(table.state) == []
    played = at(0, table.state, api.Speak(ana, "On"))
    for command in (api.Move(rat, (6, 6)), api.ChangeHp((ana,), "-1"), api.SetHidden((rat,), True)):
        assert at(99, played, command).evenings == played.evenings
    assert at(99, played, api.Speak(ana, "Test"), building=True).evenings == played.evenings
    assert at(99, played, api.Move(ana, (2, 2)), shown_to_players=False).evenings == played.evenings


def test_a_script_has_no_clock_and_its_log_is_one_evening():
    table, ana, _ = party()
    table.do(api.Speak(ana, "On"))
    assert table.state.evenings == ()
    later = at(0, table.state, api.Speak(ana, "Again"))
    assert marks(later) == [(0, None), (len(table.state.log), date(2027, 1, 8))]


def test_an_evening_started_by_hand_takes_the_date_of_its_first_play():
    table, ana, _ = party()
    state = at(1, at(0, table.state, api.Speak(ana, "On")), api.StartEvening())
    assert at(2, state, api.StartEvening()) is state
    assert last_played_evening(state) == 0
    state = at(48, state, api.Speak(ana, "Again"))
    assert [day for _, day in marks(state)] == [date(2027, 1, 8), date(2027, 1, 10)]
    assert last_played_evening(state) == 1


def test_one_fight_has_no_sections_however_long_it_takes_and_a_second_battle_has():
    table, *_ = party()
    sections = LogSections()
    table.start()
    table.state = one = at(200, table.state, api.EndBattle())
    assert len(one.evenings) == 2
    assert sections.of(one) == []
    table.start()
    found = [(each.title, each.detail) for each in sections.of(table.state)]
    days = [("Evening 1", ""), ("Evening 2", "Sunday 17 January 2027")]
    assert found == [days[0], ("Battle 1", "Rat"), days[1], ("Battle 2", "Rat")]
    assert sections.of(one) == []
