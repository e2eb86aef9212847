"""Skill checks, Aid Another, hiding, searching and speech."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.character import Skill, tier_of
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.actions import (
    Aided,
    Hid,
    Revealed,
    Searched,
    SkillChecked,
    Spoke,
)
from atomic_desktop.atomic.model.events.base import Check, Part
from atomic_desktop.atomic.model.token import Aid, Hiding, Token
from atomic_desktop.atomic.rules.action_costs import pay
from atomic_desktop.atomic.rules.draft import Draft, check_chance
from atomic_desktop.atomic.rules.traps.finding import SEARCHED_WITHIN, find_traps
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.text import counted

MOST_LETTERS = 2000
"""The longest text of one speech."""


def difficulties(level: int) -> dict[str, int]:
    base = level + tier_of(level)
    return {"Easy": base + 5, "Medium": base + 15, "Hard": base + 25}


def skill_parts(token: Token, skill: Skill, *, aided: bool = True) -> tuple[Part, ...]:
    aids = ((f"Aid ({a.helper.name})", a.amount) for a in token.aids if aided and a.skill == skill)
    return ((skill.title(), token.sheet.skills.get(skill, 0)), *aids)


def skill_chance(token: Token, skill: Skill, number: int, *, aided: bool = True) -> float:
    bonus = sum(amount for _, amount in skill_parts(token, skill, aided=aided))
    return check_chance(bonus, number)


def _use_skill(draft: Draft, token: Token, skill: Skill, number: int | None) -> Check:
    pay(draft, token, "action")
    return roll_skill(draft, "skill", token, skill, number)


def roll_skill(draft: Draft, key: str, token: Token, skill: Skill, number: int | None) -> Check:
    """Rolls a check, which uses up the aid that the token has for that skill."""
    against = None if number is None else ("the number", number)
    prompt = f"{token.name}: {skill.title()}"
    check = draft.check(key, prompt, token, skill_parts(token, skill), against)
    draft.set_token(token.id, aids=tuple(aid for aid in token.aids if aid.skill != skill))
    return check


@dataclass(frozen=True)
class SkillCheck(AtomicCommand):
    actor: int
    skill: Skill
    number: int

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)}’s {self.skill.title()} check"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.actor)
        check = _use_skill(draft, token, self.skill, self.number)
        draft.log(SkillChecked(actor=token.who, skill=self.skill, check=check))


@dataclass(frozen=True)
class AidAnother(AtomicCommand):
    """Aid Another, which changes the ally's next check of this skill."""

    actor: int
    ally: int
    skill: Skill
    number: int

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)} aids {name_in(state, self.ally)}"

    def run(self, draft: Draft) -> None:
        helper, ally, skill = draft.token(self.actor), draft.token(self.ally), self.skill
        if helper.id == ally.id:
            draft.referee.reject("Aid Another needs another")
        pay(draft, helper, "free_action")
        parts = skill_parts(helper, skill, aided=False)
        prompt = f"{helper.name}: {skill.title()}, to aid {ally.name}"
        check = draft.check("skill", prompt, helper, parts, ("the number", self.number))
        amount = helper.sheet.tier * (1 if check.success else -1)
        others = (aid for aid in ally.aids if (aid.helper.id, aid.skill) != (helper.id, skill))
        draft.set_token(ally.id, aids=(*others, Aid(helper=helper.who, skill=skill, amount=amount)))
        draft.log(Aided(actor=helper.who, target=ally.who, skill=skill, bonus=amount, check=check))


@dataclass(frozen=True)
class Hide(AtomicCommand):
    actor: int

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)} hides"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.actor)
        check = _use_skill(draft, token, "subterfuge", None)
        number = max(min(check.total, 1_000_000), -1_000_000)
        draft.set_token(token.id, hiding=Hiding(number=number) if check.success else None)
        draft.log(Hid(actor=token.who, check=check))


@dataclass(frozen=True)
class Search(AtomicCommand):
    """One Perception roll against each enemy who hid with a roll, and each hidden trap nearby."""

    actor: int

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)} searches"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.actor)
        check = _use_skill(draft, token, "perception", None)
        draft.log(Searched(actor=token.who, check=check))
        for other in list(draft.state.tokens.values()):
            number = other.hiding.number if other.hiding and other.side != token.side else None
            if number is not None and check.success and check.total >= number:
                draft.set_token(other.id, hiding=None)
                draft.log(Revealed(actor=token.who, target=other.who))
        if check.success:
            find_traps(draft, token, check.total, SEARCHED_WITHIN)


def word_count(words: str) -> int:
    """The number of words, not counting a dash or another mark that stands alone."""
    return sum(any(letter.isalnum() for letter in word) for word in words.split())


def words_said(encounter: Encounter, token: int) -> int:
    """The number of words that a token has said in the running turn, whoever's turn that is."""
    return encounter.turn.spoken.get(token, 0) if encounter.turn else 0


def speech_refusals(encounter: Encounter, token: Token, words: str) -> list[Refusal]:
    refusals = []
    if token.hp <= 0:
        refusals.append(Refusal("down", f"{token.name} is down and cannot speak"))
    turn, battle = encounter.turn, encounter.battle
    if turn and battle:
        count, said = word_count(words), words_said(encounter, token.id)
        limit = encounter.settings.speech_words
        if count and said + count > limit:
            reason = (
                f"That makes {counted(said + count, 'word')} in this turn, and the limit is {limit}"
            )
            refusals.append(Refusal("speech", reason))
        place = battle.place_of(token.id)
        if place and turn.token != token.id and not place.has_acted:
            reason = f"{token.name} has not acted yet, and cannot speak out of turn"
            refusals.append(Refusal("turn", reason))
    return refusals


@dataclass(frozen=True)
class Speak(AtomicCommand):
    actor: int
    words: str

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.actor)} speaks"

    def run(self, draft: Draft) -> None:
        token, words = draft.token(self.actor), " ".join(self.words.split())
        if not 0 < len(words) <= MOST_LETTERS:
            draft.referee.reject(f"Speech takes from 1 to {MOST_LETTERS} letters")
        draft.referee.enforce(*speech_refusals(draft.state, token, words))
        if turn := draft.state.turn:
            said = words_said(draft.state, token.id) + word_count(words)
            draft.set_battle(turn=turn.but(spoken=turn.spoken | {token.id: said}))
        draft.log(Spoke(actor=token.who, words=words))
