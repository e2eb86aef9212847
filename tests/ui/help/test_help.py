import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.ui.help.command_palette import CommandPalette
from atomic_desktop.ui.help.manual import PAGES, Manual, manual_folder
from atomic_desktop.ui.widgets import theme


def test_a_command_is_found_by_its_words_and_run(launch, cellar):
    app = launch(cellar)
    acting = app.encounter.acting.id
    app.key("F2")
    (commands,) = app.showing(CommandPalette)
    QTest.keyClicks(commands.search, "turn end")
    first = commands.list.topLevelItem(0)
    assert [first.text(cell) for cell in range(3)] == ["End turn", "E", "Battle"]
    QTest.keyClick(commands.search, Qt.Key.Key_Return)
    assert app.encounter.acting.id != acting and not app.showing(CommandPalette)


def test_the_manual_opens_every_page_and_is_searched(launch):
    app = launch()
    app.key("F1")
    (manual,) = app.showing(Manual)
    for index in range(len(PAGES)):
        manual.pages.setCurrentRow(index)
        assert manual.page.toPlainText().startswith(manual.pages.item(index).text())
    QTest.keyClicks(manual.search, "reckless offense")
    assert manual.page.textCursor().selectedText().casefold() == "reckless offense"


@pytest.mark.parametrize(
    "page",
    [manual_folder().parent / "README.md", *sorted(manual_folder().glob("*.md"))],
    ids=lambda p: p.name,
)
def test_links_and_pictures_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_light_theme_changes_frame_and_icons_and_is_remembered(launch, cellar, qapp):
    app = launch(cellar)
    icon = app.window.workspace.undo.icon()

    def lightest():
        picture = icon.pixmap(32).toImage()
        pixels = (picture.pixelColor(x, 16) for x in range(32))
        return max(pixel.lightness() for pixel in pixels if pixel.alpha() > 200)

    assert lightest() > 200
    try:
        app.choose("Light theme")
        assert lightest() < 60 and QApplication.palette().window().color().lightness() > 200
        theme.apply(qapp)
        assert theme.current() is theme.LIGHT
    finally:
        theme.choose(qapp, light=False)


def test_the_layout_is_remembered(gm):
    at = gm(Encounter())
    at.workspace.resizeDocks([at.workspace.play.order.parent()], [310], Qt.Orientation.Horizontal)
    QApplication.processEvents()
    at.workspace.leave()
    dock = gm(Encounter()).workspace.play.order.parent()
    assert dock.isVisible() and dock.width() == 310
