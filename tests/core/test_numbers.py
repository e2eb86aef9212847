from random import Random

import pytest

from atomic_desktop.core.dice import Dice
from atomic_desktop.core.numbers import decimal, whole


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12/2", 6),
        ("12 × 2", 24),
        ("12x2", 24),
        ("12/2+3", 9),
        ("(12+4)/2", 8),
        ("12 fire damage, halved", 6),
        ("12 fire, 3 cold", 15),
        ("5 points of fire damage", 5),
        ("5-3", 2),
        ("-5-3", -8),
        ("– 3", -3),
        ("1,000", 1000),
        ("1\xa0000", 1000),
        ("1.000.000", 1_000_000),
        ("12.0", 12),
        ("12.", 12),
        ("१२", 12),
    ],
)
def test_whole_numbers(text, value):
    assert whole(text) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,5", 1.5),
        ("1.234,5", 1234.5),
        ("1\xa0234,5", 1234.5),
        ("1,234.5", 1234.5),
        (".5", 0.5),
        ("1.250", 1.25),
        ("0,125", 0.125),
        ("7/2", 3.5),
        ("1e-05", 1e-5),
    ],
)
def test_fractions(text, value):
    assert decimal(text) == value


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (whole, "1,5", "not a whole number"),
        (whole, "1.000", "could be 1000 or 1"),
        (decimal, "1,250", "could be 1250 or 1.25"),
        (whole, "1,2,3", "not one number"),
        (whole, "1 000", "two numbers"),
        (whole, "10²", "ordinary digits"),
        (decimal, "1½", "ordinary digits"),
        (decimal, "1 1/2", "two numbers"),
        (decimal, "5 ft", "“ft”"),
        (decimal, "nan", "“nan”"),
        (whole, "3 hits", "“hits”"),
        (whole, "\u202e21", "U.202E"),
        (whole, "(3)", "could be negative"),
        (whole, "2k", "“k”"),
        (whole, "1/0", "divided by 0"),
        (whole, "2d6", "not dice"),
        (whole, "(" * 100 + "1", "too many brackets"),
        (whole, "9" * 5000, "too long"),
    ],
)
def test_refusals_name_the_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def spelled(random, groups, plus):
    zero = ord(random.choice("0０٠۰०"))
    digits = {ord("0") + digit: zero + digit for digit in range(10)}
    gap = random.choice(["", " ", "\xa0", "\t"])
    parts = [
        f"{count}{random.choice('dDwWｄк')}{faces}{random.choice(['', ' fire', ' Cold damage'])}"
        for count, faces in groups
    ]
    sign = random.choice("-–—−－" if plus < 0 else "+＋")
    return f"{f'{gap}+{gap}'.join(parts)}{gap}{sign}{gap}{abs(plus)}".translate(digits)


def test_any_spelling_reads_the_same_and_an_unknown_word_is_never_dropped():
    random = Random(1)
    for _ in range(1000):
        count = random.randint(1, 3)
        groups = tuple((random.randint(1, 12), random.randint(2, 100)) for _ in range(count))
        dice = Dice(groups, random.randint(-50, 50))
        text = spelled(random, dice.groups, dice.plus)
        assert Dice.parse(text) == dice, text
        word = random.choice(["half", "halb", "x2", "crit", "twice", "max", "each", "½", "4", "%"])
        with pytest.raises(ValueError):
            Dice.parse(random.choice([f"{text} {word}", f"{word} {text}"]))


def test_arithmetic_that_is_read_agrees_with_python():
    random, read = Random(1), 0
    for _ in range(5000):
        pieces = random.choices([*"+-*/()", "2", "3", "12", "60", "2.5"], k=random.randint(1, 7))
        text = " ".join(pieces)
        try:
            value = decimal(text)
        except ValueError:
            continue
        read += 1
        assert value == pytest.approx(eval(text)), text
    assert read > 300
