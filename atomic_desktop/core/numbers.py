"""The one reader of typed numbers and dice. Each fault is a `ValueError` fit to show."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from atomic_desktop.core.damage_words import LABELS

_MOST_LETTERS = 400
_MOST_NESTING = 5
_RTL_OVERRIDE = "\N{RIGHT-TO-LEFT OVERRIDE}"
"""The one invisible character that is refused, not dropped, because it shows 21 as 12."""
_SIGNS = str.maketrans(
    dict.fromkeys("֊᠆‐‑‒–—―⁃−➖⸺⸻︱︲﹘﹣ーｰ˗", "-")
    | dict.fromkeys("➕﹢", "+")
    | dict.fromkeys("×✕✖∗", "*")
    | dict.fromkeys("÷∕", "/")
    | dict.fromkeys("،、", ",")
    | {"٫": ".", "٬": ""}
)
_TOKEN = re.compile(
    r"(?P<dice>(?:(?P<count>[0-9]+) ?)?[dwtkкд] ?(?P<faces>[0-9]+|%))"
    r"|(?P<number>(?:[0-9]+(?:[.,'’][0-9]+)*|\.[0-9]+)(?:e-[0-9]{1,3})?)"
    r"|(?P<word>[^\W\d_]+)|(?P<mark>\S)"
)
_PUNCTUATION = re.compile(r"\.$|(?<=[^\W\d_]):|,(?= ?[-+a-z])")
"""Sentence punctuation to ignore, as in “Hit: 12 fire, halved.”"""
_OPERATORS = {"plus": "+", "and": "+", "minus": "-", "[": "(", "]": ")"}
_TIMES = ("x", "\N{CYRILLIC SMALL LETTER HA}", "times")
_SCALES = {"half": ("/", 2), "halved": ("/", 2), "double": ("*", 2), "doubled": ("*", 2)}


def plain(text: str) -> str:
    """The text in lower case, with ASCII digits and signs, and single spaces.

    Not NFKC as a whole, which would make 22 of 2² and 11/2 of 1½.
    """
    if len(text) > _MOST_LETTERS:
        raise ValueError(f"That is too long for a number: over {_MOST_LETTERS} letters")
    letters = []
    for letter in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(letter)
        if kind in ("No", "Nl"):
            raise ValueError(f"Write “{letter}” in ordinary digits")
        if kind == "Nd":
            letters.append(str(int(letter)))
        elif "！" <= letter <= "～":
            letters.append(unicodedata.normalize("NFKC", letter))
        elif (kind != "Cf" and letter != "\N{VARIATION SELECTOR-16}") or letter == _RTL_OVERRIDE:
            letters.append(letter)
    # A no-break or thin space groups thousands. An ordinary one parts two numbers.
    joined = re.sub("(?<=[0-9])[\xa0\u2009\u202f](?=[0-9]{3}(?![0-9]))", "'", "".join(letters))
    return " ".join(joined.translate(_SIGNS).lower().split())


@dataclass(frozen=True)
class Term:
    """One part of a sum."""

    number: Fraction = Fraction()
    dice: tuple[tuple[int, int], ...] = ()
    """Pairs of (count, faces)."""
    sign: str = ""
    """The sign typed before the term, not yet applied: "+", "-" or nothing."""
    labels: frozenset[str] = frozenset()


def terms(text: str) -> list[Term]:
    """The parts of a sum of dice and whole numbers."""
    return _Reader(text, fractions=False).read()


def total(parts: list[Term]) -> Term:
    if any(part.dice and part.sign == "-" for part in parts):
        raise ValueError("Dice can only be added, not taken away")
    return Term(
        sum((-part.number if part.sign == "-" else part.number for part in parts), Fraction()),
        tuple(group for part in parts for group in part.dice),
        labels=frozenset().union(*(part.labels for part in parts)),
    )


def whole(text: str) -> int:
    return int(_number(terms(text)))


def decimal(text: str) -> float:
    return float(_number(_Reader(text, fractions=True).read()))


def _number(parts: list[Term]) -> Fraction:
    if any(part.dice for part in parts):
        raise ValueError("Type a number here, not dice")
    if abs(number := total(parts).number) >= 10**18:
        raise ValueError("That number is too large")
    return number


class _Reader:
    def __init__(self, text: str, *, fractions: bool) -> None:
        self._fractions = fractions
        self._tokens: list[Term | str] = []
        if re.fullmatch(r"\( ?[0-9.,']+ ?\)", tidy := plain(text)):
            raise ValueError("A number in brackets could be negative. Leave them out")
        listed = re.sub(r"(?<=[^\W\d_]), ?(?=d?[0-9])", "+", tidy)  # "12 fire, 3 cold"
        for found in _TOKEN.finditer(_PUNCTUATION.sub(" ", listed)):
            if found["dice"]:
                faces = 100 if found["faces"] == "%" else int(found["faces"])
                self._tokens.append(Term(dice=((int(found["count"] or 1), faces),)))
            elif found["number"]:
                self._tokens.append(Term(self._value(found[0])))
            elif found[0] in _TIMES and self._tokens:
                self._tokens.append("*")
            else:
                self._tokens.append(_OPERATORS.get(found[0], found[0]))
        self._tokens.reverse()

    def read(self) -> list[Term]:
        if not self._tokens:
            raise ValueError("Type a number")
        parts = self._sum(0)
        if self._tokens:
            raise self._unexpected()
        return parts

    def _value(self, digits: str) -> Fraction:
        if len(digits) > 30:
            raise ValueError("That number is too large")
        bare = re.sub("[.,'’]", "", digits)
        if re.fullmatch(r"[1-9][0-9]{0,2}[,.][0-9]{3}", digits):
            # The app itself writes 1,000 for a whole number and 1.250 for a fraction.
            if ("," in digits) == self._fractions:
                small = float(digits.replace(",", "."))
                raise ValueError(f"“{digits}” could be {bare} or {small:g}. Type one of those")
            return Fraction(digits.replace(",", ""))
        if re.fullmatch(r"[1-9][0-9]{0,2}([.,'’])[0-9]{3}(\1[0-9]{3})*", digits):
            return Fraction(bare)
        if both := re.fullmatch(r"([1-9][0-9]{0,2}([.,'’])[0-9]{3})(?!\2)[.,]([0-9]+)", digits):
            value = Fraction(f"{both[1].replace(both[2], '')}.{both[3]}")
        elif re.fullmatch(r"[0-9]*[.,]?[0-9]+(e-[0-9]+)?", digits):
            value = Fraction(digits.replace(",", "."))
        else:
            raise ValueError(f"“{digits}” is not one number")
        if (value.denominator != 1 or "e" in digits) and not self._fractions:
            raise ValueError(f"“{digits}” is not a whole number")
        return value

    def _peek(self, ahead: int = 0) -> Term | str:
        return self._tokens[-1 - ahead] if ahead < len(self._tokens) else ""

    def _take(self, *wanted: str) -> str:
        return str(self._tokens.pop()) if self._peek() in wanted else ""

    def _labels(self) -> frozenset[str]:
        found = set()
        while True:
            if self._peek() in LABELS:
                found.add(str(self._tokens.pop()))
            elif self._peek() == "(" and self._peek(1) in LABELS and self._peek(2) == ")":
                found.add(str(self._peek(1)))
                del self._tokens[-3:]
            else:
                return frozenset(found)

    def _sum(self, depth: int) -> list[Term]:
        before = self._labels()
        sign = self._take("+", "-")
        first = self._product(depth, may_scale=True)
        parts = [replace(first, sign=sign, labels=first.labels | before)]
        while sign := self._take("+", "-"):
            parts.append(replace(self._product(depth, may_scale=False), sign=sign))
        return parts

    def _product(self, depth: int, *, may_scale: bool) -> Term:
        term = self._labelled(depth)
        while operator := self._take("*", "/", *_SCALES):
            if not may_scale:
                raise ValueError(
                    f"“{operator}” could apply to the last number or to all. "
                    "Use brackets, like (12+4)/2"
                )
            if operator in _SCALES:
                operator, times = _SCALES[operator]
                by = Term(Fraction(times), labels=self._labels())
            else:
                by = self._labelled(depth)
            term = Term(self._scaled(term, operator, by), labels=term.labels | by.labels)
        return term

    def _scaled(self, term: Term, operator: str, by: Term) -> Fraction:
        if term.dice or by.dice:
            raise ValueError(
                "Dice cannot be multiplied or divided. Type more or fewer dice, "
                "or roll them and type the result, like 12/2"
            )
        if operator == "*":
            return term.number * by.number
        if not by.number:
            raise ValueError("Nothing can be divided by 0")
        exact = term.number / by.number
        if self._fractions:
            return exact
        written = f"{term.number!s:.20}/{by.number!s:.20}"
        if 0 <= exact <= 1 and by.number > 2:
            raise ValueError(f"“{written}” looks like one number out of another. Type one number")
        if exact.denominator != 1:
            either = f"{floor(exact)!s:.20} or {ceil(exact)!s:.20}"
            raise ValueError(f"“{written}” is not a whole number. Type {either}")
        return exact

    def _labelled(self, depth: int) -> Term:
        labels = self._labels()
        term = self._single(depth)
        labels |= self._labels()
        if self._peek() == "(" and not term.dice:
            term = _instead_of_average(term.number, self._single(depth))
        return replace(term, labels=term.labels | labels | self._labels())

    def _single(self, depth: int) -> Term:
        if isinstance(term := self._peek(), Term):
            self._tokens.pop()
            return term
        if not self._take("("):
            raise self._unexpected()
        if depth == _MOST_NESTING:
            raise ValueError("That is too many brackets")
        inner = total(self._sum(depth + 1))
        if not self._take(")"):
            raise self._unexpected() if self._tokens else ValueError("A bracket is not closed")
        return inner

    def _unexpected(self) -> ValueError:
        token = self._peek()
        if isinstance(token, Term) or token == "(":
            return ValueError("That is two numbers. Type one, or put + between them")
        if token in ("", ")"):
            return ValueError("A number is missing" if not token else "A bracket is out of place")
        if token in ("+", "-", "*", "/", *_SCALES):
            return ValueError(f"A number is missing before “{token}”")
        if token in ("d", "w"):
            return ValueError("Dice need their faces, like 2d6")
        if token.isalpha():
            return ValueError(f"“{token:.20}” is not a number, nor a word that the app knows")
        shown = token if token.isprintable() else f"U+{ord(token[0]):04X}"
        return ValueError(f"“{shown}” is not part of a number")


def _instead_of_average(average: Fraction, rolled: Term) -> Term:
    """The dice of a stat block's `7 (2d6)`.

    A number that is not the average is refused: it may be a roll that was already made.
    """
    if not rolled.dice:
        raise ValueError("That is two numbers. Type one, or put + between them")
    exact = rolled.number + Fraction(sum(n * (faces + 1) for n, faces in rolled.dice), 2)
    if abs(exact - average) >= 1:
        raise ValueError(
            f"{average!s:.20} is not the average of the dice in brackets. "
            "Type the number or the dice"
        )
    return rolled
