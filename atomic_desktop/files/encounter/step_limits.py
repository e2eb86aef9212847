"""Whether a step leaves an encounter that could be saved and opened again."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import SceneContent
from atomic_desktop.atomic.rules.scenes import with_scene_open
from atomic_desktop.board.fog.last_seen import as_remembered
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.model import Frozen, first_fault
from atomic_desktop.files.encounter.log_parts import logs_of
from atomic_desktop.files.encounter.scene_parts import touched_scenes
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import check_combat_counts, check_counts, check_outlines


def past_a_limit(before: object, now: object) -> Refusal | None:
    """A refusal if the new state would not load again.

    The engine's copies are not validated, so this validates the ones that the step made.
    """
    if not isinstance(now, Frozen):
        return None
    plain = _changed_as_dicts(now, _with_the_same_scene(before, now))
    try:
        if isinstance(now, Encounter) and isinstance(before, Encounter):
            check_counts(plain)
            for id, old, new in touched_scenes(before, now):
                if id != now.open_scene:
                    check_counts(changed := _changed_as_dicts(new, old))
                    SceneContent.model_validate(changed)
                _check_board(new.board, old.board)
                if new.fog.last_seen and new.fog.last_seen is not old.fog.last_seen:
                    _check_board(*(as_remembered(it.board, it.fog.last_seen) for it in (new, old)))
        else:
            check_combat_counts(plain)
        now.model_validate(plain)
        for field, log in logs_of(now).items():
            for entry in log.added_since(getattr(before, field)):
                entry.model_validate(_changed_as_dicts(entry, None))
    except (FileError, ValidationError) as error:
        return unsavable(error)
    return None


def unsavable(error: Exception) -> Refusal:
    reason = first_fault(error) if isinstance(error, ValidationError) else error
    return Refusal(None, f"After that, the encounter could not be saved. {reason}")


def walls_added(new: Walls, old: Walls | None) -> list[Wall]:
    added: list[Wall] = []
    for region, piece in new.pieces.items():
        was = old.pieces.get(region) if old is not None else None
        if piece is not was:
            added += set(piece.walls).difference(was.walls) if was else piece.walls
    return added


def _with_the_same_scene(before: object, now: object) -> object:
    """So that a step that leads to another scene is not taken to have made all of that scene."""
    if isinstance(before, Encounter) and isinstance(now, Encounter):
        with suppress(KeyError):
            return with_scene_open(before, now.open_scene)
    return before


def _check_board(new: Board, old: Board) -> None:
    if new.rooms is not old.rooms or new.props is not old.props:
        check_outlines(new, old)
    if new.walls is not old.walls:
        Board.model_validate({"walls": walls_added(new.walls, old.walls)})


def _changed_as_dicts(new: Any, old: Any) -> Any:
    """`new` with each changed model as a dict, since pydantic does not revalidate an instance."""
    if isinstance(new, Frozen):
        new, old = new.__dict__, getattr(old, "__dict__", None)
    if isinstance(new, dict):
        was = (old if isinstance(old, dict) else {}).get
        return {
            key: it if it is was(key) else _changed_as_dicts(it, was(key))
            for key, it in new.items()
        }
    if type(new) is tuple and new and isinstance(new[0], Frozen):
        known = set(map(id, old or ()))
        return [it if id(it) in known else _changed_as_dicts(it, None) for it in new]
    return new
