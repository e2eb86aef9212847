import os
import sqlite3
from contextlib import closing
from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery import diffs, stores
from atomic_desktop.files.recovery.origin import Origin
from atomic_desktop.files.recovery.recorder import Recorder
from atomic_desktop.files.recovery.store import Store
from tests.files.encounters import huge, mid_turn, picture

ORIGIN = Origin("Cellar", "/maps/Cellar.atomic", (10, 20))


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "a.open", new=True)) as store:
        store._db.execute("PRAGMA synchronous = OFF")
        yield store


def hurt(state):
    return api.run(state, api.ChangeHp((1,), f"={state.tokens[1].hp % 20 + 1}"))


def with_board(state, **changes):
    return state.but(board=state.board.but(**changes))


def test_every_kept_step_comes_back_exactly(store):
    random, states = Random(3), [mid_turn()]
    rat = states[0].tokens[2].sheet
    steps = [
        hurt,
        lambda s: random.choice(states),  # Undo and redo
        lambda s: s.but(battle=None),
        lambda s: s.but(log=s.log.plus([s.log[0]] * random.randrange(90))),
        lambda s: api.run(s, api.AddToken(rat, (1, 6))),
        lambda s: api.run(s, api.RemoveTokens((max(s.tokens),))) if len(s.tokens) > 1 else s,
        lambda s: s.but(tokens=dict(reversed(s.tokens.items()))),
        lambda s: with_board(s, picture=random.choice([None, picture(seed=random.randrange(3))])),
        lambda s: with_board(s, heights=s.board.heights.painted({(10, 6): random.randrange(2)})),
        lambda s: with_board(s, lights=states[0].board.lights * random.randrange(40)),
        lambda s: with_board(
            s, walls=Walls(Wall(-20, 0, n, -9) for n in range(random.randrange(300)))
        ),
    ]
    store.add(states[0], "", ORIGIN, 0)
    for at in range(1, 150):
        states.append(random.choice(steps)(states[-1]))
        store.add(states[-1], f"Step {at}", ORIGIN, at * 60)
    copies = store.copies()
    assert (copies[0].label, copies[0].origin, copies[-1].number) == ("Step 149", ORIGIN, 1)
    assert 30 < len(copies) < 100
    for copy in copies:
        state, expected = store.read(copy.number), states[copy.number - 1]
        assert state == expected
        assert list(state.tokens) == list(expected.tokens)


def test_a_step_writes_only_what_it_changed_and_no_piece_is_large():
    def written(before, after):
        old = diffs.cut(before, {}) if before else {}
        return [len(it.text or "") for it in diffs.changes(after, old, diffs.cut(after, old))]

    state = huge(walls=20_000)
    whole = written(None, state)
    assert sum(whole) > 3_000_000
    assert max(whole) < 50_000
    assert 0 < sum(written(state, hurt(state))) < 15_000
    walled = with_board(state, walls=state.board.walls.changed(add=[Wall(3, 3, 3, 4)]))
    assert 0 < sum(written(state, walled)) < 15_000


def test_pictures_are_written_once_and_the_store_stops_growing(store):
    def size():
        return store._db.execute("PRAGMA page_count").fetchone()[0] * 4096

    state = mid_turn(scale=150)
    for at in range(400):
        state = hurt(state).but(log=state.log)
        store.add(state, "Hurt", ORIGIN, 0)
        if at == 99:
            early = size()
    assert size() <= early + 40_000 < 1.3 * len(state.board.picture.blob.data)
    assert store.read(400).board.picture.blob.data == state.board.picture.blob.data


def test_a_picture_goes_with_the_last_copy_that_shows_it(store):
    state = mid_turn()
    for at in range(50):
        store.add(with_board(state, picture=picture(seed=at if at < 9 else 0)), "", ORIGIN, 0)
    assert store._db.execute("SELECT count(*) FROM pictures").fetchone() == (2,)


def test_the_copy_before_an_accident_outlasts_any_number_of_steps(store):
    state = mid_turn()
    store.add(api.Encounter(), "As opened", ORIGIN, 0)
    store.add(state, "The evening's work", ORIGIN, 1)
    for at in range(200):
        store.add(api.Encounter(title=str(at)), "After", ORIGIN, 2)
    (copy,) = [copy for copy in store.copies() if copy.before_loss]
    assert store.read(copy.number) == state


def test_a_step_that_did_not_fit_on_the_disk_is_made_up_by_the_next(store):
    store.add(mid_turn(), "", ORIGIN, 0)
    store._db.execute("PRAGMA max_page_count = 1")
    larger = mid_turn(scale=40)
    with pytest.raises(FileError, match="disk is full"):
        store.add(larger, "", ORIGIN, 1)
    assert store.read(store.copies()[0].number) == mid_turn()
    store._db.execute("PRAGMA max_page_count = 100000")
    store.add(hurt(larger), "", ORIGIN, 2)
    assert store.read(store.copies()[0].number) == hurt(larger)


def test_a_store_in_use_is_not_offered_listed_or_put_away(tmp_path):
    recorder = Recorder(tmp_path, pytest.fail)
    recorder.keep(mid_turn(), "Attack", ORIGIN)
    assert recorder.flush()
    stores.put_away(recorder.path)
    assert stores.unfinished(tmp_path) == stores.earlier(tmp_path) == []
    assert recorder.read(recorder.copies()[0]) == mid_turn()
    recorder.close()
    assert stores.unfinished(tmp_path) == []
    ((copy,),) = stores.earlier(tmp_path)
    assert stores.read_copy(copy) == mid_turn()


def test_the_recorder_says_when_it_cannot_write_and_when_it_can_again(tmp_path):
    (folder := tmp_path / "recovery").touch()
    reports = []
    recorder = Recorder(folder, reports.append)
    for _ in range(2):
        recorder.keep(mid_turn(), "", ORIGIN)
        assert not recorder.flush()
    folder.unlink()
    recorder.keep(mid_turn(), "", ORIGIN)
    assert recorder.flush()
    recorder.close()
    assert [bool(report) for report in reports] == [True, False]


def test_old_stores_go_but_never_one_that_is_still_on_offer(tmp_path, store, monkeypatch):
    store.add(mid_turn(), "", ORIGIN, 0)
    store.close()
    os.utime(store.path, (0, 0))
    for at in range(1, 46):
        (old := tmp_path / f"{at}.unedited.closed").write_bytes(bytes(100))
        os.utime(old, (at, at))
    stores.put_away(tmp_path / "none.open")
    assert {int(it.name.split(".")[0]) for it in tmp_path.glob("*.closed")} == set(range(6, 46))
    monkeypatch.setattr(stores, "MOST_BYTES", 250)
    stores.put_away(tmp_path / "none.open")
    assert {it.name for it in tmp_path.iterdir()} == {
        "44.unedited.closed",
        "45.unedited.closed",
        "a.open",
    }


def test_a_damaged_or_newer_store_does_not_hide_the_others(tmp_path, store):
    store.add(mid_turn(), "", ORIGIN, 0)
    store.close()
    (tmp_path / "junk.open").write_bytes(b"junk" * 999)
    for each in tmp_path.glob("*.open"):
        os.utime(each, (0, 0))
    (copy,) = stores.unfinished(tmp_path)
    assert [it.name for it in stores.unreadable(tmp_path, "open")] == ["junk.open"]
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(FileError, match="newer version"):
        stores.read_copy(copy)
