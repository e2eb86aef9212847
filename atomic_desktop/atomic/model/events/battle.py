"""Events of a battle's course: its rounds, its order and its Parleys."""

from typing import Literal

from atomic_desktop.atomic.model.events.base import ActorEvent, Check, Interaction, TableEvent
from atomic_desktop.atomic.model.token import Who
from atomic_desktop.core.model import Text


class BattleStarted(TableEvent):
    kind: Literal["battle"] = "battle"
    ambushers: Text = ""
    """The side that ambushes, if any."""


class ReactionRolled(ActorEvent):
    kind: Literal["reaction"] = "reaction"
    name: Text
    """Of the actor, or of the kind or side that shares the roll."""
    sharers: int
    check: Check


class RoundStarted(TableEvent):
    kind: Literal["round"] = "round"
    round: int


class TimePassed(TableEvent):
    """A round goes by in Turn Time."""

    kind: Literal["time"] = "time"


class OrderChanged(ActorEvent):
    """`reorder` is the GM's doing."""

    kind: Literal["delay", "step_in", "turn_lost", "reorder"]


class SideWon(TableEvent):
    kind: Literal["victory"] = "victory"
    side: Text


class BattleEnded(TableEvent):
    kind: Literal["battle_end"] = "battle_end"
    round: int


class Pleaded(Interaction):
    kind: Literal["plea"] = "plea"
    actor: Who
    check: Check


class ParleyCounted(TableEvent):
    kind: Literal["parley_judging", "parley_failed"]
    side: Text
    successes: int
    needed: int


class ParleyJudged(TableEvent):
    kind: Literal["parley_agreed", "parley_refused"]
    side: Text = ""


class ParleyBroken(ActorEvent):
    kind: Literal["parley_broken"] = "parley_broken"
