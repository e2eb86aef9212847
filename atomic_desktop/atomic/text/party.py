"""The party's events in words."""

from typing import assert_never

from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.events import party
from atomic_desktop.atomic.model.log_entry import PartyEvent
from atomic_desktop.core.log_line import Line

_ATTENDANCE = {"absent": "is absent", "rejoins": "rejoins", "leaves_party": "leaves the party"}


def group_check_text(skill: Skill) -> str:
    return f"Group check: {skill.title()}"


def passed_text(passed: int, rollers: int) -> str:
    return f"{passed} of {rollers} {'passes' if passed == 1 else 'pass'}"


def party_line(event: PartyEvent) -> Line:
    match event:
        case party.GroupChecked():
            return Line(group_check_text(event.skill), passed_text(event.passed, event.rollers))
        case party.Levelled():
            return Line(f"{event.target.name} reaches level {event.level}")
        case party.AttendanceChanged():
            return Line(f"{event.target.name} {_ATTENDANCE[event.kind]}", "", "gm")
        case _:
            assert_never(event)
