"""Four Fate dice, rolled here or copied from a forum."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field

from atomic_desktop.core.commands import Referee
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import Frozen
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.words import signed

_FACES = {"+": 1, "+1": 1, "1": 1, "-": -1, "-1": -1, "0": 0, "+0": 0, "": 0}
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
        tidy = re.sub("[−–—]", "-", text).strip()
        if re.fullmatch(r"[+-]?(0|[1-9][0-9]{0,2})", tidy):
            if abs(int(tidy)) > 4:
                raise ValueError(f"Four Fate dice add up to between −4 and +4, not {tidy}")
            return cls(sum=int(tidy))
        if re.fullmatch(r"(\[[^][]*\][\s,]*)+", tidy) and tidy.count("[") > 1:
            marks = [each.strip() for each in re.findall(r"\[([^][]*)\]", tidy)]
        elif re.fullmatch(r"[-+0\s]+", tidy) and len(tidy.split()) != 4:
            marks = list("".join(tidy.split()))
        else:
            marks = re.findall(r"[^\s,]+", tidy.strip("[]()"))
        if not marks:
            raise ValueError(_HOW)
        if bad := [mark for mark in marks if mark not in _FACES]:
            raise ValueError(f"“{bad[0][:20]}” is not a face of a Fate die. {_HOW}")
        if len(marks) != 4:
            raise ValueError(f"A roll is four dice, not {len(marks)}")
        return cls.of([_FACES[mark] for mark in marks])

    def __str__(self) -> str:
        return " ".join("−0+"[face + 1] for face in self.faces) or signed(self.sum)


def throw(referee: Referee, typed: str | None) -> Throw:
    """The app rolls when nothing was typed."""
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
