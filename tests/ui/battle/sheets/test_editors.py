import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Settings
from atomic_desktop.atomic.model.powers import Effect, Item, Power, Specialty, Targets
from atomic_desktop.core.dice import Dice
from atomic_desktop.ui.battle.sheets.art import SIDE
from atomic_desktop.ui.battle.sheets.power_editor import ItemEditor, PowerEditor
from tests.ui.battle.sheets.driver import (
    READY,
    cast,
    click,
    dialog,
    field,
    fields,
    fill,
    give_file,
    keys,
    no_dialog,
)


@pytest.fixture
def at(gm):
    at = gm(cast("Moor Wolf"))
    at.context.select([1])
    return at


def sheet(at):
    return at.encounter.tokens[1].sheet


def new_power(at):
    click(at.workspace.inspector.panel, "Add Power")
    return dialog()


def test_a_power_is_copied_with_the_keyboard_alone(at):
    editor = new_power(at)
    keys("Ice Storm", "m", "o", "19", "", "", "3d6", "2", "sq", "3", "6")
    at.key("Ctrl+N")
    keys("sp", "-2", "1")
    assert editor.summary.text() == (
        "Once a battle · Mind · 3d6 damage for 2 rounds, Speed −2 for 1 round"
        " · 3×3 area, range 6 · Critical on 19"
    )
    at.key("Return")
    area = Targets(kind="area", count=3, range=6)
    effects = (
        Effect(targets=area, dice=Dice.parse("3d6"), rounds=2),
        Effect(kind="speed", targets=area, amount=-2, rounds=1),
    )
    wanted = Power(name="Ice Storm", trait="mind", at_will=False, critical=19, effects=effects)
    assert sheet(at).powers[-1] == wanted


def test_fields_that_do_not_apply_are_neither_shown_nor_kept(at):
    editor = new_power(at)
    fill(editor, {"Name": "Up", "Dice": "nonsense", "Rounds": 3, "Range": 9})
    fill(editor, {"Effect": "Raise", "Targets": "Self"})
    assert not any(fields(editor, name) for name in ("Dice", "Rounds", "Range", "Type"))
    at.key("Return")
    assert sheet(at).powers[-1].effects == (
        Effect(kind="raise_dead", targets=Targets(kind="self")),
    )


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"Name": " "}, "Name: It cannot be empty"),
        ({"Dice": "2d"}, "Dice: Dice need their faces"),
        ({"Range": "501"}, "Range: Use 500 or less"),
        ({"Critical on": "x"}, "Critical on: “x” is not a number"),
        ({"Effect": "Move E", "Spaces": "-1"}, "Move Enemy: Use 1 or more"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(at, values, reason):
    before, editor = at.encounter, new_power(at)
    fill(editor, {"Name": "Zap", "Dice": "1d6"} | values)
    at.key("Return")
    assert editor.isVisible() and editor.fault.text().startswith(reason)
    assert at.encounter is before
    editor.done(0)


def test_effects_are_reordered_and_removed(at):
    editor = new_power(at)
    fill(editor, {"Name": "Three", "Dice": "1"})
    for dice in "23":
        at.key("Ctrl+N")
        fill(editor, {"Dice": dice})
    click(editor, "Move up")
    click(editor, "Remove effect", 0)
    at.push("Save", editor)
    assert [effect.dice.plus for effect in sheet(at).powers[-1].effects] == [3, 2]


def test_saving_an_untouched_power_or_item_changes_nothing(at):
    sheets = [READY[name] for name in ("Oriel Vane", "Mickey Sable", "Phase Assassin")]
    things = [each for sheet in sheets for each in (*sheet.powers, *sheet.items)]
    saved = []
    for each in things:
        (ItemEditor if isinstance(each, Item) else PowerEditor)(
            at.workspace, each, saved.append
        ).accept()
    assert saved == things


def test_every_field_of_a_sheet_can_be_edited(at, tmp_path):
    before = sheet(at)
    at.key("Ctrl+E")
    editor = dialog()
    numbers = {"Level": 9, "Full HP": 90, "Speed": 3, "Reaction": -1, "Size": 2, "Critical on": 18}
    fill(editor, {"Name": "Dire Wolf", "Rank": "Ch", "Coins": 12, **numbers})
    fill(editor, {"Body Attack": 1, "Mind Defense": 2, "Spirit Healing": 3})
    fill(editor, {"Scholar": 4, "Nature": "", "Basic Attack Trait": "M", "Notes": "Big. "})
    fill(editor, {"Basic Attack dice": "2d12", "Basic Attack range": ""})
    fill(editor, {"Dying Rate": 5, "Death Limit": -6, "Revived HP": 7, "Dark sight": 6})
    at.button("Fly", editor).click()
    click(editor, "Remove", 0)
    click(editor, "Add item")
    fill(dialog(), {"Name": "Collar", "Kind": "M", "Charges": "", "Dice": "1d4"})
    at.key("Return")
    click(editor, "Add Specialty")
    fill(dialog(), {"Maneuver": "H", "More range": 2})
    at.key("Return")
    at.push("Icon…", editor)
    dialog()
    at.type("bat")
    picture = QImage(1800, 900, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    picture.save(str(tmp_path / "wolf.jpg"))
    at.push("Picture…", editor)
    give_file(tmp_path / "wolf.jpg")
    assert sheet(at) is before
    at.push("Save", editor)
    after = sheet(at)
    assert [n for n in Character.model_fields if getattr(after, n) == getattr(before, n)] == []
    assert (after.name, after.rank, after.icon) == ("Dire Wolf", "champion", "bat")
    assert (after.body.attack, after.mind.defense, after.spirit.healing) == (1, 2, 3)
    assert after.skills == {"perception": 9, "athletics": 7, "scholar": 4}
    assert (after.basic_range, after.death_limit, after.items[0].charges) == (None, -6, None)
    assert after.specialties == (Specialty(maneuver="head_games", range=2),)
    assert QImage.fromData(after.art.data).size().toTuple() == (SIDE, SIDE)
    at.session.undo()
    assert sheet(at) is before


def test_a_file_that_is_no_picture_is_refused(at, tmp_path):
    (tmp_path / "a.png").write_text("words")
    at.key("Ctrl+E")
    at.push("Picture…", editor := dialog())
    give_file(tmp_path / "a.png")
    assert "a.png could not be read" in dialog().text()
    at.key("Return")
    assert editor.value().art is None
    editor.reject()


@pytest.mark.parametrize(("answer", "level"), [("Save", 5), ("Discard", 4)])
def test_closing_asks_before_changes_are_lost(at, answer, level):
    at.key("Ctrl+E")
    field(dialog(), "Level").setFocus()
    at.key("Up")
    at.key("Esc")
    box = dialog()
    assert isinstance(box, QMessageBox)
    at.push(answer, box)
    QApplication.processEvents()
    assert no_dialog() and sheet(at).level == level


def test_every_setting_can_be_changed(at):
    at.choose("Settings…")
    editor = dialog()
    fill(editor, {"Title": "Ford", "Diagonal steps": "1,", "One Space is": "1.5", "Unit": "m"})
    fill(editor, {"Both lines impeded, with an opening between them": "C"})
    fill(editor, {"Knock Around": "Tier +", "Falling damage for 2 Spaces": ""})
    fill(editor, {"Creatures give Cover": " ", "Words of speech": 9})
    fill(editor, {"Revive Check holds from": 12, "Revive Check wakes from": 11})
    at.key("Return")
    assert "cannot wake on a lower face" in editor.fault.text()
    fill(editor, {"Revive Check wakes from": 18})
    at.key("Return")
    now = at.encounter.settings
    assert [name for name, value in Settings() if getattr(now, name) == value] == ["typed_sides"]
    assert (at.encounter.title, now.space_length, now.falling_dice) == ("Ford", 1.5, None)


@pytest.mark.parametrize("entry", ["Settings…", "Edit sheet…"])
def test_saving_an_untouched_dialog_is_no_step(at, entry):
    before = at.encounter
    at.choose(entry)
    assert dialog().height() < 700 and isinstance(QApplication.focusWidget(), QLineEdit)
    at.key("Return")
    assert no_dialog() and at.encounter is before
