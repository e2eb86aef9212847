"""The whole state of an Atlanta Files encounter, with every step that is still owed."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.model.opponent import Opponent, Trigger
from atomic_desktop.atlanta.model.roll import Aspect, FateRoll, Picks
from atomic_desktop.atlanta.model.terms import STATS, Few, Markup, Part, Stat, Target
from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Count, Frozen, Name

LONGEST_NARRATION = 200_000
Ending = Literal["won", "spent", "gave_up"]


class Settings(Frozen):
    defend_spends: bool = False
    raises: Literal["defend", "next_action", "power"] = "defend"
    """Which target goes up by 2 when an outscaled player fails."""
    markup: Markup = "bbcode"


class Step(Frozen):
    """A roll, choice or absorption that one player owes. Other players need not wait for it."""

    kind: Literal["action", "defend", "resist", "absorb", "choice"]
    """A "choice" is owed when a correction leaves a finished roll with two possible results."""
    character: Count
    opponent: Count
    roll: FateRoll | None = None
    """Set once the dice are rolled. The player may still invoke, and may have to choose."""
    amount: Count = 0
    """What a Defend's target is raised by, the successes at stake, or the shifts to absorb."""
    stat: Target = "danger"
    cause: Count | None = None
    part: Part | None = None
    picks: Picks = Field(default_factory=Picks)
    """What has been named or decided so far about the roll's result."""


class Waiting(Frozen):
    """A trigger that has fired, in the GM's queue."""

    id: Count
    opponent: Count
    trigger: Trigger
    character: Count | None = None
    cause: Count | None = None


class Block(Frozen):
    kind: Literal["title", "heading", "item", "narration"]
    lead: str = ""
    """In bold, before the text."""
    text: str = ""


class Post(Frozen):
    blocks: tuple[Block, ...]


class Combat(Frozen):
    game: Literal["atlanta"] = "atlanta"
    title: Name = ""
    settings: Settings = Field(default_factory=Settings)
    characters: dict[Count, Character] = Field(default_factory=dict, max_length=100)
    opponents: dict[Count, Opponent] = Field(default_factory=dict, max_length=100)
    aspects: dict[Count, Aspect] = Field(default_factory=dict)
    departed: dict[Count, tuple[Stat, ...]] = Field(default_factory=dict)
    """The hidden stats of each removed opponent, since the next post may still mention it."""
    told_hits: tuple[Count, ...] = ()
    """The Defend rolls whose harm a post may give, though the Danger is hidden."""
    steps: tuple[Step, ...] = ()
    queue: tuple[Waiting, ...] = ()
    gave_up: bool = False
    ending: Ending | None = None
    cleared: dict[Count, Few] | None = None
    """The stress that the end cleared, in case a correction reopens the combat."""
    narration: Annotated[str, Field(max_length=LONGEST_NARRATION)] = ""
    posts: Log[Post] = Field(default_factory=Log)
    posted: Count = 0
    """How much of the log earlier posts have told."""
    began: Count = 0
    """Where in the log this combat starts."""
    serial: Count = 0
    log: Log[Entry] = Field(default_factory=Log)

    @property
    def owed(self) -> tuple[Step, ...]:
        """The steps now due. Of a taken-out character's steps, only a choice is due."""
        return tuple(
            each
            for each in self.steps
            if each.kind == "choice" or not self.characters[each.character].taken_out
        )

    @property
    def ending_posted(self) -> bool:
        return all(each.kind != "result" for _, each in self.log.since(self.posted))

    def step_of(self, character: int | None) -> Step | None:
        return next((each for each in self.owed if each.character == character), None)

    def shows(self, opponent: int | None, stat: Stat | None) -> bool:
        """Whether the players may know this stat of this opponent."""
        if opponent is None:
            return False
        found = self.opponents.get(opponent)
        return stat not in (found.hidden if found else self.departed.get(opponent, STATS))

    def shows_hit(self, opponent: int | None, defend: int | None) -> bool:
        return defend in self.told_hits or self.shows(opponent, "danger")

    @model_validator(mode="after")
    def _linked(self) -> Self:
        for step in self.steps:
            roll = step.roll
            if step.character not in self.characters or step.opponent not in self.opponents:
                raise ValueError("a step is owed by or to someone who is not there")
            if roll and (roll.character, roll.opponent) != (step.character, step.opponent):
                raise ValueError("a step holds someone else’s roll")
            if step.kind in ("action", "choice") and not roll:
                raise ValueError("an action or a choice has no roll")
        if any(each.opponent not in self.opponents for each in self.queue):
            raise ValueError("a trigger waits for an opponent that is not there")
        if max(self.posted, self.began) > len(self.log):
            raise ValueError("the log is cut short")
        keys = [*self.characters, *self.opponents, *self.aspects, *(each.id for each in self.queue)]
        if max(keys, default=0) > self.serial or len(set(keys)) < len(keys):
            raise ValueError("every id must differ, and be no more than the serial")
        return self
