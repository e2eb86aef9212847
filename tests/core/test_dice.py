from random import Random

import pytest

from atomic_desktop.core.dice import MOST_DICE, Dice


@pytest.mark.parametrize(
    ("text", "tidy", "lowest", "highest"),
    [
        ("2d6+3", "2d6+3", 5, 15),
        ("D20", "1d20", 1, 20),
        (" 1d8 + 2d4 − 1 ", "1d8+2d4-1", 2, 15),
        ("3+1d4-3", "1d4", 1, 4),
        ("-12", "-12", -12, -12),
        ("0", "0", 0, 0),
        ("3d6 fire", "3d6", 3, 18),
        ("12 fire", "12", 12, 12),
        ("12 (Fire)", "12", 12, 12),
        ("12 fire + 3 cold", "15", 15, 15),
        ("2d6 fire + 1d4 cold", "2d6+1d4", 3, 16),
        ("7 (2d6)", "2d6", 2, 12),
        ("Hit: 13 (2d8 + 4) slashing damage plus 3 (1d6) fire damage.", "2d8+1d6+4", 7, 26),
        *((f"1d8 {dash} 1", "1d8-1", 0, 7) for dash in "-‐‑‒–—―−﹣－ー"),
        *((f"2{die}6+3", "2d6+3", 5, 15) for die in "WwTtKкКд"),
        ("２ｄ６＋３", "2d6+3", 5, 15),
        ("٢d٦", "2d6", 2, 12),
        ("\u200e2d6\xa0+\u202f3\n", "2d6+3", 5, 15),
        ("d%", "1d100", 1, 100),
        ("12/2", "6", 6, 6),
    ],
)
def test_dice_as_people_write_them(text, tidy, lowest, highest):
    dice = Dice.parse(text)
    assert (str(dice), dice.lowest, dice.highest) == (tidy, lowest, highest)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Type a number"),
        ("2d", "like 2d6"),
        ("2d6 3", "two numbers"),
        ("2d6+", "number is missing"),
        ("2d6/2", "cannot be multiplied or divided"),
        ("3d6 x2", "cannot be multiplied or divided"),
        ("3d6 half", "cannot be multiplied or divided"),
        ("2d6+4/2", "Use brackets"),
        ("7 (2d6+1)", "not the average"),
        ("2d6 (7)", "two numbers"),
        ("4d6kh3", "“kh”"),
        ("4d6k3", "two numbers"),
        ("2d6 crit", "“crit”"),
        ("2d6!", "“!”"),
        ("2d6²", "ordinary digits"),
        ("1.5d6", "not a whole number"),
        ("+1d2" * 21, "At most 20"),
        ("1d6-1d4", "only be added"),
        ("-d6", "only be added"),
        ("0d6", "at least one die"),
        ("1d1", "2 to 1000 faces"),
        ("600d6+600d6", "At most"),
        ("999999+1", "At most"),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        Dice.parse(text)


def test_each_die_is_rolled_by_itself():
    random, dice = Random(1), Dice.parse("2d6+1")
    rolls = [dice.roll(random) for _ in range(3600)]
    assert set(rolls) == set(range(3, 14))
    assert rolls.count(8) == pytest.approx(600, rel=0.15)
    assert sum(rolls) / len(rolls) == pytest.approx(dice.average, abs=0.15)


def test_sums_and_multiples():
    assert str(Dice.parse("1d6+1").times(3) + Dice.parse("1d4-5")) == "3d6+1d4-2"


def test_mutated_text_is_refused_or_reads_back_the_same():
    random, read = Random(1), 0
    pieces = [*"0123456789dD+-− \t\n.x²٣İ\0", "999999", "d1000", "+1d2" * 19, ""]
    for _ in range(10_000):
        text = random.choice(["2d6+3", "d20", "1d8 + 2d4 - 1", "12", "1000d1000-999999"])
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(pieces) + text[at + random.randint(0, 2) :]
        try:
            dice = Dice.parse(text)
        except ValueError as fault:
            assert type(fault) is ValueError and str(fault).isprintable(), text
            continue
        read += 1
        assert Dice.parse(str(dice)) == dice
        assert dice.plus <= dice.lowest <= min(dice.highest, dice.plus + MOST_DICE)
    assert 1000 < read < 9000
