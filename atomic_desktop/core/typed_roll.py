"""Reads what a player calls out for a roll."""

import re
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from atomic_desktop.core.damage_words import LABELS
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.numbers import plain, terms, whole
from atomic_desktop.core.questions import Offer, Question, Roll

_BETWEEN_ROLLS = re.compile(r"(?<=[\w)\]])(?: ?,(?![0-9]{3}) ?| )(?=[\w(\[])")


class TypedRolls(NamedTuple):
    first: int
    later: dict[str, int]
    """The damage rolls, by the keys of their questions."""
    note: str = ""
    """Says which numbers were not used, and why."""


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


def read_rolls(text: str, roll: Roll, *, as_total: bool) -> TypedRolls:
    """A roll and, after an attack, its damage: `17 9`, `17 4 5` or `17; 4 5; 3`.

    Raises `ValueError`, unless all of the line can be read in just one way.
    """
    ahead = roll.ahead() if roll.ahead else None
    try:
        return TypedRolls(read_roll(text, roll, as_total=as_total), {})
    except ValueError:
        if not (ahead and ahead.rolls) or len(parts := _parts(text)) < 2:
            raise
    parted = ";" in plain(text)
    face, rest = _attack(parts, roll, as_total=as_total, parted=parted)
    if face in ahead.misses | ahead.criticals:
        for part in rest:
            for number in _BETWEEN_ROLLS.split(part):
                if number not in LABELS:
                    whole(number)
        spare = f"“{' '.join(rest):.30}”"
        if face in ahead.misses:
            return TypedRolls(face, {}, f"A miss, so {spare} was not needed")
        return TypedRolls(face, {}, f"A Critical does the most damage, so {spare} was not used")
    damage = _damage(rest, ahead.rolls, as_total=as_total, parted=parted)
    return TypedRolls(face, {it.key: n for it, n in zip(ahead.rolls, damage, strict=False)})


def _parts(text: str) -> list[str]:
    """The line, cut wherever one roll could end. With semicolons, each part is one roll."""
    tidy = plain(text)
    parts = tidy.split(";") if ";" in tidy else _BETWEEN_ROLLS.split(tidy)
    return [part.strip() for part in parts]


def _attack(parts: list[str], roll: Roll, *, as_total: bool, parted: bool) -> tuple[int, list[str]]:
    """The face of the d20, and the parts after it."""
    if not parted and not re.search("[0-9]", parts[0]):  # As in “nat 20 9”.
        parts = [" ".join(parts[:2]), *parts[2:]]
    return read_roll(parts[0], roll, as_total=as_total), parts[1:]


def _damage(
    parts: list[str], rolls: tuple[Roll, ...], *, as_total: bool, parted: bool
) -> tuple[int, ...]:
    """The first of these rolls, as many as the parts give."""

    def read(text: str, roll: Roll) -> int:
        try:
            return read_roll(text, roll, as_total=as_total)
        except ValueError as fault:
            raise ValueError(f"The damage: {fault}") from fault

    @cache
    def readings(start: int, done: int) -> frozenset[tuple[int, ...]]:
        if start == len(parts) or done == len(rolls):
            return frozenset([()] if start == len(parts) else [])
        found: set[tuple[int, ...]] = set()
        for end in range(start + 1, len(parts) + 1):
            with suppress(ValueError):
                first = read(" ".join(parts[start:end]), rolls[done])
                found.update((first, *later) for later in readings(end, done + 1))
            if len(found) > 1:
                break
        return frozenset(found)

    wanted = ", then ".join(str(roll.dice) for roll in rolls)
    if len(rolls) == 1 and not parted:
        return (read(" ".join(parts), rolls[0]),)
    if parted and len(parts) <= len(rolls):
        return tuple(map(read, parts, rolls))
    if parted or not (found := readings(0, 0)):
        raise ValueError(f"The damage is {wanted}, which cannot give “{' '.join(parts):.30}”")
    if len(found) > 1:
        raise ValueError(
            f"The damage is {wanted}, so that could be read in two ways. "
            "Put ; after each roll, like 17; 4 5; 3"
        )
    return next(iter(found))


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
