"""Handouts, as the GM puts them up and as the players see them."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QTextDocument
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from atomic_desktop import api
from atomic_desktop.atomic.model.handout import Handout, Span
from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.pictures import encode
from atomic_desktop.ui.battle.adventure.handouts.sources import text_handout
from atomic_desktop.ui.players.handout_text import SIZES, pages_of
from atomic_desktop.ui.widgets.messages import show_error
from tests.ui.players.driver import skirmish
from tests.ui.shell.driver import process_events

LETTER = Handout.of_text("Come to the chapel at dusk.\nBring no light.")
LONG = Handout.of_text("\n".join(f"Verse {n}. " + "The bell tolls on. " * 9 for n in range(12)))
RED = 0xFFFF0000


def image(colour="red", size=(300, 200)):
    made = QImage(*size, QImage.Format.Format_RGB32)
    made.fill(QColor(colour))
    return made


def show(at, handout, title=""):
    at.context.show_handout.emit(handout, title)
    at.focus()


def up(at):
    return at.overlay_state.handout.handout


def quoted(markdown):
    document = QTextDocument()
    document.setMarkdown(markdown)
    blocks = [document.findBlockByNumber(n) for n in range(document.blockCount())]
    return text_handout(block for block in blocks if block.blockFormat().leftMargin())


def test_a_handout_hides_the_whole_map_and_one_key_brings_it_back(open_screen):
    table, hero, _ = skirmish()
    at = open_screen(table.state)
    before = at.seen()
    show(at, LETTER)
    letter = at.seen()
    assert at.projector.button.text() == "Players: Handout"
    assert at.projector.preview.state.text() == "Handout"
    assert not np.array_equal(letter, before)
    at.session.perform(api.Move(hero, (6, 6)))
    assert np.array_equal(at.seen(), letter)
    at.key("Ctrl+Z")
    at.key("F7")
    assert np.array_equal(at.seen(), before)
    assert at.projector.button.text() == "Players: Live"


def test_a_blackout_wins_and_a_frozen_map_stays_frozen(open_screen):
    at = open_screen(skirmish()[0].state)
    at.key("F10")
    at.key("F9")
    show(at, LETTER)
    assert (at.seen() == 0xFF000000).all()
    assert at.projector.preview.note.isVisible()
    at.key("F9")
    assert at.screen.state == "Handout"
    at.key("F7")
    assert at.screen.state == "Frozen"


def test_a_closed_screen_opens_and_a_shared_display_takes_the_keys(open_screen):
    at = open_screen(skirmish()[0].state, place=None)
    show(at, LONG)
    assert at.screen.players_window.parent() is at.window
    at.key("F8")
    at.key("F8")
    at.key("Shift+F8")
    assert at.overlay_state.handout.page == 1
    at.key("Esc")
    assert at.screen.players_window is None
    assert up(at) is None


def test_a_message_waits_behind_a_handout_and_leaves_no_modal_window(open_screen):
    at = open_screen(skirmish()[0].state, place=None)
    show(at, LETTER)
    box = show_error(at.window, "Could not save", "The disk is full.")
    process_events()
    assert QApplication.activeModalWidget() is None
    at.key("Esc")
    assert QApplication.activeModalWidget() is box
    box.accept()
    process_events()
    assert QApplication.activeModalWidget() is None


def test_it_is_remembered_once_and_undo_takes_it_down(open_screen, tmp_path):
    at = open_screen(skirmish()[0].state)
    picture = Handout(picture=Blob.of(encode(image())))
    for each in (picture, LETTER, picture):
        show(at, each, "Crypt & <b>key</b>")
    api.save(at.encounter, tmp_path / "a.atomic")
    kept = api.load(tmp_path / "a.atomic").handouts
    assert [each.handout for each in kept] == [picture, LETTER]
    assert kept[0].handout.picture.data == picture.picture.data
    menu = at.workspace.menu("players.shown")
    menu.aboutToShow.emit()
    assert menu.actions()[1].text() == "Crypt && <b>key</b>"
    menu.actions()[0].trigger()
    assert up(at) == LETTER
    at.key("Ctrl+Z")
    assert up(at) is None and at.encounter.was_shown(LETTER)
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert not at.encounter.was_shown(LETTER)


@pytest.mark.parametrize("turns", [0, 1])
def test_a_copied_picture_fills_the_screen(open_screen, qtbot, turns):
    at = open_screen(skirmish()[0].state)
    at.screen.set_up(at.screen.setup.but(turns=turns))
    QApplication.clipboard().setImage(image())
    at.choose("Show the copied picture")
    qtbot.waitUntil(lambda: up(at) is not None)
    red = at.seen() == RED
    assert (red.any(axis=1).sum(), red.any(axis=0).sum()) == [(540, 810), (540, 360)][turns]


def test_a_file_is_shown_without_its_name_and_a_bad_one_is_named(open_screen, qtbot, tmp_path):
    at = open_screen(skirmish()[0].state)
    (tmp_path / "the traitor.png").write_bytes(data := encode(image()))
    (tmp_path / "cut.png").write_bytes(data[:60])

    def choose(name):
        at.focus()
        at.key("Shift+F7")
        (dialog,) = [it for it in at.workspace.findChildren(QFileDialog) if it.isVisible()]
        dialog.selectFile(str(tmp_path / name))
        dialog.accept()

    choose("the traitor.png")
    qtbot.waitUntil(lambda: up(at) is not None)
    assert up(at) == Handout(picture=Blob.of(data))
    assert "traitor" not in at.workspace.play.log._exported(secrets=False)
    choose("cut.png")
    qtbot.waitUntil(lambda: at.workspace.findChild(QMessageBox) is not None)
    assert "cut.png" in at.workspace.findChild(QMessageBox).text()
    assert len(at.encounter.handouts) == 1


def test_a_masked_portrait_has_only_the_mask(open_screen):
    def portrait(name, colour):
        table, *_ = skirmish()
        spy = table.npc(name, (5, 5), art=Blob.of(encode(image(colour))))
        table.do(api.SetMask((spy,), api.Mask(name="Monk")))
        at = open_screen(table.state)
        at.click((5, 5), button=Qt.MouseButton.RightButton)
        menu = QApplication.activePopupWidget()
        (entry,) = [it for it in menu.actions() if it.objectName() == "show_portrait"]
        menu.close()
        entry.trigger()
        assert up(at) == Handout(name="Monk", icon="incognito")
        return at.seen()

    assert np.array_equal(portrait("Vampire", "red"), portrait("Duke", "blue"))


def test_nothing_else_of_any_page_changes_a_pixel(open_screen):
    def seen(secret, words):
        text = f"# {secret}\n\n{secret}\n\n> A **cold** {words} waits. ![{secret}]({secret}.png)\n"
        pages = Page(id=90, title=secret, text=text), Page(id=91, text=secret * 9)
        at = open_screen(skirmish()[0].state.but(pages=pages, serial=99))
        on_the_map = at.seen()
        show(at, quoted(text), secret)
        return on_the_map, at.seen(), up(at)

    first = seen("Ambush", '[stair](page:91 "trapped")')
    second = seen("Treasure", "stair")
    assert np.array_equal(first[0], second[0])
    assert np.array_equal(first[1], second[1])
    spans = Span(text="A "), Span(text="cold", bold=True), Span(text=" stair waits. ")
    assert first[2] == second[2] == Handout(paragraphs=(spans,))
    assert not np.array_equal(first[1], seen("Ambush", "door")[1])


@pytest.mark.parametrize("room", [QRectF(0, 0, 1632, 870), QRectF(0, 0, 918, 1710)])
@pytest.mark.parametrize("handout", [LONG, Handout.of_text("🕯" * 900), Handout.of_text("a\n" * 99)])
def test_a_long_text_is_paged_whole_and_never_shrunk(room, handout):
    pages = pages_of(handout.paragraphs, room)
    lines = [row.layout.lineAt(row.number) for page in pages for row in page.rows]
    assert len(pages) > 1
    assert {page.size for page in pages} == {SIZES[-1]}
    units = len(handout.text.replace("\n", "").encode("utf-16-le")) // 2
    assert sum(line.textLength() for line in lines) == units
    assert max(line.naturalTextWidth() for line in lines) <= room.width()
    assert max(page.rows[-1].top - page.rows[0].top + page.size for page in pages) <= room.height()


def test_the_keys_turn_the_pages(open_screen):
    at = open_screen(skirmish()[0].state)
    show(at, LONG)
    first = at.seen()
    at.key("F8")
    assert at.projector.preview.page.text().startswith("Page 2 of")
    assert not np.array_equal(at.seen(), first)
    at.key("Shift+F8")
    assert np.array_equal(at.seen(), first)


def test_an_empty_quotation_is_refused(open_screen):
    at = open_screen(skirmish()[0].state)
    show(at, text_handout([]))
    assert "either a picture or some text" in at.session.refusal.reason
    assert up(at) is None
