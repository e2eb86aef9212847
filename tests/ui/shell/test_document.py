"""A document is made, played, saved and recovered with no widget."""

import pytest
from PySide6.QtWidgets import QApplication

from atomic_desktop import api
from atomic_desktop.files.recovery import stores
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.shell.autosave import recovery_folder
from atomic_desktop.ui.shell.document import Document
from tests.files.encounters import mid_turn


@pytest.fixture(autouse=True)
def no_new_widget(qapp):
    before = set(QApplication.allWidgets())
    yield
    assert set(QApplication.allWidgets()) <= before


def played(document):
    session = Session(api.Encounter())
    document.attach(session)
    return session


def wound(session, hp):
    assert session.perform(api.ChangeHp((1,), f"={hp}"))


def labels(document):
    return [copy.label for copy in document.autosaver.recorder().copies()]


def test_it_is_modified_from_a_step_until_a_save_or_an_undo(tmp_path):
    document = Document(mid_turn())
    session = played(document)
    assert not document.modified
    wound(session, 7)
    assert document.modified
    document.save(path := tmp_path / "Cellar.atomic")
    document.finish_saving()
    assert (document.name, document.modified, api.load(path).tokens[1].hp) == ("Cellar", False, 7)
    wound(session, 3)
    assert document.at_risk
    session.undo()
    assert not document.at_risk
    document.close()


def test_its_last_step_is_recovered_with_its_file(tmp_path):
    document = Document(mid_turn())
    session = played(document)
    document.save(path := tmp_path / "Cellar.atomic")
    document.finish_saving()
    wound(session, 3)
    recorder = document.autosaver.recorder()
    recorder._thread.submit(lambda: recorder._store.close()).result()  # As a kill would leave it.

    (copy,) = stores.unfinished(recovery_folder())
    recovered = Document.recovered(stores.read_copy(copy), copy.origin)
    assert recovered.encounter == document.encounter
    assert (recovered.path, recovered.modified, recovered.changed_by_another) == (path, True, False)
    recovered.close()


def test_two_that_take_turns_in_one_session_keep_their_own_steps():
    first, second = Document(mid_turn()), Document(mid_turn())
    session = played(first)
    wound(session, 7)
    first.detach()
    second.attach(session)
    assert session.history.undo_label is None
    wound(session, 3)
    wound(session, 2)
    assert (first.encounter.tokens[1].hp, second.encounter.tokens[1].hp) == (7, 2)
    assert (len(labels(first)), len(labels(second))) == (2, 3)
    first.close()
    second.close()
