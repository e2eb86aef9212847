"""What the GM does with triggers: fire one, and apply, change or dismiss one that waits."""

from dataclasses import dataclass

from atomic_desktop.atlanta.commands.base import AtlantaCommand, name_in
from atomic_desktop.atlanta.model.combat import Combat, Waiting
from atomic_desktop.atlanta.model.ledger import at_stake
from atomic_desktop.atlanta.model.opponent import Reaction
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.atlanta.rules import effects
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.rules.trigger_queue import fire, unqueue, withdraw

NEEDS_PLAYER = "This trigger needs a player"


@dataclass(frozen=True)
class Fire(AtlantaCommand):
    """Fire a trigger by hand, in answer to the character's latest roll against this opponent."""

    opponent: int
    trigger: int
    character: int | None = None

    def label(self, state: Combat) -> str:
        return f"Fire a trigger of {name_in(state, self.opponent)}"

    def run(self, draft: Draft) -> None:
        opponent = draft.opponent(self.opponent)
        if self.trigger not in range(len(opponent.triggers)):
            draft.referee.reject(f"{opponent.name} has no such trigger")
        trigger = opponent.triggers[self.trigger]
        if trigger.kind == "success":
            draft.referee.reject(f"{trigger.name} fires by itself, when the successes are reached")
        origin = Origin(
            self.character, self.opponent, _latest(draft, self.character, self.opponent)
        )
        fire(draft, trigger, origin)


def _latest(draft: Draft, character: int | None, opponent: int) -> int | None:
    if character is not None:
        draft.character(character)
        for at in reversed(range(draft.state.began, len(draft.state.log))):
            roll = (entry := draft.state.log[at]).roll
            acted = entry.kind == "settled" and roll and roll.purpose not in ("defend", "resist")
            if acted and (entry.character, entry.opponent) == (character, opponent):
                return entry.cause
    return None


def _waiting(draft: Draft, key: int) -> Waiting:
    found = next((each for each in draft.state.queue if each.id == key), None)
    return found or draft.referee.reject("That trigger is no longer waiting")


@dataclass(frozen=True)
class Spring(AtlantaCommand):
    """Apply a waiting trigger, as written or as the GM has changed it."""

    waiting: int
    reaction: Reaction | None = None
    character: int | None = None

    def label(self, state: Combat) -> str:
        return "Apply a trigger"

    def lacks_player(self, combat: Combat, waiting: Waiting) -> bool:
        """Whether the reaction acts on a player, and none in the combat is named."""
        reaction = self.reaction or waiting.trigger.reaction
        character = waiting.character if self.character is None else self.character
        return bool(reaction.face or reaction.negate) and character not in combat.characters

    def run(self, draft: Draft) -> None:
        waiting = _waiting(draft, self.waiting)
        reaction, key = self.reaction or waiting.trigger.reaction, waiting.opponent
        character, cause = waiting.character, waiting.cause
        if self.character not in (None, character):
            character, cause = self.character, _latest(draft, self.character, key)
        if self.lacks_player(draft.state, waiting):
            draft.referee.reject(f"{NEEDS_PLAYER}. Choose one with Change")
        origin = Origin(character, key, cause, "trigger")
        unqueue(draft, waiting)
        draft.log("sprung", origin, what=waiting.trigger.name)
        if reaction.narration.strip():
            draft.log("narration", origin, what=reaction.narration.strip())
        if reaction.negate and not reaction.unless:
            with effects.recounting(draft, cause or draft.state.began, key):
                effects.negate(draft, origin, cause, reaction.negate)
        elif stake := at_stake(draft.state, cause, reaction.negate):
            draft.owe("resist", origin, amount=reaction.negate, stat=reaction.unless)
            draft.log("must_resist", origin, amount=stake)
        if reaction.stat:
            effects.change_stat(draft, origin, reaction.stat, reaction.amount)
        if name := reaction.aspect.strip():
            effects.give_aspect(draft, origin, Aspect(name=name, kind="bad", free_uses=1))
        if reaction.face:
            effects.face_consequences(draft, origin, None)
        if reaction.leaves:
            draft.put(key, draft.opponent(key).but(status=reaction.leaves))
            draft.log("status", origin, what=reaction.leaves)


@dataclass(frozen=True)
class Dismiss(AtlantaCommand):
    waiting: int

    def label(self, state: Combat) -> str:
        return "Dismiss a trigger"

    def run(self, draft: Draft) -> None:
        withdraw(draft, _waiting(draft, self.waiting))
