"""Loot in words, and loot from a typed line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from atomic_desktop.atomic.model.events.loot import Handed, LootEdited
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import LONGEST_NAME, one_line
from atomic_desktop.core.numbers import plain, terms, whole
from atomic_desktop.core.text import listed

_BETWEEN_THINGS = re.compile(r"(?:[;\n]|,\s)(?![^(]*\))")
_COINS = re.compile(r"(.*?) ?(?:(?:gold )?coins?|gp|gold(?: pieces?)?)\.?")
_AMOUNT = re.compile(r"(?=.*[0-9])(?:times|plus|minus|[^\W\d_]?(?:[\d\W]|$))+")
"""It has a digit and no word, so “3 gems worth 50 gp” is an item."""
_DICE_TIMES = re.compile(r"(.*[^\W\d_] ?[0-9%].*?) ?(?:x|\*|times) ?([^()]+)")
_DICE_OF = re.compile(r"([0-9]*d[0-9]+(?:\+[0-9]+)?) (\D.*)", re.IGNORECASE)


class TypedLoot(NamedTuple):
    name: str | None
    """None for coins."""
    dice: Dice | None = None
    """How many there are, unless the name says so."""
    times: int = 1


def read_loot(line: str) -> list[TypedLoot]:
    """Reads such as `2d6 x 10 coins, a silver ring, 1d4 gems`. Raises `ValueError`."""
    things = [one_line(each).strip() for each in _BETWEEN_THINGS.split(line)]
    if not any(things):
        raise ValueError("Type some coins or an item, such as 40 gp or a silver ring")
    return [_thing(each) for each in things if each]


def _thing(text: str) -> TypedLoot:
    if len(text) > LONGEST_NAME - 10:
        raise ValueError(f"The name of an item takes at most {LONGEST_NAME - 10} letters")
    coins = _COINS.fullmatch(text.lower())
    if _AMOUNT.fullmatch(amount := coins[1] if coins else text.lower()):
        return _coins(plain(amount))
    if rolled := _DICE_OF.fullmatch(text):
        return TypedLoot(rolled[2], Dice.parse(rolled[1]))
    return TypedLoot(text)


def _coins(amount: str) -> TypedLoot:
    times = 1
    if scaled := _DICE_TIMES.fullmatch(amount):
        if len(terms(scaled[1])) > 1:
            raise ValueError(
                "“x” could apply to the last number or to all. Use brackets, like (2d6+1) x 10"
            )
        amount, times = scaled[1], whole(scaled[2])
    dice = Dice.parse(amount)
    if (dice.lowest < 0 if dice.groups else not dice.plus) or times < 1:
        raise ValueError("There must be at least 1 coin")
    return TypedLoot(None, dice, times)


def count_named(text: str, name: str) -> int:
    """How many of an item the text asks for: 2 for “2 potions”, and 0 if it names another."""
    pattern = rf"(?:an? |([0-9]{{1,3}}) (?:x )?)?{re.escape(name.casefold())}(?:e?s)?"
    named = re.fullmatch(pattern, text.casefold())
    return int(named[1] or 1) if named else 0


def coins_text(coins: int) -> str:
    return "1 coin" if coins == 1 else f"{coins:,} coins"


def loot_text(items: Iterable[str], coins: int) -> str:
    return listed([*items, coins_text(coins)] if coins else items)


def handed_text(event: Handed) -> str:
    what = loot_text(event.items, event.coins)
    if event.actor and event.target:
        return f"{event.actor.name} gives {what} to {event.target.name}"
    if event.target is None:
        return f"{event.actor.name if event.actor else 'The party'} puts {what} in the stash"
    stash = " from the stash" if event.origin == "stash" else ""
    return f"{event.target.name} takes {what}{stash}"


def loot_edited_text(event: LootEdited) -> str:
    what = loot_text(event.items, event.coins)
    if event.kind == "loot_added":
        return f"GM adds {what} to {event.holder}"
    return f"GM takes {what} from {event.holder}"
