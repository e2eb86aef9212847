"""One workspace shows each document in turn, and nothing of one reaches the next."""

import gc
import weakref
from random import Random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from atomic_desktop import api
from atomic_desktop.ui.battle.markers.card import MarkerCard
from atomic_desktop.ui.workspace import Workspace
from tests.atomic.scenario import Scenario
from tests.ui.players.driver import PlayersDriver
from tests.ui.shell.driver import process_events


def fight():
    table = Scenario()
    table.pc("Ann", (2, 2))
    table.npc("Ghoul", (3, 2))
    table.start()
    return table.state


@pytest.fixture
def at(qtbot):
    room = PlayersDriver(fight())
    room.session.random = Random(1)
    yield room
    room.window.show_welcome()
    room.window.close()
    room.window.deleteLater()
    process_events()


def switch(at):
    at.window.open_encounter(fight())
    at.focus()


def aim(at):
    at.key("1")
    at.hover((3, 2))
    assert at.canvas.tools.current is not at.workspace.play.mover


def refusal(at):
    assert not at.session.perform(api.Move(at.encounter.named("Ghoul").id, (9, 9)))


def forecast(at):
    at.key("Ctrl+Shift+F")
    assert at.workspace.forecast.panel.running


def suggestion(at):
    at.key("Space")
    assert at.workspace.forecast.suggestion.turns


def played_suggestion(at):
    suggestion(at)
    at.key("Space")
    assert at.session.history.undo_label or at.session.question


def sheet_editor(at):
    at.workspace.inspector.edit_sheet(1)


def refused_marker_label(at):
    at.key("L")
    at.click((6, 6))
    QTest.keyClicks(QApplication.focusWidget(), "x" * 300)
    assert at.workspace.findChild(MarkerCard).keep()


def line_test(at):
    at.key("Y")
    at.drag((2, 2), (3, 2))
    at.key("Shift+Y")


def call_out(at):
    assert at.session.perform(api.ChangeHp((1,), "-3"))


def library_change(at):
    at.workspace.library.panel.library_actions.update_from(at.encounter.tokens[1].sheet)
    assert at.session.history.undo_label


def build_selection(at):
    at.key("Ctrl+1")
    at.key("R")
    at.drag((5.0, 5.0), (9.0, 9.0))
    at.key("Ctrl+A")
    assert at.workspace.build.toolbox.selection.things


DOINGS = [aim, refusal, forecast, suggestion, played_suggestion, sheet_editor]
DOINGS += [refused_marker_label, line_test, call_out, library_change, build_selection]


def finished_frame(at):
    """The canvas at full quality. A busy machine leaves a first frame coarse."""
    at.canvas.grab()
    at.canvas.flush()
    return at.canvas.grab().toImage()


@pytest.mark.parametrize("doing", DOINGS)
def test_nothing_of_a_closed_document_is_left(at, doing):
    process_events()
    clean = finished_frame(at)
    first = at.encounter
    doing(at)
    process_events()
    closed = [weakref.ref(each) for each in (at.window.document, first, at.encounter)]
    del first
    at.window.open_encounter(fresh := fight())
    at.focus()
    at.key("F6")
    process_events()
    gc.collect()
    assert [each() for each in closed] == [None] * 3
    assert at.encounter is fresh and not at.session.pending and not at.workspace.undo.isEnabled()
    assert at.canvas.tools.current is at.workspace.play.mover
    assert not at.workspace.findChildren(QDialog) and not at.workspace.findChildren(MarkerCard)
    assert at.overlay_state.showing.plan is None and not at.overlay_state.called
    assert finished_frame(at) == clean


@pytest.mark.parametrize("doing", [it for it in DOINGS if it is not sheet_editor])  # Modal.
def test_nothing_that_was_under_way_reaches_another_scene(at, doing):
    assert at.session.perform(api.AddScene(fight(), "Other"))
    other, party = at.encounter.scenes[1].id, at.encounter.party_scene
    doing(at)
    at.context.open_scene(other)
    at.context.set_mode("play")
    at.focus()
    assert not at.session.pending and not at.context.selection
    assert at.canvas.tools.current is at.workspace.play.mover
    assert not at.workspace.findChildren(MarkerCard)
    assert not [each for each in at.workspace.findChildren(QDialog) if each.isVisible()]
    assert at.overlay_state.showing.plan is None and at.encounter.party_scene == party


def test_each_game_has_one_workspace_for_all_its_documents(at):
    battle = at.workspace
    at.window.show_welcome()
    at.window.new_combat()
    atlanta = at.window.workspace
    at.window.new_map()
    assert at.window.workspace is battle
    at.window.new_combat()
    assert at.window.workspace is atlanta
    process_events()
    assert len(at.window.findChildren(Workspace)) == 2


def test_the_next_document_is_not_shown_as_the_last_one_was(at):
    def view():
        process_events()
        renderer, feed = at.canvas.renderer, at.projector.feed
        return (
            at.context.mode,
            at.context.selection,
            renderer.camera,
            renderer.look,
            feed.auto_camera.shot,
        )

    new = view()
    at.key("Ctrl+Shift+Left")
    at.key("Ctrl+1")
    at.key("Ctrl+G")
    at.context.select([2])
    at.canvas.zoom_by(2, QPointF(40, 40))
    left = view()
    assert all(a != b for a, b in zip(left, new, strict=True))
    switch(at)
    assert view() == new


def test_half_typed_hp_does_not_reach_the_next_documents_token(at):
    at.key("H")
    QTest.keyClicks(QApplication.focusWidget(), "-5")
    switch(at)
    at.key("H")
    at.key("Return")
    assert not at.window.document.modified


def test_narration_does_not_reach_the_next_combat(at):
    at.window.new_combat()
    workspace = at.window.workspace
    workspace.show_post()
    QTest.keyClicks(workspace.post.narration, "A secret")
    at.window.open_encounter(workspace.blank())
    assert not workspace.post.isVisible()
    assert workspace.post.narration.toPlainText() == at.window.document.encounter.narration == ""
