"""Keeps the explored ground up to date after each command."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.visibility.party_sight import (
    in_sight,
    known_in_full,
    patch_in_sight,
    seen_on_the_way,
)
from atomic_desktop.board.fog.last_seen import as_remembered, caught_up
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.cells import Cells
from atomic_desktop.board.model.spaces import Space


def explore(before: Encounter, draft: Draft) -> None:
    """Adds what the party saw in this step to the explored ground, for fog that goes by sight."""
    now = draft.state
    fog, seen = now.fog, in_sight(now)
    assert seen is not None
    passed = [
        seen_on_the_way(now, token, spaces[:-1])
        for key, spaces in draft.trails
        if len(spaces) > 1
        and (token := now.tokens.get(key))
        and (token.light or known_in_full(token))
    ]
    was, patch = patch_in_sight(before) if before.fog is fog else None, patch_in_sight(now)
    sights, context = list(passed), draft.referee.context
    if was and (draft.trails or context.shown_to_players):
        sights.append(was)
    if patch is not was and not context.building:
        sights.append(patch)
    explored, last_seen = fog.explored.plus(*sights), fog.last_seen
    old, new = before.board, now.board
    if before.fog.mode != "sight" or (old.width, old.height) != (new.width, new.height):
        last_seen = None
    elif old is not new or (last_seen and (passed or seen is not in_sight(before))):
        old = as_remembered(old, last_seen)
        last_seen = caught_up(old, new, before.fog.explored, seen.plus(*passed))
    if explored is not fog.explored or last_seen != fog.last_seen:
        draft.set(fog=fog.but(explored=explored, last_seen=last_seen))


def shifted_fog(fog: Fog, board: Board, shift: Space) -> Fog:
    """The fog for a map that was resized, and whose contents moved by `shift`."""
    kept = fog.explored.window(-shift[0], -shift[1], board.width, board.height)
    return fog.but(explored=Cells().pasted(0, 0, kept), last_seen=None)
