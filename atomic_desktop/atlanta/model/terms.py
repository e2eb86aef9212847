"""The game's words, and the bounds on its numbers."""

from typing import Annotated, Literal, get_args

from pydantic import Field

Action = Literal["overcome", "attack", "advantage", "defend"]
Purpose = Literal[Action, "resist"]
"""To resist is to roll against a trigger, to keep the successes just won."""
Outcome = Literal["fail", "tie", "succeed", "style"]
Scale = Literal["Mundane", "Supernatural", "Otherworldly", "Legendary", "Godlike"]
Footing = Literal["lower", "equal", "higher"]
"""The player's scale, beside the opponent's."""
Target = Literal["power", "tactics", "danger"]
Stat = Literal["toughness", Target]
Markup = Literal["bbcode", "markdown", "wiki"]
Part = Literal["successes", "gifts", "threat", "face", "raised", "harm", "trigger"]
"""The pieces of what a roll brought about. A correction redoes only those that change."""

MOST = 99
Rating = Annotated[int, Field(ge=-MOST, le=MOST)]
Few = Annotated[int, Field(ge=0, le=MOST)]
Slot = Annotated[int, Field(ge=0, le=5)]
"""Which of a character's six approaches."""

APPROACHES = ("Flair", "Focus", "Force", "Guile", "Haste", "Intellect")
SCALES: tuple[Scale, ...] = get_args(Scale)
STATS: tuple[Stat, ...] = get_args(Stat)
TARGETS: tuple[Target, ...] = get_args(Target)
ACTIONS: tuple[Action, ...] = get_args(Action)
TARGET_OF: dict[Purpose, Target] = {
    "overcome": "power",
    "attack": "power",
    "advantage": "tactics",
    "defend": "danger",
}
PURPOSES: dict[Purpose, str] = {
    "overcome": "Overcome",
    "attack": "Attack",
    "advantage": "Create Advantage",
    "defend": "Defend",
    "resist": "Resist",
}
OUTCOMES: dict[Outcome, str] = {
    "fail": "Fail",
    "tie": "Tie",
    "succeed": "Succeed",
    "style": "Succeed with style",
}


def footing_of(player: Scale, opponent: Scale) -> Footing:
    if player == opponent:
        return "equal"
    return "higher" if SCALES.index(player) > SCALES.index(opponent) else "lower"


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
