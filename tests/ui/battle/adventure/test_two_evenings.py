"""Two evenings of the example adventure, through the whole window with the mouse and the keys."""

from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from atomic_desktop import api
from atomic_desktop.atomic.model.character import Trait
from atomic_desktop.atomic.model.powers import Item, Power
from atomic_desktop.ui.battle.adventure.party.level_dialog import LevelUpDialog
from tests.ui.battle.adventure.test_journal import click_words
from tests.ui.battle.adventure.test_scenes import ScenesDriver
from tests.ui.battle.menus import on_map
from tests.ui.battle.sheets.driver import activate
from tests.ui.battle.test_loot import choose
from tests.ui.battle.test_whole_evening import (
    FULL,
    HEDDA,
    ORIEL,
    PELL,
    TAMSIN,
    finish,
    hit,
    select,
    space,
    walk,
)
from tests.ui.driver import LEFT, Driver
from tests.ui.shell.driver import process_events

FRIDAY = datetime(2027, 1, 8, 20, tzinfo=UTC)
RING = Item(power=Power(name="a silver wedding ring"), charges=None)


class Ledger:
    """The party as a player would keep it on paper. Only the test writes to it."""

    def __init__(self, state):
        self.ids = {token.name: token.id for token in state.party}
        self.sheets = {token.name: token.sheet for token in state.party}
        self.hp = dict(FULL)
        self.stash = 0
        self.tonic = self.sheets[HEDDA].items[0].but(charges=2)

    def gain(self, name, *items, coins=0):
        old = self.sheets[name]
        self.sheets[name] = old.but(items=(*old.items, *items), coins=old.coins + coins)

    def level(self, name, more_hp):
        """With the Trait Point in Body. The wounds stay."""
        old = self.sheets[name]
        numbers = ("attack", "defense", "damage", "healing")
        body = Trait(**{key: getattr(old.body, key) + 1 for key in numbers})
        self.sheets[name] = old.but(level=old.level + 1, full_hp=old.full_hp + more_hp, body=body)
        self.hp[name] += more_hp

    def check(self, state, scene):
        assert state.scene(state.party_scene).title == scene
        assert {token.name: token.id for token in state.party} == self.ids
        assert len(state.party) == len(self.ids)
        for token in state.party:
            assert dict(token.sheet) == dict(self.sheets[token.name])
            assert (token.hp, state.scene_of(token.id)) == (self.hp[token.name], state.party_scene)
        assert (state.stash.coins, state.stash.items) == (self.stash, ())


class AdventureDriver(ScenesDriver):
    """At a window that was launched, with the players' screen open."""

    def __init__(self, shell):
        self.window = shell.window
        self.window.resize(1366, 720)
        Driver.__init__(self, on_map(shell).workspace)
        self.projector = self.workspace.projector
        self.projector.open("window")
        self.focus()
        self.key("Ctrl+3")
        self.parts = self.workspace.adventure.parts
        self.list, self.model = self.parts.scenes.list, self.parts.scenes.model

    def room_page(self, title):
        self.key("F3")
        process_events()
        assert self.parts.journal.pane.heading.text() == title

    def follow(self, words):
        view = self.parts.journal.pane.text
        view.setTextCursor(view.document().find(words))
        view.ensureCursorVisible()
        click_words(view, words)
        process_events()

    def leave_by(self, name):
        self.click_tag(next(each for each in self.encounter.entrances if each.name == name))

    @property
    def loot(self):
        return self.workspace.adventure.loot.panel

    def press_number_of(self, name):
        self.key(str(list(FULL).index(name) + 1))


def town(at, paper):
    crypt = at.seen()
    at.look("Tallow Mere")
    assert at.scenes == ("Tallow Mere", "Crypt") and (at.seen() == crypt).all()
    at.push("Take the party here")
    paper.check(at.encounter, "Tallow Mere")
    assert at.overlay_state.showing.players.view.picture_only

    at.key("Ctrl+6")
    choose(at.loot.party, PELL)
    at.loot.fields.line.setFocus()
    at.type("-20 gp, Red Tonic")
    paper.gain(PELL, paper.tonic, coins=-20)
    paper.check(at.encounter, "Tallow Mere")
    at.key("Esc")


def handout(at, paper):
    at.room_page("The village")
    view = at.parts.journal.pane.text
    view.setTextCursor(view.document().find("E. Morrow"))
    view.ensureCursorVisible()
    process_events()
    QTest.mouseClick(view.findChildren(QPushButton)[-1], LEFT)
    shown = at.overlay_state.handout.handout.text
    assert shown.startswith("Maud,") and shown.endswith("E. Morrow") and "coins" not in shown
    at.key("F7")
    assert at.overlay_state.handout.handout is None and len(at.encounter.handouts) == 1
    paper.check(at.encounter, "Tallow Mere")


def way_down(at, paper):
    at.follow("the chapel, press")
    at.push("Take the party here")
    paper.check(at.encounter, "Chapel")
    at.room_page("The graveyard")
    at.click((12.5, 7.0))
    walk(at, (16, 4))
    at.room_page("The chapel")
    at.leave_by("Stair")
    paper.check(at.encounter, "Crypt")
    at.room_page("The chapel stair")


def fight(at, paper):
    at.click((9.0, 4.5))
    walk(at, (17, 5))
    at.room_page("1 Ossuary")
    at.dice(19, 2, 2, 2, 2, 2, 2, 20)
    at.follow("Start the fight")
    assert len(at.encounter.battle.order) == 8
    paper.hp[HEDDA] -= hit(at, "Barrow Walker", HEDDA, 5, 6)
    at.key("E")
    dealt = hit(at, HEDDA, "Barrow Walker 1", 1, 1)
    assert at.encounter.named("Barrow Walker 1").hp == 56 - dealt
    finish(at)
    paper.check(at.encounter, "Crypt")


def loot(at, paper):
    at.push("Hand it out (Ctrl+6)")
    choose(at.loot.here, RING.power.name)
    at.press_number_of(TAMSIN)
    paper.gain(TAMSIN, RING)
    at.key("S")
    for name in FULL:
        paper.gain(name, coins=3)
    paper.check(at.encounter, "Crypt")
    assert at.encounter.named("Barrow Walker 1").sheet.coins == 0
    at.key("Esc")

    at.click((20.0, 3.5))
    walk(at, (24, 4))
    at.click((25, 5))
    for name in (HEDDA, ORIEL):
        choose(at.loot.here, "Red Tonic")
        at.press_number_of(name)
        paper.gain(name, paper.tonic)
    choose(at.loot.here, "60 coins")
    at.key("0")
    paper.stash += 60
    paper.check(at.encounter, "Crypt")
    at.key("Esc")


def trap(at, paper):
    at.click((12.0, 9.0))
    walk(at, (12, 7))
    select(at, ORIEL)
    at.drag(space(at, ORIEL), (11, 13))
    paper.check(at.encounter, "Crypt")
    assert at.encounter.markers[0].hidden
    at.dice(19, 1, 2, 3, 4, 1, 2)
    at.key("S")
    paper.hp[ORIEL] -= 13
    paper.check(at.encounter, "Crypt")
    at.room_page("The dart passage")
    (darts,) = at.encounter.markers
    assert space(at, ORIEL) in darts.spaces and not darts.hidden and not darts.trap.armed


def level_up(at, paper):
    at.key("Ctrl+4")
    at.push("Level up")
    dialog = activate(at.workspace.findChild(LevelUpDialog))
    for more_hp, (name, entry) in enumerate(zip(FULL, dialog.entries, strict=True), 5):
        box, line = entry.page.points["body"], entry.page.lines["full_hp"]
        QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))
        QTest.mouseClick(line, LEFT)
        at.key("Ctrl+A")
        at.type(str(FULL[name] + more_hp))
        paper.level(name, more_hp)
    at.focus()
    paper.check(at.encounter, "Crypt")


def recap(at, paper):
    at.push("Read the recap")
    yours = at.parts.recap.text.text()
    at.push("Copy for the players")
    theirs = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert "Tallow Mere, then Chapel, then Crypt" in yours
    for told in (
        "Rattlebones ×3",
        "Oriel Vane set off Dart trap",
        "a silver wedding ring, Red Tonic ×2 and 72 coins",
        "Hedda Stonewake and Oriel Vane reached level 7",
        "Maud, Do not let them dig",
        *(f"{name} {paper.hp[name]}/{paper.sheets[name].full_hp} HP" for name in FULL),
    ):
        assert told in yours and told in theirs
    assert not any(secret in theirs for secret in ("Crypt", "Ossuary", "Spider", "vestry key"))


def detour(at, paper):
    """A brawl, left in the middle of a turn."""
    at.key("Ctrl+B")
    paper.check(at.encounter, "Brawl")
    at.type("toll bandit")
    at.key("Esc")
    x, y = space(at, PELL)
    at.drag(space(at, "Toll Bandit"), (x - 1, y))
    at.dice(2, 2, 2, 2, 20)
    at.key("B")
    paper.hp[PELL] -= hit(at, "Toll Bandit", PELL, 2)
    paper.check(at.encounter, "Brawl")


def test_two_evenings(launch, clock, tmp_path):
    clock.now, file = FRIDAY, tmp_path / "Fridays.atomic"
    gm = launch()
    gm.push("Under Morrow Chapel")
    at, paper = AdventureDriver(gm), Ledger(gm.encounter)
    assert [sheet.coins for sheet in paper.sheets.values()] == [14, 31, 6, 22]
    for stage in (town, handout, way_down, fight, loot, trap, level_up):
        stage(at, paper)
    crypt = at.encounter
    gm.key("Ctrl+Q")
    gm.push("Save")
    gm.name_file(file)
    assert not gm.window.isVisible()

    clock.now += timedelta(days=7)
    gm = launch()
    gm.push("Fridays")
    at = AdventureDriver(gm)
    paper.check(at.encounter, "Crypt")
    recap(at, paper)
    detour(at, paper)

    killed = at.encounter
    gm.die()
    gm = launch()
    gm.push("Recover")
    at = AdventureDriver(gm)
    assert at.encounter == killed
    paper.check(at.encounter, "Brawl")
    finish(at)

    at.key("Alt+Left")
    paper.check(at.encounter, "Crypt")
    assert [space(at, name) for name in FULL] == [crypt.named(name).space for name in FULL]
    for part in ("board", "fog", "markers", "chests"):
        assert getattr(at.encounter, part) == getattr(crypt, part)

    at.leave_by("Stair")
    paper.check(at.encounter, "Chapel")
    at.leave_by("Lane")
    paper.check(at.encounter, "Tallow Mere")
    at.push("Rest")
    paper.hp = {name: sheet.full_hp for name, sheet in paper.sheets.items()}
    gm.key("Ctrl+S")
    saved = api.load(file)
    paper.check(saved, "Tallow Mere")
    assert [each.date for each in saved.evenings] == [FRIDAY.date(), clock.now.date()]
