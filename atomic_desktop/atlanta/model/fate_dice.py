"""Four Fate dice, rolled here or copied from a forum."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field

from atomic_desktop.core.commands import Referee
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import Frozen
from atomic_desktop.core.numbers import plain, whole
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.text import signed

_FACES = {
    **dict.fromkeys(("+", "+1", "1", "plus", "⊞"), 1),
    **dict.fromkeys(("-", "-1", "minus", "⊟"), -1),
    **dict.fromkeys(("", "0", "+0", "-0", "o", "_", "blank", "□", "▢", "☐"), 0),
}
_SUM = r"[+-]?0|(?:[+-] ?)?[1-9][0-9]{0,2}"
_MARKUP = r"\[/?(?:b|i|u|roll|dice)\]|[*`]"
_HOW = "Type four dice, like + - 0 + or [+][-][ ][+] or 1,-1,0,1, or their sum"


class Throw(Frozen):
    sum: Annotated[int, Field(ge=-4, le=4)]
    faces: Annotated[tuple[Literal[-1, 0, 1], ...], Field(max_length=4)] = ()
    """Empty when only the sum was given."""

    @classmethod
    def of(cls, faces: list[int]) -> Self:
        return cls.model_validate({"sum": sum(faces), "faces": faces})

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError` with a reason fit to show."""
        tidy = re.sub(_MARKUP, "", plain(text)).replace(";", ",")
        tidy = re.sub(r"(?:total|result|sum) ?[:=]?|=>|->|→", "=", tidy).removeprefix("=")
        if re.search(r"4df ?[+-] ?[1-9][0-9]* ?($|[]:=[(])|[])] ?[+-] ?[0-9]+ ?($|=)", tidy):
            raise ValueError("Type the dice without the modifier: the app adds the bonuses")
        tidy = re.sub(r"(roll(ed|s)?:? ?)?\b4df ?[:=]?", "", tidy, count=1)
        # A sum may stand beside the dice: "+-0+ = 1", "+-0+ (1)" or "1 (+-0+)".
        tidy = re.sub(rf"^([^()]+|\([^()]+\)) \(({_SUM})\)$", r"\1=\2", _unwrapped(tidy))
        tidy = re.sub(rf"^({_SUM}) ?(?=[\[(])", r"\1=", tidy)
        parts = [cls._of_part(each) for each in re.split("=+", tidy)]
        dice, *sums = sorted(parts, key=lambda each: not each.faces)
        for other in sums:
            if other.faces:
                raise ValueError("That is two rolls. Type one")
            if other.sum != dice.sum:
                raise ValueError(f"The dice add up to {signed(dice.sum)}, not {signed(other.sum)}")
        return dice

    @classmethod
    def _of_part(cls, text: str) -> Self:
        tidy = _unwrapped(text)
        if re.fullmatch(_SUM, tidy):
            if abs(total := whole(tidy)) > 4:
                raise ValueError(f"Four Fate dice add up to between −4 and +4, not {tidy}")
            return cls(sum=total)
        marks = _marks(tidy)
        if not marks:
            raise ValueError(_HOW)
        if bad := [mark for mark in marks if mark not in _FACES]:
            raise ValueError(f"“{bad[0][:20]}” is not a face of a Fate die. {_HOW}")
        if len(marks) != 4:
            raise ValueError(f"A roll is four dice, not {len(marks)}")
        if {"+", "-"} & set(marks) and marks[-1].endswith("1"):
            raise ValueError(f"“{marks[-1]}” after three signs could be a die or their sum")
        return cls.of([_FACES[mark] for mark in marks])

    def __str__(self) -> str:
        return " ".join("−0+"[face + 1] for face in self.faces) or signed(self.sum)


def _unwrapped(text: str) -> str:
    """The text without a pair of brackets that encloses all of it."""
    inner = re.fullmatch(r" *[\[({]([^][(){}]*)[\])}] *", text)
    return (inner[1] if inner else text).strip()


def _marks(text: str) -> list[str]:
    """What was written for each die."""
    if re.fullmatch(r"([\[(][^][()]*[\])][ ,]*)+", text):
        return [each.strip() for each in re.findall(r"[\[(]([^][()]*)", text)]
    if "," in text:
        marks = [each.strip() for each in text.split(",")]
        # Among signs a gap is a blank face. Among numbers it is a slip.
        if len(marks) == 4 and not re.search("[0-9]", text):
            return marks
        return text.replace(",", " ").split()
    if len(text.split()) == 4:
        return text.split()
    joined = text.replace(" ", "")
    if re.fullmatch(r"[+-]?[01]([+-][01]){3}", joined):
        return re.findall("[+-]?[01]", joined)
    return list(joined) if "1" not in joined and set(joined) <= _FACES.keys() else text.split()


def throw(referee: Referee, typed: str | None) -> Throw:
    """The dice that were typed, or with None a roll by the app."""
    if typed is None:
        die = Dice(((1, 3),))
        prompt = "Fate die {} (1 is −, 2 is blank, 3 is +)"
        return Throw.of(
            [referee.ask(Roll(f"die {n}", prompt.format(n), die)) - 2 for n in range(1, 5)]
        )
    try:
        return Throw.parse(typed)
    except ValueError as error:
        referee.reject(str(error))
