"""Reads what a player calls out for a roll."""

import re
from typing import Any

from atomic_desktop.core.damage_words import LABELS
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.numbers import plain, terms, whole
from atomic_desktop.core.questions import Offer, Question, Roll


def expected(roll: Roll, *, as_total: bool) -> tuple[int, int]:
    bonus = roll.bonus if as_total else 0
    return roll.dice.lowest + bonus, roll.dice.highest + bonus


def read_answer(text: str, question: Question[Any], *, as_total: bool = False) -> int | Dice | str:
    """Parses typed text as a roll or as dice. Raises `ValueError`.

    For any other kind of question, the text is returned as it is.
    """
    if isinstance(question, Roll):
        return read_roll(text, question, as_total=as_total)
    return Dice.parse(text) if isinstance(question, Offer) else text


def read_roll(text: str, roll: Roll, *, as_total: bool) -> int:
    """The sum of the faces, from one number or from each die. Raises `ValueError`."""
    tidy = plain(text)
    if natural := re.fullmatch(r"nat(?:ural)? ?([0-9]+)", tidy):
        return _one_number(natural[1], roll, as_total=False)
    # A dice roller's line, such as "2d6: [3, 4] = 7".
    named = re.match(r"([^:=]*[a-z][0-9][^:=]*)[:=]", tidy)
    if named and tuple(each for part in terms(named[1]) for each in part.dice) == roll.dice.groups:
        tidy = tidy[named.end() :]
        if any(part.number for part in terms(named[1])) and not re.search(
            r"=|[0-9][ ,+]+[0-9]", tidy
        ):
            raise ValueError("Type only what the dice show, or only the total")
    shown, equals, stated = tidy.partition("=")
    faces = _faces(shown, roll, as_total=as_total and not named)
    if equals and whole(stated) not in (faces, faces + roll.bonus):
        raise ValueError(f"The dice add up to {faces}, not {whole(stated)}")
    return faces


def _faces(text: str, roll: Roll, *, as_total: bool) -> int:
    bare = re.sub(r"[^\W\d_]+", lambda word: " " if word[0] in LABELS else word[0], text)
    bare = re.sub(r"[][()]", " ", bare).strip(" ,+")
    listed = re.fullmatch(r"([0-9]+(?:[ ,+]+[0-9]+)*?)(?: *([+-] *[0-9]+))?", bare)
    if re.fullmatch(r"[0-9]+(,[0-9]{3})?", bare):
        return _one_number(bare, roll, as_total=as_total)
    if not listed:
        return _one_number(text, roll, as_total=as_total)
    numbers = [whole(each) for each in re.findall("[0-9]+", listed[1])]
    dice = sorted(faces for count, faces in roll.dice.groups for _ in range(count))
    if listed[2]:
        last = whole(listed[2])
        if last == roll.bonus and len(numbers) == len(dice):
            return _each_die(numbers, dice, roll)
        if last == roll.bonus and len(numbers) == 1:
            if len(dice) != 2 or not 0 < last <= dice[-1] or numbers[0] > dice[-1]:
                return _one_number(listed[1], roll, as_total=False)
            if numbers[0] >= roll.dice.lowest:
                raise ValueError(f"{last} could be a die or the bonus. Put a space between dice")
        if last < 0:
            raise ValueError(f"The roll’s bonus is {roll.bonus}, not {last}. Type one number")
        numbers.append(last)
    return _each_die(numbers, dice, roll)


def _one_number(text: str, roll: Roll, *, as_total: bool) -> int:
    low, high = expected(roll, as_total=as_total)
    wanted = f"{'The total' if as_total else str(roll.dice)} can be {low} to {high}"
    try:
        number = whole(text)
        if len(terms(text)) > 1:
            raise ValueError("Type one number, or each die")
    except ValueError as fault:
        raise ValueError(f"{fault}. {wanted}") from fault
    if not low <= number <= high:
        raise ValueError(f"{wanted}, not {number}")
    return number - (roll.bonus if as_total else 0)


def _each_die(numbers: list[int], dice: list[int], roll: Roll) -> int:
    if len(numbers) != len(dice):
        raise ValueError(f"That is {len(numbers)} dice, and the roll is {roll.dice}")
    for face, faces in zip(sorted(numbers), dice, strict=True):
        if not 1 <= face <= faces:
            raise ValueError(f"A d{faces} gives 1 to {faces}, not {face}")
    return sum(numbers)
