"""A character on the map, and what has happened to it."""

import re
from typing import Annotated, Literal

from pydantic import Field

from atomic_desktop.atomic.model.character import Character, Range, Skill
from atomic_desktop.atomic.model.powers import EffectKind, ModifierType, is_harmful
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import LONGEST_NAME, Count, Frozen, Name, Number, Text

PARTY = "Party"
FOES = "Foes"
Status = Literal["fighting", "bystander", "surrendered", "fled", "fallen"]
"""Fallen is down a chasm."""
Clock = Literal["bearer_start", "bearer_end", "source_start"]
"""Which step of whose turn counts an effect's rounds."""


def base_name(name: str) -> str:
    """ "Ghoul" for "Ghoul 2"."""
    return re.sub(r" [0-9]+$", "", name)


def copy_number(name: str) -> int:
    """2 for "Ghoul 2", and 1 for "Ghoul"."""
    return int(name[len(base_name(name)) :][:9] or 1)


def copy_name(base: str, number: int) -> str:
    return f"{base[:190]} {number}"


class Who(Frozen):
    """A reference to a token, with its name at the time. The token may have left the map since."""

    id: int
    name: Name


class Ongoing(Frozen):
    """An effect that is running on a token."""

    id: int
    """From `Encounter.serial`, so the id also tells which turns began after the effect."""
    name: Name
    kind: EffectKind
    clock: Clock
    left: Annotated[int, Field(ge=1, le=1_000_000)]
    source: Who | None = None
    amount: Number = 0
    dice: Dice = Dice()
    type: ModifierType = "power"
    text: Text = ""
    spares_source: bool = False
    """For Head Games: the penalty does not count in an attack that is aimed at its source."""
    given_in: int | None = None
    """For a benefit with no source in the order: the token whose turns count its rounds."""

    @property
    def harmful(self) -> bool:
        return is_harmful(self.kind, self.amount)


class Hiding(Frozen):
    number: Number | None = None
    """The number that Perception must meet, or None if the GM hid the token."""


class Exposure(Frozen):
    """Marks a token that has attacked, and so stays visible until its next turn starts."""

    space: Space | None = None
    """Where the token stood, if it attacked one of the party."""


class Aid(Frozen):
    """Aid Another, waiting for the next check of this skill."""

    helper: Who
    skill: Skill
    amount: Number


class Mask(Frozen):
    """What the players see in place of a token's own name and face."""

    name: Name = "Stranger"
    icon: Name = "incognito"
    art: Blob | None = None


class Token(Frozen):
    id: int
    sheet: Character
    space: Space
    hp: Number
    side: Name = FOES
    group: Name = ""
    status: Status = "fighting"
    altitude: Annotated[int, Field(ge=0, le=500)] = 0
    hiding: Hiding | None = None
    exposure: Exposure | None = None
    effects: tuple[Ongoing, ...] = ()
    spent: tuple[Count, ...] = ()
    """The spent Powers, as indexes into the sheet's."""
    aids: tuple[Aid, ...] = ()
    mask: Mask | None = None
    met: bool = False
    """Whether the players know this NPC by name, which fixes its number as a copy."""
    light: Range = 0
    """The range of the light that the token carries."""
    miniature: bool = False
    """Whether a real miniature stands for the token on the table."""
    aliases: tuple[tuple[int, Name], ...] = ()
    """The ids and names that a party member has had, by which its copy in another file is known."""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def who(self) -> Who:
        return Who(id=self.id, name=self.sheet.name)

    @property
    def alias(self) -> tuple[int, str]:
        return self.id, self.sheet.name.lower()[:LONGEST_NAME]

    def aliases_as(self, id: int, name: str) -> tuple[tuple[int, str], ...]:
        """The value of `aliases` once the token has this id and name."""
        known = (*self.aliases, self.alias) if self.in_party else ()
        return tuple(alias for alias in known if alias != (id, name.lower()))

    @property
    def body(self) -> Body:
        return Body(self.space[0], self.space[1], self.sheet.size, self.altitude)

    @property
    def in_party(self) -> bool:
        """Every PC who is not on the Foes' side, and every NPC on the Party's."""
        return self.side != FOES if self.sheet.is_pc else self.side == PARTY

    @property
    def on_map(self) -> bool:
        return self.status not in ("fled", "fallen")

    @property
    def standing(self) -> bool:
        return self.hp > 0 and self.status == "fighting"

    @property
    def takes_room(self) -> bool:
        """Whether others may not stop on this token.

        A bystander does not fight, but is in the way.
        """
        return self.hp > 0 and self.on_map

    @property
    def dead(self) -> bool:
        """An NPC is out at 0, and counts as dead."""
        return self.hp <= 0 and (self.hp < self.sheet.dies_below or not self.sheet.is_pc)

    @property
    def dying(self) -> bool:
        return self.hp < 0 and not self.dead

    @property
    def takes_turns(self) -> bool:
        return self.status == "fighting" and not self.dead

    def is_ally(self, other: "Token") -> bool:
        return self.side == other.side and self.status == other.status == "fighting"

    def is_enemy(self, other: "Token") -> bool:
        return self.side != other.side and self.status == other.status == "fighting"
