from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.rules.scenes import at_the_party, scene_content, with_scene_open
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.recovery.origin import Origin
from atomic_desktop.files.recovery.recorder import Recorder
from atomic_desktop.files.recovery.scene_diffs import AdventureCuts
from atomic_desktop.files.recovery.store import Store
from tests.files.adventures import adventure, room


@pytest.fixture
def path(tmp_path):
    api.save(adventure(3, walls=2000), tmp_path / "a.atomic")
    return tmp_path / "a.atomic"


@pytest.fixture
def store(tmp_path):
    yield (store := Store(tmp_path / "a.open", new=True))
    store.close()


def wounded(state, scene, hp):
    state = with_scene_open(state, scene)
    return api.run(state, api.ChangeHp((max(state.tokens),), f"={hp}"))


def test_edits_to_one_scene_after_another_write_only_what_changed(path):
    state = api.load(path)
    cuts, changes = AdventureCuts({}, {}).changed_to(state)
    assert sum(len(it.text) for it in changes) > 20_000
    for hp, scene in enumerate([*state.scenes, *state.scenes][::-1], 1):
        state = wounded(with_scene_open(state, state.scenes[2].id), scene.id, hp)
        cuts, changes = cuts.changed_to(state)
        assert 0 < sum(len(it.text or "") for it in changes) < 12_000
        assert not any("board" in it.key for it in changes)


@pytest.mark.parametrize("seed", range(4))
def test_every_step_comes_back_at_the_party(tmp_path, store, seed):
    api.save(adventure(3), path := tmp_path / "a.atomic")
    random, states = Random(seed), [api.load(path)]
    store.add(states[0], "", Origin("A", str(path)), 0)
    for at in range(1, 29):
        state = states[-1]
        scene = random.choice(state.scenes).id
        there = with_scene_open(state, scene)
        commands = [
            api.ChangeHp(tuple(there.tokens), f"={at}"),
            api.DeleteScene(scene),
            api.DeleteScene(scene),
            api.DuplicateScene(scene),
            api.AddScene(room(at + 3)),
            api.RenameScene(scene, f"Hall {at}"),
            api.StartBattle(),
            api.EndBattle(),
        ]
        try:
            state = api.run(there, random.choice(commands), dice=random)
        except (api.Refused, api.Unanswered):
            state = there.but(board=there.board.but(picture=None))
        states.append(random.choice(states) if random.random() < 0.2 else state)
        store.add(states[-1], "", Origin("A", str(path)), at)
    for number, state in enumerate(states, 1):
        assert store.read(number) == at_the_party(state)
        assert not damage_in(store.read(number))


def test_pictures_come_from_the_file_until_they_are_copied(path, store):
    state = api.load(path)
    store.add(state, "", Origin("A", str(path)), 0)
    assert not damage_in(store.read(1))
    path.unlink()
    assert len(damage_in(store.read(1))) == 3
    while store.add_waiting_picture():
        pass
    assert not damage_in(store.read(1))


def test_the_recorder_copies_them_by_itself(path, tmp_path):
    state, recorder = api.load(path), Recorder(tmp_path, print)
    recorder.keep(state, "", Origin("A", str(path)))
    for _ in range(5):  # Each lets one picture through.
        assert recorder.flush()
    path.unlink()
    recovered, last = recorder.read(recorder.copies()[0]), state.scenes[-1].id
    recorder.close()
    assert scene_content(recovered, last).board.picture.blob.data == room(3).board.picture.blob.data
