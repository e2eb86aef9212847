"""Events of skills, hiding, traps, items and speech."""

from typing import Literal

from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.events.base import ActorEvent, Check, Interaction
from atomic_desktop.atomic.model.token import Who
from atomic_desktop.core.model import Text


class SkillChecked(ActorEvent):
    kind: Literal["skill"] = "skill"
    skill: Skill
    check: Check


class Aided(Interaction):
    kind: Literal["aid"] = "aid"
    actor: Who
    skill: Skill
    bonus: int
    check: Check


class Hid(ActorEvent):
    kind: Literal["hides"] = "hides"
    check: Check | None = None
    """None if the GM hid the token."""


class Searched(ActorEvent):
    kind: Literal["search"] = "search"
    check: Check


class Revealed(Interaction):
    """The target stops hiding. The actor, if any, found it by searching."""

    kind: Literal["revealed"] = "revealed"


class TrapMet(ActorEvent):
    """The actor sets off a trap, or finds a hidden one."""

    kind: Literal["trap_sprung", "trap_found"]
    label: Text


class ItemHandled(ActorEvent):
    kind: Literal["drop", "pick_up"]
    item: Text


class Spoke(ActorEvent):
    kind: Literal["speech"] = "speech"
    words: Text
