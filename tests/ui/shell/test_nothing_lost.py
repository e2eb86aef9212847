import sys
from dataclasses import dataclass
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidget

from atomic_desktop import api
from atomic_desktop.core.commands import Command
from atomic_desktop.ui.shell.autosave import recovery_folder
from atomic_desktop.ui.shell.error_hook import ErrorHook, log_file
from atomic_desktop.ui.widgets.banner import Banner
from tests.files.encounters import mid_turn
from tests.ui.shell.kills import kill_once


def test_a_crash_with_nothing_unsaved_makes_no_offer_over_that_same_file(launch, cellar):
    gm = launch(cellar)
    gm.wound(7)
    gm.key("Ctrl+S")
    gm.die()
    gm = launch(cellar)
    assert not gm.showing(Banner)
    gm.wound(5)
    gm.die()
    assert launch(cellar).showing(Banner)


def test_after_a_crash_the_fight_is_offered_and_saves_to_its_own_file(launch, cellar):
    gm = launch(cellar)
    gm.wound(7)
    gm.wound(5)
    gm.key("Ctrl+Z")
    stood = gm.encounter
    gm.die()
    launch().leave()  # An offer that is not answered is made again.
    gm = launch()
    assert "“Cellar” was still open" in gm.showing(Banner)[0].text.text()
    gm.push("Recover")
    assert gm.encounter == stood
    assert gm.window.isWindowModified()
    assert api.load(cellar) == mid_turn()
    gm.die()
    gm = launch()
    gm.push("Recover")
    assert not gm.showing(Banner)
    gm.key("Ctrl+S")
    assert api.load(cellar) == stood
    gm.leave()
    assert not launch().showing(Banner)


def test_after_a_crash_enter_recovers_rather_than_opening_the_older_file(launch, cellar):
    gm = launch(cellar)
    gm.wound(7)
    stood = gm.encounter
    gm.die()
    gm = launch()
    QTest.keyClick(gm.window.focusWidget(), Qt.Key.Key_Return)
    assert gm.encounter == stood


def test_two_running_copies_keep_their_own_recovery(launch, cellar):
    first, second = launch(cellar), launch()
    first.wound(7)
    second.window.open_encounter(mid_turn())
    second.wound(9)
    assert first.window.document.autosaver.recorder().flush()
    second.die()
    third = launch()
    third.push("Recover")
    assert (third.encounter.tokens[1].hp, third.window.document.path) == (9, None)
    assert not third.showing(Banner)
    first.wound(6)
    first.die()
    fourth = launch()
    fourth.push("Recover")
    assert fourth.encounter.tokens[1].hp == 6


def test_an_accident_that_was_saved_leaves_an_earlier_copy(launch, cellar):
    gm = launch(cellar)
    flush = gm.window.document.autosaver.recorder().flush
    gm.wound(7)
    good = gm.encounter
    flush()
    gm.perform(api.RemoveTokens(tuple(good.tokens)))
    gm.key("Ctrl+S")
    gm.leave()

    gm = launch()
    gm.choose("Earlier copies…")
    (tree,) = gm.showing(QTreeWidget)
    flags = Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
    (item,) = tree.findItems("before much was removed", flags, 1)
    at = tree.visualItemRect(item).center()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=at)
    gm.push("Open this copy")
    assert gm.encounter == good
    assert gm.window.document.path is None


def test_only_looking_at_a_file_leaves_no_copy(launch, cellar):
    gm = launch(cellar)
    assert gm.window.document.autosaver.recorder().flush()
    gm.leave()
    assert list(recovery_folder().iterdir()) == []


def test_the_gm_is_told_while_copies_cannot_be_kept(launch, cellar, qtbot):
    recovery_folder().touch()
    gm = launch(cellar)
    gm.wound(7)
    qtbot.waitUntil(lambda: bool(gm.showing(Banner)))
    assert "save often" in gm.showing(Banner)[0].text.text()
    recovery_folder().unlink()
    gm.wound(6)
    qtbot.waitUntil(lambda: not gm.showing(Banner))


@dataclass(frozen=True)
class Faulty(Command):
    def apply(self, state, referee):
        raise KeyError("in the rules")


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["in the rules", "in a dock"])
def test_a_fault_is_logged_and_shown_and_changes_nothing(launch, cellar, monkeypatch, where):
    def dock():
        if gm.encounter.tokens[1].hp == 13:
            raise KeyError("in a dock")

    gm = launch(cellar)
    monkeypatch.setattr(sys, "excepthook", ErrorHook(gm.window).report)
    gm.wound(7)
    before, workspace = gm.encounter, gm.window.workspace
    workspace.session.changed.connect(dock)
    command = Faulty() if where == "in the rules" else api.ChangeHp((1,), "=13")
    workspace.action("edit", "fail", "Fail", lambda: workspace.session.perform(command), "F12")
    gm.key("F12")
    assert where in gm.message
    assert str(log_file()) in gm.message
    assert f"KeyError: '{where}'" in log_file().read_text()
    assert gm.encounter is before is workspace.context.encounter
    recorder = gm.window.document.autosaver.recorder()
    assert recorder.read(recorder.copies()[0]) == before
    gm.push("OK")
    gm.wound(6)


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_damages_no_file_and_loses_at_most_the_last_step(tmp_path, seed):
    lost, _ = kill_once(tmp_path, Random(seed), patient=True)
    assert lost <= 1
