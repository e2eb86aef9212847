"""Encounters for scripts, without a screen. An encounter never changes: `run` returns a new one."""

import warnings
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from atomic_desktop.atlanta import scripting as atlanta
from atomic_desktop.atomic.commands.adventure.chests import (
    AddLoot,
    ChangeChest,
    PlaceChest,
    RemoveChest,
    RemoveLoot,
)
from atomic_desktop.atomic.commands.adventure.copies import UseCopy
from atomic_desktop.atomic.commands.adventure.elsewhere import ForMember, InScene
from atomic_desktop.atomic.commands.adventure.entrances import (
    AddEntrance,
    ChangeEntrance,
    LinkEntrance,
    RemoveEntrance,
)
from atomic_desktop.atomic.commands.adventure.evenings import StartEvening
from atomic_desktop.atomic.commands.adventure.going import GoTo, LeaveBy, ShowScene
from atomic_desktop.atomic.commands.adventure.group_check import GroupCheck
from atomic_desktop.atomic.commands.adventure.handouts import ShowHandout
from atomic_desktop.atomic.commands.adventure.journal import (
    AddPage,
    AddPages,
    EditPage,
    MovePage,
    PinPage,
    RemovePages,
    RollDice,
    UnpinPage,
)
from atomic_desktop.atomic.commands.adventure.level_up import LevelUp
from atomic_desktop.atomic.commands.adventure.loot import Give, SplitCoins, TakeAll
from atomic_desktop.atomic.commands.adventure.members import LeaveParty, MarkAbsent, Rejoin
from atomic_desktop.atomic.commands.adventure.next_adventure import BringParty
from atomic_desktop.atomic.commands.adventure.place_party import PlaceParty
from atomic_desktop.atomic.commands.adventure.scene_list import (
    DeleteScene,
    MoveScene,
    RenameScene,
    SetPublicTitle,
)
from atomic_desktop.atomic.commands.adventure.scenes import (
    AddScene,
    DuplicateScene,
)
from atomic_desktop.atomic.commands.fog import (
    FindDoor,
    PaintFog,
    SetFog,
    SetMask,
    SetSecrecy,
    SetSenses,
)
from atomic_desktop.atomic.commands.gm_edits import (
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
from atomic_desktop.atomic.commands.initiative import EndBattle, JoinBattle, Reorder, StartBattle
from atomic_desktop.atomic.commands.items import DropItem, PickUp
from atomic_desktop.atomic.commands.markers import ChangeMarker, PlaceMarker, RemoveMarker
from atomic_desktop.atomic.commands.miniatures import SetMiniature
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, Step, ToggleDoor
from atomic_desktop.atomic.commands.parley import JudgeParley, Plead
from atomic_desktop.atomic.commands.party import MoveParty, Rest
from atomic_desktop.atomic.commands.reversal import Reverse
from atomic_desktop.atomic.commands.setup import (
    AddToken,
    EditBoard,
    EditSettings,
    EditSheet,
    PlaceTokens,
    RemoveTokens,
)
from atomic_desktop.atomic.commands.skills import AidAnother, Hide, Search, SkillCheck, Speak
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.travel import Arrive
from atomic_desktop.atomic.commands.turns import Delay, EndTurn, PassRound, ReviveCheck, StepIn
from atomic_desktop.atomic.commands.use_power import Use, attack
from atomic_desktop.atomic.model.character import Character, Trait, quick_npc
from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.atomic.model.fog import Secrecy
from atomic_desktop.atomic.model.handout import Handout
from atomic_desktop.atomic.model.journal import Link, Page
from atomic_desktop.atomic.model.marker import Marker, Trap
from atomic_desktop.atomic.model.modifiers import Ticks
from atomic_desktop.atomic.model.powers import Effect, Item, LastingArea, Power, Targets
from atomic_desktop.atomic.model.token import Mask
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.rules.traps.ready_made import ready_trap
from atomic_desktop.atomic.text.log import log_text
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.board.sight import line_of_effect as lines
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.commands import Command, Done, Refusal, S, app_dice, resolve
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.questions import Question
from atomic_desktop.core.typed_roll import read_answer
from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.encounter.damage import DamageWarning
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.open_any import holds_map, read_any
from atomic_desktop.forecast.pool import forecast
from atomic_desktop.forecast.simulation import ForecastError
from atomic_desktop.forecast.suggested_turn import PlaySuggested

__all__ = [
    "AddEffect", "AddEntrance", "AddLoot", "AddPage", "AddPages", "AddScene", "AddToken",
    "AidAnother", "Arrive", "Blob", "Board", "BringParty", "ChangeChest", "ChangeEffect",
    "ChangeEntrance", "ChangeHp", "ChangeMarker", "Character", "DamageWarning", "Delay",
    "DeleteScene", "Dice", "Done", "Door", "DropItem", "DuplicateScene", "EditBoard", "EditPage",
    "EditSettings", "EditSheet", "Effect", "Encounter", "EndBattle", "EndEffect", "EndTurn",
    "FileError", "FindDoor", "ForMember", "ForecastError", "Give", "GoTo", "GroupCheck", "Handout",
    "Hide", "InScene", "Item", "JoinBattle", "JudgeParley", "LastingArea", "LeaveBy", "LeaveParty",
    "LevelUp", "Link", "LinkEntrance", "MarkAbsent", "Marker", "Mask", "Move", "MovePage",
    "MoveParty", "MoveScene", "Page", "PaintFog", "PassRound", "PickUp", "Picked", "PinPage",
    "PlaceChest", "PlaceMarker", "PlaceParty", "PlaceTokens", "PlaySuggested", "Plead", "Power",
    "Refusal", "Refused", "Rejoin", "RemoveChest", "RemoveEntrance", "RemoveLoot", "RemoveMarker",
    "RemovePages", "RemoveTokens", "RenameScene", "Reorder", "Rest", "Reverse", "ReviveCheck",
    "RollDice", "Search", "Secrecy", "SetAltitude", "SetFog", "SetGroup", "SetHidden", "SetMask",
    "SetMiniature", "SetPublicTitle", "SetSecrecy", "SetSenses", "SetSide", "SetSpent", "SetStatus",
    "Settings", "ShowHandout", "ShowScene", "SkillCheck", "Speak", "SplitCoins", "StartBattle",
    "StartEvening", "Step", "StepIn", "TakeAll", "TakeStance", "Targets", "Ticks", "ToggleDoor",
    "Trait", "Trap", "Unanswered", "UnpinPage", "Use", "UseCopy", "Wall", "Walls", "atlanta",
    "attack", "forecast", "line_of_effect", "load", "log_text", "quick_npc", "ready_trap",
    "resolve", "run", "save",
]  # fmt: skip


class Refused(Exception):
    """A command was refused.

    `command.waiving(error.rule)` overrides that, unless `rule` is None.
    """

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
    """Any file that the app opens. The options give a picture's grid. Raises `FileError`.

    Gives a `DamageWarning` for each scene or picture that cannot be read.
    """
    encounter, notes = read_any(Path(path), pixels_per_space=pixels_per_space, columns=columns)
    for line in () if holds_map(Path(path)) else notes:
        warnings.warn(f"{path}: {line}", DamageWarning, stacklevel=2)
    return encounter


def save(encounter: AnyEncounter, path: str | PathLike[str]) -> None:
    """Saves an encounter. Raises `FileError`, leaving any existing file unchanged."""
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
        answer = roll(question) if answer is None else answer
        return question.default() if answer is None else answer

    outcome = resolve(encounter, command, oracle=oracle)
    if isinstance(outcome, Refusal):
        raise Refused(outcome)
    if isinstance(outcome, Question):
        raise Unanswered(outcome)
    return outcome.state


def line_of_effect(encounter: Encounter, start: Space, end: Space) -> lines.LineOfEffect:
    """The line of effect between Spaces, ignoring tokens. `.verdict` is clear, cover or blocked."""
    board, bodies = encounter.board, []
    for x, y in (start, end):
        if x not in range(board.width) or y not in range(board.height):
            raise ValueError(
                f"({x}, {y}) is not a Space of this {board.width} x {board.height} map"
            )
        bodies.append(Body(int(x), int(y)))
    return lines.line_of_effect(board, *bodies, openings=encounter.settings.openings_give_cover)
