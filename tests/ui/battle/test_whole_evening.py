"""From the door of a dungeon to its last fight, with the mouse and the keys alone."""

from PySide6.QtCore import Qt

from tests.ui.battle.menus import on_map
from tests.ui.battle.play.driver import dialog, press_row
from tests.ui.battle.play.driver import lines as log

HEDDA, PELL, TAMSIN, ORIEL = "Hedda Stonewake", "Pell Quickwater", "Brother Tamsin", "Oriel Vane"
FULL = {HEDDA: 88, PELL: 62, TAMSIN: 68, ORIEL: 56}


def space(at, name):
    return at.encounter.named(name).space


def wounds(at):
    pcs = [token for token in at.encounter.tokens.values() if token.sheet.is_pc]
    assert sorted(token.name for token in pcs) == sorted(FULL)
    return {t.name: FULL[t.name] - t.hp for t in pcs if t.hp != FULL[t.name]}


def select(at, *names):
    at.key("Esc")
    for name in names:
        at.click(space(at, name), Qt.KeyboardModifier.ControlModifier)


def walk(at, to):
    select(at, *FULL)
    at.drag(space(at, HEDDA), to)
    assert space(at, HEDDA) == to
    assert all(max(abs(a - b) for a, b in zip(space(at, n), to, strict=True)) <= 4 for n in FULL)


def start(at, group, *faces):
    """The dice are for the party first, and then for the group."""
    at.key("B")
    box = dialog(at)
    for name, tick in box.groups.items():
        if tick.isChecked() != (name == group):
            tick.setFocus()
            at.key("Space")
    at.dice(*faces)
    at.push("Start the battle", box)
    assert not at.session.random.faces and len(at.encounter.battle.order) == len(faces)


def hit(at, attacker, target, *faces):
    """A Basic Attack. Returns the damage that the sheet and these dice come to."""
    sheet = at.encounter.acting.sheet
    assert sheet.name == attacker
    at.dice(19, *faces)
    at.key("1")
    at.click(space(at, target))
    assert not at.session.random.faces, at.session.refusal
    return sum(faces) + sheet.trait(sheet.basic_trait).damage


def finish(at):
    foes = [at.encounter.tokens[place.token] for place in at.encounter.battle.order]
    select(at, *(token.name for token in foes if not token.sheet.is_pc and token.standing))
    at.key("H")
    at.type("=0")
    at.push("End the battle")
    assert at.encounter.battle is None


def test_a_whole_evening(launch, tmp_path):
    gm = launch()
    gm.window.resize(1366, 720)
    gm.push("Under Morrow Chapel")
    at = on_map(gm)
    prepared = at.encounter

    # Explore, and fight in the ossuary.
    at.click((9.0, 4.5))
    walk(at, (17, 5))
    start(at, "1 Ossuary", 19, 2, 2, 2, 2, 2, 2, 20)
    hurt = {HEDDA: hit(at, "Barrow Walker", HEDDA, 5, 6)}
    at.key("E")
    dealt = hit(at, HEDDA, "Barrow Walker 1", 1, 1)
    assert at.encounter.named("Barrow Walker 1").hp == 56 - dealt
    finish(at)
    assert wounds(at) == hurt
    assert at.encounter.named("Gloom Spider 1") == prepared.named("Gloom Spider 1")

    # Explore, and spring the trap.
    at.click((12.0, 9.0))
    select(at, *FULL)
    at.drag(space(at, HEDDA), (11, 11))
    at.dice(19, 1, 1, 1, 1, 1, 2)
    at.key("S")
    assert [marker.hidden for marker in at.encounter.markers] == [False]
    hurt[HEDDA] += 7
    assert wounds(at) == hurt
    stood = {name: space(at, name) for name in FULL}

    # A brawl elsewhere, and back.
    gm.key("Ctrl+B")
    at = on_map(gm)
    assert wounds(at) == hurt
    at.type("toll bandit")
    at.key("Esc")
    at.drag(space(at, "Toll Bandit"), (3, 8))
    at.dice(2, 2, 2, 2, 20)
    at.key("B")
    hurt[PELL] = hit(at, "Toll Bandit", PELL, 2)
    finish(at)
    gm.key("Alt+Left")
    at = on_map(gm)
    assert wounds(at) == hurt and {name: space(at, name) for name in FULL} == stood
    assert "Crypt" in log(at)[-1]

    # The sanctum, with reinforcements.
    at.click((19.0, 17.5))
    walk(at, (25, 16))
    start(at, "3 Sanctum", 2, 2, 2, 2, 1, 20)
    hurt[HEDDA] += hit(at, "Candle Wraith", HEDDA, 1, 2)
    rows = at.workspace.play.order.list
    index = [row.title for row in rows.rows].index("3 Bell ringers")
    rows.verticalScrollBar().setValue(rows.verticalScrollBar().maximum())
    at.dice(15, 3)
    press_row(at, index, chip=True)
    assert len(at.encounter.battle.order) == 8
    assert wounds(at) == hurt

    # Close in the middle of a turn, and finish next week.
    left = at.encounter
    gm.key("Ctrl+Q")
    assert "Under Morrow Chapel" in gm.message
    gm.push("Save")
    gm.name_file(tmp_path / "Tuesday")
    assert not gm.window.isVisible()
    gm = launch()
    gm.window.resize(1366, 720)
    gm.push("Tuesday")
    at = on_map(gm)
    assert at.encounter == left
    at.key("E")
    assert at.encounter.acting.name == "Barrow Walker 2"
    finish(at)
    assert wounds(at) == hurt
    at.push("Rest")
    assert wounds(at) == {}
