"""Events of the party as a whole, and of its members between fights."""

from typing import Literal

from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.events.base import TableEvent, TargetEvent


class GroupChecked(TableEvent):
    """Each roller's `SkillChecked` follows it."""

    kind: Literal["group_check"] = "group_check"
    skill: Skill
    passed: int
    rollers: int


class Levelled(TargetEvent):
    kind: Literal["level"] = "level"
    level: int


class AttendanceChanged(TargetEvent):
    kind: Literal["absent", "rejoins", "leaves_party"]
