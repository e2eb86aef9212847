"""What the GM means by the text in a token's HP field."""

from dataclasses import replace
from typing import Literal, NamedTuple

from atomic_desktop.core.damage_words import DAMAGE, HEALING
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.numbers import Term, plain, terms


class HpChange(NamedTuple):
    kind: Literal["harm", "heal", "set"]
    dice: Dice


def read_hp(text: str) -> list[HpChange]:
    """Parses the HP field into changes, one for each hit of `-5-3`. Raises `ValueError`."""
    tidy = plain(text)
    parts = terms(tidy.removeprefix("="))
    sign, labels = parts[0].sign, frozenset().union(*(part.labels for part in parts))
    if tidy.startswith("="):
        if labels & (DAMAGE | HEALING):
            raise ValueError("= sets the HP. Leave it out to harm or heal")
        return [HpChange("set", Dice.of(parts))]
    heals = sign == "+" or bool(labels & HEALING)
    if heals and (sign == "-" or labels & DAMAGE):
        raise ValueError("That could harm or heal. Only + heals, and not with a kind of damage")
    amounts = [Dice.of(each) for each in (_hits(parts) if sign == "-" else [parts])]
    if any(not each.groups and each.plus < 0 for each in amounts):
        raise ValueError("That comes to less than 0")
    return [HpChange("heal" if heals else "harm", each) for each in amounts]


def _hits(parts: list[Term]) -> list[list[Term]]:
    """The terms grouped into hits: after a first minus, each minus starts a new hit."""
    hits: list[list[Term]] = []
    for part in parts:
        after_dice = bool(hits) and any(each.dice for each in hits[-1])
        if part.sign == "-":
            if after_dice and not part.dice:
                raise ValueError("That could be one hit or two. Type it like 2d6-3 or -3-2d6")
            hits.append([replace(part, sign="")])
        elif len(hits) > 1:
            raise ValueError("The + could add to a hit or heal. Use brackets, like -5-(2d6+3)")
        elif after_dice or part.labels & DAMAGE:
            hits[-1].append(part)
        else:
            raise ValueError("That could be one hit, or a hit and healing. For one, type like 5+3")
    return hits
