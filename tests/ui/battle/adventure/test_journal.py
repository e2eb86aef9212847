"""The journal, with real mouse and key events."""

import socket
import threading
from itertools import pairwise

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from atomic_desktop import api
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.board.model.board import Label
from atomic_desktop.files import pictures
from atomic_desktop.files.markdown.page_files import read_writing
from atomic_desktop.render.export.images import for_export, write_png
from atomic_desktop.ui.battle.adventure.journal.document import PageDocument
from atomic_desktop.ui.battle.adventure.journal.split_dialog import SplitDialog
from atomic_desktop.ui.help.command_palette import CommandPalette
from tests.files.markdown.test_markdown import PDF
from tests.files.markdown.test_page_files import png
from tests.ui.battle.sheets.driver import activate
from tests.ui.driver import LEFT, Driver

ANN, GHOUL = 1, 2


def two_rooms(*commands):
    """Ann is left of a wall with a door in it, and a ghoul is right of it."""
    corners = [(1, 1), (19, 1), (19, 9), (1, 9), (1, 1)]
    walls = [api.Wall(*a, *b) for a, b in pairwise(corners)]
    board = api.Board(
        width=20,
        height=10,
        walls=api.Walls([*walls, api.Wall(10, 1, 10, 4), api.Wall(10, 5, 10, 9)]),
        doors=(api.Door(a=(10, 4), b=(10, 5), open=True),),
        labels=(Label(at=(5, 2), text="3"), Label(at=(15, 2), text="12 Well")),
    )
    state = api.Encounter(title="Vault", board=board)
    for command in (
        api.AddToken(api.Character(name="Ann", rank="pc"), (8, 4)),
        api.AddToken(api.Character(name="Ghoul", rank="grunt"), (16, 6), group="Dead"),
        *commands,
    ):
        state = api.run(state, command)
    return state


def journal(at):
    return at.workspace.adventure.parts.journal


def writing(at):
    at.key("Ctrl+5")
    at.push("New page")
    at.type("Crypt")
    return journal(at).pane.text


def reading(gm, text, *pictures):
    at = gm(two_rooms(api.AddPage("Crypt", text, pictures, at=(3.5, 6.5))))
    at.click((3, 6))
    QApplication.processEvents()
    return at, journal(at).pane.text


def keys(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def paste(at, text=None, html=None):
    data = QMimeData()
    data.setHtml(html) if html else data.setText(text)
    QApplication.clipboard().setMimeData(data)
    at.key("Ctrl+V")


def click_words(view, words):
    cursor = view.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.cursorRect(cursor).center())


@pytest.fixture(autouse=True)
def empty_clipboard():
    yield
    QApplication.clipboard().clear()


def test_a_page_is_typed_with_its_structure(gm):
    at = gm(two_rooms())
    writing(at)
    at.type("# The lid")
    at.type("> It is cold.")
    at.key("Return")
    at.type("- one")
    at.type("two")
    at.key("Return")
    keys("A ")
    at.key("Ctrl+B")
    keys("big")
    at.key("Ctrl+B")
    keys(" <b> *")
    at.key("Esc")
    (page,) = at.encounter.pages
    assert page.title == "Crypt" and at.encounter.battle is None and len(at.encounter.scenes) == 1
    assert page.text == "# The lid\n\n> It is cold.\n\n- one\n- two\n\nA **big** \\<b> \\*"


def test_typing_is_kept_by_itself_and_undone_a_paragraph_at_a_time(gm, qtbot):
    at = gm(two_rooms())
    text = writing(at)
    at.type("First")
    keys("Sec")
    qtbot.waitUntil(lambda: at.encounter.pages[0].text == "First\n\nSec")
    keys("ond")
    at.key("Ctrl+Z")
    assert at.encounter.pages[0].text == text.toPlainText() == "First"
    at.key("Ctrl+Y")
    keys("!")
    at.push("Done")
    assert at.encounter.pages[0].text == "First\n\nSecond!"


def test_save_takes_what_is_half_typed(launch, cellar):
    hands = launch(cellar)
    activate(hands.window)
    writing(Driver(hands.window.workspace))
    keys("Mind the step")
    hands.key("Ctrl+S")
    hands.key("Ctrl+W")
    assert api.load(cellar).pages[-1].text == "Mind the step"


def test_a_paste_from_a_word_processor_keeps_structure_and_drops_looks(gm):
    at = gm(two_rooms())
    text = writing(at)
    paste(
        at,
        html="""<p style="font-size:20pt">Crypt</p>
        <p style="color:#000;background:#fff;font:11pt Arial">A <b>cold</b> <i>room</i> it is.</p>
        <table><tr><td>You see bones.</td></tr></table><ol start=2><li>Bats<li>Rats</ol>
        <table><tr><th>d6<th>Find<tr><td>1<td>Key</table>""",
    )
    assert at.encounter.pages[0].text == (
        "# Crypt\n\nA **cold** *room* it is.\n\n> You see bones.\n\n2. Bats\n3. Rats\n\n"
        "| d6 | Find |\n| --- | --- |\n| 1 | Key |"
    )
    assert "Arial" not in text.toHtml() and "#000" not in text.toHtml()


def test_cut_and_paste_keeps_a_picture_and_read_aloud_text(gm):
    blob = api.Blob.of(png())
    before = f"> Cold.\n\n![Well](picture:{blob.name})\n\n- [On](page:3)"
    at, _ = reading(gm, before, blob)
    at.push("Edit")
    at.key("Ctrl+A")
    at.key("Ctrl+X")
    at.push("All pages")
    at.push("New page")
    at.type("Other")
    at.key("Ctrl+V")
    assert [(it.text, it.pictures) for it in at.encounter.pages] == [("", ()), (before, (blob,))]


def test_a_page_loads_nothing_by_itself(gm, tmp_path, monkeypatch):
    (private := tmp_path / "private.png").write_bytes(png("#ff00ff"))
    given, load = [], PageDocument.loadResource

    def watched(self, kind, name):
        given.append(load(self, kind, name))
        return given[-1]

    monkeypatch.setattr(PageDocument, "loadResource", watched)
    monkeypatch.setattr(QTextDocument, "loadResource", lambda *_: pytest.fail("Qt's own loader"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = [f"http://127.0.0.1:{server.getsockname()[1]}/a.png", private.as_uri(), private]
        markdown = "".join(f'![a]({it})\n\n<img src="{it}">\n\n' for it in places)
        html = "".join(
            f'<link rel=stylesheet type="text/css" href="{it}"><p style="background-image:'
            f'url({it})">a<img src="{it}"></p><table background="{it}"><tr><td>b<td>c</table>'
            for it in places
        )
        (tmp_path / "book").mkdir()
        (tmp_path / "book" / "a.md").write_text(markdown)
        assert read_writing(tmp_path / "book" / "a.md").pictures == {}
        at, text = reading(gm, markdown)  # As in a file that was edited by hand.
        at.push("Edit")
        paste(at, html=html)
        paste(at, markdown)
        at.push("Done")
        shot = text.grab().toImage()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert given and all(image.pixelColor(0, 0).name() != "#ff00ff" for image in given)
    assert b"\xff\x00\xff\xff" * 8 not in bytes(shot.constBits())
    assert "\ufffc" not in text.toPlainText() and at.encounter.pages[0].pictures == ()


def test_a_web_link_shows_its_address_first_and_a_file_link_never_opens(gm, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    at, text = reading(gm, "[Rules](http://127.0.0.1/rules) and [local](file:///notes.txt)")
    click_words(text, "local")
    assert at.workspace.findChild(QMessageBox) is None
    click_words(text, "Rules")
    box = at.workspace.findChild(QMessageBox)
    assert "http://127.0.0.1/rules" in box.text() and opened == []
    at.push("Open it", box)
    assert opened == ["http://127.0.0.1/rules"]


def test_dice_roll_into_the_gms_log_alone(gm):
    at, text = reading(gm, "🎲 The lid falls for 2d6 + 3.")
    at.dice(4, 5)
    click_words(text, "2d6")
    assert "GM rolls 2d6+3: 12" in api.log_text(at.encounter.log)
    assert "12" in journal(at).pane.status.text() and not list(public_lines(at.encounter.log))


def test_show_gives_the_players_one_passage_or_picture(gm):
    blob = api.Blob.of(png())
    at, text = reading(gm, f"Secret\n\n> It is cold.\n\nSecret\n\n![](picture:{blob.name})", blob)
    for button in text.findChildren(QPushButton):
        assert text.viewport().rect().contains(button.geometry())
        QTest.mouseClick(button, LEFT)
    passage, picture = (each.handout for each in at.encounter.handouts)
    assert [span.text for line in passage.paragraphs for span in line] == ["It is cold."]
    assert picture.picture == blob


def test_links_are_picked_from_a_list_and_outlast_new_names(gm):
    at = gm(two_rooms(api.AddPage("Well")))
    text = writing(at)
    for words in ("well", "dead"):
        keys("See @")
        picker = QApplication.activePopupWidget()
        QTest.keyClicks(picker.search, words)
        QTest.keyClick(picker.search, Qt.Key.Key_Return)
        activate(at.workspace)
        QTest.keyClicks(text, ". ")
    at.push("Done")
    assert at.encounter.pages[1].text == "See [Well](page:3). See [Fight Dead](fight:0/2/Dead)."
    at.session.perform(api.EditPage(3, "Shaft"))
    at.session.perform(api.SetGroup((GHOUL,), "Hungry"))
    at.dice(10, 5)
    click_words(text, "Fight")
    assert [place.token for place in at.encounter.battle.order] == [ANN, GHOUL]
    click_words(text, "Well")
    assert journal(at).pane.heading.text() == "Shaft"


def test_a_pasted_adventure_is_split_and_pinned_and_f3_opens_the_partys_room(gm):
    at = gm(two_rooms())
    QApplication.clipboard().setText(PDF)
    at.key("Ctrl+5")
    at.push("Paste")
    at.push("Make 3 pages", at.workspace.findChild(SplitDialog))
    activate(at.workspace)
    assert [pin.page for pin in at.encounter.pins] == [it.id for it in at.encounter.pages[:2]]
    at.key("F3")
    assert journal(at).pane.heading.text() == "3. Crypt"
    at.session.perform(api.PlaceTokens({ANN: (10, 4)}))
    at.key("F3")
    assert journal(at).pane.heading.text() == "Area 12: Well"
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert at.encounter.pages == at.encounter.pins == () and journal(at).list.isVisible()


def test_a_page_is_split_in_its_place(gm):
    at = gm(two_rooms(api.AddPage("All", "# 3. Crypt\n\nA\n\n# Well\n\nB"), api.AddPage("Last")))
    journal(at)._split(at.encounter.pages[0])
    at.push("Make 2 pages", at.workspace.findChild(SplitDialog))
    pages = [(it.title, it.text) for it in at.encounter.pages]
    assert pages == [("3. Crypt", "A"), ("Well", "B"), ("Last", "")]
    assert [pin.page for pin in at.encounter.pins] == [3]


def test_a_pin_follows_its_token_and_a_resized_map_and_is_the_gms_alone(gm):
    at, _ = reading(gm, "Words")
    at.drag((3, 6), (4, 7), (5, 7))
    assert at.encounter.pins[0].at == pytest.approx((5.5, 7.5), abs=0.05)
    at.push("Pin to the map")
    at.click((6, 6))
    assert (at.encounter.pins[0].at, at.encounter.pins[0].room) == ((6.5, 6.5), True)
    at.session.perform(api.EditBoard(at.encounter.board.but(width=22), "Grow", (2, 0)))
    assert at.canvas.view.pins[0].at == (8.5, 6.5)
    at.push("Pin to the map")
    at.click((18, 6))
    at.session.perform(api.PlaceTokens({GHOUL: (14, 3)}))
    assert at.canvas.view.pins[0].at == (14.12, 3.12)
    assert players_view(at.encounter).view.pins == ()


def test_a_note_is_changed_in_place_and_erased_with_its_pin(gm):
    at = gm(two_rooms(), mode="build")
    at.key("N")
    for words in ("A *trap*", "1. A pit"):
        at.click((4, 6))
        at.type(words)
        assert [pin.text for pin in at.canvas.view.pins] == [words]
    assert not at.workspace.adventure.button.isChecked()
    at.key("E")
    at.click((4, 6))
    assert at.encounter.pages == at.encounter.pins == ()


def test_a_command_that_changes_no_page_makes_no_pin_again(gm):
    pages = tuple(api.AddPage(f"Page {n}", at=(n % 20, 0)) for n in range(500))
    at = gm(two_rooms(api.AddPages(pages)))
    at.key("Ctrl+5")
    pins, row = at.canvas.view.pins, journal(at).list.item(0)
    at.session.perform(api.PlaceTokens({ANN: (3, 3)}))
    assert at.canvas.view.pins is pins and journal(at).list.item(0) is row


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("silver ring", lambda at: journal(at).pane.heading.text() == "Crypt"),
        ("ghoul", lambda at: at.context.selection == (GHOUL,)),
        ("candle wraith", lambda at: at.workspace.library.panel.search.text() == "Candle Wraith"),
        ("harbour", lambda at: at.encounter.open_scene != at.encounter.party_scene),
    ],
)
def test_f2_finds_pages_characters_and_scenes(launch, tmp_path, words, found):
    page = api.AddPage("Crypt", "A **silver** ring")
    api.save(two_rooms(page, api.AddScene(api.Encounter(), "Harbour")), tmp_path / "a.atomic")
    hands = launch(tmp_path / "a.atomic")
    activate(hands.window)
    hands.key("F2")
    search = hands.window.findChild(CommandPalette).search
    QTest.keyClicks(search, words)
    QTest.keyClick(search, Qt.Key.Key_Return)
    assert found(Driver(hands.window.workspace))


def test_text_is_kept_while_its_title_is_too_long(gm):
    at = gm(two_rooms())
    writing(at)
    pane = journal(at).pane
    pane.title.setFocus()
    at.key("Ctrl+B")
    paste(at, "x" * 300)
    at.key("Return")
    keys("Words")
    at.push("Done")
    assert pane.editing and "200 letters" in pane.status.text() and len(at.encounter.scenes) == 1
    assert (at.encounter.pages[0].title, at.encounter.pages[0].text) == ("Crypt", "Words")


def test_typing_outlasts_a_journey(gm):
    at = gm(two_rooms(api.AddScene(api.Encounter(), "Harbour")))
    writing(at)
    keys("Half")
    at.session.perform(api.GoTo("Harbour", space=(3, 3)))
    at.key("Ctrl+5")
    assert at.encounter.pages[0].text == "Half" and at.encounter.party_scene != 0


@pytest.mark.parametrize("key", ["Esc", "Ctrl+5", "Ctrl+3", "Ctrl+1"])
def test_the_map_gets_its_room_back_after_editing(gm, key):
    at, _ = reading(gm, "Words")
    dock = at.workspace.docks["adventure"]
    narrow = dock.width()
    at.push("Edit")
    QApplication.processEvents()
    assert dock.width() > narrow
    at.key(key)
    at.key("Ctrl+2")
    at.workspace.adventure.parts.dock.show_tab("journal")
    QApplication.processEvents()
    assert dock.width() == narrow


@pytest.mark.parametrize("version", ["gm", "players", "whole"])
def test_a_pin_changes_the_pixels_of_the_gms_export_and_of_no_other(tmp_path, version):
    def exported(*commands):
        write_png(for_export(two_rooms(*commands), version), tmp_path / "map.png")
        return (tmp_path / "map.png").read_bytes()

    same = exported() == exported(api.AddPage(text="A trap", at=(4, 6)))
    assert same == (version != "gm")


def test_a_title_that_looks_like_markup_stays_text(gm):
    title = "<b>R&D</b> [x](y)"
    at = gm(two_rooms(api.AddPage(title, at=(3.5, 6.5))))
    at.click((3, 6))
    pane = journal(at).pane
    assert pane.heading.text() == title and pane.heading.textFormat() == Qt.TextFormat.PlainText
    at.push("Edit")
    pane.text.insert_link(title, "page:3")
    at.push("Done")
    assert pane.text.toPlainText() == title


def test_a_picture_is_stored_and_decoded_off_the_windows_thread(gm, qtbot, monkeypatch):
    threads, image = [], QImage(3000, 1500, QImage.Format.Format_RGB32)
    image.fill(0xFF0000)

    def noted(work):
        return lambda *it: threads.append(threading.current_thread()) or work(*it)

    for name in ("encode", "decode"):
        monkeypatch.setattr(pictures, name, noted(getattr(pictures, name)))
    at = gm(two_rooms())
    text = writing(at)
    QApplication.clipboard().setImage(image)
    at.key("Ctrl+V")
    qtbot.waitUntil(lambda: len(at.encounter.pages[0].pictures) == 1)
    size, state = text.page_document.size(), at.encounter
    qtbot.waitUntil(lambda: text.grab().toImage().pixelColor(60, 40).name() == "#ff0000")
    assert len(threads) == 2 and threading.main_thread() not in threads
    assert text.page_document.size() == size and at.encounter is state
    QApplication.clipboard().clear()
