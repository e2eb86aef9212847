"""Names and notes stay plain text, and leave the layout alone."""

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QWidget
from shiboken6 import isValid

from atomic_desktop import api, cli
from atomic_desktop.files import pictures
from atomic_desktop.ui.atlanta import editors
from atomic_desktop.ui.battle.sheets.ongoing_editor import ChangeEffectDialog
from atomic_desktop.ui.battle.sheets.power_editor import ItemEditor, PowerEditor, SpecialtyEditor
from atomic_desktop.ui.widgets.actions import title_of
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.text import column
from tests.files.odd_encounters import battle, combat
from tests.ui.driver import RIGHT, Driver
from tests.ui.odd_input.first_use import close_popups
from tests.ui.odd_input.names import MARKUP, SCREEN, TAIL, harm, in_front, renamed
from tests.ui.shell.driver import ShellDriver, process_events

LEAVING = ("Forecast", "Export")
"""They have tests of their own below."""


class MenuWalker:
    def __init__(self, encounter, folder):
        api.save(encounter, folder / "Q&A [%1].atomic")
        self.driver = ShellDriver(folder / "Q&A [%1].atomic")
        self.window, self.found, self.seen = self.driver.window, {}, set()
        self.workspace = self.window.workspace
        self.session = self.workspace.session
        self.session.random.seed(1)
        self.first = self.session.state
        self.window.showNormal()
        self.look("opening")

    def look(self, after):
        process_events()
        self.window.resize(*SCREEN)
        process_events()
        for top in in_front(self.window) or [self.window]:
            self.seen.add(type(top).__name__)
            for line in harm(top):
                self.found.setdefault(line, after[:30])

    def back(self):
        close_popups()
        for each in in_front(self.window):
            each.close()
        if projector := getattr(self.workspace, "projector", None):
            projector.screen.close()  # A portrait opens it over the window.
        self.session.cancel()
        while self.session.history.undo_label:
            self.session.undo()
        self.window.activateWindow()
        self.workspace.setFocus()
        process_events()

    def menus(self):
        for menu in self.window.findChildren(QMenu):
            if menu in self.window.findChildren(QMenu):
                menu.aboutToShow.emit()
                for line in harm(menu):
                    self.found.setdefault(line, menu.title())

    def buttons(self, top):
        """One of each kind, since cards repeat."""
        done = set()
        while left := [
            (kind, it)
            for it in top.findChildren(QAbstractButton)
            if it.isVisible() and it.isEnabled() and not it.text().startswith(LEAVING)
            if (kind := (type(it.parent()), (it.accessibleName() or it.text())[:12])) not in done
        ]:
            kind, button = left[0]
            done.add(kind)
            if menu := getattr(button, "menu", bool)():
                menu.popup(button.mapToGlobal(button.rect().center()))
            else:
                button.click()
            if isValid(button) and getattr(button, "fill_menu", None):
                where = QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()
                QApplication.sendEvent(button, QContextMenuEvent(*where))
            self.look(kind[1])
            yield


@pytest.fixture
def walk_menus(qtbot, tmp_path):
    tours = []
    yield lambda encounter: tours.append(MenuWalker(encounter, tmp_path)) or tours[-1]
    for each in tours:
        close_popups()
        each.driver.leave()


def test_the_walk_finds_each_kind_of_harm(qtbot):
    qtbot.addWidget(page := QWidget())
    page.setLayout(column(QLabel(MARKUP + "W" * 200)))
    (menu := QMenu(page)).addAction(MARKUP + "\n" + "W" * 200)
    assert len([*harm(page), *harm(menu)]) == 5


def test_the_party(walk_menus):
    walker = walk_menus(renamed(battle()))
    for id in ("show_party", "group_check", "level_up", "next_adventure"):
        walker.workspace.action_by_id(id).trigger()
        walker.look(id)
        walker.back()
    for card in walker.workspace.adventure.parts.party.cards.values():
        card.menu_wanted.emit(QPoint())
        walker.look("a member’s menu")
        walker.back()
    assert walker.seen >= {"GroupCheckDialog", "LevelUpDialog", "QMenu"}
    assert walker.found == {}


def test_a_battle(walk_menus):
    walker = walk_menus(renamed(battle()))
    at = Driver(walker.workspace)
    at.context.select([1])
    walker.menus()
    for keys in ("1", "2", "Space"):
        at.key(keys)
        at.hover((4, 2))
        walker.look(keys)
        at.click((4, 2))
        walker.look(f"{keys} and a click")
        walker.menus()
        walker.back()
    for space in (3, 2), (6, 1), (9, 7):
        at.click(space, button=RIGHT)
        walker.look("a right click")
        walker.back()
    menus = [walker.workspace.menus[id] for id in ("token", "battle")]
    menus += [inner for menu in menus for inner in menu.findChildren(QMenu)]
    for name in [it.objectName() for menu in menus for it in menu.actions() if it.objectName()]:
        at.context.select([1])
        action = walker.workspace.findChild(QAction, name)
        if action and action.isEnabled() and not title_of(action).startswith(LEAVING):
            action.trigger()
            walker.look(name)
            walker.back()
    at.context.set_mode("build")
    at.click((10, 1))
    walker.look("a note in Build")
    at.context.set_mode("play")
    sides = tuple(token.side for token in at.encounter.tokens.values())
    walker.session.perform(api.EditSettings(at.encounter.settings.but(typed_sides=sides)))
    walker.session.use_other_dice(False)
    walker.session.perform(api.attack(1, 2))
    assert walker.session.question
    walker.look("typed")
    walker.session.cancel()
    walker.session.perform(api.EndBattle(), {"effects": 0})
    at.context.select([])
    at.choose("Roll Reaction with options…")
    walker.look("a new battle")
    walker.back()
    for keys in ("Ctrl+L", "Ctrl+K"):
        at.key(keys)
        walker.look("library")
        walker.back()
    show_error(walker.window, MARKUP + TAIL[:200], TAIL[:400])
    walker.look("an error")
    walker.back()
    walker.workspace.projector.open("window")
    walker.look("the players’ screen")
    walker.workspace.projector.screen.close()
    sheet = at.encounter.tokens[1].sheet
    for editor, value in (
        (PowerEditor, sheet.powers[1]),
        (ItemEditor, sheet.items[0]),
        (SpecialtyEditor, sheet.specialties[0]),
        (ChangeEffectDialog, at.encounter.tokens[3].effects[0]),
    ):
        editor(walker.workspace, value, print)
        walker.look(editor.__name__)
        walker.back()
    assert walker.window.workspace is walker.workspace
    assert walker.seen >= {"SheetEditor", "SkillDialog", "ReactionDialog", "QMessageBox", "QMenu"}
    assert not walker.found, "\n".join(f"{k} ({v})" for k, v in walker.found.items())


def test_a_combat(walk_menus):
    walker = walk_menus(renamed(combat()))
    walker.menus()
    for _ in walker.buttons(walker.workspace):
        walker.back()
    table, state = walker.workspace.context, walker.first
    who, foe = min(state.characters), next(k for k, it in state.opponents.items() if it.triggers)
    for edit, *arguments in (
        (editors.edit_character, who),
        (editors.edit_stunt, who, 0),
        (editors.edit_consequence, foe),
        (editors.edit_trigger, foe, 0),
        (editors.change_trigger, state.queue[0]),
        (editors.correct_roll,),
    ):
        edit(table, *arguments)
        walker.look(edit.__name__)
        walker.back()
    assert walker.seen >= {"CharacterForm", "TriggerForm", "CorrectionDialog"}
    assert not walker.found, "\n".join(f"{k} ({v})" for k, v in walker.found.items())


def test_a_forecast(walk_menus, qtbot):
    walker = walk_menus(renamed(battle()))
    Driver(walker.workspace).push("Forecast")
    panel = walker.workspace.forecast.panel
    qtbot.waitUntil(lambda: panel.run.forecast.fights > 1, timeout=60_000)
    panel.stop()
    walker.menus()
    walker.look("the chances")
    panel.tabs.setCurrentWidget(panel.typical)
    qtbot.waitUntil(lambda: panel.typical.finished, timeout=60_000)
    walker.look("a story")
    assert MARKUP in panel.typical.toPlainText() and "ForecastPanel" in walker.seen
    assert not walker.found, walker.found


@pytest.mark.parametrize("game", [battle, combat])
def test_recovery_and_the_welcome_page(walk_menus, qtbot, game):
    walker = walk_menus(state := renamed(game()))
    walker.window.open_encounter(state)
    walker.window.document._autosave(MARKUP + TAIL[:300])
    walker.driver.die()
    walker.driver.__init__()
    walker.window = walker.driver.window
    walker.window.showNormal()
    walker.look("the offer")
    shown = [label.text() for label in walker.driver.showing(QLabel)]
    assert any("<b>Q&A" in text and "still open" in text and len(text) < 300 for text in shown)
    assert "Q&A [%1]" in [it.accessibleName() for it in walker.driver.showing(QAbstractButton)]
    walker.window.browse_copies()
    (browser,) = in_front(walker.window)
    qtbot.waitUntil(lambda: browser._shown is not None)
    walker.look("earlier copies")
    assert "CopyBrowser" in walker.seen and not walker.found, walker.found


def test_exports_and_the_command_line(qapp, tmp_path, capsys):
    api.save(state := renamed(battle()), file := tmp_path / "Q&A [%1].atomic")
    for made in "map.png", "map.pdf":
        assert cli.main(["convert", str(file), str(tmp_path / made)]) == 0
    assert not pictures.decode((tmp_path / "map.png").read_bytes()).isNull()
    capsys.readouterr()
    assert cli.main(["forecast", str(file), "--fights", "2", "--json"]) == 0
    told = json.dumps(json.loads(capsys.readouterr().out), ensure_ascii=False)
    assert json.dumps(state.tokens[1].name, ensure_ascii=False) in told
