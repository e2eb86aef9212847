"""Whether a step leaves an encounter that could be saved and opened again."""

from typing import Any

from pydantic import ValidationError

from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.model import Frozen, first_fault
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import (
    check_combat_counts,
    check_counts,
    check_outlines,
    check_walls,
)

_MANY_WALLS = 50
"""Testing all the walls for a tangle is too slow to follow each stroke of the pen."""


def past_a_limit(before: object, now: object) -> Refusal | None:
    """The engine's copies are not validated, so this looks at those that the step made."""
    if not isinstance(now, Frozen):
        return None
    plain = _unpacked(now, before)
    try:
        if isinstance(now, Encounter) and isinstance(before, Encounter):
            check_counts(plain)
            old, new = before.board, now.board
            if new.rooms is not old.rooms or new.props is not old.props:
                check_outlines(new, old)
            if new.walls is not old.walls and len(new.walls) > len(old.walls) + _MANY_WALLS:
                check_walls(new)
        else:
            check_combat_counts(plain)
        now.model_validate(plain)
    except (FileError, ValidationError) as error:
        reason = first_fault(error) if isinstance(error, ValidationError) else error
        return Refusal(None, f"After that, the encounter could not be saved. {reason}")
    return None


def _unpacked(new: Any, old: Any) -> Any:
    """With each changed model as a dict, since pydantic takes a finished one on trust."""
    if isinstance(new, Frozen):
        new, old = new.__dict__, getattr(old, "__dict__", None)
    if isinstance(new, dict):
        was = (old if isinstance(old, dict) else {}).get
        return {key: it if it is was(key) else _unpacked(it, was(key)) for key, it in new.items()}
    if type(new) is tuple and new and isinstance(new[0], Frozen):
        known = set(map(id, old or ()))
        return [it if id(it) in known else _unpacked(it, None) for it in new]
    return new
