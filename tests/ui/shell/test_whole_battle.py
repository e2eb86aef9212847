from PySide6.QtTest import QTest

from atomic_desktop.board.geometry.ledges import ledges
from tests.ui.battle.play.driver import card, lines, prompt, ticks
from tests.ui.battle.sheets.driver import fill
from tests.ui.driver import LEFT, Driver, ScriptedDice


def hands_on(app):
    at = Driver(app.window.workspace)
    at.session.random = ScriptedDice()
    app.window.activateWindow()
    assert QTest.qWaitForWindowActive(app.window)
    at.canvas.setFocus()
    return at


def drop(at, search, space):
    panel = at.workspace.library.panel
    fill(panel, {"Search": search})
    rows = panel.list_view.viewport()
    there = at.canvas.to_screen((space[0] + 0.5, space[1] + 0.5)).toPoint()
    end = rows.mapFromGlobal(at.canvas.mapToGlobal(there))
    QTest.mousePress(
        rows, LEFT, pos=panel.list_view.visualRect(panel.list_view.model().index(0)).center()
    )
    QTest.mouseMove(rows, end)
    QTest.mouseRelease(rows, LEFT, pos=end)
    return at.context.selected_tokens[0]


def set_number(at, name, value):
    fill(at.workspace.inspector.panel, {name: value})
    at.key("Return")


def test_from_an_empty_map_to_the_last_enemy_down(launch, tmp_path):
    app = launch()
    app.window.showNormal()
    app.window.resize(1366, 768)
    app.key("Ctrl+N")
    at = hands_on(app)

    # A room, split by a wall with a door, with a pillar, a platform and a chasm.
    at.key("R")
    at.drag((2, 2), (17, 11))
    at.key("W")
    at.drag((6.0, 2.0), (6.0, 12.0))
    at.key("D")
    at.click((6.0, 6.5))
    at.key("P")
    at.click((9, 5))
    at.key("H")
    at.drag((15, 2), (17, 3))
    at.key("X")
    at.drag((7, 9), (14, 11))
    board = at.encounter.board
    assert (len(board.rooms), len(board.doors), len(board.props)) == (1, 1, 1)
    assert {ledge.drop for ledge in ledges(board, (0, 0))} == {2, None}

    hero = drop(at, "Pell", (4, 6)).id
    set_number(at, "Speed", 6)
    bandit = drop(at, "Bandit Archer", (11, 5)).id
    set_number(at, "Full HP", 20)
    wolf = drop(at, "Moor Wolf", (12, 8)).id

    at.push("Play")
    at.dice(18, 10, 2)
    at.push("Roll Reaction")
    assert [place.token for place in at.encounter.battle.order] == [hero, bandit, wolf]
    at.drag((4, 6), (7, 6))
    assert prompt(at) == "No path: a shut door is in the way"
    at.click((6.0, 6.5))
    at.drag((4, 6), (7, 6))
    at.key("1")
    at.hover((11, 5))
    assert ticks(at) == ["Cover: one line impeded"] and card(at).chance.text() == "65%"
    at.dice(8, 1, 3)
    at.click((11, 5))
    assert at.encounter.tokens[bandit].hp == 5

    # Saved in mid-turn, with the Action spent and half of the Move left.
    saved = at.encounter
    app.key("Ctrl+S")
    app.name_file(tmp_path / "Fight.atomic")
    app.leave()
    app = launch(tmp_path / "Fight.atomic")
    at = hands_on(app)
    assert at.encounter == saved
    assert at.workspace.play.bar.move_left.text() == "● Move 3 of 6 left"
    for key in ("PgDown", "Right", "Right", "Right"):
        at.key(key)
    assert prompt(at) == "Pell Quickwater has no Move left, and that takes 1"
    at.key("E")

    at.key("1")
    at.dice(1)
    at.click((10, 7))
    assert at.encounter.log[-1].check.outcome == "fumble"
    at.key("E")
    at.drag((12, 8), (11, 8))
    at.key("E")
    assert at.workspace.play.order.title.text() == "Round 2"

    at.key("K")
    at.dice(12)
    at.click((11, 8))
    at.dice(3)
    at.click((11, 9))
    assert at.encounter.tokens[wolf].status == "fallen"
    at.key("E")
    at.key("E")
    at.key("1")
    at.dice(20)
    at.click((11, 5))
    assert "Pell Quickwater hits Bandit Archer: Critical!" in lines(at)
    assert lines(at)[-2:] == ["Bandit Archer is out", "Last side standing: Party"]
    at.key("Ctrl+Z")
    assert at.encounter.tokens[bandit].hp == 5
    at.key("Ctrl+Y")
    at.push("End the battle")
    assert at.encounter.battle is None
