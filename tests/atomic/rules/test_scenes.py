from atomic_desktop import api
from atomic_desktop.atomic.model.scene import Scene, StoredScene
from atomic_desktop.atomic.rules.scenes import at_the_party, content_of, with_scene_open
from atomic_desktop.core.history import History
from tests.files.encounters import mid_turn, picture

CRYPT = 50


def adventure():
    """The party is in mid-turn in the cellar, and there is an empty crypt."""
    cellar = mid_turn()
    board = api.Board(width=12, height=8, picture=picture(seed=2))
    stored = StoredScene.of(content_of(api.Encounter(board=board)))
    crypt = Scene(id=CRYPT, title="Crypt", stored=stored)
    return cellar.but(scenes=(*cellar.scenes, crypt), serial=CRYPT)


def test_opening_another_scene_and_coming_back_changes_nothing():
    start = adventure()
    crypt = with_scene_open(start, CRYPT)
    assert (crypt.tokens, crypt.battle, crypt.party) == ({}, None, [start.named("Zoë")])
    assert crypt.edited() == crypt
    assert at_the_party(crypt) == start
    assert at_the_party(crypt).board is start.board


def test_the_players_are_told_nothing_of_a_scene_that_the_party_is_not_in():
    crypt = with_scene_open(adventure(), CRYPT)
    crypt = api.run(crypt, api.AddToken(api.quick_npc("Ghoul", 1, (1, 0, 0), 0, 9), (1, 1)))
    crypt = api.run(crypt, api.ChangeHp((crypt.named("Ghoul").id,), "-3"))
    assert (crypt.log[-1].kind, crypt.log[-1].told) == ("damage", None)


def test_every_scene_is_saved_with_its_pictures(tmp_path):
    api.save(adventure(), tmp_path / "a.atomic")
    loaded = api.load(tmp_path / "a.atomic")
    assert loaded == adventure()
    assert with_scene_open(loaded, CRYPT).board.picture.blob.data == picture(seed=2).blob.data


def test_undo_and_redo_open_the_scene_that_they_change():
    history = History(adventure())
    saved = history.step.revision
    history.look_at(with_scene_open(history.state, CRYPT))
    assert history.step.revision is saved
    history.push(api.run(history.state, api.PlaceMarker("Pit", (1, 1))), "Mark")
    history.look_at(at_the_party(history.state))
    history.undo()
    assert (history.state.open_scene, history.state.markers) == (CRYPT, ())
    assert history.step.revision is saved
    history.look_at(at_the_party(history.state))
    history.redo()
    assert (history.state.open_scene, len(history.state.markers)) == (CRYPT, 1)
