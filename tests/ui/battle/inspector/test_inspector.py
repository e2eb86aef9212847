import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from atomic_desktop.atomic.commands.gm_edits import AddEffect, ChangeHp, SetStatus
from atomic_desktop.atomic.commands.initiative import StartBattle
from atomic_desktop.atomic.commands.setup import EditSheet, PlaceTokens
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.ui.battle.inspector.token_menu import token_menu
from tests.ui.battle.sheets.driver import (
    READY,
    activate,
    cast,
    click,
    dialog,
    field,
    fill,
    no_dialog,
    pick_entry,
)
from tests.ui.driver import RIGHT

HEDDA, WOLF, OTHER_WOLF, WRAITH = 1, 2, 3, 4


@pytest.fixture
def at(gm):
    at = gm(cast("Hedda Stonewake", "Moor Wolf", "Moor Wolf", "Candle Wraith"))
    at.context.select([HEDDA])
    at.panel = at.workspace.inspector.panel
    return at


def hp(at, *tokens):
    return [at.encounter.tokens[each].hp for each in tokens]


def test_h_harms_and_heals_and_hands_the_keys_back(at):
    at.dice(7)
    for text, left in (("-12", 76), ("+5", 81), ("1d8", 74)):
        at.key("H")
        at.type(text)
        assert at.panel.head.bar.text == f"{left} / 88 HP"
        assert at.canvas.hasFocus()
    at.key("H")
    fill(at.panel, {"Harm or heal": "50"})
    at.key("Esc")
    assert hp(at, HEDDA) == [74]
    assert at.canvas.hasFocus() and not at.panel.head.field.text()


def test_enter_in_the_field_is_not_the_windows_shortcut(at):
    ran = []
    at.workspace.action("battle", "probe", "Probe", lambda: ran.append(1), "Enter")
    at.key("H")
    at.key("Enter")
    assert not ran and at.canvas.hasFocus()


def test_bad_text_stays_with_its_reason(at):
    at.key("H")
    at.type("lots")
    assert at.panel.head.field.hasFocus()
    assert "“lots” is not a number" in at.panel.head.fault.text()
    at.type("3")
    assert hp(at, HEDDA) == [85] and at.panel.head.fault.isHidden()


def test_all_the_selected_are_harmed_in_one_step(at):
    at.context.select([WOLF, OTHER_WOLF])
    at.key("H")
    at.type("10")
    assert hp(at, HEDDA, WOLF, OTHER_WOLF) == [88, 24, 24]
    at.key("Ctrl+Z")
    assert hp(at, WOLF, OTHER_WOLF) == [34, 34]


def test_with_no_selection_it_shows_whoever_is_acting(at):
    at.context.select([])
    assert not at.panel.isVisible()
    at.dice(1, 1, 1, 20)
    at.session.perform(StartBattle(tuple(at.encounter.tokens)))
    at.context.select([])
    assert at.panel.isVisible() and at.panel.head.name.text() == at.encounter.acting.name


def test_a_defense_shows_as_it_is_now_and_edits_the_sheets_own(at):
    at.session.perform(AddEffect((HEDDA,), Effect(kind="defenses", amount=-2, rounds=2), "Hex"))
    defense = field(at.panel, "Body Defense")
    assert defense.text() == "20"
    assert "Def., was 22" in [each.text() for each in at.panel.findChildren(QLabel)]
    click(at.panel, "Body Defense")
    QApplication.processEvents()
    assert defense.selectedText() == "22"
    at.type("25")
    assert at.encounter.tokens[HEDDA].sheet.body.defense == 25
    assert defense.text() == "23" and at.canvas.hasFocus()


def test_a_bad_number_is_refused_in_place(at):
    before = at.encounter
    fill(at.panel, {"Full HP": "0"})
    at.key("Return")
    assert at.panel.head.fault.text() == "Full HP: Use 1 or more"
    assert field(at.panel, "Full HP").hasFocus()
    at.key("Esc")
    assert at.encounter is before and field(at.panel, "Full HP").text() == "88"


def test_a_half_typed_number_never_lands_on_the_next_token(at):
    before = at.encounter
    fill(at.panel, {"Speed": "99"})
    at.context.select([WOLF])
    assert at.encounter is before and field(at.panel, "Speed").text() == "7"


def test_clicking_away_keeps_the_number(at):
    at.context.select([WRAITH])
    fill(at.panel, {"Altitude": "3"})
    at.click((20, 12))
    assert at.encounter.tokens[WRAITH].altitude == 3


def test_an_effect_is_added_changed_and_ended_for_many(at):
    def effects():
        wolves = (at.encounter.tokens[each] for each in (WOLF, OTHER_WOLF))
        return [(it.name, it.amount, it.left) for wolf in wolves for it in wolf.effects]

    at.context.select([WOLF, OTHER_WOLF])
    click(at.panel, "Add effect")
    fill(dialog(), {"Name": "Mud", "Effect": "Sp", "Amount, + or −": "-3", "Rounds": "2"})
    at.key("Return")
    assert effects() == [("Mud", -3, 2)] * 2
    click(at.panel, "Mud")
    dialog()
    at.type("5")
    assert effects() == [("Mud", -3, 5)] * 2
    click(at.panel, "End effect")
    assert effects() == []
    at.session.undo()
    assert effects() == [("Mud", -3, 5)] * 2


def test_powers_are_spent_and_items_dropped(at):
    click(at.panel, "Mark as spent", 0)
    assert at.encounter.tokens[HEDDA].spent == (2,)
    assert at.panel.powers.rows[2].detail.startswith("Spent")
    click(at.panel, "Give back")
    assert at.encounter.tokens[HEDDA].spent == ()
    assert "2 charges" in at.panel.items.rows[0].detail
    click(at.panel, "Drop item")
    assert at.encounter.dropped[0].item.power.name == "Red Tonic" and not at.panel.items.rows


def test_a_disposable_shows_its_users_tier_in_rounds(at):
    pell = READY["Pell Quickwater"]
    at.session.perform(EditSheet(HEDDA, pell.but(level=13)))
    assert "Speed −3 for 4 rounds" in at.panel.items.rows[1].detail


def test_wounds_moves_and_other_tokens_make_no_widgets(at, monkeypatch):
    widgets = at.panel.findChildren(QWidget)
    rows = at.panel.powers.rows
    at.session.perform(ChangeHp((HEDDA,), "5"))
    at.session.perform(PlaceTokens({HEDDA: (9, 9)}))
    assert at.panel.powers.rows is rows and at.panel.findChildren(QWidget) == widgets
    seen = []
    monkeypatch.setattr(at.panel.head, "show_tokens", seen.append)
    at.session.perform(ChangeHp((WOLF,), "5"))
    assert not seen


def test_a_long_name_does_not_widen_the_dock(at):
    width = at.workspace.inspector.dock.width()
    at.key("Ctrl+E")
    fill(dialog(), {"Name": "<b>W</b>" * 20})
    at.key("Return")
    QApplication.processEvents()
    assert at.panel.head.name.text() == "<b>W</b>" * 20
    assert at.workspace.inspector.dock.width() == width


def test_the_chips_change_side_status_and_hiding(at):
    click(at.panel, "Side")
    pick_entry("Foes")
    click(at.panel, "Status")
    pick_entry("Bystander")
    click(at.panel, "Hidden")
    token = at.encounter.tokens[HEDDA]
    assert (token.side, token.status, bool(token.hiding)) == ("Foes", "bystander", True)


@pytest.mark.parametrize(
    ("entry", "holds"),
    [
        ("Side: Party", lambda tokens: tokens[WOLF].side == "Party"),
        ("Surrendered", lambda tokens: tokens[WOLF].status == "surrendered"),
        ("Fled", lambda tokens: tokens[WOLF].status == "fled"),
        ("Hidden", lambda tokens: tokens[WOLF].hiding),
        ("Duplicate", lambda tokens: tokens[max(tokens)].name == "Moor Wolf 3"),
        ("Remove", lambda tokens: WOLF not in tokens),
    ],
)
def test_one_right_click(at, entry, holds):
    at.context.set_mode("build")
    at.click((4, 2), button=RIGHT)
    pick_entry(entry)
    assert holds(at.encounter.tokens)


def test_the_menu_puts_back_the_fallen_and_has_the_other_parts_entries(at):
    at.context.token_actions.append(extra := QAction("Extra", at.workspace))
    at.session.perform(SetStatus((HEDDA,), "fallen"))
    menu = token_menu(at.context)
    menu.popup(at.canvas.pos())
    assert extra in menu.actions()
    pick_entry("Put back on the map")
    assert at.encounter.tokens[HEDDA].standing


def test_a_new_side(at):
    click(at.panel, "Side")
    pick_entry("New side…")
    dialog()
    at.type("Town & Guard")
    assert at.encounter.tokens[HEDDA].side == "Town & Guard" and no_dialog()


def test_duplicating_several_is_one_step(at):
    at.context.select([WOLF, WRAITH])
    activate(at.workspace)
    at.key("Ctrl+D")
    assert [each.name for each in at.context.selected_tokens] == ["Moor Wolf 3", "Candle Wraith 2"]
    at.key("Ctrl+Z")
    assert len(at.encounter.tokens) == 4
