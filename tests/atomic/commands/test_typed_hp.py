import pytest

from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from tests.atomic.scenario import duel


def typed(text, *rolls):
    table, hero, _ = duel()
    table.do(ChangeHp((hero,), "=50"))
    table.do(ChangeHp((hero,), text), *rolls)
    return table, hero


@pytest.mark.parametrize(
    ("text", "rolls", "change"),
    [
        ("-5-3", [], -8),
        ("-12-7", [], -19),
        ("– 5 – 3 – 1", [], -9),
        ("-5, -3", [], -8),
        ("-2d6-1d4", [7, 2], -9),
        ("-5-2d6", [7], -12),
        ("-2d6+3", [7], -10),
        ("-(2d6-3)", [7], -4),
        ("-(5+3)", [], -8),
        ("2d6-3", [7], -4),
        ("12-3", [], -9),
        ("5+3", [], -8),
        ("12/2", [], -6),
        ("-12/2", [], -6),
        ("12 half", [], -6),
        ("12*2", [], -24),
        ("12 fire", [], -12),
        ("-12 fire + 3 cold", [], -15),
        ("3d6 fire", [10], -10),
        ("7 (2d6)", [9], -9),
        ("－１２", [], -12),
        ("+5+3", [], 8),
        ("＋2W6 − 1", [7], 6),
        ("heal 5", [], 5),
        ("5 healing", [], 5),
        ("+5 hp", [], 5),
        ("=-3", [], -53),
        ("= 40/2", [], -30),
    ],
)
def test_it_does_what_is_meant(text, rolls, change):
    table, hero = typed(text, *rolls)
    assert table[hero].hp == 50 + change


def test_each_hit_has_its_own_line_in_the_log():
    table, _ = typed("-5-3")
    assert [each.amount for each in table.state.log if each.kind == "damage"] == [5, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-5+3", "one hit, or a hit and healing"),
        ("-2d6-3", "one hit or two"),
        ("-5-2d6+3", "Use brackets"),
        ("-12-8/2", "Use brackets"),
        ("3-5", "less than 0"),
        ("+3-5", "less than 0"),
        ("--5", "missing before"),
        ("+-5", "missing before"),
        ("+5 fire", "harm or heal"),
        ("-5 healing", "harm or heal"),
        ("5 fire + 3 healing", "harm or heal"),
        ("=5 damage", "sets the HP"),
        ("7/2", "Type 3 or 4"),
        ("=23/40", "out of another"),
        ("1.5", "not a whole number"),
        ("5 temp", "“temp”"),
        ("12 resisted", "“resisted”"),
        ("50%", "“%”"),
    ],
)
def test_what_could_mean_two_things_is_refused(text, cause):
    table, hero, _ = duel()
    assert cause in table.refused(ChangeHp((hero,), text)).reason
