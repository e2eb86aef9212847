"""One skill check, made by the whole party."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.skills import roll_skill
from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.actions import SkillChecked
from atomic_desktop.atomic.model.events.party import GroupChecked
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.core.dice import D20
from atomic_desktop.core.questions import Roll


def able_to_check(encounter: Encounter) -> list[Token]:
    """The members in the open scene who are conscious."""
    return [token for token in encounter.tokens.values() if token.in_party and token.takes_room]


def group_roll(encounter: Encounter, token: Token, skill: Skill) -> Roll:
    """What a member is asked for. A list collects these, and gives all the answers at once."""
    typed = token.side in encounter.settings.typed_sides
    return Roll(f"skill:{token.id}", token.name, D20, token.sheet.skills.get(skill, 0), typed)


def party_level(members: list[Token]) -> int:
    """The level that sets Easy, Medium and Hard: the PCs' average, to the nearest."""
    levels = [token.sheet.level for token in [it for it in members if it.sheet.is_pc] or members]
    return int(sum(levels) / len(levels) + 0.5)


@dataclass(frozen=True)
class GroupCheck(AtomicCommand):
    """The GM calls for it, so it costs nobody an Action."""

    skill: Skill
    number: int
    tokens: tuple[int, ...] | None = None
    """By default, every conscious member in the scene."""

    def label(self, state: Encounter) -> str:
        return f"Group {self.skill.title()} check"

    def run(self, draft: Draft) -> None:
        skill, rollers = self.skill, able_to_check(draft.state)
        if self.tokens is not None:
            rollers = [draft.token(each) for each in dict.fromkeys(self.tokens)]
        if not rollers:
            draft.referee.reject("Nobody of the party is here to make the check")
        results = []
        for token in rollers:
            key = group_roll(draft.state, token, skill).key
            check = roll_skill(draft, key, token, skill, self.number)
            results.append(SkillChecked(actor=token.who, skill=skill, check=check))
        passed = sum(each.check.success for each in results)
        draft.log(GroupChecked(skill=skill, passed=passed, rollers=len(results)))
        for each in results:
            draft.log(each)
