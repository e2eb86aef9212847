"""Encounters for scripts, without a screen. An encounter never changes: `run` returns a new one."""

from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from atomic_desktop.atlanta import scripting as atlanta
from atomic_desktop.atomic.character import Character, Trait, quick_npc
from atomic_desktop.atomic.encounter import Encounter, Marker, Settings
from atomic_desktop.atomic.fog import Secrecy
from atomic_desktop.atomic.fogging import FindDoor, PaintFog, SetFog, SetMask, SetSecrecy, SetSenses
from atomic_desktop.atomic.hand import (
    AddEffect,
    ChangeEffect,
    ChangeHp,
    EndEffect,
    SetGroup,
    SetHidden,
    SetSide,
    SetSpent,
    SetStatus,
)
from atomic_desktop.atomic.items import DropItem, PickUp
from atomic_desktop.atomic.log_words import log_text
from atomic_desktop.atomic.markers import ChangeMarker, PlaceMarker, RemoveMarker
from atomic_desktop.atomic.miniatures import SetMiniature
from atomic_desktop.atomic.modifiers import Ticks
from atomic_desktop.atomic.movement import Move, SetAltitude, Step, ToggleDoor
from atomic_desktop.atomic.order import EndBattle, JoinBattle, Reorder, StartBattle
from atomic_desktop.atomic.parley import JudgeParley, Plead
from atomic_desktop.atomic.party import MoveParty, Rest
from atomic_desktop.atomic.powers import Effect, Item, Power, Targets
from atomic_desktop.atomic.reversal import Reverse
from atomic_desktop.atomic.setup import (
    AddToken,
    EditBoard,
    EditSettings,
    EditSheet,
    PlaceTokens,
    RemoveTokens,
)
from atomic_desktop.atomic.skills import AidAnother, Hide, Search, SkillCheck, Speak
from atomic_desktop.atomic.stances import TakeStance
from atomic_desktop.atomic.targeting import Picked
from atomic_desktop.atomic.token import Mask
from atomic_desktop.atomic.travel import Arrive
from atomic_desktop.atomic.turns import Delay, EndTurn, PassRound, ReviveCheck, StepIn
from atomic_desktop.atomic.use import Use, attack
from atomic_desktop.board import sight
from atomic_desktop.board.model import Board, Door
from atomic_desktop.board.spaces import Body, Space
from atomic_desktop.board.walls import Wall, Walls
from atomic_desktop.core.called_out import read_answer
from atomic_desktop.core.commands import Command, Done, Refusal, S, app_dice, resolve
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.questions import Question
from atomic_desktop.files.document import AnyEncounter
from atomic_desktop.files.encounter_file import write_encounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.opening import read_any
from atomic_desktop.forecast.battles import ForecastError
from atomic_desktop.forecast.playing import PlaySuggested
from atomic_desktop.forecast.running import forecast

__all__ = [
    "AddEffect", "AddToken", "AidAnother", "Arrive", "Board", "ChangeEffect", "ChangeHp",
    "ChangeMarker", "Character", "Delay", "Dice", "Done", "Door", "DropItem", "EditBoard",
    "EditSettings", "EditSheet", "Effect", "Encounter", "EndBattle", "EndEffect", "EndTurn",
    "FileError", "FindDoor", "ForecastError", "Hide", "Item", "JoinBattle", "JudgeParley", "Marker",
    "Mask", "Move", "MoveParty", "PaintFog", "PassRound", "PickUp", "Picked", "PlaceMarker",
    "PlaceTokens", "PlaySuggested", "Plead", "Power", "Refusal", "Refused", "RemoveMarker",
    "RemoveTokens", "Reorder", "Rest", "Reverse", "ReviveCheck", "Search", "Secrecy", "SetAltitude",
    "SetFog", "SetGroup", "SetHidden", "SetMask", "SetMiniature", "SetSecrecy", "SetSenses",
    "SetSide", "SetSpent", "SetStatus", "Settings", "SkillCheck", "Speak", "StartBattle", "Step",
    "StepIn", "TakeStance", "Targets", "Ticks", "ToggleDoor", "Trait", "Unanswered", "Use", "Wall",
    "Walls", "atlanta", "attack", "forecast", "line_of_effect", "load", "log_text", "quick_npc",
    "resolve", "run", "save",
]  # fmt: skip


class Refused(Exception):
    """`command.waiving(error.rule)` overrides it, unless `rule` is None."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.rule = refusal.rule


class Unanswered(Exception):
    """The command needs a choice that no die can make."""

    def __init__(self, question: Question[Any]) -> None:
        super().__init__(question.prompt)
        self.question = question


def load(
    path: str | PathLike[str], *, pixels_per_space: float | None = None, columns: int | None = None
) -> AnyEncounter:
    """Any file that the app opens. The options give a picture's grid. Raises `FileError`."""
    return read_any(Path(path), pixels_per_space=pixels_per_space, columns=columns)[0]


def save(encounter: AnyEncounter, path: str | PathLike[str]) -> None:
    """Raises `FileError`, and then the file that was there is as it was."""
    write_encounter(encounter, path)


def run(encounter: S, command: Command[S], *answers: Any, dice: Random | None = None) -> S:
    """The encounter after a command. Raises `Refused` or `Unanswered`.

    `answers` go to its questions in the order asked: a roll takes the sum of the faces, without
    any bonus. None, or running out of answers, leaves a roll to `dice`. Text, such as "6 2" or
    "2W6", is read as in the window. A push that has nowhere to go needs no answer.
    """
    given, roll = list(answers), app_dice(dice or Random())

    def oracle(question: Question[Any]) -> Any:
        forced = question.forced()
        if forced is not None and (not given or question.fault(given[0])):
            return forced
        answer = given.pop(0) if given else None
        if isinstance(answer, str):
            try:
                return read_answer(answer, question)
            except ValueError as fault:
                raise Refused(Refusal(None, str(fault))) from fault
        return roll(question) if answer is None else answer

    outcome = resolve(encounter, command, oracle=oracle)
    if isinstance(outcome, Refusal):
        raise Refused(outcome)
    if isinstance(outcome, Question):
        raise Unanswered(outcome)
    return outcome.state


def line_of_effect(encounter: Encounter, start: Space, end: Space) -> sight.LineOfEffect:
    """From one Space to another, by the map alone. `.verdict` is clear, cover or blocked."""
    board, bodies = encounter.board, []
    for x, y in (start, end):
        if x not in range(board.width) or y not in range(board.height):
            raise ValueError(
                f"({x}, {y}) is not a Space of this {board.width} x {board.height} map"
            )
        bodies.append(Body(int(x), int(y)))
    return sight.line_of_effect(board, *bodies, openings=encounter.settings.openings_give_cover)
