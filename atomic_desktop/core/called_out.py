"""Reads what a player calls out for a roll."""

import re

from atomic_desktop.core.questions import Roll


def expected(roll: Roll, *, as_total: bool) -> tuple[int, int]:
    bonus = roll.bonus if as_total else 0
    return roll.dice.lowest + bonus, roll.dice.highest + bonus


def read_roll(text: str, roll: Roll, *, as_total: bool) -> int:
    """The sum of the faces, from one number or from each die. Raises `ValueError`."""
    low, high = expected(roll, as_total=as_total)
    wanted = f"{'The total' if as_total else str(roll.dice)} can be {low} to {high}"
    words = re.split(r"[\s,+]+", text.replace("−", "-").strip(" ,+"))
    if not all(re.fullmatch(r"-?[0-9]{1,7}", word) for word in words):
        raise ValueError(f"Type a number. {wanted}")
    numbers = [int(word) for word in words]
    if len(numbers) == 1:
        if not low <= numbers[0] <= high:
            raise ValueError(f"{wanted}, not {numbers[0]}")
        return numbers[0] - (roll.bonus if as_total else 0)
    dice = sorted(faces for count, faces in roll.dice.groups for _ in range(count))
    if len(numbers) != len(dice):
        raise ValueError(f"That is {len(numbers)} dice, and the roll is {roll.dice}")
    for face, faces in zip(sorted(numbers), dice, strict=True):
        if not 1 <= face <= faces:
            raise ValueError(f"A d{faces} gives 1 to {faces}, not {face}")
    return sum(numbers)
