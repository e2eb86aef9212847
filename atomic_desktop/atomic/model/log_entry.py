"""Log entries. They are data: `wording` puts them into words when they are shown."""

from typing import Literal, NamedTuple

from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.core.model import Count, Frozen, Name, Text

Outcome = Literal["fumble", "miss", "hit", "critical"]
Part = tuple[Text, int]
"""One named part of a sum."""
EntryKind = Literal[
    "battle", "reaction", "round", "delay", "step_in", "turn_lost", "reorder", "victory",
    "battle_end", "move", "placed", "altitude", "door", "use", "attack", "damage",
    "healing", "effect", "effect_end", "pushed", "moved", "ledge", "fall", "chasm", "down",
    "revive", "wakes", "skill", "aid", "hides", "search", "revealed", "drop", "pick_up", "speech",
    "plea", "parley_judging", "parley_failed", "parley_agreed", "parley_refused", "parley_broken",
    "status", "side", "removed", "edited", "override", "rest", "time",
    "arrives", "marker", "marker_end", "reversed", "keeps_bonus_hp", "renamed",
]  # fmt: skip


class Check(Frozen):
    """A d20 roll, with its bonuses and the number to meet."""

    natural: int
    parts: tuple[Part, ...] = ()
    against: tuple[Part, ...] = ()
    outcome: Outcome = "hit"

    @property
    def total(self) -> int:
        return self.natural + sum(amount for _, amount in self.parts)

    @property
    def number(self) -> int:
        return sum(amount for _, amount in self.against)

    @property
    def success(self) -> bool:
        return self.outcome in ("hit", "critical")


class Known(NamedTuple):
    """Someone in a log entry, as the players knew that character at the time."""

    name: Name
    in_party: bool
    masked: bool


class Told(Frozen):
    """What the players knew when an entry was made. None is nobody, or nobody they could see."""

    actor: Known | None = None
    target: Known | None = None
    enemy_rolls: bool = False


class Entry(Frozen):
    kind: EntryKind
    actor: Who | None = None
    target: Who | None = None
    what: Text = ""
    """The Power, item, skill or words concerned."""
    amount: int = 0
    hp: int = 0
    """By how much the target's Hit Points really changed."""
    parts: tuple[Part, ...] = ()
    check: Check | None = None
    effect: Ongoing | None = None
    alone: bool = False
    """A result that no action led to, such as bleeding."""
    told: Told | None = None
    """None if the players are not told of it."""
    results: Count = 0
    """For an attack or a use: how many of the next entries came of it."""
    undoes: Count | None = None
    """The index of the entry that this one reverses."""
    hidden: bool = False
    """It tells of a hidden marker."""
