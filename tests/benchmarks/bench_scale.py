"""Each feature on an encounter ten times the usual size, against the same on a usual one.

The usual dungeon has 8 rooms on 48 x 24 Spaces, 28 tokens and 480 log entries. The large one has
ten times the area, walls, doors, props, lights, foes and log, and all of them are in the battle.
The fight is in the first room, which is the same in both. The large library and the large Atlanta
Files combat have ten times the characters, posts and log. SCALE_SEED gives another dungeon.

A local job may take at most 3 times as long. A job that must go through the whole encounter, or
the whole library, may take at most 12 times as long.

A gesture is real mouse and key events in the real 1366 x 768 window, recovery included, timed until
its work has ended, in however many slices, and it has been painted sharply. Play and Build are at
the same zoom in both, and opening shows the whole map. With fog, the map is dark and the players'
screen is open too. Animation, and tiles made ahead of need, are not counted. The command line runs
in a new process, and the API in this one. The two sizes take turns, and each figure is a median,
except for exports, which run once.
"""

import os
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressDialog

from atomic_desktop import api
from atomic_desktop.atomic.commands.fog import SetFog, SetSenses
from atomic_desktop.files.library.starter import open_library, starter_characters
from atomic_desktop.ui.battle.canvas.map_field import MapField
from atomic_desktop.ui.shell.window import Window
from atomic_desktop.ui.widgets import theme
from tests.benchmarks.dungeons import ARCHER, DOOR, FOES, combat, dungeon, in_battle
from tests.benchmarks.frames import sharpen, sharpen_both
from tests.benchmarks.harness import Figure
from tests.ui.atlanta.driver import AtlantaDriver
from tests.ui.players.driver import PlayersDriver

LOCAL, WHOLE = 3, 12
SEED = os.environ.get("SCALE_SEED", "2718")


class Size:
    """The encounters of one size, and how long each job took on them."""

    def __init__(self, across, down, folder):
        self.times, self.folder = across * down // 8, folder
        self.peace = dungeon(across, down, SEED)
        self.battle = in_battle(self.peace)
        self.file = folder / "rooms.atomic"
        self.taken = defaultdict(list)
        folder.mkdir()
        api.save(self.battle, self.file)

    @contextmanager
    def timing(self, name, at_most):
        start = perf_counter()
        yield
        self.taken[name, at_most].append(perf_counter() - start)

    @contextmanager
    def gesture(self, at, name, at_most=LOCAL):
        _finish(at)
        with self.timing(name, at_most):
            yield
            _finish(at)


def _painted():
    QApplication.processEvents()
    QApplication.processEvents()


def _finish(at):
    _painted()
    if isinstance(at, PlayersDriver):
        while (suggestion := at.workspace.forecast.suggestion) and suggestion.busy:
            _painted()
        _painted()
        sharpen_both(at)


def _seated(encounter, *, players=False, mode="play"):
    at = PlayersDriver(encounter, "window" if players else None)
    at.session.random = Random(1)
    at.context.set_mode(mode)
    _painted()
    at.canvas.zoom_by(32 / at.canvas.scale)
    at.canvas.pan_by(QPointF(20, 20) - at.canvas.to_screen((0, 0)))
    if players:
        at.choose("Follows the action")
    return at


@contextmanager
def _changing(size, at, name, at_most=LOCAL):
    """A gesture that must change the encounter. It is then undone."""
    before = at.encounter
    at.canvas.flush()
    with size.gesture(at, name, at_most):
        yield
    assert at.encounter is not before, f"{name}: {at.session.pending}"
    at.session.undo()
    assert at.encounter is before


def _darkened(encounter):
    """The archer carries a light, to see whom to attack."""
    return api.run(api.run(encounter, SetSenses((1,), light=6)), SetFog("sight", dark=True))


def playing(size, fog=False):
    also = ", with fog" if fog else ""
    at = _seated(_darkened(size.battle) if fog else size.battle, players=fog)
    for turn in range(5):
        at.focus()
        at.canvas.flush()
        foe, goal = FOES[turn % 3], (5 + turn % 2, 3 + turn)
        with size.gesture(at, f"Select{also}"):
            at.click(foe)
        for x in range(4, 12):
            with size.gesture(at, f"The pointer crossing the floor{also}"):
                at.hover((x, 2))
        at.press(ARCHER)
        for x in range(4, 12):
            with size.gesture(at, f"A frame of a token drag{also}"):
                at.hover((x, goal[1]))
        at.hover(goal)
        with _changing(size, at, f"A move{also}"):
            at.release(goal)
        at.drag(ARCHER, goal)
        with size.gesture(at, f"Picking an attack, with its tint{also}"):
            at.key("2")
        with size.gesture(at, f"A hover over a target{also}"):
            at.hover(foe)
        with _changing(size, at, f"An attack{also}"):
            at.click(foe)
        at.key("4")
        with size.gesture(at, f"A hover of an area{also}"):
            at.hover(foe)
        with _changing(size, at, f"An area{also}"):
            at.click(foe)
        with _changing(size, at, f"A door{also}"):
            at.click((float(DOOR.a[0]), 5.5))
        with _changing(size, at, f"End turn{also}"):
            at.key("E")
        at.key("E")
        with size.gesture(at, f"Suggesting a turn{also}"):
            at.key("Space")
        assert at.workspace.forecast.suggestion.turns
        with _changing(size, at, f"Playing the suggested turn{also}"):
            at.key("Space")
        at.session.undo()
        with size.gesture(at, f"Undo of a move{also}"):
            at.key("Ctrl+Z")
        assert at.session.history.undo_label is None
        yield
    at.leave()
    at = _seated(_darkened(size.peace) if fog else size.peace, players=fog)
    for _ in range(3):
        at.focus()
        with _changing(size, at, f"Roll Reaction{also}", WHOLE):
            at.key("B")
        yield
    at.leave()


def playing_in_fog(size):
    return playing(size, fog=True)


def building(size):
    at = _seated(size.peace, mode="build")
    for y in range(2, 7):
        at.focus()
        for name, key, points in (
            ("a room", "R", [(9.0, float(y)), (13.0, y + 2.0), (15.0, y + 3.0)]),
            ("a corridor", "C", [(9, y), (12, y), (15, y)]),
            ("a wall", "W", [(4.0, float(y)), (6.0, float(y)), (7.0, y + 1.0)]),
            ("a door", "D", [(y + 5.5, 0.0)]),
            ("a prop", "P", [(6, y)]),
            ("a light", "I", [(6, y)]),
            ("heights", "H", [(4, y), (5, y), (7, y)]),
            ("the eraser", "E", [(10.5, y - 0.5), (12.5, y + 1.5), (13.5, y + 2.5)]),
            ("moving a wall", "V", [(12.0, 8.5), (13.0, 8.5), (12.0 + y, 8.5)]),
        ):
            at.key(key)
            at.press(points[0])
            for point in points[1:]:
                with size.gesture(at, f"Build, a frame of the drag: {name}"):
                    at.hover(point)
            with _changing(size, at, f"Build: {name}"):
                at.release(points[-1])
        at.key("N")
        at.click((6, y))
        QTest.keyClicks(field := at.canvas.findChild(MapField), "A loose flagstone")
        with _changing(size, at, "Build: a note"):
            QTest.keyClicks(field, "\r")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        yield
    # Last, since a new chest opens the loot panel, which takes the keys.
    for y in range(2, 7):
        at.focus()
        at.canvas.setFocus()
        at.key("S")
        with _changing(size, at, "Build: a chest"):
            at.click((6, y))
            assert at.encounter.chests
        yield
    at.leave()


def searching(size):
    at = _seated(size.peace)
    panel = at.workspace.library.panel
    library = panel.library_actions.library = open_library(size.folder)
    for copy in range(1, size.times):
        for sheet in starter_characters():
            library.add(sheet.but(name=f"{sheet.name} {copy}"))
    at.choose("Character library")
    for word in ("wolf", "level", "bandit"):
        panel.search.clear()
        for letter in word:
            with size.gesture(at, "A key in the library’s search", WHOLE):
                QTest.keyClicks(panel.search, letter)
        assert panel.list_view.shown
        yield
    at.leave()


def filing(size):
    at = _seated(api.Encounter())
    for _ in range(3):
        at.window.show_welcome()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        _painted()
        with size.timing("Open, to a sharp frame", WHOLE):
            with size.timing("Open, to a first frame", WHOLE):
                at.window.open_file(size.file)
                _painted()
            sharpen(at.window.workspace.context.canvas)
        at.window.workspace.session.perform(api.EndTurn())
        hands = AtlantaDriver(at.window)
        with size.gesture(hands, "Save", WHOLE):
            hands.command("Save")
            at.window.document.finish_saving()
        assert not at.window.document.modified
        yield
    for entry, name in (("PNG picture…", "map.png"), ("PDF on A4…", "map.pdf")):
        AtlantaDriver(at.window).command(entry)
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(object, "fileNameEdit").setText(str(size.folder / name))
        with size.timing(f"Export: {entry[:-1]}", WHOLE):
            dialog.accept()
            while at.window.findChild(QProgressDialog):
                QTest.qWait(1)
        assert (size.folder / name).exists()
        yield
    at.leave()


def commanding(size):
    for _ in range(3):
        for name, *more in (("info",), ("convert", size.folder / "copy.atomic", "--force")):
            command = [sys.executable, "-m", "atomic_desktop.cli", name, size.file, *more]
            with size.timing(f"atomic-encounter {name}", WHOLE):
                subprocess.run(command, check=True, timeout=60, capture_output=True)
        yield


def scripting(size):
    for turn, start in enumerate(product((3, 4, 5), range(3, 8))):
        with size.timing("api.load", WHOLE):
            state = api.load(size.file)
        with size.timing("api.save", WHOLE):
            api.save(state, size.folder / "copy.atomic")
        # From a new place each time, or the way would be remembered.
        state, goal = (
            api.run(size.battle, api.PlaceTokens({1: start})),
            (start[0] + 1, 2 + turn % 5),
        )
        for name, command in (
            ("a move", api.Move(1, goal)),
            ("an attack", api.Use(1, "power:0", (api.Picked((5,)),))),
            ("End turn", api.EndTurn()),
        ):
            with size.timing(f"api.run: {name}", LOCAL):
                state = api.run(state, command, dice=Random(turn))
        for y in range(12):
            with size.timing("api.line_of_effect", LOCAL):
                api.line_of_effect(state, goal, (14, y))
        yield


def posting(size):
    window = Window()
    window.open_encounter(combat(size.times))
    window.showNormal()
    window.resize(1366, 768)
    at = AtlantaDriver(window)
    session = at.space.session
    for turn in range(5):
        before = at.combat
        at.space.context.pick(character=1 + turn, opponent=7, approach=turn)
        field = at.fill("Dice", "+ + + +")
        with size.gesture(at, "An Atlanta roll"):
            QTest.keyClicks(field, "\r")
        with size.gesture(at, "Taking its result"):
            assert session.perform(api.atlanta.Accept(1 + turn, api.atlanta.Picks(choice=0)))
        for name in ("Copy the post", "Mark as posted"):
            button = at.find(name)
            with size.gesture(at, f"Atlanta: {name}", WHOLE):
                button.click()
        at.push("Table")
        assert len(at.combat.posts) > len(before.posts)
        while at.combat is not before:
            session.undo()
        yield
    window.show_welcome()
    window.close()


SCRIPTS = playing, playing_in_fog, building, searching, filing, commanding, scripting, posting


def figures(scripts=SCRIPTS):
    theme.apply(QApplication.instance() or QApplication([]))
    with TemporaryDirectory() as folder:
        large, usual = Size(10, 8, Path(folder, "large")), Size(4, 2, Path(folder, "usual"))
        for script in scripts:
            for _ in zip(script(large), script(usual), strict=True):
                pass
            for (name, at_most), taken in large.taken.items():
                baseline = median(usual.taken[name, at_most])
                yield Figure(name, median(taken), "the usual size", baseline, at_most)
            large.taken.clear()
            usual.taken.clear()
