"""Whatever is typed for a roll, in either game, is a possible roll or gets a reason."""

from random import Random

import pytest

from atomic_desktop.atlanta.model.fate_dice import Throw
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.questions import DamageAhead, Roll
from atomic_desktop.core.typed_roll import read_roll, read_rolls

DAMAGE = Roll("damage", "", Dice.parse("2d6+1d4"), -2)
AHEAD = DamageAhead((DAMAGE, Roll("more", "", Dice.parse("1d6"))), frozenset([1]), frozenset([20]))
ATTACK = Roll("attack", "", Dice.parse("1d20"), 5, ahead=lambda: AHEAD)
JUNK = [*"+-−01469 ,[]()d.=/*:\n\0²٣\ud800", "", "9" * 5000, "[]" * 500, " " * 500]


@pytest.mark.parametrize(
    ("read", "samples", "possible"),
    [
        (
            lambda text: Throw.parse(text).sum,
            ["+-0+", "[+][-][ ][+]", "4dF: [1,-1,0,1] = 1", "+3"],
            (-4, 4),
        ),
        (lambda text: read_roll(text, DAMAGE, as_total=False), ["9", "6 2 4", "1, 1, 1"], (3, 16)),
        (lambda text: read_roll(text, DAMAGE, as_total=True), ["9", "4+6+3"], (3, 16)),
        (
            lambda text: sum(read_rolls(text, ATTACK, as_total=False).later.values()),
            ["17 9", "17 6 2 4 5", "17; 9; 3", "nat 20 9", "1 9"],
            (0, 22),
        ),
    ],
)
def test_mutated_text(read, samples, possible):
    random, taken = Random(1), 0
    for _ in range(1500):
        text = random.choice(samples)
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(JUNK) + text[at + random.randint(0, 1) :]
        try:
            assert possible[0] <= read(text) <= possible[1]
            taken += 1
        except ValueError as error:
            assert len(str(error)) < 200 and "int(" not in str(error)
    assert 30 < taken < 1400
