"""What the log holds. It is also the ledger from which a correction learns what a roll did."""

from typing import Literal, Self

from pydantic import model_validator

from atomic_desktop.atlanta.model.roll import Aspect, FateRoll
from atomic_desktop.atlanta.model.terms import Part, Stat
from atomic_desktop.core.model import Count, Frozen, Name, Number, Text

EntryKind = Literal[
    "rolled",
    "invoked",
    "settled",
    "corrected",
    "successes",
    "negated",
    "excess",
    "aspect",
    "uses",
    "threat",
    "stat",
    "setback",
    "must_defend",
    "must_resist",
    "harm",
    "absorbed",
    "taken_out",
    "let_off",
    "status",
    "fired",
    "sprung",
    "dismissed",
    "narration",
    "stands",
    "result",
    "new_combat",
    "posted",
    "edit",
    "override",
]


class Entry(Frozen):
    kind: EntryKind
    character: Count | None = None
    who: Name = ""
    opponent: Count | None = None
    whom: Name = ""
    what: Text = ""
    amount: Number = 0
    stat: Stat | None = None
    conditions: tuple[Name, ...] = ()
    aspect: Aspect | None = None
    key: Count | None = None
    """The id of the aspect, of the roll whose successes are negated, or of a dropped action."""
    stake: Count = 0
    """The most that a negation could have taken."""
    roll: FateRoll | None = None
    before: FateRoll | None = None
    """What a correction replaced."""
    cause: Count | None = None
    """The roll that brought this about."""
    part: Part | None = None
    undoes: Count | None = None
    """The log index of an earlier entry, which this one repeats to say that it is taken back."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        needs = {
            "roll": ("rolled", "invoked", "settled", "corrected"),
            "before": ("corrected",),
            "aspect": ("aspect", "uses"),
            "stat": ("stat",),
        }
        for field, kinds in needs.items():
            if self.kind in kinds and getattr(self, field) is None:
                raise ValueError(f"this entry needs its {field}")
        return self
