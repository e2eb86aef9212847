import pytest

from atomic_desktop.core.dice import D20, Dice
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.typed_roll import read_roll

ATTACK = Roll("attack", "", D20, 7)
SWORD = Roll("damage", "", Dice.parse("2d6"), 3)
DAMAGE = Roll("damage", "", Dice.parse("2d6+1d4"), -2)


@pytest.mark.parametrize(
    ("roll", "text", "as_total", "faces"),
    [
        (ATTACK, " 14 ", False, 14),
        (ATTACK, "21", True, 14),
        (ATTACK, "8", True, 1),
        (DAMAGE, "1", True, 3),
        (DAMAGE, "6 2 5", False, 13),
        (DAMAGE, "4+6+6", True, 16),
        (DAMAGE, "1, 1, 1", False, 3),
        (DAMAGE, "12 fire", False, 12),
        (DAMAGE, "12/2", False, 6),
        (DAMAGE, "６，２，３", False, 11),
        (DAMAGE, "2d6+1d4: [6, 2, 3] = 11", True, 11),
        (DAMAGE, "11 – 2", False, 11),
        (ATTACK, "14+7", True, 14),
        (ATTACK, "14 + 7 = 21", False, 14),
        (ATTACK, "1d20: (14)", True, 14),
        (ATTACK, "nat 20", True, 20),
        (SWORD, "4 3", True, 7),
        (SWORD, "4+2", False, 6),
        (SWORD, "4+3+3", False, 7),
        (SWORD, "9+3", False, 9),
    ],
)
def test_reads_dice_and_totals(roll, text, as_total, faces):
    assert read_roll(text, roll, as_total=as_total) == faces


@pytest.mark.parametrize(
    ("roll", "text", "as_total", "reason"),
    [
        (ATTACK, "21", False, "1d20 can be 1 to 20, not 21"),
        (ATTACK, "7", True, "The total can be 8 to 27, not 7"),
        (ATTACK, "", False, "Type a number. 1d20 can be 1 to 20"),
        (ATTACK, "14+2", True, "That is 2 dice, and the roll is 1d20"),
        (ATTACK, "14-2", False, "The roll’s bonus is 7, not -2. Type one number"),
        (SWORD, "4+3", True, "3 could be a die or the bonus. Put a space between dice"),
        (SWORD, "4 2 = 8", False, "The dice add up to 6, not 8"),
        (SWORD, "2d6+3: (10)", False, "Type only what the dice show, or only the total"),
        (SWORD, "2d6", False, "Type a number here, not dice. 2d6 can be 2 to 12"),
        (DAMAGE, "5 5 5", False, "A d4 gives 1 to 4, not 5"),
    ],
)
def test_refuses_the_impossible_with_the_range(roll, text, as_total, reason):
    with pytest.raises(ValueError) as fault:
        read_roll(text, roll, as_total=as_total)
    assert str(fault.value) == reason
